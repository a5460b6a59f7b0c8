//! Arrays, their indices, and the families of sets of their cells.

use std::collections::{BTreeMap, BTreeSet};

use super::value::{Number, Value};
use super::{Interpreter, Run, Stop, fit};
use crate::syntax::Expression;
use crate::{Shape, World};

/// Cells in rows and columns. A row or a ring has one row.
#[derive(Debug, Clone)]
pub(super) struct Array {
    pub shape: Shape,
    pub is_triangular: bool,
    pub columns: i64,
    /// The row and column of each cell, in reading order.
    pub places: Vec<(i64, i64)>,
    pub cells: Vec<usize>,
}

impl Array {
    pub fn new(shape: Shape, columns: i64, cells: impl IntoIterator<Item = usize>) -> Self {
        let cells: Vec<usize> = cells.into_iter().collect();
        let places = (0..cells.len() as i64).map(|place| (place / columns, place % columns)).collect();
        Self { shape, is_triangular: false, columns, places, cells }
    }

    pub fn is_grid(&self) -> bool {
        matches!(self.shape, Shape::Grid | Shape::Layer)
    }

    pub fn at(&self, row: i64, column: i64) -> Option<usize> {
        let column = if self.shape == Shape::Ring { column.rem_euclid(self.columns) } else { column };
        self.cells.get(self.places.binary_search(&(row, column)).ok()?).copied()
    }

    /// The cells that share each value of `line`.
    fn lines(&self, line: impl Fn(i64, i64) -> i64) -> Vec<Vec<usize>> {
        let mut lines: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
        for (&(row, column), &cell) in self.places.iter().zip(&self.cells) {
            lines.entry(line(row, column)).or_default().push(cell);
        }
        lines.into_values().collect()
    }

    fn blocks(&self, height: i64, width: i64) -> Vec<Vec<usize>> {
        let block = |&(top, left): &(i64, i64)| {
            let rows =
                (0..height).map(|down| (0..width).map(move |across| self.at(top + down, left + across)));
            rows.flatten().collect()
        };
        if width > self.columns { Vec::new() } else { self.places.iter().filter_map(block).collect() }
    }

    /// The cells that touch a place, and if `with_centre` its own.
    fn around(&self, row: i64, column: i64, with_centre: bool) -> Vec<usize> {
        let mut steps = vec![(-1, 0), (0, -1), (0, 1), (1, 0)];
        steps.extend(with_centre.then_some((0, 0)));
        if self.is_triangular {
            steps.extend([(-1, -1), (1, 1)]);
        }
        let cell = |(down, across)| self.at(row.checked_add(down)?, column.checked_add(across)?);
        steps.into_iter().filter_map(cell).collect::<BTreeSet<_>>().into_iter().collect()
    }
}

impl<'a> Interpreter<'a> {
    pub(super) fn array(&self, index: usize) -> Run<&Array> {
        self.arrays.get(index).ok_or(Stop::Meaningless)
    }

