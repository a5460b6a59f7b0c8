//! A piece with its count.

use serde::{Deserialize, Serialize};

use super::{MAX_PIECE_CELLS, Symmetry, Turns};
use crate::{Board, Cell, Invalid, MAX_CELLS};

/// A shape, and how many copies of it are to be used.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    /// Its cells, which need not touch.
    pub shape: Board,
    /// How many copies a tiling has.
    pub count: Count,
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
    /// A single cell, which stands for a cell that is left bare.
    pub fn bare(count: Count) -> Self {
        Self { shape: Board::single_cell(), count }
    }

    /// Refuses a piece with no cell, or past a limit.
    pub fn validate(&self) -> Result<(), Invalid> {
        if self.shape.places() > MAX_PIECE_CELLS {
            return Err(Invalid::past_limit("the size of a piece", self.shape.places(), MAX_PIECE_CELLS));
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

    /// The different ways that it can lie, each [`normalised`], in ascending order.
    pub fn orientations(&self, turns: Turns) -> Vec<Vec<Cell>> {
        let cells: Vec<Cell> = self.shape.cells().collect();
        let allowed = Symmetry::all().filter(|symmetry| symmetry.is_allowed(turns));
        let mut orientations: Vec<Vec<Cell>> = allowed.map(|symmetry| symmetry.turned(&cells)).collect();
        orientations.sort_unstable();
        orientations.dedup();
        orientations
    }
}
