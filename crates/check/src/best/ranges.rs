//! The ranges of the variables in one case, narrowed until no single fact, condition or outcome narrows them more.
//!
//! A value is dropped only if it breaks one of those whatever the other variables are within their ranges. Every form
//! is first seen to stay below 2^61 in size, so no sum here can wrap.

use std::collections::VecDeque;

use impasse_puzzle::best::{Model, Outcome, Rule, range_of};
use impasse_puzzle::moves::{Condition, Form, Span};
use num_integer::Integer;

use super::Facts;

const LARGEST: i128 = 1 << 61;

/// Why narrowing stops.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Halt {
    /// No values are left.
    Clash,
    /// A range, a number or the work is past its limit. Nothing may be concluded.
    TooLarge,
}

/// That a variable is at most a value, or at least.
#[derive(Debug, Clone, Copy)]
pub struct Limit {
    /// The variable.
    pub variable: u32,
    /// Whether it is at most the value.
    pub is_most: bool,
    /// The value.
    pub value: i64,
}

impl Limit {
    /// What holds if this does not.
    pub fn opposite(self) -> Option<Self> {
        let value = self.value.checked_add(if self.is_most { 1 } else { -1 })?;
        Some(Self { is_most: !self.is_most, value, ..self })
    }
}

/// One thing that must hold.
#[derive(Clone, Copy)]
enum Demand<'a> {
    /// The terms, times a sign, reach one end of a fact.
    Side(&'a [(u32, i64)], i64),
    Condition(&'a Condition),
    Outcome(&'a Outcome),
}

struct Watched<'a> {
    demand: Demand<'a>,
    /// For a side, how far it can pass its end, and the most that one term can take from that.
    slack: i64,
    widest: i64,
    is_queued: bool,
}

/// For one end of a variable: the demands that look at it, each with the slack that a step inwards takes.
type Watchers = Vec<(u32, i64)>;

/// The ranges, and the way back to those of earlier cases.
pub struct Ranges<'a> {
    ends: Vec<(i64, i64)>,
    demands: Vec<Watched<'a>>,
    watchers: Vec<(Watchers, Watchers)>,
    queue: VecDeque<u32>,
    /// The ends that have been replaced.
    trail: Vec<Limit>,
    /// The last demand that was looked at.
    last: u32,
    /// The steps taken so far.
    pub work: u64,
    /// How many may be taken.
    pub most_work: u64,
}

fn at<T>(list: &mut [T], index: u32) -> Result<&mut T, Halt> {
    list.get_mut(index as usize).ok_or(Halt::TooLarge)
}

/// The model's ranges, with missing ends filled in where one fact or outcome gives them.
fn filled(facts: &Facts<'_>) -> Result<Model, Halt> {
    let mut known = Model { spans: facts.model.spans.clone(), ..Model::default() };
    let missing = |model: &Model| {
        model.spans.iter().flat_map(|span| [span.low, span.high]).filter(Option::is_none).count()
    };
    for _ in 0..64 {
        let before = missing(&known);
        if before == 0 {
            break;
        }
        for Outcome { variable, operation, operands: [left, right] } in &facts.model.outcomes {
            let range = range_of(*operation, known.range(left), known.range(right));
            let span = at(&mut known.spans, *variable)?;
            *span = Span { low: span.low.or(range.low), high: span.high.or(range.high) };
        }
        for (terms, sign, end) in facts.all().flat_map(sides) {
            // The most that a term can be, and what all those that have a most come to.
            let most = |known: &Model, &(variable, times): &(u32, i64)| {
                let span = known.span(variable);
                let end = if times.signum() == sign { span.high? } else { span.low? };
                Some(i128::from(sign) * i128::from(times) * i128::from(end))
                    .filter(|most| most.abs() < LARGEST)
            };
            let unlimited = terms.iter().filter(|term| most(&known, term).is_none()).count();
            let total: i128 = terms.iter().filter_map(|term| most(&known, term)).sum();
            for term @ &(variable, times) in terms {
                let others = match (most(&known, term), unlimited) {
                    (Some(own), 0) => total - own,
                    (None, 1) => total,
                    _ => continue,
                };
                let reach = Integer::div_floor(
                    &(others - i128::from(sign) * i128::from(end)),
                    &i128::from(times).abs(),
                );
                let span = at(&mut known.spans, variable)?;
                if times.signum() == sign {
                    span.low = span.low.or((-reach).try_into().ok());
                } else {
                    span.high = span.high.or(reach.try_into().ok());
                }
            }
        }
        if missing(&known) == before {
            break;
        }
    }
    Ok(known)
}

/// Each end of a fact, with the sign that makes it a least.
fn sides(fact: &Rule) -> impl Iterator<Item = (&[(u32, i64)], i64, i64)> {
    [(1, fact.span.low), (-1, fact.span.high)]
        .into_iter()
        .filter_map(|(sign, end)| Some((&fact.terms[..], sign, end?)))
}

