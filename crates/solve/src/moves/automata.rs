//! The least automaton that tells the words that can be reached from the goal.
//!
//! It finds what counting letters cannot: a first letter that stays, or a product of permutations. Every
//! automaton with few states is listed, once for each numbering, and reads a sample of the reachable
//! words. Nearly all fail at once, when one of those ends where a goal does. The checker judges the rest.

use impasse_algo::{Budget, Meter};
use impasse_puzzle::moves::{Automaton, Proof, Puzzle, State, System, World};
use indexmap::IndexSet;

use super::Attempt;
use super::derivation::derive;

const MOST_STATES: u32 = 6;
/// The most letters that are read, and what one call of the checker counts for.
const EFFORT: u64 = 150_000_000;
const CHECK: u64 = 100_000;
/// The most words of the sample, and the most letters in one.
const MOST_WORDS: usize = 2_000;
const LONGEST: usize = 2_000;

struct Listing<'a> {
    letters: usize,
    /// Words, as the numbers of their letters.
    reached: Vec<Vec<usize>>,
    goals: Vec<Vec<usize>>,
    puzzle: &'a Puzzle,
    meter: Meter<'a>,
}

pub fn solve(puzzle: &Puzzle, budget: &Budget) -> Attempt<Proof> {
    let system = puzzle.system();
    if system.world != World::Word || system.symbols.is_empty() {
        return Ok(None);
    }
    let Some(goals) = system.wanted_contents() else { return Ok(None) };
    let spelt = |word: &[i64]| word.iter().filter_map(|&letter| system.letter_number(letter)).collect();
    let mut listing = Listing {
        letters: system.symbols.len(),
        reached: sample(system, budget).iter().map(|state| spelt(system.contents(state))).collect(),
        goals: goals.into_iter().map(spelt).collect(),
        puzzle,
        meter: budget.meter("looking for an automaton").limited(EFFORT),
    };
    for states in 2..=MOST_STATES {
        if let Some(proof) = listing.complete(&mut Vec::new(), 1, states)? {
            return Ok(Some(proof));
        }
    }
    Ok(None)
}

fn sample(system: &System, budget: &Budget) -> IndexSet<State> {
    let (mut sample, mut next) = (IndexSet::from([system.start.clone()]), 0);
    while next < sample.len() && sample.len() < MOST_WORDS && budget.check().is_ok() {
        let mut looked = 0;
        system.successors(&sample[next].clone(), &mut |_, _, after| {
            sample.extend((after.len() <= LONGEST).then(|| after.clone()));
            looked += 1;
            looked < MOST_WORDS
        });
        next += 1;
    }
    sample
}

impl Listing<'_> {
    /// Tries each way to fill the rest of a table, in which states are numbered as they are first met.
    fn complete(&mut self, table: &mut Vec<u32>, met: u32, states: u32) -> Attempt<Proof> {
        if table.len() == met as usize * self.letters {
            self.meter.tick()?;
            return if met == states { self.test(table) } else { Ok(None) };
        }
        for target in 0..states.min(met + 1) {
            table.push(target);
            if let Some(proof) = self.complete(table, met.max(target + 1), states)? {
                return Ok(Some(proof));
            }
            table.pop();
        }
        Ok(None)
    }

    fn test(&mut self, table: &[u32]) -> Attempt<Proof> {
        let letters = self.letters;
        let end =
            |word: &[usize]| word.iter().fold(0, |state, letter| table[state as usize * letters + letter]);
        let (mut wanted, mut reached) = (0_u32, 0_u32);
        for word in &self.goals {
            self.meter.spend(8 + word.len() as u64)?;
            wanted |= 1 << end(word);
        }
        for word in &self.reached {
            self.meter.spend(2 + word.len() as u64)?;
            reached |= 1 << end(word);
            if reached & wanted != 0 {
                return Ok(None);
            }
        }
        self.meter.spend(CHECK)?;
        let proof = Proof::Automaton(Automaton {
            next: table.chunks(letters).map(<[u32]>::to_vec).collect(),
            ends: (0..MOST_STATES).filter(|state| reached >> state & 1 == 1).collect(),
        });
        Ok(derive(self.puzzle, &proof, None, &Budget::default()).is_ok().then_some(proof))
    }
}
