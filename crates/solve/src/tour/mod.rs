//! A tour, or the reason that a book would give for there being none.

mod cuts;
mod search;
mod walk;

use fastrand::Rng;
use impasse_algo::{Budget, Stopped};
use impasse_check::tour::Graph;
use impasse_puzzle::tour::{Proof, Puzzle};
use impasse_puzzle::{Finding, Outcome, Verdict};

/// Decides the puzzle, unless the budget ends first.
pub fn solve(puzzle: &Puzzle, budget: &Budget) -> Outcome<Puzzle> {
    match decide(&Graph::new(puzzle), budget) {
        Ok(Proof::Path { mut cells }) => {
            let start = cells.iter().position(|&cell| Some(cell) == puzzle.from).unwrap_or(0);
            cells.rotate_left(start);
            Outcome::Found(Finding::new(Verdict::Possible, Proof::Path { cells }))
        }
        Ok(proof) => Outcome::Found(Finding::new(Verdict::Impossible, proof)),
        Err(stopped) => Outcome::Unknown {
            tried: vec![format!("colours, squares that cut the board, forced moves and walks: {stopped}")],
        },
    }
}

/// Walks and the search take turns, with twice the effort each round.
fn decide(graph: &Graph<'_>, budget: &Budget) -> Result<Proof, Stopped> {
    let mut random = Rng::with_seed(budget.seed());
    if let Some(proof) = cuts::by_colours(graph) {
        return Ok(proof);
    }
    let mut round = 0;
    loop {
        if let Some(cells) = walk::tour(graph, 2_000 << round.min(30), &mut random, budget)? {
            return Ok(Proof::Path { cells });
        }
        if round == 0
            && let Some(proof) = cuts::by_marking(graph, budget)?
        {
            return Ok(proof);
        }
        if let Some(proof) = search::cases(graph, 500 << round.min(30), &mut random, budget)? {
            return Ok(proof);
        }
        round += 1;
    }
}
