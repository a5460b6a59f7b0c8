//! The counting argument behind a weighting, in the form in which it is told.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Small numbers on the cells, what each piece covers, and a law about all pieces that the board breaks.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Weights, each with the mark of the cells that have it. Any other cell has the mark 0.
    pub marks: Vec<(i64, i16)>,
    /// Every piece that a tiling could have, in one group each.
    pub groups: Vec<Group>,
    /// What any tiling would cover in all.
    pub law: Law,
}

/// Pieces that are spoken of together.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    /// Their numbers.
    pub pieces: Vec<usize>,
    /// The least and the most copies of them in all, unless any number will do.
    pub copies: Option<(i64, i64)>,
    /// Whether that number comes from the area.
    pub by_area: bool,
    /// Every sum of marks that one of them can cover.
    pub totals: BTreeSet<i64>,
}

/// A statement about a sum of marks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is what its name says")]
pub enum Law {
    Exactly(i64),
    Congruent { residue: i64, modulus: i64 },
    AtLeast(i64),
    AtMost(i64),
}

impl Law {
    /// Whether it is true of this sum.
    pub fn allows(self, total: i64) -> bool {
        match self {
            Self::Exactly(sum) => total == sum,
            Self::Congruent { residue, modulus } => total.checked_rem_euclid(modulus) == Some(residue),
            Self::AtLeast(sum) => total >= sum,
            Self::AtMost(sum) => total <= sum,
        }
    }
}

impl super::Weights {
    /// The mark of each place in reading order, with 0 where there is no weight.
    pub fn marked(&self, marks: &[(i64, i16)]) -> Vec<i16> {
        let marks: FxHashMap<i64, i16> = marks.iter().copied().collect();
        let mark = |weight: &Option<i64>| marks.get(weight.as_ref()?).copied();
        self.cells.iter().flatten().map(|weight| mark(weight).unwrap_or(0)).collect()
    }
}
