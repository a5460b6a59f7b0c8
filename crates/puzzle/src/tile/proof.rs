//! The proofs about a tiling. `docs/certificates/tile.md` says why each is sound.

use serde::{Deserialize, Serialize};

use super::Tally;
use crate::Cell;

/// Why a board can or cannot be tiled.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Proof {
    /// A tiling.
    Tiling(Tiling),
    /// A weighting that every placement respects and the board breaks.
    Weights(Weights),
    /// The same, once placements that strand a cell are dropped.
    PrunedWeights(Pruned),
    /// Every case, each position once.
    Search(Search),
    /// For each cell, a tiling that leaves it bare or a proof that none does.
    Leftover(Leftover),
    /// An argument for boards of many sizes, of which this is one.
    General {
        /// The proof, as a case of a theorem has it.
        proof: Box<crate::theorem::Proof>,
    },
}

/// One copy of a piece, on the board.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Placement {
    /// The number of the piece.
    pub piece: usize,
    /// The cells that it covers.
    pub cells: Vec<Cell>,
}

/// Placements that cover every cell once.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tiling {
    /// The placements, in any order.
    pub placements: Vec<Placement>,
    /// A closed tour of the whole rectangle, holes too, along which the dominoes lie.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tour: Option<Vec<Cell>>,
}

/// A number for each cell and each piece.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weights {
    /// Above 0, each placement covers its piece's value modulo this; at 0, at least that value.
    pub modulus: u64,
    /// Rows of weights, with none off the board.
    pub cells: Vec<Vec<Option<i64>>>,
    /// The value of each piece; 0 where any number may be used.
    pub pieces: Vec<i64>,
    /// After how many rows and columns the weights repeat, where they do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub period: Option<[u32; 2]>,
    /// The same argument by counting, where one was found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tally: Option<Box<Tally>>,
}

impl Weights {
    /// The weight of a cell, or 0 off the board.
    pub fn of(&self, cell: Cell) -> i64 {
        let row = self.cells.get(cell.row as usize);
        row.and_then(|row| *row.get(cell.column as usize)?).unwrap_or(0)
    }
}

/// A placement that no tiling has.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dropped {
    /// The placement.
    #[serde(flatten)]
    pub placement: Placement,
    /// A cell outside it, which no placement beside it covers, but for those dropped before.
    pub strands: Cell,
}

/// Weights that only the placements that are not dropped need respect.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pruned {
    /// The dropped placements, in order.
    pub dropped: Vec<Dropped>,
    /// The weights.
    #[serde(flatten)]
    pub weights: Weights,
}

/// What to decide in one position of a search.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a step is a cell, or the number of a piece")]
pub enum Branch {
    /// Where a copy of this piece goes, which must still be used.
    Piece(u32),
    /// What covers this cell, which is still bare.
    Cell(Cell),
}

/// An exhaustive search, as its choices.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Search {
    /// One for each position, in the order that a depth-first search first meets them.
    pub steps: Vec<Branch>,
}

/// Cells that cannot be the bare one, for one reason.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exclusion {
    /// The cells.
    pub bare: Vec<Cell>,
    /// For each of them, that the other pieces cannot tile the rest of the board.
    pub proof: Proof,
}

/// Every place for the last piece, which is one cell used once.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leftover {
    /// A tiling for each cell that the last piece can be on.
    pub tilings: Vec<Tiling>,
    /// The proofs for all other cells.
    pub exclusions: Vec<Exclusion>,
}

/// What may be asked beside the verdict.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Computed {
    /// The number of tilings, in decimal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<String>,
    /// The same, taking as one the tilings that a symmetry of the question maps to each other.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count_up_to_symmetry: Option<String>,
    /// The cells that can be the bare one, in reading order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leftover: Option<Vec<Cell>>,
}
