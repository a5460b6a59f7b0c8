//! Proofs that some linear statements have no integer solution, as data.
//!
//! A refutation works on a numbered list of *facts*. Facts 2c and 2c + 1 say that cell c is at least its
//! least value and at most its greatest. The premises come next, with conjunctions taken apart, and then
//! whatever the steps add. What a case adds is taken off the list when the case is closed.

use impasse_language::{Condition, Domain, TooLarge};
use serde::{Deserialize, Serialize};

/// Statements about integer variables, which are to be refuted or divided into cases.
#[derive(Debug, Clone, Copy)]
pub struct Obligation<'a> {
    /// The ranges of the first variables.
    pub cells: &'a [Domain],
    /// The statements.
    pub premises: &'a [&'a Condition],
    /// If cases may be left open, the variables whose values each of them should fix.
    pub open: Option<&'a [u32]>,
}

/// A tree of cases, listed from its root, with each case finished before the next begins.
pub type Refutation = Vec<Step>;

/// Facts by number, each with a multiplier. That of an inequality is positive.
pub type Combination = Vec<(u32, i64)>;

/// One step of a refutation.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Step {
    /// Adds a combination, divided by the greatest common divisor of its coefficients and rounded.
    Sum(Combination),
    /// The combination is 0 = 0, so none of its facts has any slack. Adds each as an equation.
    Tight(Combination),
    /// Closes the case: no integers satisfy this combination.
    Clash(Combination),
    /// Opens a case for each option of this `or`, or for each sign of what this fact says is not 0.
    Cases(u32),
    /// Opens the case that the sum of some variables is at most a number, and then the case that it is more.
    Split(Vec<u32>, i64),
    /// Leaves the case open.
    Open,
}

/// The steps that a piece of reasoning may still take. One step is about one term of one form.
#[derive(Debug, Clone)]
pub struct Effort(usize);

impl Default for Effort {
    /// What the checker allows for one proof.
    fn default() -> Self {
        Self(200_000_000)
    }
}

impl Effort {
    /// So many steps.
    pub fn of(steps: usize) -> Self {
        Self(steps)
    }

    /// The steps that are left.
    pub fn left(&self) -> usize {
        self.0
    }

    /// Takes some steps, unless there are too few.
    pub fn spend(&mut self, steps: usize) -> Result<(), TooLarge> {
        let left = self.0.checked_sub(steps);
        self.0 = left.unwrap_or(0);
        left.map(drop).ok_or(TooLarge)
    }
}
