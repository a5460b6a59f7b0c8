//! Whole multiples of some vectors that add up to a target, at a small cost.
//!
//! Sums of up to three are all looked at. Past that, a dive rounds one fraction of the linear programme after another. Many
//! short dives, each with its own choices, find a whole point sooner than one long search does.

use impasse_algo::Meter;
use impasse_algo::separation::{Combination, fold};
use impasse_algo::simplex::{Simplex, Solved};
use rustc_hash::FxHashMap;

/// The most entries of a programme's table, the most dives, and the most roundings of one.
const LARGEST: usize = 1_500_000;
const MOST_DIVES: usize = 8;
const DEEPEST: usize = 24;
/// The most sums of three vectors that are listed.
const MOST_SPARSE: usize = 300;

/// A vector, the cost of taking it once, and how often it may be taken.
pub type Variable = (Combination, f64, [f64; 2]);

fn solved(simplex: &mut Simplex, meter: &mut Meter<'_>) -> Option<bool> {
    Some(matches!(simplex.solve(f64::NEG_INFINITY, meter).ok()?, Solved::Bounded(..)))
}

fn cheapest(variables: &[Variable], target: &Combination, meter: &mut Meter<'_>) -> Option<Simplex> {
    let entries = variables.iter().flat_map(|(vector, ..)| vector).chain(target);
    let height = entries.map(|&(row, _)| row as usize + 1).max().unwrap_or(0);
    if variables.len() * height > LARGEST {
        return None;
    }
    let mut rows = vec![(Vec::new(), [0.0; 2]); height];
    for (column, (vector, ..)) in variables.iter().enumerate() {
        vector.iter().for_each(|&(row, entry)| rows[row as usize].0.push((column, entry as f64)));
    }
    target.iter().for_each(|&(row, value)| rows[row as usize].1 = [value as f64; 2]);
    let mut simplex =
        Simplex::new(&Vec::from_iter(variables.iter().map(|&(_, cost, range)| (-cost, range))), &rows);
    solved(&mut simplex, meter)?.then_some(simplex)
}

/// The cheapest point, which may have fractions.
pub fn relaxed(variables: &[Variable], target: &Combination, meter: &mut Meter<'_>) -> Option<Vec<f64>> {
    Some(cheapest(variables, target, meter)?.point().to_vec())
}

/// Sums of at most three vectors, the cheapest first. Vectors are compared by a hash that adds up as they do.
pub fn sparse(
    variables: &[Variable],
    target: &Combination,
    meter: &mut Meter<'_>,
) -> Option<Vec<Combination>> {
    let hash = |vector: &Combination| {
        let terms = vector
            .iter()
            .map(|&(row, entry)| fastrand::Rng::with_seed(row.into()).i64(..).wrapping_mul(entry));
        terms.fold(0, i64::wrapping_add)
    };
    // The last stands for no vector.
    let hashes = Vec::from_iter(variables.iter().map(|(vector, ..)| hash(vector)).chain([0]));
    let (columns, wanted) = (FxHashMap::from_iter(hashes.iter().copied().zip(0..)), hash(target));
    let mut found: Vec<Combination> = Vec::new();
    for first in (0..hashes.len()).rev() {
        meter.spend(4 * hashes.len() as u64).ok()?;
        for second in (first..hashes.len()).rev() {
            let rest = wanted.wrapping_sub(hashes[first]).wrapping_sub(hashes[second]);
            if let Some(&third) =
                columns.get(&rest).filter(|&&third| third >= second && found.len() < MOST_SPARSE)
            {
                let taken = [first, second, third].into_iter().filter(|&column| column < variables.len());
                found.push(fold(taken.map(|column| (column as u32, 1)), |column| column));
            }
        }
    }
    let cost = |sum: &Combination| -> f64 {
        sum.iter().map(|&(column, times)| variables[column as usize].1 * times as f64).sum()
    };
    found.sort_by(|one, other| cost(one).total_cmp(&cost(other)));
    Some(found)
}

/// The multiples that are not 0.
pub fn point(variables: &[Variable], target: &Combination, meter: &mut Meter<'_>) -> Option<Combination> {
    let (root, mut random) = (cheapest(variables, target, meter)?, fastrand::Rng::with_seed(0));
    for _ in 0..MOST_DIVES {
        let (mut simplex, mut ranges) =
            (root.clone(), Vec::from_iter(variables.iter().map(|&(.., range)| range)));
        for _ in 0..DEEPEST {
            let point = simplex.point();
            let fractions =
                (0..point.len()).filter(|&column| (point[column] - point[column].round()).abs() > 1e-4);
            let Some(column) = random.choice(Vec::from_iter(fractions)) else {
                let rounded = (0..).zip(point).map(|(column, value)| (column, value.round() as i64));
                return Some(rounded.filter(|&(_, multiple)| multiple != 0).collect());
            };
            let [low, high] = ranges[column];
            let mut sides = [[point[column].ceil(), high], [low, point[column].floor()]];
            random.shuffle(&mut sides);
            let is_open = |side: &[f64; 2]| {
                simplex.confine(column, *side);
                solved(&mut simplex, meter) == Some(true)
            };
            let Some(side) = sides.into_iter().find(is_open) else { break };
            ranges[column] = side;
        }
    }
    None
}
