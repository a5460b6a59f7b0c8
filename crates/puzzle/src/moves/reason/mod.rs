//! Reasoning about all positions at once.
//!
//! Everything here errs on one side only: a [`Region`] may hold points that are not positions, and a
//! [`Model`] may allow moves that the puzzle does not, but never the other way round.

mod encoding;
mod facts;
mod model;
mod neighbours;
mod region;
mod solutions;
mod tokens;

pub use encoding::encode;
pub use model::{Model, Transition};
pub use region::Region;
pub use solutions::Solutions;

use super::TooLarge;

/// The steps that a piece of reasoning may still take. One step is about one term of one form.
#[derive(Debug, Clone)]
pub struct Effort(usize);

impl Default for Effort {
    /// What the checker allows for one invariant.
    fn default() -> Self {
        Self(200_000_000)
    }
}

impl Effort {
    /// So many steps.
    pub fn of(steps: usize) -> Self {
        Self(steps)
    }

    /// Takes some steps, unless there are too few.
    pub fn spend(&mut self, steps: usize) -> Result<(), TooLarge> {
        let left = self.0.checked_sub(steps);
        self.0 = left.unwrap_or(0);
        left.map(drop).ok_or(TooLarge)
    }
}
