//! Short formulas that hold of just the losing positions of a sample.

use std::collections::BTreeMap;

use impasse_puzzle::moves::{Form, State};
use impasse_puzzle::theorem::{Formula, Linear};

/// The most exceptions to a rule, the greatest modulus, and the most clauses and their length.
const EXCEPTIONS: usize = 8;
const MODULUS: i64 = 50;
const CLAUSES: usize = 6;
const ATOMS: usize = 4;

/// Positions, each with whether it is losing.
pub type Sample<'a> = [(&'a State, bool)];

/// Formulas that say that one sum leaves certain remainders, with a few exceptions; the shortest first.
pub fn periodic(sample: &Sample<'_>, sums: &[Form]) -> Vec<Formula> {
    let mut found = Vec::new();
    for sum in sums {
        let mut truths = BTreeMap::new();
        let decides = sample.iter().all(|&(state, truth)| {
            sum.value(state, &[]).is_ok_and(|value| *truths.entry(value).or_insert(truth) == truth)
        });
        if decides {
            let sum = Linear(sum.clone());
            let fits =
                [best_fit(&sum, &truths), past_the_end(&sum, &truths, 1), past_the_end(&sum, &truths, -1)];
            found.extend(fits.into_iter().flatten().min_by_key(|&(cost, _)| cost));
        }
    }
    found.sort_by_key(|&(cost, _)| cost);
    found.into_iter().map(|(_, formula)| formula).collect()
}

fn best_fit(sum: &Linear, truths: &BTreeMap<i64, bool>) -> Option<(usize, Formula)> {
    let moduli = (1..=MODULUS).filter(|&modulus| 3 * modulus as usize <= truths.len());
    moduli.filter_map(|modulus| fit(sum, truths, modulus)).min_by_key(|&(cost, _)| cost)
}

/// The best fit where all values from some point up are losing, or with a `sign` of -1 all from some point down.
fn past_the_end(sum: &Linear, truths: &BTreeMap<i64, bool>, sign: i64) -> Option<(usize, Formula)> {
    let last_won =
        truths.iter().filter(|(_, is_losing)| !**is_losing).map(|(value, _)| sign * value).max()?;
    let within: BTreeMap<i64, bool> =
        truths.clone().into_iter().filter(|(value, _)| sign * value <= last_won).collect();
    if within.len() + 1 >= truths.len() {
        return None;
    }
    let (cost, rule) = best_fit(sum, &within)?;
    let is_past = Linear(sum.0.times(sign).ok()?).at_least(last_won.checked_add(1)?).ok()?;
    Some((cost + 1, Formula::any([rule, is_past])))
}

/// The formula in which each remainder is as most of its values are, and its length.
fn fit(sum: &Linear, truths: &BTreeMap<i64, bool>, modulus: i64) -> Option<(usize, Formula)> {
    let mut votes = vec![0; modulus as usize];
    truths
        .iter()
        .for_each(|(value, &truth)| votes[value.rem_euclid(modulus) as usize] += if truth { 1 } else { -1 });
    let remainders: Vec<i64> = (0..modulus).filter(|&remainder| votes[remainder as usize] > 0).collect();
    let is_exception =
        |&(value, truth): &(i64, bool)| remainders.contains(&value.rem_euclid(modulus)) != truth;
    let exceptions: Vec<(i64, bool)> =
        truths.iter().map(|(&value, &truth)| (value, truth)).filter(is_exception).collect();
    if exceptions.len() > EXCEPTIONS.min(truths.len() / 6) {
        return None;
    }
    Some((
        remainders.len() + 2 * exceptions.len(),
        sum.repeating(modulus as u32, &remainders, &exceptions).ok()?,
    ))
}

/// Which positions of the sample something holds of.
type Set = Vec<u64>;

fn set(truths: impl Iterator<Item = bool>) -> Set {
    let word = |truths: &[bool]| truths.iter().rev().fold(0, |word, &truth| word << 1 | u64::from(truth));
    Vec::from_iter(truths).chunks(64).map(word).collect()
}

fn common(one: &Set, other: &Set) -> Set {
    one.iter().zip(other).map(|(one, other)| one & other).collect()
}

