//! Encodings for an array whose values are only ever rearranged: where one token is, and the parity of
//! the pairs that are out of order.

use super::{Condition, Domain, Span, System, TooLarge};

/// The one array of a system, and what is asked of it.
pub struct Tokens {
    /// The first cell of the encoding.
    pub first: u32,
    /// The cells of the array, in rising order.
    pub cells: Vec<u32>,
    /// The token whose place is encoded.
    pub marked: Option<i64>,
    /// Whether the parity is counted, for which no two tokens may be equal.
    pub signed: bool,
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
    pub(super) fn of(system: &System, marked: Option<i64>, signed: bool) -> Option<Self> {
        let cells: Vec<u32> = system.main_array()?.cells().collect();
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

    /// How many cells of the encoding mark a place. The parity follows them.
    pub fn marks(&self) -> usize {
        if self.marked.is_some() { self.cells.len() } else { 0 }
    }

    pub(super) fn domains(&self) -> Vec<Domain> {
        let marks = std::iter::repeat_n(Domain::within(Span::between(0, 1)), self.marks());
        marks.chain(self.signed.then_some(Domain::wrapping(2))).collect()
    }

    /// The value of each cell of the encoding, as far as the values of the array's cells settle it.
    pub(super) fn known(&self, value: impl Fn(u32) -> Option<i64>) -> Vec<Option<i64>> {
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

    /// What the values of some cells settle of the encoding.
    pub fn implied(&self, value: impl Fn(u32) -> Option<i64>) -> Result<Vec<Condition>, TooLarge> {
        let known = (self.first..).zip(self.known(value));
        known.filter_map(|(cell, value)| Some(Condition::is(cell, value?))).collect()
    }
}
