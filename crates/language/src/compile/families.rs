//! Families of sets of cells: rows, blocks, runs and the like.

use std::collections::{BTreeMap, BTreeSet};

use super::scope::{Compiler, Value};
use crate::syntax::{Expression, Read};
use crate::{Array, Condition, FIRST_LOCAL, Form, Local, MAX_LISTED_SUBSETS, MAX_MOVES, Shape, Span};

/// The steps to a cell's neighbours. The last two are only on a triangular board.
const SIDES: [(i64, i64); 6] = [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (1, 1)];

impl<'a> Compiler<'a> {
    pub fn family(&mut self, function: &str, arguments: &[Expression<'a>]) -> Read<'a, Value<'a>> {
        let is_local = function.starts_with("neighbo");
        let form = match function {
            "blocks" => "(g, 2, 3)` for the blocks of 2 rows and 3 columns of a grid",
            "runs" | "subsets" => "(a, 3)`, with a size of at least 1",
            _ if is_local => "(a, i)`, or on a grid give the row and the column",
            _ => "(g)`, where g is a grid",
        };
        let misused = || fault!(None, "`{function}` is given the wrong arguments"; "write `{function}{form}");
        let (whole, rest) = arguments.split_first().ok_or_else(misused)?;
        let whole = self.value(whole)?;
        let numbers =
            rest.iter().map(|number| self.constants(number)).collect::<Read<'a, Vec<_>>>()?.concat();
        let cells = self.cells_of(&whole)?.ok_or_else(misused)?;
        let area = match (function, numbers.as_slice()) {
            ("blocks", &[height, width]) => height.saturating_mul(width),
            ("blocks", &[side]) => side.saturating_mul(side),
            ("runs", &[length]) => length,
            _ => 1,
        };
        self.widest = self.widest.max(area);
        let area = area.clamp(0, cells.len() as i64) as usize;
        self.spend(if is_local { cells.len() / 16 } else { cells.len().saturating_mul(area) / 2 })?;
        let array = match self.array(&whole) {
            Some(array) => array,
            None => {
                let places = cells.iter().copied().map(Some).collect();
                &Array { name: String::new(), shape: Shape::Row, columns: cells.len(), places }
            }
        };
        let sides = SIDES.iter().take(if self.is_triangular && array.shape == Shape::Layer { 6 } else { 4 });
        let around = |row: i64, column: i64, centre: Option<u32>| -> Vec<u32> {
            let side = |&(down, across)| array.at(row.checked_add(down)?, column.checked_add(across)?);
            sides.clone().filter_map(side).chain(centre).collect::<BTreeSet<u32>>().into_iter().collect()
        };
        let sets = match (function, numbers.as_slice(), array.is_grid()) {
            (_, &[row, column], true) if is_local => return Ok(Value::Set(around(row, column, None).into())),
            (_, &[index], false) if is_local => return Ok(Value::Set(around(0, index, None).into())),
            ("crosses", [], _) => {
                array.located().map(|(row, column, cell)| around(row, column, Some(cell))).collect()
            }
            ("rows", [], _) => lines(array, |row, _| row),
            ("columns", [], _) => lines(array, |_, column| column),
            ("diagonals", [], true) => {
                [lines(array, |row, column| column - row), lines(array, |row, column| row + column)].concat()
            }
            ("blocks", &[height @ (1..), width @ (1..)], _) => blocks(array, height, width),
            ("blocks", &[side @ (1..)], true) => blocks(array, side, side),
            ("runs", &[length @ (2..)], true) => {
                [blocks(array, 1, length), blocks(array, length, 1)].concat()
            }
            ("runs", &[length @ (1..)], _) => blocks(array, 1, length),
            ("subsets", &[size @ (0..)], _) => {
                let count = binomial(cells.len(), size);
                require!(count <= MAX_MOVES, None,
                    "the number of subsets is at least {count}, past the limit of {MAX_MOVES}";
                    "there is no limit where `subsets` stands alone in a binder with one name");
                let size = usize::try_from(size).unwrap_or(usize::MAX);
                self.spend(count.saturating_mul(size))?;
                subsets(&cells, size)
            }
            _ => return Err(misused()),
        };
        Ok(Value::List(sets.into_iter().map(|set| Value::Set(set.into())).collect()))
    }

    /// A subset with a choice for each cell, where there are too many subsets to list.
    pub fn chosen_subset(&mut self, arguments: &[Expression<'a>]) -> Read<'a, Option<Value<'a>>> {
        let [whole, size] = arguments else { return Ok(None) };
        let (whole, size) = (self.value(whole)?, self.constant(size)?);
        let cells = self.cells_of(&whole)?.filter(|cells| binomial(cells.len(), size) > MAX_LISTED_SUBSETS);
        let Some(cells) = cells else { return Ok(None) };
        self.spend(8 * cells.len())?;
        let first = FIRST_LOCAL + self.locals.len() as u32;
        for _ in &cells {
            let chosen = self.local(Local::Chosen(String::new()));
            self.need(Span::between(0, 1).holds(&chosen)?);
        }
        let terms = (first..).take(cells.len()).map(|chosen| (chosen, 1));
        self.need(Condition::zero(Form::of(terms.collect(), -size)?));
        Ok(Some(Value::Subset(cells.into(), first)))
    }
}

/// The cells that share each value of `line`.
fn lines(array: &Array, line: impl Fn(i64, i64) -> i64) -> Vec<Vec<u32>> {
    let mut lines: BTreeMap<i64, Vec<u32>> = BTreeMap::new();
    array.located().for_each(|(row, column, cell)| lines.entry(line(row, column)).or_default().push(cell));
    lines.into_values().collect()
}

fn blocks(array: &Array, height: i64, width: i64) -> Vec<Vec<u32>> {
    if height > array.rows() as i64 || width > array.columns as i64 {
        return Vec::new();
    }
    let block = |(top, left, _): (i64, i64, u32)| {
        (top..top + height)
            .flat_map(|row| (left..left + width).map(move |column| array.at(row, column)))
            .collect()
    };
    array.located().filter_map(block).collect()
}

/// The number of subsets of a size, or some number past [`MAX_MOVES`].
fn binomial(cells: usize, size: i64) -> usize {
    let Some(others) = usize::try_from(size).ok().and_then(|size| cells.checked_sub(size)) else { return 0 };
    let mut count: u64 = 1;
    for taken in 0..others.min(cells - others) as u64 {
        count = count * (cells as u64 - taken) / (taken + 1);
        if count > MAX_MOVES as u64 {
            return MAX_MOVES + 1;
        }
    }
    count as usize
}

/// The subsets of a size, in dictionary order.
fn subsets(cells: &[u32], size: usize) -> Vec<Vec<u32>> {
    let Some(spare) = cells.len().checked_sub(size) else { return Vec::new() };
    let (mut places, mut subsets): (Vec<usize>, _) = ((0..size).collect(), Vec::new());
    loop {
        subsets.push(places.iter().filter_map(|&place| cells.get(place).copied()).collect());
        let movable = places.iter().enumerate().rfind(|&(index, &place)| place < index + spare);
        let Some((index, &place)) = movable else { return subsets };
        places.truncate(index);
        places.extend((place + 1..).take(size - index));
    }
}
