//! A `.puzzle` with letters.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Formula, Linear};
use crate::Invalid;
use crate::moves::{self, Additive, Fault, Lettered, Settings, System, TooLarge};
use crate::typography::plain_outside_quotes;

/// The text of a puzzle, and what is said of its parameters, with what follows from those.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Text {
    written: Written,
    letters: Vec<(String, i64)>,
    lettered: Option<Arc<Lettered>>,
    long_row: Option<Arc<System>>,
    additive: Option<Arc<Additive>>,
    example: moves::Puzzle,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Written {
    source: String,
    #[serde(flatten)]
    settings: Settings,
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.written == other.written
    }
}

impl Eq for Text {}

impl From<Text> for Written {
    fn from(text: Text) -> Self {
        text.written
    }
}

impl TryFrom<Written> for Text {
    type Error = String;

    fn try_from(Written { source, settings }: Written) -> Result<Self, String> {
        Self::new(&source, settings, |fault, _| fault.message)
    }
}

impl Text {
    /// Reads a text, which must compile for some small values of its letters. A fault is passed to `error`, with
    /// the plain text that it points into.
    pub fn new<E>(source: &str, settings: Settings, error: impl Fn(Fault<'_>, &str) -> E) -> Result<Self, E> {
        let plain = plain_outside_quotes(source);
        let letters = moves::letters(&plain, &settings).map_err(|fault| error(fault, &plain))?;
        let above_least = |more: i64| {
            let values = letters.iter().map(|(name, least)| (name.clone(), least.saturating_add(more)));
            moves::Puzzle::new(source, values.chain(settings.set.clone()).collect(), &error)
        };
        let example = above_least(6).or_else(|_| above_least(0))?;
        let lettered = moves::with_letters(&plain, &settings)
            .ok()
            .or_else(|| moves::with_counted_row(&plain, &settings))
            .map(Arc::new);
        let long_row = moves::long_row(&plain, &settings).map(Arc::new);
        let additive = moves::additive(&plain, &settings, &letters).map(Arc::new);
        Ok(Self {
            written: Written { source: source.to_owned(), settings },
            letters,
            lettered,
            long_row,
            additive,
            example,
        })
    }

    /// The letters, each with its least value.
    pub fn letters(&self) -> &[(String, i64)] {
        &self.letters
    }

    /// The text compiled for all values at once, if its letters stand only in numbers, or in the length of a row
    /// whose places are all alike.
    pub fn lettered(&self) -> Option<&Lettered> {
        self.lettered.as_deref()
    }

    /// A row that shows the moves on every row, if the one letter is just its length.
    pub fn long_row(&self) -> Option<&System> {
        self.long_row.as_deref()
    }

    /// The puzzle of every size, if its moves only add to one array or bag.
    pub fn additive(&self) -> Option<&Additive> {
        self.additive.as_deref()
    }

    /// The puzzle for some small values.
    pub fn example(&self) -> &moves::Puzzle {
        &self.example
    }

    /// Whether it asks who wins.
    pub fn is_game(&self) -> bool {
        self.example.system().play.is_some()
    }

    /// The puzzle for a value of each letter.
    pub fn at(&self, values: &[i64]) -> Result<moves::Puzzle, Invalid> {
        let mut set = self.written.settings.set.clone();
        set.extend(self.letters.iter().map(|(name, _)| name.clone()).zip(values.iter().copied()));
        moves::Puzzle::new(&self.written.source, set, |fault, _| Invalid::new(fault.message))
    }

    pub(super) fn validate(&self, letters: &[String]) -> Result<(), Invalid> {
        if !self.letters.iter().map(|(name, _)| name).eq(letters) {
            return Err(Invalid::new("the letters must be those of the puzzle, in their order"));
        }
        Ok(())
    }

    pub(super) fn domain(&self) -> Result<Formula, TooLarge> {
        let each =
            (0..).zip(&self.letters).map(|(letter, (_, least))| Linear::letter(letter).at_least(*least));
        Ok(Formula::all(each.collect::<Result<Vec<_>, _>>()?))
    }
}
