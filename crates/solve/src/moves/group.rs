//! Moves that only rearrange tokens, where there are too many positions to search.
//!
//! The moves generate a group. A table holds, for each place i and each j, a short word that fixes the
//! places before i and takes i to j (Schreier and Sims; the short words are Minkwitz's). Any member of
//! the group is then a product of one word for each place. The solution is long, but it is found in time
//! polynomial in the number of tokens.

use std::collections::VecDeque;

use impasse_algo::{Budget, Meter, Stopped};
use impasse_puzzle::moves::{MAX_PATH, System};
use rustc_hash::FxHashMap;

use super::{Attempt, Solution};
use crate::moves::model::Model;

/// The most places and letters that are looked at.
const EFFORT: u64 = 1_500_000_000;
/// The most tokens.
const MOST_TOKENS: usize = 128;

/// A rearrangement, as the place whose token each place takes, and the moves that make it. Letter 2r is
/// rule r, and 2r + 1 undoes it.
#[derive(Clone)]
struct Word {
    sources: Vec<u32>,
    letters: Vec<u32>,
}

impl Word {
    fn then(&self, next: &Self) -> Self {
        let cancelled = self
            .letters
            .iter()
            .rev()
            .zip(&next.letters)
            .take_while(|&(last, first)| last ^ first == 1)
            .count();
        Self {
            sources: next.sources.iter().map(|&source| self.sources[source as usize]).collect(),
            letters: [&self.letters[..self.letters.len() - cancelled], &next.letters[cancelled..]].concat(),
        }
    }

    fn undone(&self) -> Self {
        let mut sources = self.sources.clone();
        (0..).zip(&self.sources).for_each(|(place, &source)| sources[source as usize] = place);
        Self { sources, letters: self.letters.iter().rev().map(|letter| letter ^ 1).collect() }
    }

    fn first_moved(&self) -> Option<(usize, usize)> {
        self.sources.iter().map(|&source| source as usize).enumerate().find(|(place, source)| place != source)
    }
}

/// For each place and source, the inverse of the word that belongs there.
struct Table(Vec<Vec<Option<Word>>>);

impl Table {
    /// Files what is left of a word at each level, where that is new or shorter.
    fn sift(&mut self, mut word: Word, longest: usize, meter: &mut Meter<'_>) -> Result<(), Stopped> {
        while word.letters.len() <= longest
            && let Some((place, source)) = word.first_moved()
        {
            meter.spend((32 + word.sources.len() + word.letters.len()) as u64)?;
            let filed = &mut self.0[place][source];
            let rest = filed.as_ref().map(|inverse| inverse.then(&word));
            if filed.as_ref().is_none_or(|inverse| word.letters.len() < inverse.letters.len()) {
                let inverse = word.undone();
                let back = inverse.sources[place] as usize;
                *filed = Some(inverse);
                self.0[place][back].get_or_insert(word);
            }
            let Some(rest) = rest else { break };
            word = rest;
        }
        Ok(())
    }

    /// The letters of a rearrangement, if the table already reaches it.
    fn spell(&self, sources: &[u32]) -> Option<Vec<u32>> {
        let mut rest = Word { sources: sources.to_vec(), letters: Vec::new() };
        while let Some((place, source)) = rest.first_moved() {
            rest = self.0[place][source].as_ref()?.then(&rest);
        }
        Some(rest.undone().letters)
    }
}

pub fn solve(system: &System, model: &Model, budget: &Budget) -> Attempt<Solution> {
    let places = system.cells.len();
    let is_free = |rule: &impasse_puzzle::moves::Rule| {
        rule.guard.condition.as_constant() == Some(true) && rule.guard.locals.is_empty()
    };
    if places > MOST_TOKENS
        || system.has_contents()
        || system.clock.is_some()
        || system.rules.is_empty()
        || !system.rules.iter().all(is_free)
    {
        return Ok(None);
    }
    let Some(rules) = system.rules.iter().map(|rule| system.permutation(rule)).collect::<Option<Vec<_>>>()
    else {
        return Ok(None);
    };
    let goals =
        model.goals.iter().filter_map(|goal| goal.point()).filter(|goal| system.is_goal(goal) == Ok(true));
    let targets: Vec<Vec<u32>> = goals.filter_map(|goal| matching(&system.start, &goal)).collect();
    if targets.is_empty() {
        return Ok(None);
    }
    let forward =
        (0..).zip(&rules).map(|(rule, sources)| Word { sources: sources.clone(), letters: vec![2 * rule] });
    let letters: Vec<Word> = forward.flat_map(|word| [word.clone(), word.undone()]).collect();
    let mut table = Table(vec![vec![None; places]; places]);
    let meter = &mut budget.meter("building words for the rearrangements").limited(EFFORT);
    let (mut random, mut longest) = (fastrand::Rng::with_seed(budget.seed()), 16);
    let mut best: Option<Vec<u32>> = None;
    // Once a solution is known, a few more rounds shorten it.
    let mut rounds_left = 4;
    while rounds_left > 0 && longest < MAX_PATH {
        let mut round = || {
            for _ in 0..200 * places {
                let length = random.usize(0..longest.min(12));
                let first = letters[random.usize(..letters.len())].clone();
                let word =
                    (0..length).fold(first, |word, _| word.then(&letters[random.usize(..letters.len())]));
                table.sift(word, longest, meter)?;
            }
            for level in 0..places {
                let words: Vec<Word> = table.0[level..].iter().take(2).flatten().flatten().cloned().collect();
                for (one, other) in words.iter().flat_map(|one| words.iter().map(move |other| (one, other))) {
                    table.sift(one.then(other), longest, meter)?;
                }
            }
            Ok::<(), Stopped>(())
        };
        let ended = round().is_err();
        best = best
            .into_iter()
            .chain(targets.iter().filter_map(|target| table.spell(target)))
            .min_by_key(Vec::len);
        rounds_left = if ended { 0 } else { rounds_left - usize::from(best.is_some()) };
        longest += longest / 4;
    }
    Ok(best
        .and_then(|word| played(system, &letters, &word))
        .map(|moves| Solution { moves, is_shortest: false }))
}

/// A rearrangement that takes the start to the goal, if they hold the same tokens.
fn matching(start: &[i64], goal: &[i64]) -> Option<Vec<u32>> {
    let mut places: FxHashMap<i64, VecDeque<u32>> = FxHashMap::default();
    (0..).zip(start).for_each(|(place, &token)| places.entry(token).or_default().push_back(place));
    goal.iter().map(|token| places.get_mut(token)?.pop_front()).collect()
}

/// The moves of a word. A run of one rule is reduced by the rule's order, and a rule is undone by another
/// that is its inverse, or else by repeating it.
fn played(system: &System, letters: &[Word], word: &[u32]) -> Option<Vec<impasse_puzzle::moves::Played>> {
    let mut moves = Vec::new();
    for run in word.chunk_by(|one, other| one == other) {
        let (letter, rule) = (&letters[run[0] as usize], run[0] as usize / 2);
        let powers = std::iter::successors(Some(letter.clone()), |power| {
            Some(Word { letters: Vec::new(), ..power.then(letter) })
        });
        let order = powers.take(MAX_PATH).position(|power| power.first_moved().is_none())? + 1;
        let (rule, times) = match letters.iter().step_by(2).position(|other| other.sources == letter.sources)
        {
            Some(same) => (same, run.len() % order),
            None => (rule, (order - run.len() % order) % order),
        };
        moves.extend(std::iter::repeat_n(system.rules[rule].played(&[]), times));
        if moves.len() > MAX_PATH {
            return None;
        }
    }
    Some(moves)
}
