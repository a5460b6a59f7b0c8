//! Examples by local search: mend a broken rule by changing one variable, and weigh rules more the longer they stay broken.
//!
//! The claim is one more rule. The search proves nothing when it fails.

use impasse_algo::{Meter, Stopped};
use impasse_puzzle::best::Rule;
use impasse_puzzle::moves::{Form, Span};

use super::excess;

/// The most variables of one rule that are weighed against each other.
const SAMPLE: usize = 48;

pub(super) struct Walk {
    /// The rules, and last the claim.
    rules: Vec<Rule>,
    sums: Vec<i64>,
    weights: Vec<i64>,
    /// The rules of each variable, with its coefficient there.
    columns: Vec<Vec<(u32, i64)>>,
    spans: Vec<Span>,
    pub values: Vec<i64>,
    pub broken: Vec<u32>,
    /// Where each rule is in `broken`.
    places: Vec<Option<u32>>,
    /// The step at which each variable last changed.
    changed: Vec<u64>,
    step: u64,
    random: fastrand::Rng,
}

impl Walk {
    /// A walk from the values nearest to 0, unless sums could grow too large.
    pub fn new(mut rules: Vec<Rule>, spans: Vec<Span>, value: &Form, seed: u64) -> Option<Self> {
        rules.push(Rule { terms: value.terms.clone(), span: Span::default() });
        let size = |end: Option<i64>| end.map_or(0.0, |end| (end as f64).abs());
        let most = |span: Span| size(span.low).max(size(span.high)).max(1.0);
        let reach = |rule: &Rule| {
            most(rule.span)
                + rule
                    .terms
                    .iter()
                    .map(|&(at, times)| size(Some(times)) * most(spans[at as usize]))
                    .sum::<f64>()
        };
        if rules.iter().any(|rule| reach(rule) > 1e14)
            || spans.iter().any(|&span| span.low > span.high || most(span) > 1e14)
        {
            return None;
        }
        let mut columns = vec![Vec::new(); spans.len()];
        for (number, rule) in (0..).zip(&rules) {
            rule.terms.iter().for_each(|&(variable, times)| columns[variable as usize].push((number, times)));
        }
        let mut walk = Self {
            sums: vec![0; rules.len()],
            weights: vec![1; rules.len()],
            places: vec![None; rules.len()],
            values: vec![0; spans.len()],
            changed: vec![0; spans.len()],
            broken: Vec::new(),
            step: 0,
            random: fastrand::Rng::with_seed(seed),
            rules,
            columns,
            spans,
        };
        (0..walk.rules.len() as u32).for_each(|number| walk.note(number));
        (0..walk.spans.len() as u32).for_each(|variable| walk.change(variable, walk.clipped(variable, 0)));
        Some(walk)
    }

    /// As much of a change as a variable's range allows.
    fn clipped(&self, variable: u32, by: i64) -> i64 {
        by - excess(self.spans[variable as usize], self.values[variable as usize].saturating_add(by))
    }

    fn note(&mut self, number: u32) {
        let at = number as usize;
        match (self.rules[at].span.contains(self.sums[at]), self.places[at]) {
            (true, Some(place)) => {
                self.places[self.broken[self.broken.len() - 1] as usize] = Some(place);
                self.broken.swap_remove(place as usize);
                self.places[at] = None;
            }
            (false, None) => {
                self.places[at] = Some(self.broken.len() as u32);
                self.broken.push(number);
            }
            _ => {}
        }
    }

    fn change(&mut self, variable: u32, by: i64) {
        self.values[variable as usize] += by;
        self.changed[variable as usize] = self.step;
        for place in 0..self.columns[variable as usize].len() {
            let (number, times) = self.columns[variable as usize][place];
            self.sums[number as usize] += times * by;
            self.note(number);
        }
    }

