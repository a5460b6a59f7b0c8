//! The encoding that counts the values of an array, and the pairs of values on neighbouring cells.
//!
//! What a move does to those counts depends only on the cells that it changes and their neighbours, so
//! every way to fill those cells is a case of its own.

use std::collections::{BTreeMap, BTreeSet};

use super::encoding::Changes;
use super::{Effort, Region, Transition};
use crate::moves::{Form, System, TooLarge};

/// The most values that a cell may take.
const MAX_VALUES: i64 = 6;
/// The most cases of one transition.
const MAX_CASES: usize = 20_000;

/// The one array of a system.
pub(super) struct Layout {
    /// The first cell of the encoding.
    first: u32,
    low: i64,
    values: i64,
    cells: Vec<u32>,
    /// Each cell with the one on its right, and with the one below it.
    pairs: Vec<[u32; 2]>,
}

impl Layout {
    pub fn of(system: &System) -> Option<Self> {
        let array = system.only_array()?;
        let span = system.cells.get(array.cells().next()? as usize)?.span;
        let pairs = array.located().flat_map(|(row, column, cell)| {
            [array.at(row, column + 1), array.at(row + 1, column)]
                .into_iter()
                .flatten()
                .map(move |next| [cell, next])
        });
        Some(Self {
            first: system.cells.len() as u32,
            low: span.low?,
            values: span.width().filter(|&width| width < MAX_VALUES)? + 1,
            cells: array.cells().collect(),
            pairs: pairs.collect(),
        })
    }

    pub fn features(&self) -> usize {
        (self.values * (self.values + 1)) as usize
    }

    /// The counts over some cells and pairs, if each has a value in range.
    fn tally(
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

    pub fn counts(&self, state: &[i64]) -> Option<Vec<i64>> {
        self.tally(&self.cells, &self.pairs, |cell| state.get(cell as usize).copied())
    }

    /// The counts, if a region fixes the whole array.
    pub fn counts_in(&self, region: &Region) -> Option<Vec<i64>> {
        self.tally(&self.cells, &self.pairs, |cell| region.span(cell).fixed())
    }

    pub fn refine(
        &self,
        transition: &Transition,
        effort: &mut Effort,
    ) -> Result<Vec<(Region, Changes)>, TooLarge> {
        effort.spend(self.pairs.len() * transition.changes.len())?;
        let changed = transition.changes.iter().map(|(cell, _)| *cell);
        let changed: Vec<u32> = changed.filter(|cell| self.cells.binary_search(cell).is_ok()).collect();
        let touched = self.pairs.iter().filter(|pair| pair.iter().any(|cell| changed.contains(cell)));
        let pairs: Vec<[u32; 2]> = touched.copied().collect();
        let after: BTreeMap<u32, Form> =
            changed.iter().map(|&cell| Ok((cell, transition.after(cell)?))).collect::<Result<_, _>>()?;
        let read = after.values().flat_map(|form| form.terms.iter().map(|&(variable, _)| variable));
        let variables: BTreeSet<u32> = read.chain(pairs.iter().flatten().chain(&changed).copied()).collect();
        let mut cases = vec![transition.region.clone()];
        for variable in variables {
            let mut finer = Vec::new();
            for case in cases {
                let span = case.span(variable);
                for value in span.low.ok_or(TooLarge)?..=span.high.ok_or(TooLarge)? {
                    effort.spend(case.size() + MAX_CASES / 1000)?;
                    let mut part = case.clone();
                    part.fix(variable, value);
                    finer.extend(part.tighten().then_some(part));
                    if finer.len() > MAX_CASES {
                        return Err(TooLarge);
                    }
                }
            }
            cases = finer;
        }
        let mut refined = Vec::new();
        for case in cases {
            let old = |cell: u32| case.span(cell).fixed();
            let mut new = BTreeMap::new();
            for (&cell, form) in &after {
                new.insert(cell, case.range(form).fixed().ok_or(TooLarge)?);
            }
            let new = self.tally(&changed, &pairs, |cell| new.get(&cell).copied().or_else(|| old(cell)));
            // A case that leaves a cell out of range guessed wrongly how often it wraps.
            if let (Some(old), Some(new)) = (self.tally(&changed, &pairs, old), new) {
                let changes = (self.first..).zip(new.iter().zip(old).map(|(new, old)| new - old));
                let changes = changes.filter(|&(_, by)| by != 0).map(|(cell, by)| (cell, Form::number(by)));
                refined.push((case, changes.collect()));
            }
        }
        Ok(refined)
    }
}
