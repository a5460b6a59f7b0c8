//! Weights for the facts, from the linear programme that lets the variables be fractions.
//!
//! Variables and facts that colour refinement cannot tell apart are merged first. That leaves the bound as it is, makes
//! the programme smaller, and gives weights with the symmetry of the question. The weights are then rounded to whole
//! numbers and added up exactly.

use std::hash::BuildHasher;

use impasse_algo::separation::fold;
use impasse_algo::simplex::{Simplex, Solved};
use impasse_algo::{Meter, Stopped};
use impasse_check::best::Facts;
use impasse_puzzle::best::{Combination, Ending, Rule};
use impasse_puzzle::moves::Span;
use num_integer::Integer;
use rustc_hash::{FxHashSet, FxSeededState};

use super::cliques::is_clique;
use super::layout::{Classes, classes};
use super::{Attempt, Wanted, partition};

/// The most entries of a tableau.
const MOST_ENTRIES: usize = 12_000_000;

/// A linear programme for some facts.
pub(super) struct Relaxed<'a> {
    facts: &'a Facts<'a>,
    pub simplex: Simplex,
    /// The facts that share each row.
    members: Vec<Vec<u32>>,
}

/// The facts other than the claim, less the pairs that a larger clique has.
fn active(facts: &Facts<'_>) -> Vec<u32> {
    let is_of_bits =
        |rule: &Rule| is_clique(rule) && rule.terms.iter().all(|term| facts.model.is_bit(term.0));
    let mut within = FxHashSet::default();
    for block in facts.further[1..].iter().filter(|block| block.terms.len() > 2 && is_of_bits(block)) {
        for (next, one) in (1..).zip(&block.terms) {
            within.extend(block.terms[next..].iter().map(|other| (one.0, other.0)));
        }
    }
    let is_within = |rule: &Rule| matches!(rule.terms[..], [one, other] if within.contains(&(one.0, other.0)) && is_clique(rule));
    let kept = (0..).zip(facts.all()).filter(|&(number, rule)| number != facts.claim() && !is_within(rule));
    kept.map(|(number, _)| number).collect()
}

/// The coarsest classes of variables and of rows such that alike ones meet each class of the others alike.
fn refined(facts: &Facts<'_>, rows: &[&Rule], meter: &mut Meter<'_>) -> Result<[Classes; 2], Stopped> {
    let (model, hasher) = (facts.model, FxSeededState::with_seed(1));
    let mixed = |class: u32, times: i64| fastrand::Rng::with_seed(hasher.hash_one((class, times))).u64(..);
    let mut of_variables =
        classes((0..).zip(&model.spans).map(|(at, span)| (span, model.value.coefficient(at))));
    let mut of_rows = classes(rows.iter().map(|row| row.span));
    loop {
        meter.spend(rows.iter().map(|row| 4 + 4 * row.terms.len() as u64).sum())?;
        let sum = |row: &Rule| {
            row.terms
                .iter()
                .map(|&(at, times)| mixed(of_variables[at as usize], times))
                .fold(0, u64::wrapping_add)
        };
        of_rows = classes(of_rows.iter().zip(rows).map(|(class, row)| (class, sum(row))));
        let mut sums = vec![0_u64; of_variables.len()];
        for (&class, row) in of_rows.iter().zip(rows) {
            row.terms.iter().for_each(|&(at, times)| {
                sums[at as usize] = sums[at as usize].wrapping_add(mixed(class, times))
            });
        }
        let finer = classes(of_variables.iter().zip(sums));
        if finer == of_variables {
            return Ok([of_variables, of_rows]);
        }
        of_variables = finer;
    }
}

