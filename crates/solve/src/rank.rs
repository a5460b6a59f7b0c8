//! A weighted sum that every move of a sample lowers, for games and for processes that must stop.
//!
//! It is made of *slacks*, sums that have a floor, and no weight is negative; so it has a floor too. The weights come from
//! Farkas' lemma. Most moves follow from a few, so only those that the weights so far fail on are given to the linear
//! programme. The result is a guess until the checker has seen it lowered by every move.

use impasse_algo::Budget;
use impasse_algo::separation::{Combination, inequality, value};
use impasse_puzzle::moves::Form;
use indexmap::IndexSet;

/// The most slacks times changes that are worked out.
const MOST_ENTRIES: usize = 4_000_000;
/// The most changes that one round adds to the programme, and the most rounds.
const EACH_ROUND: usize = 200;
const MOST_ROUNDS: usize = 8;

/// What a change of the cells adds to a sum.
pub fn added(sum: &Form, change: &[(u32, i64)]) -> i128 {
    let terms = change.iter().map(|&(cell, by)| i128::from(sum.coefficient(cell)) * i128::from(by));
    terms.fold(0, i128::saturating_add)
}

/// What a change adds to each slack, in lowest terms.
fn rises(slacks: &[Form], change: &[(u32, i64)]) -> Option<Combination> {
    let rises: Vec<i64> =
        slacks.iter().map(|slack| added(slack, change).try_into().ok()).collect::<Option<_>>()?;
    let rises = Form::of(Form::weighted(&rises).terms, 0).ok()?;
    let divisor = rises.step(0);
    Some(rises.terms.into_iter().map(|(slack, rise)| (slack, rise / divisor)).collect())
}

/// A sum of multiples of some slacks, with small weights, that each of some changes of the cells lowers.
pub fn falling(slacks: &[Form], changes: &[Combination], budget: &Budget) -> Option<Form> {
    if slacks.len() * changes.len() > MOST_ENTRIES {
        return None;
    }
    let all: IndexSet<Combination> =
        changes.iter().map(|change| rises(slacks, change)).collect::<Option<_>>()?;
    if all.iter().any(|rises| rises.iter().all(|&(_, rise)| rise > 0)) {
        return None;
    }
    let not_negative = Vec::from_iter((0..slacks.len() as u32).map(|slack| vec![(slack, 1)]));
    let size =
        |weights: &[i64]| weights.iter().map(|weight| weight.unsigned_abs()).fold(0, u64::saturating_add);
    let (mut weights, mut heeded) = (vec![0; slacks.len()], Vec::new());
    let mut rounds = 0..MOST_ROUNDS;
    loop {
        let before = heeded.len();
        heeded.extend(all.iter().filter(|rises| value(rises, &weights) >= 0).take(EACH_ROUND).cloned());
        if heeded.len() == before {
            return Form::sum(weights.into_iter().zip(slacks)).ok();
        }
        rounds.next()?;
        weights = inequality(slacks.len(), &not_negative, &heeded, size, budget).ok()??;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rank_is_found_wherever_small_weights_make_one() {
        let (mut random, mut found) = (fastrand::Rng::with_seed(1), 0);
        let slacks = [0, 1, 2].map(Form::variable);
        for _ in 0..200 {
            let changes =
                Vec::from_iter((0..3).map(|_| Vec::from_iter((0..3).map(|cell| (cell, random.i64(-2..=2))))));
            let lowers = |weights: [i64; 3]| {
                changes.iter().all(|change| {
                    change.iter().zip(weights).map(|(term, weight)| term.1 * weight).sum::<i64>() < 0
                })
            };
            match falling(&slacks, &changes, &Budget::default()) {
                Some(rank) => {
                    found += 1;
                    let weights = [0, 1, 2].map(|cell| rank.coefficient(cell));
                    assert!(lowers(weights) && weights.iter().all(|&weight| weight >= 0), "{changes:?}");
                }
                None => assert!(!(0..1_000).any(|n| lowers([n / 100, n / 10 % 10, n % 10])), "{changes:?}"),
            }
        }
        assert!((20..180).contains(&found));
    }
}
