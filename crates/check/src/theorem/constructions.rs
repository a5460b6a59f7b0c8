//! Tilings of whole families of boards.
//!
//! Where the pieces that cross one line are those that cross a later line, moved back, the pieces that begin
//! between the two lines fit against a copy of themselves, and what is before them fits what is after. So
//! they may be repeated or left out. Doing that keeps any other such pair of lines, in either direction.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Effort, TooLarge};
use impasse_puzzle::theorem::{Block, Construction, Formula, Linear, Tilings};
use impasse_puzzle::tile::{Count, Piece, Puzzle, Symmetry, Tiling};
use impasse_puzzle::{Cell, Invalid};

use super::resembles;
use crate::{Rejection, tile};

pub(super) fn scope(
    tilings: &Tilings,
    blocks: &[Block],
    constructions: &[Construction],
    effort: &mut Effort,
) -> Result<Formula, Rejection> {
    let mut pieces = tilings.pieces.clone();
    for Block { size, tiling } in blocks {
        let puzzle = tiled(tilings, *size, &[], &tilings.pieces, tiling, effort)?;
        pieces.push(Piece::new(puzzle.board, Count::Any));
    }
    let symmetries = tilings.symmetries_like(Symmetry::IDENTITY);
    let mut scopes = Vec::new();
    for Construction { boards, cuts, tiling } in constructions {
        require!(boards.is_well_formed(), "a pattern must have a removed cell between each two runs");
        let length = |run: impasse_puzzle::theorem::Run| u32::from(run.least) + u32::from(run.step);
        let (size, holes) = boards.board(length).ok_or(TooLarge)?;
        tiled(tilings, size, &holes, &pieces, tiling, effort)?;
        for (axis, ((runs, cuts), starts)) in
            boards.runs.iter().zip(cuts).zip(boards.starts(length)).enumerate()
        {
            require!(cuts.len() == runs.len(), "there must be a cut for each run");
            for ((run, &cut), start) in runs.iter().zip(cuts).zip(starts) {
                require!(cut <= run.least, "a band must lie within its run");
                let first = start + u32::from(cut);
                let are_alike =
                    crossing(tiling, axis, first) == crossing(tiling, axis, first + u32::from(run.step));
                require!(are_alike, "pieces cross the two edges of a band in different ways");
            }
        }
        scopes.push(resembles(tilings, boards, &symmetries, None, effort)?);
    }
    Ok(Formula::any(scopes))
}

/// Accepts only a tiling of a rectangle less some cells.
fn tiled(
    tilings: &Tilings,
    size: [u32; 2],
    holes: &[Cell],
    pieces: &[Piece],
    tiling: &Tiling,
    effort: &mut Effort,
) -> Result<Puzzle, Rejection> {
    let places = size.iter().fold(1_usize, |places, &side| places.saturating_mul(side as usize));
    effort.spend(places.saturating_mul(32))?;
    effort.spend(pieces.iter().map(|piece| 32 * piece.shape.places()).sum())?;
    let puzzle = tilings.puzzle(size, holes).map_err(|error: Invalid| Rejection::new(error.message))?;
    let puzzle = Puzzle { pieces: pieces.to_vec(), ..puzzle };
    tile::check_tiling(&puzzle, tiling)?;
    Ok(puzzle)
}

/// The placements with cells on both sides of the edge before a line, each as its cells, measured from that line.
fn crossing(tiling: &Tiling, axis: usize, line: u32) -> BTreeSet<BTreeSet<(i64, u32)>> {
    let measured = |cell: &Cell| {
        let (along, across) = if axis == 0 { (cell.row, cell.column) } else { (cell.column, cell.row) };
        (i64::from(along) - i64::from(line), across)
    };
    let crosses = |cells: &&Vec<Cell>| {
        cells.iter().any(|cell| measured(cell).0 < 0) && cells.iter().any(|cell| measured(cell).0 >= 0)
    };
    let placements = tiling.placements.iter().map(|placement| &placement.cells);
    placements.filter(crosses).map(|cells| cells.iter().map(measured).collect()).collect()
}

/// Gomory's argument. A rectangle of even area with no side 1 has a closed tour, whose colours alternate. Two
/// removed cells of different colours cut it into stretches of even length, and dominoes cover those.
pub(super) fn tour(tilings: &Tilings) -> Result<Formula, Rejection> {
    let shapes = tilings.shapes();
    let has_domino = |end: Cell| shapes.contains(&vec![Cell::new(0, 0), end]);
    let ([rows, columns], [[top, left], [bottom, right]]) = (&tilings.sides, tilings.removed.as_slice())
    else {
        return Err(Rejection::new("a tour goes with a rectangle that has lost two cells"));
    };
    require!(
        has_domino(Cell::new(0, 1)) && has_domino(Cell::new(1, 0)),
        "a tour needs dominoes that lie both ways"
    );
    let colours =
        Linear(impasse_puzzle::moves::Form::sum([top, left, bottom, right].map(|place| (1, &place.0)))?);
    let is_even = Formula::any([rows.leaves(0, 2)?, columns.leaves(0, 2)?]);
    Ok(Formula::all([rows.at_least(2)?, columns.at_least(2)?, is_even, colours.leaves(1, 2)?]))
}
