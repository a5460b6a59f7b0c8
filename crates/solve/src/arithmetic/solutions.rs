//! All integer solutions of linear equations, by Euclid's algorithm on their coefficients.
//!
//! A variable with coefficient 1 or -1 is solved for. Otherwise the variable with the least coefficient
//! is traded for a new one so that the other coefficients become their remainders, which is a
//! one-to-one change of integer variables.

use std::collections::BTreeMap;

use impasse_puzzle::moves::{Effort, Form, TooLarge};
use rustc_hash::FxHashMap;

/// The first variable that solving makes up.
pub const FIRST_PARAMETER: u32 = 3 << 30;

/// What some variables are in terms of the others, which are free.
#[derive(Debug, Clone, Default)]
pub struct Solutions {
    /// When each variable was solved for, and what it is in terms of those that were then still free.
    solved: FxHashMap<u32, (usize, Form)>,
    parameters: u32,
}

impl Solutions {
    pub(super) fn of(
        fixed: impl Iterator<Item = (u32, i64)>,
        zeros: &[Form],
        effort: &mut Effort,
    ) -> Result<Option<Self>, TooLarge> {
        let mut solutions = Self::default();
        for (variable, value) in fixed {
            solutions.set(variable, Form::number(value));
        }
        for zero in zeros {
            let zero = solutions.reduce(zero)?;
            if !zero.can_vanish() {
                return Ok(None);
            }
            solutions.solve(zero, effort)?;
        }
        Ok(Some(solutions))
    }

    /// Solves `zero = 0`, which is in free variables and [can vanish](Form::can_vanish).
    ///
    /// Unless it says nothing, the result is the place of the variable that it eliminates, in the order
    /// of solving, and a number d such that the variable less its value is `zero / d`.
    pub(super) fn solve(
        &mut self,
        mut zero: Form,
        effort: &mut Effort,
    ) -> Result<Option<(usize, i64)>, TooLarge> {
        loop {
            effort.spend(8 + 4 * zero.terms.len())?;
            let Some(&(pivot, least)) = zero.terms.iter().rev().min_by_key(|(_, times)| times.abs()) else {
                return Ok(None);
            };
            let value = quotient(&zero, pivot, least)?;
            if zero.terms.iter().all(|(_, times)| times % least == 0) {
                return Ok(Some((self.set(pivot, value), least)));
            }
            self.parameters += 1;
            self.set(pivot, value.plus(1, &Form::variable(FIRST_PARAMETER + self.parameters))?);
            zero = self.reduce(&zero)?;
        }
    }

    fn set(&mut self, variable: u32, form: Form) -> usize {
        let order = self.solved.len();
        self.solved.insert(variable, (order, form));
        order
    }

    /// The same form in free variables only.
    pub fn reduce(&self, form: &Form) -> Result<Form, TooLarge> {
        self.reduce_noting(form, |_, _| {})
    }

    /// The same, and `note` is told the place and the coefficient of each variable that is replaced.
    pub(super) fn reduce_noting(
        &self,
        form: &Form,
        mut note: impl FnMut(usize, i64),
    ) -> Result<Form, TooLarge> {
        let (mut free, mut constant) = (Vec::new(), 0_i64);
        let mut pending: BTreeMap<usize, (i64, &Form)> = BTreeMap::new();
        let mut next = Some((1, form));
        while let Some((factor, form)) = next {
            let add = |sum: i64, times: i64| times.checked_mul(factor)?.checked_add(sum);
            constant = add(constant, form.constant).ok_or(TooLarge)?;
            for &(variable, times) in &form.terms {
                match self.solved.get(&variable) {
                    Some((order, value)) => {
                        let (sum, _) = pending.entry(*order).or_insert((0, value));
                        *sum = add(*sum, times).ok_or(TooLarge)?;
                    }
                    None => free.push((variable, add(0, times).ok_or(TooLarge)?)),
                }
            }
            next = pending.pop_first().map(|(order, (times, value))| {
                note(order, times);
                (times, value)
            });
        }
        Form::of(free, constant)
    }
}

/// Minus the rest of `zero`, each number divided by the pivot's coefficient and rounded towards 0.
fn quotient(zero: &Form, pivot: u32, least: i64) -> Result<Form, TooLarge> {
    let others = zero.terms.iter().filter(|&&(variable, _)| variable != pivot);
    Form::of(
        others.map(|&(variable, times)| (variable, -(times / least))).collect(),
        -(zero.constant / least),
    )
}
