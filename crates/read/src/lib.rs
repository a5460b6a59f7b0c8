//! Users' files and notations, read into the puzzles of `impasse-puzzle`.
//!
//! Nothing here need be trusted: a certificate holds the puzzle as it was read, and the answer restates
//! it. This crate serves the `impasse` crate and may change in any release.

#![forbid(unsafe_code)]
#![deny(clippy::indexing_slicing, clippy::panic, clippy::unreachable, clippy::unwrap_used)]

mod certificate;
mod decode;
mod error;
mod source;

pub mod arrange;
pub mod board;
pub mod burr;
pub mod colouring;
pub mod game;
pub mod grid;
pub mod moves;
pub mod reach;
pub mod slide;
pub mod table;
pub mod theorem;
pub mod tile;
pub mod wreath;

pub use certificate::{is_theorem, read_certificate, read_theorem};
pub use decode::decode;
pub use error::{InputError, printable};
pub use impasse_puzzle::nearest;
pub use source::{Line, Source};

/// A number with its noun, such as "1 edge" or "2 edges".
fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
