//! Listing the values of the binders that run over the integers.
//!
//! The guard's inequalities bound each choice in turn. The list may hold choices that the guard then
//! refuses, and it says whether it holds all that the guard allows.

use std::collections::BTreeMap;

use num_integer::Integer;

use crate::{Condition, Form, Rule, Span, System, TooLarge};

/// How far from 0, or from its one end, a choice without end is tried.
const WINDOW: i64 = 12;
/// The most values of one choice that are tried.
const MOST_VALUES: i64 = 100_000;
/// A choice with more values than this is listed for each side of an `or` apart.
const FEW_VALUES: i64 = 64;
/// The most bounds and conditions that are looked at for one rule in one position.
const MOST_WORK: usize = 50_000_000;
/// How many times bounds are passed through every condition.
const PASSES: usize = 6;

/// Is shown each choice in turn, and returns whether to go on.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&[i64]) -> bool;

/// What is known of each variable.
#[derive(Debug, Clone)]
pub struct Bounds<'a> {
    /// The values of the first variables.
    pub values: &'a [i64],
    /// The ranges of others.
    pub spans: BTreeMap<u32, Span>,
}

impl Bounds<'_> {
    /// The range of a variable.
    pub fn span(&self, variable: u32) -> Span {
        match self.values.get(variable as usize) {
            Some(&value) => Span::between(value, value),
            None => self.spans.get(&variable).copied().unwrap_or_default(),
        }
    }

    /// Narrows the ranges to where all the conditions may hold. Returns false if that is nowhere.
    pub fn narrow(&mut self, conditions: &[&Condition]) -> bool {
        for _ in 0..PASSES {
            let before = self.spans.clone();
            if !conditions.iter().all(|condition| self.assume(condition)) {
                return false;
            }
            if self.spans == before {
                break;
            }
        }
        true
    }

    fn assume(&mut self, condition: &Condition) -> bool {
        match condition {
            Condition::Zero(form) => self.assume_sign(form, 1) && self.assume_sign(form, -1),
            Condition::NotNegative(form) => self.assume_sign(form, 1),
            Condition::NotZero(_) => self.allows(condition),
            Condition::All(parts) => parts.iter().all(|part| self.assume(part)),
            Condition::Any(options) => {
                let mut allowed = options.iter().filter(|option| self.allows(option));
                match (allowed.next(), allowed.next()) {
                    (None, _) => false,
                    (Some(only), None) => self.assume(only),
                    _ => true,
                }
            }
        }
    }

    fn allows(&self, condition: &Condition) -> bool {
        let reaches = |form: &Form, sign: i128, least: i128| match self.most_of(form, sign) {
            Some((most, 0)) => most >= least,
            _ => true,
        };
        match condition {
            Condition::Zero(form) => reaches(form, 1, 0) && reaches(form, -1, 0),
            Condition::NotNegative(form) => reaches(form, 1, 0),
            Condition::NotZero(form) => reaches(form, 1, 1) || reaches(form, -1, 1),
            Condition::All(parts) => parts.iter().all(|part| self.allows(part)),
            Condition::Any(options) => options.iter().any(|option| self.allows(option)),
        }
    }

    /// The most that a multiple of a variable can be.
    fn most(&self, variable: u32, times: i128) -> Option<i128> {
        let span = self.span(variable);
        Some(times * i128::from(if times > 0 { span.high? } else { span.low? }))
    }

    /// The most that the bounded terms of `sign * form` add up to, and how many terms have no bound.
    fn most_of(&self, form: &Form, sign: i128) -> Option<(i128, usize)> {
        let (mut sum, mut endless) = (sign * i128::from(form.constant), 0);
        for &(variable, times) in &form.terms {
            match self.most(variable, sign * i128::from(times)) {
                Some(most) => sum = sum.checked_add(most).filter(|sum| sum.unsigned_abs() < 1 << 120)?,
                None => endless += 1,
            }
        }
        Some((sum, endless))
    }

    /// Uses that `sign * form` is at least 0. Returns false if it cannot be.
    fn assume_sign(&mut self, form: &Form, sign: i128) -> bool {
        let Some((most, endless @ ..=1)) = self.most_of(form, sign) else { return true };
        if endless == 0 && most < 0 {
            return false;
        }
        for &(variable, times) in form.terms.iter().filter(|term| term.0 as usize >= self.values.len()) {
            let times = sign * i128::from(times);
            let others = match self.most(variable, times) {
                Some(own) if endless == 0 => most - own,
                Some(_) => continue,
                None => most,
            };
            // times * variable >= -others
            let Ok(end) = i64::try_from(-times.signum() * Integer::div_floor(&others, &times.abs())) else {
                continue;
            };
            let span = self.spans.entry(variable).or_default();
            if times > 0 {
                span.low = span.low.max(Some(end));
            } else {
                span.high = Some(span.high.map_or(end, |high| high.min(end)));
            }
        }
        true
    }
}

