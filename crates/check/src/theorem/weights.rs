//! Weights that repeat. Every piece covers the same, so a tiled board's total is that times the number of pieces.
//!
//! Take from each cell, times a piece's size, what a piece covers. Then every piece covers 0, and so must the
//! board. If a `period` of whole rows or columns adds 0 too, that depends only on the letters' remainders.

use impasse_puzzle::Cell;
use impasse_puzzle::moves::{Effort, TooLarge};
use impasse_puzzle::theorem::{Colouring, Formula, Tilings};
use num_integer::Integer;

use super::pairs;
use crate::Rejection;

/// The most rows, and the most columns, of the weights.
const MAX_SIDE: usize = 64;

/// Weights under which every piece covers 0.
pub struct Totals {
    /// The weights, which repeat.
    pub cells: Vec<Vec<i128>>,
    /// The modulus of the sums, or 0.
    pub modulus: i128,
    sides: [i128; 2],
}

impl Totals {
    /// Those of a colouring, if every placement of these shapes respects it.
    pub fn of(colouring: &Colouring, shapes: &[Vec<Cell>], effort: &mut Effort) -> Result<Self, Rejection> {
        let Colouring { cells, each, modulus, .. } = colouring;
        let (rows, columns) = (cells.len(), cells.first().map_or(0, Vec::len));
        require!(
            rows <= MAX_SIDE
                && (1..=MAX_SIDE).contains(&columns)
                && cells.iter().all(|row| row.len() == columns),
            "the weights must be a rectangle with sides from 1 to {MAX_SIDE}"
        );
        let size = if *each == 0 { 1 } else { shapes.first().map_or(1, Vec::len) };
        require!(
            *each == 0 || shapes.iter().all(|shape| shape.len() == size),
            "pieces of different sizes must each cover 0"
        );
        let lowered = |&weight: &i32| size as i128 * i128::from(weight) - i128::from(*each);
        let totals = Self {
            cells: cells.iter().map(|row| row.iter().map(lowered).collect()).collect(),
            modulus: size as i128 * i128::from(*modulus),
            sides: [rows as i128, columns as i128],
        };
        for shape in shapes {
            effort.spend(4 * rows * columns * shape.len())?;
            for corner in 0..(rows * columns) as i128 {
                let (top, left) = corner.div_rem(&(columns as i128));
                let covered = shape
                    .iter()
                    .map(|cell| totals.weight(top + i128::from(cell.row), left + i128::from(cell.column)));
                require!(
                    totals.vanishes(covered.sum::<Result<_, _>>()?),
                    "a piece covers another sum than {each}"
                );
            }
        }
        Ok(totals)
    }

    fn weight(&self, row: i128, column: i128) -> Result<i128, TooLarge> {
        let [rows, columns] = self.sides;
        let row = self.cells.get(row.mod_floor(&rows) as usize).ok_or(TooLarge)?;
        row.get(column.mod_floor(&columns) as usize).copied().ok_or(TooLarge)
    }

    fn vanishes(&self, sum: i128) -> bool {
        sum.is_multiple_of(&self.modulus)
    }

    /// Whether so many more rows, or columns, always add 0.
    pub fn has_period(&self, period: u32) -> bool {
        let ([rows, columns], period) = (self.sides, i128::from(period));
        let column = |column: usize| self.cells.iter().filter_map(|row| row.get(column)).sum::<i128>();
        period > 0
            && period % rows == 0
            && period % columns == 0
            && self.cells.iter().all(|row| self.vanishes(period / columns * row.iter().sum::<i128>()))
            && (0..columns as usize).all(|place| self.vanishes(period / rows * column(place)))
    }

    /// Whether the board with these values of the letters covers 0. The weights have this period.
    pub fn fit(&self, tilings: &Tilings, values: &[i64], period: u32) -> Result<bool, TooLarge> {
        let [rows, columns] = self.sides;
        let [height, width] =
            tilings.sides.each_ref().map(|side| Ok(side.at(values)?.mod_floor(&period.into())));
        let (height, width) = (height?, width?);
        let mut total = 0;
        for (row, weights) in (0..).zip(&self.cells) {
            for (column, weight) in (0..).zip(weights) {
                total +=
                    weight * ((height - row + rows - 1) / rows) * ((width - column + columns - 1) / columns);
            }
        }
        for [row, column] in &tilings.removed {
            total -= self.weight(row.at(values)?, column.at(values)?)?;
        }
        Ok(self.vanishes(total))
    }
}

pub(super) fn scope(
    tilings: &Tilings,
    letters: usize,
    colouring: &Colouring,
    effort: &mut Effort,
) -> Result<Formula, Rejection> {
    let Colouring { notches, period, rules_out, .. } = colouring;
    let shapes = match notches {
        Some(notches) => pairs(tilings, notches, effort)?,
        None => tilings.shapes(),
    };
    let totals = Totals::of(colouring, &shapes, effort)?;
    require!(totals.has_period(*period), "{period} more rows or columns may change the board's total");
    let atoms = rules_out.atoms();
    let has_period = |atom: &&Formula| matches!(atom, Formula::Remainder { modulus, .. } if u32::is_multiple_of(*period, *modulus));
    require!(
        atoms.iter().all(has_period),
        "what the weights rule out must depend only on remainders modulo {period}"
    );

    let classes = (*period as usize).checked_pow(letters as u32).ok_or(TooLarge)?;
    let places: usize = colouring.cells.iter().map(Vec::len).sum();
    effort.spend(classes.saturating_mul(8 + 4 * places + 8 * atoms.len()))?;
    for class in 0..classes {
        let values = Vec::from_iter(
            (0..letters as u32)
                .map(|letter| (class / (*period as usize).pow(letter) % *period as usize) as i64),
        );
        require!(
            !rules_out.holds(&values)? || !totals.fit(tilings, &values, *period)?,
            "the total fits a board that is said to be ruled out"
        );
    }
    Ok(rules_out.clone())
}
