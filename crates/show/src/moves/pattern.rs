//! Words for weights that follow a rule, so that a reader need not take them from the picture.

use impasse_puzzle::moves::{Array, Shape};

use crate::words::leaving;

/// The longest period that is put into words.
const LONGEST: usize = 6;

/// The number, 0 or 1, from which the places of a row are counted if each weighs its own number modulo `modulus`.
pub fn numbered_from(array: &Array, weights: &[i64], modulus: i64) -> Option<i64> {
    let is_row = array.rows() == 1 && array.shape != Shape::Layer && weights.len() == array.columns;
    let agrees = |(number, &weight): (i64, &i64)| {
        (i128::from(weight) - i128::from(number))
            .checked_rem(modulus.into())
            .map_or(weight == number, |rest| rest == 0)
    };
    [0, 1].into_iter().find(|&first| is_row && (first..).zip(weights).all(agrees))
}

/// "those where i leaves 1 or 2 on division by 3", for the cells of an array that are marked.
pub fn marked(array: &Array, marks: &[bool]) -> Option<String> {
    let ways: &[(&str, i64, i64)] = match array.rows() {
        1 => &[("the index", 0, 1)],
        _ => &[("the row", 1, 0), ("the column", 0, 1), ("row + column", 1, 1), ("row - column", 1, -1)],
    };
    let rule = |period: usize, &(name, down, across): &(&str, i64, i64)| {
        let mut classes = vec![None; period];
        for ((row, column, _), &mark) in array.located().zip(marks) {
            let class = (down * row + across * column).rem_euclid(period as i64) as usize;
            if *classes[class].get_or_insert(mark) != mark {
                return None;
            }
        }
        let remainders = Vec::from_iter((0..period).filter(|&class| classes[class] == Some(true)));
        Some(format!("those where {name} {}", leaving(&remainders, period)))
    };
    // A rule that is never repeated says no more than the picture.
    let longest = LONGEST.min(array.rows().max(array.columns) / 2);
    (2..=longest).find_map(|period| ways.iter().find_map(|way| rule(period, way)))
}
