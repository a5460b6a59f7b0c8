//! Betters a large example one patch at a time.
//!
//! The variables outside a small square keep their values, and those inside are sought afresh by local search. A patch that is
//! only as good is kept too, so that the flaws of an example wander until they meet.

use impasse_algo::Stopped;
use impasse_puzzle::best::{Incidence, Rule};
use impasse_puzzle::moves::{Form, Span};

use super::walk::Walk;
use super::{Attempt, Wanted};

/// With fewer places than this, the whole is searched as well as a patch.
const LARGE: usize = 150;
/// The steps for one patch.
const STEPS: u64 = 100_000;

pub(super) fn improve(at: &mut Attempt<'_>) -> Result<(), Stopped> {
    let (Some((_, mut values)), Wanted::Best(_)) = (at.example.clone(), at.wanted) else { return Ok(()) };
    let (model, by_place) = (at.model, at.layout.by_place(0..values.len() as u32));
    if by_place.len() < LARGE || model.spans.iter().any(|span| span.width().is_none()) {
        return Ok(());
    }
    let (incidence, places) = (Incidence::of(model), Vec::from_iter(by_place.keys().copied()));
    let mut random = fastrand::Rng::with_seed(at.budget.seed().wrapping_add(at.turn.into()));
    for _ in 0..4 * at.effort() / STEPS {
        at.budget.check()?;
        let ((row, column), reach) = (places[random.usize(..places.len())], random.i32(2..=4));
        let near = (row - reach..=row + reach)
            .flat_map(|row| by_place.range((row, column - reach)..=(row, column + reach)));
        let mut patch = Vec::from_iter(near.flat_map(|(_, variables)| variables).copied());
        patch.sort_unstable();
        let inside =
            |terms: &[(u32, i64)]| {
                Vec::from_iter(terms.iter().filter_map(|(variable, times)| {
                    Some((patch.binary_search(variable).ok()? as u32, *times))
                }))
            };
        let mut own = Vec::from_iter(patch.iter().map(|&variable| values[variable as usize]));
        let local = |rule: &Rule| {
            let part = Form { terms: inside(&rule.terms), constant: 0 };
            let outside = rule.form().value(&values, &[]).ok()?.checked_sub(part.value(&own, &[]).ok()?)?;
            Rule::of(&Form { constant: outside, ..part }, rule.span).ok()
        };
        let mut seen = rustc_hash::FxHashSet::default();
        let rules = patch
            .iter()
            .flat_map(|&variable| incidence.rules(variable))
            .filter(|rule| seen.insert(std::ptr::from_ref(**rule)));
        let rules: Vec<Rule> = rules.map(|rule| local(rule)).collect::<Option<_>>().ok_or(Stopped)?;
        let gains = (0..).zip(&patch).map(|(place, &variable)| (place, model.value.coefficient(variable)));
        let value = Form::of(gains.collect(), 0).map_err(|_| Stopped)?;
        // A bit that is 0 and that the outside keeps from being 1 is only in the way.
        let mut spans = Vec::from_iter(patch.iter().map(|&variable| model.span(variable)));
        let is_shut = |rule: &&Rule| {
            rule.span.high == Some(0)
                && rule.terms.iter().all(|&(at, times)| times > 0 && model.is_bit(patch[at as usize]))
        };
        rules
            .iter()
            .filter(is_shut)
            .flat_map(|rule| &rule.terms)
            .for_each(|term| spans[term.0 as usize] = Span::between(0, 0));
        let before = value.value(&own, &[]).map_err(|_| Stopped)?;
        let mut walk = Walk::new(rules, spans, &value, random.u64(..)).ok_or(Stopped)?;
        let mut meter = at.budget.meter(&at.task).limited(STEPS);
        for low in before.. {
            walk.claim(Span { low: Some(low), high: None });
            let Ok(found) = walk.solve(&mut meter) else { break };
            own = found.to_vec();
        }
        patch.iter().zip(&own).for_each(|(&variable, &value)| values[variable as usize] = value);
        if value.value(&own, &[]) != Ok(before) {
            at.offer(values.clone());
        }
        if at.is_settled() {
            break;
        }
    }
    Ok(())
}
