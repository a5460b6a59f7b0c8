//! What packings and arrangements share: a question as linear rules, and the proofs that nothing obeys them.

mod bound;
mod model;

use serde::{Deserialize, Serialize};

pub use crate::refutation::Combination;
pub use bound::{Block, Bound, Ending, Reason, Step};
pub use model::{Incidence, Model, Outcome, Rule, range_of};

/// Which end of the values is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aim {
    /// The greatest.
    Most,
    /// The least.
    Least,
}

impl Aim {
    /// What a value is multiplied by, so that more is better.
    pub fn sign(self) -> i64 {
        if self == Self::Most { 1 } else { -1 }
    }
}

/// What is proved of a best value, in decimal.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extent {
    /// The best value, if the example meets the bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<String>,
    /// If it does not, what the best value is at least.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<String>,
    /// And what it is at most.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_most: Option<String>,
}

impl Extent {
    /// What follows from the value of an example, and a limit that no value passes.
    pub fn of(aim: Aim, reached: i64, limit: Option<i64>) -> Self {
        if limit == Some(reached) {
            return Self { best: Some(reached.to_string()), ..Self::default() };
        }
        let (reached, limit) = (Some(reached.to_string()), limit.map(|limit| limit.to_string()));
        let (at_least, at_most) = if aim == Aim::Most { (reached, limit) } else { (limit, reached) };
        Self { best: None, at_least, at_most }
    }
}
