//! Moves that add constants: a linear programme says how often to make each.
//!
//! The whole part of each count is played, in whatever order the guards and ranges allow, and the
//! programme is solved again from there. Cells that wrap are left to the search that follows.

use impasse_algo::programme::Programme;
use impasse_algo::separation::Combination;
use impasse_algo::{Budget, Meter};
use impasse_puzzle::moves::{FIRST_LOCAL, Form, MAX_PATH, Played, Rule, State, System};
use indexmap::IndexSet;

use crate::arithmetic::Region;
use crate::moves::{Attempt, GaveUp};

/// The most values that are copied in play, and what one entry of a programme counts for.
const EFFORT: u64 = 1_500_000_000;
const ENTRY: u64 = 1_500;
/// The most entries of a programme, and the most programmes.
const MOST_ENTRIES: usize = 300_000;
const MOST_ROUNDS: usize = 200;
/// A count this near to a whole number is taken to be one.
const TOLERANCE: f64 = 0.02;

/// A way to go, and what one step of it adds to the cells.
struct Direction<'a> {
    rule: &'a Rule,
    /// For a rule that adds any multiple that the player likes, the sign of that multiple.
    sign: Option<i64>,
    adds: Combination,
}

/// The rules that add constants, or a chosen multiple of constants. The others are not used.
fn directions(system: &System) -> Vec<Direction<'_>> {
    let mut directions = Vec::new();
    for rule in system.rules.iter().filter(|rule| rule.rewrite.is_none()) {
        let signs: &[Option<i64>] = match Vec::from_iter(rule.chosen())[..] {
            [] => &[None],
            [FIRST_LOCAL] => &[Some(1), Some(-1)],
            _ => &[],
        };
        for &sign in signs {
            let added = |(cell, new): &(u32, Form)| {
                let change = new.plus(-1, &Form::variable(*cell)).ok()?;
                match (sign, change.terms.as_slice(), change.constant) {
                    (None, [], by) => Some((*cell, by)),
                    (Some(sign), &[(FIRST_LOCAL, times)], 0) => Some((*cell, times.checked_mul(sign)?)),
                    _ => None,
                }
            };
            let fixed =
                rule.updates.iter().filter(|(cell, _)| system.cells[*cell as usize].modulus.is_none());
            let adds: Option<Combination> = fixed.map(added).collect();
            directions.extend(adds.filter(|adds| !adds.is_empty()).map(|adds| Direction {
                rule,
                sign,
                adds,
            }));
        }
    }
    directions
}

struct Walk<'a> {
    system: &'a System,
    budget: &'a Budget,
    meter: Meter<'a>,
    state: State,
    spare: State,
    moves: Vec<Played>,
}

/// Allowed moves from the start, which end near a case of the goal if all goes well.
pub fn towards(system: &System, goal: &Region, budget: &Budget) -> Vec<Played> {
    let directions = directions(system);
    let meter = budget.meter("counting the moves that are needed").limited(EFFORT);
    let mut walk =
        Walk { system, budget, meter, state: system.start.clone(), spare: State::new(), moves: Vec::new() };
    for _ in 0..MOST_ROUNDS {
        if system.is_goal(&walk.state) != Ok(false) || !walk.round(&directions, goal).unwrap_or(false) {
            break;
        }
    }
    walk.moves
}

