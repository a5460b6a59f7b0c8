//! Every weighting that is 0 on a set of generators, exactly or modulo some number.
//!
//! These are the characters of the group of integer vectors modulo the generators' lattice, so a
//! target is outside the lattice exactly when one of them is not 0 on it. Each generator with a
//! coefficient of 1 or -1 eliminates a variable; on a grid that leaves a small core, which is
//! diagonalised as for the Smith form. The diagonal gives the moduli. Arithmetic is exact. The cost
//! is about the generators times the width of the grid, plus the cube of the core.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};
use rustc_hash::FxHashSet;

use super::{Combination, Space};
use crate::{Meter, Stopped};

/// A sparse vector, sorted by variable, without zeros.
type Vector = Vec<(u32, BigInt)>;

/// One of the independent weightings that generate all the others.
#[derive(Debug, Clone)]
struct Character {
    /// 0 where it is exact.
    modulus: BigInt,
    weights: Vector,
}

/// All the weightings that are 0 on a set of generators.
#[derive(Debug, Clone)]
pub struct Invariants {
    variables: usize,
    characters: Vec<Character>,
}

impl Invariants {
    /// The invariants of these generators, over variables `0..variables`. A step of the meter is one
    /// operation on a machine word, roughly.
    pub fn of(variables: usize, generators: &[Combination], meter: &mut Meter<'_>) -> Result<Self, Stopped> {
        let mut ordered: Vec<&Combination> = generators.iter().collect();
        ordered.sort_by_key(|generator| generator.iter().map(|&(variable, _)| variable).max());
        let mut pending: Vec<Vector> = ordered
            .into_iter()
            .map(|generator| generator.iter().map(|&(variable, times)| (variable, times.into())).collect())
            .collect();
        let mut rules = Rules { of: vec![None; variables], terms: 0 };
        let core = loop {
            let (mut kept, mut seen, mut eliminated) = (Vec::new(), FxHashSet::default(), false);
            let mut terms = 0;
            for relation in pending {
                let relation = rules.reduce(&relation, meter)?;
                require_room(rules.terms + 2 * terms)?;
                if rules.eliminate_by(&relation) {
                    eliminated = true;
                } else if !relation.is_empty() && seen.insert(relation.clone()) {
                    terms += relation.len();
                    kept.push(relation);
                }
            }
            if !eliminated {
                break kept;
            }
            pending = kept;
        };
        let mut characters = diagonalise(&core, meter)?;
        let in_core: FxHashSet<u32> = core.iter().flatten().map(|&(variable, _)| variable).collect();
        let free = (0..variables as u32)
            .filter(|&variable| rules.of[variable as usize].is_none() && !in_core.contains(&variable));
        characters.extend(
            free.map(|variable| Character {
                modulus: BigInt::ZERO,
                weights: vec![(variable, BigInt::one())],
            }),
        );
        Ok(Self { variables, characters: rules.extend(characters, meter)? })
    }

    /// How many invariants are in the [basis](Self::basis).
    pub fn rank(&self) -> usize {
        self.characters.len()
    }

    /// Independent invariants that generate all others, each as its modulus (0 if exact) and its
    /// weights. One whose numbers do not fit is `None`.
    pub fn basis(&self) -> impl Iterator<Item = Option<(i64, Vec<i64>)>> + '_ {
        self.characters.iter().map(|character| {
            let mut weights = vec![0; self.variables];
            for (variable, weight) in &character.weights {
                weights[*variable as usize] = weight.to_i64()?;
            }
            Some((character.modulus.to_i64()?, weights))
        })
    }

    /// Moduli at which some invariant is not 0 on `target`, smallest first: 0 if an exact one is,
    /// then every prime power up to `small` that serves, or else the least modulus that is found.
    /// There are none exactly when the target is in the lattice, or no modulus fits 63 bits.
    pub fn moduli(&self, target: &[(u32, i64)], small: i64) -> Vec<i64> {
        /// How far a modulus is sought by trial before a whole diagonal entry is taken instead.
        const TRIAL: i64 = 100_000;
        let target: BTreeMap<u32, i64> =
            super::fold(target.iter().copied(), |variable| variable).into_iter().collect();
        let values = self.characters.iter().map(|character| {
            let terms = character
                .weights
                .iter()
                .filter_map(|(variable, weight)| Some(weight * target.get(variable)?));
            (&character.modulus, terms.sum::<BigInt>())
        });
        let broken: Vec<(&BigInt, BigInt)> =
            values.filter(|(modulus, value)| !value.is_multiple_of(modulus)).collect();
        if broken.is_empty() {
            return Vec::new();
        }
        let serves = |&candidate: &i64| {
            broken.iter().any(|(modulus, value)| !value.is_multiple_of(&modulus.gcd(&candidate.into())))
        };
        let mut moduli: Vec<i64> =
            (2..=small).filter(|&number| is_prime_power(number)).filter(serves).collect();
        if moduli.is_empty() {
            let whole = || {
                broken.iter().filter_map(|(modulus, _)| modulus.to_i64()).filter(|&modulus| modulus > 0).min()
            };
            moduli.extend((2..TRIAL).find(serves).or_else(whole));
        }
        if broken.iter().any(|(modulus, _)| modulus.is_zero()) {
            moduli.insert(0, 0);
        }
        moduli
    }

    /// The invariants modulo `modulus`, or for 0 the exact ones whose weights fit.
    pub fn modulo(&self, modulus: i64) -> Space {
        let big = BigInt::from(modulus);
        let generator = |character: &Character| -> Option<Combination> {
            let weights = character.weights.iter();
            if modulus == 0 {
                let exact = weights.map(|(variable, weight)| Some((*variable, weight.to_i64()?)));
                return character.modulus.is_zero().then(|| exact.collect())?;
            }
            let scale = &big / big.gcd(&character.modulus);
            weights
                .map(|(variable, weight)| Some((*variable, (weight * &scale).mod_floor(&big).to_i64()?)))
                .collect()
        };
        Space::new(self.variables, modulus, self.characters.iter().filter_map(generator).collect())
    }
}

