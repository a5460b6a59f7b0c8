//! A sum that each move lowers and that is never negative, so that play ends.
//!
//! It is made of *slacks*: how far a cell is from an end of its range, or a sum from the bound that an invariant
//! sets. Their weights are found by the perceptron rule.

use impasse_puzzle::moves::Form;
use impasse_puzzle::theorem::{Formula, Linear};

use super::Solver;

/// About how many terms the perceptron may look at.
const WORK: usize = 4_000_000;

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
    simple.or_else(|| weighted(solver, &[&above[..], &below, &bounds].concat())).map(Linear)
}

/// What a change adds to a sum.
fn added(sum: &Form, change: &[(u32, i64)]) -> i128 {
    change.iter().fold(0_i128, |total, &(cell, by)| {
        total.saturating_add(i128::from(sum.coefficient(cell)) * i128::from(by))
    })
}

fn weighted(solver: &Solver<'_>, slacks: &[Form]) -> Option<Form> {
    let changes = &solver.survey().changes;
    (changes.len() * slacks.len() <= WORK).then_some(())?;
    // For each change, how far it lowers each slack, in lowest terms.
    let mut rows: Vec<Vec<(usize, i64)>> = Vec::new();
    for change in changes {
        let falls = slacks
            .iter()
            .map(|slack| i64::try_from(-added(slack, change)).ok())
            .collect::<Option<Vec<_>>>()?;
        let divisor = falls.iter().fold(0, |divisor, &fall| num_integer::gcd(divisor, fall));
        let row = falls.into_iter().enumerate().filter(|&(_, fall)| fall != 0);
        rows.push(row.map(|(slack, fall)| (slack, fall / divisor)).collect());
    }
    let (mut weights, mut work) = (vec![0_i64; slacks.len()], 0);
    while work < WORK {
        let mut is_lowered = true;
        for row in &rows {
            work += 1 + row.len();
            if row.iter().map(|&(slack, fall)| i128::from(weights[slack]) * i128::from(fall)).sum::<i128>()
                <= 0
            {
                is_lowered = false;
                row.iter().for_each(|&(slack, fall)| {
                    weights[slack] = weights[slack].saturating_add(fall).clamp(0, 1 << 40)
                });
            }
        }
        if is_lowered {
            return Form::sum(weights.into_iter().zip(slacks)).ok();
        }
    }
    None
}
