//! An answer as data: the question, the verdict and the proof. Nothing here has been checked.

use std::fmt;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Invalid, arrange, game, moves, pack, play, reach, slide, tile, tour, wreath};

/// The version of the JSON format.
pub const FORMAT: u64 = 1;

/// What an answer concludes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It can be done.
    Possible,
    /// It cannot be done.
    Impossible,
    /// The first player wins.
    First,
    /// The second player wins.
    Second,
    /// Nothing was proved.
    Unknown,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Possible => "possible",
            Self::Impossible => "impossible",
            Self::First => "first",
            Self::Second => "second",
            Self::Unknown => "unknown",
        })
    }
}

/// A family of puzzles, implemented by the type that states one of its questions.
///
/// That type is the `puzzle` object of the JSON answer, less its `family` key.
pub trait Family: fmt::Debug + Send + Sync + 'static {
    /// The `family` key, which is also the name of the command.
    const NAME: &'static str;
    /// The `proof` object: an enum tagged by `kind`.
    type Proof: Serialize + DeserializeOwned + fmt::Debug + Clone + Send + Sync;
    /// The keys that stand beside the verdict when asked for, such as `count`: a struct of options.
    type Computed: Serialize + DeserializeOwned + fmt::Debug + Clone + Default + Send + Sync;

    /// Refuses a question that is malformed or past a limit, before any memory is spent on it.
    fn validate(&self) -> Result<(), Invalid>;
}

/// The [`Family::Computed`] of a family that has no such keys.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct NothingComputed {}

/// A verdict with its proof.
#[derive(Debug, Clone)]
pub struct Finding<P: Family> {
    /// Never [`Verdict::Unknown`] in a finding that the checker accepts.
    pub verdict: Verdict,
    /// What the checker verifies.
    pub proof: P::Proof,
    /// What was worked out beside the proof.
    pub computed: P::Computed,
    /// A sentence on what was asked for besides the verdict and was not reached.
    pub unfinished: Option<String>,
}

impl<P: Family> Finding<P> {
    /// A finding with nothing computed beside it.
    pub fn new(verdict: Verdict, proof: P::Proof) -> Self {
        Self { verdict, proof, computed: P::Computed::default(), unfinished: None }
    }
}

/// What a solver returns.
#[derive(Debug, Clone)]
pub enum Outcome<P: Family> {
    /// It claims a verdict.
    Found(Finding<P>),
    /// It proved nothing.
    Unknown {
        /// One phrase for each technique that was tried, with why it ended.
        tried: Vec<String>,
    },
}

/// A question of one family with what a solver made of it.
#[derive(Debug, Clone)]
pub struct Claim<P: Family> {
    /// The question.
    pub puzzle: Arc<P>,
    /// The answer.
    pub outcome: Outcome<P>,
}

impl<P: Family> Claim<P> {
    /// The verdict with its proof, unless the outcome is unknown.
    pub fn finding(&self) -> Option<&Finding<P>> {
        match &self.outcome {
            Outcome::Found(finding) => Some(finding),
            Outcome::Unknown { .. } => None,
        }
    }
}

macro_rules! families {
    ($($variant:ident($module:ident)),*) => {
        /// A claim of any family: the JSON answer.
        #[derive(Debug, Clone)]
        pub enum Certificate {
            $(
                #[doc = concat!("A claim about a `", stringify!($module), "` puzzle.")]
                $variant(Claim<$module::Puzzle>),
            )*
        }

        $(impl From<Claim<$module::Puzzle>> for Certificate {
            fn from(claim: Claim<$module::Puzzle>) -> Self {
                Self::$variant(claim)
            }
        })*
    };
}

families!(
    Tile(tile),
    Pack(pack),
    Reach(reach),
    Tour(tour),
    Slide(slide),
    Moves(moves),
    Play(play),
    Arrange(arrange),
    Game(game),
    Wreath(wreath)
);

/// Evaluates one expression on the claim inside a [`Certificate`], whatever its family.
#[macro_export]
macro_rules! with_claim {
    ($certificate:expr, $claim:ident => $body:expr) => {
        match $certificate {
            $crate::Certificate::Tile($claim) => $body,
            $crate::Certificate::Pack($claim) => $body,
            $crate::Certificate::Reach($claim) => $body,
            $crate::Certificate::Tour($claim) => $body,
            $crate::Certificate::Slide($claim) => $body,
            $crate::Certificate::Moves($claim) => $body,
            $crate::Certificate::Play($claim) => $body,
            $crate::Certificate::Arrange($claim) => $body,
            $crate::Certificate::Game($claim) => $body,
            $crate::Certificate::Wreath($claim) => $body,
        }
    };
}

impl Certificate {
    /// The verdict that is claimed.
    pub fn verdict(&self) -> Verdict {
        with_claim!(self, claim => claim.finding().map_or(Verdict::Unknown, |found| found.verdict))
    }

    /// What was asked for besides the verdict and was not reached, if anything.
    pub fn unfinished(&self) -> Option<&str> {
        with_claim!(self, claim => claim.finding()?.unfinished.as_deref())
    }
}
