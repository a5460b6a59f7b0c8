//! A list of positions that the winner keeps to. Play goes from each to an earlier one, so it ends.

use impasse_puzzle::moves::Player;
use impasse_puzzle::play::{Arena, Bits, Puzzle, States, Table, is_misere};
use rustc_hash::FxHashSet;

use crate::Rejection;

/// The most symmetries of a table.
const MOST_SYMMETRIES: usize = 256;

pub(super) fn verify(puzzle: &Puzzle, winner: Player, table: &Table) -> Result<(), Rejection> {
    if !table.packed {
        require!(table.symmetries.is_empty(), "only a packed table has symmetries");
        return follow(&States(puzzle.system()), puzzle, winner, table);
    }
    let mut bits =
        Bits::of(puzzle.system()).ok_or_else(|| Rejection::new("the positions cannot be packed"))?;
    require!(table.symmetries.len() <= MOST_SYMMETRIES, "there are more than {MOST_SYMMETRIES} symmetries");
    require!(table.symmetries.iter().all(|image| bits.merge(image)), "a symmetry is not one of the rules");
    follow(&bits, puzzle, winner, table)
}

fn follow<A: Arena>(arena: &A, puzzle: &Puzzle, winner: Player, table: &Table) -> Result<(), Rejection> {
    let is_misere = is_misere(puzzle.system());
    let mut earlier: FxHashSet<A::Position> = FxHashSet::default();
    earlier.reserve(table.losing.len());
    let is_won = |position: &A::Position, earlier: &FxHashSet<A::Position>| {
        let (mut has_move, mut has_answer) = (false, false);
        let is_whole = arena.moves(position, winner, |next| {
            (has_move, has_answer) = (true, earlier.contains(next));
            !has_answer
        });
        has_answer || (is_misere && is_whole && !has_move)
    };
    // Positions with the winner to move, whose answer has been seen.
    let mut answered: FxHashSet<A::Position> = FxHashSet::default();
    for (number, written) in table.losing.iter().enumerate() {
        let position =
            arena.read(written).ok_or_else(|| Rejection::new(format!("entry {number} is no position")))?;
        let (mut has_move, mut is_answered) = (false, true);
        let is_whole = arena.moves(&position, winner.other(), |next| {
            has_move = true;
            if !answered.contains(next) {
                is_answered = is_won(next, &earlier);
                answered.insert(next.clone());
            }
            is_answered
        });
        require!(is_answered, "a move from position {number} has no answer that leads to an earlier one");
        require!(is_whole, "the moves from position {number} cannot all be listed");
        require!(has_move || !is_misere, "position {number} has no move, and so is won");
        earlier.insert(position);
    }
    let start = arena.position(puzzle.position());
    let is_covered =
        if winner == puzzle.mover() { is_won(&start, &earlier) } else { earlier.contains(&start) };
    require!(is_covered, "the table does not settle the start");
    Ok(())
}
