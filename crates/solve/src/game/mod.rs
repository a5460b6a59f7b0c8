//! The solvers of the `game` family.
//!
//! A game on numbers is first tried with the traps of `semiprime` and `prime_graph`, which cost
//! next to nothing at any size. A maximum `matching` decides every game whose moves can be listed.

mod by_largest_prime;
mod matching;
mod prime_graph;
mod semiprime;
mod trap;

use impasse_algo::Budget;
use impasse_puzzle::game::{Arena, Computed, Name, Numbers, Position, Proof, Puzzle, Vertex};
use impasse_puzzle::{Finding, Outcome};

/// Up to this many vertices, advice takes a maximum matching first, for all the winning moves.
const QUICK_MATCHING: u64 = 200_000;

/// A way to find the winner's strategy.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// A maximum matching.
    Matching,
    /// Three primes between n/4 and n/3.
    Semiprime,
    /// Paths to cycles in the graph of primes.
    PrimeGraph,
}

/// What is wanted besides the verdict, and how it is to be found.
#[derive(Debug, Clone, Copy, Default)]
pub struct Request {
    /// The one method to use, in place of the cheapest that applies.
    pub method: Option<Method>,
    /// Whether to list every winning opening.
    pub openings: bool,
    /// Whether to list the moves of the player to move.
    pub advice: bool,
}

/// A strategy for the winner.
struct Strategy {
    proof: Proof,
    /// The moves that win for the player to move, or all that player's moves if none does.
    moves: Vec<Vertex>,
    /// Whether no such move is left out.
    complete: bool,
}

struct Technique {
    method: Method,
    name: &'static str,
    /// The strategy, or why this technique gives none.
    run: fn(&Arena, &Position<'_>, &Budget) -> Result<Strategy, String>,
}

/// Cheapest first.
const TECHNIQUES: [Technique; 3] = [
    Technique {
        method: Method::Semiprime,
        name: "the semiprime strategy",
        run: |arena, position, _| semiprime::strategy(numbers(arena)?, position),
    },
    Technique {
        method: Method::PrimeGraph,
        name: "the graph of primes",
        run: |arena, position, budget| prime_graph::strategy(numbers(arena)?, position, budget),
    },
    Technique { method: Method::Matching, name: "a maximum matching", run: matching::strategy },
];

/// Finds who wins a valid puzzle.
pub fn solve(puzzle: &Puzzle, request: Request, budget: &Budget) -> Outcome<Puzzle> {
    let position = match Position::of(puzzle) {
        Ok(position) => position,
        Err(error) => return Outcome::Unknown { tried: vec![error.to_string()] },
    };
    let arena = &puzzle.arena;
    let wants_all_moves = request.openings || (request.advice && arena.size() <= QUICK_MATCHING);
    let is_wanted = |technique: &&Technique| match request.method {
        Some(method) => technique.method == method,
        None => {
            technique.method == Method::Matching || (matches!(arena, Arena::Numbers(_)) && !wants_all_moves)
        }
    };
    let mut tried = Vec::new();
    for Technique { name, run, .. } in TECHNIQUES.iter().filter(is_wanted) {
        match run(arena, &position, budget) {
            Ok(strategy) => return Outcome::Found(finding(puzzle, &position, request, strategy, budget)),
            Err(why) => tried.push(format!("{name}: {why}")),
        }
    }
    Outcome::Unknown { tried }
}

fn numbers(arena: &Arena) -> Result<Numbers, String> {
    match arena {
        Arena::Numbers(numbers) => Ok(*numbers),
        _ => Err("it applies only to games on numbers".to_owned()),
    }
}

fn finding(
    puzzle: &Puzzle,
    position: &Position<'_>,
    request: Request,
    mut strategy: Strategy,
    budget: &Budget,
) -> Finding<Puzzle> {
    let [mover, waiter] = puzzle.players();
    let wins = strategy.proof.opening.is_some();
    let mut unfinished = None;
    if request.openings && !strategy.complete {
        match matching::strategy(&puzzle.arena, position, budget) {
            Ok(whole) => (strategy.moves, strategy.complete) = (whole.moves, true),
            Err(why) => unfinished = Some(format!("The winning openings were not listed: {why}.")),
        }
    }
    let names = || -> Vec<Name> { strategy.moves.iter().map(|&vertex| puzzle.arena.name(vertex)).collect() };
    let winning = || if wins { names() } else { Vec::new() };
    let computed = Computed {
        openings: (request.openings && strategy.complete && puzzle.after.is_empty()).then(winning),
        to_move: request.advice.then_some(mover),
        winning_moves: request.advice.then(winning),
        winning_moves_complete: request.advice.then_some(strategy.complete),
        legal_moves: (request.advice && !wins).then(names),
    };
    Finding { verdict: if wins { mover } else { waiter }, proof: strategy.proof, computed, unfinished }
}
