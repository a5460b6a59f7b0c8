//! The kernel of arithmetic: it follows a [`Refutation`], and only adds up.
//!
//! Every fact that a step adds is true of each integer point that satisfies the facts before it, and the
//! cases of a step leave out no such point. So if every case is closed, there is none. Sums are taken in
//! integers of any size.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use impasse_puzzle::moves::{Condition, Domain, Form, TooLarge};
use impasse_puzzle::refutation::{Combination, Effort, Obligation, Refutation, Step};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use crate::Rejection;

/// Gives the refutation of each obligation in turn. It is not trusted.
pub type Supply<'a> = &'a mut dyn FnMut(Obligation<'_>) -> Option<Refutation>;

/// Discharges the obligations of one proof.
pub struct Kernel<'a> {
    supply: Supply<'a>,
    /// The work that checking the proof may still take.
    pub effort: Effort,
}

impl<'a> Kernel<'a> {
    /// A kernel that follows what `supply` gives it.
    pub fn new(supply: Supply<'a>) -> Self {
        Self { supply, effort: Effort::default() }
    }

    /// Succeeds only if no integers, within the ranges of the cells, satisfy all the premises.
    pub fn refute(&mut self, cells: &[Domain], premises: &[&Condition]) -> Result<(), Rejection> {
        self.follow(Obligation { cells, premises, open: None }).map(drop)
    }

    /// Conditions one of which holds wherever the premises do. Each should fix the `wanted` variables, but
    /// the caller must see that it does.
    pub fn cases(
        &mut self,
        cells: &[Domain],
        premises: &[&Condition],
        wanted: &[u32],
    ) -> Result<Vec<Condition>, Rejection> {
        self.follow(Obligation { cells, premises, open: Some(wanted) })
    }

    fn follow(&mut self, obligation: Obligation<'_>) -> Result<Vec<Condition>, Rejection> {
        let refutation = (self.supply)(obligation).ok_or_else(|| Rejection::new("there is no refutation"))?;
        let premises = obligation.premises.iter().flat_map(|premise| stated(premise)).collect();
        let mut facts = Facts { cells: obligation.cells, list: premises, effort: &mut self.effort };
        let premises = facts.list.len();
        facts.effort.spend(premises)?;
        let mut mentioned = BTreeSet::new();
        if refutation.iter().any(|step| matches!(step, Step::Split(..))) {
            let forms = obligation.premises.iter().flat_map(|premise| premise.forms());
            mentioned.extend(forms.flat_map(|form| &form.terms).map(|&(variable, _)| variable));
        }

        // The cases that wait their turn, each as the number of facts that it keeps, and what it assumes.
        let mut waiting: Vec<(usize, Vec<Fact<'_>>)> = Vec::new();
        let (mut open, mut is_finished) = (Vec::new(), false);
        for step in &refutation {
            require!(!is_finished, "the refutation goes on after its last case");
            let cases = match step {
                Step::Sum(combination) => {
                    let sum = facts.sum(combination)?.rounded();
                    facts.list.push(Fact::Derived(sum));
                    continue;
                }
                Step::Tight(combination) => {
                    facts.tighten(combination)?;
                    continue;
                }
                Step::Clash(combination) => {
                    require!(facts.sum(combination)?.is_absurd(), "a clash adds up to no contradiction");
                    Vec::new()
                }
                Step::Cases(number) => facts.options(*number)?,
                Step::Split(variables, most) => {
                    // The caller may go on to give any other variable one meaning in one open case, and another in the next.
                    let is_known = |&variable: &u32| {
                        (variable as usize) < obligation.cells.len() || mentioned.contains(&variable)
                    };
                    require!(variables.iter().all(is_known), "a split is on a variable that no premise has");
                    let sum = Form::of(variables.iter().map(|&variable| (variable, 1)).collect(), 0)?
                        .less(*most)?;
                    vec![vec![Fact::exceeds(&sum, -1, 0)], vec![Fact::exceeds(&sum, 1, 1)]]
                }
                Step::Open => {
                    require!(obligation.open.is_some(), "a case is left open");
                    open.push(facts.since(premises)?);
                    Vec::new()
                }
            };
            let kept = facts.list.len();
            waiting.extend(cases.into_iter().rev().map(|assumed| (kept, assumed)));
            match waiting.pop() {
                Some((kept, assumed)) => {
                    facts.list.truncate(kept);
                    facts.list.extend(assumed);
                }
                None => is_finished = true,
            }
        }
        require!(is_finished, "the refutation ends before its last case");
        Ok(open)
    }
}

/// That a constant plus multiples of variables is at least 0, or is 0.
#[derive(Clone, Default)]
struct Row {
    terms: BTreeMap<u32, BigInt>,
    constant: BigInt,
    is_equation: bool,
}

impl Row {
    fn of(form: &Form, sign: i64, is_equation: bool) -> Self {
        let terms = form.terms.iter().map(|&(variable, times)| (variable, BigInt::from(times) * sign));
        Self { terms: terms.collect(), constant: BigInt::from(form.constant) * sign, is_equation }
    }

    /// The greatest common divisor of the coefficients, which is 0 if there are none.
    fn step(&self) -> BigInt {
        self.terms.values().fold(BigInt::zero(), |step, times| step.gcd(times))
    }

