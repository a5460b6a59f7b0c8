//! Is there a weighting that every placement or move respects, and that the target breaks?
//!
//! Modulo m, or exactly, that is a question about a lattice: [`Invariants`] finds every such
//! weighting and the moduli at which one separates. With inequalities it is Farkas' lemma:
//! [`inequality`]. Raw answers to either are noise, so both go through a simplifier that looks for
//! the weighting with the least [`clutter`], or the least of any other cost. A caller gets short
//! periods and symmetry by [`fold`]ing the variables into classes first.

mod echelon;
mod farkas;
mod lattice;
mod repair;
mod simplify;

pub use echelon::Echelon;
pub use farkas::inequality;
pub use lattice::Invariants;
pub use simplify::{Space, clutter};

/// A sparse integer vector: pairs of a variable and its coefficient. A variable may repeat.
pub type Combination = Vec<(u32, i64)>;

/// The value of a combination under these weights.
pub fn value(combination: &[(u32, i64)], weights: &[i64]) -> i128 {
    let terms = combination
        .iter()
        .map(|&(variable, times)| i128::from(times) * i128::from(weights[variable as usize]));
    terms.fold(0, i128::saturating_add)
}

/// The combination with each variable replaced by its class: sorted, merged, and without zeros.
pub fn fold(combination: impl IntoIterator<Item = (u32, i64)>, class: impl Fn(u32) -> u32) -> Combination {
    let mut terms: Combination =
        combination.into_iter().map(|(variable, times)| (class(variable), times)).collect();
    terms.sort_unstable();
    terms.dedup_by(|later, kept| {
        let same = later.0 == kept.0;
        if same {
            kept.1 = kept.1.saturating_add(later.1);
        }
        same
    });
    terms.retain(|&(_, times)| times != 0);
    terms
}

#[cfg(test)]
mod tests;
