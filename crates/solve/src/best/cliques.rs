//! Sets of bits of which at most one can be 1, because each two are rivals.
//!
//! Each pair of rivals that is in no clique yet is grown greedily into one. That finds a king's 2x2 blocks and a queen's
//! lines. The work is limited, so a large dense question gets only some.

use impasse_algo::{Budget, Stopped};
use impasse_puzzle::best::{Block, Incidence, Model, Reason};
use rustc_hash::FxHashSet;

const EFFORT: u64 = 300_000_000;

pub(super) fn find(model: &Model, budget: &Budget) -> Result<Vec<Block>, Stopped> {
    let mut blocks = Vec::new();
    grow(model, budget, &mut blocks).or_else(|Stopped| budget.check())?;
    Ok(blocks)
}

fn grow(model: &Model, budget: &Budget, blocks: &mut Vec<Block>) -> Result<(), Stopped> {
    let (incidence, mut meter) = (Incidence::of(model), budget.meter("looking for blocks").limited(EFFORT));
    let indicators: FxHashSet<u32> = model.indicators.values().copied().collect();
    let mut rivals: Vec<Vec<u32>> = Vec::new();
    for bit in 0..model.spans.len() as u32 {
        meter.spend(incidence.rules(bit).iter().map(|rule| 8 * rule.terms.len() as u64).sum())?;
        rivals.push(if indicators.contains(&bit) { Vec::new() } else { incidence.rivals(bit) });
    }
    let are_rivals = |one: u32, other: &u32| rivals[one as usize].binary_search(other).is_ok();
    let stated: FxHashSet<Vec<u32>> = model
        .rules
        .iter()
        .filter(|rule| is_clique(rule))
        .map(|rule| rule.terms.iter().map(|term| term.0).collect())
        .collect();
    let mut is_covered: Vec<Vec<bool>> = rivals.iter().map(|list| vec![false; list.len()]).collect();
    for (one, own) in (0_u32..).zip(&rivals) {
        for (place, &other) in own.iter().enumerate() {
            if other < one || is_covered[one as usize][place] || !are_rivals(other, &one) {
                continue;
            }
            let mut common: Vec<u32> = own.iter().copied().filter(|third| are_rivals(other, third)).collect();
            meter.spend(8 * (own.len() + 3 * common.len().pow(2)) as u64)?;
            let unsorted = common.clone();
            common.sort_by_cached_key(|&third| {
                unsorted.iter().filter(|fourth| !are_rivals(third, fourth)).count()
            });
            let mut cells = vec![one, other];
            for third in common {
                if cells.iter().all(|member| are_rivals(third, member)) {
                    cells.push(third);
                }
            }
            cells.sort_unstable();
            for &member in &cells {
                let places =
                    cells.iter().filter_map(|other| rivals[member as usize].binary_search(other).ok());
                places.for_each(|place| is_covered[member as usize][place] = true);
            }
            if !stated.contains(&cells) {
                blocks.push(Block { cells, least: None, most: Some(1), reason: Reason::Exclusive });
            }
        }
    }
    Ok(())
}

/// Whether a rule on bits says just that at most one is 1.
pub(super) fn is_clique(rule: &impasse_puzzle::best::Rule) -> bool {
    let is_all = |sign: i64| rule.terms.iter().all(|term| term.1 == sign);
    match (rule.span.low, rule.span.high) {
        (None, Some(1)) => is_all(1),
        (Some(-1), None) => is_all(-1),
        _ => false,
    }
}