fn shared(one: &Set, other: &Set) -> u32 {
    one.iter().zip(other).map(|(one, other)| (one & other).count_ones()).sum()
}

/// Comparisons of the sums, simplest first, no two of which hold of the same positions.
fn atoms(sample: &Sample<'_>, sums: &[Form]) -> Vec<(Formula, Set)> {
    let (mut atoms, mut seen) = (Vec::new(), std::collections::BTreeSet::new());
    for sum in sums.iter().take(40).cloned().map(Linear) {
        let values: Vec<i64> = sample.iter().filter_map(|(state, _)| sum.0.value(state, &[]).ok()).collect();
        let (Some(&low), Some(&high)) = (values.iter().min(), values.iter().max()) else { continue };
        let mut add = |formula: Result<Formula, _>, holds: &dyn Fn(i64) -> bool| {
            let members = set(values.iter().map(|&value| holds(value)));
            if let Ok(formula) = formula
                && seen.insert(members.clone())
            {
                atoms.push((formula, members));
            }
        };
        // The game is irregular near 0, or near the end that play goes to.
        let near = (-6..=6).chain(high.saturating_sub(4)..=high).filter(|&value| value.abs() <= 6 || low > 6);
        for value in near.filter(|value| (low..=high).contains(value)) {
            add(sum.is(value), &|own| own == value);
            add(sum.at_least(value), &|own| own >= value);
            add(sum.at_least(value).map(|atom| atom.negated()), &|own| own < value);
        }
        for (modulus, remainder) in
            (2..=8).flat_map(|modulus| (0..modulus).map(move |remainder| (modulus, remainder)))
        {
            if high.saturating_sub(low) >= 2 * modulus {
                add(sum.leaves(remainder, modulus as u32), &|own| own.rem_euclid(modulus) == remainder);
            }
        }
    }
    atoms
}

/// An `or` of `and`s. Each clause is the one that a beam search finds to cover most of what is left.
pub fn clauses(sample: &Sample<'_>, sums: &[Form]) -> Option<Formula> {
    const BEAM: usize = 24;
    let atoms = atoms(sample, sums);
    let winning = set(sample.iter().map(|&(_, is_losing)| !is_losing));
    let mut left = set(sample.iter().map(|&(_, is_losing)| is_losing));
    let mut clauses = Vec::new();
    while left.iter().any(|&word| word != 0) {
        if clauses.len() >= CLAUSES {
            return None;
        }
        let mut beam: Vec<(Vec<usize>, Set)> = vec![(Vec::new(), vec![u64::MAX; left.len()])];
        let mut best: Option<(u32, Vec<usize>, Set)> = None;
        for _ in 0..ATOMS {
            let mut longer = Vec::new();
            for (place, (chosen, members)) in beam.iter().enumerate() {
                let (right, wrong) = (common(members, &left), common(members, &winning));
                for (atom, (_, own)) in atoms.iter().enumerate().filter(|(atom, _)| !chosen.contains(atom)) {
                    let (right, wrong) = (shared(&right, own), shared(&wrong, own));
                    if right <= best.as_ref().map_or(0, |best| best.0) {
                        continue;
                    }
                    if wrong == 0 {
                        best = Some((right, [chosen, &[atom][..]].concat(), common(members, own)));
                    } else {
                        longer.push((u64::from(right).pow(2) * 1024 / u64::from(right + wrong), place, atom));
                    }
                }
            }
            longer.sort_by_key(|&(merit, ..)| std::cmp::Reverse(merit));
            let extended = |&(_, place, atom): &(u64, usize, usize)| {
                ([&beam[place].0[..], &[atom]].concat(), common(&beam[place].1, &atoms[atom].1))
            };
            beam = longer.iter().take(BEAM).map(extended).collect();
        }
        let (_, mut chosen, members) = best?;
        left.iter_mut().zip(members).for_each(|(left, covered)| *left &= !covered);
        chosen.sort_unstable();
        clauses.push(Formula::all(chosen.into_iter().map(|atom| atoms[atom].0.clone())));
    }
    Some(Formula::any(clauses))
}
