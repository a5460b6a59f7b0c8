//! Small integer solutions of linear inequalities, by local search.
//!
//! From rounded weights that nearly hold, one weight of a broken row is changed by 1 at a time, and a
//! row that stays broken counts for more and more. Only weights that hold exactly come back.

use std::ops::RangeInclusive;

use super::{Combination, fold, value};
use crate::{Meter, Stopped};

/// Rows that must be at least 0, followed by negated targets that must be at least 1.
pub(super) struct System {
    rows: Vec<Combination>,
    first_target: usize,
    /// For each variable, the rows that it is in, with its coefficient.
    columns: Vec<Vec<(usize, i64)>>,
}

impl System {
    pub fn new(variables: usize, rows: &[Combination], targets: &[Combination]) -> Self {
        let signed = |row: &Combination, sign: i64| {
            fold(row.iter().map(|&(variable, times)| (variable, times.saturating_mul(sign))), |variable| {
                variable
            })
        };
        let mut all: Vec<Combination> =
            rows.iter().map(|row| signed(row, 1)).filter(|row| !row.is_empty()).collect();
        let first_target = all.len();
        all.extend(targets.iter().map(|target| signed(target, -1)));
        let mut columns = vec![Vec::new(); variables];
        for (index, row) in all.iter().enumerate() {
            row.iter().for_each(|&(variable, times)| columns[variable as usize].push((index, times)));
        }
        Self { rows: all, first_target, columns }
    }

    pub fn variables(&self) -> usize {
        self.columns.len()
    }

    pub fn rows(&self) -> &[Combination] {
        &self.rows
    }

    pub fn floors(&self) -> impl Iterator<Item = i128> + '_ {
        (0..self.rows.len()).map(|row| i128::from(row >= self.first_target))
    }

    pub fn holds(&self, weights: &[i64]) -> bool {
        self.rows.iter().zip(self.floors()).all(|(row, floor)| value(row, weights) >= floor)
    }

    fn slacks(&self, weights: &[i64]) -> Vec<i128> {
        self.rows.iter().zip(self.floors()).map(|(row, floor)| value(row, weights) - floor).collect()
    }

    fn change(&self, variable: usize, by: i64, weights: &mut [i64], slacks: &mut [i128]) {
        weights[variable] += by;
        self.columns[variable]
            .iter()
            .for_each(|&(row, times)| slacks[row] += i128::from(times) * i128::from(by));
    }

    /// Weights within `range` that hold, if a short search from `weights` meets any.
    pub fn repair(
        &self,
        mut weights: Vec<i64>,
        range: &RangeInclusive<i64>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<i64>>, Stopped> {
        const EFFORT: u64 = 3_000_000;
        const MOST_STEPS: usize = 4_000;
        let end = meter.steps() + EFFORT;
        weights.iter_mut().for_each(|weight| *weight = (*weight).clamp(*range.start(), *range.end()));
        let mut slacks = self.slacks(&weights);
        let mut urgency = vec![1; self.rows.len()];
        let mut free_from = vec![0; weights.len()];
        let mut random = fastrand::Rng::with_seed(0);
        for step in 0..MOST_STEPS.min(100 * weights.len()) {
            let broken: Vec<usize> = (0..slacks.len()).filter(|&row| slacks[row] < 0).collect();
            let Some(&row) = random.choice(&broken) else { return Ok(Some(weights)) };
            let mut best: Option<(i128, u32, usize, i64)> = None;
            for &(variable, times) in &self.rows[row] {
                let (variable, by) = (variable as usize, times.signum());
                if range.contains(&(weights[variable] + by)) && free_from[variable] <= step {
                    meter.spend(self.columns[variable].len() as u64)?;
                    let gain = |&(row, times): &(usize, i64)| {
                        urgency[row] * ((slacks[row] + i128::from(times * by)).min(0) - slacks[row].min(0))
                    };
                    best = best.max(Some((
                        self.columns[variable].iter().map(gain).sum(),
                        random.u32(..),
                        variable,
                        by,
                    )));
                }
            }
            if best.is_none_or(|(gain, ..)| gain <= 0) {
                broken.iter().for_each(|&row| urgency[row] += 1);
            }
            if let Some((_, _, variable, by)) = best {
                self.change(variable, by, &mut weights, &mut slacks);
                free_from[variable] = step + 2 + random.usize(..3);
            }
            meter.spend(slacks.len() as u64 / 4)?;
            if meter.steps() > end {
                break;
            }
        }
        Ok(None)
    }

    /// Moves weights towards 0, one at a time, for as long as all rows hold.
    pub fn shrink(&self, weights: &mut [i64], meter: &mut Meter<'_>) -> Result<(), Stopped> {
        const PASSES: usize = 8;
        let mut slacks = self.slacks(weights);
        for _ in 0..PASSES {
            for variable in 0..weights.len() {
                meter.spend(self.columns[variable].len() as u64)?;
                let sign = weights[variable].signum();
                let pressed = self.columns[variable].iter().filter(|&&(_, times)| times.signum() == sign);
                let room = pressed.map(|&(row, times)| slacks[row] / i128::from(times).abs());
                let by = room.fold(i128::from(weights[variable]).abs(), i128::min) as i64;
                self.change(variable, -sign * by, weights, &mut slacks);
            }
        }
        Ok(())
    }
}
