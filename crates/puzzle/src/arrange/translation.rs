//! The requirements of an arrangement as a [`Model`].
//!
//! The first variables are the cells. Each later one is worked out from earlier ones, and every arrangement obeys the model
//! once they are given those values. A choice becomes a linear rule wherever all its options but one are about single bits.

use rustc_hash::FxHashMap;

use crate::best::{Model, Outcome, Rule, range_of};
use crate::moves::{Aim, Condition, FIRST_LOCAL, Form, Local, Operation, Span, System, Test, TooLarge};

/// A model, with what its parts stand for.
#[derive(Debug, Clone)]
pub struct Translation {
    /// The model.
    pub model: Model,
    /// What each variable after the cells is, in the variables before it.
    pub derived: Vec<Local>,
    /// For each rule, the instance of a requirement that it states; one past the last for the goal; and `None` if it only says
    /// what a derived variable is.
    pub origins: Vec<Option<usize>>,
}

struct Translator<'a> {
    system: &'a System,
    done: Translation,
    known: FxHashMap<Local, Form>,
}

impl Translation {
    pub(super) fn of(system: &System) -> Result<Self, TooLarge> {
        if system.has_fractions() {
            return Err(TooLarge);
        }
        let span = |(cell, (domain, &start)): (u32, (&crate::moves::Domain, &i64))| {
            if system.open.binary_search(&cell).is_ok() { domain.span } else { Span::between(start, start) }
        };
        let model = Model {
            spans: (0..).zip(system.cells.iter().zip(&system.start)).map(span).collect(),
            ..Model::default()
        };
        let done = Self { model, derived: Vec::new(), origins: Vec::new() };
        let mut translator = Translator { system, done, known: FxHashMap::default() };
        let mut locals = Vec::new();
        for (origin, test) in
            system.required.iter().map(|required| &required.test).chain(&system.goal).enumerate()
        {
            locals.clear();
            for local in &test.locals {
                let local = local.mapped(&|form| translator.form(form, &locals))?;
                locals.push(translator.derive(local)?);
            }
            let condition = test.condition.mapped(&|form| translator.form(form, &locals))?;
            translator.require(&condition, &Form::default(), Some(origin))?;
        }
        if let Some(sought) = &system.sought {
            let sign = if sought.aim == Aim::Least { -1 } else { 1 };
            translator.done.model.value = translator.form(&sought.value, &locals)?.times(sign)?;
        }
        translator.tie_indicators()?;
        Ok(translator.done)
    }
}

