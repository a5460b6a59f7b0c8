//! A weighted sum that no move raises, and that is higher in every goal than at the start.
//!
//! The least that a sum can be over a region is bounded, by Farkas' lemma, through a multiplier for each
//! constraint of the region. So the weights and the multipliers together solve one linear programme.

use std::collections::BTreeMap;

use impasse_algo::separation::{Combination, clutter, fold, inequality};
use impasse_puzzle::moves::{Fact, Form, Keeps, Span};
use indexmap::{IndexMap, IndexSet};

use super::folding::{self, Folding};
use super::{Attempt, GaveUp, Synthesis};
use crate::arithmetic::Region;

/// The most unknowns and rows of a programme.
const MOST_UNKNOWNS: u32 = 4_000;
const MOST_ROWS: usize = 20_000;
/// The most cases of a goal that each get a sum of their own.
const MOST_CASES: usize = 8;

#[derive(Clone)]
struct Programme<'a> {
    folding: &'a Folding,
    unknowns: u32,
    rows: IndexSet<Combination>,
    /// For a coefficient and a range, the unknown that is at most their least product.
    least: IndexMap<(Combination, i64, i64), u32>,
}

fn scaled(combination: &[(u32, i64)], by: i64) -> impl Iterator<Item = (u32, i64)> + '_ {
    combination.iter().map(move |&(unknown, times)| (unknown, times.saturating_mul(by)))
}

impl Programme<'_> {
    fn unknown(&mut self) -> Result<u32, GaveUp> {
        self.unknowns += 1;
        if self.unknowns > MOST_UNKNOWNS { Err(GaveUp) } else { Ok(self.unknowns - 1) }
    }

    fn require(&mut self, row: impl Iterator<Item = (u32, i64)>) -> Result<(), GaveUp> {
        self.rows.insert(fold(row, |unknown| unknown));
        if self.rows.len() > MOST_ROWS { Err(GaveUp) } else { Ok(()) }
    }

    /// A lower bound, over a region, on `sign` times the sum of each cell's weight times its form.
    fn floor(&mut self, region: &Region, forms: &[(u32, Form)], sign: i64) -> Result<Combination, GaveUp> {
        let (mut floor, mut coefficients) = (Combination::new(), BTreeMap::<u32, Combination>::new());
        let mut parts: Vec<(u32, i64, &Form)> =
            forms.iter().map(|(cell, form)| (self.folding.class[*cell as usize], sign, form)).collect();
        if forms.iter().any(|(_, form)| !form.terms.is_empty()) {
            for (form, is_signed) in region
                .zeros()
                .iter()
                .map(|form| (form, false))
                .chain(region.floors().iter().map(|form| (form, true)))
            {
                let multiplier = self.unknown()?;
                self.require(is_signed.then_some((multiplier, 1)).into_iter())?;
                parts.push((multiplier, -1, form));
            }
        }
        for (unknown, sign, form) in parts {
            floor.push((unknown, sign * form.constant));
            form.terms.iter().for_each(|&(variable, times)| {
                coefficients.entry(variable).or_default().push((unknown, sign * times))
            });
        }
        for (variable, coefficient) in coefficients {
            let coefficient = fold(coefficient, |unknown| unknown);
            match region.span(variable) {
                Span { low: Some(low), high: Some(high) } if low < high => {
                    let key = (coefficient.clone(), low, high);
                    let least = match self.least.get(&key) {
                        Some(&least) => least,
                        None => self.unknown()?,
                    };
                    self.least.insert(key, least);
                    [low, high]
                        .into_iter()
                        .try_for_each(|end| self.require(scaled(&coefficient, end).chain([(least, -1)])))?;
                    floor.push((least, 1));
                }
                Span { low, high } => {
                    for (_, sign) in [(high, 1), (low, -1)].into_iter().filter(|(end, _)| end.is_none()) {
                        self.require(scaled(&coefficient, sign))?;
                    }
                    floor.extend(scaled(&coefficient, low.or(high).unwrap_or(0)));
                }
            }
        }
        Ok(floor)
    }

    /// A bound that the starts keep to and the goals do not.
    fn solve(mut self, synthesis: &Synthesis<'_>, goals: &[Region]) -> Attempt<Fact> {
        let cells: Vec<(u32, Form)> =
            (0..synthesis.cells() as u32).map(|cell| (cell, Form::variable(cell))).collect();
        let mut targets = IndexSet::new();
        for goal in goals {
            let floor = self.floor(goal, &cells, 1)?;
            for start in &synthesis.starts {
                let at_start = self.folding.class.iter().copied().zip(start.iter().copied());
                targets.insert(fold(at_start.chain(scaled(&floor, -1)), |unknown| unknown));
            }
            if targets.len() * cells.len() > 50 * MOST_ROWS {
                return Err(GaveUp);
            }
        }
        let (rows, targets) = (Vec::from_iter(self.rows), Vec::from_iter(targets));
        let cost = |weights: &[i64]| clutter(&weights[..self.folding.classes]);
        let Some(weights) = inequality(self.unknowns as usize, &rows, &targets, cost, synthesis.budget)?
        else {
            return Ok(None);
        };
        let mut fact = Fact { weights: self.folding.spread(&weights), keeps: Keeps::AtMost { bound: 0 } };
        let divisor = Form::weighted(&fact.weights).step(0).max(1);
        fact.weights.iter_mut().for_each(|weight| *weight /= divisor);
        let bound = synthesis
            .starts
            .iter()
            .try_fold(i64::MIN, |most, start| fact.value(start).map(|value| most.max(value)))?;
        Ok(Some(Fact { keeps: Keeps::AtMost { bound }, ..fact }))
    }
}

pub fn never_rises(synthesis: &mut Synthesis<'_>) -> Attempt<Vec<Fact>> {
    for folding in folding::around_goal(synthesis).into_iter().chain([Folding::none(synthesis.cells())]) {
        if let Some(facts) = under(synthesis, &folding)? {
            return Ok(Some(facts));
        }
    }
    Ok(None)
}

fn under(synthesis: &mut Synthesis<'_>, folding: &Folding) -> Attempt<Vec<Fact>> {
    let unknowns =
        u32::try_from(folding.classes).ok().filter(|&classes| classes <= MOST_UNKNOWNS).ok_or(GaveUp)?;
    let mut programme = Programme { folding, unknowns, rows: IndexSet::new(), least: IndexMap::new() };
    for transition in &synthesis.model.transitions {
        let settled = |(cell, change): &(u32, Form)| {
            let number = transition.solutions.reduce(change).ok().and_then(|reduced| reduced.as_number());
            (*cell, number.map_or_else(|| change.clone(), Form::number))
        };
        let fall = programme.floor(
            &transition.region,
            &Vec::from_iter(transition.changes.iter().map(settled)),
            -1,
        )?;
        programme.require(fall.into_iter())?;
    }
    let goals = &synthesis.model.goals;
    let mut facts = programme.clone().solve(synthesis, goals).unwrap_or(None).map(|fact| vec![fact]);
    if facts.is_none() && (2..=MOST_CASES).contains(&goals.len()) {
        facts = goals.chunks(1).map(|goal| programme.clone().solve(synthesis, goal).ok()?).collect();
    }
    facts.map_or(Ok(None), |facts| synthesis.fewest(facts))
}
