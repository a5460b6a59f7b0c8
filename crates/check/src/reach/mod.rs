//! The checker of a piece's path, and of the proofs that there is none.
//!
//! A slide is a run of single steps over squares of the board, so each check takes one pass over the
//! board for each step that the piece has.

use impasse_puzzle::reach::{Colouring, Proof, Puzzle};
use impasse_puzzle::{Board, Cell, Finding, Verdict};

use crate::{Rejection, Verify, concludes};

impl Verify for Puzzle {
    fn verify(&self, finding: &Finding<Self>) -> Result<(), Rejection> {
        let mut length = None;
        match &finding.proof {
            Proof::Path { squares, repeats } => length = Some(path(self, squares, *repeats)?),
            Proof::Colouring(proof) => colouring(self, *proof)?,
            Proof::ClosedSet { squares } => closed_set(self, squares)?,
            Proof::Distances { even, odd } => distances(self, [even, odd])?,
            Proof::Stuck => {
                require!(self.piece.moves(&self.board, self.from).next().is_none(), "the piece has a move");
                require!(
                    self.from != self.to || self.moves.is_some_and(|moves| moves > 0),
                    "the piece needs no move"
                );
            }
        }
        let shortest = finding.computed.shortest.map(u128::from);
        require!(shortest.is_none() || shortest == length, "`shortest` is not the length of the path");
        concludes(finding.verdict, if length.is_some() { Verdict::Possible } else { Verdict::Impossible })
    }
}

/// Returns the number of moves. Every move can be taken back, so the first may be repeated.
fn path(puzzle: &Puzzle, squares: &[Cell], repeats: u64) -> Result<u128, Rejection> {
    let board = &puzzle.board;
    require!(squares.first() == Some(&puzzle.from), "the path does not begin at the start");
    require!(squares.last() == Some(&puzzle.to), "the path does not end at the goal");
    for (&from, &to) in squares.iter().zip(squares.iter().skip(1)) {
        let is_move = puzzle.piece.moves(board, from).any(|square| square == to);
        require!(is_move, "{} to {} is not a move", board.name(from), board.name(to));
    }
    require!(repeats == 0 || squares.len() > 1, "there is no first move to repeat");
    let length = squares.len() as u128 - 1 + 2 * u128::from(repeats);
    require!(
        puzzle.moves.is_none_or(|moves| length == moves.into()),
        "the path has {length} moves, not the number asked for"
    );
    Ok(length)
}

/// Each square with the square one step on, for one step.
fn steps(board: &Board, (down, right): (i32, i32)) -> impl Iterator<Item = (Cell, Cell)> + '_ {
    board
        .cells()
        .filter_map(move |from| Some((from, from.shifted(down, right).filter(|&to| board.contains(to))?)))
}

/// The quantity is linear, so if slides of one and of two steps keep it, all do.
fn colouring(puzzle: &Puzzle, colouring: Colouring) -> Result<(), Rejection> {
    let board = &puzzle.board;
    require!(
        colouring.moves == 0 || puzzle.moves.is_some(),
        "the moves made can count only if their number is given"
    );
    for (down, right) in puzzle.piece.steps() {
        for (from, next) in steps(board, (down, right)) {
            let further =
                next.shifted(down, right).filter(|&further| puzzle.piece.slides() && board.contains(further));
            for to in [next].into_iter().chain(further) {
                require!(
                    colouring.of(from, 0) == colouring.of(to, 1),
                    "{} to {} changes the quantity",
                    board.name(from),
                    board.name(to)
                );
            }
        }
    }
    let goal = colouring.of(puzzle.to, puzzle.moves.unwrap_or(0));
    require!(colouring.of(puzzle.from, 0) != goal, "the quantity is the same at the start and at the goal");
    Ok(())
}

fn closed_set(puzzle: &Puzzle, set: &Board) -> Result<(), Rejection> {
    let board = &puzzle.board;
    require!(
        set.cells().all(|square| board.contains(square)),
        "the set has a square that is not on the board"
    );
    require!(
        set.contains(puzzle.from) && !set.contains(puzzle.to),
        "the set must have the start and not the goal"
    );
    for (from, to) in puzzle.piece.steps().into_iter().flat_map(|step| steps(board, step)) {
        require!(
            !set.contains(from) || set.contains(to),
            "{} to {} leaves the set",
            board.name(from),
            board.name(to)
        );
    }
    Ok(())
}

/// No move raises the bound by more than 1, so by induction it is at most the moves made.
fn distances(puzzle: &Puzzle, [even, odd]: [&[Vec<Option<u32>>]; 2]) -> Result<(), Rejection> {
    const NEVER: u64 = u64::MAX;
    let board = &puzzle.board;
    let Some(moves) = puzzle.moves else {
        return Err(Rejection::new("this kind of proof needs a number of moves"));
    };
    let is_shaped = |rows: &[Vec<_>]| {
        rows.len() == board.rows() as usize && rows.iter().all(|row| row.len() == board.columns() as usize)
    };
    require!(is_shaped(even) && is_shaped(odd), "the bounds do not have the board's rows and columns");
    let bound = |rows: &[Vec<Option<u32>>], square: Cell| {
        rows.get(square.row as usize)
            .and_then(|row| *row.get(square.column as usize)?)
            .map_or(NEVER, u64::from)
    };
    require!(bound(even, puzzle.from) == 0, "the bound at the start is not 0");
    require!(
        bound(if moves % 2 == 0 { even } else { odd }, puzzle.to) > moves,
        "the bound at the goal allows that many moves"
    );
    for (before, after) in [(even, odd), (odd, even)] {
        for (down, right) in puzzle.piece.steps() {
            let next = |square: &Cell| square.shifted(down, right).filter(|&next| board.contains(next));
            let is_first =
                |square: &Cell| !square.shifted(-down, -right).is_some_and(|behind| board.contains(behind));
            for first in board.cells().filter(is_first) {
                // The least bound among the squares of this line from which one move comes here.
                let mut behind = NEVER;
                for square in std::iter::successors(Some(first), next) {
                    require!(
                        bound(after, square) <= behind.saturating_add(1),
                        "a move to {} raises the bound by more than 1",
                        board.name(square)
                    );
                    behind = bound(before, square).min(if puzzle.piece.slides() { behind } else { NEVER });
                }
            }
        }
    }
    Ok(())
}
