//! Tiling a board with polyominoes.

mod piece;
mod proof;
mod shape;
mod tally;

use serde::{Deserialize, Serialize};

use crate::{Board, Cell, Family, Invalid};
pub use piece::{Count, Piece};
pub use proof::{
    Branch, Computed, Dropped, Exclusion, Leftover, Placement, Proof, Pruned, Search, Tiling, Weights,
};
pub use shape::{Symmetry, Turns, normalised};
pub use tally::{Group, Law, Tally};

/// The most pieces in a question, counting each member of a set.
pub const MAX_PIECES: usize = 1_000;
/// The most cells that the rectangle around a piece may have.
pub const MAX_PIECE_CELLS: usize = 10_000;
/// The limit on the board's cells times the cells of all pieces, which bounds the work of a check.
pub const MAX_WORK: u64 = 1_000_000_000;
/// The most cells of a board whose every cell is tried as the bare one.
pub const MAX_LEFTOVER_CELLS: usize = 4_096;
/// The most cells, summed over all placements, that a search or a pruning may hold at once.
pub const MAX_LISTED_CELLS: usize = 40_000_000;
/// The most steps of a search proof.
pub const MAX_STEPS: usize = 6_000_000;
/// The most 64-bit words that the positions of a search proof may fill.
pub const MAX_STATE_WORDS: usize = 1 << 26;

/// Can the pieces cover every cell of the board exactly once?
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Puzzle {
    /// What is to be covered.
    pub board: Board,
    /// The pieces, which a proof numbers from 0.
    pub pieces: Vec<Piece>,
    /// How a piece may be turned.
    pub turns: Turns,
}

impl Family for Puzzle {
    const NAME: &'static str = "tile";
    type Proof = Proof;
    type Computed = Computed;

    fn validate(&self) -> Result<(), Invalid> {
        if self.pieces.len() > MAX_PIECES {
            return Err(Invalid::past_limit("the number of pieces", self.pieces.len(), MAX_PIECES));
        }
        self.pieces.iter().try_for_each(Piece::validate)?;
        let work =
            self.board.places() as u64 * self.pieces.iter().map(|piece| piece.size() as u64).sum::<u64>();
        if work > MAX_WORK {
            return Err(Invalid::past_limit("the board's cells times the pieces' cells", work, MAX_WORK));
        }
        Ok(())
    }
}

impl Puzzle {
    /// Calls `visit` with the piece and the sorted [`Board::index`]es of every placement, until it fails.
    ///
    /// The order is by piece, then by [`Piece::orientations`], then by place in reading order.
    pub fn each_placement<E>(
        &self,
        mut visit: impl FnMut(usize, &[usize]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (rows, columns) = (self.board.rows() as usize, self.board.columns() as usize);
        for (number, piece) in self.pieces.iter().enumerate() {
            for cells in piece.orientations(self.turns) {
                let height = cells.iter().map(|cell| cell.row as usize + 1).max().unwrap_or(0);
                let width = cells.iter().map(|cell| cell.column as usize + 1).max().unwrap_or(0);
                let offsets: Vec<usize> =
                    cells.iter().map(|cell| cell.row as usize * columns + cell.column as usize).collect();
                let mut places = offsets.clone();
                for top in 0..(rows + 1).saturating_sub(height) {
                    for left in 0..(columns + 1).saturating_sub(width) {
                        places
                            .iter_mut()
                            .zip(&offsets)
                            .for_each(|(place, offset)| *place = top * columns + left + offset);
                        if places.iter().all(|&place| self.board.has_index(place)) {
                            visit(number, &places)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// The turns and reflections that keep the board, and the orientations of each piece, as they are.
    /// The first is the identity.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let keeps_board = |symmetry: &Symmetry| {
            let image = symmetry.on(&self.board);
            self.board.cells().all(|cell| image(cell).is_some_and(|image| self.board.contains(image)))
        };
        let keeps_pieces = |symmetry: &Symmetry| {
            self.pieces.iter().map(|piece| piece.orientations(self.turns)).all(|orientations| {
                orientations.iter().all(|cells| orientations.contains(&symmetry.turned(cells)))
            })
        };
        Symmetry::all().filter(keeps_pieces).filter(keeps_board).collect()
    }

    /// The question without its last piece, which in a `leftover` proof is the bare cell.
    #[must_use]
    pub fn less_last_piece(&self) -> Self {
        let mut rest = self.clone();
        rest.pieces.pop();
        rest
    }

    /// The question that remains once the last piece, a single cell used once, is put on `cell`.
    pub fn leaving_bare(&self, cell: Cell) -> Option<Self> {
        let is_bare =
            self.pieces.last() == Some(&Piece::bare(Count::Exactly(1))) && self.board.contains(cell);
        let mut rest = is_bare.then(|| self.less_last_piece())?;
        rest.board.remove(cell);
        Some(rest)
    }

    /// The words that one position of a search proof fills: a bit for each place, and the counts.
    pub fn state_words(&self) -> usize {
        (self.board.places() + self.pieces.iter().map(|piece| piece.count.bits()).sum::<usize>()).div_ceil(64)
    }
}
