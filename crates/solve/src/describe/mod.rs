//! Short formulas for a set of points, guessed from a sample. Whoever uses one must still prove it.
//!
//! `clauses` describes the losing positions of a game, `needs` the values that can reach a goal, and `phrases` the sides
//! of the boards that can be tiled.

mod clauses;
mod needs;
mod phrases;

use impasse_puzzle::moves::{Form, combinations};

pub use clauses::{Sample, clauses, periodic};
pub use needs::needs;
pub use phrases::Vocabulary;

/// The points of a box, each number with so many values from its least, those nearest the corner first.
pub fn points(least: &[i64], side: i64) -> Vec<Vec<i64>> {
    let mut points =
        combinations(least.iter().map(|low| Vec::from_iter((0..side).map(|more| low.saturating_add(more)))));
    points.sort_by_key(|point| point.iter().map(|&number| i128::from(number)).sum::<i128>());
    points
}

/// The sums of some cells with small coefficients, simplest first. Each has its first coefficient positive.
pub fn sums(cells: &[u32]) -> Vec<Form> {
    let most = if cells.len() <= 2 {
        3
    } else if cells.len() == 3 {
        2
    } else {
        1
    };
    let mut all = points(&vec![-most; cells.len()], 2 * most + 1);
    all.retain(|weights| {
        weights.iter().find(|&&weight| weight != 0) > Some(&0)
            && weights.iter().fold(0, |all, &one| num_integer::gcd(all, one)) == 1
    });
    all.sort_by_cached_key(|weights| {
        let is_unused = Vec::from_iter(weights.iter().map(|&weight| weight == 0));
        (weights.iter().map(|weight| weight.abs()).sum::<i64>(), is_unused)
    });
    all.into_iter()
        .filter_map(|weights| Form::of(cells.iter().copied().zip(weights).collect(), 0).ok())
        .collect()
}
