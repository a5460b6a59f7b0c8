//! Weights after pruning. A tiling with a dropped placement could not cover the cell that it strands,
//! so every tiling is made of the placements that are kept, and only those need respect the weights.

use impasse_puzzle::tile::{Dropped, Pruned, Puzzle};
use rustc_hash::FxHashSet;

use super::placements::Placements;
use super::weights;
use crate::Rejection;

pub(super) fn check(puzzle: &Puzzle, pruned: &Pruned) -> Result<(), Rejection> {
    let (board, all) = (&puzzle.board, Placements::of(puzzle)?);
    let mut dropped = FxHashSet::default();
    for (number, Dropped { placement, strands }) in pruned.dropped.iter().enumerate() {
        let places: Option<Vec<u32>> =
            placement.cells.iter().map(|&cell| Some(board.index(cell)? as u32)).collect();
        let mut places = places.unwrap_or_default();
        places.sort_unstable();
        let near = places.first().map_or(&[][..], |&first| all.covering(first as usize));
        let Some(&this) =
            near.iter().find(|&&other| all.piece(other) == placement.piece && all.places(other) == places)
        else {
            return Err(Rejection::new(format!("dropped entry {number} is not a placement")));
        };
        let (Some(stranded), false) = (board.index(*strands), placement.cells.contains(strands)) else {
            return Err(Rejection::new(format!(
                "dropped entry {number} must strand a cell of the board outside itself"
            )));
        };
        let fits_beside = |&other: &u32| {
            let overlaps = all.places(other).iter().any(|place| places.binary_search(place).is_ok());
            !overlaps && !dropped.contains(&other)
        };
        require!(
            !all.covering(stranded).iter().any(fits_beside),
            "dropped entry {number} does not strand {}",
            board.name(*strands)
        );
        dropped.insert(this);
    }
    weights::check(puzzle, &pruned.weights, |number| !dropped.contains(&(number as u32)))
}
