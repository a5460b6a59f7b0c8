//! The dual simplex method on a dense tableau, in floating point.
//!
//! Branching needs what an interior-point method does not give: a vertex, whose multipliers are small fractions, and a
//! quick new answer after a range has changed. A pivot costs at most the rows times the columns. An answer is only a
//! suggestion, which its caller must make exact.

use crate::{Meter, Stopped};

/// How far a value may be out of range, and the least entry to pivot on.
const TOLERANCE: f64 = 1e-6;
/// A smaller entry is rounding error.
const NOISE: f64 = 1e-11;

/// Multiples of variables, and the range of their sum.
pub type Row = (Vec<(usize, f64)>, [f64; 2]);

/// How a solve ends. Each multiplier is for one row: positive to use its least value, negative for its greatest.
#[derive(Debug, Clone, PartialEq)]
pub enum Solved {
    /// The gain is at most this, as the multipliers show when they are added to it.
    Bounded(f64, Vec<f64>),
    /// The multipliers alone add up to a contradiction.
    Infeasible(Vec<f64>),
}

/// The greatest gain from variables within finite ranges, whose rows are within ranges too.
///
/// The sum of row r is variable `width + r`.
#[derive(Clone)]
pub struct Simplex {
    /// Each basic variable in terms of the others; then the gain; then the gain with ties broken.
    tableau: Vec<Vec<f64>>,
    norms: Vec<f64>,
    basic: Vec<usize>,
    others: Vec<usize>,
    values: Vec<f64>,
    ends: Vec<[f64; 2]>,
}

impl Simplex {
    /// A programme with the gain and the range of each variable, and the terms and the range of each row.
    pub fn new(variables: &[(f64, [f64; 2])], rows: &[Row]) -> Self {
        let (width, mut random) = (variables.len(), fastrand::Rng::with_seed(0));
        let dense = |terms: &[(usize, f64)]| {
            let mut row = vec![0.0; width];
            terms.iter().for_each(|&(column, entry)| row[column] += entry);
            row
        };
        let mut tableau: Vec<Vec<f64>> = rows.iter().map(|(terms, _)| dense(terms)).collect();
        tableau.push(variables.iter().map(|&(gain, _)| gain).collect());
        tableau.push(variables.iter().map(|&(gain, _)| gain - 1e-6 * (1.0 + random.f64())).collect());
        Self {
            norms: tableau.iter().map(|row| row.iter().map(|entry| entry * entry).sum()).collect(),
            tableau,
            basic: (width..width + rows.len()).collect(),
            others: (0..width).collect(),
            values: vec![0.0; width + rows.len()],
            ends: variables.iter().map(|&(_, ends)| ends).chain(rows.iter().map(|&(_, ends)| ends)).collect(),
        }
    }

    /// Gives a variable another range.
    pub fn confine(&mut self, variable: usize, ends: [f64; 2]) {
        self.ends[variable] = ends;
    }

    /// The variables, as the last solve left them.
    pub fn point(&self) -> &[f64] {
        &self.values[..self.others.len()]
    }

    /// Goes on to the greatest gain, or until the gain is seen to be below `enough`.
    pub fn solve(&mut self, enough: f64, meter: &mut Meter<'_>) -> Result<Solved, Stopped> {
        let height = self.basic.len();
        for column in 0..self.others.len() {
            let (variable, gain) = (self.others[column], self.tableau[height + 1][column]);
            let [low, high] = self.ends[variable];
            let end = if high.is_finite() && (gain > 0.0 || !low.is_finite()) { high } else { low };
            self.shift(column, end - self.values[variable]);
            self.values[variable] = end;
        }
        loop {
            meter.spend((height + 3 * self.others.len()) as u64)?;
            let gains = self.tableau[height].iter().zip(&self.others);
            let gain: f64 = gains.map(|(rate, &variable)| rate * self.values[variable]).sum();
            let out = if gain >= enough { self.furthest_out() } else { None };
            let Some((row, excess)) = out else {
                return Ok(Solved::Bounded(gain, self.multipliers(height, 1.0)));
            };
            let direction = -excess.signum();
            let Some(column) = self.entering(row, direction) else {
                let mut multipliers = self.multipliers(row, direction);
                if let Some(own) = self.basic[row].checked_sub(self.others.len()) {
                    multipliers[own] = direction;
                }
                return Ok(Solved::Infeasible(multipliers));
            };
            self.shift(column, -excess / self.tableau[row][column]);
            self.values[self.basic[row]] = self.ends[self.basic[row]][usize::from(excess > 0.0)];
            meter.spend(self.pivot(row, column))?;
        }
    }

    fn shift(&mut self, column: usize, by: f64) {
        if by != 0.0 {
            self.values[self.others[column]] += by;
            self.basic
                .iter()
                .zip(&self.tableau)
                .for_each(|(&basic, row)| self.values[basic] += by * row[column]);
        }
    }

    fn multipliers(&self, row: usize, sign: f64) -> Vec<f64> {
        let mut multipliers = vec![0.0; self.basic.len()];
        for (&variable, entry) in self.others.iter().zip(&self.tableau[row]) {
            if let Some(own) = variable.checked_sub(self.others.len()) {
                multipliers[own] = -sign * entry;
            }
        }
        multipliers
    }

