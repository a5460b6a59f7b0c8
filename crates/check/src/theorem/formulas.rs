//! Formulas about letters, as obligations for the kernel.

use std::collections::BTreeMap;

use impasse_puzzle::moves::{Condition, Effort, FIRST_LOCAL, Form, Span, TooLarge};
use impasse_puzzle::theorem::{Formula, Linear, Question};
use num_integer::Integer;

use crate::{Kernel, Rejection};

/// The greatest modulus that the letters themselves are reduced by, and the most classes that this may make.
const MAX_PERIOD: u32 = 120;
const MAX_CLASSES: u32 = 20_000;
/// If the last formula has more comparisons than this, the classes are spelt out for the prover.
const MANY_ATOMS: usize = 40;

/// Succeeds only if no values of a question satisfy all the formulas.
pub fn exclude(question: &Question, formulas: &[&Formula], kernel: &mut Kernel<'_>) -> Result<(), Rejection> {
    if formulas.contains(&&Formula::constant(false)) {
        return Ok(());
    }
    let letters = question.letters.len();
    let mut translator = Translator {
        letters,
        reduced: Vec::new(),
        remainders: BTreeMap::new(),
        balances: BTreeMap::new(),
        premises: Vec::new(),
        effort: &mut kernel.effort,
    };
    let mut classes = Vec::new();
    let is_long = formulas.last().is_some_and(|last| last.atoms().len() > MANY_ATOMS);
    if is_long && let Some(period) = period(formulas, letters) {
        // That a remainder has one of its values is always true. It lets each class be dealt with by bounds alone.
        let remainders =
            (0..letters as u32).map(|letter| translator.remainder(&Linear::letter(letter), period));
        translator.reduced = remainders.collect::<Result<_, _>>()?;
        for &remainder in translator.reduced.iter().rev() {
            let values = (0..period).map(|value| Condition::is(remainder, value.into()));
            classes.push(Condition::any(values.collect::<Result<Vec<_>, _>>()?));
        }
    }
    for formula in [&question.domain()?].into_iter().chain(formulas.iter().copied()) {
        let condition = translator.condition(formula)?;
        translator.premises.push(condition);
    }
    let premises = translator.premises;
    kernel.refute(&[], &Vec::from_iter(premises.iter().chain(&classes)))
}

/// A multiple of every modulus, if there is a small one.
fn period(formulas: &[&Formula], letters: usize) -> Option<u32> {
    let mut atoms = formulas.iter().flat_map(|formula| formula.atoms());
    let period = atoms.try_fold(1, |period: u32, atom| match atom {
        Formula::Remainder { modulus: modulus @ 1..=MAX_PERIOD, .. } => {
            Some(period.lcm(modulus)).filter(|&period| period <= MAX_PERIOD)
        }
        Formula::Remainder { .. } => None,
        _ => Some(period),
    })?;
    (period.checked_pow(letters as u32)? <= MAX_CLASSES).then_some(period)
}

struct Translator<'a> {
    letters: usize,
    /// The variables that hold the letters' remainders modulo a multiple of every modulus, if there are such.
    reduced: Vec<u32>,
    /// The variable that holds the remainder of a sum. The next one holds its quotient.
    remainders: BTreeMap<(Linear, u32), u32>,
    /// A variable that is at least 0 just where the xor of some sums is 0. Nothing more is known of it.
    balances: BTreeMap<Vec<Linear>, u32>,
    premises: Vec<Condition>,
    effort: &'a mut Effort,
}

impl Translator<'_> {
    fn condition(&mut self, formula: &Formula) -> Result<Condition, Rejection> {
        self.effort.spend(64)?;
        let mut each =
            |parts: &[Formula]| parts.iter().map(|part| self.condition(part)).collect::<Result<Vec<_>, _>>();
        Ok(match formula {
            Formula::All(parts) => Condition::all(each(parts)?),
            Formula::Any(parts) => Condition::any(each(parts)?),
            Formula::Not(inner) => self.condition(inner)?.negated()?,
            Formula::Zero(sum) => Condition::zero(self.form(sum)?),
            Formula::NotNegative(sum) => Condition::not_negative(self.form(sum)?),
            Formula::Balanced(sums) => {
                sums.iter().try_for_each(|sum| self.form(sum).map(drop))?;
                let fresh = self.fresh();
                Condition::not_negative(Form::variable(*self.balances.entry(sums.clone()).or_insert(fresh)))
            }
            Formula::Remainder { of, modulus, leaves } => {
                require!(
                    leaves < modulus && of.len() <= 3,
                    "a remainder must be below its modulus, and of at most three factors"
                );
                let remainders = of
                    .iter()
                    .map(|factor| self.remainder(factor, *modulus))
                    .collect::<Result<Vec<_>, _>>()?;
                match *remainders.as_slice() {
                    [only] => Condition::is(only, (*leaves).into())?,
                    _ => self.product(&remainders, 1, (*modulus).into(), (*leaves).into())?,
                }
            }
        })
    }

    /// The first of two variables that are not in use.
    fn fresh(&self) -> u32 {
        FIRST_LOCAL + 2 * (self.remainders.len() + self.balances.len()) as u32
    }

    fn form(&self, sum: &Linear) -> Result<Form, Rejection> {
        require!(sum.is_within(self.letters), "a formula has a letter that the question does not");
        Ok(sum.0.clone())
    }

    fn remainder(&mut self, sum: &Linear, modulus: u32) -> Result<u32, Rejection> {
        let fresh = self.fresh();
        let variable = *self.remainders.entry((sum.clone(), modulus)).or_insert(fresh);
        if variable == fresh {
            let parts = Form::of(vec![(variable, -1), (variable + 1, -i64::from(modulus))], 0)?;
            let Form { terms, constant } = self.form(sum)?;
            let reduced = |(letter, times): (u32, i64)| {
                (self.reduced.get(letter as usize).copied().unwrap_or(letter), times)
            };
            self.premises.push(Condition::zero(
                Form::of(terms.into_iter().map(reduced).collect(), constant)?.plus(1, &parts)?,
            ));
            self.premises.push(Span::between(0, i64::from(modulus) - 1).holds(&Form::variable(variable))?);
        }
        Ok(variable)
    }

    /// That a number times the product of some remainders leaves `leaves`, remainder by remainder.
    fn product(
        &mut self,
        remainders: &[u32],
        times: u64,
        modulus: u64,
        leaves: u64,
    ) -> Result<Condition, TooLarge> {
        let (Some((&first, rest)), 1..) = (remainders.split_first(), times) else {
            return Ok(Condition::constant(times % modulus == leaves));
        };
        let mut options = Vec::new();
        for value in 0..modulus {
            self.effort.spend(64)?;
            let others = self.product(rest, times * value % modulus, modulus, leaves)?;
            options.push(Condition::all([Condition::is(first, value as i64)?, others]));
        }
        Ok(Condition::any(options))
    }
}