impl<'a> Ranges<'a> {
    /// The ranges before any case is opened.
    pub fn new(facts: &'a Facts<'_>, most_work: u64) -> Result<Self, Halt> {
        let ends: Option<Vec<_>> =
            filled(facts)?.spans.iter().map(|span| Some((span.low?, span.high?))).collect();
        let ends = ends.ok_or(Halt::TooLarge)?;
        if ends.iter().any(|(low, high)| low > high) {
            return Err(Halt::Clash);
        }
        let (watchers, (demands, queue, trail)) = (vec![Default::default(); ends.len()], Default::default());
        let mut ranges = Self { ends, demands, watchers, queue, trail, last: 0, work: 0, most_work };
        (0..ranges.ends.len() as u32).try_for_each(|variable| ranges.require_small(&[(variable, 1)], 0))?;
        for (terms, sign, end) in facts.all().flat_map(sides) {
            ranges.require_small(terms, end)?;
            let (number, mut widest) = (ranges.demands.len() as u32, 0);
            for &(variable, times) in terms {
                let (low, high) = ranges.ends(variable)?;
                widest = widest.max(times.abs() * (high - low));
                let (of_low, of_high) = at(&mut ranges.watchers, variable)?;
                (if times.signum() == sign { of_high } else { of_low }).push((number, times.abs()));
            }
            ranges.add(Demand::Side(terms, sign), ranges.most(terms, sign)? - sign * end, widest);
        }
        for condition in &facts.model.conditions {
            ranges.watch(Demand::Condition(condition), &condition.forms())?;
        }
        for outcome @ Outcome { variable, operands: [left, right], .. } in &facts.model.outcomes {
            ranges.watch(Demand::Outcome(outcome), &[left, right, &Form::variable(*variable)])?;
        }
        ranges.settle().map(|()| ranges)
    }

    fn require_small(&mut self, terms: &[(u32, i64)], constant: i64) -> Result<(), Halt> {
        let mut size = i128::from(constant).abs();
        for &(variable, times) in terms {
            let (low, high) = self.ends(variable)?;
            size += i128::from(times).abs() * i128::from(low.unsigned_abs().max(high.unsigned_abs()).max(1));
            if size >= LARGEST {
                break;
            }
        }
        self.work += 1 + terms.len() as u64;
        if size < LARGEST { Ok(()) } else { Err(Halt::TooLarge) }
    }

    fn watch(&mut self, demand: Demand<'a>, forms: &[&Form]) -> Result<(), Halt> {
        let watcher = (self.demands.len() as u32, 0);
        for form in forms {
            self.require_small(&form.terms, form.constant)?;
            for &(variable, _) in &form.terms {
                let (of_low, of_high) = at(&mut self.watchers, variable)?;
                of_low.push(watcher);
                of_high.push(watcher);
            }
        }
        self.add(demand, 0, 1);
        Ok(())
    }

    fn add(&mut self, demand: Demand<'a>, slack: i64, widest: i64) {
        self.queue.push_back(self.demands.len() as u32);
        self.demands.push(Watched { demand, slack, widest, is_queued: true });
    }

    /// The least and the greatest value of a variable.
    #[inline]
    pub fn ends(&self, variable: u32) -> Result<(i64, i64), Halt> {
        self.ends.get(variable as usize).copied().ok_or(Halt::TooLarge)
    }

    /// The same, as a span.
    pub fn span(&self, variable: u32) -> Span {
        self.ends(variable).map_or(Span::default(), |(low, high)| Span::between(low, high))
    }

    /// The variables of what was looked at last, which after a clash is its cause.
    pub fn blamed(&self) -> Vec<u32> {
        let forms = match self.demands.get(self.last as usize).map(|watched| watched.demand) {
            Some(Demand::Side(terms, _)) => return terms.iter().map(|term| term.0).collect(),
            Some(Demand::Condition(condition)) => condition.forms(),
            Some(Demand::Outcome(outcome)) => outcome.operands.iter().collect(),
            None => Vec::new(),
        };
        forms.iter().flat_map(|form| &form.terms).map(|term| term.0).collect()
    }

    /// Names the case at hand, to go back to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// Takes back all that was assumed since a mark.
    pub fn go_back(&mut self, mark: usize) -> Result<(), Halt> {
        while let Some(old) = (self.trail.len() > mark).then(|| self.trail.pop()).flatten() {
            self.replace(old)?;
        }
        while let Some(number) = self.queue.pop_front() {
            at(&mut self.demands, number)?.is_queued = false;
        }
        Ok(())
    }

    /// Narrows the ranges by one more limit, and by what follows from it.
    pub fn assume(&mut self, limit: Limit) -> Result<(), Halt> {
        self.narrow(limit)?;
        self.settle()
    }

