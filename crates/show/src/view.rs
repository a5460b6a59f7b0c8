//! How much of a board a picture shows.

use std::ops::Range;

use impasse_puzzle::grid::Grid as Lattice;
use impasse_puzzle::{Board, Cell};

use crate::Medium;
use crate::scene::{Grid, Square, Trail};

/// A rectangle within a board.
pub(crate) struct View<'a> {
    board: &'a Board,
    rows: Range<u32>,
    columns: Range<u32>,
}

impl<'a> View<'a> {
    /// The whole board, if the medium has room for it.
    pub fn whole(board: &'a Board, medium: Medium) -> Option<Self> {
        Self { board, rows: 0..board.rows(), columns: 0..board.columns() }.within(medium)
    }

    /// Some cells with a margin around them, if the medium has room for that.
    pub fn around(
        board: &'a Board,
        cells: impl Iterator<Item = Cell> + Clone,
        margin: u32,
        medium: Medium,
    ) -> Option<Self> {
        let span = |part: fn(Cell) -> u32, length: u32| {
            let (first, last) = (cells.clone().map(part).min()?, cells.clone().map(part).max()?);
            Some(first.saturating_sub(margin)..length.min(last + margin + 1))
        };
        Self {
            board,
            rows: span(|cell| cell.row, board.rows())?,
            columns: span(|cell| cell.column, board.columns())?,
        }
        .within(medium)
    }

    /// A board with a pattern that repeats: whole if that is legible, else its top left corner.
    pub fn of_pattern(board: &'a Board, [rows, columns]: [u32; 2], medium: Medium) -> Option<Self> {
        const LEGIBLE: u32 = 120;
        let corner = Self {
            board,
            rows: 0..board.rows().min(rows.max(12)),
            columns: 0..board.columns().min(columns.max(16)),
        };
        let is_legible = board.rows().max(board.columns()) <= LEGIBLE;
        if is_legible && let Some(whole) = Self::whole(board, medium) {
            Some(whole)
        } else {
            corner.within(medium)
        }
    }

    fn within(self, medium: Medium) -> Option<Self> {
        let [layers, rows, columns] = self.board.sides().map(|side| side as usize);
        if self.board.grid() == Lattice::Square {
            return medium.holds(self.rows.len(), self.columns.len()).then_some(self);
        }
        // A part of another grid would lose its place, so it is shown whole or not at all.
        let fits = medium.holds(rows, columns)
            && layers <= 64
            && self.board.places() <= if medium == Medium::Page { 40_000 } else { 1_500 };
        fits.then_some(Self { rows: 0..self.board.rows(), columns: 0..self.board.columns(), ..self })
    }

    fn is_whole(&self) -> bool {
        self.rows.len() * self.columns.len() == self.board.places()
    }

    /// Which part this is, or nothing for the whole board.
    pub fn title(&self) -> String {
        let corners = [
            Cell::new(self.rows.start, self.columns.start),
            Cell::new(self.rows.end - 1, self.columns.end - 1),
        ];
        let [first, last] = corners.map(|corner| self.board.name(corner));
        if self.is_whole() { String::new() } else { format!("The part from {first} to {last}") }
    }

    /// The grid whose cells `square` fills.
    pub fn grid(&self, mut square: impl FnMut(Cell) -> Square) -> Grid {
        if self.is_whole() {
            return Grid::of_board(self.board, square);
        }
        let part = Grid::from_fn(self.rows.len() as u32, self.columns.len() as u32, |cell| {
            let cell = Cell::new(self.rows.start + cell.row, self.columns.start + cell.column);
            self.board.contains(cell).then(|| square(cell))
        });
        Grid { marks_holes: true, ..part }
    }

    /// A trail through cells that are all in view.
    pub fn trail(&self, cells: impl IntoIterator<Item = Cell>, arrows: bool) -> Trail {
        let moved = |cell: Cell| Cell::new(cell.row - self.rows.start, cell.column - self.columns.start);
        Trail { cells: cells.into_iter().map(moved).collect(), arrows }
    }
}