impl Walk<'_> {
    /// Plans and plays. Returns whether any move was made.
    fn round(&mut self, directions: &[Direction<'_>], goal: &Region) -> Result<bool, GaveUp> {
        let Some(counts) = self.plan(directions, goal)? else { return Ok(false) };
        let whole = |(direction, count): (_, &f64)| (direction, (count + TOLERANCE) as i64);
        let mut left: Vec<(&Direction<'_>, i64)> = directions.iter().zip(&counts).map(whole).collect();
        let singly = left.iter().filter(|(direction, _)| direction.sign.is_none());
        if singly.fold(0_i64, |sum, (_, steps)| sum.saturating_add(*steps)) > MAX_PATH as i64 {
            return Ok(false);
        }
        let first = self.moves.len();
        loop {
            let before = self.moves.len();
            left.retain(|&(_, steps)| steps > 0);
            for (direction, steps) in &mut left {
                *steps -= self.go(direction, *steps)?;
            }
            if self.moves.len() == before {
                break;
            }
        }
        if self.moves.len() == first {
            let mut parts: Vec<_> = directions.iter().zip(counts).filter(|(_, count)| *count > 0.4).collect();
            parts.sort_by(|one, other| other.1.total_cmp(&one.1));
            for (direction, _) in parts {
                if self.go(direction, 1)? > 0 {
                    break;
                }
            }
        }
        Ok(self.moves.len() > first)
    }

    /// Takes up to so many steps in one direction, and says how many it took.
    fn go(&mut self, direction: &Direction<'_>, steps: i64) -> Result<i64, GaveUp> {
        let (mut taken, mut stride) = (0, if direction.sign.is_some() { steps } else { 1 });
        while stride > 0 && self.moves.len() < MAX_PATH {
            self.meter.spend(32 + self.state.len() as u64 / 4)?;
            let choose = direction.sign.map(|sign| sign * stride);
            if self.system.apply(direction.rule, &self.state, choose.as_slice(), &mut self.spare) == Ok(true)
            {
                std::mem::swap(&mut self.state, &mut self.spare);
                self.moves.push(direction.rule.played(choose.as_slice()));
                taken += stride;
                stride = stride.min(steps - taken);
            } else {
                stride /= 2;
            }
        }
        Ok(taken)
    }

    /// The fewest steps in each direction, in fractions, that add up to the way from here to the goal.
    fn plan(&mut self, directions: &[Direction<'_>], goal: &Region) -> Attempt<Vec<f64>> {
        let (cells, steps) = (self.system.cells.len(), directions.len());
        let entries = directions.iter().map(|direction| 1 + direction.adds.len()).sum::<usize>();
        let entries = entries + cells + goal.size();
        if directions.is_empty() || entries > MOST_ENTRIES {
            return Ok(None);
        }
        self.meter.spend(entries as u64 * ENTRY)?;
        // The unknowns are the steps, then the cells at the end, then the goal's own variables.
        let mentioned = goal.zeros().iter().chain(goal.floors()).flat_map(|form| &form.terms);
        let variables: IndexSet<u32> = (0..cells as u32).chain(mentioned.map(|term| term.0)).collect();
        let column = |variable: u32| steps + variables.get_index_of(&variable).unwrap_or_default();
        let terms = |form: &Form| {
            Vec::from_iter(form.terms.iter().map(|&(variable, times)| (column(variable), times as f64)))
        };
        let mut programme = Programme::default();
        let mut sums: Vec<Vec<(usize, f64)>> = (0..cells).map(|cell| vec![(steps + cell, 1.0)]).collect();
        for (index, direction) in directions.iter().enumerate() {
            programme.at_least([(index, 1.0)], 0.0);
            direction.adds.iter().for_each(|&(cell, by)| sums[cell as usize].push((index, -(by as f64))));
        }
        for ((sum, domain), &value) in sums.into_iter().zip(&self.system.cells).zip(&self.state) {
            if domain.modulus.is_none() {
                programme.equal(sum, value as f64);
            }
        }
        goal.zeros().iter().for_each(|form| programme.equal(terms(form), -(form.constant as f64)));
        goal.floors().iter().for_each(|form| programme.at_least(terms(form), -(form.constant as f64)));
        for (span, column) in variables.iter().map(|&variable| (goal.span(variable), column(variable))) {
            if let Some(value) = span.fixed() {
                programme.equal([(column, 1.0)], value as f64);
                continue;
            }
            span.low.into_iter().for_each(|low| programme.at_least([(column, 1.0)], low as f64));
            span.high.into_iter().for_each(|high| programme.at_least([(column, -1.0)], -(high as f64)));
        }
        // Uneven costs pick one vertex of the optimum, where most counts are whole, and best one that can begin here.
        let mut random = fastrand::Rng::with_seed(self.budget.seed() ^ self.moves.len() as u64);
        self.meter.spend((steps * cells) as u64 / 4)?;
        let cost = |direction: &Direction<'_>| {
            let allowed =
                self.system.apply(direction.rule, &self.state, direction.sign.as_slice(), &mut self.spare);
            0.03 * random.f64() + if allowed == Ok(true) { 1.0 } else { 1.05 }
        };
        let mut costs: Vec<f64> = directions.iter().map(cost).collect();
        costs.resize(steps + variables.len(), 0.0);
        Ok(programme.minimise(&costs, self.budget)?.map(|point| point[..steps].to_vec()))
    }
}
