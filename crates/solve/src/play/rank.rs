//! A sum that each move lowers and that is never negative, so that play ends.
//!
//! It is made of *slacks*: how far a cell is from an end of its range, or a sum from the bound that an invariant
//! sets. A plain total of those is tried before any weights.

use impasse_puzzle::moves::Form;
use impasse_puzzle::theorem::{Formula, Linear};

use super::Solver;
use crate::rank::{added, falling};

/// A rank that fits the survey, given an invariant.
pub(super) fn find(solver: &Solver<'_>, invariant: &Formula) -> Option<Linear> {
    let survey = solver.survey();
    let (mut above, mut below) = (Vec::new(), Vec::new());
    for cell in survey.changed() {
        let (span, own) = (solver.system.cells[cell as usize].span, Form::variable(cell));
        above.extend(span.low.and_then(|low| own.less(low).ok()));
        below.extend(span.high.and_then(|high| Form::number(high).plus(-1, &own).ok()));
    }
    let bound =
        |fact: &Formula| if let Formula::NotNegative(sum) = fact { Some(sum.0.clone()) } else { None };
    let bounds: Vec<Form> = invariant.conjuncts().iter().filter_map(bound).collect();
    let groups = [&above[..], &below[..]].into_iter().chain(bounds.chunks(1)).chain([&bounds[..]]);
    let mut totals = groups.filter_map(|slacks| Form::sum(slacks.iter().map(|slack| (1, slack))).ok());
    let simple = totals.find(|total| survey.changes.iter().all(|change| added(total, change) < 0));
    let weighted = || {
        let changes = Vec::from_iter(survey.changes.iter().cloned());
        falling(&[&above[..], &below, &bounds].concat(), &changes, solver.budget)
    };
    simple.or_else(weighted).map(Linear)
}
