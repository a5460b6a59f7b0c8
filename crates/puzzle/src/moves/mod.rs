//! Move puzzles, written in the `.puzzle` language, and the proofs about them.

mod derivation;
mod encoding;
mod fact;
mod neighbours;
mod proof;
mod tokens;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Family, InputError, Source};

pub use crate::refutation::Effort;
pub use derivation::{Derivation, InGoals, Outline};
pub use encoding::{encode, linear, torus_class};
pub use impasse_language::*;
pub use neighbours::Neighbourhood;
pub use proof::{Automaton, Computed, Encoding, Fact, Invariant, Keeps, Proof};
pub use tokens::{Tokens, is_odd};

/// Can the moves of a text lead from its start to its goal?
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Puzzle {
    written: Written,
    /// The source with its typography made plain.
    plain: Arc<str>,
    system: Arc<System>,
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
        let plain = source.plain_outside_quotes();
        let system = Arc::new(compile(plain.text(), &set).map_err(|fault| placed(fault, &plain))?);
        let written = Written { source: source.text().to_owned(), set };
        Ok(Self { written, plain: plain.text().into(), system })
    }

    /// What the text means, at its start.
    pub fn interpreter(&self) -> Result<Interpreter<'_>, Stop> {
        Interpreter::new(&self.plain, &self.written.set)
    }

    /// The text compiled.
    pub fn system(&self) -> &System {
        &self.system
    }
}

/// The error for a fault in the text of `source`.
pub fn placed(fault: Fault<'_>, source: &Source) -> InputError {
    let error = match fault.at {
        Some(part) => source.error_at(part, fault.message),
        None => source.error(fault.message),
    };
    fault.help.into_iter().fold(error, InputError::help)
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
        match self.system.goal {
            Some(_) => Ok(()),
            None => Err(InputError::new("the puzzle has no goal")
                .help("add a line such as `goal x = 0`, or list what never changes with --invariants")),
        }
    }
}
