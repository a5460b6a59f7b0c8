//! The proofs about a move puzzle, as data.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Derivation, Exact, Played, State, process};

/// Why the goal can or cannot be reached.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(remote = "Self", tag = "kind", rename_all = "kebab-case")]
pub enum Proof {
    /// A solution.
    Path {
        /// The moves, in order.
        moves: Vec<Played>,
    },
    /// The start satisfies an invariant.
    Invariant(Invariant),
    /// Every goal satisfies these facts, no move makes them all true, and the start does not satisfy them.
    Backward(Invariant),
    /// The start is no goal, and every first move leads into one of these invariants.
    FirstMove {
        /// The invariants.
        cases: Vec<Invariant>,
    },
    /// The tokens are stickers on rigid pieces. No move changes how far the pieces are turned in all.
    Twist {
        /// The places of each piece's stickers, in the order that turning it takes them.
        pieces: Vec<Vec<u32>>,
    },
    /// Pieces only step along a track onto empty cells, so they keep their order.
    Order {
        /// The places of the board or the array along the track, each by its number.
        track: Vec<u32>,
        /// Whether the last cell is next to the first.
        closed: bool,
        /// What an empty cell of an array holds. A drawn board has its background instead.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        empty: Option<i64>,
    },
    /// On an unbounded board, no move lowers a weight that shrinks from row to row and from column to
    /// column, and the cells that a goal may fill do not weigh enough.
    Series {
        /// A cell weighs this many times as much as the one below it, and the one on its right.
        ratio: u32,
    },
    /// No move changes the product of `times * x + plus` over the numbers x of the bag.
    Product {
        /// What each number is multiplied by.
        times: i64,
        /// What is then added.
        plus: i64,
    },
    /// An automaton accepts the start and whatever a move makes of a word that it accepts, but no goal.
    Automaton(Automaton),
    /// No goal is among these positions, the start is, and no move leaves them except into an invariant.
    ClosedSet {
        /// The positions.
        states: Vec<State>,
        /// The invariants.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        beyond: Vec<Invariant>,
    },
    /// A proof in the words of the language, which has kinds of its own.
    #[serde(skip)]
    Process(process::Proof),
}

// An untagged variant would do the same, but the reader could then not say what is wrong with a proof.
impl Serialize for Proof {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Process(proof) => proof.serialize(serializer),
            _ => Self::serialize(self, serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Proof {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)
    }
}

/// A machine that reads a word from the left, starting in state 0.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Automaton {
    /// For each state, where each letter leads; the letters are in the order of their code points.
    pub next: Vec<Vec<u32>>,
    /// It accepts a word that leads to one of these states.
    pub ends: Vec<u32>,
}

/// Facts that, once they all hold, hold after every move, and that no goal satisfies.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invariant {
    /// What the weights are on, if not just the puzzle's cells.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub encoding: Option<Encoding>,
    /// The facts.
    pub facts: Vec<Fact>,
}

/// A statement about a weighted sum.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fact {
    /// One for each cell.
    pub weights: Vec<i64>,
    /// What the sum keeps to.
    #[serde(flatten)]
    pub keeps: Keeps,
}

/// The values that a weighted sum may take.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "kebab-case")]
pub enum Keeps {
    /// One of a few.
    Among {
        /// 0 where the values are exact.
        modulus: i64,
        /// In rising order; with a modulus, from 0 to just below it.
        values: Vec<i64>,
    },
    /// None above a bound.
    AtMost {
        /// The greatest.
        bound: i64,
    },
}

/// Numbers that are worked out from a position, and follow its cells as if they were cells too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "by", rename_all = "kebab-case")]
pub enum Encoding {
    /// How often each letter is in the word.
    Letters,
    /// How many numbers the bag holds, their sum, and the sum of their squares.
    Totals,
    /// How many numbers in the bag leave each remainder.
    Residues {
        /// The divisor.
        modulus: u32,
    },
    /// How often each symbol is on each class of cells of an unbounded board.
    Torus {
        /// Cells are of one class if their rows, and their columns, agree modulo this.
        period: u32,
    },
    /// The product of each two cells.
    Products,
    /// How many cells of the one array hold each value, and how many neighbours each pair of values.
    Neighbours,
    /// For each place, whether it holds this token.
    Token {
        /// The token.
        token: i64,
    },
    /// Whether an odd number of pairs of tokens, which are distinct, are out of order.
    Sign {
        /// A token whose place is encoded first, as by [`Encoding::Token`].
        #[serde(default, skip_serializing_if = "Option::is_none")]
        token: Option<i64>,
    },
}

/// What may stand beside a proof.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Computed {
    /// The number of moves, where no solution was found to have fewer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortest: Option<u64>,
    /// The proof of that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fewest: Option<Box<process::Fewest>>,
    /// Every value that `find` asks for, in rising order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<Vec<Exact>>,
    /// The value that `most` or `least` asks for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<Exact>,
    /// What that is at least, where it is not settled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<Exact>,
    /// What it is at most.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_most: Option<Exact>,
    /// The arithmetic that a proof of impossibility rests on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub derivation: Option<Derivation>,
}
