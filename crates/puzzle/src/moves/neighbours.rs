//! The encoding that counts the values of an array, and the pairs of values on neighbouring cells.

use super::System;

/// The most values that a cell may take.
const MAX_VALUES: i64 = 6;

/// The one array of a system.
pub struct Neighbourhood {
    low: i64,
    values: i64,
    /// Its cells, in rising order.
    pub cells: Vec<u32>,
    /// Each cell with the one on its right, and with the one below it.
    pub pairs: Vec<[u32; 2]>,
}

impl Neighbourhood {
    /// That of a system, if it has one array of few values.
    pub fn of(system: &System) -> Option<Self> {
        let array = system.main_array()?;
        let span = system.cells.get(array.cells().next()? as usize)?.span;
        let pairs = array.located().flat_map(|(row, column, cell)| {
            [array.at(row, column + 1), array.at(row + 1, column)]
                .into_iter()
                .flatten()
                .map(move |next| [cell, next])
        });
        Some(Self {
            low: span.low?,
            values: span.width().filter(|&width| width < MAX_VALUES)? + 1,
            cells: array.cells().collect(),
            pairs: pairs.collect(),
        })
    }

    pub(super) fn features(&self) -> usize {
        (self.values * (self.values + 1)) as usize
    }

    /// The counts over some cells and pairs, if each has a value in range.
    pub fn tally(
        &self,
        cells: &[u32],
        pairs: &[[u32; 2]],
        value: impl Fn(u32) -> Option<i64>,
    ) -> Option<Vec<i64>> {
        let class =
            |cell: u32| value(cell)?.checked_sub(self.low).filter(|class| (0..self.values).contains(class));
        let mut counts = vec![0; self.features()];
        for &cell in cells {
            *counts.get_mut(class(cell)? as usize)? += 1;
        }
        for &[one, other] in pairs {
            *counts.get_mut(((class(one)? + 1) * self.values + class(other)?) as usize)? += 1;
        }
        Some(counts)
    }

    pub(super) fn counts(&self, state: &[i64]) -> Option<Vec<i64>> {
        self.tally(&self.cells, &self.pairs, |cell| state.get(cell as usize).copied())
    }

    /// The pairs that one of these cells is in.
    pub fn pairs_at(&self, cells: &[u32]) -> Vec<[u32; 2]> {
        self.pairs.iter().filter(|pair| pair.iter().any(|cell| cells.contains(cell))).copied().collect()
    }
}
