//! The integer points that satisfy some bounds, equations and inequalities.
//!
//! A region is shown to be empty in four ways, each of which only draws consequences: narrowing bounds,
//! solving the equations in integers, eliminating variables from the inequalities (Fourier and
//! Motzkin), and cutting a variable's range in two.

use std::collections::BTreeMap;
use std::sync::Arc;

use impasse_puzzle::moves::{Condition, Domain, Effort, Form, Span, TooLarge};
use num_integer::Integer;

use super::elimination::{MOST_VARIABLES, contradiction};
use super::{MOST_CASES, PASSES, Solutions};

/// The first variable that a region makes up for itself.
const FIRST_FRESH: u32 = 2 << 30;

/// A conjunction of constraints.
#[derive(Debug, Clone)]
pub struct Region {
    cells: Arc<[Domain]>,
    spans: BTreeMap<u32, Span>,
    zeros: Vec<Form>,
    floors: Vec<Form>,
    fresh: u32,
}

impl Region {
    /// All values of these cells, and of any other variable.
    pub fn new(cells: Arc<[Domain]>) -> Self {
        Self { cells, spans: BTreeMap::new(), zeros: Vec::new(), floors: Vec::new(), fresh: FIRST_FRESH }
    }

    /// Forms that are 0 throughout.
    pub fn zeros(&self) -> &[Form] {
        &self.zeros
    }

    /// Forms that are at least 0 throughout.
    pub fn floors(&self) -> &[Form] {
        &self.floors
    }

    /// The work of looking at all of it.
    pub fn size(&self) -> usize {
        8 + self.spans.len()
            + self.zeros.iter().chain(&self.floors).map(|form| 4 + form.terms.len()).sum::<usize>()
    }

    /// Bounds on a variable.
    pub fn span(&self, variable: u32) -> Span {
        let declared = || self.cells.get(variable as usize).map(|domain| domain.span);
        self.spans.get(&variable).copied().or_else(declared).unwrap_or_default()
    }

    /// The value of each cell, if all are fixed.
    pub fn point(&self) -> Option<Vec<i64>> {
        (0..self.cells.len() as u32).map(|cell| self.span(cell).fixed()).collect()
    }

    /// Gives a variable a value, in place of its bounds.
    pub fn fix(&mut self, variable: u32, value: i64) {
        self.spans.insert(variable, Span::between(value, value));
    }

    /// A variable that nothing mentions yet.
    pub fn fresh(&mut self, span: Span) -> Form {
        self.fresh += 1;
        self.spans.insert(self.fresh, span);
        Form::variable(self.fresh)
    }

    /// A form less an unknown multiple of `modulus`.
    pub fn modulo(&mut self, form: &Form, modulus: i64) -> Result<Form, TooLarge> {
        form.plus(modulus, &self.fresh(Span::default()))
    }

    /// Bounds on a form, from those on its variables.
    pub fn range(&self, form: &Form) -> Span {
        let end = |sign: i128| {
            let mut ends =
                form.terms.iter().map(|&(variable, times)| self.most(variable, sign * i128::from(times)));
            let sum = ends.try_fold(sign * i128::from(form.constant), |sum, end| sum.checked_add(end?))?;
            i64::try_from(sum.checked_mul(sign)?).ok()
        };
        Span { low: end(-1), high: end(1) }
    }

    /// Bounds on a form, from those on its variables before and after solving the equations.
    pub fn bounds(&self, form: &Form, effort: &mut Effort) -> Result<Span, TooLarge> {
        let plain = self.range(form);
        let solved = self.solutions(effort)?.map(|solutions| solutions.reduce(form)).transpose()?;
        let solved = solved.map_or(plain, |form| self.range(&form));
        Ok(Span { low: plain.low.max(solved.low), high: plain.high.into_iter().chain(solved.high).min() })
    }

    /// The most that a multiple of a variable can be.
    fn most(&self, variable: u32, times: i128) -> Option<i128> {
        let span = self.span(variable);
        Some(times * i128::from(if times > 0 { span.high? } else { span.low? }))
    }

    /// Regions that between them hold every point of this one where a condition holds.
    pub fn cases(&self, condition: &Condition, effort: &mut Effort) -> Result<Vec<Self>, TooLarge> {
        let mut first = self.clone();
        let mut choices = Vec::new();
        for part in condition.conjuncts() {
            match part {
                Condition::Zero(form) => first.zeros.push(form.clone()),
                Condition::NotNegative(form) => first.floors.push(form.clone()),
                Condition::NotZero(form) => choices.push(vec![
                    Condition::NotNegative(form.less(1)?),
                    Condition::NotNegative(form.times(-1)?.less(1)?),
                ]),
                Condition::All(_) => choices.push(vec![part.clone()]),
                Condition::Any(options) => choices.push(options.clone()),
            }
        }
        effort.spend(first.size())?;
        let mut cases = Vec::from_iter(first.tighten().then_some(first));
        for options in choices {
            if cases.len() > 1 && cases.len() * options.len() > MOST_CASES {
                continue;
            }
            let mut narrower = Vec::new();
            for case in &cases {
                for option in &options {
                    narrower.extend(case.cases(option, effort)?);
                }
            }
            cases = narrower;
        }
        Ok(cases)
    }

