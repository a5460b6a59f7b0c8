//! The sets of cells that a shape covers, or that a chess piece attacks.

use std::collections::BTreeSet;

use super::sets::Array;
use super::value::Value;
use super::{Interpreter, Run, Stop};
use crate::shapes;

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

    /// Whether a piece goes from one place to another. A hole stops a slide.
    fn is_attack(&self, (leaps, slides): &(Vec<(i64, i64)>, bool), from: (i64, i64), to: (i64, i64)) -> bool {
        let (down, across) = (to.0 - from.0, to.1 - from.1);
        let far = if *slides { down.abs().max(across.abs()) } else { 1 };
        let fits = |&(one, other): &(i64, i64)| {
            [(one * far, other * far), (other * far, one * far)].contains(&(down.abs(), across.abs()))
        };
        let is_cell =
            |step| self.at(from.0 + step * down.signum(), from.1 + step * across.signum()).is_some();
        from != to && leaps.iter().any(fits) && (1..far).all(is_cell)
    }
}

impl<'a> Interpreter<'a> {
    /// The value of `placements` or `attacks`.
    pub(super) fn of_piece(&mut self, function: &str, arguments: &[Value<'a>]) -> Run<Value<'a>> {
        let [Value::Array(index), Value::Text(name), place @ ..] = arguments else {
            return Err(Stop::Meaningless);
        };
        let (place, array) = (self.integers(place)?, self.array(*index)?.clone());
        let located = || array.places.iter().copied().zip(array.cells.iter().copied());
        self.spend(array.cells.len())?;
        let sets = match (function, shapes::shape(name), shapes::piece(name), place.as_slice()) {
            ("placements", Some(shape), _, []) => array.placements(shape),
            ("attacks", _, Some(piece), &[row, column]) => {
                array.at(row, column).ok_or(Stop::NotAllowed)?;
                let attacked = located().filter(|&(to, _)| array.is_attack(&piece, (row, column), to));
                return Ok(Value::Set(attacked.map(|(_, cell)| cell).collect()));
            }
            ("attacks", _, Some(piece), []) => {
                self.spend(array.cells.len().saturating_mul(array.cells.len()) / 8)?;
                let pairs = located().flat_map(|one| located().map(move |other| (one, other)));
                let pairs =
                    pairs.filter(|(one, other)| one.1 < other.1 && array.is_attack(&piece, one.0, other.0));
                pairs.map(|(one, other)| vec![one.1, other.1]).collect()
            }
            _ => return Err(Stop::Meaningless),
        };
        self.spend(sets.iter().map(Vec::len).sum())?;
        Ok(Value::List(sets.into_iter().map(|set| Value::Set(set.into())).collect()))
    }
}
