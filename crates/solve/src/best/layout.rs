//! Where the variables lie, which suggests patterns for examples and shapes for blocks.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

/// Where one variable lies, among those of its kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub kind: u32,
    pub row: i32,
    pub column: i32,
}

#[derive(Default)]
pub(crate) struct Layout {
    /// The place of each of the first variables.
    pub places: Vec<Place>,
    /// Permutations of those variables that may keep the question as it is.
    pub symmetries: Vec<Vec<u32>>,
    /// Whether the variables are cells that a reader sees, and so can be put in blocks.
    pub is_of_cells: bool,
}

/// The class of each variable, numbered from 0 in order of appearance.
pub(super) type Classes = Vec<u32>;

pub(super) fn classes<K: std::hash::Hash + Eq>(keys: impl IntoIterator<Item = K>) -> Classes {
    let mut numbers = FxHashMap::default();
    let number = |key| {
        let next = numbers.len() as u32;
        *numbers.entry(key).or_insert(next)
    };
    keys.into_iter().map(number).collect()
}

impl Layout {
    /// The classes of each pattern that repeats a tile of so many cells, with each course of tiles shifted alike.
    pub(super) fn periods(&self, area: i32) -> impl Iterator<Item = Classes> + '_ {
        let is_flat = self.places.iter().all(|place| place.row == 0);
        let heights = (1..=if is_flat { 1 } else { area }).filter(move |height| area % height == 0);
        let shifts =
            move |height: i32| (0..if is_flat { 1 } else { area / height }).map(move |shift| (height, shift));
        heights.flat_map(shifts).map(move |(height, shift)| {
            classes(self.places.iter().map(|&Place { kind, row, column }| {
                (kind, row % height, (column - shift * (row / height)).rem_euclid(area / height))
            }))
        })
    }

    /// The orbits of all the symmetries, and then those of each, with the fewest first.
    pub(super) fn orbits(&self) -> Vec<Classes> {
        let orbits = |symmetries: &[Vec<u32>]| {
            let mut least = vec![None; self.places.len()];
            for first in 0..self.places.len() as u32 {
                let mut pending = vec![first];
                while let Some(variable) = pending.pop() {
                    if least[variable as usize].is_none() {
                        least[variable as usize] = Some(first);
                        pending.extend(symmetries.iter().map(|images| images[variable as usize]));
                    }
                }
            }
            classes(least)
        };
        let mut all: Vec<Classes> =
            self.symmetries.chunks(1).chain([&self.symmetries[..]]).map(orbits).collect();
        all.retain(|classes| classes.iter().max().is_some_and(|&last| last as usize + 1 < classes.len()));
        all.sort_by_key(|classes| (classes.iter().max().copied(), classes.clone()));
        all.dedup();
        all
    }

    /// The chosen variables by their row and column.
    pub(super) fn by_place(&self, chosen: impl Iterator<Item = u32>) -> BTreeMap<(i32, i32), Vec<u32>> {
        let mut found: BTreeMap<_, Vec<u32>> = BTreeMap::new();
        for variable in chosen {
            if let Some(place) = self.places.get(variable as usize) {
                found.entry((place.row, place.column)).or_default().push(variable);
            }
        }
        found
    }
}
