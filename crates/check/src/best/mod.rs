//! The checker of bounds: that no values obey a model's rules together with a claim about its value.

mod blocks;
mod facts;
mod ranges;

use impasse_puzzle::best::{Aim, Bound, Combination, Ending, Extent, Model, Step};
use impasse_puzzle::moves::{Condition, Domain, Span, TooLarge};
use num_integer::Integer;

use crate::{Kernel, Rejection};
pub use blocks::Apart;
pub use facts::{Facts, Sum};
pub use ranges::{Halt, Limit, Ranges};

/// The most steps of work for all the cases of one bound. A step is about one term of one rule.
pub const MAX_WORK: u64 = 4_000_000_000;

/// The claim that the value of a model passes a limit.
pub fn passing(aim: Aim, limit: i64) -> Result<Span, TooLarge> {
    let low = limit.checked_mul(aim.sign()).and_then(|limit| limit.checked_add(1));
    Ok(Span { low: Some(low.ok_or(TooLarge)?), high: None })
}

/// Rejects what is stated of a best value, unless it is what the example and the bound give.
pub(crate) fn states(stated: &Extent, proved: &Extent, is_unfinished: bool) -> Result<(), Rejection> {
    require!(
        stated == proved,
        "`best`, `at_least` and `at_most` are not what the example and the bound give"
    );
    let has_gap = proved.at_least.is_some() || proved.at_most.is_some();
    require!(is_unfinished || !has_gap, "the example does not meet the bound, so the answer is `unfinished`");
    Ok(())
}

/// Succeeds only if no values obey the model with its value within `claim`.
pub fn refute(model: &Model, claim: Span, bound: &Bound) -> Result<(), Rejection> {
    let (mut facts, mut work) = (Facts::new(model, claim)?, 0);
    blocks::admit(&mut facts, &bound.blocks, &mut work)?;
    match &bound.by {
        Ending::Sum(weights) => below_zero(&facts, weights, |variable| model.span(variable)),
        Ending::Remainder { tight, weights } => {
            let (step, rest) = remainder(&facts, tight, weights)?;
            require!(step.gcd(&rest) != step, "the two sides of the equation can have the same remainder");
            Ok(())
        }
        Ending::Cases(steps) => cases(&facts, steps, &mut work),
        Ending::Arithmetic(refutation) => {
            let (cells, premises) = obligation(&facts)?;
            Kernel::new(&mut |_| Some(refutation.clone())).refute(&cells, &[&premises])
        }
    }
}

/// The facts and the model's conditions, as the kernel takes them.
pub fn obligation(facts: &Facts<'_>) -> Result<(Vec<Domain>, Condition), TooLarge> {
    let linear: Vec<_> = facts.all().map(|fact| fact.span.holds(&fact.form())).collect::<Result<_, _>>()?;
    let premises = Condition::all(linear.into_iter().chain(facts.model.conditions.iter().cloned()));
    Ok((facts.model.spans.iter().copied().map(Domain::within).collect(), premises))
}

fn below_zero(facts: &Facts<'_>, weights: &Combination, span: impl Fn(u32) -> Span) -> Result<(), Rejection> {
    let greatest = facts.sum(weights)?.greatest(span);
    require!(greatest.is_some_and(|greatest| greatest < 0), "the weighted facts add up to no contradiction");
    Ok(())
}

/// Two numbers, such that some multiple of the first is the second if the facts hold.
pub fn remainder(
    facts: &Facts<'_>,
    tight: &Combination,
    weights: &Combination,
) -> Result<(i128, i128), Rejection> {
    let equality = facts.equality(tight)?;
    let sum = facts.sum_with(weights, |number, fact, _| equality.of_fact(number, fact))?;
    let (mut step, mut rest) = (0_i128, sum.constant);
    for (&variable, &times) in &sum.terms {
        match equality.of_variable(variable) {
            Some(value) => {
                rest = times
                    .checked_mul(value.into())
                    .and_then(|term| rest.checked_add(term))
                    .ok_or(TooLarge)?;
            }
            None => step = step.gcd(&times),
        }
    }
    Ok((step, rest.checked_neg().ok_or(TooLarge)?))
}

/// Follows a tree of cases. Each is closed by narrowing the ranges, or by a sum.
fn cases(facts: &Facts<'_>, steps: &[Step], work: &mut u64) -> Result<(), Rejection> {
    let mut ranges = match Ranges::new(facts, MAX_WORK.saturating_sub(*work)) {
        Ok(ranges) => ranges,
        Err(Halt::Clash) if steps.is_empty() => return Ok(()),
        Err(Halt::Clash) => return Err(Rejection::new("there are steps after the last case")),
        Err(Halt::TooLarge) => {
            return Err(Rejection::new("cases need every variable to have a modest range"));
        }
    };
    let (mut steps, mut waiting) = (steps.iter(), Vec::new());
    'cases: loop {
        let mut next = match steps.next().ok_or_else(|| Rejection::new("a case is left open"))? {
            &Step::AtMost(variable, most) => Some(Limit { variable, is_most: true, value: most }),
            &Step::AtLeast(variable, least) => Some(Limit { variable, is_most: false, value: least }),
            Step::Sum(weights) => {
                below_zero(facts, weights, |variable| ranges.span(variable))?;
                ranges.work += facts.size(weights);
                None
            }
        };
        if let Some(limit) = next {
            waiting.push((ranges.mark(), limit.opposite().ok_or(TooLarge)?));
        }
        loop {
            match next.map_or(Err(Halt::Clash), |limit| ranges.assume(limit)) {
                Ok(()) => break,
                Err(Halt::Clash) => {
                    let Some((mark, other)) = waiting.pop() else { break 'cases };
                    ranges.go_back(mark).map_err(|_| TooLarge)?;
                    next = Some(other);
                }
                Err(Halt::TooLarge) => return Err(TooLarge.into()),
            }
        }
    }
    *work += ranges.work;
    require!(steps.next().is_none(), "there are steps after the last case");
    Ok(())
}
