//! A win from the graph whose vertices are the primes, and whose edges are the products pq with
//! n/2 < pq <= n. A square is a loop.
//!
//! Such a product can only be followed by p or q. So whoever plays it wins if, without it, both p and
//! q reach a cycle: each prime on the way is answered with the next edge, and the loser runs out. In
//! mid-game a prime that has been played is as good as a cycle. From each prime the search follows
//! the edges to its smallest and its largest neighbours, which for n up to several hundred are all of
//! them, so its cost does not grow with n.

use std::collections::{BTreeMap, VecDeque};

use impasse_algo::{Budget, primes};
use impasse_puzzle::game::{Numbers, Position, Vertex};

use super::{Strategy, trap};

/// How many of a prime's smallest neighbours are followed, and how many of its largest.
const FAN: usize = 12;
/// The most primes that one search for a cycle visits.
const MOST_VISITED: usize = 2000;

struct Search<'a> {
    numbers: Numbers,
    position: &'a Position<'a>,
    budget: &'a Budget,
}

/// For each prime that the loser can reach, the edge that answers it.
type Answers = BTreeMap<u64, u64>;

pub(super) fn strategy(
    numbers: Numbers,
    position: &Position<'_>,
    budget: &Budget,
) -> Result<Strategy, String> {
    let search = Search { numbers, position, budget };
    let (found, failure) = match *position.played() {
        [] => (search.open(), "no allowed opening 2p is an edge whose ends both reach a cycle without it"),
        [.., Vertex(last)] => (search.resume(last), "it does not decide this position"),
    };
    found.ok_or_else(|| if budget.check().is_ok() { failure } else { "the time ran out" }.to_owned())
}

impl Search<'_> {
    fn open(&self) -> Option<Strategy> {
        let partners = match self.position.allowed() {
            Some(allowed) => {
                allowed.iter().map(|opening| opening.0 / 2).filter(|&p| self.is_edge(2, p)).collect()
            }
            None => self.neighbours(2),
        };
        partners.into_iter().find_map(|p| self.trap([2, p], Some(2 * p)))
    }

    fn resume(&self, last: u64) -> Option<Strategy> {
        let (numbers, position) = (self.numbers, self.position);
        let large_prime = || trap::large_prime(numbers, position);
        if last == 1 {
            return trap::strategy(numbers, position, Some(large_prime()?), Vec::new());
        }
        if primes::is_prime(last) && last > numbers.n / 2 {
            let pairs = if self.is_played(1) { Vec::new() } else { vec![[1, large_prime()?]] };
            return trap::strategy(numbers, position, None, pairs);
        }
        if primes::is_prime(last) {
            let mut moves = self.neighbours(last).into_iter().filter(|&other| !self.is_played(last * other));
            return moves.find_map(|other| self.trap([last, other], Some(last * other)));
        }
        let mut known = position.played().iter().map(|vertex| vertex.0).chain([2]);
        let factor =
            known.find(|&factor| last.is_multiple_of(factor) && self.is_edge(factor, last / factor))?;
        self.trap([factor, last / factor], None)
    }

    fn is_played(&self, number: u64) -> bool {
        self.position.is_visited(Vertex(number))
    }

    fn is_edge(&self, one: u64, other: u64) -> bool {
        let n = self.numbers.n;
        (n / 2 / one + 1..=n / one).contains(&other) && primes::is_prime(one) && primes::is_prime(other)
    }

    /// The neighbours that the search follows: any that have been played, and those at both ends.
    fn neighbours(&self, prime: u64) -> Vec<u64> {
        let played = self.position.played().iter().map(|vertex| vertex.0);
        let mut found: Vec<u64> = played.filter(|&other| self.is_edge(prime, other)).collect();
        let mut all = primes::within(self.numbers.n / 2 / prime + 1..=self.numbers.n / prime);
        found.extend(all.by_ref().take(FAN));
        found.extend(all.rev().take(FAN));
        found
    }

    /// The strategy of the player who plays, or has just played, the edge between two primes.
    fn trap(&self, ends: [u64; 2], opening: Option<u64>) -> Option<Strategy> {
        let mut answers = Answers::new();
        for end in ends {
            self.lead_to_cycle(end, ends[0] * ends[1], &mut answers)?;
        }
        trap::strategy(self.numbers, self.position, opening, answers.into_iter().map(Into::into).collect())
    }

    /// Answers `start`, and the primes on a way from it round a cycle, without the edge `taken`.
    fn lead_to_cycle(&self, start: u64, taken: u64, answers: &mut Answers) -> Option<()> {
        let is_settled =
            |prime: u64, answers: &Answers| self.is_played(prime) || answers.contains_key(&prime);
        if is_settled(start, answers) {
            return Some(());
        }
        let mut parents = BTreeMap::from([(start, None)]);
        let mut queue = VecDeque::from([start]);
        while parents.len() < MOST_VISITED
            && let Some(prime) = queue.pop_front()
        {
            self.budget.check().ok()?;
            let parent = parents[&prime];
            let mut onward = self.neighbours(prime);
            onward.retain(|&next| {
                Some(next) != parent && prime * next != taken && !self.is_played(prime * next)
            });
            let Some(&end) =
                onward.iter().find(|&&next| is_settled(next, answers) || parents.contains_key(&next))
            else {
                parents.extend(onward.iter().map(|&next| (next, Some(prime))));
                queue.extend(onward);
                continue;
            };
            // Out along the tree to this edge, and from its far end back up the tree.
            let (mut at, mut next) = (Some(prime), end);
            while let Some(prime) = at {
                answers.insert(prime, prime * next);
                (at, next) = (parents[&prime], prime);
            }
            let mut at = end;
            while !is_settled(at, answers) {
                let parent = parents[&at]?;
                answers.insert(at, at * parent);
                at = parent;
            }
            return Some(());
        }
        None
    }
}
