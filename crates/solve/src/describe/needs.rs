//! What the points of a sample that can reach a goal have in common, as a book would list it: remainders, then
//! inequalities, and then exceptions. Whoever uses the list must still prove it.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Form, State};
use impasse_puzzle::theorem::{Formula, Linear};

use super::{clauses, periodic, sums};
use crate::induction::thinned;

/// The most sums that are looked at, and how far from 0 the end of an inequality may be.
const MOST_SUMS: usize = 40;
const NEAR: i64 = 6;
/// How many points must lie at that end.
const ON_AN_EDGE: usize = 4;
/// The most values that are listed one by one, and how many must come after the last of them.
const MOST_EXCEPTIONS: usize = 30;
const BEYOND: usize = 6;

/// Points, each with whether it is lost.
type Sample<'a> = Vec<(&'a State, bool)>;

/// Lists of statements, each of which is all true of just the points that are not lost.
pub fn needs(sample: &Sample<'_>, cells: &[u32]) -> Vec<Vec<Formula>> {
    if sample.iter().all(|&(_, is_lost)| is_lost) {
        return vec![vec![Formula::constant(false)]];
    }
    let sums = sums(cells);
    let (mut left, mut needs) = (sample.clone(), Vec::new());
    for need_of in [remainder, least, greatest] {
        for sum in sums.iter().take(MOST_SUMS) {
            let won = left
                .iter()
                .filter(|(_, is_lost)| !is_lost)
                .filter_map(|(point, _)| sum.value(point, &[]).ok());
            let Some(need) = need_of(sum, &Vec::from_iter(won)) else { continue };
            let before = left.len();
            left.retain(|(point, _)| need.holds(point) == Ok(true));
            needs.extend((left.len() < before).then_some(need));
        }
    }
    // A need that the later ones imply is left out.
    let needs = thinned(needs, &mut |others, need| {
        let others = Formula::All(others.to_vec());
        sample.iter().all(|(point, _)| need.holds(point) == Ok(true) || others.holds(point) == Ok(false))
    });
    if left.iter().all(|(_, is_lost)| !is_lost) {
        return vec![needs];
    }
    let simple = |length: usize| {
        clauses(&left, &sums[..length.min(sums.len())]).map(|lost| [needs.clone(), denials(&lost)].concat())
    };
    let whole = periodic(sample, &sums).first().map(denials);
    let listed = || Some([needs.clone(), exceptions(&left, cells)?].concat());
    whole.into_iter().chain(simple(cells.len()).or_else(|| simple(MOST_SUMS)).or_else(listed)).collect()
}

/// That the one cell has none of its lost values, if those come to an end well before the sample does.
fn exceptions(sample: &Sample<'_>, cells: &[u32]) -> Option<Vec<Formula>> {
    let &[cell] = cells else { return None };
    let values = |wanted: bool| {
        let own = sample.iter().filter(|&&(_, is_lost)| is_lost == wanted);
        BTreeSet::from_iter(own.map(|(point, _)| point[cell as usize]))
    };
    let (lost, won) = (values(true), values(false));
    if lost.len() > MOST_EXCEPTIONS || won.range(lost.last()?..).count() < BEYOND {
        return None;
    }
    lost.into_iter().map(|value| Some(Linear::letter(cell).is(value).ok()?.negated())).collect()
}

fn remainder(sum: &Form, values: &[i64]) -> Option<Formula> {
    let step = values.iter().fold(0, |step, value| num_integer::gcd(step, value - values[0]));
    let (sum, is_varied) = (Linear(sum.clone()), values.iter().collect::<BTreeSet<_>>().len() > 2);
    match step {
        0 if values.len() > 3 => sum.is(values[0]).ok(),
        2.. if is_varied => sum.leaves(values[0], step.try_into().ok()?).ok(),
        _ => None,
    }
}

fn least(sum: &Form, values: &[i64]) -> Option<Formula> {
    let least = *values.iter().min().filter(|least| least.abs() <= NEAR)?;
    // An end that few points reach is only a corner of the sample.
    let is_edge =
        sum.terms.len() == 1 || values.iter().filter(|&&value| value == least).count() >= ON_AN_EDGE;
    is_edge.then(|| Linear(sum.clone()).at_least(least).ok())?
}

fn greatest(sum: &Form, values: &[i64]) -> Option<Formula> {
    least(&sum.times(-1).ok()?, &Vec::from_iter(values.iter().map(|value| -value)))
}

/// What is true where a formula is not, a part at a time. That a sum leaves all remainders but one is one part.
fn denials(formula: &Formula) -> Vec<Formula> {
    let options = if let Formula::Any(parts) = formula { parts.clone() } else { vec![formula.clone()] };
    let mut denials = Vec::new();
    for option in &options {
        let left = match option {
            Formula::Remainder { of, modulus, .. } => {
                let all = (0..*modulus).map(|leaves| Formula::Remainder {
                    of: of.clone(),
                    modulus: *modulus,
                    leaves,
                });
                Vec::from_iter(all.filter(|remainder| !options.contains(remainder)))
            }
            _ => Vec::new(),
        };
        let denial = if let [only] = left.as_slice() { only.clone() } else { option.negated() };
        denials.extend((!denials.contains(&denial)).then_some(denial));
    }
    denials
}
