//! Which one cell can stay bare: every cell has either a tiling or a proof that there is none.

use impasse_puzzle::Cell;
use impasse_puzzle::tile::{Count, Leftover, MAX_LEFTOVER_CELLS, Piece, Proof, Puzzle};

use super::{refute, tally, tiling, weights};
use crate::Rejection;

/// Returns the cells that can stay bare, in reading order.
pub(super) fn check(puzzle: &Puzzle, cases: &Leftover) -> Result<Vec<Cell>, Rejection> {
    let board = &puzzle.board;
    require!(
        puzzle.pieces.last() == Some(&Piece::bare(Count::Exactly(1))),
        "the last piece is not one cell used once"
    );
    require!(
        board.places() <= MAX_LEFTOVER_CELLS,
        "the board has more than {MAX_LEFTOVER_CELLS} cells to try"
    );
    let mut undecided = board.clone();
    let mut decide = |cell: Cell| {
        require!(undecided.contains(cell), "{} is decided twice, or is not on the board", board.name(cell));
        undecided.remove(cell);
        Ok(())
    };
    let mut bare = Vec::new();
    for tiling in &cases.tilings {
        tiling::check(puzzle, tiling)?;
        let last = tiling.placements.iter().filter(|placement| placement.piece + 1 == puzzle.pieces.len());
        bare.extend(last.flat_map(|placement| &placement.cells));
    }
    bare.iter().copied().try_for_each(&mut decide)?;
    for exclusion in &cases.exclusions {
        require!(!exclusion.bare.is_empty(), "an exclusion names no cell");
        for &cell in &exclusion.bare {
            decide(cell)?;
            let rest = puzzle
                .leaving_bare(cell)
                .ok_or_else(|| Rejection::new("an excluded cell is not on the board"))?;
            refute(&rest, &without(&exclusion.proof, cell))
                .map_err(|reason| Rejection::new(format!("with {} bare, {reason}", board.name(cell))))?;
        }
        if let Proof::Weights(found) = &exclusion.proof
            && found.tally.is_some()
        {
            weights::flatten(board, found)?;
            tally::check(&puzzle.less_last_piece(), found, |_| true, &exclusion.bare)?;
        }
    }
    if let Some(cell) = undecided.cells().next() {
        return Err(Rejection::new(format!("nothing is proved about {}", board.name(cell))));
    }
    bare.sort_unstable();
    Ok(bare)
}

/// One weighting may serve many cells, so its weight at the bare one is passed over, and its tally too.
fn without(proof: &Proof, cell: Cell) -> Proof {
    let mut proof = proof.clone();
    if let Proof::Weights(weights) = &mut proof {
        let weight =
            weights.cells.get_mut(cell.row as usize).and_then(|row| row.get_mut(cell.column as usize));
        weight.into_iter().for_each(|weight| *weight = None);
        weights.tally = None;
    }
    proof
}
