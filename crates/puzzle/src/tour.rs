//! Taking one chess piece to every square of a board, once each.

use serde::{Deserialize, Serialize};

use crate::reach::Piece;
use crate::{Board, Cell, Family, Invalid, NothingComputed};

/// The limit on the board's places times the most moves that the piece can have from one.
const MAX_MOVES: u64 = 20_000_000;

/// Can the piece stand on every square exactly once? A piece that slides may pass over squares that it has visited.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Puzzle {
    /// The squares.
    pub board: Board,
    /// How it moves.
    pub piece: Piece,
    /// Whether one more move must lead back to the first square.
    pub closed: bool,
    /// The first square, if it is given.
    pub from: Option<Cell>,
    /// The last square, if it is given.
    pub to: Option<Cell>,
}

/// Why it can or cannot. `docs/certificates/tour.md` says why each kind is sound.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Proof {
    /// A tour.
    Path {
        /// The squares in order.
        cells: Vec<Cell>,
    },
    /// Without some squares, the rest fall into more parts than a tour could join.
    Cut {
        /// Those squares.
        marked: Vec<Cell>,
    },
    /// The parts are so many that no move can join two marked squares, and the other moves do not join up the board.
    Alternation {
        /// The squares between the parts.
        marked: Vec<Cell>,
    },
    /// Forced moves, and a choice wherever they run out.
    Cases {
        /// The moves that are chosen, in depth-first order: first made, and then not made.
        choices: Vec<Choice>,
    },
}

/// A move between two squares, or with only one, that an open tour has an end there.
pub type Choice = (Cell, Option<Cell>);

impl Family for Puzzle {
    const NAME: &'static str = "tour";
    type Proof = Proof;
    type Computed = NothingComputed;

    fn validate(&self) -> Result<(), Invalid> {
        let board = &self.board;
        board.require_squares()?;
        self.piece.validate()?;
        let most =
            if self.piece.slides() { 2 * (u64::from(board.rows()) + u64::from(board.columns())) } else { 8 };
        let moves = board.places() as u64 * most;
        if moves > MAX_MOVES {
            return Err(Invalid::past_limit("the squares times the moves from one", moves, MAX_MOVES));
        }
        if let Some(off) = self.from.into_iter().chain(self.to).find(|&square| !board.contains(square)) {
            return Err(Invalid::new(format!("{} is not a square of the board", board.name(off))));
        }
        if board.area() < 1 + usize::from(self.closed) {
            return Err(Invalid::new("a tour needs a square, and a closed tour needs two"));
        }
        if self.closed && self.to.is_some() {
            return Err(
                Invalid::new("a closed tour ends where it starts").help("leave out --to, or --closed")
            );
        }
        if self.from.is_some() && self.from == self.to && board.area() > 1 {
            return Err(Invalid::new("a tour visits its first square only once")
                .help("for one that comes back, give --closed in place of --to"));
        }
        Ok(())
    }
}

impl Puzzle {
    /// The ends that are given. Those of a closed tour make no difference.
    pub fn ends(&self) -> impl Iterator<Item = Cell> + '_ {
        let ends = if self.closed { [None; 2] } else { [self.from, self.to] };
        ends.into_iter().flatten()
    }
}
