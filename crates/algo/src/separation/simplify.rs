//! The simplest weighting in a space of invariants that separates.
//!
//! A small space is listed whole. In a large one, bases that are sparse in different ways are drawn
//! by eliminating in shuffled orders, and a descent adds multiples of their vectors while the cost
//! falls. Every vector tried is in the space, so the result is an invariant whatever the search does.

use num_integer::Integer;

use super::{Combination, value};
use crate::{Meter, Stopped};

/// The cost of leaving one target unseparated; above that of any weighting.
const UNSEPARATED: u128 = 1 << 64;
/// About how many weights one search may look at.
const EFFORT: usize = 3_000_000;

/// How hard weights are to take in. It counts first their distinct values, then those that are not 0,
/// then their sizes; last it prefers a positive first weight.
pub fn clutter(weights: &[i64]) -> u64 {
    let mut distinct: Vec<i64> = Vec::new();
    for weight in weights {
        if distinct.len() < 64 && !distinct.contains(weight) {
            distinct.push(*weight);
        }
    }
    let support = weights.iter().filter(|&&weight| weight != 0).count() as u64;
    let size = weights.iter().fold(0, |size: u64, weight| size.saturating_add(weight.unsigned_abs()));
    let negative = weights.iter().find(|&&weight| weight != 0).is_some_and(|&weight| weight < 0);
    let values = distinct.iter().filter(|&&weight| weight != 0).count() as u64;
    (values << 52) | (support.min((1 << 24) - 1) << 28) | (size.min((1 << 27) - 1) << 1) | u64::from(negative)
}

/// The integer combinations of some weightings, modulo a number or exactly.
#[derive(Debug, Clone)]
pub struct Space {
    variables: usize,
    modulus: i64,
    generators: Vec<Combination>,
}

impl Space {
    pub(super) fn new(variables: usize, modulus: i64, mut generators: Vec<Combination>) -> Self {
        generators.iter_mut().for_each(|generator| generator.retain(|&(_, weight)| weight != 0));
        generators.retain(|generator| !generator.is_empty());
        Self { variables, modulus, generators }
    }

    /// Weightings whose combinations are the whole space.
    pub fn generators(&self) -> &[Combination] {
        &self.generators
    }

