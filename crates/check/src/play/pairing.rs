//! A walk in which the winner always goes to the partner of the place that the loser has entered.

use std::collections::{BTreeMap, BTreeSet};

use impasse_puzzle::moves::Player;
use impasse_puzzle::play::{Pairing, Puzzle, Walk};

use crate::Rejection;

pub(super) fn verify(puzzle: &Puzzle, winner: Player, proof: &Pairing) -> Result<(), Rejection> {
    let walk = Walk::of(puzzle.system(), puzzle.position());
    let walk = walk.ok_or_else(|| Rejection::new("the game is no walk on a graph"))?;
    require!(
        proof.opening.is_some() == (winner == puzzle.mover()),
        "there must be an opening just if the winner is to move"
    );
    require!(proof.opening.is_none_or(|place| walk.first.contains(&place)), "the opening is not allowed");
    let places: BTreeSet<&u32> = proof.pairs.iter().flatten().chain(&proof.opening).collect();
    require!(places.len() == 2 * proof.pairs.len() + proof.opening.iter().len(), "a place is used twice");
    match unpaired(&walk, proof) {
        Some(place) => Err(Rejection::new(format!(
            "the loser may enter place {place}, and no step leads on to a partner"
        ))),
        None => Ok(()),
    }
}

/// A place that the loser might enter, and from which the winner cannot step to a partner.
pub fn unpaired(walk: &Walk<'_>, proof: &Pairing) -> Option<u32> {
    let partners: BTreeMap<u32, u32> =
        proof.pairs.iter().flat_map(|&[one, other]| [(one, other), (other, one)]).collect();
    let ends = |place: &u32| walk.edges.get(place).into_iter().flatten().copied();
    let mut pending: Vec<u32> = match &proof.opening {
        Some(opening) => ends(opening).collect(),
        None => walk.first.iter().copied().collect(),
    };
    let mut entered: BTreeSet<u32> = proof.opening.into_iter().collect();
    while let Some(place) = pending.pop() {
        if !entered.insert(place) {
            continue;
        }
        match partners.get(&place) {
            Some(partner) if ends(&place).any(|end| end == *partner) => {
                pending.extend(ends(partner).filter(|&end| end != place));
            }
            _ => return Some(place),
        }
    }
    None
}
