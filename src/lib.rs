//! Solves a puzzle, or finds the reason that it cannot be solved.

mod answer;
#[doc(hidden)]
pub mod cli;
mod error;
mod family;
mod options;
mod output;

pub use answer::{Answer, check};
pub use error::{Error, ErrorKind};
#[allow(unused_imports)]
pub use family::{game::*, moves::*, reach::*, slide::*, tile::*, wreath::*};
pub use impasse_puzzle::Verdict;
pub use options::Options;