    /// The weights of least `cost` that are found to be other than 0 on every target. With a modulus,
    /// each weight is the residue nearest to 0.
    ///
    /// For one target the search fails only if there are no such weights.
    pub fn simplest(
        &self,
        targets: &[Combination],
        cost: impl Fn(&[i64]) -> u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<i64>>, Stopped> {
        let size = self.variables + targets.iter().map(Vec::len).sum::<usize>();
        let mut search =
            Search { space: self, targets, cost, meter, size, looks: EFFORT / size.max(1), best: None };
        let choices = self.generators.iter().map(|generator| self.multiples(generator).len() + 1);
        let whole = choices.fold(1, usize::saturating_mul);
        if whole <= search.looks.min(1 << 12) {
            search.list(&self.generators, &vec![0; self.variables])?;
        } else {
            search.wander()?;
        }
        Ok(search.best.filter(|&(cost, _)| cost < UNSEPARATED).map(|(_, weights)| weights))
    }

    /// The multiples of a generator that are worth adding.
    fn multiples(&self, generator: &Combination) -> Vec<i64> {
        const MOST: i64 = 32;
        let divisor = generator.iter().fold(self.modulus, |divisor, (_, weight)| divisor.gcd(weight));
        match self.modulus {
            0 => vec![1, -1, 2, -2],
            modulus if modulus / divisor <= MOST => (1..modulus / divisor).collect(),
            _ => (1..=MOST / 2).flat_map(|times| [times, -times]).collect(),
        }
    }

    /// Adds a multiple of a generator, unless that overflows.
    fn added(&self, weights: &[i64], times: i64, generator: &Combination) -> Option<Vec<i64>> {
        let mut sum = weights.to_vec();
        for &(variable, weight) in generator {
            let mut entry = i128::from(sum[variable as usize]) + i128::from(times) * i128::from(weight);
            if self.modulus != 0 {
                let modulus = i128::from(self.modulus);
                entry = entry.rem_euclid(modulus);
                entry -= if 2 * entry > modulus { modulus } else { 0 };
            }
            sum[variable as usize] = entry.try_into().ok()?;
        }
        Some(sum)
    }

    /// Other generators of the same space, each alone in its pivot as far as it can be.
    fn eliminated(
        &self,
        random: &mut fastrand::Rng,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Combination>, Stopped> {
        let zero = vec![0; self.variables];
        let mut rows: Vec<Vec<i64>> =
            self.generators.iter().filter_map(|row| self.added(&zero, 1, row)).collect();
        let sparse = |row: &[i64]| -> Combination {
            (0..).zip(row.iter().copied()).filter(|&(_, weight)| weight != 0).collect()
        };
        let mut columns: Vec<usize> = (0..self.variables).collect();
        random.shuffle(&mut columns);
        let mut done = 0;
        for column in columns {
            let is_unit = |entry: i64| entry.gcd(&self.modulus) == 1;
            let Some(found) = (done..rows.len()).find(|&row| is_unit(rows[row][column])) else { continue };
            rows.swap(done, found);
            let (pivot, inverse) = (sparse(&rows[done]), rows[done][column].extended_gcd(&self.modulus).x);
            for row in (0..rows.len()).filter(|&row| row != done) {
                if let Some(times) = rows[row][column].checked_mul(-inverse).filter(|&times| times != 0) {
                    meter.spend(self.variables as u64)?;
                    if let Some(reduced) = self.added(&rows[row], times, &pivot) {
                        rows[row] = reduced;
                    }
                }
            }
            done += 1;
        }
        Ok(rows.iter().map(|row| sparse(row)).filter(|row| !row.is_empty()).collect())
    }
}

struct Search<'a, 'm, C> {
    space: &'a Space,
    targets: &'a [Combination],
    cost: C,
    meter: &'a mut Meter<'m>,
    /// The work of rating one weighting.
    size: usize,
    /// How many more weightings may be rated.
    looks: usize,
    best: Option<(u128, Vec<i64>)>,
}

impl<C: Fn(&[i64]) -> u64> Search<'_, '_, C> {
    fn rate(&mut self, weights: &[i64]) -> Result<u128, Stopped> {
        self.meter.spend(self.size as u64)?;
        self.looks = self.looks.saturating_sub(1);
        let modulus = i128::from(self.space.modulus);
        let missed =
            self.targets.iter().filter(|target| value(target, weights).is_multiple_of(&modulus)).count();
        let cost = if missed > 0 { missed as u128 * UNSEPARATED } else { (self.cost)(weights).into() };
        if self.best.as_ref().is_none_or(|&(best, _)| cost < best) {
            self.best = Some((cost, weights.to_vec()));
        }
        Ok(cost)
    }

    fn list(&mut self, generators: &[Combination], weights: &[i64]) -> Result<(), Stopped> {
        let Some((generator, rest)) = generators.split_first() else { return self.rate(weights).map(drop) };
        self.list(rest, weights)?;
        for times in self.space.multiples(generator) {
            if let Some(sum) = self.space.added(weights, times, generator) {
                self.list(rest, &sum)?;
            }
        }
        Ok(())
    }

    fn wander(&mut self) -> Result<(), Stopped> {
        const ROUNDS: usize = 8;
        let space = self.space;
        let zero = vec![0; space.variables];
        let mut random = fastrand::Rng::with_seed(0);
        let elimination = space.generators.len().pow(2);
        let mut generators = space.generators.clone();
        for _ in 0..ROUNDS {
            let mut start = (u128::MAX, zero.clone());
            for weights in generators.iter().filter_map(|generator| space.added(&zero, 1, generator)) {
                start = start.min((self.rate(&weights)?, weights));
            }
            self.descend(start, &generators)?;
            if let Some(best) = self.best.clone() {
                self.descend(best, &generators)?;
            }
            if self.looks <= elimination / 16 {
                break;
            }
            self.looks -= elimination / 16;
            generators = space.eliminated(&mut random, self.meter)?;
        }
        Ok(())
    }

    fn descend(
        &mut self,
        (mut cost, mut weights): (u128, Vec<i64>),
        generators: &[Combination],
    ) -> Result<(), Stopped> {
        loop {
            let before = cost;
            for generator in generators {
                for times in self.space.multiples(generator) {
                    if self.looks == 0 {
                        return Ok(());
                    }
                    if let Some(sum) = self.space.added(&weights, times, generator) {
                        let rated = self.rate(&sum)?;
                        if rated < cost {
                            (cost, weights) = (rated, sum);
                        }
                    }
                }
            }
            if cost == before {
                return Ok(());
            }
        }
    }
}
