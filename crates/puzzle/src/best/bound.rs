//! Proofs that no values obey the rules of a model together with a claim about its value.
//!
//! The *facts* are numbered: the rules, then the claim, then the blocks. In a [`Combination`], a positive
//! weight takes a fact's sum less its least value, and a negative weight takes its sum less its greatest.
//! Either way the product is at least 0. `docs/certificates/best.md` says why each kind is sound.

use serde::{Deserialize, Serialize};

use super::{Combination, Rule};
use crate::moves::Span;
use crate::refutation::Refutation;

/// Some blocks, and the argument that uses them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bound {
    /// Facts that follow from the rules, the claim and earlier blocks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blocks: Vec<Block>,
    /// Why the facts cannot all hold.
    pub by: Ending,
}

/// That the sum of some variables is within limits.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    /// The variables, in ascending order.
    pub cells: Vec<u32>,
    /// The least that they add up to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub least: Option<i64>,
    /// The most.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub most: Option<i64>,
    /// Why.
    pub reason: Reason,
}

impl Block {
    /// What it says.
    pub fn rule(&self) -> Rule {
        Rule::on(self.cells.iter().copied(), Span { low: self.least, high: self.most })
    }

    /// The sums that it denies, if it has just one limit.
    pub fn denied(&self) -> Option<Span> {
        match (self.least, self.most) {
            (Some(least), None) => Some(Span { low: None, high: Some(least.checked_sub(1)?) }),
            (None, Some(most)) => Some(Span { low: Some(most.checked_add(1)?), high: None }),
            _ => None,
        }
    }
}

/// Why a block keeps within its limits.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// Each variable is 0 or 1, and for each two of them some rule forbids both to be 1.
    Exclusive,
    /// No two variables are equal.
    Different,
    /// The rules that lie within the block refute the denial, case by case.
    Cases(Vec<Step>),
    /// This sum is below 0, where the block's own number stands for its denial.
    Otherwise(Combination),
}

/// Why some facts cannot all hold.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Ending {
    /// This sum is below 0, whatever the variables are within their ranges.
    Sum(Combination),
    /// A sum of equations has a remainder that it cannot have.
    Remainder {
        /// A sum that is at most 0, so that its facts are equations and its variables are fixed.
        tight: Combination,
        /// Equations, with any weights.
        weights: Combination,
    },
    /// A tree of cases, from its root, each finished before the next begins.
    Cases(Vec<Step>),
    /// A refutation for the kernel.
    Arithmetic(Refutation),
}

/// What is done in a case that narrowing the ranges does not close.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    /// Opens the case that a variable is at most a number, and then the case that it is more.
    AtMost(u32, i64),
    /// Opens the case that it is at least a number, and then the case that it is less.
    AtLeast(u32, i64),
    /// Closes the case: this sum is below 0 within its ranges.
    Sum(Combination),
}
