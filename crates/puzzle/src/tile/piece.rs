//! A piece with its count.

use serde::{Deserialize, Serialize};

use super::{MAX_PIECE_CELLS, Symmetry, Turns};
use crate::grid::{Grid, Spot};
use crate::{Board, Cell, Invalid, MAX_CELLS};

/// A shape, and how many copies of it are to be used.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    /// Its cells, which need not touch.
    pub shape: Board,
    /// How many copies a tiling has.
    pub count: Count,
    /// The only cells of the board that it may cover, in reading order, if it may not cover all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<Vec<Cell>>,
}

/// How many copies a tiling has. In JSON it is `null`, a number, or `[least, most]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a count is null, a number, or [least, most]")]
pub enum Count {
    /// Any number.
    Any,
    /// This number.
    Exactly(u32),
    /// From the first number to the second, both included.
    Between(u32, u32),
}

impl Count {
    /// The largest count. No board has room for more, so `:2..` is read as from 2 to this.
    pub const MAX: u32 = MAX_CELLS as u32;

    /// The least and the most, unless any number will do.
    pub fn limits(self) -> Option<(u32, u32)> {
        match self {
            Self::Any => None,
            Self::Exactly(copies) => Some((copies, copies)),
            Self::Between(least, most) => Some((least, most)),
        }
    }

    /// The least and the most, which for any number is [`Self::MAX`].
    pub fn range(self) -> (u32, u32) {
        self.limits().unwrap_or((0, Self::MAX))
    }

    /// The bits that hold the number of copies used so far, where that number matters.
    pub fn bits(self) -> usize {
        self.limits().map_or(0, |(_, most)| (u32::BITS - most.leading_zeros()) as usize)
    }
}

impl Piece {
    /// A shape that may lie anywhere.
    pub fn new(shape: Board, count: Count) -> Self {
        Self { shape, count, within: None }
    }

    /// A single cell of any grid, which stands for a cell that is left bare.
    pub fn bare(count: Count) -> Self {
        Self::new(Board::single_cell(), count)
    }

    /// Refuses a piece with no cell, or past a limit.
    pub fn validate(&self) -> Result<(), Invalid> {
        if self.shape.places() > MAX_PIECE_CELLS {
            return Err(Invalid::past_limit("the size of a piece", self.shape.places(), MAX_PIECE_CELLS));
        }
        if self.shape.grid().wraps()
            || self.within.as_ref().is_some_and(|cells| !cells.is_sorted_by(Cell::lt))
        {
            return Err(Invalid::new(
                "a piece has no joined edges, and the cells that it is kept to are in reading order",
            ));
        }
        let (least, most) = self.count.range();
        if self.size() == 0 || least > most || most > Count::MAX {
            return Err(Invalid::new(format!("a piece needs a cell, and a count from 0 to {}", Count::MAX)));
        }
        Ok(())
    }

    /// The number of its cells.
    pub fn size(&self) -> usize {
        self.shape.area()
    }

    /// Whether it is the single cell that suits every grid.
    pub fn is_bare(&self) -> bool {
        self.shape.grid() == Grid::Square && self.size() == 1
    }

    /// Whether it may cover a cell.
    pub fn may_cover(&self, cell: Cell) -> bool {
        self.within.as_ref().is_none_or(|cells| cells.binary_search(&cell).is_ok())
    }

    /// The different ways that it can lie, each [normalised](Grid::normalised), in ascending order.
    pub fn ways(&self, turns: Turns) -> Vec<Vec<Spot>> {
        let grid = self.shape.grid();
        let allowed = grid.symmetries().into_iter().filter(|symmetry| symmetry.is_allowed(turns));
        let way =
            |symmetry: Symmetry| grid.normalised(self.shape.spots().map(|spot| grid.turned(symmetry, spot)));
        let mut ways: Vec<Vec<Spot>> = allowed.map(way).collect();
        ways.sort_unstable();
        ways.dedup();
        ways
    }

    /// The same for a piece of squares, as cells.
    pub fn orientations(&self, turns: Turns) -> Vec<Vec<Cell>> {
        let cells = |way: &Vec<Spot>| {
            way.iter().map(|&[_, row, column]| Cell::new(row as u32, column as u32)).collect()
        };
        self.ways(turns).iter().map(cells).collect()
    }
}
