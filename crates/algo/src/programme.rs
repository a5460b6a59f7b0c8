//! Linear programmes in floating point, by an interior-point method.
//!
//! An answer is only a suggestion: its caller must make it exact, or check what it leads to.

use clarabel::algebra::CscMatrix;
use clarabel::solver::{DefaultInfo, DefaultSettings, DefaultSolver, IPSolver, SolverStatus, SupportedConeT};

use crate::{Budget, Stopped};

/// Constraints in the solver's form: `b - A x` is at least 0, or for an equation is 0.
#[derive(Default)]
pub struct Programme {
    rows: Vec<usize>,
    columns: Vec<usize>,
    entries: Vec<f64>,
    bounds: Vec<f64>,
    is_equation: Vec<bool>,
}

impl Programme {
    /// Asks that a sum of multiples of variables is at least `floor`.
    pub fn at_least(&mut self, terms: impl IntoIterator<Item = (usize, f64)>, floor: f64) {
        for (column, entry) in terms {
            self.rows.push(self.bounds.len());
            self.columns.push(column);
            self.entries.push(-entry);
        }
        self.bounds.push(-floor);
        self.is_equation.push(false);
    }

    /// Asks that a sum of multiples of variables is `value`.
    pub fn equal(&mut self, terms: impl IntoIterator<Item = (usize, f64)>, value: f64) {
        self.at_least(terms, value);
        self.is_equation[self.bounds.len() - 1] = true;
    }

    /// A point of about the least cost, unless there seems to be no point at all.
    pub fn minimise(self, costs: &[f64], budget: &Budget) -> Result<Option<Vec<f64>>, Stopped> {
        budget.check()?;
        let (height, width) = (self.bounds.len(), costs.len());
        if width == 0 {
            return Ok(None);
        }
        let matrix = CscMatrix::new_from_triplets(height, width, self.rows, self.columns, self.entries);
        let settings = DefaultSettings { verbose: false, ..DefaultSettings::default() };
        let cone = |run: &[bool]| {
            if run[0] {
                SupportedConeT::ZeroConeT(run.len())
            } else {
                SupportedConeT::NonnegativeConeT(run.len())
            }
        };
        let cones: Vec<_> = self.is_equation.chunk_by(bool::eq).map(cone).collect();
        let Ok(mut solver) = DefaultSolver::new(
            &CscMatrix::zeros((width, width)),
            costs,
            &matrix,
            &self.bounds,
            &cones,
            settings,
        ) else {
            return Ok(None);
        };
        let watched = budget.clone();
        solver.set_termination_callback(move |info: &DefaultInfo<f64>| {
            watched.report("solving a linear programme", info.iterations.into(), None);
            watched.check().is_err()
        });
        solver.solve();
        budget.check()?;
        let infeasible = matches!(
            solver.solution.status,
            SolverStatus::PrimalInfeasible | SolverStatus::AlmostPrimalInfeasible
        );
        let point = solver.solution.x;
        Ok((!infeasible && point.iter().all(|entry| entry.is_finite())).then_some(point))
    }
}
