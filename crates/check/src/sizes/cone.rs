//! Claims for all values of some unknowns, shown by working with sums in place of numbers.
//!
//! Each unknown is a sum of variables that are at least 0. A comparison is plain from the signs of its coefficients,
//! or else it names two or more cases that together cover all values. The claim is then worked again in each.

use impasse_puzzle::moves::{Effort, Form, Predicate, TooLarge};
use num_integer::Integer;

use crate::Rejection;

/// Why a claim was not shown.
pub enum Halt {
    /// It must be worked again with each of these sums in place of its variable.
    Cases(Vec<(u32, Form)>),
    /// It is false, or too large.
    Rejected(Rejection),
}

/// What holds for all values of the variables.
pub type Decided<T> = Result<T, Halt>;

impl From<TooLarge> for Halt {
    fn from(error: TooLarge) -> Self {
        Self::Rejected(error.into())
    }
}

pub fn need(truth: bool, flaw: &str) -> Decided<()> {
    if truth { Ok(()) } else { Err(Halt::Rejected(Rejection::new(flaw))) }
}

/// Accepts only if `claim` does for all values of its unknowns: `natural` that are at least 0, and then `integers` of
/// any sign. It spends `cost` on each case.
pub fn for_all(
    (natural, integers): (usize, usize),
    (cost, effort): (usize, &mut Effort),
    claim: &mut dyn FnMut(&[Form]) -> Decided<()>,
) -> Result<(), Rejection> {
    let variables = Vec::from_iter((0..(natural + integers) as u32).map(Form::variable));
    let signs = variables.iter().enumerate().map(|(place, variable)| {
        let negative = if place >= natural { Form::number(-1).plus(-1, variable).ok() } else { None };
        Vec::from_iter([variable.clone()].into_iter().chain(negative))
    });
    let mut pending = impasse_puzzle::moves::combinations(signs);
    while let Some(unknowns) = pending.pop() {
        effort.spend(cost)?;
        match claim(&unknowns) {
            Ok(()) => {}
            Err(Halt::Rejected(flaw)) => return Err(flaw),
            Err(Halt::Cases(cases)) => {
                for (variable, sum) in cases {
                    let change = sum.plus(-1, &Form::variable(variable))?;
                    let changed =
                        unknowns.iter().map(|unknown| unknown.plus(unknown.coefficient(variable), &change));
                    pending.push(changed.collect::<Result<_, _>>()?);
                }
            }
        }
    }
    Ok(())
}

/// Whether a sum is at least 0.
pub fn is_natural(sum: &Form) -> Decided<bool> {
    let terms = || sum.terms.iter().copied();
    let rising = terms().filter(|&(_, times)| times > 0).max_by_key(|&(_, times)| times);
    let falling = terms().filter(|&(_, times)| times < 0).min_by_key(|&(_, times)| times);
    match (rising, falling) {
        (_, None) if sum.constant >= 0 => Ok(true),
        (None, _) if sum.constant < 0 => Ok(false),
        // One is at least the other, or the other is greater.
        (Some((one, _)), Some((other, _))) => {
            let both = Form::of(vec![(one, 1), (other, 1)], 0)?;
            Err(Halt::Cases(vec![(other, both.less(-1)?), (one, both)]))
        }
        // It is 0, or it is greater.
        (Some((only, _)), None) | (None, Some((only, _))) => {
            Err(Halt::Cases(vec![(only, Form::variable(only).less(-1)?), (only, Form::default())]))
        }
        (None, None) => Ok(sum.constant >= 0),
    }
}

/// Whether a sum lies from 0 to just below another.
pub fn is_below(sum: &Form, end: &Form) -> Decided<bool> {
    holds(&Predicate::between(&Form::default(), sum, &end.less(1)?)?)
}

/// Whether two sums are the same.
pub fn is_same(one: &Form, other: &Form) -> Decided<bool> {
    let difference = one.plus(-1, other)?;
    Ok(difference.can_vanish() && is_below(&difference, &Form::number(1))?)
}

/// The quotient and the remainder of a sum by a positive number.
pub fn divided(sum: &Form, divisor: i64) -> Decided<(Form, i64)> {
    need((1..=MAX_DIVISOR).contains(&divisor), "a divisor is too large, or not positive")?;
    if let Some(&(variable, times)) = sum.terms.iter().find(|&&(_, times)| times % divisor != 0) {
        let step = divisor / times.gcd(&divisor);
        let remainders =
            (0..step).map(|constant| (variable, Form { terms: vec![(variable, step)], constant }));
        return Err(Halt::Cases(remainders.collect()));
    }
    let terms = sum.terms.iter().map(|&(variable, times)| (variable, times / divisor)).collect();
    Ok((Form { terms, constant: sum.constant.div_euclid(divisor) }, sum.constant.rem_euclid(divisor)))
}

const MAX_DIVISOR: i64 = 1_000;

/// The truth of a predicate.
pub fn holds(predicate: &Predicate) -> Decided<bool> {
    match predicate {
        Predicate::NotNegative(sum) => is_natural(sum),
        Predicate::Multiple(sum, modulus) => Ok(divided(sum, *modulus)?.1 == 0),
        Predicate::Not(inner) => Ok(!holds(inner)?),
        Predicate::All(parts) => {
            // A part that is plainly false spares the cases of the others.
            let mut all = Ok(true);
            for part in parts {
                match holds(part) {
                    Ok(false) => return Ok(false),
                    truth => all = all.and(truth),
                }
            }
            all
        }
    }
}
