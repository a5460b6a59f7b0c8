//! Why play ends: the quantity that every move lowers, in words.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Array, Shape};
use impasse_puzzle::theorem::Linear;

use crate::moves::names;
use crate::words::some_of;

use super::reasoning::Reasoning;
use crate::invariance::falls;

impl<'a> Reasoning<'a> {
    /// A quantity that falls and is never negative, in words where it has some.
    pub(super) fn quantity(&self, Linear(form): &Linear) -> String {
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
        let are_bits = set.iter().all(|&cell| self.system.cells[cell as usize].span.high == Some(1));
        match array {
            Some(array) if are_counted && are_bits => {
                format!("Play ends, since each move leaves fewer 0s in {}.", array.name)
            }
            _ => {
                format!("Play ends, since {}.", falls("move", &self.quantity(rank)))
            }
        }
    }
}