    /// How much worse a change makes the rules.
    fn harm(&self, variable: u32, by: i64) -> i64 {
        let each = self.columns[variable as usize].iter().map(|&(number, times)| {
            let (span, sum) = (self.rules[number as usize].span, self.sums[number as usize]);
            self.weights[number as usize]
                .saturating_mul(excess(span, sum + times * by).abs() - excess(span, sum).abs())
        });
        each.fold(0, i64::saturating_add)
    }

    /// Makes the least harmful change that helps a broken rule, and returns the work.
    fn mend(&mut self, number: u32, is_orderly: bool) -> u64 {
        self.step += 1;
        let rule = &self.rules[number as usize];
        let (wanted, mut work, mut weighed) = (-excess(rule.span, self.sums[number as usize]), 16, 0);
        let (first, rest) = (
            if is_orderly { 0 } else { self.random.usize(..rule.terms.len().max(1)) },
            self.random.u64(1..=3),
        );
        let mut best = None;
        for &(variable, times) in rule.terms[first..].iter().chain(&rule.terms[..first]) {
            let by = self.clipped(
                variable,
                (wanted.abs() + times.abs() - 1) / times.abs() * wanted.signum() * times.signum(),
            );
            work += 1;
            if by != 0 {
                let changed = self.changed[variable as usize];
                let choice = (
                    !is_orderly && changed + rest >= self.step,
                    self.harm(variable, by),
                    changed,
                    weighed,
                    variable,
                    by,
                );
                best = Some(best.map_or(choice, |best| choice.min(best)));
                work += 2 * self.columns[variable as usize].len() as u64;
                weighed += 1;
                if weighed == SAMPLE {
                    break;
                }
            }
        }
        if let Some((_, harm, _, _, variable, by)) = best {
            self.change(variable, by);
            if harm >= 0 && !is_orderly {
                let claim = self.rules.len() as u32 - 1;
                self.broken
                    .iter()
                    .filter(|&&broken| broken != claim)
                    .for_each(|&broken| self.weights[broken as usize] += 1);
                work += self.broken.len() as u64;
            }
        }
        work
    }

    /// Moves each variable, in order, as far towards a greater value as no rule forbids.
    pub fn raise(&mut self) {
        let claim = self.rules.len() - 1;
        for (variable, gain) in self.rules[claim].terms.clone() {
            let room = |&(number, times): &(u32, i64)| {
                let (span, sum) = (self.rules[number as usize].span, self.sums[number as usize]);
                let end = if times.signum() == gain.signum() { span.high } else { span.low };
                Some((end? - sum).abs() / times.abs())
            };
            let most = self.columns[variable as usize].iter().filter_map(room).min().unwrap_or(1 << 50);
            self.change(variable, self.clipped(variable, most * gain.signum()));
        }
    }

    pub fn claim(&mut self, span: Span) {
        let last = self.rules.len() - 1;
        self.rules[last].span = span;
        self.note(last as u32);
    }

    /// Mends each rule once, in order, which tends to leave a pattern.
    pub fn sweep(&mut self, meter: &mut Meter<'_>) -> Result<(), Stopped> {
        for number in 0..self.rules.len() as u32 {
            for _ in 0..self.rules[number as usize].terms.len() {
                if self.places[number as usize].is_none() {
                    break;
                }
                meter.spend(self.mend(number, true))?;
            }
        }
        Ok(())
    }

    /// Goes on until no rule is broken.
    pub fn solve(&mut self, meter: &mut Meter<'_>) -> Result<&[i64], Stopped> {
        let claim = self.rules.len() as u32 - 1;
        while !self.broken.is_empty() {
            // The claim is mended at once, so that the search stays among examples of the value that is wanted.
            let is_claim = self.places[claim as usize].is_some();
            let number = if is_claim { claim } else { self.broken[self.random.usize(..self.broken.len())] };
            meter.spend(self.mend(number, false))?;
        }
        Ok(&self.values)
    }

    pub fn go_to(&mut self, values: &[i64]) {
        for (variable, &value) in (0..).zip(values) {
            self.change(variable, self.clipped(variable, value - self.values[variable as usize]));
        }
    }
}
