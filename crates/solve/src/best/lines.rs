//! Either every line has something in it, or one is empty; and a count rules out each.
//!
//! That is the argument for rooks that attack every square. It costs a linear programme for each line, and stops at the first
//! that fails.

use std::collections::BTreeMap;

use impasse_algo::Stopped;
use impasse_puzzle::best::{Block, Ending, Reason, Rule};

use super::{Attempt, relaxation};

pub(super) fn refute(at: &mut Attempt<'_>) -> Result<(), Stopped> {
    let (claim, model) = (at.claim(), at.model);
    let is_count =
        model.value.terms.iter().all(|&(cell, times)| times == -1 && model.span(cell).low == Some(0));
    if !is_count || claim.low.is_none() || at.is_settled() || at.tried_on[1] == Some(claim) {
        return Ok(());
    }
    let by_place = at.layout.by_place(model.value.terms.iter().map(|term| term.0));
    'directions: for is_row in [true, false] {
        let mut lines: BTreeMap<i32, Vec<u32>> = BTreeMap::new();
        for (&(row, column), cells) in &by_place {
            lines.entry(if is_row { row } else { column }).or_default().extend(cells);
        }
        if claim.contains(model.value.constant.saturating_sub(lines.len() as i64))
            || lines.len() == by_place.len()
        {
            continue;
        }
        let (mut facts, mut blocks) = (at.facts(claim)?, at.blocks.clone());
        let (own, mut all) = (facts.all().count() as u32, vec![(facts.claim(), 1)]);
        for (number, mut cells) in (own..).zip(lines.into_values()) {
            cells.sort_unstable();
            let mut block = Block { cells, least: Some(1), most: None, reason: Reason::Exclusive };
            facts.further.push(Rule::on(block.cells.iter().copied(), block.denied().ok_or(Stopped)?));
            let Some(mut weights) = relaxation::refute(&facts, &mut at.meter(20))? else {
                continue 'directions;
            };
            facts.further.pop();
            weights.iter_mut().filter(|term| term.0 == own).for_each(|term| term.0 = number);
            block.reason = Reason::Otherwise(weights);
            blocks.push(block);
            all.push((number, 1));
        }
        at.refuted_with(claim, blocks, Ending::Sum(all));
        break;
    }
    at.tried_on[1] = Some(claim);
    Ok(())
}
