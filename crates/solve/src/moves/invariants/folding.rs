//! Ways to give many cells one weight, so that the weights make a pattern that a person can hold.

use impasse_puzzle::moves::Encoding;
use indexmap::IndexSet;

use super::Synthesis;

/// The longest period of a pattern along each side.
const LONGEST: i64 = 6;

/// The class of each cell.
pub struct Folding {
    pub class: Vec<u32>,
    pub classes: usize,
}

impl Folding {
    pub fn none(cells: usize) -> Self {
        Self { class: (0..cells as u32).collect(), classes: cells }
    }

    fn by(places: &[(usize, i64, i64)], key: impl Fn(i64, i64) -> (i64, i64)) -> Self {
        let mut keys = IndexSet::new();
        let class = places
            .iter()
            .map(|&(array, row, column)| keys.insert_full((array, key(row, column))).0 as u32)
            .collect();
        Self { class, classes: keys.len() }
    }

    /// The weight of each cell, from that of each class.
    pub fn spread(&self, weights: &[i64]) -> Vec<i64> {
        self.class.iter().map(|&class| weights[class as usize]).collect()
    }
}

/// The array, the row and the column of each cell.
fn places(synthesis: &Synthesis<'_>) -> Vec<(usize, i64, i64)> {
    let arrays = synthesis.system.arrays.iter().enumerate();
    let mut places: Vec<_> = arrays
        .flat_map(|(number, array)| array.located().map(move |(row, column, _)| (number, row, column)))
        .collect();
    let first = synthesis.system.arrays.len();
    match (synthesis.model.encoding, synthesis.system.main_array()) {
        (Some(Encoding::Torus { period }), _) => {
            let (period, added) = (i64::from(period), (synthesis.cells() - places.len()) as i64);
            places.extend((0..added).map(|cell| {
                (first + (cell / period / period) as usize, cell / period % period, cell % period)
            }));
        }
        (Some(Encoding::Token { .. } | Encoding::Sign { token: Some(_) }), Some(array)) => {
            places.extend(array.located().map(|(row, column, _)| (first, row, column)));
        }
        _ => {}
    }
    places.extend((places.len()..synthesis.cells()).map(|cell| (first + 1 + cell, 0, 0)));
    places
}

/// Stripes, diagonals and blocks that repeat, those with the fewest classes first.
pub fn periodic(synthesis: &Synthesis<'_>) -> Vec<Folding> {
    let places = places(synthesis);
    let (height, width) = places
        .iter()
        .fold((1, 1), |(height, width), &(_, row, column)| (height.max(row + 1), width.max(column + 1)));
    let mut foldings = Vec::new();
    let longest_diagonal = if height > 1 && width > 1 { LONGEST } else { 1 };
    for period in 2..=longest_diagonal {
        foldings.extend(
            [1, -1].map(|slope| {
                Folding::by(&places, |row, column| ((row + slope * column).rem_euclid(period), 0))
            }),
        );
    }
    for down in 1..=height.min(LONGEST) {
        for across in 1..=width.min(if height == 1 { 2 * LONGEST } else { LONGEST }) {
            foldings.push(Folding::by(&places, |row, column| (row % down, column % across)));
        }
    }
    foldings.retain(|folding| 2 * folding.classes <= places.len() + 1 && folding.classes < places.len());
    foldings.sort_by_key(|folding| folding.classes);
    foldings
}

/// Classes by the distance from the one cell of an array that the goal asks about, if there is just one.
pub fn around_goal(synthesis: &Synthesis<'_>) -> Option<Folding> {
    let ([goal], places) = (synthesis.model.goals.as_slice(), places(synthesis)) else { return None };
    let mut asked =
        (0..synthesis.cells()).filter(|&cell| goal.span(cell as u32) != synthesis.model.cells[cell].span);
    let (Some(only), None) = (asked.next(), asked.next()) else { return None };
    let (_, top, left) = places[only];
    Some(Folding::by(&places, |row, column| ((row - top).abs() + (column - left).abs(), 0)))
        .filter(|folding| folding.classes < places.len())
}