impl<'a> Relaxed<'a> {
    /// The programme that makes the value greatest, or with `is_row`, that keeps to the claim. `None` if it is too large.
    pub fn new(
        facts: &'a Facts<'a>,
        is_row: bool,
        merging: Option<&mut Meter<'_>>,
    ) -> Result<Option<Self>, Stopped> {
        let (model, mut numbers) = (facts.model, active(facts));
        if merging.is_some() {
            // A count that is to be read out does without the rules that tie a number to its indicators.
            let indicators: FxHashSet<u32> = model.indicators.values().copied().collect();
            let mixes = |rule: &Rule| {
                [true, false]
                    .iter()
                    .all(|&kind| rule.terms.iter().any(|term| indicators.contains(&term.0) == kind))
            };
            numbers.retain(|&number| !facts.get(number).is_some_and(mixes));
        }
        numbers.extend(is_row.then_some(facts.claim()));
        let rows: Vec<&Rule> = numbers.iter().filter_map(|&number| facts.get(number)).collect();
        let [of_variables, of_rows] = match merging {
            Some(meter) => refined(facts, &rows, meter)?,
            None => [model.spans.len(), rows.len()].map(|count| (0..count as u32).collect()),
        };
        let [width, height] = [&of_variables, &of_rows]
            .map(|classes| classes.iter().max().map_or(0, |&last| last as usize + 1));
        if width * height > MOST_ENTRIES {
            return Ok(None);
        }
        let ends = |span: Span, far: f64| {
            [span.low.map_or(-far, |low| low as f64), span.high.map_or(far, |high| high as f64)]
        };
        let spans = rows.iter().map(|row| &row.span).chain(&model.spans);
        let far = 1e3 * spans.flat_map(|&span| ends(span, 0.0)).map(f64::abs).fold(100.0, f64::max);
        let mut variables = vec![(0.0, [0.0; 2]); width];
        for ((variable, &class), &span) in (0..).zip(&of_variables).zip(&model.spans) {
            let gain = if is_row { 0.0 } else { model.value.coefficient(variable) as f64 };
            variables[class as usize] = (variables[class as usize].0 + gain, ends(span, far));
        }
        let (mut members, mut merged) = (vec![Vec::new(); height], Vec::new());
        for ((&number, row), &class) in numbers.iter().zip(&rows).zip(&of_rows) {
            members[class as usize].push(number);
            if class as usize == merged.len() {
                let terms = fold(row.terms.iter().copied(), |variable| of_variables[variable as usize]);
                let terms = terms.into_iter().map(|(class, times)| (class as usize, times as f64));
                merged.push((terms.collect(), ends(row.span, f64::INFINITY)));
            }
        }
        Ok(Some(Self { facts, simplex: Simplex::new(&variables, &merged), members }))
    }

    /// The gain below which the claim fails, if the value is what is made greatest.
    pub fn enough(&self) -> f64 {
        self.facts.further[0].span.low.map_or(f64::NEG_INFINITY, |low| low as f64 - 0.01)
    }

    /// Whole weights near those of a solve, which `accept` takes: in lowest terms if they are simple fractions.
    pub fn whole(&self, solved: &Solved, accept: impl Fn(&Combination) -> bool) -> Option<Combination> {
        let (multipliers, claim) = match solved {
            Solved::Bounded(_, multipliers) => (multipliers, Some((self.facts.claim(), 1.0))),
            Solved::Infeasible(multipliers) => (multipliers, None),
        };
        let used = multipliers.iter().zip(&self.members).filter(|(multiplier, _)| multiplier.abs() > 1e-7);
        let shares = used.flat_map(|(multiplier, members)| {
            members.iter().map(move |&number| (number, multiplier / members.len() as f64))
        });
        let has_end = |&(number, share): &(u32, f64)| {
            self.facts
                .get(number)
                .is_some_and(|fact| if share > 0.0 { fact.span.low } else { fact.span.high }.is_some())
        };
        let mut shares: Vec<(u32, f64)> = shares.filter(has_end).chain(claim).collect();
        shares.sort_by_key(|share| share.0);
        let mut exact = 1.0;
        for &(_, share) in &shares {
            let is_whole =
                |times: &f64| (share * exact * times - (share * exact * times).round()).abs() < 1e-5;
            exact *= (1..=1_000)
                .map(f64::from)
                .take_while(|times| exact * times < 1e5)
                .find(is_whole)
                .unwrap_or(1e5);
        }
        let scaled = |scale: f64| {
            let mut weights: Combination =
                shares.iter().map(|&(number, share)| (number, (share * scale).round() as i64)).collect();
            weights.retain(|&(_, weight)| weight != 0);
            let common = weights.iter().fold(0, |common, (_, weight)| weight.gcd(&common));
            weights.iter_mut().for_each(|(_, weight)| *weight /= common);
            weights
        };
        let simple = (exact <= 60.0).then_some(exact);
        let scales =
            simple.into_iter().chain([10.0, 100.0]).chain((exact < 1e5).then_some(exact)).chain([1e4, 1e7]);
        scales.map(scaled).find(accept)
    }
}

