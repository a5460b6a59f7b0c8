//! Move puzzles, written in the `.puzzle` language, and the proofs about them.

mod derivation;
mod encoding;
mod fact;
mod neighbours;
pub mod process;
mod proof;
mod tokens;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use crate::typography::plain_outside_quotes;
use crate::{Family, Invalid};

pub use crate::refutation::Effort;
pub use derivation::{Derivation, InGoals, Outline};
pub use encoding::{encode, linear, torus_class};
pub use impasse_language::*;
pub use neighbours::Neighbourhood;
pub use proof::{Automaton, Computed, Encoding, Fact, Invariant, Keeps, Proof};
pub use tokens::{Tokens, is_odd};

/// Can the moves of a text lead from its start to its goal?
#[derive(Debug, Clone, Serialize)]
pub struct Puzzle {
    source: String,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    set: BTreeMap<String, i64>,
    /// The source with its typography made plain.
    #[serde(skip)]
    plain: Arc<str>,
    #[serde(skip)]
    system: Arc<System>,
    /// The start, if it may hold fractions, for which the system only keeps places.
    #[serde(skip)]
    with_fractions: Option<Arc<[Exact]>>,
}

impl Puzzle {
    /// Compiles a text, with `set` in place of the values that it gives those parameters. A fault is
    /// passed to `error`, with the plain text that it points into.
    pub fn new<E>(
        source: &str,
        set: BTreeMap<String, i64>,
        error: impl FnOnce(Fault<'_>, &str) -> E,
    ) -> Result<Self, E> {
        let plain = plain_outside_quotes(source);
        let read = compile(&plain, &set).and_then(|system| {
            let start = system.has_fractions().then(|| Interpreter::exact_start(&plain, &set)).transpose()?;
            Ok((system, start.map(Arc::from)))
        });
        let (mut system, with_fractions) = read.map_err(|fault| error(fault, &plain))?;
        system.settle_idle_cells();
        Ok(Self {
            source: source.to_owned(),
            set,
            plain: plain.into(),
            system: Arc::new(system),
            with_fractions,
        })
    }

    /// What the text means, at its start.
    pub fn interpreter(&self) -> Result<Interpreter<'_>, Stop> {
        Interpreter::new(&self.plain, &self.set)
    }

    /// The start in exact numbers, with any values in its open cells.
    pub fn exact_start(&self) -> Vec<Exact> {
        match &self.with_fractions {
            Some(start) => start.to_vec(),
            None => self.system.start.iter().copied().map(Exact::from).collect(),
        }
    }

    /// The same text with `least moves when` in place of `goal`, if that reads.
    pub fn asking_fewest_moves(&self) -> Option<Self> {
        let lines = self.source.lines().map(|line| match line.trim().split_at_checked(4) {
            Some((keyword, rest)) if keyword.eq_ignore_ascii_case("goal") => {
                format!("least moves when {rest}\n")
            }
            _ => format!("{line}\n"),
        });
        Self::new(&String::from_iter(lines), self.set.clone(), |_, _| ()).ok()
    }

    /// The text compiled.
    pub fn system(&self) -> &System {
        &self.system
    }
}

impl Family for Puzzle {
    const NAME: &'static str = "moves";
    type Proof = Proof;
    type Computed = Computed;

    fn validate(&self) -> Result<(), Invalid> {
        if self.system.statements.is_empty() {
            return Err(Invalid::new("the puzzle has no move"));
        }
        match self.system.goal {
            Some(_) => Ok(()),
            None if self.system.is_forever => Ok(()),
            None => Err(Invalid::new("the puzzle has no goal")
                .help("add a line such as `goal x = 0`, or list what never changes with --invariants")),
        }
    }
}
