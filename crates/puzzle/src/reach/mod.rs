//! Moving one chess piece from one square to another.

mod piece;

use serde::{Deserialize, Serialize};

use crate::{Board, Cell, Family, Invalid};
pub use piece::{MAX_LEAP, Piece};

/// The most moves that may be asked for.
pub const MAX_MOVES: u64 = 1_000_000_000_000_000_000;

/// Can the piece, alone on the board, get from one square to another? It may visit a square again.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Puzzle {
    /// The squares that it may stand on.
    pub board: Board,
    /// How it moves.
    pub piece: Piece,
    /// Where it starts.
    pub from: Cell,
    /// Where it must end.
    pub to: Cell,
    /// The exact number of moves, if that is part of the question.
    pub moves: Option<u64>,
}

/// Why it can or cannot. `docs/certificates/reach.md` says why each kind is sound.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Proof {
    /// A way there.
    Path {
        /// The squares in order, both ends included.
        squares: Vec<Cell>,
        /// How many more times the first move is taken back and made again.
        #[serde(default)]
        repeats: u64,
    },
    /// A quantity that no move changes.
    Colouring(Colouring),
    /// Squares that no move leaves.
    ClosedSet {
        /// They include the start, and not the goal.
        squares: Board,
    },
    /// For each square, a lower bound on the moves to it, or none if it cannot be reached so.
    Distances {
        /// By an even number of moves.
        even: Vec<Vec<Option<u32>>>,
        /// By an odd number of moves.
        odd: Vec<Vec<Option<u32>>>,
    },
    /// The piece has no move at all.
    Stuck,
}

/// The quantity `row` times the row, plus `column` times the column, plus `moves` times the moves made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Colouring {
    /// What it is taken modulo, or 0 if it is exact.
    pub modulus: u32,
    /// The weight of the row.
    pub row: i32,
    /// The weight of the column.
    pub column: i32,
    /// The weight of the moves made.
    pub moves: i32,
}

impl Colouring {
    /// The quantity on a square after so many moves.
    pub fn of(self, square: Cell, moves: u64) -> i128 {
        let terms = [(self.row, square.row.into()), (self.column, square.column.into()), (self.moves, moves)];
        let sum: i128 = terms.into_iter().map(|(weight, value)| i128::from(weight) * i128::from(value)).sum();
        sum.checked_rem_euclid(self.modulus.into()).unwrap_or(sum)
    }
}

/// What is stated beside the verdict.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Computed {
    /// The fewest moves that reach the goal, where any number will do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortest: Option<u64>,
}

impl Family for Puzzle {
    const NAME: &'static str = "reach";
    type Proof = Proof;
    type Computed = Computed;

    fn validate(&self) -> Result<(), Invalid> {
        self.board.require_squares()?;
        if let Some(&off) = [self.from, self.to].iter().find(|&&square| !self.board.contains(square)) {
            return Err(Invalid::new(format!("{} is not a square of the board", self.board.name(off))));
        }
        match self.moves {
            Some(moves) if moves > MAX_MOVES => {
                Err(Invalid::past_limit("the number of moves", moves, MAX_MOVES))
            }
            _ => self.piece.validate(),
        }
    }
}
