//! A board: any set of cells within a rectangle.

use serde::{Deserialize, Serialize};

use crate::Invalid;
use crate::grid::{Grid, Spot};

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

/// A rectangle of places, each a cell or a hole. In JSON it is its rows, drawn in `#` and `.`; off
/// the plain square grid, an object of its `grid` and its `rows`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Drawn", into = "Drawn")]
pub struct Board {
    grid: Grid,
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
        Ok(Self { grid: Grid::Square, rows, columns, present })
    }

    /// The same places on another grid.
    pub fn on(self, grid: Grid) -> Result<Self, Invalid> {
        match grid {
            Grid::Cube { layers } if !self.rows.is_multiple_of(layers) => {
                Err(Invalid::new("the layers must all have as many rows"))
            }
            _ => Ok(Self { grid, ..self }),
        }
    }

    /// How its places lie.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Refuses a board that is not of plain squares.
    pub fn require_squares(&self) -> Result<(), Invalid> {
        if self.grid == Grid::Square {
            Ok(())
        } else {
            Err(Invalid::new("this question is only for a board of plain squares"))
        }
    }

    /// The layers, the rows of each, and the columns.
    pub fn sides(&self) -> [u32; 3] {
        let layers = if let Grid::Cube { layers } = self.grid { layers } else { 1 };
        [layers, self.rows / layers, self.columns]
    }

    /// Where a place within the rectangle lies on the endless grid.
    #[inline]
    pub fn spot(&self, Cell { row, column }: Cell) -> Spot {
        let [_, rows, _] = self.sides();
        let shift = u32::from(self.grid == Grid::Triangle { first_is_up: false });
        [row / rows, row % rows, column + shift].map(|place| place as i32)
    }

    /// Those of all its cells.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + '_ {
        self.cells().map(|cell| self.spot(cell))
    }

    /// The place within the rectangle that lies at a spot, going round any edges that are joined.
    #[inline]
    pub fn place_at(&self, [layer, row, column]: Spot) -> Option<Cell> {
        let [layers, rows, columns] = self.sides();
        let within = |place: i32, side: u32, wraps: bool| {
            u32::try_from(if wraps { place.rem_euclid(side as i32) } else { place })
                .ok()
                .filter(|&place| place < side)
        };
        let column = column - i32::from(self.grid == Grid::Triangle { first_is_up: false });
        let row = within(layer, layers, false)? * rows + within(row, rows, self.grid == Grid::Torus)?;
        Some(Cell::new(row, within(column, columns, self.grid.wraps())?))
    }

    /// The board of one cell.
    pub fn single_cell() -> Self {
        Self { grid: Grid::Square, rows: 1, columns: 1, present: vec![true] }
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
        let around = self.grid.neighbours(self.spot(cell)).filter_map(|spot| self.place_at(spot));
        around.filter(|&next| self.contains(next))
    }

    /// Whether a place is dark on a chessboard, as a1 is.
    pub fn is_dark(&self, cell: Cell) -> bool {
        match self.grid {
            Grid::Cube { .. } | Grid::Triangle { .. } => self.spot(cell).iter().sum::<i32>() % 2 == 0,
            _ => (self.rows - cell.row + cell.column) % 2 == 1,
        }
    }

    /// The chess name of a place, or its `r1c1` name on a board wider than the alphabet or not of squares. A cube is `l1r1c1`.
    pub fn name(&self, cell: Cell) -> String {
        let [_, rows, _] = self.sides();
        match ('a'..='z').nth(cell.column as usize) {
            _ if matches!(self.grid, Grid::Cube { .. }) => {
                format!(
                    "l{}r{}c{}",
                    u64::from(cell.row / rows) + 1,
                    cell.row % rows + 1,
                    u64::from(cell.column) + 1
                )
            }
            Some(file) if self.grid.is_like(Grid::Square) && self.columns <= 26 && cell.row < self.rows => {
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

#[derive(Serialize, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "a drawing is a list of rows, or an object with `grid` and `rows`"
)]
enum Drawn {
    Squares(Vec<String>),
    Other { grid: Grid, rows: Vec<String> },
}

impl From<Board> for Drawn {
    fn from(board: Board) -> Self {
        match board.grid {
            Grid::Square => Self::Squares(board.drawing()),
            grid => Self::Other { grid, rows: board.drawing() },
        }
    }
}

impl TryFrom<Drawn> for Board {
    type Error = Invalid;

    fn try_from(drawn: Drawn) -> Result<Self, Invalid> {
        match drawn {
            Drawn::Squares(rows) => rows.try_into(),
            Drawn::Other { grid, rows } => Self::try_from(rows)?.on(grid),
        }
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
