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

struct Technique {
    name: &'static str,
    run: fn(&Puzzle, &Budget) -> Result<Option<Proof>, Stopped>,
}

/// Simplest first. The last decides every puzzle.
const TECHNIQUES: [Technique; 4] = [
    Technique { name: "making no move", run: |puzzle, _| Ok(stay(puzzle)) },
    Technique {
        name: "looking for a first move",
        run: |puzzle, _| Ok(first_move(puzzle).is_none().then_some(Proof::Stuck)),
    },
    Technique {
        name: "colourings that no move leaves",
        run: |puzzle, budget| Ok(colouring::simplest(puzzle, budget)?.map(Proof::Colouring)),
    },
    Technique {
        name: "a breadth-first search of the board",
        run: |puzzle, budget| search(puzzle, budget).map(Some),
    },
];

/// Decides the puzzle, in time proportional to the board.
pub fn solve(puzzle: &Puzzle, budget: &Budget) -> Outcome<Puzzle> {
    let mut tried = Vec::new();
    for Technique { name, run } in TECHNIQUES {
        match run(puzzle, budget) {
            Ok(Some(proof)) => return Outcome::Found(finding(puzzle, proof)),
            Ok(None) => tried.push(name.to_owned()),
            Err(Stopped) => {
                tried.push(format!("{name}, until the time ran out"));
                break;
            }
        }
    }
    Outcome::Unknown { tried }
}

fn finding(puzzle: &Puzzle, proof: Proof) -> Finding<Puzzle> {
    let mut finding = Finding::<Puzzle>::new(Verdict::Impossible, proof);
    if let Proof::Path { squares, .. } = &finding.proof {
        finding.verdict = Verdict::Possible;
        finding.computed.shortest = puzzle.moves.is_none().then(|| squares.len() as u64 - 1);
    }
    finding
}

fn stay(Puzzle { from, to, moves, .. }: &Puzzle) -> Option<Proof> {
    (from == to && moves.unwrap_or(0) == 0).then(|| Proof::Path { squares: vec![*from], repeats: 0 })
}

fn first_move(puzzle: &Puzzle) -> Option<Cell> {
    puzzle.piece.moves(&puzzle.board, puzzle.from).next()
}

fn search(puzzle: &Puzzle, budget: &Budget) -> Result<Proof, Stopped> {
    let Puzzle { board, from, to, moves, .. } = puzzle;
    let neighbour = first_move(puzzle).expect("a piece that is stuck has been dealt with");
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
