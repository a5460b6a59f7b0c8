//! The arguments about a whole bag or word: a product, and an automaton.

use impasse_check::moves::reading;
use impasse_puzzle::moves::{Automaton, Proof, System};

use super::names;
use crate::Block;
use crate::words::{count, list, number, some_of};

/// "(x + 1) over the numbers x in the bag".
pub fn factors(times: i64, plus: i64) -> String {
    if (times, plus) == (1, 0) {
        return "the numbers in the bag".to_owned();
    }
    format!(
        "{} over the numbers x in the bag",
        names::bracketed(&names::sum([(times, "x".to_owned())], plus))
    )
}

fn value(bag: &[i64], times: i64, plus: i64) -> String {
    let product = impasse_check::moves::product(bag, times, plus);
    product.map_or_else(|| "a number of more than 38 digits".to_owned(), number)
}

/// What a product or an automaton makes of a position.
pub fn value_at(system: &System, proof: &Proof, state: &[i64]) -> Option<String> {
    match proof {
        &Proof::Product { times, plus } => {
            Some(format!("the product is {}", value(system.contents(state), times, plus)))
        }
        Proof::Automaton(automaton) => {
            Some(format!("the counter ends on spot {}", reading(system, automaton, system.contents(state))?))
        }
        _ => None,
    }
}

pub fn product(system: &System, times: i64, plus: i64) -> Vec<Block> {
    let goals = system.wanted_contents().unwrap_or_default();
    vec![
        Block::Paragraph(format!("Take the product of {}.", factors(times, plus))),
        Block::Steps(vec![
            format!("At the start, it is {}.", value(system.contents(&system.start), times, plus)),
            "No move changes it: multiply out the factors that a move takes and those that it puts, and they are the same."
                .to_owned(),
            match goals[..] {
                [goal] => format!("In the goal it is {}.", value(goal, times, plus)),
                _ => "In no goal is it that.".to_owned(),
            },
        ]),
    ]
}

/// "\"a\" takes it from 0 to 1 and 1 to 0; ...".
pub fn letters(system: &System, automaton: &Automaton) -> String {
    let each = system.symbols.iter().enumerate().map(|(letter, symbol)| {
        let moved = (0..).zip(&automaton.next).filter(|(state, row)| row[letter] != *state);
        let moved: Vec<String> = moved.map(|(state, row)| format!("{state} to {}", row[letter])).collect();
        if moved.is_empty() {
            format!("\"{symbol}\" leaves it where it is")
        } else {
            format!("\"{symbol}\" takes it from {}", list(moved, "and"))
        }
    });
    each.collect::<Vec<_>>().join("; ")
}

pub fn automaton(system: &System, automaton: &Automaton) -> Vec<Block> {
    let end = |word: &[i64]| reading(system, automaton, word).unwrap_or_default();
    let (start, goals) = (system.contents(&system.start), system.wanted_contents().unwrap_or_default());
    let ends = list(&automaton.ends, "or");
    let goals =
        goals.iter().map(|goal| format!("{} brings it to {}", names::contents(system, goal), end(goal)));
    vec![
        Block::Paragraph(format!(
            "Draw {}, numbered from 0. Put a counter on spot 0 and read the word from the left. Each letter moves the counter, or else leaves it: {}.",
            count(automaton.next.len(), "spot"),
            letters(system, automaton)
        )),
        Block::Steps(vec![
            format!(
                "At the start, {} brings the counter to spot {}.",
                names::contents(system, start),
                end(start)
            ),
            format!("If a word brings it to spot {ends}, so does the word after any move."),
            format!("In the goal, {}.", some_of(goals, 4)),
        ]),
    ]
}