    /// The terms add up to a multiple of the step, so the constant may be rounded down to one.
    fn rounded(mut self) -> Self {
        let step = self.step();
        if !step.is_zero() {
            self.terms.values_mut().for_each(|times| *times /= &step);
            self.constant = self.constant.div_floor(&step);
        }
        self
    }

    fn is_absurd(&self) -> bool {
        if self.is_equation {
            let step = self.step();
            step.gcd(&self.constant) != step
        } else {
            self.terms.is_empty() && self.constant.is_negative()
        }
    }

    fn condition(&self) -> Result<Condition, TooLarge> {
        let narrow = |number: &BigInt| i64::try_from(number).map_err(|_| TooLarge);
        let terms = self.terms.iter().map(|(&variable, times)| Ok((variable, narrow(times)?)));
        let form = Form::of(terms.collect::<Result<_, TooLarge>>()?, narrow(&self.constant)?)?;
        Ok(if self.is_equation { Condition::zero(form) } else { Condition::not_negative(form) })
    }
}

enum Fact<'a> {
    Stated(&'a Condition),
    Derived(Row),
}

impl Fact<'_> {
    /// That `sign * form` is at least `least`.
    fn exceeds(form: &Form, sign: i64, least: i64) -> Self {
        let mut row = Row::of(form, sign, false);
        row.constant -= least;
        Self::Derived(row)
    }
}

fn stated(condition: &Condition) -> Vec<Fact<'_>> {
    condition.flattened().into_iter().map(Fact::Stated).collect()
}

/// What is known in the case at hand.
struct Facts<'a, 'e> {
    cells: &'a [Domain],
    /// The facts that follow the bounds of the cells.
    list: Vec<Fact<'a>>,
    effort: &'e mut Effort,
}

impl<'a> Facts<'a, '_> {
    fn listed(&self, number: u32) -> Option<&Fact<'a>> {
        self.list.get((number as usize).checked_sub(2 * self.cells.len())?)
    }

    /// A fact that is an equation or an inequality.
    fn row(&self, number: u32) -> Result<Cow<'_, Row>, Rejection> {
        let bound = || {
            let span = self.cells.get(number as usize / 2)?.span;
            let (end, sign) = if number.is_multiple_of(2) { (span.low?, 1) } else { (span.high?, -1) };
            Some(Row::of(&Form::variable(number / 2).less(end).ok()?, sign, false))
        };
        let row = match self.listed(number) {
            Some(Fact::Derived(row)) => return Ok(Cow::Borrowed(row)),
            Some(Fact::Stated(Condition::Zero(form))) => Some(Row::of(form, 1, true)),
            Some(Fact::Stated(Condition::NotNegative(form))) => Some(Row::of(form, 1, false)),
            _ => bound(),
        };
        row.map(Cow::Owned)
            .ok_or_else(|| Rejection::new(format!("fact {number} is no equation or inequality")))
    }

    fn sum(&mut self, combination: &Combination) -> Result<Row, Rejection> {
        let mut sum = Row { is_equation: true, ..Row::default() };
        for &(number, multiplier) in combination {
            let row = self.row(number)?;
            require!(
                row.is_equation || multiplier > 0,
                "the inequality {number} needs a positive multiplier"
            );
            sum.is_equation &= row.is_equation;
            sum.constant += &row.constant * multiplier;
            let mut work = 4 + sum.constant.bits();
            for (&variable, times) in &row.terms {
                *sum.terms.entry(variable).or_default() += times * multiplier;
                work += 256 + times.bits() * times.bits().div_ceil(64);
            }
            self.effort.spend(usize::try_from(work.div_ceil(64)).map_err(|_| TooLarge)?)?;
        }
        sum.terms.retain(|_, times| !times.is_zero());
        Ok(sum)
    }

    fn tighten(&mut self, combination: &Combination) -> Result<(), Rejection> {
        let sum = self.sum(combination)?;
        require!(sum.terms.is_empty() && sum.constant.is_zero(), "facts that are called tight do not cancel");
        for &(number, _) in combination {
            let equation = Row { is_equation: true, ..self.row(number)?.into_owned() };
            self.list.push(Fact::Derived(equation));
        }
        Ok(())
    }

    /// What each case of a fact assumes.
    fn options(&mut self, number: u32) -> Result<Vec<Vec<Fact<'a>>>, Rejection> {
        let cases: Vec<Vec<Fact<'a>>> = match self.listed(number) {
            Some(Fact::Stated(Condition::Any(options))) => options.iter().map(stated).collect(),
            Some(Fact::Stated(Condition::NotZero(form))) => {
                [1, -1].map(|sign| vec![Fact::exceeds(form, sign, 1)]).into()
            }
            _ => return Err(Rejection::new(format!("fact {number} has no cases"))),
        };
        self.effort.spend(cases.iter().map(|case| 1 + case.len()).sum())?;
        Ok(cases)
    }

    /// All the facts after the first few.
    fn since(&mut self, first: usize) -> Result<Condition, TooLarge> {
        let later = self.list.iter().skip(first).map(|fact| match fact {
            Fact::Stated(condition) => Ok((*condition).clone()),
            Fact::Derived(row) => row.condition(),
        });
        let all = Condition::all(later.collect::<Result<Vec<_>, _>>()?);
        self.effort.spend(all.forms().iter().map(|form| 16 + form.terms.len()).sum())?;
        Ok(all)
    }
}
