//! Linear arithmetic over the integers: regions for the techniques to search in, and a prover that writes
//! down its reasons for the checker's kernel.

mod elimination;
mod prover;
mod region;
mod solutions;

pub use prover::refute;
pub(crate) use region::Region;
pub(crate) use solutions::{FIRST_PARAMETER, Solutions};

/// Past this many cases, a further `or` is ignored, which only makes them larger.
const MOST_CASES: usize = 4096;
/// How many times bounds are passed through every constraint.
const PASSES: usize = 6;
