//! The exact determinant of a sparse matrix whose entries lie near its diagonal.
//!
//! It is found by elimination modulo enough primes to pass Hadamard's bound, and put together by the
//! Chinese remainder theorem. For n rows in a band of width b, each prime costs O(n b^2).

use num_bigint::BigUint;
use num_integer::Integer;

use crate::separation::Combination;
use crate::{Budget, Stopped};

/// The absolute value of the determinant of the square matrix with these rows, each sorted by column.
pub fn magnitude(mut rows: Vec<Combination>, budget: &Budget) -> Result<BigUint, Stopped> {
    rows.sort_by_key(|row| row.first().map(|&(column, _)| column));
    let length =
        |row: &Combination| row.iter().map(|&(_, entry)| (entry as f64).powi(2)).sum::<f64>().max(1.0).sqrt();
    let bits: f64 = rows.iter().map(|row| length(row).log2()).sum();
    let is_prime = |&number: &u32| {
        (3..).step_by(2).take_while(|factor| factor * factor <= number).all(|factor| number % factor != 0)
    };
    let mut primes = Vec::new();
    for prime in (1 << 30..1 << 31).rev().step_by(2).filter(is_prime).take(bits as usize / 30 + 2) {
        budget.check()?;
        primes.push(prime);
    }
    let residues = budget.try_map(primes.clone(), |prime| modulo(&rows, prime, budget))?;
    let (mut value, mut modulus) = (BigUint::ZERO, BigUint::from(1_u8));
    for (prime, residue) in primes.into_iter().zip(residues) {
        let reduced = |number: &BigUint| (number % prime).iter_u32_digits().next().unwrap_or(0);
        let missing = (residue + prime - reduced(&value)) % prime;
        value += &modulus * times(missing, inverse(reduced(&modulus), prime), prime);
        modulus *= prime;
    }
    Ok((&modulus - &value).min(value))
}

fn times(one: u32, other: u32, prime: u32) -> u32 {
    (u64::from(one) * u64::from(other) % u64::from(prime)) as u32
}

fn inverse(number: u32, prime: u32) -> u32 {
    i64::from(number).extended_gcd(&prime.into()).x.rem_euclid(prime.into()) as u32
}

fn modulo(rows: &[Combination], prime: u32, budget: &Budget) -> Result<u32, Stopped> {
    let mut meter = budget.meter("finding a determinant");
    let mut waiting = rows.iter().peekable();
    // The rows that have begun and are not yet pivots, each from the column where it begins.
    let mut active: Vec<(usize, Vec<u32>)> = Vec::new();
    let mut determinant = 1;
    for column in 0..rows.len() {
        while let Some(row) =
            waiting.next_if(|row| row.first().is_none_or(|&(first, _)| first as usize <= column))
        {
            let mut dense = vec![0; row.last().map_or(0, |&(last, _)| last as usize + 1 - column)];
            row.iter()
                .for_each(|&(at, entry)| dense[at as usize - column] = entry.rem_euclid(prime.into()) as u32);
            active.push((column, dense));
        }
        let lead =
            |(start, row): &(usize, Vec<u32>)| row.get(column - start).copied().filter(|&entry| entry != 0);
        let Some(found) = active.iter().position(|row| lead(row).is_some()) else { return Ok(0) };
        let (start, pivot) = active.remove(found);
        let pivot = &pivot[column - start..];
        determinant = times(determinant, if found % 2 == 0 { pivot[0] } else { prime - pivot[0] }, prime);
        let scale = prime - inverse(pivot[0], prime);
        for other in &mut active {
            let Some(entry) = lead(other) else { continue };
            let (skipped, row) = (column - other.0, &mut other.1);
            row.resize(row.len().max(skipped + pivot.len()), 0);
            add_multiple(&mut row[skipped..], times(entry, scale, prime), pivot, prime);
            meter.spend(pivot.len() as u64)?;
        }
    }
    Ok(determinant)
}

/// Shoup's multiplication: with the quotient estimated once, the loop needs no division.
fn add_multiple(row: &mut [u32], factor: u32, other: &[u32], prime: u32) {
    let estimate = (u64::from(factor) << 32) / u64::from(prime);
    let reduce = |number: u32| number.min(number.wrapping_sub(prime));
    for (entry, &other) in row.iter_mut().zip(other) {
        let quotient = ((u64::from(estimate as u32) * u64::from(other)) >> 32) as u32;
        *entry =
            reduce(*entry + reduce(factor.wrapping_mul(other).wrapping_sub(quotient.wrapping_mul(prime))));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_cofactors(matrix: &[Vec<i64>]) -> i128 {
        let Some((first, rest)) = matrix.split_first() else { return 1 };
        let minor = |column: usize| {
            Vec::from_iter(rest.iter().map(|row| [&row[..column], &row[column + 1..]].concat()))
        };
        let term = |column: usize| {
            i128::from(first[column])
                * by_cofactors(&minor(column))
                * if column.is_multiple_of(2) { 1 } else { -1 }
        };
        (0..first.len()).map(term).sum()
    }

    #[test]
    fn agrees_with_expansion_by_cofactors() {
        let mut random = fastrand::Rng::with_seed(3);
        for size in (0..7).cycle().take(200) {
            let mut entry = || if random.bool() { 0 } else { random.i64(-9999..9999) };
            let matrix: Vec<Vec<i64>> = (0..size).map(|_| (0..size).map(|_| entry()).collect()).collect();
            let sparse =
                |row: &Vec<i64>| (0..).zip(row.iter().copied()).filter(|&(_, entry)| entry != 0).collect();
            let found = magnitude(matrix.iter().map(sparse).collect(), &Budget::default().with_threads(1));
            assert_eq!(found, Ok(by_cofactors(&matrix).unsigned_abs().into()), "{matrix:?}");
        }
    }
}