    /// The row of the steepest edge, with how far its variable is above its range or below it.
    fn furthest_out(&self) -> Option<(usize, f64)> {
        let excesses = self.basic.iter().map(|&variable| {
            let ([low, high], value) = (self.ends[variable], self.values[variable]);
            value - value.max(low).min(high)
        });
        let steepness = |&(row, excess): &(usize, f64)| excess * excess / (1.0 + self.norms[row].abs());
        let out = excesses.enumerate().filter(|(_, excess)| excess.abs() > TOLERANCE);
        out.max_by(|one, other| steepness(one).total_cmp(&steepness(other)))
    }

    /// The column that moves a row in a direction at the least loss; of near ties, that with the largest entry.
    fn entering(&self, row: usize, direction: f64) -> Option<usize> {
        let (entries, gains) = (&self.tableau[row], &self.tableau[self.basic.len() + 1]);
        let can_move = |&column: &usize| {
            let (variable, entry) = (self.others[column], direction * entries[column]);
            entry.abs() > TOLERANCE && self.values[variable] != self.ends[variable][usize::from(entry > 0.0)]
        };
        let candidates: Vec<usize> = (0..entries.len()).filter(can_move).collect();
        let loss = |column: usize, allowance: f64| (gains[column].abs() + allowance) / entries[column].abs();
        let least = candidates.iter().map(|&column| loss(column, 1e-10)).fold(f64::INFINITY, f64::min);
        let near = candidates.into_iter().filter(|&column| loss(column, 0.0) <= least);
        near.max_by(|&one, &other| entries[one].abs().total_cmp(&entries[other].abs()))
    }

    /// Exchanges a basic variable for another, and returns the work.
    fn pivot(&mut self, row: usize, column: usize) -> u64 {
        let mut solved = std::mem::take(&mut self.tableau[row]);
        let pivot = std::mem::replace(&mut solved[column], -1.0);
        solved.iter_mut().for_each(|entry| *entry = if entry.abs() < NOISE { 0.0 } else { -*entry / pivot });
        let terms: Vec<(usize, f64)> =
            solved.iter().copied().enumerate().filter(|&(_, entry)| entry != 0.0).collect();
        let mut work = 0;
        for (other, norm) in
            self.tableau.iter_mut().zip(&mut self.norms).filter(|(other, _)| !other.is_empty())
        {
            let factor = std::mem::take(&mut other[column]);
            if factor.abs() >= NOISE {
                let mut growth = -factor * factor;
                for &(place, entry) in &terms {
                    let added = factor * entry;
                    growth += added * (2.0 * other[place] + added);
                    other[place] += added;
                }
                *norm += growth;
                work += terms.len() as u64;
            }
        }
        self.norms[row] = terms.iter().map(|(_, entry)| entry * entry).sum();
        self.tableau[row] = solved;
        std::mem::swap(&mut self.basic[row], &mut self.others[column]);
        work / 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;

    /// By duality: the multipliers must prove the gain of a point that is feasible, or else a contradiction.
    #[test]
    fn each_answer_proves_itself() {
        let (mut random, budget, mut infeasible) = (fastrand::Rng::with_seed(1), Budget::default(), 0);
        for _ in 0..500 {
            let mut number = || f64::from(random.i8(-4..=4));
            let variables = Vec::from_iter((0..5).map(|_| (number(), [0.0, 3.0])));
            let rows =
                Vec::from_iter((0..5).map(|_| {
                    (Vec::from_iter((0..5).map(|at| (at, number()))), [f64::NEG_INFINITY, number()])
                }));
            let mut simplex = Simplex::new(&variables, &rows);
            let solved = simplex.solve(f64::NEG_INFINITY, &mut budget.meter("")).unwrap();
            let greatest = |multipliers: &[f64], share: f64| {
                let weighted = || rows.iter().zip(multipliers);
                let rate = |at: usize| weighted().map(|((terms, _), times)| times * terms[at].1).sum::<f64>();
                let terms: f64 = (0..5).map(|at| 3.0 * (share * variables[at].0 + rate(at)).max(0.0)).sum();
                assert!(multipliers.iter().all(|&times| times < 1e-4));
                terms - weighted().map(|((_, [_, most]), times)| times * most).sum::<f64>()
            };
            match solved {
                Solved::Infeasible(multipliers) => {
                    infeasible += 1;
                    assert!(greatest(&multipliers, 0.0) < 0.0);
                }
                Solved::Bounded(gain, multipliers) => {
                    let sum = |terms: &[(usize, f64)]| {
                        terms.iter().map(|&(at, by)| by * simplex.point()[at]).sum::<f64>()
                    };
                    assert!(rows.iter().all(|(terms, [_, most])| sum(terms) <= most + 1e-5));
                    assert!((greatest(&multipliers, 1.0) - gain).abs() < 1e-4);
                }
            }
        }
        assert!((20..480).contains(&infeasible));
    }
}
