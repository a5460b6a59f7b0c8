//! Families of sets of cells: rows, blocks, runs and the like.

use std::collections::BTreeMap;

use super::scope::{Compiler, Value, fits};
use crate::syntax::{Expression, Fault, Read};
use crate::{Array, Condition, Form, Local, MAX_LISTED_SUBSETS, MAX_MOVES, Shape};

const SIDES: [(i64, i64); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

impl<'a> Compiler<'a> {
    pub fn family(
        &mut self,
        at: &'a str,
        function: &str,
        arguments: &[Expression<'a>],
    ) -> Read<'a, Value<'a>> {
        let misused = || {
            Fault::new(at, format!("`{function}` is given the wrong arguments")).help(match function {
                "blocks" => {
                    "write `blocks(g, 2, 3)` for the blocks of 2 rows and 3 columns of a grid".to_owned()
                }
                "runs" | "subsets" => format!("write `{function}(a, 3)`, with a size of at least 1"),
                "neighbours" | "neighbors" => {
                    "write `neighbours(a, i)` or `neighbours(g, row, column)`".to_owned()
                }
                "abs" | "all" | "some" => format!("`{function}` takes one argument"),
                _ => format!("write `{function}(g)`, where g is a grid"),
            })
        };
        let (whole, rest) = arguments.split_first().ok_or_else(misused)?;
        let whole = self.value(whole)?;
        let mut numbers = Vec::new();
        for argument in rest {
            let value = self.value(argument)?;
            for number in self.numbers(argument.text, value)? {
                numbers.push(number.as_number().ok_or_else(|| super::value::varying(argument.text))?);
            }
        }
        let cells = self.cells_of(&whole).ok_or_else(misused)?;
        let row = || Array {
            name: String::new(),
            shape: Shape::Row,
            columns: cells.len(),
            places: cells.iter().copied().map(Some).collect(),
        };
        let is_local = function.starts_with("neighbo");
        let area = match (function, numbers.as_slice()) {
            ("blocks", &[height, width]) => height.saturating_mul(width),
            ("blocks", &[side]) => side.saturating_mul(side),
            ("runs", &[length]) => length,
            _ => 1,
        };
        let area = usize::try_from(area).unwrap_or(0);
        self.spend(
            at,
            if is_local { cells.len() / 16 } else { cells.len().saturating_mul(area.min(cells.len())) / 2 },
        )?;
        let loose = self.array(&whole).is_none().then(row);
        let array = loose.as_ref().or(self.array(&whole)).ok_or_else(misused)?;
        let is_grid = matches!(array.shape, Shape::Grid | Shape::Layer);
        let sets = match (function, numbers.as_slice()) {
            ("rows", []) => lines(array, |row, _| row),
            ("columns", []) => lines(array, |_, column| column),
            ("diagonals", []) if is_grid => {
                [lines(array, |row, column| column - row), lines(array, |row, column| row + column)].concat()
            }
            ("blocks", &[height @ (1..), width @ (1..)]) => blocks(array, height, width),
            ("blocks", &[side @ (1..)]) if is_grid => blocks(array, side, side),
            ("runs", &[length @ (2..)]) if is_grid => {
                [blocks(array, 1, length), blocks(array, length, 1)].concat()
            }
            ("runs", &[length @ (1..)]) => blocks(array, 1, length),
            ("crosses", []) => {
                let cross =
                    |(row, column, cell)| distinct(neighbours(array, row, column).into_iter().chain([cell]));
                array.located().map(cross).collect()
            }
            (_, &[row, column]) if is_local && is_grid => {
                return Ok(Value::Set(neighbours(array, row, column).into()));
            }
            (_, &[index]) if is_local && !is_grid => {
                return Ok(Value::Set(neighbours(array, 0, index).into()));
            }
            ("subsets", &[size @ (0..)]) => {
                let count = binomial(cells.len(), size as usize);
                if count > MAX_MOVES {
                    return Err(Fault::past_limit(
                        at,
                        "the number of subsets",
                        format_args!("at least {count}"),
                        MAX_MOVES,
                    )
                    .help("there is no limit where `subsets` stands alone in a binder with one name"));
                }
                self.spend(at, count.saturating_mul(size as usize))?;
                subsets(&cells, size as usize)
            }
            _ => return Err(misused()),
        };
        Ok(Value::List(sets.into_iter().map(|set| Value::Set(set.into())).collect()))
    }

    /// A subset with a choice for each cell, where there are too many subsets to list.
    pub fn chosen_subset(
        &mut self,
        at: &'a str,
        arguments: &[Expression<'a>],
        is_whole: bool,
    ) -> Read<'a, Option<Value<'a>>> {
        let [whole, size] = arguments else { return Ok(None) };
        let (whole, size) = (self.value(whole)?, self.constant(size)?);
        let many = |cells: &[u32]| {
            usize::try_from(size).is_ok_and(|size| binomial(cells.len(), size) > MAX_LISTED_SUBSETS)
        };
        let Some(cells) = self.cells_of(&whole).filter(|cells| is_whole && many(cells)) else {
            return Ok(None);
        };
        self.spend(at, 8 * cells.len())?;
        let members: Vec<(u32, u32)> =
            cells.iter().map(|&cell| (cell, self.local(Local::Chosen(String::new())))).collect();
        for &(_, chosen) in &members {
            self.needs.push(fits(at, crate::Span::between(0, 1).holds(&Form::variable(chosen)))?);
        }
        let count = Form::of(members.iter().map(|&(_, chosen)| (chosen, 1)).collect(), -size);
        self.needs.push(Condition::zero(fits(at, count)?));
        Ok(Some(Value::Subset(members.into())))
    }
}

/// The cells that share each value of `line`.
fn lines(array: &Array, line: impl Fn(i64, i64) -> i64) -> Vec<Vec<u32>> {
    let mut lines: BTreeMap<i64, Vec<u32>> = BTreeMap::new();
    array.located().for_each(|(row, column, cell)| lines.entry(line(row, column)).or_default().push(cell));
    lines.into_values().collect()
}

fn blocks(array: &Array, height: i64, width: i64) -> Vec<Vec<u32>> {
    let fitting = array.located().filter(|_| height <= array.rows() as i64 && width <= array.columns as i64);
    let block = |(top, left, _): (i64, i64, u32)| {
        (top..top + height)
            .flat_map(|row| (left..left + width).map(move |column| array.at(row, column)))
            .collect()
    };
    fitting.filter_map(block).collect()
}

fn neighbours(array: &Array, row: i64, column: i64) -> Vec<u32> {
    distinct(
        SIDES
            .iter()
            .filter_map(|(down, across)| array.at(row.checked_add(*down)?, column.checked_add(*across)?)),
    )
}

fn distinct(cells: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut cells: Vec<u32> = cells.collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The number of subsets of a size, or some number past [`MAX_MOVES`].
fn binomial(cells: usize, size: usize) -> usize {
    let Some(others) = cells.checked_sub(size) else { return 0 };
    let mut count: u64 = 1;
    for taken in 0..size.min(others) as u64 {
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
        let Some((index, &place)) = places.iter().enumerate().rfind(|&(index, &place)| place < index + spare)
        else {
            return subsets;
        };
        places.truncate(index);
        places.extend((place + 1..).take(size - index));
    }
}
