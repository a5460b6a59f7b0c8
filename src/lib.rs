//! Solves a puzzle, or finds the reason that it cannot be solved.
//!
//! [`answer()`] takes a [`Question`] of any family, which is plain data and can come as JSON, and gives an
//! [`Answer`] that an independent checker has accepted. The builders [`Tile`], [`Reach`], [`Slide`],
//! [`Moves`], [`Game`] and [`Wreath`] ask the same step by step, and refuse bad text at the step that
//! brings it.
//!
//! ```
//! use impasse::{Options, Tile, Verdict};
//!
//! let answer = Tile::new("8x8")?.remove("a1,h8")?.solve(&Options::default())?;
//! assert_eq!(answer.verdict(), Verdict::Impossible);
//! assert!(answer.to_string().contains("30 dark cells and 32 light cells"));
//! assert!(answer.to_svg().starts_with("<svg"));
//!
//! // The certificate can be checked again anywhere, and a forged one is rejected.
//! let certificate = answer.to_json();
//! assert_eq!(impasse::check(&certificate)?.verdict(), Verdict::Impossible);
//! assert!(impasse::check(&certificate.replace("impossible", "possible")).is_err());
//! # Ok::<(), impasse::Error>(())
//! ```
//!
//! An [`Answer`] gives its count, placements, moves and so on as values. [`Answer::to_json`] is its
//! certificate, whose format is specified in `docs/certificates` and grows only by addition.
//!
//! A question with letters, such as the board `mxn`, goes to [`prove`] for a [`Theorem`]. [`ask`] takes either kind.
//!
//! # Errors and time
//!
//! Bad input is an [`Error`] that names the place and the cause. Running out of time is no error: it
//! is an answer whose verdict is [`Verdict::Unknown`]. See [`Options`].
//!
//! ```
//! use impasse::{ErrorKind, Tile};
//!
//! let error = Tile::new("###\n##").unwrap_err();
//! assert_eq!((error.kind(), error.position()), (ErrorKind::Input, Some((2, 1))));
//! ```
//!
//! # Features
//!
//! Both are on by default. With neither, the library builds for `wasm32-unknown-unknown`, where it
//! reads the clock of its JavaScript host.
//!
//! | feature | gives |
//! |---|---|
//! | `cli` | the `impasse` command, with its server |
//! | `threads` | solving on a thread of its own, and on every core |
//!
//! Without `threads` no thread is started, and a solve runs on the caller's stack, where a deep search
//! may need up to 128 MiB. The time limit then holds only between the steps of a solver, and a fault in
//! one is a panic.

// The command uses parts of the library that are not public.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

mod answer;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod binding;
mod classics;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod error;
mod family;
mod options;
mod output;
#[doc(hidden)]
pub mod playground;
pub mod question;
mod reply;
mod theorem;

pub use answer::{Answer, Move, Placement, check};
pub use error::{Error, ErrorKind};
pub use family::game::Game;
pub use family::moves::Moves;
pub use family::reach::Reach;
pub use family::slide::Slide;
pub use family::tile::{Tile, Turns};
pub use family::wreath::Wreath;
pub use impasse_puzzle::Verdict;
pub use num_bigint::BigUint;
pub use options::Options;
pub use question::{Question, answer, ask, prove};
pub use reply::Reply;
pub use theorem::Theorem;
