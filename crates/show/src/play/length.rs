//! Why no choice matters: the number of moves is fixed, or its parity is.

use impasse_puzzle::moves::Form;
use impasse_puzzle::play::{HeapLength, Length, Proof};
use impasse_puzzle::theorem::Linear;

use crate::Block;
use crate::moves::names;
use crate::words::count;

use super::reasoning::Reasoning;

impl Reasoning<'_> {
    /// How many moves are left from a position, or a number of that parity, if no choice matters.
    pub fn moves_left(&self, state: &[Form]) -> Option<Linear> {
        match self.proof {
            Proof::Length(length) => length.count().of(state).ok(),
            Proof::HeapLength(length) => length.moves_left(&state[self.system.cells.len()..]).ok(),
            _ => None,
        }
    }

    /// A clause on the total of the one array, if every move adds the same to it and it is not what is counted.
    pub(super) fn tally(&self, state: &[i64], moves: i64) -> String {
        let (Proof::Length(length), Some(array)) = (self.proof, self.system.only_array()) else {
            return String::new();
        };
        let added = |rule: &impasse_puzzle::moves::Rule| {
            let own = rule.updates.iter().filter(|(cell, _)| array.numbers().contains(cell));
            own.map(|(cell, new)| (new.terms == [(*cell, 1)]).then_some(i128::from(new.constant)))
                .sum::<Option<i128>>()
        };
        if self.weighted(&length.rank).is_none()
            || !self.system.rules.iter().all(|rule| added(rule) == Some(1))
        {
            return String::new();
        }
        let total: i128 = array.cells().map(|cell| i128::from(state[cell as usize])).sum();
        format!(
            ": each adds 1 to the sum of {}, which goes from {total} to {}",
            array.name,
            total + i128::from(moves)
        )
    }

    pub(super) fn length(&self, length: &Length) -> Vec<Block> {
        let opening =
            format!("Look at {}.{}", self.quantity(length.count()), self.throughout(&length.invariant));
        let steps = match length.parity {
            None => vec![
                "Each move lowers it by exactly 1, and it is never negative.".to_owned(),
                "While it is above 0 some move is allowed, so play ends just when it is 0.".to_owned(),
            ],
            Some(_) => vec![
                "Each move changes it by an odd number, so it is odd and even in turn.".to_owned(),
                "While it is odd some move is allowed, so it is even when play ends.".to_owned(),
                self.play_ends(&length.rank),
            ],
        };
        vec![Block::Paragraph(opening), Block::Steps(steps)]
    }
}

pub(super) fn heap_length(&HeapLength { least, times, plus, left, .. }: &HeapLength) -> Vec<Block> {
    let small = least.map(|least| format!(" No number is ever below {least}.")).unwrap_or_default();
    let (opening, first, second) = match (times, plus) {
        (0, 1) => (
            "Count the numbers in the bag.".to_owned(),
            "Each move leaves exactly one fewer.".to_owned(),
            format!("A move is allowed just while there are more than {left}, so play ends with {}.", count(left, "number")),
        ),
        (1, -1) => (
            format!("Count the numbers in the bag.{small}"),
            "Each move makes exactly one more, and keeps their sum.".to_owned(),
            "Any number above 1 allows a move, so play ends just when all are 1, and there are as many as their sum.".to_owned(),
        ),
        _ => (
            format!("Let a number h of the bag count for {}.{small}", names::sum([(times, "h".to_owned())], plus)),
            "Each move lowers the total by exactly 1.".to_owned(),
            "Any number that counts for more than 0 allows a move, so play ends just when the total is 0.".to_owned(),
        ),
    };
    vec![Block::Paragraph(opening), Block::Steps(vec![first, second])]
}
