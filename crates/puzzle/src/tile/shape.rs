//! The ways to turn and flip a set of cells.

use serde::{Deserialize, Serialize};

use crate::grid::{Spot, Symmetry, moved};
use crate::{Board, Cell};

/// How a piece may be turned.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Turns {
    /// Turned and flipped over.
    #[default]
    Free,
    /// Turned, but never flipped over.
    Rotate,
    /// Only as it is drawn.
    Fixed,
}

impl Symmetry {
    /// Whether a piece may be moved so.
    pub fn is_allowed(self, turns: Turns) -> bool {
        match turns {
            Turns::Free => true,
            Turns::Rotate => !self.is_reflection(),
            Turns::Fixed => self == Self::IDENTITY,
        }
    }

    /// The image of a set of squares, [`normalised`].
    pub fn turned(self, cells: &[Cell]) -> Vec<Cell> {
        normalised(cells.iter().map(|&cell| self.on_rectangle([u32::MAX; 2], cell)))
    }

    /// The map of a board's places that keeps the least layer, row and column of its cells.
    pub fn on(self, board: &Board) -> impl Fn(Cell) -> Option<Cell> + use<'_> {
        let grid = board.grid();
        let spots: Vec<Spot> = board.spots().collect();
        let images: Vec<Spot> = spots.iter().map(|&spot| grid.turned(self, spot)).collect();
        let by = moved(grid.homewards(&images), grid.homewards(&spots).map(|step| -step));
        move |cell| board.place_at(moved(grid.turned(self, board.spot(cell)), by))
    }
}

/// The squares moved up and left as far as they go, in reading order.
pub fn normalised(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.into_iter().collect();
    let least = |first: Cell, cell: &Cell| Cell::new(first.row.min(cell.row), first.column.min(cell.column));
    let first = cells.iter().fold(Cell::new(u32::MAX, u32::MAX), least);
    cells.iter_mut().for_each(|cell| *cell = Cell::new(cell.row - first.row, cell.column - first.column));
    cells.sort_unstable();
    cells
}
