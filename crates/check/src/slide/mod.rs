//! The checker of the `slide` family.
//!
//! A path is replayed move by move. A parity proof is recounted: a move along a row leaves the
//! reading order alone, and a move along a column takes one tile past `columns - 1` others while the
//! blank changes row by one, so [`Parity::is_odd`] never changes. An order proof holds because on
//! one row or column no move changes the reading order at all.

use impasse_puzzle::slide::{Computed, MAX_MOVES, Parity, Position, Proof, Puzzle, write_moves};
use impasse_puzzle::{Finding, Verdict};

use crate::{Rejection, Verify, concludes};

impl Verify for Puzzle {
    fn verify(&self, finding: &Finding<Self>) -> Result<(), Rejection> {
        match &finding.proof {
            Proof::Path { moves } => {
                concludes(finding.verdict, Verdict::Possible)?;
                path(self, moves)?;
                return beside_path(self, moves, &finding.computed);
            }
            Proof::Parity { start, goal } => parity(self, *start, *goal)?,
            Proof::Order { tiles } => order(self, *tiles)?,
        }
        concludes(finding.verdict, Verdict::Impossible)?;
        require!(
            matches!(finding.computed, Computed { shortest: None, lower_bound: None, written: None }),
            "a solution is described beside a proof that there is none"
        );
        Ok(())
    }
}

fn path(puzzle: &Puzzle, moves: &[u32]) -> Result<(), Rejection> {
    require!(moves.len() <= MAX_MOVES, "there are more than {MAX_MOVES} moves");
    let mut position = puzzle.start.clone();
    for (number, &tile) in (1_u64..).zip(moves) {
        require!(
            position.slide(tile).is_some(),
            "move {number} slides {tile}, which is not a tile beside the blank"
        );
    }
    require!(position == puzzle.goal, "the moves do not end at the goal");
    Ok(())
}

fn beside_path(puzzle: &Puzzle, moves: &[u32], computed: &Computed) -> Result<(), Rejection> {
    let length = moves.len() as u64;
    if let Some(shortest) = computed.shortest {
        require!(shortest == length, "`shortest` is {shortest}, but the solution has length {length}");
    }
    if let Some(bound) = computed.lower_bound {
        require!(bound <= length, "`lower_bound` is {bound}, but the solution has length {length}");
    }
    if let Some(written) = &computed.written {
        let expected = write_moves(&puzzle.start, moves, written.notation);
        require!(
            expected.as_ref() == Some(&written.moves),
            "`written` does not spell the moves of the proof"
        );
    }
    Ok(())
}

fn parity(puzzle: &Puzzle, start: Parity, goal: Parity) -> Result<(), Rejection> {
    for (name, position, stated) in [("start", &puzzle.start, start), ("goal", &puzzle.goal, goal)] {
        let counted = position.parity();
        require!(
            stated == counted,
            "the {name} has `inversions` {} and `blank_row` {}, not {} and {}",
            counted.inversions,
            counted.blank_row,
            stated.inversions,
            stated.blank_row
        );
    }
    let size = puzzle.start.size();
    require!(start.is_odd(size) != goal.is_odd(size), "the start and the goal have the same parity");
    Ok(())
}

fn order(puzzle: &Puzzle, [first, second]: [u32; 2]) -> Result<(), Rejection> {
    let size = puzzle.start.size();
    require!(size.is_line(), "tiles can pass each other on a {size} board");
    require!(
        precedes(&puzzle.start, first, second),
        "tile {first} does not come before tile {second} at the start"
    );
    require!(
        precedes(&puzzle.goal, second, first),
        "tile {second} does not come before tile {first} in the goal"
    );
    Ok(())
}

fn precedes(position: &Position, first: u32, second: u32) -> bool {
    position.order().skip_while(|&tile| tile != first).skip(1).any(|tile| tile == second)
}
