//! The first player's win from three primes p, q and r above n/4 and at most n/3.
//!
//! Their doubles and triples are above n/2, so each can only be followed by a prime factor. The first
//! player opens with 2p, and the five other products pair off with the five primes 2, 3, p, q and r.
//! There are three such primes for every n above 176, and a few hundred primality tests find them.

use impasse_algo::primes;
use impasse_puzzle::game::{Numbers, Position, Vertex};

use super::{Strategy, trap};

pub(super) fn strategy(numbers: Numbers, position: &Position<'_>) -> Result<Strategy, String> {
    let (low, high) = (numbers.n / 4 + 1, numbers.n / 3);
    let candidates = primes::within(low.max(5)..=high);
    if candidates.clone().nth(2).is_none() {
        return Err("there are not three primes above n/4 and at most n/3".to_owned());
    }
    let opening = match (position.played().first(), position.allowed()) {
        (Some(&opening), _) => Some(opening.0).filter(|&opening| is_double(opening, low, high)),
        (None, Some(allowed)) => allowed.iter().map(|at| at.0).find(|&opening| is_double(opening, low, high)),
        (None, None) => candidates.clone().next().map(|p| 2 * p),
    };
    let opening = opening.ok_or("the opening is not twice a prime above n/4 and at most n/3")?;
    let p = opening / 2;
    let others: Vec<u64> = candidates.filter(|&prime| prime != p).take(2).collect();
    let (q, r) = (others[0], others[1]);
    let pairs = vec![[p, 3 * p], [3, 3 * q], [q, 2 * q], [2, 2 * r], [r, 3 * r]];
    follow(numbers, position, opening, pairs).ok_or_else(|| "the game has left that strategy".to_owned())
}

fn is_double(number: u64, low: u64, high: u64) -> bool {
    (low..=high).contains(&(number / 2)) && primes::is_prime(number / 2)
}

/// What is left of the strategy, if the first player has kept to it so far.
fn follow(
    numbers: Numbers,
    position: &Position<'_>,
    opening: u64,
    mut pairs: Vec<[u64; 2]>,
) -> Option<Strategy> {
    let mut due = Some(opening);
    for &Vertex(played) in position.played() {
        due = match due {
            Some(due) if due == played => None,
            Some(_) => return None,
            None => Some(pairs.swap_remove(pairs.iter().position(|&[theirs, _]| theirs == played)?)[1]),
        };
    }
    trap::strategy(numbers, position, due, pairs)
}
