//! The question of the `wreath` family.

use impasse_read::InputError;
use impasse_read::wreath::{read_counts, read_number};
use serde::{Deserialize, Serialize};

use super::{Text, apart};
use crate::{Answer, Error, Options, Wreath};

/// Can the edges between `n` vertices be coloured, so many in each colour, with no triangle in three
/// colours?
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct WreathQuestion {
    /// The number of vertices.
    pub n: Text,
    /// How many edges get each colour, such as `12,12,12`.
    pub counts: Option<Text>,
    /// Instead of `counts`: so many colours, with counts as equal as can be.
    pub colours: Option<u64>,
    /// `construct`, `dp`, `random`, `climb` or `anneal`, to colour in that way alone.
    pub method: Option<String>,
    /// The user's own colouring, to be tested.
    pub verify: Option<Text>,
}

impl WreathQuestion {
    /// The contest's question: three colours, each on exactly a third of the edges.
    pub fn new(n: impl Into<Text>) -> Self {
        Self { n: n.into(), counts: None, colours: None, method: None, verify: None }
    }

    pub(crate) fn vertices(&self) -> Result<u64, InputError> {
        let source = self.n.source("N");
        read_number(&source, source.text().trim(), "the number of vertices")
    }

    pub(super) fn answer(self, options: &Options) -> Result<Answer, Error> {
        apart(("colours", self.colours.is_some()), &[("counts", self.counts.is_some())])?;
        apart(("verify", self.verify.is_some()), &[("method", self.method.is_some())])?;
        let mut wreath = Wreath::new(self.vertices()?)?;
        if let Some(counts) = &self.counts {
            wreath = wreath.counts(read_counts(&counts.source("the counts"))?)?;
        }
        if let Some(colours) = self.colours {
            wreath = wreath.colours(colours)?;
        }
        if let Some(method) = &self.method {
            wreath = wreath.method(method)?;
        }
        match self.verify {
            Some(colouring) => {
                let table = wreath.read(&colouring.source("the colouring"))?;
                drop(colouring);
                Ok(wreath.test(table)?)
            }
            None => wreath.solve(options),
        }
    }
}
