//! The bounds of the variables in one case, each with the fact that states it.

use std::collections::BTreeMap;
use std::rc::Rc;

use impasse_puzzle::moves::{Condition, Domain, Form, Span};
use impasse_puzzle::refutation::Combination;
use num_integer::Integer;

use super::log::{Id, Log};

/// One end of a variable's range. `sign` times the fact is the variable's distance from that end.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub value: i64,
    pub fact: Id,
    pub sign: i64,
}

#[derive(Clone)]
pub(super) struct Bounds<'a> {
    cells: &'a [Domain],
    /// The lower and the upper end, where they are not just as declared.
    narrowed: BTreeMap<u32, [Option<End>; 2]>,
}

impl<'a> Bounds<'a> {
    pub fn new(cells: &'a [Domain]) -> Self {
        Self { cells, narrowed: BTreeMap::new() }
    }

    /// The variables whose bounds have been narrowed.
    pub fn narrowed(&self) -> impl ExactSizeIterator<Item = u32> + '_ {
        self.narrowed.keys().copied()
    }

    pub fn ends(&self, variable: u32) -> [Option<End>; 2] {
        let declared = || {
            let Some(Domain { span, .. }) = self.cells.get(variable as usize) else { return [None; 2] };
            [(span.low, 0), (span.high, 1)]
                .map(|(end, side)| Some(End { value: end?, fact: 2 * variable + side, sign: 1 }))
        };
        self.narrowed.get(&variable).copied().unwrap_or_else(declared)
    }

    pub fn set(&mut self, variable: u32, ends: [Option<End>; 2]) {
        self.narrowed.insert(variable, ends);
    }

    /// Fixes a variable by an equation, `sign` times which is the variable less its value.
    pub fn fix(&mut self, variable: u32, value: i64, fact: Id, sign: i64) {
        self.set(variable, [sign, -sign].map(|sign| Some(End { value, fact, sign })));
    }

    pub fn span(&self, variable: u32) -> Span {
        let [low, high] = self.ends(variable).map(|end| Some(end?.value));
        Span { low, high }
    }

    /// The lower end of a variable that is fixed, stated by an equation.
    pub fn equation(&mut self, variable: u32, log: &mut Log) -> Option<End> {
        let [Some(low), Some(high)] = self.ends(variable) else { return None };
        if low.value != high.value {
            return None;
        }
        if low.fact != high.fact {
            let equation = log.tight(vec![(low.fact, low.sign), (high.fact, high.sign)]);
            self.fix(variable, low.value, equation, low.sign);
        }
        self.ends(variable)[0]
    }

    /// The end at which a multiple of a variable is greatest.
    fn best(&self, variable: u32, times: i64) -> Option<End> {
        self.ends(variable)[usize::from(times > 0)]
    }

    /// The most that the bounded terms of `sign * form` add up to, and how many terms have no bound.
    fn most(&self, form: &Form, sign: i64) -> Option<(i128, usize)> {
        let (mut most, mut endless) = (i128::from(sign * form.constant), 0);
        for &(variable, times) in &form.terms {
            match self.best(variable, sign * times) {
                Some(end) => most += i128::from(sign * times) * i128::from(end.value),
                None => endless += 1,
            }
            if most.unsigned_abs() >= 1 << 120 {
                return None;
            }
        }
        Some((most, endless))
    }

    /// Whether `sign * form` stays below a number.
    pub fn is_below(&self, form: &Form, sign: i64, number: i128) -> bool {
        matches!(self.most(form, sign), Some((most, 0)) if most < number)
    }

    /// Multiples of bounds that cancel each bounded term of `sign * form`.
    pub fn cancelling(&self, form: &Form, sign: i64) -> impl Iterator<Item = (Id, i64)> {
        form.terms.iter().filter_map(move |&(variable, times)| {
            let end = self.best(variable, sign * times)?;
            Some((end.fact, end.sign * times.abs()))
        })
    }

    /// Whether the bounds leave room for a condition.
    pub fn allow(&self, condition: &Condition) -> bool {
        match condition {
            Condition::NotNegative(form) => !self.is_below(form, 1, 0),
            Condition::Zero(form) => !self.is_below(form, 1, 0) && !self.is_below(form, -1, 0),
            Condition::NotZero(form) => !self.is_below(form, 1, 1) || !self.is_below(form, -1, 1),
            Condition::All(parts) => parts.iter().all(|part| self.allow(part)),
            Condition::Any(options) => options.iter().any(|option| self.allow(option)),
        }
    }

    /// Whether a condition holds throughout the bounds.
    pub fn entail(&self, condition: &Condition) -> bool {
        match condition {
            Condition::NotNegative(form) => self.is_below(form, -1, 1),
            Condition::Zero(form) => self.is_below(form, 1, 1) && self.is_below(form, -1, 1),
            Condition::NotZero(form) => self.is_below(form, 1, 0) || self.is_below(form, -1, 0),
            Condition::All(parts) => parts.iter().all(|part| self.entail(part)),
            Condition::Any(options) => options.iter().any(|option| self.entail(option)),
        }
    }

    /// Uses that `sign * form`, which is `sign` times a fact, is at least 0. The result says whether a bound
    /// moved, or is a clash.
    pub fn narrow(&mut self, form: &Form, fact: Id, sign: i64, log: &mut Log) -> Result<bool, Combination> {
        let Some((most, endless @ ..=1)) = self.most(form, sign) else { return Ok(false) };
        let combination =
            |bounds: &Self| Vec::from_iter([(fact, sign)].into_iter().chain(bounds.cancelling(form, sign)));
        if endless == 0 && most < 0 {
            return Err(combination(self));
        }
        let mut moves = Vec::new();
        for (place, &(variable, times)) in form.terms.iter().enumerate() {
            let (others, without) = match self.best(variable, sign * times) {
                Some(_) if endless == 1 => continue,
                Some(own) => (most - i128::from(sign * times) * i128::from(own.value), Some(1 + place)),
                None => (most, None),
            };
            let direction = (sign * times).signum();
            let room = Integer::div_floor(&others, &i128::from(times.abs()));
            let Ok(value) = i64::try_from(-i128::from(direction) * room) else { continue };
            if self.best(variable, -direction).is_none_or(|old| value.cmp(&old.value) == direction.cmp(&0)) {
                moves.push((variable, usize::from(direction < 0), value, without));
            }
        }
        if moves.is_empty() {
            return Ok(false);
        }
        if endless == 0 && most == 0 {
            // One step then fixes every variable, where a sum for each would take quadratic room.
            let first = log.tight(combination(self));
            for (equation, &(variable, times)) in (first + 1..).zip(&form.terms) {
                if let Some(end) = self.best(variable, sign * times) {
                    self.fix(variable, end.value, equation, -(sign * times).signum() * end.sign);
                }
            }
            return Ok(true);
        }
        let parts = Rc::new(combination(self));
        for (variable, side, value, without) in moves {
            let mut ends = self.ends(variable);
            ends[side] = Some(match form.root() {
                Some(_) => End { value, fact, sign },
                None => End { value, fact: log.sum_without(&parts, without), sign: 1 },
            });
            self.set(variable, ends);
        }
        Ok(true)
    }
}
