//! Moves from an unknown position, as statements for the kernel.
//!
//! Whatever is not affine gets a variable, and some facts that its true value satisfies. An obligation is refuted
//! for all values that satisfy those, so it is sound both to assume that a move is allowed and to assume that it
//! is not. Where the facts leave the value open, a true obligation may fail.

use std::collections::BTreeMap;

use impasse_puzzle::moves::{
    Condition, FIRST_LOCAL, Form, Local, Operation, Rewrite, Rule, Span, System, TooLarge,
};
use impasse_puzzle::play::Reply;
use impasse_puzzle::theorem::{Formula, Linear};
use rustc_hash::FxHashSet;

use crate::{Kernel, Rejection};

/// The value of each cell, in terms of the variables.
#[derive(Clone, Default)]
pub(super) struct Position<'a> {
    /// The first values. A cell that has none here is its own variable.
    pub base: &'a [Form],
    /// Those that have been set since.
    pub changed: BTreeMap<u32, Form>,
}

impl Position<'_> {
    pub fn cell(&self, cell: u32) -> Form {
        self.changed
            .get(&cell)
            .or(self.base.get(cell as usize))
            .cloned()
            .unwrap_or_else(|| Form::variable(cell))
    }
}

/// One move.
pub(super) struct Step<'a> {
    pub allowed: Condition,
    pub after: Position<'a>,
    pub chosen: Vec<Form>,
    /// What it puts in the bag.
    pub put: Vec<Form>,
}

/// Some premises, to be shown to have no solution.
pub(super) struct Obligation<'a> {
    system: &'a System,
    premises: Vec<Condition>,
    variables: u32,
    remainders: BTreeMap<(Form, i64), Form>,
    results: Vec<(Local, Form)>,
    /// What follows the cells in a sum of the certificate.
    pub extra: Vec<Form>,
}

pub(super) fn at_least(one: &Form, other: &Form) -> Result<Condition, TooLarge> {
    Ok(Condition::not_negative(one.plus(-1, other)?))
}

pub(super) fn equal(one: &Form, other: &Form) -> Result<Condition, TooLarge> {
    Ok(Condition::zero(one.plus(-1, other)?))
}

fn implies(cause: &Condition, effect: Condition) -> Result<Condition, TooLarge> {
    Ok(Condition::any([cause.negated()?, effect]))
}

/// A form of a rule, in a position and with these locals.
fn evaluated(form: &Form, position: &Position<'_>, locals: &[Form]) -> Result<Form, TooLarge> {
    form.substituted(|variable| match variable.checked_sub(FIRST_LOCAL) {
        Some(local) => locals.get(local as usize).cloned(),
        None => Some(position.cell(variable)),
    })
}

impl<'a> Obligation<'a> {
    pub fn new(system: &'a System) -> Self {
        let (premises, results, extra) = Default::default();
        Self { system, premises, variables: 0, remainders: BTreeMap::new(), results, extra }
    }

    /// One that assumes a formula of the cells.
    pub fn given(system: &'a System, formula: &Formula) -> Result<Self, Rejection> {
        let mut obligation = Self::new(system);
        let condition = obligation.formula(formula, &Position::default())?;
        obligation.assume(condition);
        Ok(obligation)
    }

    pub fn assume(&mut self, condition: Condition) {
        self.premises.push(condition);
    }

    /// Succeeds only if the premises imply a claim.
    pub fn prove(
        self,
        claim: &Condition,
        kernel: &mut Kernel<'_>,
        doubt: impl FnOnce() -> String,
    ) -> Result<(), Rejection> {
        let premises = Condition::all(self.premises.into_iter().chain([claim.negated()?]));
        kernel.effort.spend(64 + premises.conjuncts().len())?;
        if premises.as_constant() == Some(false) {
            return Ok(());
        }
        kernel.refute(&self.system.cells, &[&premises]).map_err(|flaw| flaw.so(doubt()))
    }

    pub fn fresh(&mut self) -> Form {
        self.variables += 1;
        Form::variable(FIRST_LOCAL + self.variables - 1)
    }

    /// A sum of the certificate, in a position.
    pub fn sum(&self, Linear(form): &Linear, position: &Position<'_>) -> Result<Form, Rejection> {
        let cells = self.system.cells.len();
        require!(
            form.terms.iter().all(|&(variable, _)| (variable as usize) < cells + self.extra.len()),
            "a sum has more terms than there are cells"
        );
        Ok(form.substituted(|variable| match (variable as usize).checked_sub(cells) {
            Some(extra) => self.extra.get(extra).cloned(),
            None => Some(position.cell(variable)),
        })?)
    }

