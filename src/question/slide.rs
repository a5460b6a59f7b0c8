//! The question of the `slide` family.

pub use impasse_puzzle::slide::Notation;
use impasse_puzzle::slide::Size;
use impasse_read::InputError;
use impasse_read::slide::read_size;
use serde::{Deserialize, Serialize};

use super::{Text, apart};
use crate::{Answer, Error, Options, Slide};

/// Can the tiles of a sliding puzzle be slid into a goal? It has either a `start` or a `shuffle`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SlideQuestion {
    /// The position: rows apart by `/` or by lines, or a flat list.
    pub start: Option<Text>,
    /// The size of a solvable position to draw at random, by the seed of the [`Options`].
    pub shuffle: Option<Text>,
    /// A position, `blank-last`, `blank-first` or `snail`. It is `blank-last` unless given.
    pub goal: Option<Text>,
    /// The board that a flat list fills, such as `2x3`.
    pub size: Option<Text>,
    /// Whether a solution must have the fewest moves.
    pub shortest: bool,
    /// How moves are written.
    pub notation: Option<Notation>,
    /// The user's own solution, to be replayed.
    pub verify: Option<Text>,
}

impl SlideQuestion {
    /// Can this position be put in order, with the blank last?
    pub fn new(start: impl Into<Text>) -> Self {
        Self { start: Some(start.into()), ..Self::default() }
    }

    pub(crate) fn read_size(&self) -> Result<Option<Size>, InputError> {
        self.size.as_ref().map(|size| read_size(&size.source("the size"))).transpose()
    }

    pub(crate) fn read(&self, seed: u64) -> Result<Slide, Error> {
        let fixed = [
            ("start", self.start.is_some()),
            ("size", self.size.is_some()),
            ("verify", self.verify.is_some()),
        ];
        apart(("shuffle", self.shuffle.is_some()), &fixed)?;
        if let Some(size) = &self.shuffle {
            let goal = self.goal.as_ref().map(|goal| goal.source("the goal"));
            return self.about(Slide::drawn(read_size(&size.source("the size"))?, goal.as_deref(), seed)?);
        }
        let Some(start) = &self.start else {
            return Err(InputError::new("there is no position").help("give `start` or `shuffle`").into());
        };
        let source = start.source("the position");
        let source = source.plain();
        self.about(Slide::read(&source, source.text(), self.read_size()?)?)
    }

    /// All that this asks, of a start that has been read.
    pub(crate) fn about(&self, start: Slide) -> Result<Slide, Error> {
        let slide = if self.shortest { start.shortest() } else { start }.notation(self.notation);
        match &self.goal {
            Some(goal) => slide.read_goal(&goal.source("the goal")),
            None => Ok(slide),
        }
    }

    pub(super) fn answer(self, options: &Options) -> Result<Answer, Error> {
        let slide = self.read(options.budget().seed())?;
        match &self.verify {
            Some(moves) => slide.verify_source(&moves.source("the moves"), options),
            None => slide.solve(options),
        }
    }
}
