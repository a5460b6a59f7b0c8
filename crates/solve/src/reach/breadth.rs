//! Breadth-first search over a square and the parity of the moves made.
//!
//! A slide stops at a square that an earlier slide has passed in the same direction, as all beyond it
//! is reached already. So even a queen costs a constant for each square.

use std::collections::VecDeque;

use impasse_algo::{Budget, Stopped};
use impasse_puzzle::Cell;
use impasse_puzzle::reach::Puzzle;

const NEVER: u32 = u32::MAX;

/// The fewest moves from the start to each square, by an even and by an odd number.
pub(super) struct Distances<'a> {
    puzzle: &'a Puzzle,
    fewest: Vec<[u32; 2]>,
}

impl<'a> Distances<'a> {
    pub fn of(puzzle: &'a Puzzle, budget: &Budget) -> Result<Self, Stopped> {
        let (board, steps) = (&puzzle.board, puzzle.piece.steps());
        let range = if puzzle.piece.slides() { usize::MAX } else { 1 };
        let mut meter = budget.meter("searching the board");
        let mut fewest = vec![[NEVER; 2]; board.places()];
        let mut passed = vec![[0_u8; 2]; board.places()];
        board.index(puzzle.from).into_iter().for_each(|start| fewest[start][0] = 0);
        let mut queue = VecDeque::from([(puzzle.from, 0_u32)]);
        while let Some((from, moves)) = queue.pop_front() {
            meter.tick()?;
            let parity = (moves as usize + 1) % 2;
            for (direction, &(down, right)) in steps.iter().enumerate() {
                let line =
                    std::iter::successors(from.shifted(down, right), |square| square.shifted(down, right));
                for (square, place) in
                    line.take(range).map_while(|square| Some((square, board.index(square)?)))
                {
                    if passed[place][parity] >> direction & 1 == 1 {
                        break;
                    }
                    passed[place][parity] |= 1 << direction;
                    if fewest[place][parity] == NEVER {
                        fewest[place][parity] = moves + 1;
                        queue.push_back((square, moves + 1));
                    }
                }
            }
        }
        Ok(Self { puzzle, fewest })
    }

    pub fn to(&self, square: Cell, parity: usize) -> Option<u32> {
        Some(self.fewest[self.puzzle.board.index(square)?][parity]).filter(|&moves| moves != NEVER)
    }

    /// The squares of a way to `goal` in `moves`, which are the fewest of their parity.
    pub fn path(&self, goal: Cell, moves: u32) -> Vec<Cell> {
        let Puzzle { board, piece, .. } = self.puzzle;
        let earlier = |&(square, moves): &(Cell, u32)| {
            let moves = moves.checked_sub(1)?;
            Some((
                piece
                    .moves(board, square)
                    .find(|&other| self.to(other, moves as usize % 2) == Some(moves))?,
                moves,
            ))
        };
        let mut squares: Vec<Cell> =
            std::iter::successors(Some((goal, moves)), earlier).map(|(square, _)| square).collect();
        squares.reverse();
        squares
    }
}
