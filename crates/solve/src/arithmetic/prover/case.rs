//! What the prover knows in one case, and what it can conclude there without dividing it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use impasse_puzzle::moves::{Condition, Domain, Effort, Form, TooLarge};
use impasse_puzzle::refutation::Combination;
use rustc_hash::FxHashMap;

use super::bounds::{Bounds, End};
use super::log::{Id, Log};
use crate::arithmetic::elimination::{MOST_VARIABLES, contradiction, round};
use crate::arithmetic::{PASSES, Solutions};

/// An equation or an inequality.
#[derive(Clone)]
struct Row<'a> {
    form: Cow<'a, Form>,
    fact: Id,
    is_equation: bool,
}

#[derive(Clone)]
pub(super) struct Case<'a> {
    pub bounds: Bounds<'a>,
    rows: Vec<Row<'a>>,
    /// The facts that have cases of their own.
    pub choices: Vec<(Id, &'a Condition)>,
    /// Once variables have been merged, those whose sum each of them now stands for.
    pub merged: Option<Rc<BTreeMap<u32, Vec<u32>>>>,
}

impl<'a> Case<'a> {
    pub fn new(cells: &'a [Domain]) -> Self {
        Self { bounds: Bounds::new(cells), rows: Vec::new(), choices: Vec::new(), merged: None }
    }

    /// The work of looking at all of it.
    pub fn size(&self) -> usize {
        let rows: usize = self.rows.iter().map(|row| 4 + row.form.terms.len()).sum();
        8 + self.bounds.narrowed().len() + rows + 8 * self.choices.len()
    }

    /// Takes in a fact. Only an inequality may be owned.
    pub fn assume(&mut self, fact: Id, condition: Cow<'a, Condition>) {
        let (form, is_equation) = match condition {
            Cow::Owned(Condition::NotNegative(form)) => (Cow::Owned(form), false),
            Cow::Owned(_) => return,
            Cow::Borrowed(Condition::NotNegative(form)) => (Cow::Borrowed(form), false),
            Cow::Borrowed(Condition::Zero(form)) => (Cow::Borrowed(form), true),
            Cow::Borrowed(choice) => return self.choices.push((fact, choice)),
        };
        match form.root() {
            Some((variable, value)) if is_equation && self.bounds.span(variable).contains(value) => {
                if self.bounds.span(variable).fixed().is_none() {
                    self.bounds.fix(variable, value, fact, form.coefficient(variable));
                }
            }
            _ => self.rows.push(Row { form, fact, is_equation }),
        }
    }