/// Some choices, and what is known of the rest.
#[derive(Clone)]
struct Partial<'a> {
    chosen: Vec<i64>,
    bounds: Bounds<'a>,
    conditions: Vec<&'a Condition>,
}

impl System {
    /// What a rule needs of its choices, as far as that is linear.
    fn needs(&self, rule: &Rule) -> Result<Condition, TooLarge> {
        let mut parts = vec![rule.guard.linear(&mut |_, _| Ok(Condition::constant(true)))?];
        for (cell, new) in &rule.updates {
            let domain = self.cells.get(*cell as usize).ok_or(TooLarge)?;
            if domain.modulus.is_none() {
                parts.push(domain.span.holds(new)?);
            }
        }
        Ok(Condition::all(parts))
    }

    /// Completes `first` with values for the binders that run over integers, the greatest first, until
    /// `visit` returns false. `whole` is cleared if a choice that may be allowed is left out.
    pub(crate) fn integers(
        &self,
        rule: &Rule,
        state: &[i64],
        first: &[i64],
        whole: &mut bool,
        visit: Visit<'_>,
    ) -> bool {
        let (Ok(needs), Some(values)) = (self.needs(rule), state.get(..self.cells.len())) else {
            return false;
        };
        let variables: Vec<u32> = rule.chosen().collect();
        let spans =
            variables.iter().zip(first).map(|(&variable, &value)| (variable, Span::between(value, value)));
        let bounds = Bounds { values, spans: spans.collect() };
        let mut pending =
            vec![Partial { chosen: first.to_vec(), bounds, conditions: needs.conjuncts().iter().collect() }];
        let mut work = 0;
        while let Some(mut partial) = pending.pop() {
            work += 8 * (variables.len() + partial.conditions.len());
            if work > MOST_WORK {
                return false;
            }
            if !partial.bounds.narrow(&partial.conditions) {
                continue;
            }
            let Some(&variable) = variables.get(partial.chosen.len()) else { return false };
            let span = partial.bounds.span(variable);
            let is_wide = span.width().is_none_or(|width| width >= FEW_VALUES);
            if is_wide && let Some(sides) = partial.sides_of_an_or() {
                pending.extend(sides.into_iter().rev());
                continue;
            }
            *whole &= span.width().is_some_and(|width| width < MOST_VALUES);
            let low = span.low.unwrap_or(span.high.unwrap_or(0).min(0).saturating_sub(WINDOW));
            let high = span.high.unwrap_or(low.max(0).saturating_add(WINDOW));
            let high = high.min(low.saturating_add(MOST_VALUES));
            if partial.chosen.len() + 1 == variables.len() {
                if !(low..=high).rev().all(|value| visit(&[partial.chosen.as_slice(), &[value]].concat())) {
                    return false;
                }
                continue;
            }
            if low < high {
                let mut lower = partial.clone();
                lower.bounds.spans.insert(variable, Span::between(low, high - 1));
                pending.push(lower);
            }
            partial.bounds.spans.insert(variable, Span::between(high, high));
            partial.chosen.push(high);
            pending.push(partial);
        }
        true
    }
}

impl Partial<'_> {
    /// The same with each side in place of its first `or`, if it has one.
    fn sides_of_an_or(&self) -> Option<Vec<Self>> {
        self.conditions.iter().enumerate().find_map(|(place, condition)| {
            let Condition::Any(options) = condition else { return None };
            let sides = options.iter().map(|option| {
                let mut side = self.clone();
                side.conditions.splice(place..=place, option.conjuncts());
                side
            });
            Some(sides.collect())
        })
    }
}
