//! A few hundred moves, on which guesses are tried before any goes to the prover.

use impasse_check::process::asks_fewest_moves;
use impasse_puzzle::moves::Position;

use super::plays::Habit;
use super::{State, Survey};

/// The most moves of a sample.
const MOST_STEPS: usize = 300;
/// A position with a number of more bits is left out of a sample.
const LONGEST_NUMBER: u64 = 256;

/// Some positions and some moves between them.
#[derive(Default)]
pub struct Sample {
    /// The first is a start.
    pub states: Vec<State>,
    pub steps: Vec<(usize, usize)>,
}

impl Survey<'_> {
    /// Moves of the search and of the plays; or, from one position, of some random plays.
    pub fn sample(&mut self, from: Option<&Position>) -> Sample {
        let (first, pairs) = match from {
            Some(from) => (self.interpreter.exact_state(from), self.random_moves(from)),
            None => (self.start(), self.moves_seen()),
        };
        let mut states = indexmap::IndexSet::from([first]);
        let mut number = |position: &Position| states.insert_full(self.interpreter.exact_state(position)).0;
        let steps = pairs.iter().map(|[before, after]| (number(before), number(after))).collect();
        Sample { states: states.into_iter().collect(), steps }
    }

    fn random_moves(&mut self, from: &Position) -> Vec<[Position; 2]> {
        const LENGTH: usize = 30;
        let mut pairs = Vec::new();
        for made in 0..MOST_STEPS / 2 {
            if made.is_multiple_of(LENGTH) {
                self.interpreter.go_to(from.clone());
            }
            let Some((_, next)) = self.step(Habit::Random, &[], None, None) else { continue };
            pairs.push([self.interpreter.position().clone(), next.clone()]);
            self.interpreter.go_to(next);
        }
        pairs
    }

    /// As many moves of the search as of the plays, and fewer where a position is large.
    fn moves_seen(&mut self) -> Vec<[Position; 2]> {
        let mut searched = Vec::new();
        // The search for the fewest moves forgets how many were made.
        if !asks_fewest_moves(self.system) {
            for node in self.nodes.values() {
                searched.extend(
                    node.next.iter().map(|&next| [&node.position, &self.nodes[next as usize].position]),
                );
            }
        }
        let played = self.plays.iter().flat_map(|(_, positions)| positions.windows(2));
        let played = Vec::from_iter(played.map(|pair| [&pair[0], &pair[1]]));

        let cost = (1 + self.start().len()) * if self.system.has_fractions() { 30 } else { 3 };
        let most = MOST_STEPS.min(20_000 / cost).max(12) / 2;
        let is_short = |pair: &[&Position; 2]| {
            self.interpreter.exact_state(pair[1]).iter().all(|number| number.bits() <= LONGEST_NUMBER)
        };
        let mut pairs = Vec::new();
        for mut all in [searched, played] {
            self.rng.shuffle(&mut all);
            pairs.extend(all.into_iter().filter(is_short).take(most).map(|pair| pair.map(Position::clone)));
        }
        pairs
    }
}
