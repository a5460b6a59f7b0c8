//! Small blocks, each with the best that it can hold by itself, found by exhaustion.
//!
//! The blocks are the parts of the question that no rule joins, and then the rectangles of one size after another, in every
//! place. Blocks that are alike are settled once. After each size the weights are sought again.

use impasse_algo::Stopped;
use impasse_check::best::Facts;
use impasse_puzzle::best::{Block, Incidence, Model, Reason, Step};
use impasse_puzzle::moves::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::branching::{Decision, Guide, decide};
use super::{Attempt, relaxation};

/// Each size, after the first turn that tries it. Size 0 stands for the parts.
const SIZES: [(u32, [i32; 2]); 9] = [
    (0, [0, 0]),
    (0, [2, 2]),
    (0, [2, 3]),
    (1, [3, 3]),
    (1, [2, 4]),
    (2, [3, 4]),
    (2, [4, 4]),
    (3, [2, 8]),
    (4, [5, 5]),
];
/// The most cells of a part.
const LARGEST: usize = 40;
/// The most steps of all the blocks' proofs.
const MOST_STEPS: usize = 500_000;

pub(super) fn refute(at: &mut Attempt<'_>, turn: u32) -> Result<(), Stopped> {
    let terms = &at.model.value.terms;
    let Some(sign) = terms.first().map(|term| term.1.signum()) else { return Ok(()) };
    let cells: Vec<u32> = terms.iter().filter(|term| term.1.signum() == sign).map(|term| term.0).collect();
    let incidence = Incidence::of(at.model);
    while let Some(&(_, size)) = SIZES.get(at.windows).filter(|size| size.0 <= turn && !at.is_settled()) {
        at.windows += 1;
        let candidates =
            if size == [0, 0] { parts(&incidence, &cells) } else { rectangles(at, &cells, size) };
        let (mut known, mut blocks, mut steps) = (FxHashMap::default(), Vec::new(), 0);
        for cells in candidates {
            at.budget.check()?;
            let within = incidence.within(&cells);
            if !known.contains_key(&within) {
                known.insert(within.clone(), settled(at, &within, sign));
            }
            if let Some((end, proof)) = &known[&within] {
                steps += proof.len();
                let [least, most] = [sign < 0, sign > 0].map(|is_this| is_this.then_some(*end));
                blocks.extend((steps <= MOST_STEPS).then(|| Block {
                    cells,
                    least,
                    most,
                    reason: Reason::Cases(proof.clone()),
                }));
            }
        }
        if !blocks.is_empty() {
            let before = (at.blocks.len(), at.ceiling.as_ref().map(|ceiling| ceiling.0));
            at.admit(blocks);
            relaxation::weigh(at).or_else(|Stopped| at.budget.check())?;
            // Blocks that lower nothing would only slow the branching.
            if at.ceiling.as_ref().map(|ceiling| ceiling.0) == before.1 {
                at.blocks.truncate(before.0);
                at.weighed = at.weighed.min(Some(before.0));
            }
        }
    }
    Ok(())
}

fn parts(incidence: &Incidence<'_>, cells: &[u32]) -> Vec<Vec<u32>> {
    let (mut left, mut parts) = (FxHashSet::from_iter(cells.iter().copied()), Vec::new());
    for first in cells {
        let (mut part, mut next) = (Vec::from_iter(left.take(first)), 0);
        while let Some(&cell) = part.get(next) {
            part.extend(
                incidence
                    .rules(cell)
                    .iter()
                    .flat_map(|rule| &rule.terms)
                    .filter_map(|term| left.take(&term.0)),
            );
            next += 1;
        }
        part.sort_unstable();
        parts.extend(((3..=LARGEST).contains(&part.len()) && part.len() < cells.len()).then_some(part));
    }
    parts
}

/// The cells of each rectangle of a size, either way round, as far as they are on the board. In a row, a run as large.
fn rectangles(at: &Attempt<'_>, cells: &[u32], [height, width]: [i32; 2]) -> Vec<Vec<u32>> {
    let by_place = at.layout.by_place(cells.iter().copied());
    let is_flat = by_place.keys().all(|place| place.0 == 0);
    let sizes = if is_flat { [[1, height * width]; 2] } else { [[height, width], [width, height]] };
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    for [height, width] in sizes {
        for &(top, left) in by_place.keys() {
            let places =
                (top..top + height).flat_map(|row| (left..left + width).map(move |column| (row, column)));
            let mut window: Vec<u32> =
                places.filter_map(|place| by_place.get(&place)).flatten().copied().collect();
            window.sort_unstable();
            if window.len() > 2 && 2 * window.len() <= cells.len() && seen.insert(window.clone()) {
                found.push(window);
            }
        }
    }
    found
}

/// The greatest sum of a block, or for a negative sign the least, with the cases that show it; unless the rules do nothing.
fn settled(at: &Attempt<'_>, within: &Model, sign: i64) -> Option<(i64, Vec<Step>)> {
    let (range, mut meter) = (within.range(&within.value), at.meter(4));
    let [mut end, furthest] = if sign > 0 { [range.low?, range.high?] } else { [range.high?, range.low?] };
    while end != furthest && !within.rules.is_empty() {
        let beyond = Some(end + sign);
        let claim =
            if sign > 0 { Span { low: beyond, high: None } } else { Span { low: None, high: beyond } };
        match decide(&Facts::new(within, claim).ok()?, Guide::Clashes, None, &mut meter).ok()? {
            Decision::Example(values) => end = values.iter().sum(),
            Decision::Refuted(steps) => return Some((end, steps)),
            Decision::Unbounded => return None,
        }
    }
    None
}