    /// What a move from the unknown position adds to a sum.
    pub fn change(&self, sum: &Linear, step: &Step<'_>) -> Result<Form, Rejection> {
        let terms = step.after.changed.keys().map(|&cell| (cell, sum.0.coefficient(cell)));
        let changed = Linear(Form::of(terms.collect(), 0)?);
        Ok(self.sum(&changed, &step.after)?.plus(-1, &changed.0)?)
    }

    pub fn formula(&mut self, formula: &Formula, position: &Position<'_>) -> Result<Condition, Rejection> {
        let mut each = |parts: &[Formula]| {
            parts.iter().map(|part| self.formula(part, position)).collect::<Result<Vec<_>, _>>()
        };
        Ok(match formula {
            Formula::All(parts) => Condition::all(each(parts)?),
            Formula::Any(parts) => Condition::any(each(parts)?),
            Formula::Not(inner) => self.formula(inner, position)?.negated()?,
            Formula::Zero(sum) => Condition::zero(self.sum(sum, position)?),
            Formula::NotNegative(sum) => Condition::not_negative(self.sum(sum, position)?),
            Formula::Remainder { of, modulus, leaves }
                if let ([sum], true) = (of.as_slice(), leaves < modulus) =>
            {
                self.is_multiple(&self.sum(sum, position)?.less((*leaves).into())?, (*modulus).into())?
            }
            _ => return Err(Rejection::new("a formula here may only compare sums, and their remainders")),
        })
    }

    /// That a form is a multiple of a positive number.
    pub fn is_multiple(&mut self, form: &Form, modulus: i64) -> Result<Condition, TooLarge> {
        let terms = form.terms.iter().filter(|(_, times)| times % modulus != 0).copied().collect();
        let remainder = self.remainder(&Form { terms, constant: 0 }, modulus)?;
        Ok(Condition::zero(remainder.less((-form.constant).rem_euclid(modulus))?))
    }

    fn remainder(&mut self, form: &Form, modulus: i64) -> Result<Form, TooLarge> {
        if let Some(number) = form.as_number() {
            return Ok(Form::number(number.rem_euclid(modulus)));
        }
        if let Some(known) = self.remainders.get(&(form.clone(), modulus)) {
            return Ok(known.clone());
        }
        let (remainder, quotient) = (self.fresh(), self.fresh());
        self.assume(equal(form, &remainder.plus(modulus, &quotient)?)?);
        self.assume(Span::between(0, modulus - 1).holds(&remainder)?);
        self.remainders.insert((form.clone(), modulus), remainder.clone());
        Ok(remainder)
    }

