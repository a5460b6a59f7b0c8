//! The `.puzzle` language.
//!
//! A text is parsed (`syntax`). What it means is defined by the [`Interpreter`]. To be searched and reasoned
//! about, it is expanded (`compile`) into a [`System`] of guarded moves, which must mean the same.
//!
//! This crate is trusted. It serves the `impasse` crate and may change in any release.

#![forbid(unsafe_code)]
#![deny(
    clippy::expect_used,
    clippy::float_arithmetic,
    clippy::indexing_slicing,
    clippy::panic,
    clippy::unreachable,
    clippy::unwrap_used
)]

#[macro_use]
mod fault;

mod additive;
mod choices;
mod compile;
mod condition;
mod contents;
mod evaluate;
mod exact;
mod form;
mod interpret;
mod junction;
mod linear;
pub mod parts;
mod play;
mod shapes;
mod syntax;
mod system;
mod writing;

pub use additive::{
    Addition, Additive, Binder, Cells, Change, Layer, Layout, Predicate, Size, Spot, Target, additive,
    combinations,
};
pub use choices::Bounds;
pub use compile::{
    Formula, Lettered, Names, Settings, claim, compile, formula, is_arrangement, is_game, letters, long_row,
    with_counted_row, with_letters,
};
pub use condition::{Condition, Span};
pub use exact::Exact;
pub use fault::{Fault, nearest};
pub use form::{FIRST_LOCAL, Form, TooLarge};
pub use interpret::{Interpreter, Moves, Position, Stop};
pub use play::Played;
pub use shapes::SHAPES;
pub use system::{
    Aim, Array, Clock, Domain, Ending, Fold, Local, Measure, Operation, Piece, Player, Requirement, Rewrite,
    Rule, Shape, Sought, State, Statement, System, Test, World,
};
pub use writing::{written_sum, written_terms};

/// The longest text, in bytes.
pub const MAX_BYTES: usize = 1 << 20;
/// How deep brackets, operators and binders may nest.
pub const MAX_NESTING: usize = 100;
/// The most cells of a position, and the most items of a list, a word or a bag.
pub const MAX_CELLS: usize = 250_000;
/// The most moves, once every binder has been given each of its values.
pub const MAX_MOVES: usize = 200_000;
/// The most steps that expanding a text may take: one for each value, cell and term that it meets.
pub const MAX_EXPANSION: usize = 12_000_000;
/// The most subsets that are listed one by one; more are one move with a choice for each cell.
pub const MAX_LISTED_SUBSETS: usize = 5_000;
/// The most moves of a solution.
pub const MAX_PATH: usize = 1_000_000;
/// The most binary digits of an exact number, above its line or below.
pub const MAX_BITS: u64 = 20_000;