/// Whether a sum is below 0 within some ranges.
pub(super) fn closes(facts: &Facts<'_>, weights: &Combination, span: impl Fn(u32) -> Span) -> bool {
    facts.sum(weights).ok().and_then(|sum| sum.greatest(span)).is_some_and(|greatest| greatest < 0)
}

/// Weights that refute the facts with their claim, if there are any.
pub(super) fn refute(facts: &Facts<'_>, meter: &mut Meter<'_>) -> Result<Option<Combination>, Stopped> {
    let Some(mut relaxed) = Relaxed::new(facts, true, Some(meter))? else { return Ok(None) };
    Ok(match relaxed.simplex.solve(f64::NEG_INFINITY, meter)? {
        Solved::Bounded(..) => None,
        solved => {
            relaxed.whole(&solved, |weights| closes(facts, weights, |variable| facts.model.span(variable)))
        }
    })
}

/// The count that takes every rule once, which needs no programme: each variable is in at most, or at least, so many rules.
fn weigh_evenly(at: &mut Attempt<'_>) -> Option<()> {
    let model = at.model;
    let Wanted::Best(_) = at.wanted else { return None };
    let sign = model.value.terms.first()?.1.signum();
    let opposing = |(number, rule): (u32, &Rule)| {
        let weight = -sign * rule.terms.first()?.1.signum();
        (if weight > 0 { rule.span.low } else { rule.span.high }).map(|_| (number, weight))
    };
    let mut weights: Combination = (0..).zip(&model.rules).filter_map(opposing).collect();
    let facts = Facts::new(model, Span { low: Some(0), high: None }).ok()?;
    let counts = facts.sum(&weights).ok()?.terms.into_values().map(i128::abs);
    let times = i64::try_from(if sign < 0 { counts.max() } else { counts.min() }?).ok()?;
    weights.push((facts.claim(), times));
    let greatest = facts.sum(&weights).ok()?.greatest(|variable| model.span(variable))?;
    let high = i64::try_from(greatest.div_euclid(times.into())).ok()?;
    if at.ceiling.as_ref().is_none_or(|(known, _)| high < *known) {
        at.refuted(Span { low: Some(high.checked_add(1)?), high: None }, Ending::Sum(weights));
    }
    Some(())
}

/// Lowers the ceiling as far as weights can, or refutes the question. A large question tries an even count and a partition first.
pub(super) fn weigh(at: &mut Attempt<'_>) -> Result<(), Stopped> {
    const LARGE: usize = 400;
    if at.model.spans.len() > LARGE && at.turn == 0 {
        weigh_evenly(at);
        partition::refute(at).or_else(|Stopped| at.budget.check())?;
        if at.is_settled() {
            return Ok(());
        }
    }
    let (facts, model) = (at.facts(at.claim())?, at.model);
    let mut meter = at.meter(400);
    let found = match at.wanted {
        Wanted::Within(claim) => refute(&facts, &mut meter)?.map(|weights| (claim, weights)),
        Wanted::Best(_) => match Relaxed::new(&facts, false, Some(&mut meter))? {
            None => None,
            Some(mut relaxed) => {
                let solved = relaxed.simplex.solve(f64::NEG_INFINITY, &mut meter)?;
                let low = match solved {
                    Solved::Bounded(gain, _) => {
                        ((gain + 1e-4).floor() as i64).checked_add(model.value.constant.saturating_add(1))
                    }
                    Solved::Infeasible(_) => None,
                };
                let claim = Span { low, high: None };
                let claimed = at.facts(claim)?;
                let weights = relaxed
                    .whole(&solved, |weights| closes(&claimed, weights, |variable| model.span(variable)));
                let is_lower = at.ceiling.as_ref().is_none_or(|(high, _)| low <= Some(*high));
                if is_lower { weights.map(|weights| (claim, weights)) } else { None }
            }
        },
    };
    at.weighed = Some(at.blocks.len());
    if let Some((claim, weights)) = found {
        at.refuted(claim, Ending::Sum(weights));
    }
    Ok(())
}