    /// Narrows the bounds by the rows, and drops the rows that the bounds then imply.
    pub fn propagate(&mut self, log: &mut Log) -> Result<(), Combination> {
        for _ in 0..PASSES {
            let mut moved = false;
            for Row { form, fact, is_equation } in &self.rows {
                moved |= self.bounds.narrow(form, *fact, 1, log)?;
                moved |= *is_equation && self.bounds.narrow(form, *fact, -1, log)?;
            }
            let is_implied = |row: &Row<'_>| {
                self.bounds.is_below(&row.form, -1, 1)
                    && (!row.is_equation || self.bounds.is_below(&row.form, 1, 1))
            };
            self.rows.retain(|row| !is_implied(row));
            if !moved {
                break;
            }
        }
        Ok(())
    }

    /// Solves the equations in integers, and eliminates variables from the inequalities.
    ///
    /// Solving changes variables one-to-one, which keeps the greatest common divisor of every form's
    /// coefficients. So the kernel, which knows only the first variables, rounds each sum as this does.
    pub fn eliminate(
        &mut self,
        log: &mut Log,
        effort: &mut Effort,
    ) -> Result<Result<Solutions, Combination>, TooLarge> {
        let variables: BTreeSet<u32> =
            self.rows.iter().flat_map(|row| &row.form.terms).map(|term| term.0).collect();
        let (mut solved, mut open) = (Substitution::default(), Vec::new());
        for variable in variables {
            match self.bounds.equation(variable, log) {
                Some(End { value, fact, sign }) => {
                    solved.add(Form::variable(variable).less(value)?, fact, sign, effort)?
                }
                None => open.push(variable),
            }
        }
        for row in self.rows.iter().filter(|row| row.is_equation) {
            let (mut zero, parts) = solved.reduce(&row.form, row.fact, 1)?;
            if !zero.can_vanish() {
                return Ok(Err(parts));
            }
            let is_as_given = parts.len() == 1 && zero.step(0) == 1;
            round(&mut zero);
            solved.add(zero, if is_as_given { row.fact } else { log.sum(parts) }, 1, effort)?;
        }

        let mut reduced = Vec::new();
        for row in self.rows.iter().filter(|row| !row.is_equation) {
            reduced.push(solved.reduce(&row.form, row.fact, 1)?);
        }
        // Of too many variables, only the last few have their bounds added. Those are the sums and remainders.
        let bounded = if open.len() <= MOST_VARIABLES { open.len() } else { 4 };
        for &variable in &open[open.len() - bounded..] {
            for (end, direction) in self.bounds.ends(variable).into_iter().zip([1, -1]) {
                let Some(End { value, fact, sign }) = end else { continue };
                let distance = Form::variable(variable).less(value)?.times(direction)?;
                reduced.push(solved.reduce(&distance, fact, sign)?);
            }
        }
        let mut rows = Vec::new();
        for (form, mut parts) in reduced {
            effort.spend(8 + 4 * (form.terms.len() + parts.len()))?;
            if self.bounds.is_below(&form, 1, 0) {
                parts.extend(self.bounds.cancelling(&form, 1));
                return Ok(Err(parts));
            }
            rows.push((form, log.sum(parts)));
        }
        // Numbers that grow too large end the elimination, but dividing the case may yet close it.
        Ok(match contradiction(rows, &mut |parts| log.sum(parts.to_vec()), effort) {
            Ok(Some(absurd)) => Err(log.parts(absurd)),
            Ok(None) | Err(TooLarge) => Ok(solved.solutions),
        })
    }

    /// The bounded variable with the fewest values, but more than one, in the shortest row that has such.
    pub fn narrowest(&self) -> Option<u32> {
        let candidates = self.rows.iter().filter_map(|row| {
            let open =
                row.form.terms.iter().map(|&(variable, _)| (self.bounds.span(variable).width(), variable));
            let open: Vec<_> = open.filter(|&(width, _)| width != Some(0)).collect();
            let (_, variable) = open.iter().filter(|(width, _)| width.is_some()).min()?;
            Some((open.len(), *variable))
        });
        candidates.min_by_key(|&(length, _)| length).map(|(_, variable)| variable)
    }

    /// Lets one variable stand for the sum of all that have its coefficient in every row, such as the cells
    /// of one colour. The choices, which may tell them apart, are dropped.
    pub fn merge(&mut self, log: &mut Log) {
        let mut columns: BTreeMap<u32, Vec<(usize, i64)>> = BTreeMap::new();
        for (place, row) in self.rows.iter().enumerate() {
            for &(variable, times) in row
                .form
                .terms
                .iter()
                .filter(|term| self.bounds.span(term.0).width().is_some_and(|width| width > 0))
            {
                columns.entry(variable).or_default().push((place, times));
            }
        }
        let mut classes: BTreeMap<Vec<(usize, i64)>, Vec<u32>> = BTreeMap::new();
        columns.into_iter().for_each(|(variable, column)| classes.entry(column).or_default().push(variable));
        let (mut merged, mut gone) = (BTreeMap::new(), BTreeSet::new());
        for class in classes.into_values().filter(|class| class.len() > 1) {
            let ends = [0, 1].map(|side| {
                let ends: Vec<End> =
                    class.iter().map(|&variable| self.bounds.ends(variable)[side]).collect::<Option<_>>()?;
                let value = ends.iter().try_fold(0_i64, |sum, end| sum.checked_add(end.value))?;
                Some(End {
                    value,
                    fact: log.sum(ends.iter().map(|end| (end.fact, end.sign)).collect()),
                    sign: 1,
                })
            });
            self.bounds.set(class[0], ends);
            gone.extend(class[1..].iter().copied());
            merged.insert(class[0], class);
        }
        for row in &mut self.rows {
            row.form.to_mut().terms.retain(|(variable, _)| !gone.contains(variable));
        }
        self.choices.clear();
        self.merged = Some(Rc::new(merged));
    }
}

/// Solved equations, with the multiple of a fact that says each eliminated variable equals its value.
#[derive(Default)]
struct Substitution {
    solutions: Solutions,
    reasons: FxHashMap<usize, (Id, i64)>,
}

impl Substitution {
    /// Solves an equation that is reduced and rounded, and is `sign` times a fact.
    fn add(&mut self, zero: Form, fact: Id, sign: i64, effort: &mut Effort) -> Result<(), TooLarge> {
        if let Some((place, unit)) = self.solutions.solve(zero, effort)? {
            self.reasons.insert(place, (fact, sign * unit));
        }
        Ok(())
    }

    /// A form, which is `sign` times a fact, in free variables; and the combination that it then is.
    fn reduce(&self, form: &Form, fact: Id, sign: i64) -> Result<(Form, Combination), TooLarge> {
        let mut parts = vec![(fact, sign)];
        let reduced = self.solutions.reduce_noting(form, |place, times| {
            if times != 0
                && let Some(&(equation, sign)) = self.reasons.get(&place)
            {
                parts.push((equation, times.saturating_mul(-sign)));
            }
        })?;
        Ok((reduced, parts))
    }
}