    /// The cells that some values stand for.
    pub(super) fn cells(&mut self, values: &[Value<'a>]) -> Run<Vec<usize>> {
        let cell = |part| if let Value::Cell(cell) = part { Ok(cell) } else { Err(Stop::Meaningless) };
        self.parts(values)?.into_iter().map(cell).collect()
    }

    /// A cell, or a slice. No move is allowed that uses an index off its array.
    pub(super) fn indexed(&mut self, name: &str, indices: &[Expression<'a>]) -> Run<Value<'a>> {
        let mut axes = Vec::new();
        for index in self.values(indices)? {
            if let Value::Tuple(members) = index { axes.extend(members.to_vec()) } else { axes.push(index) }
        }
        let mut numbers = Vec::new();
        for axis in &axes {
            numbers.push(self.integers(std::slice::from_ref(axis))?);
        }
        let places: Vec<(i64, i64)> = match numbers.as_slice() {
            [columns] => columns.iter().map(|&column| (0, column)).collect(),
            [rows, columns] => {
                self.spend(rows.len().saturating_mul(columns.len()))?;
                rows.iter().flat_map(|&row| columns.iter().map(move |&column| (row, column))).collect()
            }
            _ => return Err(Stop::Meaningless),
        };
        if let ("board", World::Plane, &[place]) = (name, self.world, places.as_slice()) {
            return Ok(Value::Number(Number::varying(self.shown_at(place)?)));
        }
        let cell = |&(row, column): &(i64, i64)| match self.known(name) {
            Some(Value::Array(index)) => self.array(*index)?.at(row, column).ok_or(Stop::NotAllowed),
            Some(Value::Set(cells)) => cells.get(super::index(column)).copied().ok_or(Stop::NotAllowed),
            _ => Err(Stop::Meaningless),
        };
        let is_slice = axes.iter().any(|axis| matches!(axis, Value::List(_)));
        Ok(match places.iter().map(cell).collect::<Run<Vec<_>>>()?.as_slice() {
            &[cell] if !is_slice => Value::Cell(cell),
            cells => Value::Set(cells.into()),
        })
    }

    /// The numbers that some values stand for, where a move cannot do without them.
    pub(super) fn integers(&mut self, values: &[Value<'a>]) -> Run<Vec<i64>> {
        self.numbers(values)?.into_iter().map(|number| fit(number.defined()?)).collect()
    }

    pub(super) fn family(&mut self, function: &str, arguments: &[Expression<'a>]) -> Run<Value<'a>> {
        let arguments = self.values(arguments)?;
        if matches!(function, "attacks" | "placements") {
            return self.of_piece(function, &arguments);
        }
        let (whole, numbers) = arguments.split_first().ok_or(Stop::Meaningless)?;
        let numbers = self.integers(numbers)?;
        let array = if let Value::Array(index) = whole {
            self.array(*index)?
        } else {
            let cells = self.cells(std::slice::from_ref(whole))?;
            &Array::new(Shape::Row, cells.len() as i64, cells)
        };
        let one = |row, column| Ok(Value::Set(array.around(row, column, false).into()));
        let sets = match (function, numbers.as_slice()) {
            ("neighbours" | "neighbors", &[index]) => return one(0, index),
            ("neighbours" | "neighbors", &[row, column]) => return one(row, column),
            ("crosses", []) => {
                array.places.iter().map(|&(row, column)| array.around(row, column, true)).collect()
            }
            ("rows", []) => array.lines(|row, _| row),
            ("columns", []) => array.lines(|_, column| column),
            ("diagonals", []) => {
                [array.lines(|row, column| column - row), array.lines(|row, column| row + column)].concat()
            }
            ("blocks", &[height, width]) => array.blocks(height, width),
            ("blocks", &[side]) => array.blocks(side, side),
            ("runs", &[1]) => array.blocks(1, 1),
            ("runs", &[length]) => [array.blocks(1, length), array.blocks(length, 1)].concat(),
            ("subsets", &[size]) if has_subsets(array.cells.len(), size, crate::MAX_MOVES) => {
                return Err(Stop::TooLarge);
            }
            ("subsets", &[size]) => subsets(&array.cells, super::index(size)),
            _ => return Err(Stop::Meaningless),
        };
        self.spend(sets.iter().map(Vec::len).sum())?;
        Ok(Value::List(sets.into_iter().map(|set| Value::Set(set.into())).collect()))
    }
}

/// Whether so many cells have more than `most` subsets of a size.
pub(super) fn has_subsets(cells: usize, size: i64, most: usize) -> bool {
    let (cells, mut count) = (cells as i64, 1);
    (0..size.min(cells.saturating_sub(size))).any(|taken| {
        count = count * (cells - taken) / (taken + 1);
        count > most as i64
    })
}

/// In dictionary order.
fn subsets(cells: &[usize], size: usize) -> Vec<Vec<usize>> {
    let (mut subsets, mut places, mut next) = (Vec::new(), Vec::new(), 0);
    loop {
        if places.len() == size {
            subsets.push(places.iter().filter_map(|&place| cells.get(place).copied()).collect());
        } else if size - places.len() <= cells.len() - next {
            places.push(next);
            next += 1;
            continue;
        }
        let Some(last) = places.pop() else { return subsets };
        next = last + 1;
    }
}