fn is_prime_power(number: i64) -> bool {
    let prime = (2..=number).find(|factor| number % factor == 0).unwrap_or(number);
    std::iter::successors(Some(prime), |power| power.checked_mul(prime)).any(|power| power == number)
}

/// For each eliminated variable, what it equals in terms of variables eliminated later or never.
struct Rules {
    of: Vec<Option<Vector>>,
    /// How many terms the rules have in all.
    terms: usize,
}

impl Rules {
    /// The same element, in variables that are not eliminated.
    fn reduce(&mut self, vector: &Vector, meter: &mut Meter<'_>) -> Result<Vector, Stopped> {
        for &(variable, _) in vector {
            self.refresh(variable, meter)?;
        }
        self.substitute(vector, meter)
    }

    /// Rewrites the rule of a variable, and those that it rests on, in variables that remain.
    fn refresh(&mut self, variable: u32, meter: &mut Meter<'_>) -> Result<(), Stopped> {
        let mut stack = vec![(variable, false)];
        while let Some((variable, ready)) = stack.pop() {
            let Some(rule) = &self.of[variable as usize] else { continue };
            let mut stale = rule.iter().filter(|(other, _)| self.of[*other as usize].is_some()).peekable();
            if stale.peek().is_none() {
                continue;
            }
            if ready {
                let fresh = self.substitute(rule, meter)?;
                self.terms = self.terms + fresh.len() - rule.len();
                require_room(self.terms)?;
                self.of[variable as usize] = Some(fresh);
            } else {
                stack.push((variable, true));
                stack.extend(stale.map(|&(other, _)| (other, false)));
            }
        }
        Ok(())
    }

    fn substitute(&self, vector: &Vector, meter: &mut Meter<'_>) -> Result<Vector, Stopped> {
        let mut terms = Vector::new();
        for (variable, times) in vector {
            match &self.of[*variable as usize] {
                Some(rule) => terms.extend(rule.iter().map(|(other, factor)| (*other, factor * times))),
                None => terms.push((*variable, times.clone())),
            }
            require_room(terms.len())?;
        }
        meter.spend(terms.iter().map(|(_, times)| work(times)).sum())?;
        Ok(merged(terms))
    }

    /// Eliminates the last variable that has coefficient 1 or -1 in a reduced relation, if any has.
    fn eliminate_by(&mut self, relation: &Vector) -> bool {
        let Some((pivot, unit)) = relation.iter().rfind(|(_, times)| times.magnitude().is_one()) else {
            return false;
        };
        let others = relation.iter().filter(|(variable, _)| variable != pivot);
        self.terms += relation.len() - 1;
        self.of[*pivot as usize] = Some(others.map(|(variable, times)| (*variable, -times * unit)).collect());
        true
    }

