//! Tiling a board with pieces made of its cells.

mod piece;
mod proof;
mod shape;
mod tally;

use serde::{Deserialize, Serialize};

use crate::grid::{Grid, Spot, moved};
use crate::{Board, Cell, Family, Invalid};
pub use piece::{Count, Piece};
pub use proof::{
    Branch, Computed, Dropped, Exclusion, Leftover, Placement, Proof, Pruned, Search, Tiling, Weights,
};
pub use shape::{Turns, normalised};

pub use crate::grid::Symmetry;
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
        if !self.pieces.iter().all(|piece| piece.is_bare() || piece.shape.grid().is_like(self.board.grid())) {
            return Err(Invalid::new("a piece is of another grid than the board"));
        }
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
    /// The order is by piece, then by [`Piece::ways`], then by place in reading order.
    pub fn each_placement<E>(
        &self,
        mut visit: impl FnMut(usize, &[usize]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (rows, columns) = (self.board.rows() as usize, self.board.columns() as usize);
        for (number, piece) in self.pieces.iter().enumerate() {
            if !self.is_plain(piece) {
                self.each_placement_of(piece, |places| visit(number, places))?;
                continue;
            }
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

    /// Whether a piece may lie anywhere on a board of plain squares, where placements are quicker to list.
    pub fn is_plain(&self, piece: &Piece) -> bool {
        self.board.grid() == Grid::Square && piece.within.is_none()
    }

    /// The placements of one piece, on any grid. Where edges are joined, those with the same cells are one.
    fn each_placement_of<E>(
        &self,
        piece: &Piece,
        mut visit: impl FnMut(&[usize]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut seen = rustc_hash::FxHashSet::default();
        for way in piece.ways(self.turns) {
            for places in self.board.cells().filter_map(|first| self.laid(piece, &way, first)) {
                if !self.board.grid().wraps() || seen.insert(places.clone()) {
                    visit(&places)?;
                }
            }
        }
        Ok(())
    }

    /// The sorted indices that one way of a piece covers with its first place on a cell, if it can lie so.
    pub fn laid(&self, piece: &Piece, way: &[Spot], first: Cell) -> Option<Vec<usize>> {
        let by = moved(self.board.spot(first), way.first()?.map(|place| -place));
        if !piece.is_bare() && !self.board.grid().allows(by) {
            return None;
        }
        let index = |&spot: &Spot| {
            self.board.index(self.board.place_at(moved(spot, by)).filter(|&cell| piece.may_cover(cell))?)
        };
        let mut places: Vec<usize> = way.iter().map(index).collect::<Option<_>>()?;
        places.sort_unstable();
        places.is_sorted_by(usize::lt).then_some(places)
    }

    /// The turns and reflections that keep the board, and the ways of each piece, as they are. The first is the identity.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let keeps_each = |(_, images): &(Symmetry, Vec<usize>)| images.iter().copied().eq(0..images.len());
        self.symmetries_of_the_set().into_iter().filter(keeps_each).map(|(symmetry, _)| symmetry).collect()
    }

    /// Those that keep the board and take the pieces to one another, each with the image of every piece. Where
    /// edges are joined, only the identity is listed.
    pub fn symmetries_of_the_set(&self) -> Vec<(Symmetry, Vec<usize>)> {
        let (board, grid) = (&self.board, self.board.grid());
        let ways: Vec<_> = self.pieces.iter().map(|piece| piece.ways(self.turns)).collect();
        let with_images = |symmetry: Symmetry| {
            let mut images: Vec<usize> = Vec::new();
            for (piece, own) in self.pieces.iter().zip(&ways) {
                let mut turned: Vec<_> = own
                    .iter()
                    .map(|way| grid.normalised(way.iter().map(|&spot| grid.turned(symmetry, spot))))
                    .collect();
                turned.sort_unstable();
                let is_image = |&(number, (other, its)): &(usize, (&Piece, &Vec<Vec<Spot>>))| {
                    let is_alike =
                        if piece.is_bare() { other.is_bare() } else { *its == turned && !other.is_bare() };
                    is_alike
                        && (other.count, &other.within) == (piece.count, &piece.within)
                        && !images.contains(&number)
                };
                images.push(self.pieces.iter().zip(&ways).enumerate().find(is_image)?.0);
            }
            let image = symmetry.on(board);
            let keeps = |cell: Cell, test: &dyn Fn(Cell) -> bool| {
                image(cell).is_some_and(|image| board.contains(image) && test(image))
            };
            let keeps_limits = |piece: &Piece| {
                piece
                    .within
                    .iter()
                    .flatten()
                    .all(|&cell| !board.contains(cell) || keeps(cell, &|image| piece.may_cover(image)))
            };
            (board.cells().all(|cell| keeps(cell, &|_| true)) && self.pieces.iter().all(keeps_limits))
                .then_some((symmetry, images))
        };
        grid.symmetries()
            .into_iter()
            .take(if grid.wraps() { 1 } else { usize::MAX })
            .filter_map(with_images)
            .collect()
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