    /// Narrows the bounds by the constraints, and drops the constraints that the bounds then imply.
    /// Returns false if that shows the region to be empty.
    pub fn tighten(&mut self) -> bool {
        let (mut zeros, mut floors) = (std::mem::take(&mut self.zeros), std::mem::take(&mut self.floors));
        for _ in 0..PASSES {
            let mut changed = false;
            let both_ways = zeros.iter().flat_map(|form| [(form, 1), (form, -1)]);
            for (form, sign) in both_ways.chain(floors.iter().map(|form| (form, 1))) {
                let Some(narrowed) = self.narrow(form, sign) else { return false };
                changed |= narrowed;
            }
            zeros.retain(|form| self.range(form).fixed() != Some(0));
            floors.retain(|form| self.range(form).low.is_none_or(|low| low < 0));
            if !changed {
                break;
            }
        }
        (self.zeros, self.floors) = (zeros, floors);
        true
    }

    /// Uses that `sign * form` is at least 0. Returns whether a bound moved, or `None` if it cannot be.
    fn narrow(&mut self, form: &Form, sign: i128) -> Option<bool> {
        let terms = form.terms.iter().map(|&(variable, times)| (variable, sign * i128::from(times)));
        let (mut most, mut endless) = (sign * i128::from(form.constant), 0);
        for (variable, times) in terms.clone() {
            match self.most(variable, times).map(|part| most.checked_add(part)) {
                Some(Some(sum)) if sum.unsigned_abs() < 1 << 120 => most = sum,
                Some(_) => return Some(false),
                None => endless += 1,
            }
        }
        if endless == 0 && most < 0 {
            return None;
        }
        if endless > 1 {
            return Some(false);
        }
        let mut changed = false;
        for (variable, times) in terms {
            let others = match self.most(variable, times) {
                Some(own) if endless == 0 => most - own,
                Some(_) => continue,
                None => most,
            };
            // times * variable >= -others
            let room = Integer::div_floor(&others, &times.abs());
            let Ok(end) = i64::try_from(-times.signum() * room) else { continue };
            let mut span = self.span(variable);
            if times > 0 && span.low.is_none_or(|low| low < end) {
                span.low = Some(end);
            } else if times < 0 && span.high.is_none_or(|high| end < high) {
                span.high = Some(end);
            } else {
                continue;
            }
            self.spans.insert(variable, span);
            changed = true;
        }
        Some(changed)
    }

    /// The integer solutions of its equations, unless there are none.
    pub fn solutions(&self, effort: &mut Effort) -> Result<Option<Solutions>, TooLarge> {
        let fixed = self.spans.iter().filter_map(|(&variable, span)| Some((variable, span.fixed()?)));
        Solutions::of(fixed, &self.zeros, effort)
    }

    /// Whether it is seen to be empty without cutting it.
    pub fn is_plainly_empty(&self, effort: &mut Effort) -> Result<bool, TooLarge> {
        let Some(solutions) = self.solutions(effort)? else { return Ok(true) };
        let mut rows = self.floors.clone();
        let mut variables: Vec<u32> = self.open_variables().collect();
        variables.sort_unstable();
        variables.dedup();
        if variables.len() <= MOST_VARIABLES {
            for (span, variable) in variables.into_iter().map(|one| (self.span(one), Form::variable(one))) {
                rows.extend(span.holds(&variable)?.forms().into_iter().cloned());
            }
        }
        effort.spend(rows.len() * self.size())?;
        let rows: Result<Vec<_>, TooLarge> =
            rows.iter().map(|row| Ok((solutions.reduce(row)?, ()))).collect();
        Ok(rows.and_then(|rows| contradiction(rows, &mut |_| (), effort)) == Ok(Some(())))
    }

    /// The variables of its constraints that are not fixed, from the first constraint on.
    fn open_variables(&self) -> impl Iterator<Item = u32> + '_ {
        let terms = self.zeros.iter().chain(&self.floors).flat_map(|form| &form.terms);
        terms.map(|&(variable, _)| variable).filter(|&variable| self.span(variable).fixed().is_none())
    }

    /// The halves, less any that is empty, made by cutting the first bounded variable of a constraint.
    pub fn halves(&self) -> Option<Vec<Self>> {
        let (variable, low, width) = self.open_variables().find_map(|variable| {
            let span = self.span(variable);
            Some((variable, span.low?, span.width()?))
        })?;
        let middle = low + width / 2;
        let half = |span: Span| {
            let mut half = self.clone();
            half.spans.insert(variable, span);
            half.tighten().then_some(half)
        };
        Some(
            [Span::between(low, middle), Span::between(middle + 1, low + width)]
                .into_iter()
                .filter_map(half)
                .collect(),
        )
    }

    /// A part of it where a condition holds that could not be shown to be empty, if there is one.
    pub fn survivor(&self, condition: &Condition, effort: &mut Effort) -> Result<Option<Self>, TooLarge> {
        let mut pending = self.cases(condition, effort)?;
        while let Some(region) = pending.pop() {
            effort.spend(4 * region.size())?;
            if !region.is_plainly_empty(effort)? {
                let Some(halves) = region.halves() else { return Ok(Some(region)) };
                pending.extend(halves);
            }
        }
        Ok(None)
    }
}
