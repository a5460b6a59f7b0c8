//! The proofs of a case. `docs/certificates/theorems.md` says why each is sound.

use serde::{Deserialize, Serialize};

use super::{Class, Derivation, Formula, Pattern, Recipe, Weighting};
use crate::moves::Played;
use crate::moves::process::Fact;
use crate::tile::Tiling;
use crate::wreath::Colour;
use crate::{Cell, Verdict, game, play, wreath};

/// Why all the values of a case have its verdict.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Proof {
    /// Weights that repeat, and that every piece respects.
    Weights(Colouring),
    /// Narrow boards, or the outer lines of any board, cannot be covered.
    Strips {
        /// What is shown of every tiling first.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        lemma: Option<Lemma>,
        /// The boards.
        strips: Vec<Strip>,
    },
    /// Tilings that can be stretched.
    Constructions {
        /// Tiled rectangles, which the constructions use as further pieces, numbered after the question's.
        blocks: Vec<Block>,
        /// The tilings.
        constructions: Vec<Construction>,
    },
    /// Dominoes along a closed tour, where one cell of each colour is removed.
    Tour,
    /// Fewer sides of the box than of the brick are multiples of a number.
    Sides {
        /// The number.
        divisor: u32,
    },
    /// Bricks that all lie one way.
    Stacked,
    /// Three does not divide the number of edges of the wreath.
    Divisibility,
    /// Wreaths, one by one.
    Wreaths {
        /// Each with its own proof.
        instances: Vec<Instance<wreath::Proof>>,
    },
    /// Some wreaths, and a way to add vertices to any wreath.
    Extension {
        /// Each with its own colouring.
        bases: Vec<Instance<wreath::Proof>>,
        /// For each new vertex in turn, the colour of its edges to all the vertices before it.
        colours: Vec<Colour>,
    },
    /// Blackboard games, one by one.
    Games {
        /// Each with its own pairing.
        instances: Vec<Instance<game::Proof>>,
    },
    /// There are three primes above n/4 and at most n/3.
    ThreePrimes {
        /// The least n.
        from: u64,
        /// Primes in rising order, which show it up to where a theorem on the gaps between primes does.
        primes: Vec<u64>,
    },
    /// The losing positions of a `.puzzle` game, of which the start is one or is not.
    Strategy {
        /// A proof that holds of all positions, with the letters as the first cells.
        strategy: Box<play::Proof>,
        /// The arithmetic that it rests on.
        #[serde(default)]
        derivation: Derivation,
    },
    /// Facts of a `.puzzle` that hold from the start on, and in no goal.
    Facts {
        /// The values for which they hold at the start.
        when: Formula,
        /// The facts, which may speak of the letters.
        facts: Vec<Fact>,
        /// Where the question is whether play can go on for ever, the ranks that show that it cannot.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        ranks: Vec<Fact>,
        /// The arithmetic that it rests on.
        #[serde(default)]
        derivation: Derivation,
    },
    /// Wherever some facts hold and no goal is reached, one of a few lists of moves restores them and lowers a rank.
    Descent {
        /// The values for which they hold at the start.
        when: Formula,
        /// The facts.
        facts: Vec<Fact>,
        /// An expression that is never negative.
        rank: String,
        /// The lists of moves.
        plans: Vec<Vec<Played>>,
        /// The arithmetic that it rests on.
        #[serde(default)]
        derivation: Derivation,
    },
    /// Where the letters are sizes, a weighted sum that tells the start from every goal.
    Weighting {
        /// The weights and the modulus.
        weighting: Weighting,
        /// The values for which it does.
        classes: Vec<Class>,
    },
    /// Where the letters are sizes, loops of moves that reach a goal.
    Recipes {
        /// One for each class of values.
        recipes: Vec<Recipe>,
    },
}

/// One value of the only letter.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Instance<P> {
    /// The value.
    pub n: u32,
    /// The proof that a certificate of that one puzzle would have.
    pub proof: P,
}

/// Weights on all boards at once.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Colouring {
    /// For each shape, a cell by which pieces pair off, as in [`Lemma::Pairs`]. Pairs then count as pieces.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notches: Option<Vec<Cell>>,
    /// Rows of weights, which repeat from the top left corner.
    pub cells: Vec<Vec<i32>>,
    /// What every piece covers. Unless it is 0, the pieces have one size.
    pub each: i32,
    /// The sums are taken modulo this, or exactly if it is 0.
    pub modulus: u32,
    /// Adding this to a letter does not change whether the board's total fits.
    pub period: u32,
    /// Remainders of the letters for which it does not.
    pub rules_out: Formula,
}

/// Something that is true of every tiling of a whole rectangle.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lemma {
    /// For each shape a *notch*, a cell outside it but within its rectangle. Whichever piece covers the notch
    /// of another has its own notch covered by that other, so the pieces pair off.
    Pairs(Vec<Cell>),
    /// Some places are never used.
    Bans(Bans),
}

/// Placements that no tiling of a quarter of the plane has, by induction from its corner.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bans {
    /// They repeat after so many rows, and so many columns.
    pub period: u8,
    /// Each as its shape, and the top row and left column of its rectangle modulo the period.
    pub banned: Vec<(usize, u8, u8)>,
    /// For each shape, whether the induction runs down a diagonal, and not up it.
    pub downwards: Vec<bool>,
}

/// Boards that cannot be tiled, with so few rows that all the ways to fill them can be followed from the left.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strip {
    /// The boards. Only the last run of rows may have a step, which is then 1: only its least rows need be
    /// covered, and further cells may be removed below them.
    pub boards: Pattern,
    /// Whether rows and columns change places.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub transposed: bool,
}

/// A tiled rectangle.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    /// Its rows and columns.
    pub size: [u32; 2],
    /// Its tiling, by the question's pieces.
    pub tiling: Tiling,
}

/// A tiling with *bands* of lines that may be repeated or left out, since pieces cross both edges of a band alike.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Construction {
    /// The boards that it tiles.
    pub boards: Pattern,
    /// For each run, how many of its lines come before its band, which is as wide as its step.
    pub cuts: [Vec<u16>; 2],
    /// A tiling of the board that has each band once.
    pub tiling: Tiling,
}

impl Proof {
    /// Whether a proof of this kind can show a verdict.
    pub fn can_show(&self, verdict: Verdict) -> bool {
        match self {
            Self::Weights(_)
            | Self::Facts { .. }
            | Self::Weighting { .. }
            | Self::Strips { .. }
            | Self::Sides { .. }
            | Self::Divisibility => verdict == Verdict::Impossible,
            Self::Constructions { .. }
            | Self::Descent { .. }
            | Self::Recipes { .. }
            | Self::Tour
            | Self::Stacked
            | Self::Extension { .. } => verdict == Verdict::Possible,
            Self::ThreePrimes { .. } => verdict == Verdict::First,
            Self::Wreaths { .. } => matches!(verdict, Verdict::Possible | Verdict::Impossible),
            Self::Games { .. } | Self::Strategy { .. } => matches!(verdict, Verdict::First | Verdict::Second),
        }
    }
}
