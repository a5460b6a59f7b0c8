//! Affine forms in integer variables. No arithmetic here can wrap.

use std::borrow::Borrow;

use num_integer::Integer;

/// Variables below this are cells; this one is the first [`Local`](super::Local) of a move or goal.
pub const FIRST_LOCAL: u32 = 1 << 30;

/// A number passed 64 bits, or a piece of work passed its limit. Nothing may be concluded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TooLarge;

/// A constant plus multiples of variables.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Form {
    /// Each variable with its coefficient: sorted, and none 0.
    pub terms: Vec<(u32, i64)>,
    /// The constant.
    pub constant: i64,
}

impl Form {
    /// A constant.
    pub fn number(constant: i64) -> Self {
        Self { terms: Vec::new(), constant }
    }

    /// One variable.
    pub fn variable(variable: u32) -> Self {
        Self { terms: vec![(variable, 1)], constant: 0 }
    }

    /// The sum of the first variables, each times its weight.
    pub fn weighted(weights: &[i64]) -> Self {
        let terms = (0..).zip(weights.iter().copied()).filter(|&(_, weight)| weight != 0);
        Self { terms: terms.collect(), constant: 0 }
    }

    /// The form with these terms, which may repeat and be in any order.
    pub fn of(mut terms: Vec<(u32, i64)>, constant: i64) -> Result<Self, TooLarge> {
        terms.sort_by_key(|&(variable, _)| variable);
        let mut merged: Vec<(u32, i64)> = Vec::with_capacity(terms.len());
        for (variable, times) in terms {
            match merged.last_mut() {
                Some((last, sum)) if *last == variable => *sum = sum.checked_add(times).ok_or(TooLarge)?,
                _ => merged.push((variable, times)),
            }
        }
        merged.retain(|&(_, times)| times != 0);
        // Every number then has a negative.
        let fits = constant != i64::MIN && merged.iter().all(|&(_, times)| times != i64::MIN);
        fits.then_some(Self { terms: merged, constant }).ok_or(TooLarge)
    }

    /// The sum of multiples of forms.
    pub fn sum<'a>(parts: impl IntoIterator<Item = (i64, &'a Self)>) -> Result<Self, TooLarge> {
        let (mut terms, mut constant) = (Vec::new(), 0_i64);
        for (factor, form) in parts {
            for &(variable, times) in &form.terms {
                terms.push((variable, times.checked_mul(factor).ok_or(TooLarge)?));
            }
            let part = form.constant.checked_mul(factor);
            constant = part.and_then(|part| constant.checked_add(part)).ok_or(TooLarge)?;
        }
        Self::of(terms, constant)
    }

    /// This plus a multiple of another.
    pub fn plus(&self, times: i64, other: &Self) -> Result<Self, TooLarge> {
        Self::sum([(1, self), (times, other)])
    }

    /// This less a number.
    pub fn less(&self, number: i64) -> Result<Self, TooLarge> {
        self.plus(-1, &Self::number(number))
    }

    /// A multiple of this.
    pub fn times(&self, factor: i64) -> Result<Self, TooLarge> {
        Self::sum([(factor, self)])
    }

    /// The product with another, if one of them is a constant.
    pub fn product(&self, other: &Self) -> Option<Self> {
        let scaled = other.as_number().map(|factor| self.times(factor));
        scaled.or_else(|| self.as_number().map(|factor| other.times(factor)))?.ok()
    }

    /// The same with some forms, one in place of each variable.
    pub fn at(&self, forms: &[Self]) -> Result<Self, TooLarge> {
        self.substituted(|variable| forms.get(variable as usize))
    }

    /// The same with the form that `value` gives in place of each variable, which must have one.
    pub fn substituted<F: Borrow<Self>>(&self, value: impl Fn(u32) -> Option<F>) -> Result<Self, TooLarge> {
        let terms = self.terms.iter().map(|&(variable, times)| Some((times, value(variable)?)));
        let terms: Vec<(i64, F)> = terms.collect::<Option<_>>().ok_or(TooLarge)?;
        let constant = Self::number(self.constant);
        Self::sum(terms.iter().map(|(times, form)| (*times, form.borrow())).chain([(1, &constant)]))
    }

    /// Its value, if it has no variable.
    pub fn as_number(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// The variable that it is, if it is just one.
    pub fn as_variable(&self) -> Option<u32> {
        match (self.terms.as_slice(), self.constant) {
            (&[(variable, 1)], 0) => Some(variable),
            _ => None,
        }
    }

    /// The coefficient of a variable.
    pub fn coefficient(&self, variable: u32) -> i64 {
        let place = self.terms.binary_search_by_key(&variable, |&(other, _)| other);
        place.ok().and_then(|place| self.terms.get(place)).map_or(0, |&(_, times)| times)
    }

    /// The greatest common divisor of the coefficients and `modulus`: the step between its values.
    pub fn step(&self, modulus: i64) -> i64 {
        self.terms.iter().fold(modulus, |step, (_, times)| step.gcd(times))
    }

    /// Whether it is a multiple of `modulus` whatever its variables are; for 0, whether it is 0.
    pub fn vanishes(&self, modulus: i64) -> bool {
        self.step(modulus).gcd(&self.constant) == modulus
    }

    /// Whether it is 0 for some integer values of its variables.
    pub fn can_vanish(&self) -> bool {
        let step = self.step(0);
        step.gcd(&self.constant) == step
    }

    /// The variable and the value that make it 0, if it is a variable or its negative, plus a constant.
    pub fn root(&self) -> Option<(u32, i64)> {
        match *self.terms.as_slice() {
            [(variable, sign @ (1 | -1))] => Some((variable, self.constant.checked_mul(-sign)?)),
            _ => None,
        }
    }

    /// Its value, given those of the cells and of the locals.
    #[inline]
    pub fn value(&self, cells: &[i64], locals: &[i64]) -> Result<i64, TooLarge> {
        let mut sum = self.constant;
        for &(variable, times) in &self.terms {
            let value = match variable.checked_sub(FIRST_LOCAL) {
                Some(local) => locals.get(local as usize),
                None => cells.get(variable as usize),
            };
            sum = value.and_then(|value| sum.checked_add(value.checked_mul(times)?)).ok_or(TooLarge)?;
        }
        if sum == i64::MIN { Err(TooLarge) } else { Ok(sum) }
    }
}
