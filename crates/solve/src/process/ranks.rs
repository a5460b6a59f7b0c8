//! A monovariant: a quantity that every move takes towards a bound, or several in dictionary order.
//!
//! The quantities that books use are tried on the sample, the plainest first, and then weights on the cells.
//! Each that fits costs one proof.

use impasse_check::process::{descends, implied, read};
use impasse_puzzle::moves::process::{Fact, Proof, Relation};
use impasse_puzzle::moves::{Exact, Form};

use super::quantities::{Feature, monovariants, sums_of, totals};
use super::survey::Sample;
use super::{Solver, writing};

/// The most lists of ranks that are tried, and the most cells that are weighed.
const MOST_TRIES: usize = 12;
const MOST_CELLS: usize = 64;

/// Whole weights on the cells that are never negative, under which each move of the sample loses weight.
fn weights(solver: &Solver<'_>, sample: &Sample) -> Option<String> {
    let system = solver.puzzle.system();
    let has_floor = |&cell: &u32| system.cells[cell as usize].span.low.is_some();
    let cells = Vec::from_iter((0..system.cells.len() as u32).filter(has_floor));
    if cells.len() > MOST_CELLS {
        return None;
    }
    let change = |&(before, after): &(usize, usize)| {
        let added = |cell: usize| (&sample.states[after][cell] - &sample.states[before][cell]).small();
        cells.iter().map(|&cell| Some((cell, added(cell as usize)?))).collect()
    };
    let changes: Vec<Vec<(u32, i64)>> = sample.steps.iter().map(change).collect::<Option<_>>()?;
    let slacks = Vec::from_iter(cells.iter().copied().map(Form::variable));
    let rank = crate::rank::falling(&slacks, &changes, solver.survey.budget)?;
    Some(writing::form(&writing::cells(system), &rank))
}

/// What may bound a quantity: 0, something that no move changes, or the furthest that it goes in the sample.
fn bounds(feature: &Feature, is: Relation, unchanged: &[Feature]) -> Vec<Fact> {
    let is_within =
        |value: &Exact, bound: &Exact| if is == Relation::AtLeast { value >= bound } else { value <= bound };
    let mut bounds = Vec::from_iter(
        feature.values.iter().all(|value| is_within(value, &Exact::ZERO)).then(|| "0".to_owned()),
    );
    let fitting = unchanged.iter().filter(|bound| {
        feature.values.iter().zip(&bound.values).all(|(value, bound)| is_within(value, bound))
    });
    bounds.extend(fitting.take(3).map(|bound| bound.text.clone()));
    bounds
        .push(if is == Relation::AtLeast { feature.extremes().0 } else { feature.extremes().1 }.to_string());
    bounds.into_iter().map(|bound| Fact::new(&feature.text, is, bound)).collect()
}

pub fn monovariant(solver: &mut Solver<'_>) -> Option<Proof> {
    let known = solver.known();
    let sample = solver.survey.sample(None);
    let plain = monovariants(solver.puzzle.system());
    among(solver, &known, &sample, plain)
        .or_else(|| among(solver, &known, &sample, vec![weights(solver, &sample)?]))
}

/// A proof whose ranks are among some quantities.
pub fn among(
    solver: &mut Solver<'_>,
    known: &[Fact],
    sample: &Sample,
    quantities: Vec<String>,
) -> Option<Proof> {
    let system = solver.puzzle.system();
    let (totals, widest) = (
        totals(system),
        system.arrays.iter().map(|array| array.columns.max(array.rows())).max().unwrap_or(1),
    );
    let mut fixed = [totals.clone(), sums_of(system, |x| format!("abs({x})"))].concat();
    fixed.extend(totals.iter().flat_map(|total| {
        [format!("{}*{total}", widest - 1), format!("{total}^2"), format!("{}*{total}", widest.pow(2))]
    }));
    fixed.push(system.cells.len().to_string());
    let mut unchanged = Feature::all(system, sample, fixed);
    unchanged.retain(|feature| feature.changes(sample).iter().all(|change| *change == Exact::ZERO));

    // A bound is proved only when its quantity is wanted.
    let mut left: Vec<(Vec<Fact>, Vec<Exact>)> = Vec::new();
    for feature in Feature::all(system, sample, quantities) {
        let rises = feature.changes(sample);
        left.push((
            bounds(&feature, Relation::AtLeast, &unchanged),
            rises.iter().map(|rise| -rise).collect(),
        ));
        left.push((bounds(&feature, Relation::AtMost, &unchanged), rises));
    }
    for _ in 0..MOST_TRIES {
        let (mut open, mut chosen): (Vec<usize>, Vec<(usize, Fact)>) =
            ((0..sample.steps.len()).collect(), Vec::new());
        while !open.is_empty() || chosen.is_empty() {
            let gain = |steps: &[Exact]| {
                let is_monotone = open.iter().all(|&step| steps[step] >= Exact::ZERO);
                is_monotone
                    .then(|| open.iter().filter(|&&step| steps[step] >= Exact::ONE).count())
                    .filter(|&gain| gain > 0 || open.is_empty())
            };
            let gains = left
                .iter()
                .enumerate()
                .filter(|(_, (bounds, _))| !bounds.is_empty())
                .filter_map(|(place, (_, steps))| Some((gain(steps)?, place)));
            // One that settles the rest, or else the plainest that helps.
            let (_, place) = gains.clone().find(|&(gain, _)| gain == open.len()).or(gains.clone().next())?;
            let (bounds, steps) = &mut left[place];
            let is_proved = |bound: &Fact| {
                solver.prover.shows_of(known, |system, facts, kernel| {
                    implied(system, facts, &read(system, [bound])?, kernel)
                })
            };
            *bounds = Vec::from_iter(std::mem::take(bounds).into_iter().find(is_proved));
            if let Some(rank) = bounds.first() {
                chosen.push((place, rank.clone()));
                open.retain(|&step| steps[step] < Exact::ONE);
            }
        }
        let ranks: Vec<Fact> = chosen.iter().map(|(_, rank)| rank.clone()).collect();
        let mut are_enough = |prover: &mut super::Prover<'_>, facts: &[Fact]| {
            prover.shows_of(facts, |system, facts, kernel| {
                descends(system, facts, &read(system, &ranks)?, kernel)
            })
        };
        if let Some(facts) = solver.prover.fewest(known, &mut are_enough) {
            return Some(Proof::Monovariant { facts, ranks });
        }
        left[chosen[0].0].0.clear();
    }
    None
}