    /// Moves one end, and returns where it was.
    fn replace(&mut self, Limit { variable, is_most, value }: Limit) -> Result<i64, Halt> {
        let ((low, high), (of_low, of_high)) =
            (at(&mut self.ends, variable)?, at(&mut self.watchers, variable)?);
        let (end, watchers, sign) = if is_most { (high, of_high, -1) } else { (low, of_low, 1) };
        let old = std::mem::replace(end, value);
        let inwards = sign * (value - old);
        self.work += 1 + watchers.len() as u64;
        for &(number, rate) in watchers.iter() {
            let watched = at(&mut self.demands, number)?;
            watched.slack -= rate * inwards;
            if inwards > 0 && watched.slack < watched.widest && !watched.is_queued {
                watched.is_queued = true;
                self.queue.push_back(number);
            }
        }
        Ok(old)
    }

    fn narrow(&mut self, limit @ Limit { variable, is_most, value }: Limit) -> Result<(), Halt> {
        let (low, high) = self.ends(variable)?;
        if if is_most { value < low } else { value > high } {
            return Err(Halt::Clash);
        }
        if if is_most { value < high } else { value > low } {
            let old = self.replace(limit)?;
            self.trail.push(Limit { value: old, ..limit });
        }
        Ok(())
    }

    fn settle(&mut self) -> Result<(), Halt> {
        while self.work <= self.most_work && self.trail.len() < 1 << 24 {
            let Some(number) = self.queue.pop_front() else { return Ok(()) };
            let watched = at(&mut self.demands, number)?;
            (watched.is_queued, self.last) = (false, number);
            match (watched.demand, watched.slack) {
                (Demand::Side(terms, sign), slack) => self.share(terms, sign, slack)?,
                (Demand::Condition(condition), _) => self.enforce(condition)?,
                (Demand::Outcome(Outcome { variable, operation, operands: [left, right] }), _) => {
                    let Span { low, high } = range_of(*operation, self.range(left)?, self.range(right)?);
                    for (is_most, value) in [(false, low), (true, high)] {
                        self.narrow(Limit {
                            variable: *variable,
                            is_most,
                            value: value.ok_or(Halt::TooLarge)?,
                        })?;
                    }
                }
            }
        }
        Err(Halt::TooLarge)
    }

    /// The most that the terms can come to, times a sign.
    fn most(&self, terms: &[(u32, i64)], sign: i64) -> Result<i64, Halt> {
        terms.iter().try_fold(0, |sum, &(variable, times)| {
            let (low, high) = self.ends(variable)?;
            Ok(sum + sign * times * if times.signum() == sign { high } else { low })
        })
    }

    /// The most by which a form, times a sign, can pass 0.
    fn slack(&self, form: &Form, sign: i64) -> Result<i64, Halt> {
        Ok(self.most(&form.terms, sign)? + sign * form.constant)
    }

    fn range(&self, form: &Form) -> Result<Span, Halt> {
        Ok(Span::between(-self.slack(form, -1)?, self.slack(form, 1)?))
    }

    /// No one term can fall short of its most by more than the slack of the whole.
    fn share(&mut self, terms: &[(u32, i64)], sign: i64, slack: i64) -> Result<(), Halt> {
        if slack < 0 {
            return Err(Halt::Clash);
        }
        self.work += terms.len() as u64;
        for &(variable, times) in terms {
            let (low, high) = self.ends(variable)?;
            if times.abs() * (high - low) > slack {
                let (is_most, room) = (times.signum() != sign, slack / times.abs());
                self.narrow(Limit {
                    variable,
                    is_most,
                    value: if is_most { low + room } else { high - room },
                })?;
            }
        }
        Ok(())
    }

    fn may_hold(&mut self, condition: &Condition) -> Result<bool, Halt> {
        self.work += 8;
        let (parts, every) = match condition {
            Condition::Zero(form) => return Ok(self.range(form)?.contains(0)),
            Condition::NotZero(form) => return Ok(self.range(form)?.fixed() != Some(0)),
            Condition::NotNegative(form) => return Ok(self.slack(form, 1)? >= 0),
            Condition::All(parts) => (parts, true),
            Condition::Any(parts) => (parts, false),
        };
        for part in parts {
            if self.may_hold(part)? != every {
                return Ok(!every);
            }
        }
        Ok(every)
    }

    fn enforce(&mut self, condition: &Condition) -> Result<(), Halt> {
        self.work += 8;
        match condition {
            Condition::NotNegative(form) => self.share(&form.terms, 1, self.slack(form, 1)?),
            Condition::Zero(form) => [1, -1]
                .into_iter()
                .try_for_each(|sign| self.share(&form.terms, sign, self.slack(form, sign)?)),
            // A form that cannot be on one side of 0 is on the other.
            Condition::NotZero(form) => {
                [1, -1].into_iter().try_for_each(|sign| match self.slack(form, -sign)? {
                    ..=0 => self.share(&form.terms, sign, self.slack(form, sign)? - 1),
                    _ => Ok(()),
                })
            }
            Condition::All(parts) => parts.iter().try_for_each(|part| self.enforce(part)),
            Condition::Any(parts) => {
                let mut only = None;
                for part in parts {
                    if self.may_hold(part)? && only.replace(part).is_some() {
                        return Ok(());
                    }
                }
                self.enforce(only.ok_or(Halt::Clash)?)
            }
        }
    }
}
