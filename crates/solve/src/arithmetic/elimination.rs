//! Fourier-Motzkin elimination, with each inequality rounded as integers allow.
//!
//! It only draws consequences, so a contradiction is certain. It may miss one, and it stops when the
//! inequalities, whose number can square at each step, become too many.

use std::collections::BTreeMap;

use impasse_puzzle::moves::{Effort, Form, TooLarge};

/// The most inequalities that it works with.
const MOST_ROWS: usize = 400;
/// The most variables whose bounds are worth adding to them.
pub(super) const MOST_VARIABLES: usize = MOST_ROWS / 4;

/// The label of a false consequence of forms that are all at least 0, if one is found. `sum` makes the
/// label of a sum of multiples of two of them.
pub(super) fn contradiction<T: Copy>(
    mut rows: Vec<(Form, T)>,
    sum: &mut impl FnMut([(T, i64); 2]) -> T,
    effort: &mut Effort,
) -> Result<Option<T>, TooLarge> {
    while rows.len() <= MOST_ROWS {
        let mut signs: BTreeMap<u32, [usize; 2]> = BTreeMap::new();
        for (row, label) in &mut rows {
            effort.spend(8 + 4 * row.terms.len())?;
            if row.as_number().is_some_and(|number| number < 0) {
                return Ok(Some(*label));
            }
            round(row);
            for &(variable, times) in &row.terms {
                signs.entry(variable).or_default()[usize::from(times > 0)] += 1;
            }
        }
        let Some((&variable, _)) = signs.iter().min_by_key(|(_, [below, above])| below * above) else {
            break;
        };
        rows.retain(|(row, _)| !row.terms.is_empty());
        let (with, mut without): (Vec<_>, Vec<_>) =
            rows.into_iter().partition(|(row, _)| row.coefficient(variable) != 0);
        for (above, one) in with.iter().filter(|(row, _)| row.coefficient(variable) > 0) {
            for (below, other) in with.iter().filter(|(row, _)| row.coefficient(variable) < 0) {
                let (up, down) = (above.coefficient(variable), -below.coefficient(variable));
                without.push((Form::sum([(down, above), (up, below)])?, sum([(*one, down), (*other, up)])));
            }
        }
        without.sort_by(|(one, _), (other, _)| one.cmp(other));
        without.dedup_by(|(weaker, _), (kept, _)| weaker.terms == kept.terms);
        rows = without;
    }
    Ok(None)
}

/// Divides a form by the step between its values, and rounds its constant down.
pub(super) fn round(form: &mut Form) {
    let step = form.step(0).max(1);
    form.constant = form.constant.div_euclid(step);
    form.terms.iter_mut().for_each(|(_, times)| *times /= step);
}
