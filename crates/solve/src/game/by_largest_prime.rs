//! The blackboard's graph, with its numbers in the order of their largest prime factors.
//!
//! A move from pm, where p is the largest prime, leads to m or to another number whose largest prime is p.
//! In this order the first is among the few small numbers and the second is close by, so a matching finds
//! nearly all that it reads in the cache. Listing the numbers or the moves takes linear time.

use impasse_algo::matching::{Edges, Graph};

/// The numbers from 0 to n, each at a place. 0 and 1 are at their own.
pub(super) struct Order {
    n: u32,
    primes: Vec<u32>,
}

/// A number and its place.
#[derive(Clone, Copy)]
struct Placed {
    number: u32,
    place: u32,
}

impl Order {
    pub fn up_to(n: u32) -> Self {
        let mut is_struck = vec![false; n as usize + 1];
        let mut primes = vec![2];
        for odd in (3..=n as usize).step_by(2) {
            if !is_struck[odd] {
                primes.push(odd as u32);
                (odd.saturating_mul(odd)..=n as usize)
                    .step_by(2 * odd)
                    .for_each(|multiple| is_struck[multiple] = true);
            }
        }
        Self { n, primes }
    }

    /// Visits each prime p with the numbers m for which it is the largest prime of pm, and the place of the
    /// first such product. The others follow it in turn.
    fn for_each_block(&self, mut visit: impl FnMut(u32, &[Placed], u32)) {
        let (mut cofactors, mut first) = (vec![Placed { number: 1, place: 1 }], 2);
        for &prime in &self.primes {
            let most = self.n / prime;
            cofactors.retain(|cofactor| cofactor.number <= most);
            let mut next = 0;
            while let Some(cofactor) = cofactors.get(next) {
                let product = Placed { number: cofactor.number * prime, place: first + next as u32 };
                if product.number <= most {
                    cofactors.push(product);
                }
                next += 1;
            }
            visit(prime, &cofactors, first);
            first += cofactors.len() as u32;
        }
    }

    /// The number at each place.
    pub fn numbers(&self) -> Vec<u32> {
        let mut numbers = Vec::with_capacity(self.n as usize + 1);
        numbers.extend([0, 1]);
        self.for_each_block(|prime, cofactors, _| {
            numbers.extend(cofactors.iter().map(|cofactor| cofactor.number * prime))
        });
        numbers
    }

    /// The graph on the places.
    pub fn graph(&self) -> Graph {
        Graph::from_listing(self.n + 1, |edges| self.list(edges))
    }

    fn list(&self, edges: &mut Edges) {
        // The place of pm, by m, for the prime p at hand.
        let mut places = vec![0; self.n as usize / 2 + 1];
        self.for_each_block(|prime, cofactors, first| {
            let most = self.n / prime;
            (first..).zip(cofactors).for_each(|(place, cofactor)| places[cofactor.number as usize] = place);
            for (place, cofactor) in (first..).zip(cofactors) {
                edges.add(cofactor.place, place);
                let fits = |&&factor: &&u32| {
                    factor < prime && u64::from(factor) * u64::from(cofactor.number) <= most.into()
                };
                for factor in self.primes.iter().take_while(fits) {
                    edges.add(place, places[(factor * cofactor.number) as usize]);
                }
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use impasse_puzzle::game::{Numbers, Rule};

    use super::*;

    #[test]
    fn it_is_the_graph_of_the_game() {
        for n in [2, 3, 49, 360] {
            let (order, game) = (Order::up_to(n), Numbers { rule: Rule::Blackboard, n: n.into() });
            let (numbers, graph) = (order.numbers(), order.graph());
            assert_eq!(numbers.len(), n as usize + 1);
            for (place, &number) in (0..).zip(&numbers).skip(1) {
                let mut found =
                    Vec::from_iter(graph.neighbours(place).iter().map(|&at| numbers[at as usize]));
                found.sort_unstable();
                assert_eq!(
                    found,
                    Vec::from_iter((1..=n).filter(|&other| game.joins(number.into(), other.into())))
                );
            }
        }
    }
}