    /// A move by a rule. Its first choices are given, and the rest may be anything.
    pub fn step<'p>(
        &mut self,
        rule: &Rule,
        from: &Position<'p>,
        choose: &[Form],
    ) -> Result<Step<'p>, TooLarge> {
        let (mut locals, mut chosen) = (Vec::new(), Vec::new());
        for local in &rule.guard.locals {
            let of = |form: &Form| evaluated(form, from, &locals);
            let value = match local {
                Local::Chosen(_) => {
                    let choice = choose.get(chosen.len()).cloned().unwrap_or_else(|| self.fresh());
                    chosen.push(choice.clone());
                    choice
                }
                Local::Measure(_) | Local::Occurrences(_) => self.fresh(),
                Local::Truth(condition) => self.truth(condition.mapped(&of)?)?,
                Local::Result(operation, left, right) => self.result(*operation, of(left)?, of(right)?)?,
            };
            locals.push(value);
        }
        let of = |form: &Form| evaluated(form, from, &locals);
        let (mut allowed, mut after) = (vec![rule.guard.condition.mapped(&of)?], from.clone());
        for (cell, form) in &rule.updates {
            let (domain, mut new) = (self.system.cells.get(*cell as usize).ok_or(TooLarge)?, of(form)?);
            match domain.modulus {
                Some(2) if form.terms == [(*cell, -1)] && form.constant == 1 => {}
                Some(modulus) => new = self.remainder(&new, modulus)?,
                None => allowed.push(domain.span.holds(&new)?),
            }
            after.changed.insert(*cell, new);
        }
        let put = match &rule.rewrite {
            Some(Rewrite::Bag { put, .. }) => put.iter().map(of).collect::<Result<_, _>>()?,
            _ => Vec::new(),
        };
        // A condition that is stated twice would double the cases of its denial.
        let mut seen = FxHashSet::default();
        let allowed =
            Condition::all(allowed).conjuncts().to_vec().into_iter().filter(|part| seen.insert(part.clone()));
        Ok(Step { allowed: Condition::all(allowed), after, chosen, put })
    }

    /// Any allowed move by a rule from the unknown position.
    pub fn any_move(&mut self, rule: &Rule) -> Result<Step<'static>, TooLarge> {
        let step = self.step(rule, &Position::default(), &[])?;
        self.assume(step.allowed.clone());
        Ok(step)
    }

    /// A reply from the unknown position, whose choices follow the `first`.
    pub fn reply(&mut self, reply: &Reply, first: &[Form]) -> Result<Step<'static>, Rejection> {
        let rule = self
            .system
            .rules
            .get(reply.rule)
            .ok_or_else(|| Rejection::new(format!("there is no rule {}", reply.rule)))?;
        let mut choose = first.to_vec();
        for choice in &reply.choose {
            choose.push(self.sum(choice, &Position::default())?);
        }
        require!(
            choose.len() == rule.chosen().count(),
            "a reply by rule {} needs a value for each choice",
            reply.rule
        );
        Ok(self.step(rule, &Position::default(), &choose)?)
    }

    fn truth(&mut self, condition: Condition) -> Result<Form, TooLarge> {
        if let Some(truth) = condition.as_constant() {
            return Ok(Form::number(truth.into()));
        }
        let local = Local::Truth(condition.clone());
        if let Some((_, known)) = self.results.iter().find(|(other, _)| *other == local) {
            return Ok(known.clone());
        }
        let truth = self.fresh();
        let is = |value: i64, when: Condition| {
            Ok::<_, TooLarge>(Condition::all([Condition::zero(truth.less(value)?), when]))
        };
        self.assume(Span::between(0, 1).holds(&truth)?);
        self.assume(Condition::any([is(0, condition.negated()?)?, is(1, condition)?]));
        self.results.push((local, truth.clone()));
        Ok(truth)
    }

    fn result(&mut self, operation: Operation, left: Form, right: Form) -> Result<Form, TooLarge> {
        match (operation, left.as_number(), right.as_number()) {
            (_, Some(left), Some(right)) => return Form::of(Vec::new(), operation.apply(left, right)?),
            (Operation::Times, Some(factor), _) => return right.times(factor),
            (Operation::Times, _, Some(factor)) => return left.times(factor),
            (Operation::Remainder | Operation::Quotient, _, Some(0)) | (Operation::Remainder, _, Some(1)) => {
                return Ok(Form::default());
            }
            (Operation::Remainder, _, Some(divisor @ 1..)) => return self.remainder(&left, divisor),
            (Operation::Remainder, ..) if left == right => return Ok(Form::default()),
            _ => {}
        }
        let local = Local::Result(operation, left.clone(), right.clone());
        if let Some((_, known)) = self.results.iter().find(|(other, _)| *other == local) {
            return Ok(known.clone());
        }
        let own = self.fresh();
        let facts = self.facts(operation, &left, &right, &own)?;
        self.assume(facts);
        self.results.push((local, own.clone()));
        Ok(own)
    }

    /// Some of what is true of the result of an operation.
    fn facts(
        &mut self,
        operation: Operation,
        left: &Form,
        right: &Form,
        own: &Form,
    ) -> Result<Condition, TooLarge> {
        let (zero, one) = (Form::default(), Form::number(1));
        let is =
            |value: &Form, when: Condition| Ok::<_, TooLarge>(Condition::all([equal(own, value)?, when]));
        Ok(match (operation, right.as_number()) {
            (Operation::Quotient, Some(divisor @ 1..)) => {
                Span::between(0, divisor - 1).holds(&left.plus(-divisor, own)?)?
            }
            (Operation::Min, _) => {
                Condition::any([is(left, at_least(right, left)?)?, is(right, at_least(left, right)?)?])
            }
            (Operation::Max, _) => {
                Condition::any([is(left, at_least(left, right)?)?, is(right, at_least(right, left)?)?])
            }
            (Operation::Remainder, _) => {
                let is_below = Condition::all([at_least(own, &zero)?, at_least(&right.less(1)?, own)?]);
                let is_even = self.is_multiple(right, 2)?;
                let is_alike =
                    Condition::any([equal(right, &zero)?, self.is_multiple(&left.plus(-1, own)?, 2)?]);
                Condition::all([implies(&at_least(right, &one)?, is_below)?, implies(&is_even, is_alike)?])
            }
            (Operation::Times, _) => {
                let mut facts = Vec::new();
                for (factor, other) in [(left, right), (right, left)] {
                    let is_growing = Condition::all([at_least(factor, &one)?, at_least(other, &zero)?]);
                    facts.push(implies(&equal(factor, &zero)?, equal(own, &zero)?)?);
                    facts.push(implies(&equal(factor, &one)?, equal(own, other)?)?);
                    facts.push(implies(&is_growing, at_least(own, other)?)?);
                }
                Condition::all(facts)
            }
            _ => Condition::constant(true),
        })
    }
}
