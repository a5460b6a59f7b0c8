//! The proofs about a wreath.

use serde::{Deserialize, Serialize};

use super::Colour;

/// A proof.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Proof {
    /// Every edge's colour.
    Colouring {
        /// Row i holds the colours of the edges from i to each later vertex.
        rows: Vec<Vec<Colour>>,
        /// How the vertices fall into parts, and those into parts: each block before its own parts,
        /// and otherwise in the order of the vertices.
        #[serde(skip_serializing_if = "Option::is_none")]
        splits: Option<Vec<Split>>,
    },
    /// Three equal counts are asked for, and 3 does not divide the number of edges.
    Divisibility,
    /// The counts do not add up to the number of edges.
    Sum,
    /// Every colouring with these counts has a triangle in three colours.
    Exhaustion,
    /// The few largest counts add up to too little.
    Inequality {
        /// How many of the largest.
        largest: u64,
    },
    /// Every way to split the vertices comes to a dead end.
    DeadStates {
        /// The question itself, and all that splits lead to without breaking the inequality.
        states: Vec<State>,
    },
}

/// A block of consecutive vertices cut into consecutive parts, with one colour between any two parts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Split {
    /// The first vertex of the block.
    pub first: u32,
    /// The size of each part.
    pub parts: Vec<u32>,
    /// The one or two colours that are used between parts.
    pub colours: Vec<Colour>,
}

/// What is left to do part of the way through a colouring.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct State {
    /// The sizes of the blocks whose own edges have no colour yet: each 2 or more, largest first.
    pub blocks: Vec<u32>,
    /// The counts still to be used: each 1 or more, largest first.
    pub counts: Vec<u32>,
}

impl State {
    /// The state with these blocks and counts, put in order and without the finished ones.
    pub fn new(blocks: Vec<u32>, counts: Vec<u32>) -> Self {
        let mut state = Self { blocks, counts };
        state.tidy();
        state
    }

    /// Puts the blocks and counts in order, and drops the finished ones.
    pub fn tidy(&mut self) {
        self.blocks.retain(|&size| size >= 2);
        self.counts.retain(|&count| count >= 1);
        self.blocks.sort_unstable_by(|a, b| b.cmp(a));
        self.counts.sort_unstable_by(|a, b| b.cmp(a));
    }
}

/// The colour of the edge between two vertices, if there is one.
pub fn colour_of(rows: &[Vec<Colour>], one: usize, other: usize) -> Option<Colour> {
    rows.get(one.min(other))?.get(one.abs_diff(other).checked_sub(1)?).copied()
}
