//! All the weighted sums that no move changes, for a puzzle that asks no question.

use impasse_algo::Budget;
use impasse_algo::separation::{Combination, Invariants, clutter};
use impasse_puzzle::moves::{Fact, Invariant, System};
use num_bigint::BigUint;

use super::{GaveUp, Synthesis, Synthesizer, lattice, natural};

/// Independent invariants, with their values at the start.
#[derive(Debug, Clone)]
pub struct Classes {
    /// The invariants.
    pub invariant: Invariant,
    /// How many ways there are to give a value to each of those that have a modulus, in decimal.
    pub residues: String,
}

/// The invariants of a system under its most natural encoding that has any, unless that is too much work.
pub fn classes(system: &System, budget: &Budget) -> Option<Classes> {
    let mut synthesizer = Synthesizer::new(system, budget);
    let mut best: Option<Invariant> = None;
    for encoding in natural(system).into_iter().take(3) {
        let Some(model) = synthesizer.model(encoding) else { continue };
        let facts = independent(&synthesizer.synthesis(&model, std::slice::from_ref(&system.start))?).ok()?;
        if best.as_ref().is_none_or(|best| best.facts.len() < facts.len()) {
            best = Some(Invariant { encoding, facts });
        }
    }
    let invariant = best?;
    let moduli = invariant.facts.iter().map(|fact| fact.modulus().max(1).unsigned_abs());
    Some(Classes { residues: moduli.product::<BigUint>().to_string(), invariant })
}

fn independent(synthesis: &Synthesis<'_>) -> Result<Vec<Fact>, GaveUp> {
    let mut generators: Vec<Combination> = lattice::generators(synthesis.model)?;
    // A whole turn of a cell that wraps is no change at all.
    generators.extend(
        (0..)
            .zip(synthesis.model.cells.iter())
            .filter_map(|(cell, domain)| Some(vec![(cell, domain.modulus?)])),
    );
    let meter = &mut synthesis.budget.meter("listing the invariants").limited(4_000_000_000);
    let mut facts = lattice::basis(synthesis, &Invariants::of(synthesis.cells(), &generators, meter)?)?;
    // Adding one invariant to another of a modulus that divides its own keeps them independent.
    for _ in 0..if facts.len() <= 32 { 3 } else { 0 } {
        for (one, other) in (0..facts.len())
            .flat_map(|one| (0..facts.len()).map(move |other| (one, other)))
            .collect::<Vec<_>>()
        {
            let modulus = facts[one].modulus();
            if one == other
                || facts[other].modulus().checked_rem(modulus).unwrap_or(facts[other].modulus()) != 0
            {
                continue;
            }
            for sign in [1, -1] {
                let sum = facts[one]
                    .weights
                    .iter()
                    .zip(&facts[other].weights)
                    .map(|(own, added)| own.checked_add(sign * added));
                let sum = sum.collect::<Option<Vec<i64>>>().map(|sum| lattice::tidied(sum, modulus));
                if let Some(sum) = sum.filter(|sum| support(sum) < support(&facts[one].weights)) {
                    facts[one] = synthesis.constant(sum, modulus)?;
                }
            }
        }
    }
    facts.sort_by_key(|fact| fact.modulus());
    Ok(facts)
}

fn support(weights: &[i64]) -> (usize, u64) {
    (weights.iter().filter(|&&weight| weight != 0).count(), clutter(weights))
}
