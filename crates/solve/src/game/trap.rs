//! What the two methods for games on numbers share: pairs that the loser can never leave.

use impasse_algo::primes;
use impasse_puzzle::game::{Kind, Name, Numbers, Position, Proof, Rule, Vertex};

use super::Strategy;

/// The strategy that plays `opening`, if the player to move wins, and then answers the first number
/// of each pair with the second.
///
/// In Juniper Green the loser may also play 1. That is answered with a prime above n/2, which ends
/// the game; there is no trap if no such prime is left.
pub(super) fn strategy(
    numbers: Numbers,
    position: &Position<'_>,
    opening: Option<u64>,
    mut pairs: Vec<[u64; 2]>,
) -> Option<Strategy> {
    let has_one = pairs.iter().any(|&[theirs, _]| theirs == 1);
    if numbers.rule == Rule::Juniper && !position.is_visited(Vertex(1)) && !has_one {
        pairs.push([1, large_prime(numbers, position)?]);
    }
    pairs.sort_unstable();
    let moves = match opening {
        Some(opening) => vec![Vertex(opening)],
        None => pairs.iter().map(|&[theirs, _]| Vertex(theirs)).filter(|&at| position.is_legal(at)).collect(),
    };
    let pairs = pairs.into_iter().map(|pair| pair.map(Name::from)).collect();
    let proof = Proof { kind: Kind::Pairing, opening: opening.map(Name::from), pairs, barrier: None };
    Some(Strategy { proof, moves, complete: opening.is_none() })
}

/// A prime above n/2 that has not been played. Only 1 can follow it.
pub(super) fn large_prime(numbers: Numbers, position: &Position<'_>) -> Option<u64> {
    primes::within(numbers.n / 2 + 1..=numbers.n).find(|&prime| !position.is_visited(Vertex(prime)))
}
