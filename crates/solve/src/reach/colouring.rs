//! A quantity, linear in the row, the column and the moves made, that no move changes.
//!
//! The moves that occur on the board span a lattice. If the journey is not in it, one of the lattice's
//! invariants says so. One that does not count the moves is preferred.

use impasse_algo::separation::{Combination, Invariants, clutter};
use impasse_algo::{Budget, Stopped};
use impasse_puzzle::Cell;
use impasse_puzzle::reach::{Colouring, Puzzle};

pub(super) fn simplest(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Colouring>, Stopped> {
    let Puzzle { board, piece, from, to, moves } = puzzle;
    let shift = |down: i64, right: i64, moves: i64| vec![(0, down), (1, right), (2, moves)];
    let mut generators: Vec<Combination> = Vec::new();
    for (down, right) in piece.steps() {
        for length in 1..=if piece.slides() { 2 } else { 1 } {
            let has_room = |square: Cell| {
                (1..=length).all(|step| {
                    square.shifted(step * down, step * right).is_some_and(|next| board.contains(next))
                })
            };
            generators.extend(
                board
                    .cells()
                    .any(has_room)
                    .then(|| shift((length * down).into(), (length * right).into(), 1)),
            );
        }
    }
    let (down, right) =
        (i64::from(to.row) - i64::from(from.row), i64::from(to.column) - i64::from(from.column));
    let journey = [shift(down, right, moves.unwrap_or(0) as i64)];
    let uncounted = [generators.as_slice(), &[shift(0, 0, 1)]].concat();
    let mut meter = budget.meter("finding a colouring");
    for generators in [uncounted].into_iter().chain(moves.map(|_| generators)) {
        let invariants = Invariants::of(3, &generators, &mut meter)?;
        for modulus in invariants.moduli(&journey[0], 0) {
            let weights = invariants.modulo(modulus).simplest(&journey, clutter, &mut meter)?;
            if let Some(colouring) = weights.and_then(|weights| narrowed(modulus, &weights)) {
                return Ok(Some(colouring));
            }
        }
    }
    Ok(None)
}

fn narrowed(modulus: i64, weights: &[i64]) -> Option<Colouring> {
    let [row, column, moves] = [0, 1, 2].map(|index| i32::try_from(weights[index]).ok());
    Some(Colouring { modulus: modulus.try_into().ok()?, row: row?, column: column?, moves: moves? })
}
