//! The bound that a book prints: whole blocks, each counted once, that meet the example exactly.
//!
//! Such a bound uses only facts that the example makes tight, and must cancel each variable or leave it at the end where
//! the example has it. Those are linear rules on the choice of facts, so the search for examples finds the choice. If no
//! choice covers each cell once, twice to four times is tried.

use impasse_algo::Stopped;
use impasse_check::best::Facts;
use impasse_puzzle::best::{Block, Bound, Combination, Ending, Reason, Rule};
use impasse_puzzle::moves::{Form, Span};

use super::cliques::is_clique;
use super::relaxation::closes;
use super::walk::Walk;
use super::{Attempt, Wanted};

pub(super) fn refute(at: &mut Attempt<'_>) -> Result<(), Stopped> {
    let (Some((_, example)), Wanted::Best(_)) = (at.example.clone(), at.wanted) else { return Ok(()) };
    let facts = at.facts(at.claim())?;
    let known = match &at.ceiling {
        Some((_, Bound { by: Ending::Sum(weights), blocks })) if at.is_settled() => {
            let times = weights.iter().find(|term| term.0 == facts.claim()).map_or(1, |term| term.1);
            let is_plain =
                weights.iter().all(|&(number, weight)| number == facts.claim() || weight.abs() == 1);
            if weights.len() == 1 || blocks.iter().any(|block| matches!(block.reason, Reason::Otherwise(_))) {
                return Ok(());
            }
            // A count with no weights, which has the symmetry of the question, gives way only to a partition.
            if is_plain { 1 } else { times }
        }
        _ => 1,
    };
    for (times, is_exact) in (1..=known.min(4)).flat_map(|times| [(times, true), (times, false)]) {
        if let Some(weights) = choice(at, &facts, &example, times, is_exact)? {
            let blocks = at.blocks.clone();
            let (blocks, weights) =
                if at.layout.is_of_cells { trimmed(&facts, blocks, weights) } else { (blocks, weights) };
            at.refuted_with(at.claim(), blocks, Ending::Sum(weights));
            break;
        }
    }
    Ok(())
}

/// Weights of 1 for some tight facts, beside `times` for the claim. If `is_exact`, they cancel each variable that is not 0.
fn choice(
    at: &Attempt<'_>,
    facts: &Facts<'_>,
    example: &[i64],
    times: i64,
    is_exact: bool,
) -> Result<Option<Combination>, Stopped> {
    let model = facts.model;
    let mut tight: Vec<(u32, i64, &Rule)> = Vec::new();
    // Of equal choices the first is taken, and a block reads better than a rule.
    let blocks = (facts.claim()..).zip(&facts.further).skip(1);
    for (number, fact) in blocks.chain((0..).zip(&model.rules)) {
        let sum = fact.form().value(example, &[]).ok();
        tight.extend(
            [(1, fact.span.low), (-1, fact.span.high)]
                .iter()
                .filter(|end| end.1 == sum)
                .map(|end| (number, end.0, fact)),
        );
    }
    let mut columns = vec![Vec::new(); model.spans.len()];
    for (place, &(_, sign, fact)) in (0..).zip(&tight) {
        fact.terms
            .iter()
            .for_each(|&(variable, times)| columns[variable as usize].push((place, sign * times)));
    }
    let rule = |((variable, terms), &value): ((u32, Combination), &i64)| {
        let (span, cancelling) =
            (model.span(variable), Some(model.value.coefficient(variable).saturating_mul(-times)));
        let is_free =
            |end: Option<i64>| end == Some(value) && (value == 0 || !is_exact || span.fixed().is_some());
        let end = |own: Option<i64>| if is_free(own) { None } else { cancelling };
        let span = Span { low: end(span.low), high: end(span.high) };
        Rule { terms, span }
    };
    let rules: Vec<Rule> = (0..).zip(columns).zip(example).map(rule).collect();
    if rules.iter().any(|rule| rule.terms.is_empty() && !rule.span.contains(0)) {
        return Ok(None);
    }
    let steps = 100_000 + 60 * rules.iter().map(|rule| rule.terms.len() as u64).sum::<u64>();
    let Some(mut walk) = Walk::new(rules, vec![Span::between(0, 1); tight.len()], &Form::default(), 0) else {
        return Ok(None);
    };
    let mut meter =
        at.budget.meter("looking for a simpler bound").limited(steps * if times == 1 { 8 } else { 2 });
    let Ok(chosen) = walk.sweep(&mut meter).and_then(|()| walk.solve(&mut meter)) else {
        return at.budget.check().map(|()| None);
    };
    let chosen = tight
        .iter()
        .zip(chosen)
        .filter(|&(_, &is_chosen)| is_chosen == 1)
        .map(|(&(number, sign, _), _)| (number, sign));
    let weights = impasse_algo::separation::fold(chosen.chain([(facts.claim(), times)]), |number| number);
    Ok(closes(facts, &weights, |variable| model.span(variable)).then_some(weights))
}

/// The same bound with each cell that is counted too often taken out of the later cliques that have it.
fn trimmed(facts: &Facts<'_>, mut blocks: Vec<Block>, mut weights: Combination) -> (Vec<Block>, Combination) {
    let Ok(mut sum) = facts.sum(&weights) else { return (blocks, weights) };
    let cells = |&(number, _): &(u32, i64)| {
        let is_of_bits =
            |fact: &&Rule| is_clique(fact) && fact.terms.iter().all(|term| facts.model.is_bit(term.0));
        let block = number.checked_sub(facts.claim() + 1).map(|place| &blocks[place as usize]);
        let is_exclusive =
            number != facts.claim() && block.is_none_or(|block| block.reason == Reason::Exclusive);
        if !is_exclusive {
            return None;
        }
        let fact = facts.get(number).filter(is_of_bits)?;
        Some(Vec::from_iter(fact.terms.iter().map(|term| term.0)))
    };
    let mut cliques =
        Vec::from_iter(weights.iter().map(cells).zip(0..).filter_map(|(cells, place)| Some((cells?, place))));
    cliques.sort_unstable();
    for (whole, place) in cliques.into_iter().rev() {
        let mut is_spare = |cell: &u32| {
            sum.terms.get_mut(cell).filter(|times| **times < 0).map(|times| *times += 1).is_some()
        };
        let cells = Vec::from_iter(whole.iter().copied().filter(|cell| !is_spare(cell)));
        if !cells.is_empty() && cells != whole {
            blocks.push(Block { cells, least: None, most: Some(1), reason: Reason::Exclusive });
            weights[place] = (facts.claim() + blocks.len() as u32, -1);
        }
    }
    weights.sort_unstable();
    (blocks, weights)
}
