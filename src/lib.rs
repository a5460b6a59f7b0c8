//! Solves a puzzle, or finds the reason that it cannot be solved.
//!
//! There is one type of question for each family: [`Tile`], [`Reach`], [`Slide`], [`Moves`], [`Game`]
//! and [`Wreath`]. Each is built from the same text that the command takes, and its `solve` gives an
//! [`Answer`] that an independent checker has accepted.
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
//! The details of an answer (its placements, moves, count and so on) are in [`Answer::to_json`], whose
//! format is specified in `docs/certificates` and does not change.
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

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod answer;
#[doc(hidden)]
pub mod cli;
mod error;
mod family;
mod options;
mod output;

pub use answer::{Answer, check};
pub use error::{Error, ErrorKind};
pub use family::game::Game;
pub use family::moves::Moves;
pub use family::reach::Reach;
pub use family::slide::Slide;
pub use family::tile::{Tile, Turns};
pub use family::wreath::Wreath;
pub use impasse_puzzle::Verdict;
pub use options::Options;
