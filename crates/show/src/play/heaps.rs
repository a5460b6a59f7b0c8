//! Nim, and the Grundy values that make other sums of heaps into Nim.

use impasse_puzzle::moves::Form;
use impasse_puzzle::play::{Heap, Heaps, Law, Proof, Values, is_misere};

use super::reasoning::Reasoning;
use crate::moves::names;
use crate::scene::{Grid, Square, Tone};
use crate::words::{number, some_of};
use crate::{Block, Scene};

/// The most values that are drawn.
const MOST_DRAWN: usize = 180;

impl Reasoning<'_> {
    /// What the heaps of Nim are.
    pub(super) fn heaps(&self) -> String {
        match self.proof {
            Proof::Nim(nim) => some_of(nim.heaps.iter().map(|heap| self.sum(heap)), 8),
            _ => "the numbers in the bag".to_owned(),
        }
    }

    pub(super) fn nim(&self) -> Vec<Block> {
        let (throughout, ends) = match self.proof {
            Proof::Nim(nim) => (self.throughout(&nim.invariant), self.play_ends(&nim.rank)),
            _ => (String::new(), "Play ends, since each move makes a heap smaller.".to_owned()),
        };
        let mut opening = format!(
            "The game is Nim, whose heaps are {}: each move changes just one of them, and any of them can be lowered \
             to any smaller size.{throughout} Write their sizes in binary, and call a position losing when each place holds an \
             even number of ones, that is, when their xor is 0.",
            self.heaps()
        );
        let mut steps = vec![
            "Every move from a losing position spoils that, since it changes one heap, and so changes that heap's digit in some place.".to_owned(),
            "From any other position, find the highest place with an odd number of ones, and a heap with a 1 there. Changing \
             that heap's digit in each odd place makes it smaller, so that is a move, and it leaves a losing position.".to_owned(),
        ];
        if is_misere(self.system) {
            opening += " But where no heap is above 1, call it losing when an odd number of heaps are 1.";
            steps.push(
                "That way of playing never leaves just one heap above 1. When the opponent does, lower it to 0 or 1, so as to \
                 leave an odd number of 1s. Each move then takes one of those, and the opponent takes the last.".to_owned(),
            );
            steps.push(ends);
        } else {
            steps.push(
                ends + " Only a losing position can have no move, so whoever is always given one runs out.",
            );
        }
        vec![Block::Paragraph(opening), Block::Steps(steps)]
    }

    /// Whether the game is one heap that is never split, so that only the value 0 matters.
    pub(super) fn is_one_heap(&self) -> bool {
        let changed = self.system.rules.iter().flat_map(|rule| &rule.updates).map(|(cell, _)| cell);
        !self.system.has_contents() && changed.collect::<std::collections::BTreeSet<_>>().len() == 1
    }

    pub(super) fn grundy_rule(&self, tables: &[Values]) -> String {
        let (Some(table), true) = (tables.first(), self.is_one_heap()) else {
            return "always leave heaps whose values have the xor 0".to_owned();
        };
        let sizes: Vec<usize> = (0..)
            .zip(&table.values)
            .filter(|&(_, &value)| value == 0)
            .map(|(size, _)| size)
            .take(13)
            .collect();
        let more = if sizes.len() > 12 || table.repeats.is_some() { " and so on" } else { "" };
        format!(
            "always leave a heap whose value is 0: {}{more}",
            Vec::from_iter(sizes.iter().take(12).map(number)).join(", ")
        )
    }

    pub(super) fn grundy(&self, tables: &[Values]) -> Vec<Block> {
        let laws = Heaps::of(self.system).map(|heaps| heaps.laws).unwrap_or_default();
        let parts = match laws.first() {
            _ if self.is_one_heap() => "The game is played on one heap.",
            Some(Law::Split(_)) => {
                "Each run of free cells is a heap: a move is made in just one, and may leave two."
            }
            _ if self.system.has_contents() => {
                "Each number in the bag is a heap: a move is made in just one."
            }
            _ => "Each counter is a heap: a move is made in just one.",
        };
        let opening = format!(
            "{parts} Give each heap a value, from the smallest up: the least of 0, 1, 2, ... that is not the value of what a \
             move leaves of it.{} Call a position losing when its value is 0.",
            if self.is_one_heap() {
                ""
            } else {
                " The value of several heaps is the xor of theirs: their sum in binary, without carrying."
            }
        );
        let reply = match self.is_one_heap() {
            true => {
                "From any other position some move leaves the value 0, since every value below a heap's own can be left."
            }
            false => {
                "From any other position, take the highest binary place of its value, and a heap whose value has a 1 there. \
                 The value that this heap needs, to make the xor 0, is below its own, so some move leaves it."
            }
        };
        let mut steps = vec![
            "Every move from a losing position leaves one that is not losing, since no move keeps the value of its heap.".to_owned(),
            reply.to_owned(),
            "Play ends, since each move leaves only smaller heaps. A position with no move has the value 0.".to_owned(),
        ];
        for (law, table) in laws.iter().zip(tables).take(4) {
            let Some([from, period]) = table.repeats else { continue };
            let cause = match law {
                Law::Split(_) => {
                    "the larger of the two parts that a move leaves of a longer heap is already among those that repeat (Guy and Smith)"
                }
                _ => "each value depends only on the few before it",
            };
            steps.push(format!(
                "From the size {from} on, the values repeat every {period}. That is seen up to {}, and it goes on for ever, because {cause}.",
                table.values.len() - 1
            ));
        }
        vec![Block::Paragraph(opening), Block::Steps(steps)]
    }

    /// The size of each heap of Nim, or the Grundy value of each heap, with its name.
    fn heap_values(&self, state: &[Form]) -> Option<Vec<(String, i64)>> {
        match self.proof {
            Proof::Nim(nim) => nim
                .heaps
                .iter()
                .map(|heap| Some((self.sum(heap), heap.of(state).ok()?.0.as_number()?)))
                .collect(),
            Proof::HeapNim { .. } => Some(
                state[self.system.cells.len()..]
                    .iter()
                    .map(|size| ("heap".to_owned(), size.constant))
                    .collect(),
            ),
            Proof::Grundy { tables } => {
                let heaps = Heaps::of(self.system)?;
                let valued = |heap: &Heap| {
                    Some((
                        format!("heap of {}", number(heap.size.0.constant)),
                        heaps.value(tables, heap)?.into(),
                    ))
                };
                heaps.heaps(state)?.iter().map(valued).collect()
            }
            _ => None,
        }
    }

    pub(super) fn heaps_reading(&self, state: &[Form]) -> Option<String> {
        let values = self.heap_values(state)?;
        let xor = values.iter().fold(0, |xor, (_, value)| xor ^ value);
        Some(match values.len() {
            0 | 1 => format!("its value is {xor}"),
            2..=12 => format!(
                "{} is {}",
                Vec::from_iter(values.iter().map(|(_, value)| number(value))).join(" xor "),
                number(xor)
            ),
            _ => format!("the xor is {}", number(xor)),
        })
    }

    /// Adds the heaps of a position in binary, above their xor.
    pub(super) fn binary(&self, scene: Scene, title: &str, state: &[i64]) -> Scene {
        let values = self.heap_values(&Vec::from_iter(state.iter().copied().map(Form::number)));
        let Some(mut rows) = values.filter(|values| (2..=20).contains(&values.len())) else { return scene };
        rows.push(("xor".to_owned(), rows.iter().fold(0, |xor, (_, value)| xor ^ value)));
        let places =
            rows.iter().map(|(_, value)| i64::BITS - value.leading_zeros()).max().unwrap_or(0).max(1);
        if places > 20 {
            return scene;
        }
        let mut grid = Grid::from_fn(rows.len() as u32, places, |cell| {
            let digit = rows[cell.row as usize].1 >> (places - 1 - cell.column) & 1;
            let is_xor = cell.row as usize + 1 == rows.len();
            Some(Square::new(
                [[Tone::Light, Tone::Dark], [Tone::Muted, Tone::Accent]][usize::from(is_xor)][digit as usize],
                digit,
            ))
        });
        grid.row_labels =
            rows.iter().map(|(name, value)| format!("{}: {value}", names::clipped(name, 24))).collect();
        scene.panel(title, grid)
    }

    /// Adds the Grundy values, with a period in each row if that fits.
    pub fn values(&self, mut scene: Scene) -> Scene {
        let Proof::Grundy { tables } = self.proof else { return scene };
        for (kind, table) in (1..).zip(tables).take(4).filter(|(_, table)| !table.values.is_empty()) {
            let period = table.repeats.map(|[_, period]| period as usize);
            let across = period
                .and_then(|period| (6..=20).rev().find(|across| across % period == 0 || period % across == 0))
                .unwrap_or(10);
            let shown = table
                .repeats
                .map_or(table.values.len(), |[from, period]| {
                    (from as usize + 2 * period as usize).next_multiple_of(across)
                })
                .min(MOST_DRAWN);
            let mut grid = Grid::from_fn(shown.div_ceil(across) as u32, across.min(shown) as u32, |cell| {
                let size = cell.row as usize * across + cell.column as usize;
                if size >= shown {
                    return None;
                }
                let value = table.of(size as i64)?;
                Some(Square::new(if value == 0 { Tone::Accent } else { Tone::Light }, value))
            });
            grid.row_labels = (0..grid.rows as usize).map(|row| format!("{} +", row * across)).collect();
            grid.column_labels = (0..grid.columns).map(|column| column.to_string()).collect();
            let title = if tables.len() > 1 {
                format!("Values of heaps of kind {kind}")
            } else {
                "The value of each size".to_owned()
            };
            scene = scene.panel(title, grid);
        }
        scene
    }
}
