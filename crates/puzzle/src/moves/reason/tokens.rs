//! Encodings for an array whose values are only ever rearranged: where one token is, and the parity of
//! the pairs that are out of order.

use super::{Region, Transition};
use crate::moves::{Condition, Domain, Form, Span, System, TooLarge};

/// The one array of a system, and what is asked of it.
pub(super) struct Tokens {
    /// The first cell of the encoding.
    first: u32,
    cells: Vec<u32>,
    marked: Option<i64>,
    /// Whether the parity is counted, for which no two tokens may be equal.
    signed: bool,
}

/// Whether the values, if they are distinct, have an odd number of pairs out of order.
pub fn is_odd(values: &[i64]) -> bool {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by_key(|&place| values.get(place));
    let mut odd = false;
    for place in 0..order.len() {
        while let Some(&other) = order.get(place).filter(|&&other| other != place) {
            order.swap(place, other);
            odd = !odd;
        }
    }
    odd
}

impl Tokens {
    pub fn of(system: &System, marked: Option<i64>, signed: bool) -> Option<Self> {
        let cells: Vec<u32> = system.only_array()?.cells().collect();
        let mut values: Vec<_> = cells.iter().map(|&cell| system.start.get(cell as usize)).collect();
        values.sort_unstable();
        values.dedup();
        (!signed || values.len() == cells.len()).then_some(Self {
            first: system.cells.len() as u32,
            cells,
            marked,
            signed,
        })
    }

    fn marks(&self) -> usize {
        if self.marked.is_some() { self.cells.len() } else { 0 }
    }

    pub fn domains(&self) -> Vec<Domain> {
        let marks = std::iter::repeat_n(Domain::within(Span::between(0, 1)), self.marks());
        marks.chain(self.signed.then_some(Domain::wrapping(2))).collect()
    }

    /// The value of each cell of the encoding, as far as the values of the array's cells settle it.
    pub fn known(&self, value: impl Fn(u32) -> Option<i64>) -> Vec<Option<i64>> {
        let values: Vec<Option<i64>> = self.cells.iter().map(|&cell| value(cell)).collect();
        let elsewhere = (self.signed && values.contains(&self.marked)).then_some(0);
        let marks = values
            .iter()
            .take(self.marks())
            .map(|value| value.map(|_| (*value == self.marked).into()).or(elsewhere));
        let sign =
            || values.iter().copied().collect::<Option<Vec<i64>>>().map(|values| is_odd(&values).into());
        marks.chain(self.signed.then(sign)).collect()
    }

    /// What a region settles of the encoding.
    pub fn implied(&self, region: &Region) -> Result<Vec<Condition>, TooLarge> {
        let known = (self.first..).zip(self.known(|cell| region.span(cell).fixed()));
        known.filter_map(|(cell, value)| Some(Condition::is(cell, value?))).collect()
    }

    /// What a transition adds to the cells of the encoding. It fails unless the transition is a rearrangement.
    pub fn changes(
        &self,
        transition: &Transition,
        region: &mut Region,
    ) -> Result<Vec<(u32, Form)>, TooLarge> {
        let mut moved = Vec::new();
        for (cell, change) in &transition.changes {
            if let Ok(place) = self.cells.binary_search(cell) {
                let old = Form::variable(*cell);
                moved.push((
                    place as u32,
                    transition.solutions.reduce(&old)?,
                    transition.solutions.reduce(&old.plus(1, change)?)?,
                ));
            }
        }
        let mut holders = rustc_hash::FxHashMap::<&Form, Vec<u32>>::default();
        moved.iter().for_each(|(place, old, _)| holders.entry(old).or_default().push(*place));
        let (mut changes, mut sources) = (Vec::new(), Vec::new());
        for (place, _, new) in &moved {
            let source = holders.get_mut(new).and_then(Vec::pop).ok_or(TooLarge)?;
            sources.push(i64::from(source));
            let change = Form::of(vec![(self.first + source, 1), (self.first + place, -1)], 0)?;
            changes.extend(self.marked.map(|_| (self.first + place, change)));
        }
        if self.signed && is_odd(&sources) {
            let wraps = region.fresh(Span::between(0, 1));
            changes.push((self.first + self.marks() as u32, Form::number(1).plus(-2, &wraps)?));
        }
        Ok(changes)
    }
}
