//! Wreaths: colour the edges of a complete graph, so many in each colour, with no triangle in three
//! colours.

mod proof;

use serde::{Deserialize, Serialize};

use crate::{Family, Invalid, NothingComputed};

pub use proof::{Proof, Split, State, colour_of};

/// The most vertices.
pub const MAX_VERTICES: u64 = 10_000;
/// The most colours.
pub const MAX_COLOURS: u64 = 10_000;
/// The most vertices of a proof by exhaustion.
pub const MAX_EXHAUSTED: u64 = 4;
/// The number of colours in the contest's question.
pub const CONTEST_COLOURS: u64 = 3;

/// A colour, by its place among the counts, from 0.
pub type Colour = u16;

/// A question.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Puzzle {
    /// The number of vertices.
    pub n: u64,
    /// How many edges get each colour. With none, three colours are to be used equally often.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counts: Option<Vec<u64>>,
}

/// The number of edges among so many vertices. It is exact up to [`MAX_VERTICES`] and far beyond.
pub fn edges_among(vertices: u64) -> u64 {
    vertices.saturating_mul(vertices.saturating_sub(1)) / 2
}

impl Puzzle {
    /// The contest's question, with its counts written out if they are whole numbers.
    pub fn contest(n: u64) -> Self {
        Self { n, counts: Self { n, counts: None }.wanted() }
    }

    /// The question for counts as equal as can be, the larger ones first.
    pub fn balanced(n: u64, colours: u64) -> Result<Self, Invalid> {
        within("the number of colours", colours, MAX_COLOURS)?;
        let edges = edges_among(n);
        let counts = (0..colours).map(|colour| edges / colours + u64::from(colour < edges % colours));
        Ok(Self { n, counts: Some(counts.collect()) })
    }

    /// The number of edges.
    pub fn edges(&self) -> u64 {
        edges_among(self.n)
    }

    /// The number of colours, with any that get no edge.
    pub fn colours(&self) -> usize {
        self.counts.as_ref().map_or(CONTEST_COLOURS as usize, Vec::len)
    }

    /// The count of each colour, unless three equal counts are asked for and 3 does not divide the edges.
    pub fn wanted(&self) -> Option<Vec<u64>> {
        let thirds = || vec![self.edges() / CONTEST_COLOURS; CONTEST_COLOURS as usize];
        self.counts.clone().or_else(|| self.edges().is_multiple_of(CONTEST_COLOURS).then(thirds))
    }

    /// Whether this is the contest's question, however it was put.
    pub fn is_contest(&self) -> bool {
        self.wanted() == Self::contest(self.n).counts
    }

    /// The sum of the counts that are given.
    pub fn total(&self) -> Option<u128> {
        Some(self.counts.as_ref()?.iter().copied().map(u128::from).sum())
    }
}

fn within(what: &str, value: u64, limit: u64) -> Result<(), Invalid> {
    match value {
        0 => Err(Invalid::new(format!("{what} is 0")).help("give 1 or more")),
        _ if value > limit => Err(Invalid::past_limit(what, value, limit)),
        _ => Ok(()),
    }
}

impl Family for Puzzle {
    const NAME: &'static str = "wreath";
    type Proof = Proof;
    type Computed = NothingComputed;

    fn validate(&self) -> Result<(), Invalid> {
        within("the number of vertices", self.n, MAX_VERTICES)?;
        within("the number of colours", self.colours() as u64, MAX_COLOURS)
    }
}
