//! A position, the one rule of moving, and the parity that the rule keeps.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use super::MAX_CELLS;
use crate::Invalid;

/// The number that stands for the blank.
pub const BLANK: u32 = 0;

/// The shape of a board, of 1 to [`MAX_CELLS`] cells. Cells are numbered from 0 in reading order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Size {
    rows: usize,
    columns: usize,
}

impl Size {
    /// Refuses a board that is empty or past the limit.
    pub fn new(rows: usize, columns: usize) -> Result<Self, Invalid> {
        match rows as u128 * columns as u128 {
            0 => Err(Invalid::new("the board has no cells").help("give it at least a row and a column")),
            cells if cells > MAX_CELLS as u128 => {
                Err(Invalid::past_limit("the number of cells", cells, MAX_CELLS))
            }
            _ => Ok(Self { rows, columns }),
        }
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// The number of cells.
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// Whether the board is one row or one column.
    pub fn is_line(self) -> bool {
        self.rows == 1 || self.columns == 1
    }

    /// The cell next to `cell`, unless that is off the board.
    #[inline]
    pub fn beside(self, cell: usize, direction: Direction) -> Option<usize> {
        match direction {
            Direction::Up => cell.checked_sub(self.columns),
            Direction::Down => cell.checked_add(self.columns).filter(|&below| below < self.cells()),
            Direction::Left => (!cell.is_multiple_of(self.columns)).then(|| cell - 1),
            Direction::Right => cell.checked_add(1).filter(|next| !next.is_multiple_of(self.columns)),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// A way across the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// Towards the first row.
    Up,
    /// Towards the last row.
    Down,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
}

impl Direction {
    /// All four, in the order of their discriminants.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The way back.
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// Its initial, as a solution is written.
    pub fn letter(self) -> char {
        match self {
            Self::Up => 'U',
            Self::Down => 'D',
            Self::Left => 'L',
            Self::Right => 'R',
        }
    }
}

/// A board that holds the blank and each tile from 1 up exactly once. In JSON it is a list of rows.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "Vec<Vec<u32>>")]
pub struct Position {
    size: Size,
    tiles: Vec<u32>,
    blank: usize,
}

impl Position {
    /// The position with these tiles in reading order.
    pub fn new(size: Size, tiles: Vec<u32>) -> Result<Self, Invalid> {
        let blank = tiles.iter().position(|&tile| tile == BLANK);
        match blank {
            Some(blank) if tiles.len() == size.cells() && first_misfit(&tiles).is_none() => {
                Ok(Self { size, tiles, blank })
            }
            _ => Err(Invalid::new(format!(
                "a {size} position must hold each number from 0 to {} once",
                size.cells() - 1
            ))),
        }
    }

    /// The shape of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// What each cell holds.
    pub fn tiles(&self) -> &[u32] {
        &self.tiles
    }

    /// The tiles in reading order, without the blank.
    pub fn order(&self) -> impl Iterator<Item = u32> {
        self.tiles.iter().copied().filter(|&tile| tile != BLANK)
    }

    /// The cell of the blank.
    pub fn blank(&self) -> usize {
        self.blank
    }

    /// The tile next to the blank on one side, if there is one.
    pub fn tile_beside_blank(&self, side: Direction) -> Option<u32> {
        self.tiles.get(self.size.beside(self.blank, side)?).copied()
    }

    /// Slides a tile into the blank and says which way it went, unless it is not beside the blank.
    pub fn slide(&mut self, tile: u32) -> Option<Direction> {
        let side = Direction::ALL.into_iter().find(|&side| self.tile_beside_blank(side) == Some(tile))?;
        let cell = self.size.beside(self.blank, side)?;
        self.tiles.swap(self.blank, cell);
        self.blank = cell;
        Some(side.opposite())
    }

    /// Counts the pairs out of order with a Fenwick tree, in O(N log N).
    pub fn parity(&self) -> Parity {
        let mut tree = vec![0_u32; self.tiles.len()];
        let mut inversions = 0;
        for (earlier, tile) in (0_u64..).zip(self.order()) {
            let (mut node, mut smaller) = (tile as usize, 0);
            while node > 0
                && let Some(&count) = tree.get(node)
            {
                smaller += u64::from(count);
                node &= node - 1;
            }
            inversions += earlier - smaller;
            node = tile as usize;
            while let Some(count) = tree.get_mut(node) {
                *count += 1;
                node += 1 << node.trailing_zeros();
            }
        }
        Parity { inversions, blank_row: (self.blank / self.size.columns) as u64 }
    }

    /// Whether this has the invariant of `other`: the order of the tiles on a line, else the parity.
    pub fn shares_invariant(&self, other: &Self) -> bool {
        if self.size.is_line() {
            self.order().eq(other.order())
        } else {
            self.parity().is_odd(self.size) == other.parity().is_odd(other.size)
        }
    }
}

/// The index of the first number that is repeated, or too large for a board of these cells.
pub fn first_misfit(tiles: &[u32]) -> Option<usize> {
    let mut seen = vec![false; tiles.len()];
    tiles
        .iter()
        .position(|&tile| seen.get_mut(tile as usize).is_none_or(|seen| std::mem::replace(seen, true)))
}

impl TryFrom<Vec<Vec<u32>>> for Position {
    type Error = String;

    fn try_from(rows: Vec<Vec<u32>>) -> Result<Self, String> {
        let columns = rows.first().map_or(0, Vec::len);
        if rows.iter().any(|row| row.len() != columns) {
            return Err("the rows of a position must be equally long".to_owned());
        }
        Size::new(rows.len(), columns)
            .and_then(|size| Self::new(size, rows.concat()))
            .map_err(|error| error.message)
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.tiles.chunks(self.size.columns))
    }
}

/// Rows joined by `/`, as the command reads them.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, tile) in self.tiles.iter().enumerate() {
            match cell {
                0 => write!(f, "{tile}")?,
                _ if cell.is_multiple_of(self.size.columns) => write!(f, "/{tile}")?,
                _ => write!(f, " {tile}")?,
            }
        }
        f.write_str(if self.size.rows == 1 { "/" } else { "" })
    }
}

/// The two numbers that the parity of a position is made of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parity {
    /// The pairs of tiles in which the larger comes first in reading order.
    pub inversions: u64,
    /// The row of the blank, from 0 at the top.
    pub blank_row: u64,
}

impl Parity {
    /// Whether the inversions, plus the blank's row counted from 1 if the width is even, are odd.
    pub fn is_odd(self, size: Size) -> bool {
        let row_adds_one = size.columns.is_multiple_of(2) && self.blank_row.is_multiple_of(2);
        self.inversions.is_multiple_of(2) == row_adds_one
    }
}
