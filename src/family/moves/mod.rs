//! The library's question about a puzzle in the `.puzzle` language.

mod arrange;
mod formula;
pub(crate) mod play;
mod trial;

use std::collections::BTreeMap;
use std::sync::Arc;

use impasse_puzzle::moves::Puzzle;
use impasse_read::Source;

use crate::{Answer, Error, Options};

/// Can the moves of a puzzle, written in the `.puzzle` language, lead from its start to its goal?
///
/// ```
/// use impasse::{Moves, Options, Verdict};
///
/// let cups = "
///     param n = 7
///     row n of bit cup = 0
///     move for S in subsets(cup, 4): flip S
///     goal all cup = 1
/// ";
/// assert_eq!(Moves::new(cups)?.solve(&Options::default())?.verdict(), Verdict::Impossible);
/// let even = Moves::with_parameters(cups, [("n", 6)])?.shortest();
/// assert_eq!(even.solve(&Options::default())?.verdict(), Verdict::Possible);
/// # Ok::<(), impasse::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Moves {
    puzzle: Arc<Puzzle>,
    shortest: bool,
}

impl Moves {
    /// Reads the text of a puzzle.
    pub fn new(text: &str) -> Result<Self, Error> {
        Self::with_parameters(text, [])
    }

    /// Reads the text of a puzzle, with other values for some of its parameters.
    pub fn with_parameters<'a>(
        text: &str,
        values: impl IntoIterator<Item = (&'a str, i64)>,
    ) -> Result<Self, Error> {
        let set = values.into_iter().map(|(name, value)| (name.to_owned(), value));
        Self::read(&Source::new("the puzzle", text), set.collect())
    }

    pub(crate) fn read(source: &Source, set: BTreeMap<String, i64>) -> Result<Self, Error> {
        Ok(Self { puzzle: Arc::new(impasse_read::moves::read_puzzle(source, set)?), shortest: false })
    }

    /// Asks for a solution with the fewest moves.
    #[must_use]
    pub fn shortest(self) -> Self {
        Self { shortest: true, ..self }
    }

    /// Checked moves, or a checked proof that there are none; for a game, who wins and how.
    pub fn solve(&self, options: &Options) -> Result<Answer, Error> {
        if self.is_game() {
            return play::solve(self.game(None)?, Default::default(), options);
        }
        if self.is_arrangement() {
            return self.arrange(options);
        }
        let shortest = self.shortest;
        if shortest && !self.puzzle.system().is_plain() {
            let error =
                impasse_read::InputError::new("a shortest solution is for a plain goal from one start");
            return Err(error.help("ask `least moves when ...` in the puzzle").into());
        }
        super::answer(Arc::clone(&self.puzzle), options, move |puzzle: &Puzzle, budget| {
            impasse_solve::moves::solve(puzzle, shortest, budget)
        })
    }
}
