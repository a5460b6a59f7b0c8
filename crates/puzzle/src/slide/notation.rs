//! A solution as text.

use serde::{Deserialize, Serialize};

use super::{Direction, Position};

/// A way of writing moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Notation {
    /// The number of each tile moved: `12 11 15`.
    Tiles,
    /// The way that each tile goes: `R2U` slides two tiles right and one up.
    TileDirection,
    /// The way that the blank goes: the same moves are `L2D`.
    BlankDirection,
}

/// The moves from `start` as text, unless directions are asked for and a move is illegal.
pub fn write_moves(start: &Position, moves: &[u32], notation: Notation) -> Option<String> {
    if notation == Notation::Tiles {
        return Some(moves.iter().map(u32::to_string).collect::<Vec<_>>().join(" "));
    }
    let mut position = start.clone();
    let ways: Vec<Direction> = moves.iter().map(|&tile| position.slide(tile)).collect::<Option<_>>()?;
    let mut text = String::new();
    for run in ways.chunk_by(|one, next| one == next) {
        let way = *run.first()?;
        text.push(if notation == Notation::BlankDirection { way.opposite().letter() } else { way.letter() });
        if run.len() > 1 {
            text += &run.len().to_string();
        }
    }
    Some(text)
}
