//! Arrangements: puzzles in the `.puzzle` language that have open cells and no moves.

mod translation;

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::best::{self, Bound, Extent};
use crate::moves::{self, Aim, Requirement, State, System, TooLarge};
use crate::{Family, Invalid};
pub use translation::Translation;

/// The most values that `find` lists.
pub const MAX_VALUES: usize = 1_000;

/// Can the open cells be filled as is required? And what can the value that is sought be then?
#[derive(Debug, Clone, Serialize)]
pub struct Puzzle {
    #[serde(flatten)]
    rules: moves::Puzzle,
    #[serde(skip)]
    translation: Arc<OnceLock<Option<Translation>>>,
}

/// The numbers in the open cells, in their order.
pub type Filling = Vec<i64>;

/// `docs/certificates/best.md` says why each kind is sound.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Proof {
    /// There is an arrangement, and no value is sought.
    Arrangement {
        /// One of them.
        example: Filling,
    },
    /// There is none.
    NoArrangement {
        /// Why not.
        bound: Bound,
    },
    /// An example, and perhaps a limit that no value passes.
    Best {
        /// An arrangement.
        example: Filling,
        /// The limit and its proof.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        limit: Option<Limit>,
    },
    /// The value can be made as good as anyone likes.
    Unlimited {
        /// An arrangement.
        example: Filling,
        /// What may be added to its open cells any number of times, each time bettering the value.
        step: Vec<i64>,
    },
    /// Every value that is possible.
    Values {
        /// An arrangement for each, in ascending order of value.
        examples: Vec<Filling>,
        /// For each run of other integers, in ascending order, why no value is there.
        gaps: Vec<Bound>,
    },
}

impl Proof {
    /// Its first example, if it has one.
    pub fn example(&self) -> Option<&[i64]> {
        match self {
            Self::Arrangement { example } | Self::Best { example, .. } | Self::Unlimited { example, .. } => {
                Some(example)
            }
            Self::Values { examples, .. } => examples.first().map(Vec::as_slice),
            Self::NoArrangement { .. } => None,
        }
    }
}

/// A value that no arrangement passes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limit {
    /// The value.
    pub value: i64,
    /// Why none does.
    pub bound: Bound,
}

/// What stands beside the verdict. All of it is proved.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Computed {
    /// The best value, or what is known of it.
    #[serde(flatten)]
    pub extent: Extent,
    /// The values that are possible, in decimal and ascending.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<Vec<String>>,
}

impl Puzzle {
    /// The question of a text.
    pub fn new(rules: moves::Puzzle) -> Self {
        Self { rules, translation: Arc::default() }
    }

    /// The text, and what it means.
    pub fn rules(&self) -> &moves::Puzzle {
        &self.rules
    }

    /// The text compiled.
    pub fn system(&self) -> &System {
        self.rules.system()
    }

    /// The question as a model, unless it has fractions or its numbers are too large.
    pub fn translation(&self) -> Option<&Translation> {
        self.translation.get_or_init(|| Translation::of(self.system()).ok()).as_ref()
    }

    /// Which best value is sought, if one is.
    pub fn aim(&self) -> Option<best::Aim> {
        match self.system().sought.as_ref()?.aim {
            Aim::Most => Some(best::Aim::Most),
            Aim::Least => Some(best::Aim::Least),
            Aim::Every => None,
        }
    }

    /// The position that has these numbers in its open cells.
    pub fn state(&self, filling: &[i64]) -> State {
        let mut state = self.system().start.clone();
        for (&cell, &number) in self.system().open.iter().zip(filling) {
            state.get_mut(cell as usize).into_iter().for_each(|place| *place = number);
        }
        state
    }

    /// The first requirement that a position breaks.
    pub fn broken(&self, state: &[i64]) -> Result<Option<&Requirement>, TooLarge> {
        for requirement in &self.system().required {
            if !self.system().holds(&requirement.test, state)? {
                return Ok(Some(requirement));
            }
        }
        Ok(None)
    }

    /// The value that is sought, in a position; 0 if none is.
    pub fn value(&self, state: &[i64]) -> Result<i64, TooLarge> {
        let system = self.system();
        let (Some(sought), Some(goal)) = (&system.sought, &system.goal) else { return Ok(0) };
        sought.value.value(state, &system.locals(goal, state, &[])?.ok_or(TooLarge)?)
    }
}

/// The runs of integers that some ascending values leave out.
pub fn gaps(values: &[i64]) -> Vec<moves::Span> {
    let lows = [None].into_iter().chain(values.iter().map(|value| Some(value.saturating_add(1))));
    let highs = values.iter().map(|value| Some(value.saturating_sub(1))).chain([None]);
    let runs = lows.zip(highs).map(|(low, high)| moves::Span { low, high });
    runs.filter(|run| run.low.zip(run.high).is_none_or(|(low, high)| low <= high)).collect()
}

impl Family for Puzzle {
    const NAME: &'static str = "moves";
    type Proof = Proof;
    type Computed = Computed;

    fn validate(&self) -> Result<(), Invalid> {
        if self.system().statements.is_empty() {
            Ok(())
        } else {
            Err(Invalid::new("an arrangement has no moves"))
        }
    }
}
