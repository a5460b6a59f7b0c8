//! A trap in a game on numbers: a few pairs that the loser can never leave.
//!
//! The winner plays only the second numbers of the pairs. Each is above n/2, so that no multiple can
//! follow it, and is a prime or a product of two, so that its divisors are known. If all of those are
//! first numbers of pairs or have been played, the winner always has an answer. The check takes a few
//! primality tests for each pair, whatever n is.

use std::collections::BTreeSet;

use impasse_puzzle::game::{Arena, Name, Numbers, Position, Rule, Vertex, is_prime};

use super::{Shown, find};
use crate::Rejection;

pub(super) fn verify(
    arena: &Arena,
    position: &Position<'_>,
    opening: Option<Vertex>,
    pairs: &[[Name; 2]],
) -> Result<Shown, Rejection> {
    let &Arena::Numbers(numbers) = arena else {
        return Err(Rejection::new("on a graph or a board, a pairing needs a `barrier`"));
    };
    let Some(start) = opening.or(position.played().last().copied()) else {
        return Err(Rejection::new("to show that every opening loses, a pairing needs a `barrier`"));
    };
    let mut used = BTreeSet::from([start]);
    let mut answers = Vec::new();
    for [theirs, ours] in pairs {
        let pair = [find(arena, theirs)?, find(arena, ours)?];
        require!(
            numbers.joins(pair[0].0, pair[1].0),
            "{theirs} and {ours} are a pair, but no move joins them"
        );
        for end in pair {
            require!(!position.is_visited(end), "{} is in a pair, but has been played already", end.0);
            require!(used.insert(end), "{} is used twice", end.0);
        }
        answers.push(pair);
    }
    let answered: BTreeSet<Vertex> = answers.iter().map(|&[theirs, _]| theirs).collect();
    let answered_moves = |from: Vertex, factors: &mut dyn Iterator<Item = &Vertex>| {
        let mut moves = moves_from(numbers, from.0, factors.map(|factor| factor.0))?;
        moves.retain(|&next| !position.is_visited(next));
        for next in &moves {
            require!(answered.contains(next), "{} may follow {}, and no pair begins with it", next.0, from.0);
        }
        Ok(moves)
    };
    for [theirs, ours] in &answers {
        answered_moves(*ours, &mut std::iter::once(theirs))?;
    }
    let replies = answered_moves(start, &mut answered.iter().chain(position.played()))?;
    Ok(match opening {
        Some(opening) => Shown { winning: vec![opening], ..Shown::default() },
        None => Shown { losing: replies.into_iter().collect(), ..Shown::default() },
    })
}

/// All that may follow a number above n/2 which is prime, or is a prime times a prime of `factors`.
fn moves_from(
    numbers: Numbers,
    from: u64,
    mut factors: impl Iterator<Item = u64>,
) -> Result<BTreeSet<Vertex>, Rejection> {
    require!(from > numbers.n / 2, "the winner plays {from}, which may be doubled");
    if is_prime(from) {
        return Ok([Vertex(1)].into());
    }
    let splits = |&factor: &u64| from.is_multiple_of(factor) && is_prime(factor) && is_prime(from / factor);
    let Some(factor) = factors.find(splits) else {
        return Err(Rejection::new(format!(
            "the winner plays {from}, which is not shown to be a product of two primes"
        )));
    };
    let one = (numbers.rule == Rule::Juniper).then_some(1);
    Ok([factor, from / factor].into_iter().chain(one).map(Vertex).collect())
}
