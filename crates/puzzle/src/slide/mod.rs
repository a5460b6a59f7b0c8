//! Sliding puzzles: a tile beside the blank may slide into it.

mod notation;
mod position;

use serde::{Deserialize, Serialize};

use crate::{Family, Invalid};

pub use notation::{Notation, write_moves};
pub use position::{BLANK, Direction, Parity, Position, Size, first_misfit};

/// The most cells of a board.
pub const MAX_CELLS: usize = 4_000_000;
/// The most moves of a solution.
pub const MAX_MOVES: usize = 120_000_000;

/// Can `start` be slid into `goal`?
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Puzzle {
    /// Where the tiles are.
    pub start: Position,
    /// Where they should be.
    pub goal: Position,
}

/// Why the goal can or cannot be reached.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Proof {
    /// A solution.
    Path {
        /// The number of each tile moved, in order.
        moves: Vec<u32>,
    },
    /// No move changes the parity of a position, and those of the start and the goal differ.
    Parity {
        /// What makes up the parity of the start.
        start: Parity,
        /// What makes up the parity of the goal.
        goal: Parity,
    },
    /// In one row or column no tile passes another, and two of them would have to.
    Order {
        /// The first comes before the second at the start, and after it in the goal.
        tiles: [u32; 2],
    },
}

/// What may stand beside a solution.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Computed {
    /// The number of moves, where a search has found that no solution has fewer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortest: Option<u64>,
    /// The fewest moves that an unfinished search has not ruled out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u64>,
    /// The solution again, in a notation that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written: Option<Written>,
}

/// A solution as text.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Written {
    /// How `moves` is to be read.
    pub notation: Notation,
    /// The moves, such as `R2U2LD`.
    pub moves: String,
}

impl Family for Puzzle {
    const NAME: &'static str = "slide";
    type Proof = Proof;
    type Computed = Computed;

    fn validate(&self) -> Result<(), Invalid> {
        let (start, goal) = (self.start.size(), self.goal.size());
        if start != goal {
            return Err(Invalid::new(format!("the start is {start}, but the goal is {goal}"))
                .help("give both the same rows and columns"));
        }
        Ok(())
    }
}
