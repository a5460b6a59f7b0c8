//! The arithmetic that a proof rests on, as data.

use serde::{Deserialize, Serialize};

use crate::refutation::Refutation;

/// What lets the checker follow a proof about all positions without any search.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Derivation {
    /// A digest of the compiled puzzle and the proof that it was found for. The checker does not read it.
    #[serde(rename = "for")]
    pub digest: String,
    /// Why the facts hold, and why they rule out the goal.
    #[serde(default)]
    pub outline: Outline,
    /// One for each obligation, in the order that the checker states them.
    pub refutations: Vec<Refutation>,
}

/// What an explanation may say of an invariant. The checker verifies every part, and the default says nothing.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Outline {
    /// The rules, in rising order, outside which no move changes a sum, or raises one that has a bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upsetting: Option<Vec<usize>>,
    /// Whether those rules cannot be played at all while the facts hold.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub barred: bool,
    /// For each of the first facts, numbers one of which every move adds to its sum, if there are such.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub adds: Vec<Option<Vec<i64>>>,
    /// What the sums are in a goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_goals: Option<InGoals>,
}

/// What some sums are in every goal. Facts and their sums go by number.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "are", rename_all = "kebab-case", deny_unknown_fields)]
pub enum InGoals {
    /// Together they take one of a few lists of values.
    Among {
        /// Only the goals that satisfy these facts are meant.
        given: Vec<usize>,
        /// The sums.
        sums: Vec<usize>,
        /// The lists, each with a value for each of the sums.
        values: Vec<Vec<i64>>,
    },
    /// One of them is large.
    AtLeast {
        /// The sum.
        sum: usize,
        /// What it is at least.
        least: i64,
    },
}
