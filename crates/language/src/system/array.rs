//! Cells: what one may hold, and how they lie in counters, rows, rings and grids.

use std::ops::Range;

use crate::Span;

/// The values of a cell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Domain {
    /// Its range.
    pub span: Span,
    /// The modulus at which it wraps, if it does.
    pub modulus: Option<i64>,
}

impl Domain {
    /// The cell that holds 0 to `modulus - 1`, and wraps.
    pub fn wrapping(modulus: i64) -> Self {
        Self { span: Span::between(0, modulus - 1), modulus: Some(modulus) }
    }

    /// The cell that may not leave a range.
    pub fn within(span: Span) -> Self {
        Self { span, modulus: None }
    }

    /// What the cell holds when it is given a value, unless that is out of range.
    #[inline]
    pub fn store(self, value: i64) -> Option<i64> {
        if self.span.contains(value) { Some(value) } else { value.checked_rem_euclid(self.modulus?) }
    }
}

/// Named cells: a counter, an array, or where one symbol of a board is.
#[derive(Debug, Clone)]
pub struct Array {
    /// Its name; for a board, the symbol.
    pub name: String,
    /// How it is indexed.
    pub shape: Shape,
    /// The number of columns; a row or a ring has one row.
    pub columns: usize,
    /// The cell at each place in reading order; `None` is off the board.
    pub places: Vec<Option<u32>>,
}

/// How cells are indexed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Not at all.
    Counter,
    /// By one index.
    Row,
    /// By one index that wraps.
    Ring,
    /// By row and column.
    Grid,
    /// By row and column; a cell is 1 where the board shows the symbol, and else 0.
    Layer,
}

impl Array {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.places.len() / self.columns.max(1)
    }

    /// Its cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = u32> + Clone + '_ {
        self.places.iter().flatten().copied()
    }

    /// The same, as the run of numbers that they have.
    pub fn numbers(&self) -> Range<u32> {
        let mut cells = self.places.iter().flatten();
        let first = cells.next();
        first.map_or(0..0, |first| *first..cells.next_back().unwrap_or(first) + 1)
    }

    /// Whether it is indexed by row and column.
    pub fn is_grid(&self) -> bool {
        matches!(self.shape, Shape::Grid | Shape::Layer)
    }

    /// Its cells, each after its row and column.
    pub fn located(&self) -> impl Iterator<Item = (i64, i64, u32)> + Clone + '_ {
        let columns = self.columns.max(1) as i64;
        (0..)
            .zip(&self.places)
            .filter_map(move |(place, cell)| Some((place / columns, place % columns, (*cell)?)))
    }

    /// The cell at a place, if there is one.
    pub fn at(&self, row: i64, column: i64) -> Option<u32> {
        let column =
            if self.shape == Shape::Ring { column.checked_rem_euclid(self.columns as i64)? } else { column };
        let (row, column) = (usize::try_from(row).ok()?, usize::try_from(column).ok()?);
        (row < self.rows() && column < self.columns)
            .then(|| *self.places.get(row * self.columns + column)?)?
    }
}
