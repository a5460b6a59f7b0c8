//! Mathematics that knows no puzzle.
//!
//! [`matching`] and the [`Budget`] that it takes are stable and usable by themselves. The other
//! modules serve the `impasse` crate and may change in any release.

mod budget;
#[doc(hidden)]
pub mod cover;
#[doc(hidden)]
pub mod determinant;
pub mod matching;
mod parallel;
#[doc(hidden)]
pub mod primes;
#[doc(hidden)]
pub mod programme;
#[doc(hidden)]
pub mod separation;
#[doc(hidden)]
pub mod simplex;

pub use budget::{Budget, Meter, Progress, Stopped};
