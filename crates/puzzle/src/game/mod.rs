//! The `game` family: the first player picks a vertex, then each player in turn moves to a neighbour
//! that has not been visited, and whoever cannot move loses.

mod arena;
mod graph;
mod name;
mod numbers;
mod position;

use serde::{Deserialize, Serialize};

use crate::{Family, Invalid, Verdict};
pub use arena::{Arena, Vertex};
pub use graph::{Graph, MAX_EDGES, MAX_VERTICES};
pub use name::Name;
pub use numbers::{MAX_NUMBER, Numbers, Rule, is_prime};
pub use position::Position;

/// A game, and how far it has come.
#[derive(Debug, Clone)]
pub struct Puzzle {
    /// The vertices and the moves between them.
    pub arena: Arena,
    /// The only openings that are allowed, where the question narrows them.
    pub allowed: Option<Vec<Name>>,
    /// The moves already played, from the opening on.
    pub after: Vec<Name>,
}

/// The one kind of proof.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// The winner answers each vertex with its partner.
    Pairing,
}

/// The winner's whole strategy.
///
/// It is a struct, not a tagged enum, so that millions of pairs are read without being buffered.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    /// The kind of proof.
    pub kind: Kind,
    /// The winning move, if the player to move wins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening: Option<Name>,
    /// Moves that share no vertex, and use neither the opening nor a vertex already played.
    pub pairs: Vec<[Name; 2]>,
    /// A Tutte-Berge barrier, which shows the pairs to be a maximum matching. Without one, the pairs
    /// are a trap: the loser can only ever reach their first numbers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub barrier: Option<Vec<Name>>,
}

/// The keys beside the verdict.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Computed {
    /// Every winning opening.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub openings: Option<Vec<Name>>,
    /// Whose turn it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_move: Option<Verdict>,
    /// Moves by which that player wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winning_moves: Option<Vec<Name>>,
    /// Whether those are all the winning moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winning_moves_complete: Option<bool>,
    /// Every move of that player, if all of them lose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legal_moves: Option<Vec<Name>>,
}

impl Puzzle {
    /// The game from its start, with every opening that its rules allow.
    pub fn new(arena: Arena) -> Self {
        Self { arena, allowed: None, after: Vec::new() }
    }

    /// The player whose turn it is, and then the other.
    pub fn players(&self) -> [Verdict; 2] {
        if self.after.len().is_multiple_of(2) {
            [Verdict::First, Verdict::Second]
        } else {
            [Verdict::Second, Verdict::First]
        }
    }
}

impl Family for Puzzle {
    const NAME: &'static str = "game";
    type Proof = Proof;
    type Computed = Computed;

    fn validate(&self) -> Result<(), Invalid> {
        self.arena.validate()?;
        Position::of(self).map(drop)
    }
}
