//! Which one cell can stay bare.
//!
//! Each cell is decided as a puzzle of its own, unless a symmetry carries a tiling to it or a weighting
//! already found rules it out. A weighting that holds on the whole board rules out, with its mirror
//! images, many cells at once, and that is the argument that a textbook gives.

use std::cmp::Reverse;

use impasse_algo::Budget;
use impasse_puzzle::grid::Grid;
use impasse_puzzle::tile::{Exclusion, Leftover, Placement, Proof, Puzzle, Tiling, Weights};
use impasse_puzzle::{Board, Cell, Finding};

use super::decide::{Decider, Undecided};
use super::finding;
use super::layout::in_order;
use super::weighing::{self, Constraints, on_board};

pub(super) fn map(puzzle: &Puzzle, budget: &Budget) -> Result<Finding<Puzzle>, Undecided> {
    let listing = |proof, bare| {
        let mut finding = finding(proof);
        finding.computed.leftover = Some(bare);
        finding
    };
    if let Ok(Some(weights)) = weighing::at_a_glance(puzzle, budget) {
        return Ok(listing(Proof::Weights(weights), Vec::new()));
    }
    let board = &puzzle.board;
    let maps: Vec<_> = puzzle.symmetries().into_iter().map(|symmetry| symmetry.on(board)).collect();
    let mut decider = Decider::new(budget);
    let mut undecided = board.clone();
    let (mut tilings, mut exclusions) = (Vec::new(), Vec::new());
    for cell in board.cells() {
        if !undecided.contains(cell) {
            continue;
        }
        let Some(rest) = puzzle.leaving_bare(cell) else { continue };
        let proof = match (decider.decide(&rest), tilings.first()) {
            (Ok(proof), _) => proof,
            (Err(undecided), None) => return Err(undecided),
            (Err(_), Some((_, tiling))) => {
                let (open, first) = (undecided.area(), board.name(cell));
                let unfinished =
                    Some(format!("The time ran out with {open} of the cells undecided, from {first} on."));
                return Ok(Finding { unfinished, ..finding(Proof::Tiling(Tiling::clone(tiling))) });
            }
        };
        if let Proof::Tiling(mut tiling) = proof {
            tiling.placements.push(Placement { piece: rest.pieces.len(), cells: vec![cell] });
            for image in maps.iter().map(|map| move |cell| map(cell).unwrap_or(cell)) {
                if undecided.contains(image(cell)) {
                    undecided.remove(image(cell));
                    tilings.push((image(cell), mirrored(&tiling, image)));
                }
            }
        } else if let Some(weights) = widest(&rest, cell, &proof, &undecided, board) {
            for image in maps.iter().map(|map| move |cell| map(cell).unwrap_or(cell)) {
                let is_turned = board
                    .cells()
                    .any(|other| (image(other).row == image(cell).row) != (other.row == cell.row));
                let period = match (board.grid(), weights.period) {
                    (Grid::Square, Some([rows, columns])) if is_turned => Some([columns, rows]),
                    (Grid::Square, period) => period,
                    _ => None,
                };
                let weights = Weights {
                    cells: on_board(board, |cell| weights.of(image(cell))),
                    period,
                    ..weights.clone()
                };
                let bare = ruled_out(&rest, &weights, &undecided, board);
                bare.iter().for_each(|&cell| undecided.remove(cell));
                exclusions
                    .extend((!bare.is_empty()).then_some(Exclusion { bare, proof: Proof::Weights(weights) }));
            }
        } else {
            undecided.remove(cell);
            exclusions.push(Exclusion { bare: vec![cell], proof });
        }
    }
    tilings.sort_by_key(|&(cell, _)| cell);
    let (bare, tilings) = tilings.into_iter().unzip();
    Ok(listing(Proof::Leftover(Leftover { tilings, exclusions }), bare))
}

fn mirrored(tiling: &Tiling, image: impl Fn(Cell) -> Cell) -> Tiling {
    let mirror = |placement: &Placement| {
        let mut cells: Vec<Cell> = placement.cells.iter().map(|&cell| image(cell)).collect();
        cells.sort_unstable();
        Placement { piece: placement.piece, cells }
    };
    in_order(tiling.placements.iter().map(mirror).collect())
}

/// The undecided cells that weights on the whole board rule out.
fn ruled_out(rest: &Puzzle, weights: &Weights, undecided: &Board, board: &Board) -> Vec<Cell> {
    let total: i128 = board.cells().map(|cell| i128::from(weights.of(cell))).sum();
    undecided
        .cells()
        .filter(|&bare| weighing::breaks(rest, weights, total - i128::from(weights.of(bare))))
        .collect()
}

/// Of the weights found for `rest` and its small colourings, the first that rules out the most cells.
fn widest(rest: &Puzzle, bare: Cell, proof: &Proof, undecided: &Board, board: &Board) -> Option<Weights> {
    let Proof::Weights(found) = proof else { return None };
    let candidates = std::iter::once(found.clone()).chain(Constraints::of(rest).small_colourings());
    let whole = candidates.filter_map(|weights| on_whole_board(board, rest, bare, &weights));
    whole.min_by_key(|weights| Reverse(ruled_out(rest, weights, undecided, board).len()))
}

/// The weights that refute `rest`, with one more on the bare cell, if every placement on the whole
/// board then respects them.
fn on_whole_board(board: &Board, rest: &Puzzle, bare: Cell, weights: &Weights) -> Option<Weights> {
    let whole = Puzzle { board: board.clone(), ..rest.clone() };
    let total = rest.board.cells().map(|cell| i128::from(weights.of(cell))).sum();
    let [rows, columns] = weights.period.unwrap_or([1, 1]);
    let alike = rest
        .board
        .cells()
        .filter(|cell| cell.row % rows == bare.row % rows && cell.column % columns == bare.column % columns);
    let mut candidates: Vec<i64> = alike.map(|cell| weights.of(cell)).collect();
    candidates.sort_unstable();
    candidates.dedup();
    let extended = candidates.into_iter().map(|weight| {
        let cells = on_board(&whole.board, |cell| if cell == bare { weight } else { weights.of(cell) });
        Weights { cells, ..weights.clone() }
    });
    extended.filter(|weights| weighing::breaks(rest, weights, total)).find(|weights| {
        let cells = |places: &[usize]| Vec::from_iter(places.iter().map(|&place| whole.board.cell_at(place)));
        whole
            .each_placement(|piece, places| {
                weighing::respects(weights, piece, &cells(places)).then_some(()).ok_or(())
            })
            .is_ok()
    })
}
