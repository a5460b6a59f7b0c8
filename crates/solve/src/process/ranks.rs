//! A monovariant: a quantity that every move takes towards a bound, or several in dictionary order.
//!
//! The quantities that books use are tried on the sample, the plainest first, and then weights on the cells
//! by a linear programme. Each that fits costs one proof.

use impasse_algo::programme::Programme;
use impasse_check::process::{descends, implied, read};
use impasse_puzzle::moves::process::{Fact, Proof, Relation};
use impasse_puzzle::moves::{Exact, Form, Shape, System};

use super::guesses::{self, Feature};
use super::survey::Sample;
use super::{Solver, writing};

/// The most lists of ranks that are tried, and the most cells that are weighed.
const MOST_TRIES: usize = 12;
const MOST_CELLS: usize = 64;

fn quantities(system: &System) -> Vec<String> {
    let (counters, mut all) = (guesses::counters(system), guesses::totals(system));
    all.extend((counters.len() > 1).then(|| counters.join(" + ")));
    all.extend((system.world == impasse_puzzle::moves::World::Word).then(|| "length".to_owned()));
    all.extend(guesses::sums_of(system, |x| format!("{x}^2")));
    all.extend(guesses::sums_of(system, |x| format!("abs({x})")));
    for array in
        system.arrays.iter().filter(|array| !matches!(array.shape, Shape::Counter | Shape::Layer)).take(2)
    {
        let (a, last) = (&array.name, array.columns - 1);
        if array.shape == Shape::Grid {
            all.extend(["r", "c", "(r + c)"].map(|place| format!("sum({place}*{a}[r,c] for (r, c) in {a})")));
            let (rows, columns) = (array.rows() - 1, last);
            all.push(format!(
                "count({a}[r,c] != {a}[r,c+1] for r in 0..{rows} for c in 0..{}) + count({a}[r,c] != {a}[r+1,c] for r in 0..{} for c in 0..{columns})",
                columns as i64 - 1,
                rows as i64 - 1
            ));
            continue;
        }
        all.extend([format!("sum(i*{a}[i] for i in {a})"), format!("sum(({last} - i)*{a}[i] for i in {a})")]);
        all.extend((last < 16).then(|| format!("inversions({a})")));
        all.extend([
            format!("sum(i^2*{a}[i] for i in {a})"),
            format!("sum(i*({last} - i)*{a}[i] for i in {a})"),
        ]);
        all.extend((last < 40).then(|| format!("sum(2^i*{a}[i] for i in {a})")));
        for gap in 1..=(array.columns / 2).min(3) {
            let places = if array.shape == Shape::Ring { a.clone() } else { format!("0..{}", last - gap) };
            let (one, other) = (format!("{a}[i]"), format!("{a}[i+{gap}]"));
            all.push(format!("count({one} != {other} for i in {places})"));
            all.extend(
                [format!("abs({one} - {other})"), format!("({one} - {other})^2")]
                    .map(|term| format!("sum({term} for i in {places})")),
            );
        }
        all.extend(
            (last < 16).then(|| [format!("max({a})"), format!("max({a}) - min({a})")]).into_iter().flatten(),
        );
    }
    for (place, one) in counters.iter().enumerate().take(4) {
        all.extend(counters[place + 1..].iter().take(3).flat_map(|other| {
            [
                format!("{one} - {other}"),
                format!("abs({one} - {other})"),
                format!("max({one}, {other})"),
                format!("{one}*{other}"),
            ]
        }));
    }
    all.extend(
        writing::cells(system)
            .into_iter()
            .filter(|name| system.cells.len() <= 16 && !counters.contains(name)),
    );
    all
}

/// Whole weights on the cells that are never negative, under which each move of the sample loses weight.
fn weights(solver: &Solver<'_>, sample: &Sample) -> Option<String> {
    let system = solver.puzzle.system();
    let cells: Vec<usize> =
        (0..system.cells.len()).filter(|&cell| system.cells[cell].span.low.is_some()).collect();
    let loss = |&(before, after): &(usize, usize)| {
        cells
            .iter()
            .map(|&cell| (&sample.states[before][cell] - &sample.states[after][cell]).small())
            .collect()
    };
    let losses: std::collections::BTreeSet<Vec<i64>> =
        sample.steps.iter().map(loss).collect::<Option<_>>()?;
    let mut programme = Programme::default();
    (0..cells.len()).for_each(|cell| programme.at_least([(cell, 1.0)], 0.0));
    losses.iter().for_each(|loss| programme.at_least(loss.iter().map(|&loss| loss as f64).enumerate(), 1.0));
    let point = (cells.len() <= MOST_CELLS)
        .then(|| programme.minimise(&vec![1.0; cells.len()], solver.survey.budget).ok())???;
    let whole = (1..=60)
        .map(|scale| Vec::from_iter(point.iter().map(|weight| (weight * f64::from(scale)).round() as i64)));
    let loses = |weights: &Vec<i64>| {
        losses.iter().all(|loss| {
            loss.iter()
                .zip(weights)
                .map(|(&loss, &weight)| i128::from(loss) * i128::from(weight))
                .sum::<i128>()
                > 0
        })
    };
    let terms = cells.iter().map(|&cell| cell as u32).zip(whole.into_iter().find(loses)?);
    Some(writing::form(&writing::cells(system), &Form::of(terms.collect(), 0).ok()?))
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
    let plain = quantities(solver.puzzle.system());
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
        guesses::totals(system),
        system.arrays.iter().map(|array| array.columns.max(array.rows())).max().unwrap_or(1),
    );
    let mut fixed = [totals.clone(), guesses::sums_of(system, |x| format!("abs({x})"))].concat();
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
