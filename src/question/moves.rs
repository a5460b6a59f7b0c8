//! The question of the `moves` family.

use std::collections::BTreeMap;

use impasse_read::Source;
use serde::{Deserialize, Serialize};

use super::{Text, apart};
use crate::{Answer, Error, Moves, Options};

/// Can the moves of a puzzle lead from its start to its goal?
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MovesQuestion {
    /// The puzzle, in the `.puzzle` language.
    pub puzzle: Text,
    /// Other values for some of its parameters.
    #[serde(default)]
    pub set: BTreeMap<String, i64>,
    /// Whether a solution must have the fewest moves.
    #[serde(default)]
    pub shortest: bool,
    /// The user's own formula, to be tested as an invariant. In JSON it is `try`.
    #[serde(rename = "try")]
    pub attempt: Option<String>,
}

impl MovesQuestion {
    /// The question that this text asks.
    pub fn new(puzzle: impl Into<Text>) -> Self {
        Self { puzzle: puzzle.into(), set: BTreeMap::new(), shortest: false, attempt: None }
    }

    pub(crate) fn read(&self) -> Result<Moves, Error> {
        let moves = Moves::read(&self.puzzle.source("the puzzle"), self.set.clone())?;
        Ok(if self.shortest { moves.shortest() } else { moves })
    }

    pub(super) fn answer(self, options: &Options) -> Result<Answer, Error> {
        apart(("try", self.attempt.is_some()), &[("shortest", self.shortest)])?;
        let moves = self.read()?;
        match self.attempt {
            Some(formula) => moves.attempt(&Source::new("the formula", formula), options),
            None => moves.solve(options),
        }
    }
}
