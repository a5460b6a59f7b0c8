//! The eight ways to turn and flip a set of cells.

use serde::{Deserialize, Serialize};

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

/// A symmetry of the square: first a swap of rows with columns, then a reversal of either.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Symmetry {
    transposes: bool,
    reverses_rows: bool,
    reverses_columns: bool,
}

impl Symmetry {
    /// What leaves every cell where it is.
    pub const IDENTITY: Self = Self { transposes: false, reverses_rows: false, reverses_columns: false };
    /// The swap of rows with columns.
    pub const TRANSPOSITION: Self = Self { transposes: true, ..Self::IDENTITY };

    /// What undoes it.
    pub fn inverse(self) -> Self {
        let [reverses_rows, reverses_columns] = self.swapped(self.reverses());
        Self { reverses_rows, reverses_columns, ..self }
    }

    /// A pair for rows and for columns, after the swap.
    pub fn swapped<T>(self, [rows, columns]: [T; 2]) -> [T; 2] {
        if self.transposes { [columns, rows] } else { [rows, columns] }
    }

    /// Whether the rows, and whether the columns, are then reversed.
    pub fn reverses(self) -> [bool; 2] {
        [self.reverses_rows, self.reverses_columns]
    }

    /// Where a cell within a rectangle of this size goes, when the turned rectangle is put at the top left.
    pub fn on_rectangle(self, size: [u32; 2], cell: Cell) -> Cell {
        let ([rows, columns], [row, column]) = (self.swapped(size), self.swapped(cell.into()));
        let along = |reversed: bool, side: u32, place: u32| if reversed { side - 1 - place } else { place };
        Cell::new(along(self.reverses_rows, rows, row), along(self.reverses_columns, columns, column))
    }

    /// All eight, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            transposes: bits & 4 != 0,
            reverses_rows: bits & 2 != 0,
            reverses_columns: bits & 1 != 0,
        })
    }

    /// Whether a piece may be moved so.
    pub fn is_allowed(self, turns: Turns) -> bool {
        match turns {
            Turns::Free => true,
            Turns::Rotate => !self.is_reflection(),
            Turns::Fixed => !(self.transposes || self.reverses_rows || self.reverses_columns),
        }
    }

    /// Whether it changes handedness.
    pub fn is_reflection(self) -> bool {
        self.transposes ^ self.reverses_rows ^ self.reverses_columns
    }

    /// The image of a set of cells, [`normalised`].
    pub fn turned(self, cells: &[Cell]) -> Vec<Cell> {
        let last = Cell::new(u32::MAX, u32::MAX);
        normalised(cells.iter().filter_map(|&cell| self.within([Cell::new(0, 0), last], cell)))
    }

    /// The map of a board's cells about the middle of the smallest rectangle that holds them.
    pub fn on(self, board: &Board) -> impl Fn(Cell) -> Option<Cell> + use<> {
        let corners = corners(board.cells());
        move |cell| self.within(corners, cell)
    }

    fn within(self, [first, last]: [Cell; 2], cell: Cell) -> Option<Cell> {
        let (down, right) = (cell.row.checked_sub(first.row)?, cell.column.checked_sub(first.column)?);
        let (down, right) = if self.transposes { (right, down) } else { (down, right) };
        let along = |reversed: bool, first: u32, last: u32, by: u32| {
            if reversed { last.checked_sub(by) } else { first.checked_add(by) }
        };
        Some(Cell::new(
            along(self.reverses_rows, first.row, last.row, down)?,
            along(self.reverses_columns, first.column, last.column, right)?,
        ))
    }
}

/// The top left and bottom right corners of the smallest rectangle that holds the cells.
fn corners(cells: impl Iterator<Item = Cell>) -> [Cell; 2] {
    cells.fold([Cell::new(u32::MAX, u32::MAX), Cell::new(0, 0)], |[first, last], cell| {
        [
            Cell::new(first.row.min(cell.row), first.column.min(cell.column)),
            Cell::new(last.row.max(cell.row), last.column.max(cell.column)),
        ]
    })
}

/// The cells moved up and left as far as they go, in reading order.
pub fn normalised(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.into_iter().collect();
    let [first, _] = corners(cells.iter().copied());
    cells.iter_mut().for_each(|cell| *cell = Cell::new(cell.row - first.row, cell.column - first.column));
    cells.sort_unstable();
    cells
}
