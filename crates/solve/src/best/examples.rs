//! Where the local search looks for examples: in order, among those that repeat or are symmetric, and then anywhere.
//!
//! A periodic or symmetric example has few classes of variables, so it is found sooner, and it reads better.

use impasse_algo::Stopped;
use impasse_algo::separation::fold;
use impasse_check::best::Facts;
use impasse_puzzle::best::{Model, Rule};
use impasse_puzzle::moves::{Form, Span};
use rustc_hash::FxHashSet;

use super::layout::Classes;
use super::walk::Walk;
use super::{Attempt, Wanted, boxed, excess};

/// Offers better and better examples, until the steps run out.
fn climb(
    at: &mut Attempt<'_>,
    walk: &mut Walk,
    classes: Option<&Classes>,
    steps: u64,
) -> Result<(), Stopped> {
    let (budget, task) = (at.budget, at.task.clone());
    let mut meter = budget.meter(&task).limited(steps);
    while !at.is_settled() {
        walk.claim(Rule::of(&at.model.value, at.claim()).map_err(|_| Stopped)?.span);
        if walk.solve(&mut meter).is_err() {
            break;
        }
        if matches!(at.wanted, Wanted::Best(_)) {
            walk.raise();
        }
        let before = at.claim();
        at.offer(classes.map_or_else(
            || walk.values.clone(),
            |classes| classes.iter().map(|&class| walk.values[class as usize]).collect(),
        ));
        if at.claim() == before || meter.spend(8 * walk.values.len() as u64).is_err() {
            break;
        }
    }
    budget.check()
}

fn whole(at: &Attempt<'_>) -> Option<Walk> {
    let spans = boxed(&Facts::new(at.model, at.claim()).ok()?, at.turn);
    Walk::new(at.model.rules.clone(), spans, &at.model.value, at.budget.seed().wrapping_add(at.turn.into()))
}

pub(super) fn greedy(at: &mut Attempt<'_>) -> Result<(), Stopped> {
    let Some(mut walk) = at.model.is_linear().then(|| whole(at)).flatten() else { return Ok(()) };
    walk.sweep(&mut at.meter(1_000))?;
    if walk.broken.is_empty() {
        if matches!(at.wanted, Wanted::Best(_)) {
            walk.raise();
        }
        at.offer(walk.values.clone());
    }
    at.walk = Some(walk);
    Ok(())
}

/// Goes on with the walk of earlier turns; and walks afresh from the best example.
pub(super) fn further(at: &mut Attempt<'_>) -> Result<(), Stopped> {
    if let Some(mut walk) = at.walk.take() {
        climb(at, &mut walk, None, 2 * at.effort())?;
        at.walk = Some(walk);
    }
    if at.is_settled() {
        return Ok(());
    }
    let Some(mut walk) = whole(at) else { return Ok(()) };
    at.example.iter().for_each(|(_, values)| walk.go_to(values));
    climb(at, &mut walk, None, at.effort())
}

pub(super) fn patterned(at: &mut Attempt<'_>) -> Result<(), Stopped> {
    let (layout, model) = (at.layout, at.model);
    if layout.places.len() != model.spans.len() {
        return Ok(());
    }
    let size: u64 = model.rules.iter().map(|rule| 4 + rule.terms.len() as u64).sum();
    let areas = [1..=4, 5..=8, 9..=12, 13..=16, 17..=20, 21..=25][at.turn as usize].clone();
    let periods =
        areas.filter(|&area| 4 * area as usize <= model.spans.len()).flat_map(|area| layout.periods(area));
    let symmetric = layout.orbits().into_iter().map(|classes| (classes, at.effort() / 2)).collect::<Vec<_>>();
    let spans = boxed(&Facts::new(model, at.claim()).map_err(|_| Stopped)?, at.turn);
    for (classes, steps) in periods.map(|classes| (classes, (4 * size).min(60_000))).chain(symmetric) {
        at.budget.check()?;
        if at.is_settled() {
            break;
        }
        if let Some(mut walk) = folded(model, &spans, &classes, at.budget.seed().wrapping_add(at.turn.into()))
        {
            climb(at, &mut walk, Some(&classes), steps)?;
        }
    }
    Ok(())
}

/// The walk among examples in which the variables of each class are equal, unless plainly there is none.
fn folded(model: &Model, spans: &[Span], classes: &Classes, seed: u64) -> Option<Walk> {
    let merged = |terms: &[(u32, i64)]| fold(terms.iter().copied(), |variable| classes[variable as usize]);
    let mut shared = Model::default();
    for (&class, &span) in classes.iter().zip(spans) {
        match shared.spans.get_mut(class as usize) {
            Some(kept) => *kept = Span { low: kept.low.max(span.low), high: kept.high.min(span.high) },
            None => shared.spans.push(span),
        }
    }
    let (mut rules, mut seen) = (Vec::new(), FxHashSet::default());
    for rule in model.rules.iter().map(|rule| Rule { terms: merged(&rule.terms), span: rule.span }) {
        if !seen.contains(&rule) {
            let range = shared.range(&rule.form());
            if excess(rule.span, range.low?) > 0 || excess(rule.span, range.high?) < 0 {
                return None;
            }
            seen.insert(rule.clone());
            rules.push(rule);
        }
    }
    Walk::new(rules, shared.spans, &Form { terms: merged(&model.value.terms), constant: 0 }, seed)
}

/// Replaces an example that has no pattern by one as good that has, if one is soon found.
pub(super) fn prefer_pattern(at: &mut Attempt<'_>) -> Result<(), Stopped> {
    const LARGEST: usize = 400;
    if !at.model.is_linear() || at.model.spans.len() > LARGEST {
        return Ok(());
    }
    let Some((value, values)) = &at.example else { return Ok(()) };
    let is_kept = |classes: Classes| {
        let mut first = rustc_hash::FxHashMap::default();
        classes.iter().zip(values).all(|(class, value)| *first.entry(class).or_insert(value) == value)
    };
    if (1..=4).flat_map(|area| at.layout.periods(area)).chain(at.layout.orbits()).any(is_kept) {
        return Ok(());
    }
    let mut other =
        Attempt::new(at.model, at.layout, Wanted::Within(Span::between(*value, *value)), at.budget);
    patterned(&mut other)?;
    at.example = other.example.or(at.example.take());
    Ok(())
}
