//! The sets of cells that a shape covers, or that a chess piece attacks.

use std::collections::BTreeSet;

use super::scope::{Compiler, Value};
use crate::syntax::{Expression, Read};
use crate::{Array, shapes};

/// A step under each turn and reflection.
fn turned((down, across): (i64, i64)) -> [(i64, i64); 8] {
    let (up, back) = (-down, -across);
    [
        (down, across),
        (across, up),
        (up, back),
        (back, down),
        (across, down),
        (down, back),
        (back, up),
        (up, across),
    ]
}

fn listed<'a>(sets: BTreeSet<Vec<u32>>) -> Value<'a> {
    Value::List(sets.into_iter().map(|set| Value::Set(set.into())).collect())
}

impl<'a> Compiler<'a> {
    /// The grid that is the first argument, and the text that is the second.
    fn grid_and_text(&mut self, form: &str, arguments: &[Expression<'a>]) -> Read<'a, (Array, &'a str)> {
        let misused = || fault!(None, "this needs a grid, and then a name in quotes"; "write `{form}`");
        let [whole, name, ..] = arguments else { return Err(misused()) };
        let whole = self.value(whole)?;
        let grid = self.array(&whole).filter(|array| array.is_grid()).cloned().ok_or_else(misused)?;
        Ok((grid, self.text(name)?))
    }

    pub fn placements(&mut self, arguments: &[Expression<'a>]) -> Read<'a, Value<'a>> {
        const FORM: &str = "placements(g, \"L3\")";
        let (grid, name) = self.grid_and_text(FORM, arguments)?;
        require!(arguments.len() == 2, None, "`placements` takes two arguments"; "write `{FORM}`");
        let Some(shape) = shapes::shape(name) else {
            refuse!(name, "there is no shape `{name}`";
                "name one, as in \"L3\", give a size, as in \"2x3\", or draw it, as in \"###/.#.\"")
        };
        self.spend(grid.places.len().saturating_mul(shape.len()).saturating_mul(8))?;
        let mut sets = BTreeSet::new();
        for turn in 0..8 {
            let steps: Vec<(i64, i64)> =
                shape.iter().filter_map(|&cell| turned(cell).get(turn).copied()).collect();
            let Some(&(top, left)) = steps.first() else { continue };
            for (row, column, _) in grid.located() {
                let cells =
                    steps.iter().map(|(down, across)| grid.at(row + down - top, column + across - left));
                sets.extend(cells.collect::<Option<BTreeSet<u32>>>().map(Vec::from_iter));
            }
        }
        Ok(listed(sets))
    }

    pub fn attacks(&mut self, arguments: &[Expression<'a>]) -> Read<'a, Value<'a>> {
        const FORM: &str = "attacks(g, \"knight\")`, or for one cell `attacks(g, \"knight\", r, c)";
        let (grid, name) = self.grid_and_text(FORM, arguments)?;
        let Some((leaps, slides)) = shapes::piece(name) else {
            refuse!(name, "there is no piece `{name}`"; "the pieces are bishop, rook, queen, king, knight and leaper:A,B")
        };
        let mut place = Vec::new();
        for number in arguments.iter().skip(2) {
            place.extend(self.constants(number)?);
        }
        let range = if slides { grid.rows().max(grid.columns) } else { 1 };
        let attacked = |row: i64, column: i64| -> BTreeSet<u32> {
            let grid = &grid;
            let line = move |(down, across): (i64, i64)| {
                (1..=range as i64).map_while(move |far| grid.at(row + far * down, column + far * across))
            };
            leaps.iter().copied().flat_map(turned).flat_map(line).collect()
        };
        match *place.as_slice() {
            [row, column] => {
                self.spend(8 * range + grid.places.len() / 16)?;
                let off = || fault!(None, "there is no cell at {place:?}"; "indices count from 0").voiding();
                grid.at(row, column).ok_or_else(off)?;
                Ok(Value::Set(attacked(row, column).into_iter().collect()))
            }
            [] => {
                self.spend(grid.places.len().saturating_mul(16 * range))?;
                let pairs = grid.located().flat_map(|(row, column, cell)| {
                    attacked(row, column).into_iter().map(move |other| vec![cell.min(other), cell.max(other)])
                });
                Ok(listed(pairs.collect()))
            }
            _ => refuse!(None, "`attacks` is given the wrong arguments"; "write `{FORM}`"),
        }
    }
}
