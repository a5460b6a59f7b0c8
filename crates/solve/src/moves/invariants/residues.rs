//! A set of residues that a sum never leaves, as the number of I's in MU is never a multiple of 3.
//!
//! For each of a few plain sums and each small modulus, the residue at the start is closed under the
//! moves. That costs the modulus times the transitions.

use impasse_puzzle::moves::{Fact, Form, Keeps};

use super::{Attempt, Hunt};

const GREATEST_MODULUS: i64 = 32;
/// The most cells that are tried one by one, and in pairs.
const MOST_SINGLE: usize = 16;
const MOST_PAIRED: usize = 5;

pub fn closed(hunt: &mut Hunt<'_>) -> Attempt<Vec<Fact>> {
    let cells = hunt.cells();
    let sum = |terms: &[(usize, i64)]| {
        let mut weights = vec![0; cells];
        terms.iter().for_each(|&(cell, weight)| weights[cell] = weight);
        weights
    };
    let mut sums: Vec<Vec<i64>> =
        (0..cells).filter(|_| cells <= MOST_SINGLE).map(|cell| sum(&[(cell, 1)])).collect();
    sums.extend((cells > 2).then(|| vec![1; cells]));
    for other in (0..cells).filter(|_| cells <= MOST_PAIRED) {
        sums.extend(
            (0..other).flat_map(|one| [1, -1, 2, -2].map(|weight| sum(&[(one, 1), (other, weight)]))),
        );
    }
    for modulus in 2..=GREATEST_MODULUS {
        for weights in &sums {
            hunt.budget.check()?;
            if let Some(fact) = close(hunt, weights, modulus)?
                && hunt.proves(std::slice::from_ref(&fact))?
            {
                return Ok(Some(vec![fact]));
            }
        }
    }
    Ok(None)
}

/// The residues that the sum can take, unless it can take them all.
pub fn close(hunt: &mut Hunt<'_>, weights: &[i64], modulus: i64) -> Attempt<Fact> {
    let is = |values: Vec<i64>| Fact { weights: weights.to_vec(), keeps: Keeps::Among { modulus, values } };
    let (mut values, mut next) = (vec![is(Vec::new()).value(&hunt.starts[0])?], 0);
    let sum = Form::weighted(weights);
    while let Some(&value) = values.get(next) {
        let fact = [is(vec![value])];
        for transition in &hunt.model.transitions {
            hunt.effort.spend(200)?;
            for case in transition.region.assuming(&fact, &mut hunt.effort)? {
                let Some(solutions) = case.solutions(&mut hunt.effort)? else { continue };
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
