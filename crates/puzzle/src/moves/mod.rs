//! Move puzzles, written in the `.puzzle` language.
//!
//! The text is parsed (`read`) and expanded (`compile`) into a [`Game`], which says what a position is
//! and what each move does to it. `reason` answers questions about all positions at once.

mod compile;
mod form;
mod game;
mod play;
mod proof;
mod read;
mod reason;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Family, InputError, Source};

pub use form::{Condition, FIRST_LOCAL, Form, Span, TooLarge};
pub use game::{
    Array, Clock, Domain, Game, Local, Measure, Operation, Piece, Rewrite, Rule, Shape, State, Statement,
    Test, World,
};
pub use proof::{Automaton, Computed, Encoding, Fact, Invariant, Keeps, Played, Proof};
pub use reason::{Effort, Model, Passage, Region, Solutions};

/// The longest text, in bytes.
pub const MAX_BYTES: usize = 1 << 20;
/// How deep brackets, operators and binders may nest.
pub const MAX_NESTING: usize = 100;
/// The most cells of a position, and the most items of a list, a word or a bag.
pub const MAX_CELLS: usize = 250_000;
/// The most moves, once every binder has been given each of its values.
pub const MAX_MOVES: usize = 200_000;
/// The most steps that expanding a text may take: one for each value, cell and term that it meets.
pub const MAX_EXPANSION: usize = 12_000_000;
/// The most subsets that are listed one by one; more are one move with a choice for each cell.
pub const MAX_LISTED_SUBSETS: usize = 5_000;
/// The most moves of a solution.
pub const MAX_PATH: usize = 1_000_000;

/// Can the moves of a text lead from its start to its goal?
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Puzzle {
    written: Written,
    game: Arc<Game>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    source: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    set: BTreeMap<String, i64>,
}

impl Puzzle {
    /// Compiles a text, with `set` in place of the values that it gives those parameters.
    pub fn read(source: &Source, set: BTreeMap<String, i64>) -> Result<Self, InputError> {
        let game = Arc::new(compile::game(&source.plain(), &set)?);
        Ok(Self { written: Written { source: source.text().to_owned(), set }, game })
    }

    /// What the text means.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Reads a formula in the puzzle's names, such as `(red - green) mod 3`, as an encoding (if it
    /// needs one), a weight for each cell of that encoding, a constant and a modulus (0 for none).
    pub fn formula(&self, formula: &Source) -> Result<Formula, InputError> {
        compile::formula(&self.game, &formula.plain())
    }
}

/// A user's own quantity: a weighted sum plus a constant, perhaps modulo a number.
#[derive(Debug, Clone)]
pub struct Formula {
    /// What the variables of `form` are, where they are not the puzzle's own cells.
    pub encoding: Option<Encoding>,
    /// The sum.
    pub form: Form,
    /// 0 for none.
    pub modulus: i64,
}

impl TryFrom<Written> for Puzzle {
    type Error = String;

    fn try_from(Written { source, set }: Written) -> Result<Self, String> {
        Self::read(&Source::new("its source", source), set).map_err(|error| match error.position() {
            Some((line, ..)) => format!("on line {line} of its source, {}", error.message()),
            None => error.message().to_owned(),
        })
    }
}

impl From<Puzzle> for Written {
    fn from(puzzle: Puzzle) -> Self {
        puzzle.written
    }
}

impl Family for Puzzle {
    const NAME: &'static str = "moves";
    type Proof = Proof;
    type Computed = Computed;

    fn validate(&self) -> Result<(), InputError> {
        match self.game.goal {
            Some(_) => Ok(()),
            None => Err(InputError::new("the puzzle has no goal")
                .help("add a line such as `goal x = 0`, or list what never changes with --invariants")),
        }
    }
}
