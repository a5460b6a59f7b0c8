//! The two games on the numbers from 1 to n.

use crate::Invalid;

/// The largest n of a game on numbers.
pub const MAX_NUMBER: u64 = 1_000_000_000_000_000_000;
/// The largest n at which every move of the blackboard game is listed.
const MAX_LISTED_BLACKBOARD: u64 = 20_000_000;
/// The largest n at which every move of Juniper Green is listed.
const MAX_LISTED_JUNIPER: u64 = 3_000_000;

/// Which numbers may follow a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// Its product or quotient by a prime.
    Blackboard,
    /// Any multiple or divisor.
    Juniper,
}

/// A game on the numbers from 1 to `n`, whose opening is even.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Numbers {
    /// Which numbers may follow a number.
    pub rule: Rule,
    /// The largest number.
    pub n: u64,
}

impl Numbers {
    /// The largest n at which every move is listed, as a maximum matching needs.
    pub fn most_listed(self) -> u64 {
        match self.rule {
            Rule::Blackboard => MAX_LISTED_BLACKBOARD,
            Rule::Juniper => MAX_LISTED_JUNIPER,
        }
    }

    /// Whether either of two numbers of the game may follow the other.
    pub fn joins(self, one: u64, other: u64) -> bool {
        let (small, large) = (one.min(other), one.max(other));
        small != large
            && large.is_multiple_of(small)
            && (self.rule == Rule::Juniper || is_prime(large / small))
    }

    /// Visits every move once, smaller number first. `n` is at most [`Self::most_listed`].
    #[inline]
    pub(super) fn for_each_edge(self, mut visit: impl FnMut(u32, u32)) {
        let n = self.n as u32;
        let factors = match self.rule {
            Rule::Blackboard => primes_up_to(n),
            Rule::Juniper => (2..=n).collect(),
        };
        for small in 1..=n / 2 {
            let most = n / small;
            for factor in factors.iter().take_while(|&&factor| factor <= most) {
                visit(small, small * factor);
            }
        }
    }

    pub(super) fn validate(self) -> Result<(), Invalid> {
        match self.n {
            0 => Err(Invalid::new("there are no numbers from 1 to 0").help("n is 1 or more")),
            1..=MAX_NUMBER => Ok(()),
            n => Err(Invalid::past_limit("n", n, "10^18")),
        }
    }
}

/// The sieve of Eratosthenes, on the odd numbers: place i stands for 2i + 1.
fn primes_up_to(n: u32) -> Vec<u32> {
    let mut struck = vec![false; n.div_ceil(2) as usize];
    for odd in (3..=n.isqrt() as usize).step_by(2) {
        if struck.get(odd / 2) == Some(&false) {
            struck.iter_mut().skip(odd * odd / 2).step_by(odd).for_each(|multiple| *multiple = true);
        }
    }
    let odd_primes = (0..).zip(struck).skip(1).filter(|&(_, struck)| !struck).map(|(place, _)| 2 * place + 1);
    (n >= 2).then_some(2).into_iter().chain(odd_primes).collect()
}

/// Whether a number is prime, by the Miller-Rabin test to the first twelve primes as bases, which
/// no composite number below 2^64 passes.
pub fn is_prime(number: u64) -> bool {
    const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let number = u128::from(number);
    if number < 2 || BASES.iter().any(|&base| number.is_multiple_of(base)) {
        return BASES.contains(&number);
    }
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    let square = |value: u128| value * value % number;
    BASES.iter().all(|&base| {
        let digits = (0..=odd.ilog2()).rev().map(|place| odd >> place & 1 == 1);
        let power = digits.fold(1, |power, set| square(power) * if set { base } else { 1 } % number);
        let mut squares =
            std::iter::successors(Some(power), |&value| Some(square(value))).take(twos as usize);
        power == 1 || squares.any(|value| value == number - 1)
    })
}
