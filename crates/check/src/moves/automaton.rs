//! An automaton that reads the word.
//!
//! A text matters to it only by the map that it makes of the states, and there are finitely many such
//! maps. So a rule is tried with each of them for each of its names, which covers every word.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Automaton, Effort, Piece, Rewrite, System, TooLarge, World};

use crate::Rejection;

/// The most states, and the most maps that texts make of them.
const MOST_STATES: usize = 64;
const MOST_MAPS: usize = 10_000;

/// Where a text leads from each state.
type Map = Vec<u32>;

pub(super) fn verify(system: &System, automaton: &Automaton) -> Result<(), Rejection> {
    let (World::Word, Some(goals)) = (system.world, system.wanted_contents()) else {
        return Err(Rejection::new("an automaton needs a goal that spells out a word"));
    };
    let (states, ends) = (automaton.next.len(), &automaton.ends);
    let are_states = |list: &Vec<u32>| list.iter().all(|&state| (state as usize) < states);
    require!(
        (1..=MOST_STATES).contains(&states)
            && automaton.next.iter().all(|row| row.len() == system.symbols.len() && are_states(row))
            && are_states(ends)
            && ends.is_sorted_by(u32::lt),
        "an automaton needs 1 to {MOST_STATES} states, each with a next state for every letter, and its ends in rising order"
    );
    let accepts = |end: Option<u32>| end.map(|end| ends.contains(&end)).ok_or(TooLarge);
    require!(
        accepts(reading(system, automaton, system.contents(&system.start)))?,
        "the start is not accepted"
    );
    for goal in goals {
        require!(!accepts(reading(system, automaton, goal))?, "a goal is accepted");
    }
    let effort = &mut Effort::default();
    let maps = maps(automaton, system.symbols.len(), effort)?;
    for rule in &system.rules {
        let Some(Rewrite::Word { names, from, to }) = &rule.rewrite else { continue };
        let ways =
            u32::try_from(*names).ok().and_then(|names| maps.len().checked_pow(names)).ok_or(TooLarge)?;
        effort.spend(ways.saturating_mul((from.len() + to.len()) * (system.symbols.len() + names)))?;
        for way in 0..ways {
            let end = |pieces: &[Piece]| {
                pieces.iter().try_fold(0, |state, piece| match *piece {
                    Piece::Letter(letter) => step(system, automaton, state, letter),
                    Piece::Name(name) => {
                        let digit = way / maps.len().checked_pow(name as u32)? % maps.len();
                        maps.get(digit)?.get(state as usize).copied()
                    }
                })
            };
            require!(
                !accepts(end(from))? || accepts(end(to))?,
                "move {} may lead from a word that is accepted to one that is not",
                rule.statement + 1
            );
        }
    }
    Ok(())
}

/// The state in which reading a word ends.
pub fn reading(system: &System, automaton: &Automaton, word: &[i64]) -> Option<u32> {
    word.iter().try_fold(0, |state, &letter| step(system, automaton, state, letter))
}

fn step(system: &System, automaton: &Automaton, state: u32, letter: i64) -> Option<u32> {
    automaton.next.get(state as usize)?.get(system.letter_number(letter)?).copied()
}

/// The map of every text, the empty one included.
fn maps(automaton: &Automaton, letters: usize, effort: &mut Effort) -> Result<Vec<Map>, TooLarge> {
    let empty: Map = (0..automaton.next.len() as u32).collect();
    let (mut maps, mut pending) = (BTreeSet::from([empty.clone()]), vec![empty]);
    while let Some(map) = pending.pop() {
        for letter in 0..letters {
            effort.spend(16 + map.len())?;
            let longer = map.iter().map(|&state| automaton.next.get(state as usize)?.get(letter).copied());
            let longer: Map = longer.collect::<Option<_>>().ok_or(TooLarge)?;
            if maps.len() > MOST_MAPS {
                return Err(TooLarge);
            }
            pending.extend(maps.insert(longer.clone()).then_some(longer));
        }
    }
    Ok(maps.into_iter().collect())
}
