//! What a fact says of one position.

use super::{Fact, Keeps, TooLarge};

impl Fact {
    /// Whether it has one weight for each of so many cells, and values as [`Keeps`] describes them.
    pub fn is_well_formed(&self, cells: usize) -> bool {
        let fits = |number: &i64| number.unsigned_abs() < 1 << 62;
        let kept = match &self.keeps {
            Keeps::AtMost { bound } => fits(bound),
            Keeps::Among { modulus, values } => {
                let in_range = |value: &i64| fits(value) && (*modulus == 0 || (0..*modulus).contains(value));
                fits(modulus)
                    && !values.is_empty()
                    && values.is_sorted_by(i64::lt)
                    && values.iter().all(in_range)
            }
        };
        kept && self.weights.len() == cells && self.weights.iter().all(fits)
    }

    /// The modulus, or 0.
    pub fn modulus(&self) -> i64 {
        match self.keeps {
            Keeps::Among { modulus, .. } => modulus,
            Keeps::AtMost { .. } => 0,
        }
    }

    /// The weighted sum of these cells, modulo the modulus if there is one.
    pub fn value(&self, cells: &[i64]) -> Result<i64, TooLarge> {
        let mut terms =
            self.weights.iter().zip(cells).map(|(&weight, &cell)| i128::from(weight) * i128::from(cell));
        let sum = terms.try_fold(0, i128::checked_add).ok_or(TooLarge)?;
        sum.checked_rem_euclid(self.modulus().into()).unwrap_or(sum).try_into().map_err(|_| TooLarge)
    }

    /// Whether it holds of these cells.
    pub fn holds(&self, cells: &[i64]) -> Result<bool, TooLarge> {
        Ok(self.allows(self.value(cells)?))
    }

    /// Whether it holds where the sum has this value.
    pub fn allows(&self, value: i64) -> bool {
        match &self.keeps {
            Keeps::Among { values, .. } => values.binary_search(&value).is_ok(),
            Keeps::AtMost { bound } => value <= *bound,
        }
    }
}
