//! The verdicts of a theorem for small values, for a map on which a click builds that case.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{Theorem, Verdict};

/// How many values of each of two letters are shown, and of a single one.
const SIDE: usize = 12;
const SINGLE: usize = 60;
/// The value of a size that is not on the map, until the user gives one.
const USUAL_SIZE: i64 = 8;

#[derive(Serialize)]
pub(super) struct Map<'a> {
    letters: &'a [String],
    /// The values of all letters but the last two.
    fixed: Vec<i64>,
    /// The values of the last letter but one, if there is one.
    down: Vec<i64>,
    /// The values of the last letter.
    across: Vec<i64>,
    /// In reading order. Values outside the question have none.
    verdicts: Vec<Option<Verdict>>,
}

/// The map with the values that are given. The other fixed letters are the first that leave something on it.
pub(super) fn of<'a>(theorem: &'a Theorem, given: &BTreeMap<String, i64>) -> Option<Map<'a>> {
    let letters = theorem.letters();
    let fixed = &letters[..letters.len().saturating_sub(2)];
    let choices = (0..=fixed.len()).rev().flat_map(|sizes| [(sizes, 0), (sizes, 1)]);
    let mut maps = choices.map(|(sizes, other)| {
        let value = |(place, letter)| {
            given.get(letter).copied().unwrap_or(if place < sizes { USUAL_SIZE } else { other })
        };
        with_fixed(theorem, fixed.iter().enumerate().map(value).collect())
    });
    maps.find(|map| map.verdicts.iter().any(Option::is_some))
}

fn with_fixed(theorem: &Theorem, fixed: Vec<i64>) -> Map<'_> {
    let letters = theorem.letters();
    let verdict = |last: &[i64]| Some(theorem.case_at(&[&fixed, last].concat()).ok()??.verdict);
    let small = || 0..2 * SINGLE as i64;
    let (down, across, verdicts);
    if letters.len() == 1 {
        down = Vec::new();
        across = Vec::from_iter(small().filter(|&value| verdict(&[value]).is_some()).take(SINGLE));
        verdicts = across.iter().map(|&value| verdict(&[value])).collect();
    } else {
        let near = || 0..2 * SIDE as i64;
        down = Vec::from_iter(
            near().filter(|&row| near().any(|column| verdict(&[row, column]).is_some())).take(SIDE),
        );
        across = Vec::from_iter(
            near().filter(|&column| down.iter().any(|&row| verdict(&[row, column]).is_some())).take(SIDE),
        );
        verdicts =
            down.iter().flat_map(|&row| across.iter().map(move |&column| verdict(&[row, column]))).collect();
    }
    Map { letters, fixed, down, across, verdicts }
}
