//! A tiling: each placement is its piece, each cell is covered once, and the counts are right.

use impasse_puzzle::tile::{Puzzle, Tiling};
use impasse_puzzle::{Board, Cell};
use rustc_hash::FxHashMap;

use crate::Rejection;

pub(crate) fn check(puzzle: &Puzzle, tiling: &Tiling) -> Result<(), Rejection> {
    let board = &puzzle.board;
    let mut pieces: Vec<_> =
        puzzle.pieces.iter().map(|piece| ((piece, piece.ways(puzzle.turns)), 0_u64)).collect();
    let mut bare = board.clone();
    for (number, placement) in tiling.placements.iter().enumerate() {
        let Some(((piece, ways), used)) = pieces.get_mut(placement.piece) else {
            return Err(Rejection::new(format!("there is no piece {}", placement.piece)));
        };
        *used += 1;
        for &cell in &placement.cells {
            require!(
                board.contains(cell),
                "placement {number} covers {}, which is not on the board",
                board.name(cell)
            );
            require!(bare.contains(cell), "{} is covered twice", board.name(cell));
            bare.remove(cell);
        }
        let is_a_way = if puzzle.is_plain(piece) {
            ways.contains(&board.grid().normalised(placement.cells.iter().map(|&cell| board.spot(cell))))
        } else {
            let mut places: Vec<usize> =
                placement.cells.iter().filter_map(|&cell| board.index(cell)).collect();
            places.sort_unstable();
            // Unless edges are joined, a way's first place lies on the first cell.
            let firsts = places.iter().take(if board.grid().wraps() { piece.size() } else { 1 });
            firsts
                .map(|&first| board.cell_at(first))
                .any(|first| ways.iter().any(|way| puzzle.laid(piece, way, first).as_ref() == Some(&places)))
        };
        require!(is_a_way, "placement {number} is not a way that piece {} can lie", placement.piece);
    }
    if let Some(cell) = bare.cells().next() {
        return Err(Rejection::new(format!("{} is not covered", board.name(cell))));
    }
    for (number, (piece, (_, used))) in puzzle.pieces.iter().zip(pieces).enumerate() {
        let (least, most) = piece.count.range();
        require!(
            (least.into()..=most.into()).contains(&used),
            "piece {number} is used {used} times, against its count"
        );
    }
    tiling.tour.as_ref().map_or(Ok(()), |tour| check_tour(board, tiling, tour))
}

/// The tour passes every place of the rectangle once, and each placement is two places in a row of it.
fn check_tour(board: &Board, tiling: &Tiling, tour: &[Cell]) -> Result<(), Rejection> {
    board.require_squares().map_err(|error| Rejection::new(error.message))?;
    let next: FxHashMap<Cell, Cell> =
        tour.iter().copied().zip(tour.iter().copied().cycle().skip(1)).collect();
    let is_step = |(from, to): (&Cell, &Cell)| {
        let inside = from.row < board.rows() && from.column < board.columns();
        inside && from.row.abs_diff(to.row).checked_add(from.column.abs_diff(to.column)) == Some(1)
    };
    let is_closed_tour = tour.len() == board.places() && next.len() == tour.len() && next.iter().all(is_step);
    require!(is_closed_tour, "the tour is not a closed tour of the rectangle");
    require!(board.holes().count() == 2, "a tour goes with a rectangle that has lost two cells");
    let follows = |cells: &[Cell]| matches!(cells, [one, other] if next.get(one) == Some(other) || next.get(other) == Some(one));
    require!(
        tiling.placements.iter().all(|placement| follows(&placement.cells)),
        "a placement does not lie along the tour"
    );
    Ok(())
}
