//! Why a strategy wins: that its reply is allowed, that it restores the rule, and that play ends.

use impasse_puzzle::moves::{Form, System};
use impasse_puzzle::play::{Length, Pairing, Proof, Table, is_misere};
use impasse_puzzle::theorem::{Formula, Linear};

use super::ending;
use super::length::heap_length;
use crate::Block;
use crate::moves::names;
use crate::theorem::formula::Speller;
use crate::words::{count, number, some_of};

/// A checked proof, in the names of its game.
pub(crate) struct Reasoning<'a> {
    pub(super) system: &'a System,
    pub(super) proof: &'a Proof,
    /// It knows the cells, if there are few enough to be named in a formula.
    pub(super) speller: Speller,
}

impl<'a> Reasoning<'a> {
    pub fn new(system: &'a System, proof: &'a Proof) -> Self {
        let has_formulas = matches!(proof, Proof::Length(_) | Proof::Losing(_) | Proof::Nim(_));
        let cells = (0..system.cells.len() as u32).take_while(|_| has_formulas);
        Self {
            system,
            proof,
            speller: Speller::plain(&Vec::from_iter(cells.map(|cell| names::cell(system, cell)))),
        }
    }

    pub(super) fn sum(&self, sum: &Linear) -> String {
        names::Speller::new(self.system, &[]).form(&sum.0)
    }

    /// The sentence that states an invariant, if it says anything.
    pub(super) fn throughout(&self, invariant: &Formula) -> String {
        let facts = invariant.conjuncts().iter().map(|fact| self.speller.condition(fact));
        match some_of(facts, 6) {
            facts if facts.is_empty() => facts,
            facts => format!(" Throughout play {facts}: that is so at the start, and no move can spoil it."),
        }
    }

    /// What the winner does after each move, as an order.
    pub(super) fn rule(&self) -> String {
        match self.proof {
            Proof::Length(_) | Proof::HeapLength(_) => "make any move".to_owned(),
            Proof::Symmetry(symmetry) => format!("answer each move with its image under {}", self.motion(symmetry)),
            Proof::Pairing(_) => "always go on to the partner of the place that the opponent has entered".to_owned(),
            Proof::Losing(proof) => format!("always leave a position where {}", self.speller.condition(&proof.losing)),
            Proof::Nim(_) | Proof::HeapNim { .. } if is_misere(self.system) => {
                "always leave heaps whose xor is 0, until none would hold more than 1; then leave an odd number of 1s".to_owned()
            }
            Proof::Nim(_) | Proof::HeapNim { .. } => "always leave heaps whose xor is 0".to_owned(),
            Proof::Grundy { tables } => self.grundy_rule(tables),
            Proof::Table(_) => "always move to a losing position of the table".to_owned(),
        }
    }

    /// The argument, but for where the start stands in it.
    pub fn blocks(&self) -> Vec<Block> {
        match self.proof {
            Proof::Length(length) => self.length(length),
            Proof::HeapLength(length) => heap_length(length),
            Proof::Symmetry(symmetry) => self.symmetry(symmetry),
            Proof::Pairing(pairing) => self::pairing(pairing),
            Proof::Losing(losing) => self.losing(losing),
            Proof::Nim(_) | Proof::HeapNim { .. } => self.nim(),
            Proof::Grundy { tables } => self.grundy(tables),
            Proof::Table(table) => self.table(table),
        }
    }

    /// What the rule makes of a position, as a clause.
    pub(super) fn reading(&self, state: &[i64]) -> Option<String> {
        let forms: Vec<Form> = state.iter().copied().map(Form::number).collect();
        match self.proof {
            Proof::Length(Length { parity: Some(_), .. }) => None,
            Proof::Length(_) | Proof::HeapLength(_) => {
                Some(format!("{} left", count(self.moves_left(&forms)?.0.constant, "move")))
            }
            Proof::Losing(losing) => self.losing_reading(losing, state),
            Proof::Nim(_) | Proof::HeapNim { .. } | Proof::Grundy { .. } => self.heaps_reading(&forms),
            _ => None,
        }
    }

