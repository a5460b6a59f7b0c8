//! Cases within cases, until each has an example or is closed.
//!
//! One guide splits the variable that has been in the most clashes for the values that it has left. The other solves the
//! linear programme in each case, closes the case if that is enough, and else splits a variable that came out a fraction.
//! The work can be exponential.

use impasse_algo::simplex::Solved;
use impasse_algo::{Meter, Stopped};
use impasse_check::best::{Facts, Halt, Limit, MAX_WORK, Ranges};
use impasse_puzzle::best::{Ending, Model, Step};

use super::relaxation::closes;
use super::{Attempt, Relaxed, boxed};

/// The most steps and weights of a proof. A search goes on past this, but only for examples.
const MOST_KEPT: usize = 3_000_000;
/// A range wider than this is halved, where a narrower one has an end tried.
const WIDE: i64 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Guide {
    Clashes,
    Weights,
}

pub(super) enum Decision {
    Example(Vec<i64>),
    Refuted(Vec<Step>),
    /// Some variable has no range.
    Unbounded,
}

/// Looks for better and better examples, and then for the proof that there is no other.
pub(super) fn search(at: &mut Attempt<'_>, guide: Guide) -> Result<(), Stopped> {
    let (budget, task) = (at.budget, at.task.clone());
    let mut meter = budget.meter(&task).limited(if guide == Guide::Weights { 12 } else { 3 } * at.effort());
    let mut restarts =
        if guide == Guide::Clashes && at.turn > 0 && !at.model.is_linear() { 1_u64 } else { 0 };
    while !at.is_settled() {
        let facts = at.facts(at.claim())?;
        let closed = (!at.is_finite).then(|| Model { spans: boxed(&facts, at.turn), ..at.model.clone() });
        let facts = Facts { model: closed.as_ref().unwrap_or(at.model), ..facts };
        // Short searches in random orders come first, for a third of the time, since a bad start can hide every example.
        let decision = if restarts > 0 && meter.steps() < at.effort() {
            let steps = (at.effort() / 64).min(2_000_000) << restarts.trailing_zeros();
            let seed = budget.seed().wrapping_add(restarts << 8 | u64::from(at.turn));
            let mut short = budget.meter(&task).limited(steps);
            let decision = decide(&facts, guide, Some(seed), &mut short);
            restarts += 1;
            meter.spend(short.steps().max(steps / 4))?;
            let Ok(decision) = decision else { continue };
            decision
        } else {
            decide(&facts, guide, None, &mut meter)?
        };
        match decision {
            Decision::Example(values) => {
                let before = at.claim();
                at.offer(values);
                if at.claim() == before {
                    break;
                }
            }
            Decision::Refuted(steps) if at.is_finite => at.refuted(at.claim(), Ending::Cases(steps)),
            Decision::Unbounded if at.is_finite => at.is_finite = false,
            _ => break,
        }
    }
    // A later claim may give every variable a range.
    at.is_finite |= guide == Guide::Clashes;
    Ok(())
}

struct Search<'a> {
    facts: &'a Facts<'a>,
    ranges: Ranges<'a>,
    relaxed: Option<Relaxed<'a>>,
    /// For each variable, its rules and the clashes that it has been in.
    blame: Vec<f64>,
    random: Option<fastrand::Rng>,
}

pub(super) fn decide(
    facts: &Facts<'_>,
    guide: Guide,
    seed: Option<u64>,
    meter: &mut Meter<'_>,
) -> Result<Decision, Stopped> {
    let ranges = match Ranges::new(facts, 100_000_000) {
        Ok(ranges) => ranges,
        Err(Halt::Clash) => return Ok(Decision::Refuted(Vec::new())),
        Err(Halt::TooLarge) => return Ok(Decision::Unbounded),
    };
    let relaxed = match guide {
        Guide::Clashes => None,
        Guide::Weights => {
            Some(Relaxed::new(facts, facts.further[0].span.high.is_some(), None)?.ok_or(Stopped)?)
        }
    };
    let mut random = seed.map(fastrand::Rng::with_seed);
    let mut blame = Vec::from_iter(
        facts.model.spans.iter().map(|_| 1.0 + random.as_mut().map_or(0.0, fastrand::Rng::f64)),
    );
    facts.model.rules.iter().flat_map(|rule| &rule.terms).for_each(|term| blame[term.0 as usize] += 1.0);
    Search { facts, ranges, relaxed, blame, random }.run(meter)
}

