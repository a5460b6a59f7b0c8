//! Primes below 2^64.
//!
//! The test is Miller-Rabin to Sinclair's seven bases, which no composite number of that size passes.
//! The checker has a test of its own, to other bases.

use std::ops::RangeInclusive;

const SMALL_PRIMES: [u64; 10] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29];
const BASES: [u64; 7] = [2, 325, 9375, 28178, 450_775, 9_780_504, 1_795_265_022];

/// Whether a number is prime.
pub fn is_prime(number: u64) -> bool {
    match SMALL_PRIMES.iter().find(|&&prime| number.is_multiple_of(prime)) {
        Some(&prime) => number == prime,
        None => number > 1 && !BASES.iter().any(|base| is_witness(base % number, number)),
    }
}

/// The primes of a range, from either end.
pub fn within(range: RangeInclusive<u64>) -> impl DoubleEndedIterator<Item = u64> + Clone {
    range.filter(|&number| is_prime(number))
}

/// Whether `base` shows the odd `number` to be composite.
fn is_witness(base: u64, number: u64) -> bool {
    let times = |one: u64, other: u64| (u128::from(one) * u128::from(other) % u128::from(number)) as u64;
    let halvings = (number - 1).trailing_zeros();
    let (mut power, mut factor, mut exponent) = (1, base, (number - 1) >> halvings);
    while exponent > 0 {
        if exponent % 2 == 1 {
            power = times(power, factor);
        }
        (factor, exponent) = (times(factor, factor), exponent / 2);
    }
    if base == 0 || power == 1 {
        return false;
    }
    (0..halvings).all(|_| {
        let square = times(power, power);
        std::mem::replace(&mut power, square) != number - 1
    })
}