    pub fn checked(&self) -> String {
        match self.proof {
            Proof::Length(_) | Proof::HeapLength(_) => {
                "every move in every position, and where play ends".to_owned()
            }
            Proof::Symmetry(_) => {
                "every move in every symmetric position, its answer, and that play ends".to_owned()
            }
            Proof::Pairing(_) => {
                "that the game is such a walk, and every place that the loser can enter".to_owned()
            }
            Proof::Losing(_) => {
                "every move from every losing position, a reply in every other, and that play ends".to_owned()
            }
            Proof::Nim(_) | Proof::HeapNim { .. } => {
                "that the moves in every position are those of Nim, and that play ends".to_owned()
            }
            Proof::Grundy { tables } => {
                let values = count(tables.iter().map(|table| table.values.len()).sum::<usize>(), "value");
                let repeat = if tables.iter().any(|table| table.repeats.is_some()) {
                    ", and that they repeat for long enough"
                } else {
                    ""
                };
                format!("that the game falls into heaps, and {values}{repeat}")
            }
            Proof::Table(table) => {
                format!("every move from {}, and its answer", count(table.losing.len(), "position"))
            }
        }
    }

    pub fn hints(&self) -> [String; 3] {
        let backwards = "Work backwards from the end, and mark each position as winning or losing.";
        let (first, second, third) = match self.proof {
            Proof::Length(length) => (
                "Play a few games, and count the moves.",
                "Look for a number that each move changes in the same way.".to_owned(),
                format!("Look at {}.", self.quantity(length.count())),
            ),
            Proof::HeapLength(_) => (
                "Play a few games, and count the moves.",
                "Look for a number that each move changes in the same way.".to_owned(),
                "Look at how many numbers the bag holds, and at their sum.".to_owned(),
            ),
            Proof::Symmetry(symmetry) => (
                "Look for a way to copy the opponent.",
                format!("Think of {}.", self.motion(symmetry)),
                "Is the position symmetric, or can one move make it so? Can a move get in the way of its own image?".to_owned(),
            ),
            Proof::Pairing(_) => (
                "Look for an answer to each move that is settled before play begins.",
                "Put the places in pairs that are one step apart.".to_owned(),
                "Can all the free places be paired, or all but one that is next to the counter?".to_owned(),
            ),
            Proof::Losing(losing) => {
                let [second, third] = self.losing_hints(losing);
                (backwards, second, third)
            }
            Proof::Nim(_) | Proof::HeapNim { .. } => (
                "Look for heaps, of which each move changes just one.",
                format!("The heaps are {}.", self.heaps()),
                "Write their sizes in binary, and count the ones in each place.".to_owned(),
            ),
            Proof::Grundy { tables } => (
                backwards,
                "Give each heap the least number that is not the value of what a move leaves of it.".to_owned(),
                match tables.first().and_then(|table| table.repeats) {
                    Some([_, period]) => format!("In the end the values repeat, every {period}."),
                    None => "The value of several heaps is the xor of their values.".to_owned(),
                },
            ),
            Proof::Table(table) => (
                backwards,
                "A position is losing if every move from it leads to a winning one.".to_owned(),
                format!("No simple rule was found; {} will do.", count(table.losing.len(), "losing position")),
            ),
        };
        [first.to_owned(), second, third]
    }

    fn table(&self, table: &Table) -> Vec<Block> {
        let merged =
            if table.symmetries.is_empty() { "" } else { ", counting a position and its images as one" };
        let opening = format!(
            "No short rule was found, so the game was worked backwards from its end, where {}. The table has {}{merged}; \
             --json lists them, and --play follows them.",
            ending(self.system),
            count(table.losing.len(), "losing position"),
        );
        let over = if is_misere(self.system) {
            ", unless it leaves the winner with no move, which wins at once"
        } else {
            ""
        };
        let steps = vec![
            format!("Every move from a losing position has an answer that leads to another{over}."),
            "That other is nearer the end, so play cannot go on for ever.".to_owned(),
        ];
        vec![Block::Paragraph(opening), Block::Steps(steps)]
    }
}

fn pairing(pairing: &Pairing) -> Vec<Block> {
    let others = if pairing.opening.is_some() { "other free places" } else { "free places" };
    let opening = format!(
        "Each move takes a counter to a place where it has not been. Make {} pairs of the {others}, each one step apart, \
         as in the picture. Every place that the opponent can enter is in a pair.",
        number(pairing.pairs.len())
    );
    let steps = [
        "The answer is allowed: the partner is one step away, and it is free, since the two places of a pair are only ever used one after the other.",
        "After the answer each pair is again either all used or all free.",
        "Play ends, since each move uses up a place. The player who answers always has a move, so it is the other who runs out.",
    ];
    vec![Block::Paragraph(opening), Block::Steps(steps.map(String::from).into())]
}
