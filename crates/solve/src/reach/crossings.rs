//! What a given colouring of the squares can prove.
//!
//! Forget the squares, and keep only which colours a move can join. Every journey of the piece is a walk
//! among the colours, so if no walk of the right length leads to the goal's colour, no journey does.
//! The cost is, for each square and direction, the number of colours that lie ahead.

use std::collections::{BTreeMap, VecDeque};

use impasse_algo::{Budget, Stopped};
use impasse_puzzle::reach::{Proof, Puzzle};
use impasse_puzzle::{Board, Cell};
use rustc_hash::FxHashMap;

/// For each two colours that a move goes from and to, the first such move.
pub fn crossings(
    puzzle: &Puzzle,
    colour: impl Fn(Cell) -> u32,
    budget: &Budget,
) -> Result<BTreeMap<[u32; 2], [Cell; 2]>, Stopped> {
    let mut meter = budget.meter("trying every move");
    let (board, piece) = (&puzzle.board, puzzle.piece);
    let mut first = FxHashMap::default();
    for (direction, (down, right)) in piece.steps().into_iter().enumerate() {
        let step = |cell: Cell, sign: i32| {
            cell.shifted(sign * down, sign * right).filter(|&next| board.contains(next))
        };
        for end in board.cells().filter(|&cell| step(cell, 1).is_none()) {
            // Going back along a line, the nearest square of each colour that one move reaches.
            let mut ahead: Vec<(u32, Cell)> = Vec::new();
            for from in std::iter::successors(Some(end), |&cell| step(cell, -1)) {
                meter.spend(1 + ahead.len() as u64)?;
                let own = colour(from);
                for &(other, to) in &ahead {
                    let found = (from != puzzle.from, from, direction, to);
                    first.entry([own, other]).and_modify(|known| *known = found.min(*known)).or_insert(found);
                }
                ahead.retain(|&(other, _)| piece.slides() && other != own);
                ahead.push((own, from));
            }
        }
    }
    Ok(first.into_iter().map(|(colours, (_, from, _, to))| (colours, [from, to])).collect())
}

/// A proof that treats all squares of one colour alike, if the [`crossings`] allow one.
pub fn of_colours(
    puzzle: &Puzzle,
    colour: impl Fn(Cell) -> u32,
    crossings: &BTreeMap<[u32; 2], [Cell; 2]>,
    budget: &Budget,
) -> Result<Option<Proof>, Stopped> {
    let board = &puzzle.board;
    let mut fewest = FxHashMap::from_iter([((colour(puzzle.from), 0), 0)]);
    let mut queue = VecDeque::from([(colour(puzzle.from), 0_u32)]);
    while let Some((from, moves)) = queue.pop_front() {
        for (&[_, to], _) in crossings.range([from, 0]..=[from, u32::MAX]) {
            fewest.entry((to, (moves + 1) % 2)).or_insert_with(|| {
                queue.push_back((to, moves + 1));
                moves + 1
            });
        }
    }
    let bound = |square: Cell, parity: u32| {
        if board.contains(square) { fewest.get(&(colour(square), parity)).copied() } else { None }
    };
    let is_reached = |square: Cell| bound(square, 0).or(bound(square, 1)).is_some();
    let is_too_few =
        |moves: u64| bound(puzzle.to, (moves % 2) as u32).is_none_or(|needed| u64::from(needed) > moves);
    if is_reached(puzzle.to) && !puzzle.moves.is_some_and(is_too_few) {
        return Ok(None);
    }
    // A linear colouring is the easiest to tell, if it is the given one or joins some of its colours.
    if let Some(linear) = super::colouring::simplest(puzzle, budget)? {
        let mut values = FxHashMap::default();
        let agrees = |square: Cell| {
            *values.entry(colour(square)).or_insert(linear.of(square, 0)) == linear.of(square, 0)
        };
        if board.cells().all(agrees) {
            return Ok(Some(Proof::Colouring(linear)));
        }
    }
    if !is_reached(puzzle.to) {
        let squares = Board::from_fn(board.rows(), board.columns(), is_reached);
        return Ok(Some(Proof::ClosedSet { squares: squares.expect("it is the size of the board") }));
    }
    let row =
        |row, parity| (0..board.columns()).map(|column| bound(Cell::new(row, column), parity)).collect();
    let [even, odd] = [0, 1].map(|parity| (0..board.rows()).map(|number| row(number, parity)).collect());
    Ok(Some(Proof::Distances { even, odd }))
}
