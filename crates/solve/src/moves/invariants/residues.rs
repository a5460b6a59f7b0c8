//! A set of residues that a sum never leaves, as the number of I's in MU is never a multiple of 3.
//!
//! For each of a few plain sums and each small modulus, the residue at the start is closed under the
//! moves. That costs the modulus times the transitions.

use impasse_puzzle::moves::{Fact, Form, Keeps};

use super::{Attempt, Synthesis};

const GREATEST_MODULUS: i64 = 32;
/// The most cells that are tried one by one, and in pairs.
const MOST_SINGLE: usize = 16;
const MOST_PAIRED: usize = 5;

pub fn closed(synthesis: &mut Synthesis<'_>) -> Attempt<Vec<Fact>> {
    let cells = synthesis.cells();
    let sum = |terms: &[(usize, i64)]| {
        let mut weights = vec![0; cells];
        terms.iter().for_each(|&(cell, weight)| weights[cell] = weight);
        weights
    };
    let mut sums = Vec::new();
    if cells <= MOST_SINGLE {
        sums.extend((0..cells).map(|cell| sum(&[(cell, 1)])));
    }
    sums.extend((cells > 2).then(|| vec![1; cells]));
    let paired = if cells <= MOST_PAIRED { cells } else { 0 };
    for other in 0..paired {
        sums.extend(
            (0..other).flat_map(|one| [1, -1, 2, -2].map(|weight| sum(&[(one, 1), (other, weight)]))),
        );
    }
    for modulus in 2..=GREATEST_MODULUS {
        for weights in &sums {
            synthesis.budget.check()?;
            if let Some(fact) = close(synthesis, weights, modulus)?
                && synthesis.proves(std::slice::from_ref(&fact))?
            {
                return Ok(Some(vec![fact]));
            }
        }
    }
    Ok(None)
}

/// The residues that the sum can take, unless it can take them all.
pub fn close(synthesis: &mut Synthesis<'_>, weights: &[i64], modulus: i64) -> Attempt<Fact> {
    let is = |values: Vec<i64>| Fact { weights: weights.to_vec(), keeps: Keeps::Among { modulus, values } };
    let (mut values, mut next) = (vec![is(Vec::new()).value(&synthesis.starts[0])?], 0);
    let sum = Form::weighted(weights);
    while let Some(&value) = values.get(next) {
        let fact = [is(vec![value])];
        for transition in &synthesis.model.transitions {
            synthesis.effort.spend(200)?;
            synthesis.budget.check()?;
            for case in transition.region.assuming(&fact, &mut synthesis.effort)? {
                let Some(solutions) = case.solutions(&mut synthesis.effort)? else { continue };
                let after = solutions.reduce(&sum.plus(1, &transition.change(weights)?)?)?;
                let step = after.step(modulus);
                for residue in (after.constant.rem_euclid(step)..modulus).step_by(step as usize) {
                    values.extend((!values.contains(&residue)).then_some(residue));
                }
            }
            if values.len() as i64 == modulus {
                return Ok(None);
            }
        }
        next += 1;
    }
    values.sort_unstable();
    Ok(Some(is(values)))
}
