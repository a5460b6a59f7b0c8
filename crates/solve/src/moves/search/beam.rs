//! A beam search: at each depth, only the positions that look nearest to the goal go on.
//!
//! It proves nothing when it fails, but it reaches depths that a breadth-first search never will.

use std::collections::BinaryHeap;

use impasse_algo::Meter;
use impasse_puzzle::moves::{MAX_PATH, State, System};

use super::guide::{Guide, Scale, some_successors};
use super::store::Store;
use super::{MAX_MEMORY, Traps};

/// The positions from the start to a goal, if a beam of this width meets one within the meter's steps.
/// Each `style` judges positions a little differently.
pub fn run(
    system: &System,
    traps: &Traps,
    width: usize,
    style: u32,
    meter: &mut Meter<'_>,
) -> Option<Vec<State>> {
    let guide = Guide::new(system, if style % 2 == 1 { Scale::Blunt } else { Scale::Plain });
    let mut store = Store::new(system);
    let mut layer = Vec::from_iter(store.add(&system.start, None));
    // A rule with very many choices shows only its first ones.
    let most_choices = 64 + 16 * width;
    for _ in 0..MAX_PATH {
        let mut best: BinaryHeap<(u64, u64, usize, State)> = BinaryHeap::new();
        let mut kept = rustc_hash::FxHashSet::default();
        for &node in &layer {
            let (mut cost, mut end) = (system.rules.len(), None);
            some_successors(system, &store.state(node), most_choices, |_, choose, next| {
                cost += 8 + next.len() / 2 + 16 * choose.len();
                let score = guide.score(next);
                if system.is_goal(next) == Ok(true) {
                    end = Some(next.clone());
                } else if best.len() < width || best.peek().is_some_and(|worst| score < worst.0) {
                    let print = std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, next);
                    if store.find(next).is_none()
                        && traps.catching(system, next).is_none()
                        && kept.insert(print)
                    {
                        best.push((score, print, node, next.clone()));
                        drop((best.len() > width).then(|| best.pop()));
                    }
                }
            });
            if let Some(end) = end {
                let mut states: Vec<State> = [end].into_iter().chain(store.trail(node)).collect();
                states.reverse();
                return Some(states);
            }
            meter.spend(cost as u64).ok()?;
            let held = best.len() * (64 + 8 * best.peek().map_or(0, |worst| worst.3.len())) + 16 * kept.len();
            if store.memory() + held >= MAX_MEMORY / 4 {
                return None;
            }
        }
        layer = best
            .into_sorted_vec()
            .iter()
            .filter_map(|(_, _, parent, state)| store.add(state, Some(*parent)))
            .collect();
        layer.first()?;
    }
    None
}
