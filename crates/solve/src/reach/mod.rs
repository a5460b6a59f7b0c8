//! A piece's shortest path; else a colouring that no move leaves; else the squares that it can reach.
//!
//! A move can be taken back, so a piece that can move at all can waste two moves. The fewest moves of
//! the right parity therefore decide whether exactly N will do.

mod breadth;
mod colouring;
mod crossings;

use impasse_algo::{Budget, Stopped};
use impasse_puzzle::reach::{Proof, Puzzle};
use impasse_puzzle::{Board, Cell, Finding, Outcome, Verdict};

use breadth::Distances;
pub use crossings::{crossings, of_colours};

/// Decides the puzzle, in time proportional to the board.
pub fn solve(puzzle: &Puzzle, budget: &Budget) -> Outcome<Puzzle> {
    let Ok(proof) = prove(puzzle, budget) else {
        return Outcome::Unknown {
            tried: vec!["colourings and a search of the board, until the time ran out".to_owned()],
        };
    };
    let mut finding = Finding::<Puzzle>::new(Verdict::Impossible, proof);
    if let Proof::Path { squares, .. } = &finding.proof {
        finding.verdict = Verdict::Possible;
        finding.computed.shortest = puzzle.moves.is_none().then(|| squares.len() as u64 - 1);
    }
    Outcome::Found(finding)
}

fn prove(puzzle: &Puzzle, budget: &Budget) -> Result<Proof, Stopped> {
    let Puzzle { board, piece, from, to, moves } = puzzle;
    if from == to && moves.unwrap_or(0) == 0 {
        return Ok(Proof::Path { squares: vec![*from], repeats: 0 });
    }
    let Some(neighbour) = piece.moves(board, *from).next() else { return Ok(Proof::Stuck) };
    if let Some(colouring) = colouring::simplest(puzzle, budget)? {
        return Ok(Proof::Colouring(colouring));
    }
    let distances = Distances::of(puzzle, budget)?;
    let fewest = |square: Cell| [0, 1].into_iter().filter_map(|parity| distances.to(square, parity)).min();
    let Some(shortest) = fewest(*to) else {
        let squares = Board::from_fn(board.rows(), board.columns(), |square| fewest(square).is_some());
        return Ok(Proof::ClosedSet { squares: squares.expect("it is the size of the board") });
    };
    let wanted = moves.unwrap_or(shortest.into());
    Ok(match distances.to(*to, wanted as usize % 2).filter(|&needed| u64::from(needed) <= wanted) {
        Some(0) => Proof::Path { squares: vec![*from, neighbour, *from], repeats: wanted / 2 - 1 },
        Some(needed) => {
            Proof::Path { squares: distances.path(*to, needed), repeats: (wanted - u64::from(needed)) / 2 }
        }
        None => {
            let row = |row: u32, parity: usize| {
                (0..board.columns()).map(|column| distances.to(Cell::new(row, column), parity)).collect()
            };
            let [even, odd] =
                [0, 1].map(|parity| (0..board.rows()).map(|number| row(number, parity)).collect());
            Proof::Distances { even, odd }
        }
    })
}
