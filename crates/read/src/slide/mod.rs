//! Reading sliding puzzles: positions, goals and solutions.

mod gap;
mod goal;
mod position;
mod replay;
mod words;

pub use goal::UsualGoal;
pub use position::{Reading, read_goal, read_position, read_size};
pub use replay::{Replay, WrongMove, replay};
pub use words::{direction_name, notation_name};
