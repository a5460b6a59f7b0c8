//! Gomory's tour: a rectangle of even area, both sides 2 or more, less one cell of each colour.
//!
//! A closed tour of the rectangle alternates colours, so the two holes cut it into stretches of even
//! length, and dominoes laid along the tour cover them. It takes linear time.

use impasse_puzzle::tile::{Placement, Tiling};
use impasse_puzzle::{Board, Cell};

use super::layout::in_order;

/// The tiling by piece number `domino` with its tour, if the board is of that kind.
pub(crate) fn tiling(board: &Board, domino: usize) -> Option<Tiling> {
    let (rows, columns) = (board.rows(), board.columns());
    let [one, other] = board.holes().take(3).collect::<Vec<_>>()[..] else { return None };
    if rows < 2
        || columns < 2
        || board.places() % 2 == 1
        || (one.row + one.column + other.row + other.column) % 2 == 0
    {
        return None;
    }
    let tour = if rows % 2 == 0 {
        comb(rows, columns, Cell::new)
    } else {
        comb(columns, rows, |column, row| Cell::new(row, column))
    };
    let start = tour.iter().position(|&cell| cell == one)?;
    let cells: Vec<Cell> =
        tour[start..].iter().chain(&tour[..start]).copied().filter(|&cell| board.contains(cell)).collect();
    let lay =
        |pair: &[Cell]| Placement { piece: domino, cells: vec![pair[0].min(pair[1]), pair[0].max(pair[1])] };
    Some(Tiling { tour: Some(tour), ..in_order(cells.chunks_exact(2).map(lay).collect()) })
}

/// Back and forth along an even number of lines, sparing the first cell of each for the way home.
fn comb(lines: u32, length: u32, cell: impl Fn(u32, u32) -> Cell) -> Vec<Cell> {
    let out = (0..lines).flat_map(|line| {
        (1..length).map(move |along| (line, if line % 2 == 0 { along } else { length - along }))
    });
    out.chain((0..lines).rev().map(|line| (line, 0))).map(|(line, along)| cell(line, along)).collect()
}
