//! Proofs that can be large. A tagged enum is first read into a tree many times the size of its text,
//! so these kinds are read as types of their own.

use impasse_puzzle::wreath::{Colour, Split};
use impasse_puzzle::{moves, slide, tile, wreath};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Result, from_str};

/// A proof of a family that has no such kinds.
pub(super) fn any<T: DeserializeOwned>(_kind: &str, json: &str) -> Result<T> {
    from_str(json)
}

pub(super) fn tile(kind: &str, json: &str) -> Result<tile::Proof> {
    match kind {
        "tiling" => from_str(json).map(tile::Proof::Tiling),
        "weights" => from_str(json).map(tile::Proof::Weights),
        "search" => from_str(json).map(tile::Proof::Search),
        "leftover" => from_str(json).map(tile::Proof::Leftover),
        _ => from_str(json),
    }
}

pub(super) fn moves(kind: &str, json: &str) -> Result<moves::Proof> {
    if moves::process::Proof::KINDS.contains(&kind) {
        from_str(json).map(moves::Proof::Process)
    } else {
        from_str(json)
    }
}

pub(super) fn slide(kind: &str, json: &str) -> Result<slide::Proof> {
    #[derive(Deserialize)]
    struct Path {
        moves: Vec<u32>,
    }
    match kind {
        "path" => from_str(json).map(|Path { moves }| slide::Proof::Path { moves }),
        _ => from_str(json),
    }
}

pub(super) fn wreath(kind: &str, json: &str) -> Result<wreath::Proof> {
    #[derive(Deserialize)]
    struct Colouring {
        rows: Vec<Vec<Colour>>,
        splits: Option<Vec<Split>>,
    }
    #[derive(Deserialize)]
    struct DeadStates {
        states: Vec<wreath::State>,
    }
    match kind {
        "colouring" => {
            from_str(json).map(|Colouring { rows, splits }| wreath::Proof::Colouring { rows, splits })
        }
        "dead-states" => from_str(json).map(|DeadStates { states }| wreath::Proof::DeadStates { states }),
        _ => from_str(json),
    }
}
