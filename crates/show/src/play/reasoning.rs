//! Why a strategy wins: that its reply is allowed, that it restores the rule, and that play ends.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Array, Form, Shape, System};
use impasse_puzzle::play::{HeapLength, Length, Pairing, Proof, Symmetry, Table, is_misere};
use impasse_puzzle::theorem::{Formula, Linear};

use super::ending;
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

    /// A quantity that falls and is never negative, in words where it has some.
    fn quantity(&self, Linear(form): &Linear) -> String {
        let system = self.system;
        let is_over = |cells: &mut dyn Iterator<Item = u32>, times: i64| {
            form.terms.iter().copied().eq(cells.map(|cell| (cell, times)))
        };
        let is_count = form.constant == form.terms.len() as i64;
        if system.layers().next().is_some()
            && is_count
            && is_over(&mut system.layers().flat_map(Array::cells), -1)
        {
            return format!("the number of cells that show \"{}\"", system.symbols[0]);
        }
        for array in system.arrays.iter().filter(|array| array.places.len() > 2) {
            match (
                is_over(&mut array.cells(), 1) && form.constant == 0,
                is_over(&mut array.cells(), -1) && is_count,
                array.shape,
            ) {
                (true, _, Shape::Layer) => {
                    return format!("the number of cells that show \"{}\"", array.name);
                }
                (true, ..) => return format!("the sum of {}", array.name),
                (_, true, shape) if shape != Shape::Layer => {
                    return format!("the number of cells of {} that hold 0", array.name);
                }
                _ => {}
            }
            if is_count
                && form.terms.len() > 4
                && form.terms.iter().all(|&(cell, times)| times == -1 && array.numbers().contains(&cell))
            {
                let cells = form.terms.iter().map(|&(cell, _)| names::cell(system, cell));
                return format!("the number of 0s among {}", some_of(cells, 4));
            }
        }
        if self.weighted(&Linear(form.clone())).is_some() {
            return "the total of the cells, each times its weight in the picture".to_owned();
        }
        self.sum(&Linear(form.clone()))
    }

    /// The one array that a long sum weighs unevenly.
    pub(super) fn weighted(&self, Linear(form): &Linear) -> Option<&'a Array> {
        let array = self
            .system
            .only_array()
            .filter(|array| form.terms.iter().all(|(cell, _)| array.numbers().contains(cell)))?;
        (form.terms.len() > 12
            && form.constant == 0
            && form.terms.iter().any(|term| term.1 != form.terms[0].1))
        .then_some(array)
    }

    pub(super) fn play_ends(&self, rank: &Linear) -> String {
        // Cells that no move sets make no difference to what falls.
        let set: BTreeSet<u32> =
            self.system.rules.iter().flat_map(|rule| &rule.updates).map(|&(cell, _)| cell).collect();
        let are_counted = rank.0.constant == set.len() as i64
            && rank.0.terms.iter().copied().eq(set.iter().map(|&cell| (cell, -1)));
        let array = self
            .system
            .only_array()
            .filter(|array| array.shape != Shape::Layer && self.system.arrays.len() == 1);
        match array.filter(|_| {
            are_counted && set.iter().all(|&cell| self.system.cells[cell as usize].span.high == Some(1))
        }) {
            Some(array) => format!("Play ends, since each move leaves fewer 0s in {}.", array.name),
            None => {
                format!("Play ends, since each move lowers {}, which is never negative.", self.quantity(rank))
            }
        }
    }

    /// The sentence that states an invariant, if it says anything.
    pub(super) fn throughout(&self, invariant: &Formula) -> String {
        let facts = invariant.conjuncts().iter().map(|fact| self.speller.condition(fact));
        match some_of(facts, 6) {
            facts if facts.is_empty() => facts,
            facts => format!(" Throughout play {facts}: that is so at the start, and no move can spoil it."),
        }
    }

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

    fn length(&self, length: &Length) -> Vec<Block> {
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

    /// The name of a symmetry.
    fn motion(&self, symmetry: &Symmetry) -> String {
        let system = self.system;
        let located = |cell: u32| names::locate(system, cell).expect("each cell is in an array");
        let pairs: Vec<_> =
            (0..).zip(&symmetry.image).map(|(cell, &image)| (located(cell), located(image))).collect();
        let is = |motion: fn(i64, i64, i64, i64) -> (i64, i64)| {
            pairs.iter().all(|&((array, row, column), (_, down, across))| {
                motion(row, column, array.rows() as i64 - 1, array.columns as i64 - 1) == (down, across)
            })
        };
        let is_line = system.arrays.iter().all(|array| array.rows() == 1 || array.columns == 1);
        let motion = if is(|row, column, _, _| (row, column)) {
            None
        } else if is(|row, column, bottom, right| (bottom - row, right - column)) {
            Some(if is_line { "the reflection in the middle" } else { "a half turn about the centre" })
        } else if is(|row, column, bottom, _| (bottom - row, column)) {
            Some("the reflection that exchanges top and bottom")
        } else if is(|row, column, _, right| (row, right - column)) {
            Some("the reflection that exchanges left and right")
        } else if is(|row, column, _, _| (column, row))
            || is(|row, column, bottom, right| (right - column, bottom - row))
        {
            Some("the reflection in a diagonal")
        } else if is(|row, column, _, right| (row, (column + (right + 1) / 2) % (right + 1))) {
            Some(if system.arrays.iter().any(|array| array.shape == Shape::Ring) {
                "a half turn of the ring"
            } else {
                "the exchange of the left and right halves"
            })
        } else if is(|row, column, bottom, _| ((row + (bottom + 1) / 2) % (bottom + 1), column)) {
            Some("the exchange of the top and bottom halves")
        } else {
            None
        };
        let quoted = |array: &Array| {
            if array.shape == Shape::Layer { format!("\"{}\"", array.name) } else { array.name.clone() }
        };
        let exchanged = pairs.iter().find(|((one, ..), (other, ..))| !std::ptr::eq(*one, *other));
        let exchange = exchanged
            .map(|((one, ..), (other, ..))| format!("the exchange of {} and {}", quoted(one), quoted(other)));
        let moved = (0..).zip(&symmetry.image).filter(|(cell, image)| cell < *image);
        let swaps = moved.map(|(cell, &image)| {
            format!("{} with {}", names::cell(system, cell), names::cell(system, image))
        });
        match (motion, exchange) {
            (Some(motion), Some(exchange)) => format!("{motion} with {exchange}"),
            (Some(motion), None) => motion.to_owned(),
            (None, Some(exchange)) if is(|row, column, _, _| (row, column)) => exchange,
            (None, _) => format!("the symmetry that exchanges {}", some_of(swaps, 3)),
        }
    }

    fn symmetry(&self, symmetry: &Symmetry) -> Vec<Block> {
        let (since, centre) = match symmetry.opening {
            Some(_) => {
                ("After that first move the position is", " The first move has ruled out any that would.")
            }
            None => ("The position is", ""),
        };
        let steps = vec![
            format!(
                "The answer is allowed. The position was symmetric, so the image was as possible as the move itself, \
                 and no move gets in the way of its own image.{centre}"
            ),
            "The answer makes the position symmetric again, so the same is true of the next move.".to_owned(),
            self.play_ends(&symmetry.rank)
                + " The player who answers always has a move, so it is the other who runs out.",
        ];
        vec![Block::Paragraph(format!("{since} its own image.")), Block::Steps(steps)]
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

fn heap_length(&HeapLength { least, times, plus, left, .. }: &HeapLength) -> Vec<Block> {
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
