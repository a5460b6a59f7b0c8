//! A sum of equations whose two sides cannot have the same remainder.
//!
//! The equations are those of the question, or else those that must hold for a value to reach its ceiling exactly. Such a
//! sum exists just when they have no solution in integers of any size, which a lattice decides.

use impasse_algo::separation::{Invariants, clutter};
use impasse_algo::{Meter, Stopped};
use impasse_check::best::{Facts, remainder};
use impasse_puzzle::best::{Block, Bound, Combination, Ending};
use impasse_puzzle::moves::Span;
use num_integer::Integer;

use super::Attempt;

pub(super) fn refute(at: &mut Attempt<'_>) -> Result<(), Stopped> {
    if at.example.is_none() && at.tried_on[0].is_none() {
        let found = weights(&at.facts(at.claim())?, &Vec::new(), &mut at.meter(100))?;
        at.tried_on[0] = Some(at.claim());
        if let Some(weights) = found {
            at.refuted(at.claim(), Ending::Remainder { tight: Vec::new(), weights });
            return Ok(());
        }
    }
    let Some((high, Bound { blocks, by: Ending::Sum(tight) })) = at.ceiling.clone() else { return Ok(()) };
    let claim = Span { low: Some(high), high: None };
    if at.tried_on[0] == Some(claim) {
        return Ok(());
    }
    let mut facts = Facts::new(at.model, claim).map_err(|_| Stopped)?;
    facts.further.extend(blocks.iter().map(Block::rule));
    let found = weights(&facts, &tight, &mut at.meter(20))?;
    at.tried_on[0] = Some(claim);
    if let Some(weights) = found {
        at.refuted_with(claim, blocks, Ending::Remainder { tight, weights });
    }
    Ok(())
}

fn weights(
    facts: &Facts<'_>,
    tight: &Combination,
    meter: &mut Meter<'_>,
) -> Result<Option<Combination>, Stopped> {
    let Ok(equality) = facts.equality(tight) else { return Ok(None) };
    let (mut numbers, mut sides) = (Vec::new(), Vec::new());
    let mut columns = vec![Vec::new(); facts.model.spans.len()];
    for (number, fact) in (0..).zip(facts.all()) {
        let Some(mut side) = equality.of_fact(number, fact) else { continue };
        for &(variable, times) in &fact.terms {
            match equality.of_variable(variable) {
                Some(value) => side = side.saturating_sub(times.saturating_mul(value)),
                None => columns[variable as usize].push((numbers.len() as u32, times)),
            }
        }
        sides.push((numbers.len() as u32, side));
        numbers.push(number);
    }
    columns.retain(|column| !column.is_empty());
    let invariants = Invariants::of(numbers.len(), &columns, meter)?;
    for modulus in invariants.moduli(&sides, 16).into_iter().take(3) {
        let Some(found) =
            invariants.modulo(modulus).simplest(std::slice::from_ref(&sides), clutter, meter)?
        else {
            continue;
        };
        // Modulo 2 a sign is free, and taking the blocks away from the rules lets cells cancel.
        let signed = |(number, weight): (u32, i64)| {
            if 2 * weight == modulus && number > facts.claim() { (number, -weight) } else { (number, weight) }
        };
        let weights =
            numbers.iter().copied().zip(found).filter(|&(_, weight)| weight != 0).map(signed).collect();
        if remainder(facts, tight, &weights).is_ok_and(|(step, rest)| step.gcd(&rest) != step) {
            return Ok(Some(weights));
        }
    }
    Ok(None)
}
