//! A weighting. Adding up any tiling piece by piece would give the board a total that it does not have.
//!
//! Weights have 64 bits and there are at most 2^24 cells or copies, so no sum leaves 128 bits.

use impasse_puzzle::tile::{Puzzle, Weights};
use impasse_puzzle::{Board, Cell};
use num_integer::Integer;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{names, tally};
use crate::Rejection;

/// The most sums that are formed to list the totals that ranges of counts allow.
const MAX_SUMS: usize = 2_000_000;

/// `kept` says, for the number of each placement in order, whether a tiling might have it.
pub(super) fn check(
    puzzle: &Puzzle,
    weights: &Weights,
    kept: impl Fn(usize) -> bool,
) -> Result<(), Rejection> {
    let cells = flatten(&puzzle.board, weights)?;
    require!(weights.pieces.len() == puzzle.pieces.len(), "`pieces` needs one value for each piece");
    let modulus = i128::from(weights.modulus);
    let mut numbers = 0..;
    puzzle.each_placement(|piece, places| {
        let covered: i128 =
            places.iter().filter_map(|&place| cells.get(place)).map(|&weight| i128::from(weight)).sum();
        let value = i128::from(weights.pieces.get(piece).copied().unwrap_or(0));
        let respects = if modulus == 0 {
            covered >= value
        } else {
            covered == value || (covered - value) % modulus == 0
        };
        let dropped = numbers.next().is_some_and(|number| !kept(number));
        require!(
            respects || dropped,
            "piece {piece} on {} covers {covered}, but its value is {value}",
            names(puzzle, places)
        );
        Ok(())
    })?;

    let mut limited = Vec::new();
    for (number, (piece, &value)) in puzzle.pieces.iter().zip(&weights.pieces).enumerate() {
        match piece.count.limits() {
            Some((least, most)) => limited.push((i128::from(value), i128::from(least), i128::from(most))),
            None => {
                require!(value == 0, "piece {number} may be used any number of times, so its value must be 0")
            }
        }
    }
    let total: i128 = cells.iter().map(|&weight| i128::from(weight)).sum();
    if modulus == 0 {
        let least: i128 = limited.iter().map(|(value, least, most)| (value * least).min(value * most)).sum();
        require!(
            total < least,
            "the board's total, {total}, is not below the {least} that the pieces cover at least"
        );
    } else {
        let fixed: i128 = limited.iter().map(|(value, least, _)| value * least).sum();
        let optional = residues(limited.iter().map(|(value, least, most)| (*value, most - least)), modulus)?;
        let met = optional.contains(&(total - fixed).rem_euclid(modulus));
        require!(!met, "the pieces can cover the board's total, {total}, modulo {modulus}");
    }
    tally::check(puzzle, weights, kept, &[])
}

/// The weights by [`Board::index`], with 0 for holes.
pub(super) fn flatten(board: &Board, weights: &Weights) -> Result<Vec<i64>, Rejection> {
    let is_shaped = weights.cells.len() == board.rows() as usize
        && weights.cells.iter().all(|row| row.len() == board.columns() as usize);
    require!(is_shaped, "`cells` does not have the board's rows and columns");
    let mut cells = Vec::with_capacity(board.places());
    for (place, weight) in weights.cells.iter().flatten().enumerate() {
        require!(
            weight.is_some() == board.has_index(place),
            "`cells` must have a number for each cell and null for each hole, but not at {}",
            board.name(board.cell_at(place))
        );
        cells.push(weight.unwrap_or(0));
    }
    if let Some([rows, columns]) = weights.period {
        require!(rows > 0 && columns > 0, "a period cannot be 0");
        let mut pattern = FxHashMap::default();
        for cell in board.cells() {
            let first =
                *pattern.entry(Cell::new(cell.row % rows, cell.column % columns)).or_insert(weights.of(cell));
            require!(first == weights.of(cell), "the weight of {} breaks the period", board.name(cell));
        }
    }
    Ok(cells)
}

/// Every sum, modulo `modulus`, of each value taken from 0 to so many times.
fn residues(
    options: impl Iterator<Item = (i128, i128)>,
    modulus: i128,
) -> Result<FxHashSet<i128>, Rejection> {
    let mut sums = FxHashSet::from_iter([0]);
    let mut formed = 0;
    for (value, times) in options {
        let mut newest: Vec<i128> = sums.iter().copied().collect();
        for _ in 0..times {
            formed += newest.len();
            require!(formed <= MAX_SUMS, "the ranges of counts allow more totals than are checked");
            newest = newest
                .iter()
                .map(|sum| (sum + value).mod_floor(&modulus))
                .filter(|&sum| sums.insert(sum))
                .collect();
            if newest.is_empty() {
                break;
            }
        }
    }
    Ok(sums)
}
