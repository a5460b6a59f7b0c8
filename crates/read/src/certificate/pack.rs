//! The `puzzle` of a tiling with the most or the fewest of a piece.

use impasse_puzzle::pack::{Puzzle, Seek};
use impasse_puzzle::{Board, tile};
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

/// Whether the JSON of a tiling's puzzle seeks a best.
pub(super) fn is_packing(json: &str) -> bool {
    #[derive(Deserialize)]
    struct Opening {
        seek: Option<IgnoredAny>,
    }
    serde_json::from_str(json).is_ok_and(|Opening { seek }| seek.is_some())
}

pub(super) fn puzzle<'de, D: Deserializer<'de>>(keys: D) -> Result<Puzzle, D::Error> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Stated {
        board: Board,
        pieces: Vec<tile::Piece>,
        turns: tile::Turns,
        seek: Seek,
    }
    let Stated { board, pieces, turns, seek } = Stated::deserialize(keys)?;
    Ok(Puzzle { tilings: tile::Puzzle { board, pieces, turns }, seek })
}
