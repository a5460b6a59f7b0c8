//! The blackboard game for every n.
//!
//! Take primes p, q and r above 3, above n/4 and at most n/3. Their doubles and triples are above n/2, so only
//! a prime factor can follow one. The first player opens with 2p, and answers p, 3, q, 2 and r with 3p, 3q,
//! 2q, 2r and 3r. So the first player always has a move.

use impasse_puzzle::game::{Arena, Numbers, Proof, Puzzle, Rule, is_prime};
use impasse_puzzle::moves::{Effort, TooLarge};
use impasse_puzzle::theorem::{Formula, Instance, Linear};
use impasse_puzzle::{Finding, Verdict};

use crate::{Rejection, Verify};

/// From this n on, the three primes are not checked. Schoenfeld proved (Mathematics of Computation 30, 1976)
/// that from x = 2,010,760 on there is a prime between x and x + x/16,597. Three such steps from n/4 stay below n/3.
pub const CITED_FROM: u64 = 4 * 2_010_760;
/// The greatest n of a game within a theorem.
const MAX_NUMBER: u32 = 10_000;

pub(super) fn each(
    instances: &[Instance<Proof>],
    verdict: Verdict,
    effort: &mut Effort,
) -> Result<Formula, Rejection> {
    let mut values = Vec::new();
    for Instance { n, proof } in instances {
        require!((1..=MAX_NUMBER).contains(n), "a game within a theorem has an n from 1 to {MAX_NUMBER}");
        effort.spend(1_000 * *n as usize)?;
        let puzzle = Puzzle::new(Arena::Numbers(Numbers { rule: Rule::Blackboard, n: (*n).into() }));
        puzzle.verify(&Finding::new(verdict, proof.clone())).map_err(|flaw| flaw.so(format!("at {n}")))?;
        values.push(Linear::letter(0).is((*n).into())?);
    }
    Ok(Formula::any(values))
}

pub(super) fn three_primes(from: u64, primes: &[u64], effort: &mut Effort) -> Result<Formula, Rejection> {
    effort.spend(primes.len().saturating_mul(2_000))?;
    require!(
        primes.is_sorted_by(u64::lt)
            && primes.iter().all(|&prime| (5..CITED_FROM).contains(&prime) && is_prime(prime)),
        "the chain must be primes from 5 on, in rising order"
    );
    // Three primes p < q < r serve every n from 3r to just below 4p.
    let mut unserved = from;
    for (least, greatest) in primes.iter().zip(primes.iter().skip(2)) {
        if 3 * greatest <= unserved {
            unserved = unserved.max(4 * least);
        }
    }
    require!(unserved >= CITED_FROM, "the chain has no three primes for {unserved}");
    Ok(Linear::letter(0).at_least(from.try_into().map_err(|_| TooLarge)?)?)
}
