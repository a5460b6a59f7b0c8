//! A board: any set of cells within a rectangle.

use serde::{Deserialize, Serialize};

use crate::Invalid;

/// The most cells that the rectangle around a board may have.
pub const MAX_CELLS: usize = 16_000_000;

/// A place on a grid, counted from 0 at the top left. In JSON it is `[row, column]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "[u32; 2]", into = "[u32; 2]")]
pub struct Cell {
    /// The row, from the top.
    pub row: u32,
    /// The column, from the left.
    pub column: u32,
}

impl Cell {
    /// The cell in this row and column.
    pub const fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    /// The cell so far down and to the right, unless that is above or left of every grid.
    #[inline]
    pub fn shifted(self, down: i32, right: i32) -> Option<Self> {
        Some(Self::new(self.row.checked_add_signed(down)?, self.column.checked_add_signed(right)?))
    }
}

impl From<[u32; 2]> for Cell {
    fn from([row, column]: [u32; 2]) -> Self {
        Self { row, column }
    }
}

impl From<Cell> for [u32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.row, cell.column]
    }
}

/// A rectangle of places, each a cell or a hole. In JSON it is its rows, drawn in `#` and `.`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Board {
    rows: u32,
    columns: u32,
    present: Vec<bool>,
}

impl Board {
    /// The board of this size whose cells are those that `keep` accepts.
    pub fn from_fn(rows: u32, columns: u32, keep: impl FnMut(Cell) -> bool) -> Result<Self, Invalid> {
        let places = u64::from(rows) * u64::from(columns);
        if places == 0 {
            return Err(Invalid::new("a board needs at least one row and one column"));
        }
        if places > MAX_CELLS as u64 {
            return Err(Invalid::past_limit("the number of cells", places, MAX_CELLS));
        }
        let all = (0..rows).flat_map(|row| (0..columns).map(move |column| Cell::new(row, column)));
        let mut present = Vec::with_capacity(places as usize);
        present.extend(all.map(keep));
        Ok(Self { rows, columns, present })
    }

    /// The board of one cell.
    pub fn single_cell() -> Self {
        Self { rows: 1, columns: 1, present: vec![true] }
    }

    /// The height of the rectangle.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The width of the rectangle.
    pub fn columns(&self) -> u32 {
        self.columns
    }

    /// The number of places in the rectangle, holes too: one more than the largest index.
    pub fn places(&self) -> usize {
        self.present.len()
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.present.iter().filter(|&&present| present).count()
    }

    /// The place of a cell in reading order, or `None` if it is a hole or outside the rectangle.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        if cell.row >= self.rows || cell.column >= self.columns {
            return None;
        }
        let index = cell.row as usize * self.columns as usize + cell.column as usize;
        (*self.present.get(index)?).then_some(index)
    }

    /// Whether the place with this index is a cell.
    #[inline]
    pub fn has_index(&self, index: usize) -> bool {
        self.present.get(index) == Some(&true)
    }

    /// The place with this index in reading order.
    #[inline]
    pub fn cell_at(&self, index: usize) -> Cell {
        Cell::new(index as u32 / self.columns, index as u32 % self.columns)
    }

    /// Whether this is a cell of the board.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.index(cell).is_some()
    }

    /// The cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.places_that_are(true)
    }

    /// The places of the rectangle that are not cells, in reading order.
    pub fn holes(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.places_that_are(false)
    }

    fn places_that_are(&self, wanted: bool) -> impl Iterator<Item = Cell> + Clone + '_ {
        (0..).zip(self.present.chunks(self.columns as usize)).flat_map(move |(row, places)| {
            (0..)
                .zip(places)
                .filter(move |&(_, &present)| present == wanted)
                .map(move |(column, _)| Cell::new(row, column))
        })
    }

    /// The cells that share a side with this one.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .into_iter()
            .filter_map(move |(down, right)| cell.shifted(down, right))
            .filter(|&next| self.contains(next))
    }

    /// Whether a place is dark on a chessboard, as a1 is.
    pub fn is_dark(&self, cell: Cell) -> bool {
        (self.rows - cell.row + cell.column) % 2 == 1
    }

    /// The chess name of a place, or its `r1c1` name on a board wider than the alphabet.
    pub fn name(&self, cell: Cell) -> String {
        match ('a'..='z').nth(cell.column as usize) {
            Some(file) if self.columns <= 26 && cell.row < self.rows => {
                format!("{file}{}", self.rows - cell.row)
            }
            _ => format!("r{}c{}", u64::from(cell.row) + 1, u64::from(cell.column) + 1),
        }
    }

    /// The cell that [`Self::name`] calls exactly this.
    pub fn cell_named(&self, name: &str) -> Option<Cell> {
        let number = |digits: &str| digits.parse::<u32>().ok();
        let cell = match name.strip_prefix('r').and_then(|rest| rest.split_once('c')) {
            Some((row, column)) => Cell::new(number(row)?.checked_sub(1)?, number(column)?.checked_sub(1)?),
            None => {
                let (column, _) = (0..).zip('a'..='z').find(|&(_, file)| name.starts_with(file))?;
                Cell::new(self.rows.checked_sub(number(name.get(1..)?)?)?, column)
            }
        };
        (self.contains(cell) && self.name(cell) == name).then_some(cell)
    }

    /// Makes a hole of this cell.
    pub fn remove(&mut self, cell: Cell) {
        if let Some(present) = self.index(cell).and_then(|index| self.present.get_mut(index)) {
            *present = false;
        }
    }

    /// The rows, drawn with `#` for a cell and `.` for a hole.
    pub fn drawing(&self) -> Vec<String> {
        let draw = |row: &[bool]| row.iter().map(|&present| if present { '#' } else { '.' }).collect();
        self.present.chunks(self.columns as usize).map(draw).collect()
    }
}

impl From<Board> for Vec<String> {
    fn from(board: Board) -> Self {
        board.drawing()
    }
}

impl TryFrom<Vec<String>> for Board {
    type Error = Invalid;

    fn try_from(rows: Vec<String>) -> Result<Self, Invalid> {
        let width = rows.first().map_or(0, String::len);
        if rows.iter().any(|row| row.len() != width || row.bytes().any(|mark| !b"#.".contains(&mark))) {
            return Err(Invalid::new("a drawing is a list of rows of one length, in `#` and `.`"));
        }
        let mut marks = rows.iter().flat_map(|row| row.bytes());
        // A length that does not fit is past every limit anyway.
        let side = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
        Self::from_fn(side(rows.len()), side(width), |_| marks.next() == Some(b'#'))
    }
}
