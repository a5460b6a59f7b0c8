//! Sums of heaps. The Grundy values are worked out from the smallest heap up, until they reach the start or have
//! repeated for long enough to go on for ever.

use impasse_algo::Budget;
use impasse_puzzle::moves::Effort;
use impasse_puzzle::play::{Heaps, Law, MAX_VALUES, Proof, Values};

use super::Solver;

/// How far values are followed in the hope that they repeat, where the start does not need them.
const HOPEFUL: usize = 1 << 13;

pub(super) fn find(solver: &Solver<'_>) -> Option<Proof> {
    with_tables(solver, true)
}

/// The plain table of one heap.
pub(super) fn of_one_heap(solver: &Solver<'_>) -> Option<Proof> {
    (solver.puzzle.is_some() && solver.system.cells.len() == 1).then(|| with_tables(solver, false))?
}

fn with_tables(solver: &Solver<'_>, may_repeat: bool) -> Option<Proof> {
    let heaps = Heaps::of(solver.system)?;
    // For each law, how many values the start needs, or `None` if it needs all.
    let mut needs = vec![Some(0); heaps.laws.len()];
    for heap in heaps.heaps(&solver.game.start)? {
        let size = heap.size.0.as_number().and_then(|size| usize::try_from(size).ok()?.checked_add(1));
        needs[heap.law] = needs[heap.law].zip(size).map(|(known, size)| size.max(known));
    }
    let proof = Proof::Grundy { tables: tables(&heaps, &needs, may_repeat, solver.budget)? };
    proof.losing_start(&solver.game).map(|_| proof)
}

/// A table for each law, which has as many values as are needed, or repeats.
pub(crate) fn tables(
    heaps: &Heaps<'_>,
    needs: &[Option<usize>],
    may_repeat: bool,
    budget: &Budget,
) -> Option<Vec<Values>> {
    let (effort, mut room) = (&mut Effort::of(300_000_000), MAX_VALUES);
    let mut tables = Vec::new();
    for (law, needed) in heaps.laws.iter().zip(needs) {
        let (needed, may_repeat) =
            (needed.filter(|&needed| needed <= room), may_repeat && !matches!(law, Law::Rules(..)));
        let most = match (needed, may_repeat) {
            (Some(needed), true) => needed.max(HOPEFUL / 16),
            (Some(needed), false) => needed,
            (None, true) => {
                if matches!(law, Law::Split(_)) {
                    HOPEFUL
                } else {
                    HOPEFUL << 7
                }
            }
            (None, false) => return None,
        };
        let mut table = Values { values: Vec::new(), repeats: None };
        while table.values.len() < most && table.repeats.is_none() {
            let length = (2 * table.values.len()).clamp(16.min(most), most);
            extend(heaps, law, &mut table.values, length, effort, budget)?;
            if let Some((from, period, length)) = may_repeat.then(|| period(law, &table.values)).flatten() {
                table.values.truncate(length);
                table.repeats = Some([from as u32, period as u32]);
            }
        }
        if table.repeats.is_none() {
            table.values.truncate(needed?);
        }
        room = room.checked_sub(table.values.len())?;
        tables.push(table);
    }
    Some(tables)
}

fn extend(
    heaps: &Heaps<'_>,
    law: &Law,
    values: &mut Vec<u32>,
    length: usize,
    effort: &mut Effort,
    budget: &Budget,
) -> Option<()> {
    // For each value, one more than the last heap from which a move left it.
    let mut marks: Vec<usize> = Vec::new();
    values.reserve_exact(length - values.len());
    for size in values.len()..length {
        heaps.options(law, size as i64, effort, |parts| {
            let value = parts.iter().fold(0, |xor, &part| xor ^ values[part as usize]) as usize;
            if value >= marks.len() {
                marks.resize(value + 1, 0);
            }
            marks[value] = size + 1;
        })?;
        values.push(marks.iter().take_while(|&&mark| mark == size + 1).count() as u32);
        if size % 1024 == 0 {
            budget.check().ok()?;
        }
    }
    Some(())
}

/// Where the values begin to repeat, after how many, and how many values show that.
fn period(law: &Law, values: &[u32]) -> Option<(usize, usize, usize)> {
    // With no move every period fits and none is shown, so each would be tried in full.
    let has_moves = match law {
        Law::Subtract(takes) => !takes.is_empty(),
        Law::Split(lengths) => !lengths.is_empty(),
        Law::Rules(..) => false,
    };
    (1..if has_moves { values.len() / 2 } else { 0 }).find_map(|period| {
        let agreeing =
            values.iter().rev().zip(values.iter().rev().skip(period)).take_while(|(one, other)| one == other);
        let from = values.len() - period - agreeing.count();
        let (from, length) = match law {
            Law::Subtract(takes) => {
                (from, from + period + takes.iter().map(|&(_, least)| least as usize).max()?)
            }
            Law::Split(lengths) => (from.max(1), 2 * (from.max(1) + period) + *lengths.last()? as usize),
            Law::Rules(..) => return None,
        };
        (length <= values.len()).then_some((from, period, length))
    })
}
