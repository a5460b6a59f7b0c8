//! Beam search: breadth first, keeping at each depth only the positions that look nearest the goal.
//!
//! It promises nothing in general, and mostly comes within a fifth of the shortest length. On up to
//! six cells even the narrow beam holds every position, so there it cannot fail. It costs the width
//! of the beam for each move.

use impasse_algo::{Budget, Stopped};
use impasse_puzzle::slide::Direction;
use rustc_hash::FxHashSet;

use super::conflict::Estimate;
use super::scramble::{Route, Scramble};

/// The most cells whose homes fit in one [`Entry`].
pub(super) const MOST_CELLS: usize = 25;
/// The width for an answer in milliseconds.
pub(super) const NARROW: usize = 400;
/// The width where a shortest solution was asked for.
pub(super) const WIDE: usize = 4000;

const BITS: usize = 5;
/// A beam that has not arrived after this many moves for each cell has lost its way.
const MOVES_PER_CELL: usize = 10;

#[derive(Clone, Copy)]
struct Entry {
    homes: u128,
    least: u16,
    blank: u8,
    /// Its parent's index in the layer before.
    parent: u32,
}

pub(super) fn solve(scramble: &Scramble, width: usize, budget: &Budget) -> Result<Option<Route>, Stopped> {
    let size = scramble.size;
    let mut estimate = Estimate::new(scramble);
    let homes = scramble.homes.iter().rev().fold(0, |homes, &home| homes << BITS | u128::from(home));
    let mut layer =
        vec![Entry { homes, least: estimate.of(scramble) as u16, blank: scramble.blank as u8, parent: 0 }];
    let mut seen = FxHashSet::from_iter([homes]);
    let mut layers: Vec<Vec<Entry>> = Vec::new();
    while layers.len() < MOVES_PER_CELL * size.cells() {
        if let Some(&arrived) = layer.iter().find(|entry| entry.least == 0) {
            return Ok(Some(trace(arrived, &layers)));
        }
        budget.check()?;
        let mut next = Vec::with_capacity(3 * layer.len());
        for (parent, entry) in (0..).zip(&layer) {
            let blank = usize::from(entry.blank);
            let home_at = |cell: usize| (entry.homes >> (BITS * cell)) as usize % (1 << BITS);
            for cell in Direction::ALL.into_iter().filter_map(|direction| size.beside(blank, direction)) {
                let change = (home_at(cell) ^ scramble.goal_blank) as u128;
                let homes = entry.homes ^ change << (BITS * cell) ^ change << (BITS * blank);
                if seen.insert(homes) {
                    let least = estimate.after(entry.least.into(), cell, blank, home_at) as u16;
                    next.push(Entry { homes, least, blank: cell as u8, parent });
                }
            }
        }
        next.sort_by_key(|entry| entry.least);
        next.truncate(width);
        layers.push(std::mem::replace(&mut layer, next));
    }
    Ok(None)
}

fn trace(mut entry: Entry, layers: &[Vec<Entry>]) -> Route {
    let mut route = vec![0; layers.len()];
    for (step, layer) in route.iter_mut().zip(layers).rev() {
        *step = entry.blank.into();
        entry = layer[entry.parent as usize];
    }
    route
}