    /// Gives characters of the remaining variables their weights on all variables.
    fn extend(
        &mut self,
        characters: Vec<Character>,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Character>, Stopped> {
        let mut images = vec![Vector::new(); self.of.len()];
        let mut extended = Vec::new();
        for (index, Character { modulus, weights }) in (0..).zip(characters) {
            weights
                .into_iter()
                .for_each(|(variable, weight)| images[variable as usize].push((index, weight)));
            extended.push(Character { modulus, weights: Vector::new() });
        }
        let mut held = 0;
        for variable in 0..self.of.len() as u32 {
            let rule = self.reduce(&vec![(variable, BigInt::one())], meter)?;
            let terms = rule.iter().flat_map(|(other, times)| {
                images[*other as usize].iter().map(move |(index, weight)| (*index, weight * times))
            });
            let terms: Vector = terms.collect();
            meter.spend(terms.iter().map(|(_, times)| work(times)).sum())?;
            for (index, weight) in merged(terms) {
                let Character { modulus, weights } = &mut extended[index as usize];
                let weight = if modulus.is_zero() { weight } else { weight.mod_floor(modulus) };
                held += usize::from(!weight.is_zero());
                weights.extend((!weight.is_zero()).then_some((variable, weight)));
            }
            require_room(held)?;
        }
        Ok(extended)
    }
}

/// Gives up where one table would hold so many numbers that it takes hundreds of megabytes.
fn require_room(numbers: usize) -> Result<(), Stopped> {
    const MAX_NUMBERS: usize = 6_000_000;
    if numbers <= MAX_NUMBERS { Ok(()) } else { Err(Stopped) }
}

fn work(number: &BigInt) -> u64 {
    4 + number.bits() / 64
}

fn merged(mut terms: Vector) -> Vector {
    terms.sort_by_key(|&(variable, _)| variable);
    terms.dedup_by(|later, kept| {
        let same = later.0 == kept.0;
        if same {
            kept.1 += &later.1;
        }
        same
    });
    terms.retain(|(_, times)| !times.is_zero());
    terms
}

/// The characters of the variables in `relations`, by row and column operations that always pivot on
/// the smallest entry, which keeps the numbers small.
fn diagonalise(relations: &[Vector], meter: &mut Meter<'_>) -> Result<Vec<Character>, Stopped> {
    let mut variables: Vec<u32> = relations.iter().flatten().map(|&(variable, _)| variable).collect();
    variables.sort_unstable();
    variables.dedup();
    let width = variables.len();
    require_room(width.saturating_mul(width + relations.len()))?;
    meter.spend(4 * (width * (width + relations.len())) as u64)?;
    let dense = |relation: &Vector| {
        let mut row = vec![BigInt::ZERO; width];
        for (variable, times) in relation {
            row[variables.partition_point(|other| other < variable)] = times.clone();
        }
        row
    };
    let mut rows: Vec<Vec<BigInt>> = relations.iter().map(dense).collect();
    // Column j of the matrix is the values of `weightings[j]` on the relations.
    let mut weightings: Vec<Vec<BigInt>> =
        variables.iter().map(|&one| dense(&vec![(one, BigInt::one())])).collect();
    let mut moduli = vec![BigInt::ZERO; width];
    loop {
        meter.spend((rows.len() * width) as u64)?;
        rows.retain(|row| row.iter().any(|entry| !entry.is_zero()));
        let entries = (0..rows.len()).flat_map(|row| (0..width).map(move |column| (row, column)));
        let nonzero = entries.filter(|&(row, column)| !rows[row][column].is_zero());
        let Some((row, column)) = nonzero.min_by_key(|&(row, column)| rows[row][column].magnitude()) else {
            break;
        };
        let mut pivot_row = rows.swap_remove(row);
        let pivot = pivot_row[column].clone();
        for other in &mut rows {
            let times = nearest_quotient(&other[column], &pivot);
            subtract(other, &times, &pivot_row, meter)?;
        }
        if rows.iter().all(|other| other[column].is_zero()) {
            let pivot_weights = weightings[column].clone();
            for other in (0..width).filter(|&other| other != column) {
                let times = nearest_quotient(&pivot_row[other], &pivot);
                pivot_row[other] -= &times * &pivot;
                subtract(&mut weightings[other], &times, &pivot_weights, meter)?;
            }
            if pivot_row.iter().filter(|entry| !entry.is_zero()).count() == 1 {
                moduli[column] = pivot.abs();
                continue;
            }
        }
        rows.push(pivot_row);
    }
    let characters = moduli.into_iter().zip(weightings).filter(|(modulus, _)| !modulus.is_one());
    let sparse = |weights: Vec<BigInt>| merged(variables.iter().copied().zip(weights).collect());
    Ok(characters.map(|(modulus, weights)| Character { modulus, weights: sparse(weights) }).collect())
}

fn nearest_quotient(number: &BigInt, divisor: &BigInt) -> BigInt {
    if number.is_zero() {
        return BigInt::ZERO;
    }
    let (quotient, remainder) = number.div_mod_floor(divisor);
    if remainder.magnitude() << 1 > *divisor.magnitude() { quotient + 1 } else { quotient }
}

fn subtract(
    from: &mut [BigInt],
    times: &BigInt,
    other: &[BigInt],
    meter: &mut Meter<'_>,
) -> Result<(), Stopped> {
    if !times.is_zero() {
        for (entry, other) in from.iter_mut().zip(other).filter(|(_, other)| !other.is_zero()) {
            meter.spend(work(times) * work(other) / 4)?;
            *entry -= times * other;
        }
    }
    Ok(())
}
