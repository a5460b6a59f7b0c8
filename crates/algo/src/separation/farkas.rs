//! Integer weights that are at least 0 on every row and below 0 on every target (Farkas' lemma).
//!
//! Floats suggest and integers decide: a linear programme gives weights of least total size, these
//! are scaled and rounded, and a candidate counts only if it holds exactly. Where rounding fails, the
//! programme is solved again with a margin wide enough to survive it, in the exact coordinates of the
//! rows that can have no margin. The cost is a few interior-point solves.

use super::repair::System;
use super::{Combination, Invariants, fold};
use crate::programme::Programme;
use crate::{Budget, Stopped};

/// The weights of least `cost` that are found, over variables `0..variables`.
///
/// `None` means that there are none, or that floats were too coarse to find them.
pub fn inequality(
    variables: usize,
    rows: &[Combination],
    targets: &[Combination],
    cost: impl Fn(&[i64]) -> u64,
    budget: &Budget,
) -> Result<Option<Vec<i64>>, Stopped> {
    /// Above this many coefficients, the first exact weights are not improved on.
    const SMALL: usize = 40_000;
    let system = System::new(variables, rows, targets);
    let floors: Vec<f64> = system.floors().map(|floor| floor as f64).collect();
    let Some(mut suggested) = least(system.rows(), &floors, &vec![1.0; variables], budget)? else {
        return Ok(None);
    };
    let small = system.rows().iter().map(Vec::len).sum::<usize>() <= SMALL;
    let first = suggested.clone();
    let mut found = Vec::from_iter(rounded(&system, &suggested));
    // Charging small weights more drives them to 0, and uneven charges pick one vertex of the optimum.
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..if small { 3 } else { usize::from(found.is_empty()) } {
        let largest = largest(&suggested);
        let charge = |weight: &f64| (1.0 + 0.05 * random.f64()) / (weight.abs() / largest + 0.1);
        let charges: Vec<f64> = suggested.iter().map(charge).collect();
        let Some(sparser) = least(system.rows(), &floors, &charges, budget)? else { break };
        suggested = sparser;
        found.extend(rounded(&system, &suggested));
    }
    if found.is_empty() {
        found.extend(with_margin(&system, budget)?);
    }
    let mut meter = budget.meter("simplifying the weights");
    let spread = |weights: &Vec<i64>| {
        weights.iter().fold(0, |most, &weight| weight.max(most))
            - weights.iter().fold(0, |least, &weight| weight.min(least))
    };
    let narrowest = found.iter().map(spread).min().unwrap_or(i64::MAX);
    let ranges =
        [0..=1, -1..=0, -1..=1, 0..=2, -2..=0, -1..=2, -2..=1, -2..=2, -3..=3, -4..=4, -6..=6, -9..=9];
    for range in ranges.iter().filter(|range| small && range.end() - range.start() < narrowest) {
        let size = *range.end().max(&-range.start()) as f64;
        let before = found.len();
        for start in [&suggested, &first] {
            found.extend(system.repair(scaled(start, size), range, &mut meter)?);
        }
        if found.len() > before {
            break;
        }
    }
    for weights in &mut found {
        system.shrink(weights, &mut meter)?;
    }
    Ok(found.into_iter().min_by_key(|weights| cost(weights)))
}

fn largest(weights: &[f64]) -> f64 {
    weights.iter().fold(f64::MIN_POSITIVE, |largest, weight| largest.max(weight.abs()))
}

/// The weights, scaled so that the largest is `size`, and rounded.
fn scaled(weights: &[f64], size: f64) -> Vec<i64> {
    let scale = size / largest(weights);
    weights.iter().map(|weight| (weight * scale).round() as i64).collect()
}

/// The smallest rounding that holds exactly.
fn rounded(system: &System, weights: &[f64]) -> Option<Vec<i64>> {
    let largest = largest(weights);
    let least = weights
        .iter()
        .map(|weight| weight.abs())
        .filter(|&weight| weight > 1e-6 * largest)
        .fold(largest, f64::min);
    let by_largest = (1..=200).map(f64::from);
    let by_least = (1..=60).map(|size| f64::from(size) * largest / least);
    by_largest.chain(by_least).map(|size| scaled(weights, size)).find(|weights| system.holds(weights))
}