impl Search<'_> {
    fn run(&mut self, meter: &mut Meter<'_>) -> Result<Decision, Stopped> {
        let (mut steps, mut kept, mut waiting, mut spent) = (Vec::new(), 0, Vec::new(), 0);
        loop {
            let Some(step) = self.step(meter)? else {
                return Ok(Decision::Example(
                    (0..self.blame.len() as u32).map(|variable| self.ends(variable).0).collect(),
                ));
            };
            let mut next = match &step {
                &Step::AtMost(variable, value) => Some(Limit { variable, is_most: true, value }),
                &Step::AtLeast(variable, value) => Some(Limit { variable, is_most: false, value }),
                Step::Sum(weights) => {
                    kept += weights.len() / 2;
                    self.ranges.work += self.facts.size(weights);
                    None
                }
            };
            kept += 1;
            steps.extend((kept <= MOST_KEPT).then_some(step));
            waiting.extend(next.and_then(Limit::opposite).map(|other| (self.ranges.mark(), other)));
            loop {
                meter.spend(self.ranges.work - std::mem::replace(&mut spent, self.ranges.work))?;
                self.ranges.most_work = self.ranges.work + 100_000_000;
                match next.map(|limit| self.ranges.assume(limit)) {
                    Some(Ok(())) => break,
                    Some(Err(Halt::TooLarge)) => return Err(Stopped),
                    Some(Err(Halt::Clash)) => {
                        self.ranges.blamed().into_iter().for_each(|at| self.blame[at as usize] += 1.0)
                    }
                    None => {}
                }
                let Some((mark, other)) = waiting.pop() else {
                    let fits = kept <= MOST_KEPT && self.ranges.work < MAX_WORK / 2;
                    return if fits { Ok(Decision::Refuted(steps)) } else { Err(Stopped) };
                };
                self.ranges.go_back(mark).map_err(|_| Stopped)?;
                next = Some(other);
            }
        }
    }

    fn ends(&self, variable: u32) -> (i64, i64) {
        self.ranges.ends(variable).expect("the variable is the model's")
    }

    /// What to do in the case at hand, unless every variable is fixed.
    fn step(&mut self, meter: &mut Meter<'_>) -> Result<Option<Step>, Stopped> {
        meter.spend(20 + 2 * self.blame.len() as u64)?;
        let urgency = |variable: u32| {
            let (low, high) = self.ends(variable);
            if low == high { 0.0 } else { self.blame[variable as usize] / (high - low + 1) as f64 }
        };
        let Some(variable) = most(self.blame.len(), urgency) else { return Ok(None) };
        if let Some(step) = self.by_weights(variable, meter)? {
            return Ok(Some(step));
        }
        let (low, high) = self.ends(variable);
        let gain = self.facts.model.value.coefficient(variable);
        let is_upward = match &mut self.random {
            Some(random) if high - low > 1 => {
                let value = random.i64(low..high);
                return Ok(Some(if random.bool() {
                    Step::AtMost(variable, value)
                } else {
                    Step::AtLeast(variable, value + 1)
                }));
            }
            _ => gain > 0 || (low, high) == (0, 1) || high <= 0,
        };
        let reach = if high - low > WIDE { (high - low) / 2 } else { 0 };
        Ok(Some(if is_upward {
            Step::AtLeast(variable, high - reach)
        } else {
            Step::AtMost(variable, low + reach)
        }))
    }

    /// The step that the linear programme suggests. If it has no fraction, `fallback` is split at its value there.
    fn by_weights(&mut self, fallback: u32, meter: &mut Meter<'_>) -> Result<Option<Step>, Stopped> {
        let Some(mut relaxed) = self.relaxed.take() else { return Ok(None) };
        for variable in 0..self.blame.len() {
            let (low, high) = self.ends(variable as u32);
            relaxed.simplex.confine(variable, [low as f64, high as f64]);
        }
        let enough =
            if self.facts.further[0].span.high.is_some() { f64::NEG_INFINITY } else { relaxed.enough() };
        let solved = relaxed.simplex.solve(enough, meter)?;
        let is_closed = !matches!(solved, Solved::Bounded(gain, _) if gain >= enough);
        let accept = |weights: &_| closes(self.facts, weights, |variable| self.ranges.span(variable));
        let step = match is_closed.then(|| relaxed.whole(&solved, accept)).flatten() {
            Some(weights) => {
                meter.spend(20 * self.facts.size(&weights))?;
                Step::Sum(weights)
            }
            None => {
                let point = relaxed.simplex.point();
                let doubt = |variable: u32| {
                    let ((low, high), value) = (self.ends(variable), point[variable as usize]);
                    let fraction = value - value.floor();
                    let is_split = low < high && (1e-4..1.0 - 1e-4).contains(&fraction);
                    if is_split { fraction * (1.2 - fraction) * self.blame[variable as usize] } else { 0.0 }
                };
                let variable = most(point.len(), doubt).unwrap_or(fallback);
                let ((low, high), value) =
                    (self.ends(variable), (point[variable as usize] - 1e-4).ceil() as i64);
                if value <= low {
                    Step::AtMost(variable, low)
                } else {
                    Step::AtLeast(variable, value.min(high))
                }
            }
        };
        self.relaxed = Some(relaxed);
        Ok(Some(step))
    }
}

/// The first variable with the greatest score, unless every score is 0.
fn most(variables: usize, score: impl Fn(u32) -> f64) -> Option<u32> {
    let scored = (0..variables as u32).map(|variable| (score(variable), Some(variable)));
    scored.fold((0.0, None), |best, next| if next.0 > best.0 { next } else { best }).1
}
