//! Weights after dropping the placements that strand a cell.
//!
//! A placement strands a cell if it overlaps every placement that covers that cell. Dropping those may
//! make others strand cells, so it goes in rounds, and weights are sought after as few as will do and
//! after all. The proof keeps only the drops that its weights need. A round costs about the cells times the square
//! of the placements over one.

use std::collections::BTreeSet;

use impasse_algo::{Budget, Stopped};
use impasse_puzzle::tile::{Dropped, Pruned, Weights};

use super::layout::Layout;
use super::weighing::{Constraints, respects};

/// When an option was dropped, and the item that it strands.
#[derive(Clone, Copy)]
struct Drop {
    round: u32,
    strands: u32,
}

pub(super) fn refute(constraints: &Constraints<'_>, budget: &Budget) -> Result<Option<Pruned>, Stopped> {
    let Some(layout) = &constraints.is_weighed_whole().then(|| Layout::of(constraints.puzzle)).flatten()
    else {
        return Ok(None);
    };
    let drops = drops(layout, budget)?;
    let rounds = drops.iter().flatten().map(|drop| drop.round).max().unwrap_or(0);
    let after =
        |round: u32| constraints.keeping(|option| drops[option].is_none_or(|drop| drop.round > round));
    if rounds == 0 || !after(rounds).has_weights(budget)? {
        return Ok(None);
    }
    let (mut low, mut enough) = (1, rounds);
    while low < enough {
        let middle = (low + enough) / 2;
        if after(middle).has_weights(budget)? { enough = middle } else { low = middle + 1 }
    }
    let mut proofs = Vec::new();
    for round in [enough].into_iter().chain((rounds > enough).then_some(rounds)) {
        proofs.extend(after(round).simplest(budget)?.map(|weights| with_its_drops(layout, &drops, weights)));
    }
    Ok(proofs.into_iter().min_by_key(|Pruned { dropped, weights }| {
        let colours: BTreeSet<&i64> = weights.cells.iter().flatten().flatten().collect();
        dropped.len() + 16 * colours.len()
    }))
}

/// The proof by these weights, with the drops that they need and those that these rest on.
fn with_its_drops(layout: &Layout<'_>, drops: &[Option<Drop>], weights: Weights) -> Pruned {
    let is_needed = |&option: &u32| {
        let placement = layout.placement(option);
        !respects(&weights, placement.piece, &placement.cells)
    };
    let mut needed: Vec<u32> = layout.cover.options().filter(is_needed).collect();
    let mut is_listed = vec![false; drops.len()];
    let mut listed = Vec::new();
    while let Some(option) = needed.pop() {
        if let Some(drop) = drops[option as usize]
            && !std::mem::replace(&mut is_listed[option as usize], true)
        {
            needed.extend(
                layout.covering()[drop.strands as usize]
                    .iter()
                    .filter(|&&other| !overlap(layout, option, other)),
            );
            listed.push((drop.round, layout.cell(drop.strands), layout.placement(option)));
        }
    }
    listed.sort_unstable();
    let dropped = listed.into_iter().map(|(_, strands, placement)| Dropped { placement, strands }).collect();
    Pruned { dropped, weights }
}

fn overlap(layout: &Layout<'_>, one: u32, other: u32) -> bool {
    layout.cover.items(one).iter().any(|item| layout.cover.items(other).contains(item))
}

/// For each option, whether and when it is dropped. The rounds end early if a cell is left uncovered.
fn drops(layout: &Layout<'_>, budget: &Budget) -> Result<Vec<Option<Drop>>, Stopped> {
    let (cover, covering) = (&layout.cover, layout.covering());
    let mut meter = budget.meter("dropping placements that strand a cell");
    let mut drops: Vec<Option<Drop>> = vec![None; cover.options().len()];
    let mut changed: Vec<u32> = layout.puzzle.board.cells().map(|cell| layout.item(cell)).collect();
    for round in 1.. {
        let mut found = Vec::new();
        for &item in &changed {
            let is_live = |option: &u32| drops[*option as usize].is_none();
            let live: Vec<u32> = covering[item as usize].iter().copied().filter(is_live).collect();
            let Some(&first) = live.first() else { return Ok(drops) };
            let near = cover.items(first).iter().flat_map(|&other| covering[other as usize].iter().copied());
            for option in near.filter(is_live).filter(|&option| !cover.items(option).contains(&item)) {
                meter.spend(16)?;
                if live.iter().rev().all(|&other| overlap(layout, option, other)) {
                    found.push((option, item));
                }
            }
        }
        if found.is_empty() {
            break;
        }
        changed = found.iter().flat_map(|&(option, _)| cover.items(option)).copied().collect();
        changed.sort_unstable();
        changed.dedup();
        for (option, strands) in found {
            drops[option as usize].get_or_insert(Drop { round, strands });
        }
    }
    Ok(drops)
}