/// Exact weights of any size.
fn with_margin(system: &System, budget: &Budget) -> Result<Option<Vec<i64>>, Stopped> {
    let variables = system.variables();
    if let Some(weights) = roomy(system.rows(), variables, budget)?.filter(|weights| system.holds(weights)) {
        return Ok(Some(weights));
    }
    let Some(tight) = always_tight(system, budget)? else { return Ok(None) };
    let (equalities, loose): (Vec<_>, Vec<_>) =
        system.rows().iter().zip(tight).partition(|&(_, tight)| tight);
    let equalities: Vec<Combination> = equalities.into_iter().map(|(row, _)| row.clone()).collect();
    let space = Invariants::of(variables, &equalities, &mut budget.meter("making weights exact"))?.modulo(0);
    let mut coordinates = vec![Combination::new(); variables];
    for (index, generator) in (0..).zip(space.generators()) {
        generator.iter().for_each(|&(variable, weight)| coordinates[variable as usize].push((index, weight)));
    }
    let in_coordinates = |(row, _): (&Combination, bool)| {
        let terms = row.iter().flat_map(|&(variable, times)| {
            coordinates[variable as usize]
                .iter()
                .map(move |&(index, weight)| (index, weight.saturating_mul(times)))
        });
        fold(terms, |index| index)
    };
    let rows: Vec<Combination> = loose.into_iter().map(in_coordinates).collect();
    let Some(point) = roomy(&rows, space.generators().len(), budget)? else { return Ok(None) };
    let weights = coordinates.iter().map(|terms| super::value(terms, &point).try_into().ok());
    Ok(weights.collect::<Option<Vec<i64>>>().filter(|weights| system.holds(weights)))
}

/// Weights that are so far above 0 on every row that rounding them does no harm.
fn roomy(rows: &[Combination], variables: usize, budget: &Budget) -> Result<Option<Vec<i64>>, Stopped> {
    let margin =
        |row: &Combination| 1.0 + row.iter().map(|&(_, times)| (times as f64).abs()).sum::<f64>() / 2.0;
    let margins: Vec<f64> = rows.iter().map(margin).collect();
    let weights = least(rows, &margins, &vec![1.0; variables], budget)?;
    Ok(weights.map(|weights| weights.into_iter().map(|weight| weight.round() as i64).collect()))
}

/// Which rows are 0 in every solution: those that get no slack when all slacks, up to 1, are maximised.
fn always_tight(system: &System, budget: &Budget) -> Result<Option<Vec<bool>>, Stopped> {
    let (variables, rows) = (system.variables(), system.rows());
    let mut programme = Programme::default();
    for (index, row) in rows.iter().enumerate() {
        let slack = variables + index;
        programme.at_least(terms(row).chain([(slack, -1.0)]), 0.0);
        programme.at_least([(slack, 1.0)], 0.0);
        programme.at_least([(slack, -1.0)], -1.0);
    }
    let costs = [vec![0.0; variables], vec![-1.0; rows.len()]].concat();
    let point = programme.minimise(&costs, budget)?;
    Ok(point.map(|point| point[variables..].iter().map(|&slack| slack < 0.5).collect()))
}

/// The weights of least charged size that reach each row's floor.
fn least(
    rows: &[Combination],
    floors: &[f64],
    charges: &[f64],
    budget: &Budget,
) -> Result<Option<Vec<f64>>, Stopped> {
    let variables = charges.len();
    let mut programme = Programme::default();
    rows.iter().zip(floors).for_each(|(row, &floor)| programme.at_least(terms(row), floor));
    for variable in 0..variables {
        programme.at_least([(variable, 1.0), (variables + variable, 1.0)], 0.0);
        programme.at_least([(variable, -1.0), (variables + variable, 1.0)], 0.0);
    }
    let point = programme.minimise(&[&vec![0.0; variables], charges].concat(), budget)?;
    Ok(point.map(|point| point[..variables].to_vec()))
}

fn terms(row: &Combination) -> impl Iterator<Item = (usize, f64)> + '_ {
    row.iter().map(|&(variable, times)| (variable as usize, times as f64))
}