impl Translator<'_> {
    /// A form of a test, with a form for each of its locals, and a number for each cell that has just one.
    fn form(&self, form: &Form, locals: &[Form]) -> Result<Form, TooLarge> {
        let (mut terms, mut constant) = (Vec::with_capacity(form.terms.len()), form.constant);
        for &(variable, times) in &form.terms {
            let part = match (variable.checked_sub(FIRST_LOCAL), self.done.model.span(variable).fixed()) {
                (Some(local), _) => locals.get(local as usize).ok_or(TooLarge)?.times(times)?,
                (None, Some(number)) => Form::number(number).times(times)?,
                (None, None) => {
                    terms.push((variable, times));
                    continue;
                }
            };
            terms.extend(part.terms);
            constant = constant.checked_add(part.constant).ok_or(TooLarge)?;
        }
        Form::of(terms, constant)
    }

    fn fresh(&mut self, local: &Local, span: Span) -> u32 {
        self.done.derived.push(local.clone());
        self.done.model.spans.push(span);
        self.done.model.spans.len() as u32 - 1
    }

    fn state(&mut self, form: &Form, span: Span, origin: Option<usize>) -> Result<(), TooLarge> {
        self.done.model.rules.push(Rule::of(form, span)?);
        self.done.origins.push(origin);
        Ok(())
    }

    /// The form that is 1 where a condition holds and else 0, if the condition is on at most one bit.
    fn literal(&self, condition: &Condition) -> Result<Option<Form>, TooLarge> {
        let (Condition::Zero(form) | Condition::NotZero(form) | Condition::NotNegative(form)) = condition
        else {
            return Ok(condition.as_constant().map(|truth| Form::number(truth.into())));
        };
        let [(bit, _)] = form.terms[..] else { return Ok(None) };
        if !self.done.model.is_bit(bit) {
            return Ok(None);
        }
        let at = |value: i64| {
            let number = |form: &Form| {
                Ok(Form::number(form.constant.checked_add(form.coefficient(bit) * value).ok_or(TooLarge)?))
            };
            condition.mapped(&number)?.holds(&[], &[]).map(i64::from)
        };
        Form::of(vec![(bit, at(1)? - at(0)?)], at(0)?).map(Some)
    }

    /// The form that stands for a local.
    fn derive(&mut self, local: Local) -> Result<Form, TooLarge> {
        if let Some(form) = self.known.get(&local) {
            return Ok(form.clone());
        }
        let form = match &local {
            Local::Truth(condition) => match (self.literal(condition)?, condition) {
                (Some(form), _) => form,
                (None, Condition::NotZero(form)) => {
                    Form::number(1).plus(-1, &self.derive(Local::Truth(Condition::Zero(form.clone())))?)?
                }
                (None, _) => {
                    let bit = self.fresh(&local, Span::between(0, 1));
                    self.require(condition, &Form::of(vec![(bit, -1)], 1)?, None)?;
                    self.require(&condition.negated()?, &Form::variable(bit), None)?;
                    if let Condition::Zero(form) = condition {
                        self.done.model.indicators.extend(form.root().map(|root| (root, bit)));
                    }
                    Form::variable(bit)
                }
            },
            Local::Result(operation, left, right) => self.result(&local, *operation, left, right)?,
            // With no moves, what is read off the contents never changes.
            Local::Measure(_) => {
                let test = Test { locals: vec![local.clone()], condition: Condition::constant(true) };
                let values = self.system.locals(&test, &self.system.start, &[])?;
                Form::number(values.and_then(|values| values.first().copied()).ok_or(TooLarge)?)
            }
            Local::Chosen(_) | Local::Occurrences(_) => return Err(TooLarge),
        };
        self.known.insert(local, form.clone());
        Ok(form)
    }

    fn result(
        &mut self,
        local: &Local,
        operation: Operation,
        left: &Form,
        right: &Form,
    ) -> Result<Form, TooLarge> {
        let model = &self.done.model;
        let span = range_of(operation, model.range(left), model.range(right));
        let are_bits = [left, right].iter().all(|form| model.range(form) == Span::between(0, 1));
        match (operation, left.as_number(), right.as_number()) {
            (_, Some(left), Some(right)) => return operation.apply(left, right).map(Form::number),
            (Operation::Times, Some(factor), _) => return right.times(factor),
            (Operation::Times, _, Some(factor)) => return left.times(factor),
            (Operation::Remainder, _, Some(divisor @ 1..)) => {
                return left.plus(
                    -divisor,
                    &self.derive(Local::Result(Operation::Quotient, left.clone(), right.clone()))?,
                );
            }
            _ => {}
        }
        let variable = self.fresh(local, span);
        let own = Form::variable(variable);
        if let (Operation::Quotient, Some(divisor @ 1..)) = (operation, right.as_number()) {
            self.state(&left.plus(-divisor, &own)?, Span::between(0, divisor - 1), None)?;
            return Ok(own);
        }
        let is_product_of_bits = operation == Operation::Times && are_bits;
        if is_product_of_bits || matches!(operation, Operation::Min | Operation::Max) {
            let sign = if operation == Operation::Max { 1 } else { -1 };
            for operand in [left, right] {
                self.state(&Form::sum([(sign, &own), (-sign, operand)])?, Span::COUNT, None)?;
            }
        }
        if is_product_of_bits {
            self.state(&Form::sum([(1, &own), (-1, left), (-1, right)])?.less(-1)?, Span::COUNT, None)?;
        } else {
            self.done.model.outcomes.push(Outcome {
                variable,
                operation,
                operands: [left.clone(), right.clone()],
            });
        }
        Ok(own)
    }

    /// States that a condition holds unless `excuse`, which is never negative, is at least 1.
    fn require(
        &mut self,
        condition: &Condition,
        excuse: &Form,
        origin: Option<usize>,
    ) -> Result<(), TooLarge> {
        let is_strict = *excuse == Form::default();
        match (condition, self.literal(condition)?) {
            (Condition::All(parts), _) => {
                return parts.iter().try_for_each(|part| self.require(part, excuse, origin));
            }
            (Condition::Zero(form), _) if is_strict => return self.state(form, Span::between(0, 0), origin),
            (Condition::NotNegative(form), _) if is_strict => return self.state(form, Span::COUNT, origin),
            (_, Some(literal)) => return self.state(&literal.plus(1, excuse)?.less(1)?, Span::COUNT, origin),
            (Condition::Zero(form), _) => {
                let sides = [form.clone(), form.times(-1)?].map(Condition::NotNegative);
                return sides.iter().try_for_each(|side| self.require(side, excuse, origin));
            }
            (Condition::NotNegative(form), _) => match self.done.model.range(form).low {
                Some(0..) => return Ok(()),
                Some(least) => {
                    return self.state(
                        &form.plus(least.checked_neg().ok_or(TooLarge)?, excuse)?,
                        Span::COUNT,
                        origin,
                    );
                }
                None => {}
            },
            (Condition::NotZero(form), _) => {
                let range = self.done.model.range(form);
                if let Some(sign) =
                    [(1, range.low), (-1, range.high)].iter().find(|end| end.1 == Some(0)).map(|end| end.0)
                {
                    return self.require(&Condition::NotNegative(form.times(sign)?.less(1)?), excuse, origin);
                }
            }
            (Condition::Any(options), _) => {
                let (mut literals, mut rest) = (vec![excuse.clone()], Vec::new());
                for option in options {
                    match self.literal(option)? {
                        Some(literal) => literals.push(literal),
                        None => rest.push(option.clone()),
                    }
                }
                if rest.len() <= 1 {
                    return self.require(
                        &Condition::any(rest),
                        &Form::sum(literals.iter().map(|form| (1, form)))?,
                        origin,
                    );
                }
            }
        }
        self.done
            .model
            .conditions
            .push(Condition::any([Condition::not_negative(excuse.less(1)?), condition.clone()]));
        Ok(())
    }

    /// Where a variable has an indicator for each of its values, just one of them is 1, and it gives the value.
    fn tie_indicators(&mut self) -> Result<(), TooLarge> {
        let indicators = Vec::from_iter(self.done.model.indicators.clone());
        for own in indicators.chunk_by(|one, next| one.0.0 == next.0.0) {
            let Some(&((variable, _), _)) = own.first() else { continue };
            let span = self.done.model.span(variable);
            let within = own.iter().filter(|((_, value), _)| span.contains(*value));
            if span.width().is_some_and(|width| width < within.clone().count() as i64) {
                self.state(
                    &Form::of(within.clone().map(|&(_, bit)| (bit, 1)).collect(), 0)?,
                    Span::between(1, 1),
                    None,
                )?;
                let terms = within.map(|&((_, value), bit)| (bit, value)).chain([(variable, -1)]);
                self.state(&Form::of(terms.collect(), 0)?, Span::between(0, 0), None)?;
            }
        }
        Ok(())
    }
}
