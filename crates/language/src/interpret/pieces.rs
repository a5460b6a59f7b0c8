//! The sets of cells that a shape covers, or that a chess piece attacks.

use std::collections::BTreeSet;

use super::sets::Array;
use super::value::Value;
use super::{Interpreter, Run, Stop};
use crate::{MAX_EXPANSION, shapes};

impl Array {
    /// Each way to lay a shape, turned and flipped.
    fn placements(&self, mut shape: Vec<(i64, i64)>) -> BTreeSet<Vec<usize>> {
        let mut sets = BTreeSet::new();
        // Two reflections in turn make all eight symmetries.
        for is_diagonal in [true, false].repeat(4) {
            for (row, column) in &mut shape {
                (*row, *column) = if is_diagonal { (*column, *row) } else { (-*row, *column) };
            }
            shape.sort_unstable();
            for (place, first) in self.places.iter().zip(shape.first().into_iter().cycle()) {
                let cells =
                    shape.iter().map(|cell| self.at(place.0 + cell.0 - first.0, place.1 + cell.1 - first.1));
                sets.extend(cells.collect::<Option<Vec<usize>>>());
            }
        }
        sets
    }

    /// The cells that a piece reaches from a place. A hole stops a slide.
    fn attacked(&self, (leaps, slides): &(Vec<(i64, i64)>, bool), from: (i64, i64)) -> BTreeSet<usize> {
        let mut cells = BTreeSet::new();
        for (down, across) in leaps.iter().flat_map(|&(one, other)| [(one, other), (other, one)]) {
            for (down, across) in [(down, across), (-down, across), (down, -across), (-down, -across)] {
                let ray = (1..).map_while(|far| self.at(from.0 + far * down, from.1 + far * across));
                cells.extend(ray.take(if *slides { self.cells.len() } else { 1 }));
            }
        }
        cells
    }
}

impl<'a> Interpreter<'a> {
    /// The value of `placements` or `attacks`.
    pub(super) fn of_piece(&mut self, function: &str, arguments: &[Value<'a>]) -> Run<Value<'a>> {
        let [Value::Array(index), Value::Text(name), place @ ..] = arguments else {
            return Err(Stop::Meaningless);
        };
        let (place, array) = (self.integers(place)?, self.array(*index)?);
        let (area, mut sets) = (array.cells.len(), BTreeSet::new());
        match (function, shapes::shape(name), shapes::piece(name), place.as_slice()) {
            ("placements", Some(shape), _, []) => sets = array.placements(shape),
            ("attacks", _, Some(piece), &[row, column]) => {
                array.at(row, column).ok_or(Stop::NotAllowed)?;
                let attacked = array.attacked(&piece, (row, column));
                self.spend(8 + attacked.len())?;
                return Ok(Value::Set(attacked.into_iter().collect()));
            }
            ("attacks", _, Some(piece), []) => {
                for (&from, &one) in array.places.iter().zip(&array.cells) {
                    sets.extend(array.attacked(&piece, from).range(one + 1..).map(|&other| vec![one, other]));
                    if sets.len() > MAX_EXPANSION {
                        return Err(Stop::TooLarge);
                    }
                }
            }
            _ => return Err(Stop::Meaningless),
        }
        self.spend(area)?;
        self.spend(sets.iter().map(Vec::len).sum())?;
        Ok(Value::List(sets.into_iter().map(|set| Value::Set(set.into())).collect()))
    }
}
