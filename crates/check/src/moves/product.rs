//! A product over the bag.
//!
//! Each number x gives the factor `times * x + plus`. A move keeps the product of all the factors if
//! those that it takes and those that it puts multiply out to the same polynomial. Any value that is not
//! a product is a variable of its own, so the identity holds whatever that value is.

use std::collections::BTreeMap;

use impasse_puzzle::moves::{Effort, FIRST_LOCAL, Form, Local, Operation, Rewrite, System, TooLarge, World};

use crate::Rejection;

/// The coefficient, never 0, of each product of variables, which are sorted.
type Polynomial = BTreeMap<Vec<u32>, i64>;

/// The most terms of a polynomial, and the most variables in a term.
const MOST_TERMS: usize = 4096;
const GREATEST_DEGREE: usize = 64;

pub(super) fn verify(system: &System, times: i64, plus: i64) -> Result<(), Rejection> {
    let goals = system.wanted_contents().filter(|_| system.world == World::Bag);
    let goals = goals.ok_or_else(|| Rejection::new("a product needs a goal that spells out a bag"))?;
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
            numbers.iter().try_fold(Polynomial::from([(Vec::new(), 1)]), |product, number| {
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
    let mut sum = Polynomial::new();
    add(&mut sum, Vec::new(), Some(form.constant), effort)?;
    for &(variable, times) in &form.terms {
        let alone = Polynomial::from([(vec![variable], 1)]);
        for (term, coefficient) in known.get(&variable).unwrap_or(&alone) {
            add(&mut sum, term.clone(), coefficient.checked_mul(times), effort)?;
        }
    }
    Ok(sum)
}

fn multiplied(left: &Polynomial, right: &Polynomial, effort: &mut Effort) -> Result<Polynomial, TooLarge> {
    let mut product = Polynomial::new();
    for (one, times) in left {
        for (other, by) in right {
            let mut term = [one.as_slice(), other].concat();
            term.sort_unstable();
            add(&mut product, term, times.checked_mul(*by), effort)?;
        }
    }
    Ok(product)
}

fn add(
    sum: &mut Polynomial,
    term: Vec<u32>,
    times: Option<i64>,
    effort: &mut Effort,
) -> Result<(), TooLarge> {
    effort.spend(200 + 8 * term.len())?;
    let times = times.filter(|_| sum.len() <= MOST_TERMS && term.len() <= GREATEST_DEGREE).ok_or(TooLarge)?;
    let coefficient = sum.remove(&term).unwrap_or(0).checked_add(times).ok_or(TooLarge)?;
    sum.extend((coefficient != 0).then_some((term, coefficient)));
    Ok(())
}
