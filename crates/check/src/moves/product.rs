//! A product over the bag.
//!
//! Each number x gives the factor `times * x + plus`. A move keeps the product of all the factors if
//! those that it takes and those that it puts multiply out to the same polynomial. Any value that is not
//! a product is a variable of its own, so the identity holds whatever that value is.

use std::collections::BTreeMap;

use impasse_puzzle::moves::{Effort, FIRST_LOCAL, Form, Local, Operation, Rewrite, System, TooLarge, World};

use crate::Rejection;
use crate::process::Polynomial;

/// The most terms of a polynomial, and the most variables in a term.
const MOST_TERMS: usize = 4096;
const GREATEST_DEGREE: usize = 64;
/// The steps for working out one term.
const TERM: usize = 200;

pub(super) fn verify(system: &System, times: i64, plus: i64) -> Result<(), Rejection> {
    let (World::Bag, Some(goals)) = (system.world, system.wanted_contents()) else {
        return Err(Rejection::new("a product needs a goal that spells out a bag"));
    };
    let effort = &mut Effort::default();
    for rule in &system.rules {
        let Some(Rewrite::Bag { taken, put }) = &rule.rewrite else { continue };
        let mut known = BTreeMap::new();
        for (variable, local) in (FIRST_LOCAL..).zip(&rule.guard.locals) {
            if let Local::Result(Operation::Times, left, right) = local {
                let both =
                    multiplied(&expanded(left, &known, effort)?, &expanded(right, &known, effort)?, effort)?;
                known.insert(variable, both);
            }
        }
        let mut all = |numbers: &[Form]| {
            numbers.iter().try_fold(Polynomial::number(1), |product, number| {
                let factor = number.times(times)?.plus(1, &Form::number(plus))?;
                multiplied(&product, &expanded(&factor, &known, effort)?, effort)
            })
        };
        let taken: Vec<Form> = (FIRST_LOCAL..).take(*taken).map(Form::variable).collect();
        require!(all(&taken)? == all(put)?, "move {} may change the product", rule.statement + 1);
    }
    let start = product(system.contents(&system.start), times, plus);
    for goal in goals {
        require!(product(goal, times, plus) != start, "a goal may have the product of the start");
    }
    Ok(())
}

/// The product of a bag's factors, unless its size is 2^127 or more.
pub fn product(bag: &[i64], times: i64, plus: i64) -> Option<i128> {
    let mut factors = bag.iter().map(|&number| i128::from(times) * i128::from(number) + i128::from(plus));
    if factors.clone().any(|factor| factor == 0) {
        return Some(0);
    }
    factors.try_fold(1, |product: i128, factor| product.checked_mul(factor).filter(|&next| next != i128::MIN))
}

/// A form, with each variable that is known to be a product multiplied out.
fn expanded(
    form: &Form,
    known: &BTreeMap<u32, Polynomial>,
    effort: &mut Effort,
) -> Result<Polynomial, TooLarge> {
    let mut sum = Polynomial::number(form.constant);
    for &(variable, times) in &form.terms {
        let alone = Polynomial::atom(variable);
        let value = known.get(&variable).unwrap_or(&alone);
        effort.spend(TERM * value.terms().len())?;
        sum.add(&times.into(), value);
    }
    Ok(sum)
}

fn multiplied(left: &Polynomial, right: &Polynomial, effort: &mut Effort) -> Result<Polynomial, TooLarge> {
    effort.spend(TERM.saturating_mul(left.terms().len()).saturating_mul(right.terms().len()))?;
    let product = left.times(right);
    let is_small =
        product.terms().all(|(term, times)| term.len() <= GREATEST_DEGREE && times.small().is_some());
    if is_small && product.terms().len() <= MOST_TERMS { Ok(product) } else { Err(TooLarge) }
}
