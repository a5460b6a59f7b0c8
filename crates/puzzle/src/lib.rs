//! Each family's puzzle and certificate as data, with its rules.
//!
//! This crate and `impasse-check` are all that a user must trust. It serves the `impasse` crate
//! and may change in any release; the certificate format does not.

#![forbid(unsafe_code)]
#![deny(
    clippy::expect_used,
    clippy::float_arithmetic,
    clippy::indexing_slicing,
    clippy::panic,
    clippy::unreachable,
    clippy::unwrap_used
)]

mod board;
mod certificate;
mod invalid;

pub mod arrange;
pub mod best;
pub mod game;
pub mod grid;
pub mod moves;
pub mod pack;
pub mod play;
pub mod reach;
pub mod refutation;
pub mod slide;
pub mod theorem;
pub mod tile;
pub mod tour;
pub mod typography;
pub mod wreath;

pub use board::{Board, Cell, MAX_CELLS};
pub use certificate::{Certificate, Claim, FORMAT, Family, Finding, NothingComputed, Outcome, Verdict};
pub use impasse_language::nearest;
pub use invalid::Invalid;
