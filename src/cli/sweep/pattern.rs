//! A simple rule that the verdicts of a sweep follow. It is evidence about other values, and no more.
//!
//! The rules are tried simplest first, on all the cases and then without the smallest values. One is
//! kept only if it has no exception there, and each side of it has been seen often enough.

use std::collections::{BTreeMap, BTreeSet};

use impasse_show::words::{count, list};

use crate::Verdict;

const LONGEST_PERIOD: i128 = 12;
/// How many cases each side of a rule must have.
const ENOUGH: usize = 3;
/// How many of the smallest values may be set aside.
const MOST_SET_ASIDE: usize = 6;

/// The values of the parameters, and the verdict.
pub(super) type Point = (Vec<i128>, Verdict);

/// A rule that the points follow, in words.
pub(super) fn notice(names: &[&str], points: &[Point]) -> Option<String> {
    let least = |(values, _): &Point| values.iter().min().copied();
    let floors: BTreeSet<i128> = points.iter().filter_map(least).collect();
    floors.into_iter().take(MOST_SET_ASIDE + 1).enumerate().find_map(|(set_aside, floor)| {
        let kept: Vec<&Point> = points.iter().filter(|point| least(point) >= Some(floor)).collect();
        if kept.len() < ENOUGH || (set_aside > 0 && 5 * kept.len() < 2 * points.len()) {
            return None;
        }
        let from = if set_aside == 0 {
            String::new()
        } else {
            format!(" with {} at least {floor}", names.join(" and "))
        };
        Some(format!("in the {} decided{from}, {}", count(kept.len(), "case"), rule(names, &kept)?))
    })
}

fn rule(names: &[&str], points: &[&Point]) -> Option<String> {
    let has = |verdict| points.iter().any(|(_, found)| *found == verdict);
    let Some((yes, _)) = [(Verdict::Possible, Verdict::Impossible), (Verdict::First, Verdict::Second)]
        .into_iter()
        .find(|&(yes, no)| has(yes) && has(no))
    else {
        return Some(format!("the verdict is always `{}`", points[0].1));
    };
    let held = points.iter().filter(|(_, verdict)| *verdict == yes).count();
    if held.min(points.len() - held) < ENOUGH {
        return None;
    }
    let fits = |holds: &dyn Fn(&[i128]) -> bool| {
        points.iter().all(|(values, verdict)| holds(values) == (*verdict == yes))
    };
    let condition = (2..=LONGEST_PERIOD).find_map(|period| {
        let residues = |name: &str, quantity: &dyn Fn(&[i128]) -> i128| {
            periodic(name, period, points.iter().map(|(values, verdict)| (quantity(values), *verdict == yes)))
        };
        let first = residues(names[0], &|values| values[0]);
        let &[one, other] = names else { return first };
        let (divides, multiple) = (|value: &i128| value % period == 0, multiple(period));
        first
            .or_else(|| residues(other, &|values| values[1]))
            .or_else(|| {
                fits(&|values| values.iter().any(divides)).then(|| format!("{one} or {other} is {multiple}"))
            })
            .or_else(|| {
                fits(&|values| values.iter().all(divides))
                    .then(|| format!("each of {one} and {other} is {multiple}"))
            })
            .or_else(|| residues(&format!("{one} * {other}"), &|values| values[0] * values[1]))
            .or_else(|| residues(&format!("{one} + {other}"), &|values| values[0] + values[1]))
            .or_else(|| residues(&format!("{one} - {other}"), &|values| values[0] - values[1]))
            .or_else(|| {
                fits(&|values| divides(&values[0]) || !divides(&values[1]))
                    .then(|| format!("{one} is {multiple} or {other} is not"))
            })
    })?;
    Some(format!("the verdict is `{yes}` exactly when {condition}"))
}

fn multiple(period: i128) -> String {
    if period == 2 { "even".to_owned() } else { format!("a multiple of {period}") }
}

/// The residues for which a claim holds, if they decide it and each has been seen more than once.
fn periodic(name: &str, period: i128, cases: impl Iterator<Item = (i128, bool)>) -> Option<String> {
    let mut seen: BTreeMap<i128, (bool, usize)> = BTreeMap::new();
    for (value, holds) in cases {
        let (first, times) = seen.entry(value.rem_euclid(period)).or_insert((holds, 0));
        *times += 1;
        if *first != holds {
            return None;
        }
    }
    let residues: Vec<i128> =
        seen.iter().filter(|(_, (holds, _))| *holds).map(|(&residue, _)| residue).collect();
    seen.values().all(|&(_, times)| times > 1).then(|| match residues[..] {
        [0] => format!("{name} is {}", multiple(period)),
        [1] if period == 2 => format!("{name} is odd"),
        [1, ..] if residues.len() as i128 == period - 1 => format!("{name} is not {}", multiple(period)),
        _ => format!("{name} is {} modulo {period}", list(&residues, "or")),
    })
}
