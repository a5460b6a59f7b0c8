//! All integer solutions of linear equations, by Euclid's algorithm on their coefficients.
//!
//! A variable with coefficient 1 or -1 is solved for. Otherwise the variable with the least coefficient
//! is traded for a new one so that the other coefficients become their remainders, which is a
//! one-to-one change of integer variables.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Effort;
use crate::moves::{Form, TooLarge};

/// The first variable that solving makes up.
pub(super) const FIRST_PARAMETER: u32 = 3 << 30;

/// What some variables are in terms of the others, which are free.
#[derive(Debug, Clone, Default)]
pub struct Solutions {
    /// When each variable was solved for, and what it is in terms of those that were then still free.
    solved: FxHashMap<u32, (usize, Form)>,
}

impl Solutions {
    pub(super) fn of(
        fixed: impl Iterator<Item = (u32, i64)>,
        zeros: &[Form],
        effort: &mut Effort,
    ) -> Result<Option<Self>, TooLarge> {
        let mut solutions = Self::default();
        fixed.for_each(|(variable, value)| solutions.set(variable, Form::number(value)));
        let mut parameter = FIRST_PARAMETER;
        for zero in zeros {
            let mut zero = solutions.reduce(zero)?;
            loop {
                effort.spend(8 + 4 * zero.terms.len())?;
                let Some(&(pivot, least)) = zero.terms.iter().rev().min_by_key(|(_, times)| times.abs())
                else {
                    if zero.constant == 0 {
                        break;
                    }
                    return Ok(None);
                };
                if zero.terms.iter().all(|(_, times)| times % least == 0) {
                    if zero.constant % least != 0 {
                        return Ok(None);
                    }
                    solutions.set(pivot, quotient(&zero, pivot, least)?);
                    break;
                }
                parameter += 1;
                solutions.set(pivot, quotient(&zero, pivot, least)?.plus(1, &Form::variable(parameter))?);
                zero = solutions.reduce(&zero)?;
            }
        }
        Ok(Some(solutions))
    }

    fn set(&mut self, variable: u32, form: Form) {
        self.solved.insert(variable, (self.solved.len(), form));
    }

    /// The same form in free variables only.
    pub fn reduce(&self, form: &Form) -> Result<Form, TooLarge> {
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
            next = pending.pop_first().map(|(_, part)| part);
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
