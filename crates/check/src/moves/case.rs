//! A move or a goal as linear statements about the position before it.
//!
//! Whatever is not linear is an unknown, tied to the cells by statements that are true of it. So a case
//! may admit more moves or goals than there are, but never fewer.

use std::collections::BTreeMap;

use impasse_puzzle::moves::{Condition, Domain, Encoding, Form, Rule, Span, System, TooLarge, linear};

use crate::{Kernel, Rejection};

/// The first unknown that a case makes up.
const FIRST_UNKNOWN: u32 = 2 << 30;

/// Some of the moves of a rule, or some of the goals.
#[derive(Clone)]
pub(super) struct Case {
    /// What is true of them.
    pub premises: Vec<Condition>,
    /// What they add to each cell that they may change.
    pub changes: Vec<(u32, Form)>,
    unknowns: u32,
}

impl Case {
    fn of(premise: Condition) -> Self {
        Self { premises: vec![premise], changes: Vec::new(), unknowns: 0 }
    }

    /// All the goals.
    pub fn goal(system: &System, encoding: Option<Encoding>) -> Result<Self, TooLarge> {
        let goal = system.goal.as_ref().map(|goal| linear(system, encoding, goal)).transpose()?;
        Ok(Self::of(Condition::any(goal)))
    }

    /// All the moves of a rule, with what they do to the puzzle's own cells.
    pub fn rule(system: &System, encoding: Option<Encoding>, rule: &Rule) -> Result<Self, TooLarge> {
        let mut case = Self::of(linear(system, encoding, &rule.guard)?);
        for (cell, update) in &rule.updates {
            let domain = system.cells.get(*cell as usize).ok_or(TooLarge)?;
            let copies_its_like =
                update.as_variable().is_some_and(|from| system.cells.get(from as usize) == Some(domain));
            let mut new = update.clone();
            if !copies_its_like && !new.as_number().is_some_and(|number| domain.span.contains(number)) {
                if let Some(modulus) = domain.modulus {
                    new = new.plus(-modulus, &Form::variable(case.unknown()))?;
                }
                case.premises.push(domain.span.holds(&new)?);
            }
            case.changes.push((*cell, new.plus(-1, &Form::variable(*cell))?));
        }
        Ok(case)
    }

    /// A variable that nothing mentions yet.
    pub fn unknown(&mut self) -> u32 {
        self.unknowns += 1;
        FIRST_UNKNOWN + self.unknowns
    }

    /// A new variable that equals a form, or its remainder if the modulus is not 0.
    pub fn name(&mut self, form: &Form, modulus: i64) -> Result<u32, TooLarge> {
        let [name, quotient] = [self.unknown(), self.unknown()];
        self.premises.push(remainder(name, form, modulus, quotient)?);
        Ok(name)
    }

    /// The value of a cell after the move.
    pub fn after(&self, cell: u32) -> Result<Form, TooLarge> {
        let changes = self.changes.iter().filter(|(changed, _)| *changed == cell);
        Form::sum(changes.map(|(_, change)| (1, change)))?.plus(1, &Form::variable(cell))
    }

    /// Its premises, and then some more.
    pub fn and<'a>(&'a self, more: impl IntoIterator<Item = &'a Condition>) -> Vec<&'a Condition> {
        self.premises.iter().chain(more).collect()
    }

    /// The forms that a premise says outright are 0.
    pub fn equations(&self) -> impl Iterator<Item = &Form> {
        self.premises.iter().flat_map(Condition::flattened).filter_map(|part| match part {
            Condition::Zero(form) => Some(form),
            _ => None,
        })
    }

    /// The variables whose values a premise states outright.
    pub fn fixed(&self) -> Fixed {
        Fixed(self.equations().filter_map(Form::root).collect())
    }

    /// Cases that between them hold all of this one, divided as the derivation says.
    pub fn divided(
        &self,
        cells: &[Domain],
        wanted: &[u32],
        kernel: &mut Kernel<'_>,
    ) -> Result<Vec<Self>, Rejection> {
        let size: usize =
            self.premises.iter().flat_map(Condition::forms).map(|form| 8 + form.terms.len()).sum();
        let mut cases = Vec::new();
        for narrower in kernel.cases(cells, &self.and([]), wanted)? {
            kernel.effort.spend(size + 8 * self.changes.len())?;
            let mut case = self.clone();
            case.premises.push(narrower);
            cases.push(case);
        }
        Ok(cases)
    }
}

/// That `name` is the remainder of a form, with this quotient; or is the form, if the modulus is 0.
pub(super) fn remainder(name: u32, form: &Form, modulus: i64, quotient: u32) -> Result<Condition, TooLarge> {
    let equation = Form::of(vec![(name, -1), (quotient, -modulus)], 0)?.plus(1, form)?;
    let range = if modulus == 0 { Span::default() } else { Span::between(0, modulus - 1) };
    Ok(Condition::all([Condition::zero(equation), range.holds(&Form::variable(name))?]))
}

/// The values of some variables.
pub(super) struct Fixed(BTreeMap<u32, i64>);

impl Fixed {
    pub fn get(&self, variable: u32) -> Option<i64> {
        self.0.get(&variable).copied()
    }

    /// The value of a variable that a proof cannot do without.
    pub fn needed(&self, variable: u32) -> Result<i64, Rejection> {
        self.get(variable).ok_or_else(|| Rejection::new("a case leaves open a value that the proof needs"))
    }

    /// A form with these values put in.
    pub fn substitute(&self, form: &Form) -> Result<Form, TooLarge> {
        let (mut terms, mut constant) = (Vec::new(), form.constant);
        for &(variable, times) in &form.terms {
            match self.get(variable) {
                Some(value) => {
                    constant = value
                        .checked_mul(times)
                        .and_then(|part| part.checked_add(constant))
                        .ok_or(TooLarge)?
                }
                None => terms.push((variable, times)),
            }
        }
        Form::of(terms, constant)
    }
}
