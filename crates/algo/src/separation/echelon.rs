//! The combinations of some generators modulo a number, in echelon (Howell) form.
//!
//! Each row is filed under its last variable. On a grid most generators have a last variable of their
//! own and are filed as they come, so the cost is about the few others times the size of all. A target
//! is then either a combination of the generators, or separated from them by a weighting.

use std::collections::BTreeMap;

use num_integer::Integer;

use super::Combination;
use crate::{Meter, Stopped};

/// A vector, followed by the recipe that makes it: generator g is variable `g`, and the vector's
/// variable v is `generators + v`, so that the vector's variables are eliminated first.
type Row = BTreeMap<u32, i64>;

/// The span of some generators modulo a number.
#[derive(Debug, Clone)]
pub struct Echelon {
    modulus: i64,
    generators: u32,
    /// For each variable, a row that ends in it with a divisor of the modulus; empty if there is none.
    rows: Vec<Combination>,
    kernel: Vec<Combination>,
}

impl Echelon {
    /// Reduces generators over variables `0..variables`. The modulus is from 1 to 2^31.
    pub fn of(
        variables: usize,
        modulus: i64,
        generators: &[Combination],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stopped> {
        let count = generators.len() as u32;
        let mut echelon =
            Self { modulus, generators: count, rows: vec![Vec::new(); variables], kernel: Vec::new() };
        let mut pending: Vec<Row> =
            (0..count).rev().map(|number| echelon.row(&generators[number as usize], Some(number))).collect();
        while let Some(mut row) = pending.pop() {
            let Some((variable, last)) = echelon.reduce(&mut row, meter)? else {
                echelon.kernel.extend((!row.is_empty()).then(|| row.into_iter().collect()));
                continue;
            };
            let (row, filed) = (Vec::from_iter(row), std::mem::take(&mut echelon.rows[variable]));
            let euclid = last.extended_gcd(&filed.last().map_or(modulus, |&(_, pivot)| pivot));
            let (mut pivot, mut wrapped) = (Row::new(), Row::new());
            echelon.add(&mut pivot, euclid.x, &row);
            echelon.add(&mut pivot, euclid.y, &filed);
            echelon.rows[variable] = pivot.into_iter().collect();
            echelon.add(&mut wrapped, modulus / euclid.gcd, &echelon.rows[variable]);
            let rest = [wrapped, Row::from_iter(row), Row::from_iter(filed)];
            pending.extend(rest.into_iter().filter(|row| !row.is_empty()));
        }
        Ok(echelon)
    }

    fn row(&self, vector: &[(u32, i64)], generator: Option<u32>) -> Row {
        let shifted = vector
            .iter()
            .map(|&(variable, times)| (self.generators + variable, times.rem_euclid(self.modulus)));
        let mut row = Row::new();
        self.add(&mut row, 1, &Vec::from_iter(shifted.chain(generator.map(|generator| (generator, 1)))));
        row
    }

    fn add(&self, row: &mut Row, times: i64, other: &[(u32, i64)]) {
        for &(variable, entry) in other {
            let sum = row.entry(variable).or_default();
            *sum = (*sum + times * entry).rem_euclid(self.modulus);
            if *sum == 0 {
                row.remove(&variable);
            }
        }
    }

    /// Takes filed rows from `row` for as long as they clear its last variable. Returns the variable that
    /// none clears, with its coefficient, unless only the recipe is left.
    fn reduce(&self, row: &mut Row, meter: &mut Meter<'_>) -> Result<Option<(usize, i64)>, Stopped> {
        while let Some((&last, &times)) = row.last_key_value().filter(|&(&last, _)| last >= self.generators) {
            let variable = (last - self.generators) as usize;
            let filed = &self.rows[variable];
            match filed.last() {
                Some(&(_, pivot)) if times % pivot == 0 => self.add(row, -(times / pivot), filed),
                _ => return Ok(Some((variable, times))),
            }
            meter.spend(filed.len() as u64)?;
        }
        Ok(None)
    }

    /// Combinations of the generators that come to 0, and generate all such.
    pub fn kernel(&self) -> &[Combination] {
        &self.kernel
    }

    /// How often to take each generator to make `target`; or else, as the error, weights that are 0 on
    /// every generator and not on the target.
    pub fn solve(
        &self,
        target: &[(u32, i64)],
        meter: &mut Meter<'_>,
    ) -> Result<Result<Combination, Vec<i64>>, Stopped> {
        let mut row = self.row(target, None);
        let Some((stuck, _)) = self.reduce(&mut row, meter)? else {
            return Ok(Ok(row
                .into_iter()
                .map(|(generator, times)| (generator, self.modulus - times))
                .collect()));
        };
        let pivot = |variable: usize| self.rows[variable].last().map_or(self.modulus, |&(_, pivot)| pivot);
        let mut weights = vec![0; self.rows.len()];
        weights[stuck] = self.modulus / pivot(stuck);
        for variable in stuck + 1..self.rows.len() {
            let terms = self.rows[variable].iter().filter_map(|&(other, times)| {
                Some(times * weights[other.checked_sub(self.generators)? as usize])
            });
            weights[variable] =
                terms.fold(0, |sum, term| (sum - term).rem_euclid(self.modulus)) / pivot(variable);
        }
        Ok(Err(weights))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;
    use crate::separation::value;

    #[test]
    fn a_target_is_made_or_separated() {
        let (mut random, budget) = (fastrand::Rng::with_seed(1), Budget::default());
        let (meter, mut made) = (&mut budget.meter(""), 0);
        for _ in 0..2000 {
            let modulus = random.i64(2..=12);
            let count = random.usize(1..6);
            let mut vector = || -> Combination {
                (0..4).map(|variable| (variable, random.i64(-3..=3) * random.i64(0..3))).collect()
            };
            let (generators, target): (Vec<Combination>, _) =
                ((0..count).map(|_| vector()).collect(), vector());
            let echelon = Echelon::of(4, modulus, &generators, meter).unwrap();
            let comes_to = |recipe: &Combination, variable: usize| {
                recipe
                    .iter()
                    .map(|&(generator, times)| times * generators[generator as usize][variable].1)
                    .sum::<i64>()
            };
            assert!(
                echelon
                    .kernel()
                    .iter()
                    .all(|recipe| (0..4).all(|variable| comes_to(recipe, variable) % modulus == 0))
            );
            match echelon.solve(&target, meter).unwrap() {
                Ok(recipe) => {
                    made += 1;
                    assert!((0..4).all(|variable| (comes_to(&recipe, variable) - target[variable].1) % modulus == 0));
                }
                Err(weights) => {
                    assert!(
                        generators
                            .iter()
                            .all(|generator| value(generator, &weights) % i128::from(modulus) == 0)
                    );
                    assert_ne!(value(&target, &weights) % i128::from(modulus), 0);
                }
            }
        }
        assert!((200..1800).contains(&made));
    }
}
