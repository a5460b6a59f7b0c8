//! Stickers on rigid pieces.
//!
//! A rearrangement that takes each piece's stickers to those of a piece, turned by some steps, has a
//! total twist: the sum of those steps modulo the number of stickers on a piece. Twists add when
//! rearrangements follow one another, so moves of twist 0 never make one whose twist is not 0.

use impasse_puzzle::moves::System;
use rustc_hash::FxHashMap;

use super::case::Case;
use crate::{Kernel, Rejection};

pub(super) fn verify(system: &System, pieces: &[Vec<u32>], kernel: &mut Kernel<'_>) -> Result<(), Rejection> {
    let size = pieces.first().map_or(0, Vec::len);
    require!(
        size >= 2 && pieces.iter().all(|piece| piece.len() == size),
        "the pieces must all have the same two or more stickers"
    );
    let tokens = pieces
        .iter()
        .flatten()
        .filter_map(|&cell| Some((*system.start.get(..system.cells.len())?.get(cell as usize)?, cell)));
    let places: FxHashMap<i64, u32> = tokens.collect();
    require!(places.len() == size * pieces.len(), "the stickers are not all different tokens");
    for rule in &system.rules {
        let sources = system.permutation(rule);
        let turned = twist(pieces, |cell| sources.as_ref()?.get(cell as usize).copied());
        require!(
            turned == Some(0),
            "move {} does not keep the pieces whole and their twist as it is",
            rule.statement + 1
        );
    }
    for goal in Case::goal(system, None)?.divided(&system.cells, &[], kernel)? {
        let fixed = goal.fixed();
        let turned = twist(pieces, |cell| places.get(&fixed.get(cell)?).copied());
        require!(
            turned.is_some_and(|turned| turned != 0),
            "a goal is not a twisted arrangement of the pieces"
        );
    }
    Ok(())
}

/// The total twist where each cell takes the sticker from `source`, if that keeps the pieces whole.
pub fn twist(pieces: &[Vec<u32>], source: impl Fn(u32) -> Option<u32>) -> Option<usize> {
    let stickers = pieces
        .iter()
        .flat_map(|piece| piece.iter().enumerate().map(move |(step, &cell)| (cell, (piece, step))));
    let stickers: FxHashMap<u32, (&Vec<u32>, usize)> = stickers.collect();
    pieces.iter().try_fold(0, |total, piece| {
        let &(from, step) = stickers.get(&source(*piece.first()?)?)?;
        let mut pairs = piece.iter().zip(from.iter().cycle().skip(step));
        pairs.all(|(&cell, &wanted)| source(cell) == Some(wanted)).then_some((total + step) % piece.len())
    })
}
