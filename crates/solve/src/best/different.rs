//! Sums of numbers that are all different.
//!
//! Different numbers add up to at least the smallest few and at most the largest few, and if they fill their range the
//! sum is known. The sets that are tried are each whole group, and those of its members that the value, or the rules
//! together, count most often or least.

use std::collections::BTreeSet;

use impasse_check::best::Apart;
use impasse_puzzle::best::{Block, Model, Reason};
use impasse_puzzle::moves::{Condition, Span};

/// The most variables that are compared pair by pair.
const MOST: usize = 1_000;
/// In a group of up to this size, every pair is a set too.
const FEW: usize = 10;

/// Sets of variables no two of which can be equal.
fn groups(model: &Model, apart: &mut Apart<'_>) -> Vec<Vec<u32>> {
    let unequal = model.conditions.iter().filter(|condition| matches!(condition, Condition::NotZero(_)));
    let mentioned = unequal.flat_map(Condition::forms).flat_map(|form| &form.terms).map(|term| term.0);
    let candidates: BTreeSet<u32> = mentioned.chain(model.indicators.keys().map(|key| key.0)).collect();
    let (candidates, mut groups) = (Vec::from_iter(candidates.into_iter().take(MOST)), Vec::new());
    let mut covered = rustc_hash::FxHashSet::default();
    for (place, &one) in candidates.iter().enumerate() {
        for &other in &candidates[place + 1..] {
            if groups.len() >= MOST || covered.contains(&(one, other)) || !apart.differ(one, other) {
                continue;
            }
            let mut group = vec![one, other];
            for &third in candidates.iter().filter(|&&third| third != one && third != other) {
                if group.iter().all(|&member| apart.differ(member.min(third), member.max(third))) {
                    group.push(third);
                }
            }
            group.sort_unstable();
            covered.extend(group.iter().flat_map(|&one| group.iter().map(move |&other| (one, other))));
            groups.push(group);
        }
    }
    groups
}

pub(super) fn find(model: &Model) -> Vec<Block> {
    if model.conditions.is_empty() && model.indicators.is_empty() {
        return Vec::new();
    }
    let (mut apart, mut sets) = (Apart::of(model), BTreeSet::new());
    for group in groups(model, &mut apart) {
        let counts: [&dyn Fn(u32) -> i64; 2] =
            [&|member| model.value.coefficient(member), &|member| apart.incidence.rules(member).len() as i64];
        for count in counts {
            for level in BTreeSet::from_iter(group.iter().map(|&member| count(member))) {
                let (above, below) = group.iter().partition(|&&member| count(member) >= level);
                sets.extend::<[Vec<u32>; 2]>([above, below]);
            }
        }
        if group.len() <= FEW {
            sets.extend(
                (1..)
                    .zip(&group)
                    .flat_map(|(next, &one)| group[next..].iter().map(move |&other| vec![one, other])),
            );
        }
        for rule in group.iter().flat_map(|&member| apart.incidence.rules(member)) {
            sets.insert(
                rule.terms.iter().map(|term| term.0).filter(|member| group.contains(member)).collect(),
            );
        }
    }
    let blocks = |cells: Vec<u32>| {
        let Span { low, high } = apart.sums(&cells);
        // More numbers than their range has give two limits that contradict each other.
        let limits =
            if high.is_some() && low > high { vec![(low, None), (None, high)] } else { vec![(low, high)] };
        limits.into_iter().map(move |(least, most)| Block {
            cells: cells.clone(),
            least,
            most,
            reason: Reason::Different,
        })
    };
    let blocks = sets.into_iter().filter(|set| set.len() > 1).flat_map(blocks);
    blocks.filter(|block| block.least.or(block.most).is_some()).collect()
}
