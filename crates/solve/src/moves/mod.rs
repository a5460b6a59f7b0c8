//! The solvers of the `moves` family. `techniques` lists them in order.

mod alike;
mod approach;
mod automata;
mod commuting;
mod derivation;
mod group;
mod invariants;
mod model;
mod outline;
mod remainders;
mod search;
mod structure;
mod techniques;
mod unrolled;

use impasse_algo::{Budget, Stopped};
use impasse_puzzle::moves::process::Fewest;
use impasse_puzzle::moves::{Invariant, Played, Proof, Puzzle, State, System, TooLarge};
use impasse_puzzle::{Finding, Outcome, Verdict};

use crate::process::fewest::{self, Bound};
pub(crate) use derivation::derive;
pub use derivation::{rederive, verify_kept};
use invariants::Synthesizer;
pub(crate) use invariants::tidied;
pub use invariants::{Classes, Readings, classes, readings};
pub use search::MAX_MEMORY;
use search::{Ended, Search};

/// The steps of the first look for a solution, which comes before the costlier invariants.
const GLANCE: u64 = 300_000;

/// Why a technique came to nothing: its own limit or the whole budget's. The budget tells which.
#[derive(Debug, Clone, Copy)]
struct GaveUp;

impl From<Stopped> for GaveUp {
    fn from(_: Stopped) -> Self {
        Self
    }
}

impl From<TooLarge> for GaveUp {
    fn from(_: TooLarge) -> Self {
        Self
    }
}

/// What one technique finds.
type Attempt<T> = Result<Option<T>, GaveUp>;

/// Moves to the goal.
struct Solution {
    moves: Vec<Played>,
    is_shortest: bool,
}

/// The position after some moves from the start, if they are all allowed.
fn after(system: &System, moves: &[Played]) -> Option<State> {
    let later = system.replay(moves).map(|(_, state)| state);
    std::iter::once(system.start.clone()).chain(later).nth(moves.len())
}

/// Whether some moves from the start are all allowed, and end at a goal.
fn arrives(system: &System, moves: &[Played]) -> bool {
    after(system, moves).is_some_and(|end| system.is_goal(&end) == Ok(true))
}

/// What settles a puzzle.
enum Decision {
    Solved(Solution),
    Refuted(Box<Finding<Puzzle>>),
}

impl From<Solution> for Decision {
    fn from(solution: Solution) -> Self {
        Self::Solved(solution)
    }
}

/// Decides a puzzle.
pub fn solve(puzzle: &Puzzle, shortest: bool, budget: &Budget) -> Outcome<Puzzle> {
    if !puzzle.system().is_plain() {
        return crate::process::solve(puzzle, budget);
    }
    let (mut solver, mut tried) =
        (Solver { puzzle: Some(puzzle), ..Solver::new(puzzle.system(), budget) }, Vec::new());
    for stage in &techniques::STAGES {
        match stage.techniques.iter().find_map(|technique| technique(&mut solver)) {
            Some(Decision::Solved(solution)) => return Outcome::Found(solver.possible(solution, shortest)),
            Some(Decision::Refuted(finding)) => return Outcome::Found(*finding),
            None => {}
        }
        match stage.sought {
            Some(sought) if budget.check().is_ok() => tried.push(format!("{sought}: none was found")),
            Some(sought) => {
                tried.push(format!("{sought}, until the time ran out"));
                break;
            }
            None => tried.push(solver.searched()),
        }
    }
    Outcome::Unknown { tried }
}

/// Moves to the goal of a system, if a short search finds some.
pub(crate) fn path(system: &System, budget: &Budget) -> Option<Vec<Played>> {
    let mut solver = Solver::new(system, budget);
    match techniques::FOR_A_PATH.iter().find_map(|technique| technique(&mut solver))? {
        Decision::Solved(solution) => Some(solution.moves),
        Decision::Refuted(_) => None,
    }
}

/// What the techniques share.
struct Solver<'a> {
    /// The text of the system, unless only a path is sought.
    puzzle: Option<&'a Puzzle>,
    system: &'a System,
    budget: &'a Budget,
    invariants: Synthesizer<'a>,
    /// Weights that refute the moves' linear equations.
    weights: Option<Invariant>,
    search: Option<Search<'a>>,
    /// How the search ended, if it has.
    ended: Option<Ended>,
}

impl<'a> Solver<'a> {
    fn new(system: &'a System, budget: &'a Budget) -> Self {
        Self {
            puzzle: None,
            system,
            budget,
            invariants: Synthesizer::new(system, budget),
            weights: None,
            search: None,
            ended: None,
        }
    }

    fn search(&mut self) -> &mut Search<'a> {
        self.search.get_or_insert_with(|| {
            Search::new(self.system, self.invariants.plain(), self.invariants.traps(), self.budget)
        })
    }

    /// Goes on with the search for so many steps.
    fn search_for(&mut self, steps: u64) -> Option<Decision> {
        match self.search().run(steps) {
            Some(Ended::Reached(solution)) => return Some(solution.into()),
            ended => self.ended = ended,
        }
        None
    }

    /// How the search came to nothing.
    fn searched(&mut self) -> String {
        let seen = self.search().seen();
        match self.ended {
            Some(Ended::Closed) => {
                format!(
                    "a search, which met no goal in all {seen} positions; they are too many to list as a proof"
                )
            }
            Some(Ended::Partial) => format!(
                "a search of {seen} positions, which could not try every move: some choices have no end, or numbers grew too large"
            ),
            Some(Ended::Full) => {
                format!(
                    "a search of {seen} positions, until it had used its {} MiB of memory",
                    MAX_MEMORY >> 20
                )
            }
            _ => format!("a search of {seen} positions, until the time ran out"),
        }
    }

    /// The verdict `impossible`, if the proof's obligations can all be met.
    fn refuted(&mut self, proof: Proof) -> Option<Decision> {
        let model = derivation::sole_invariant(&proof)
            .and_then(|invariant| self.invariants.model(invariant.encoding));
        let derivation = derivation::derive(self.puzzle?, &proof, model.as_deref(), self.budget).ok()?;
        let mut finding = Finding::<Puzzle>::new(Verdict::Impossible, proof);
        finding.computed.derivation = derivation;
        Some(Decision::Refuted(Box::new(finding)))
    }

    /// A shortest solution, and the proof that it is one, as far as those can be had.
    fn shortest(&mut self, mut solution: Solution) -> (Solution, Option<Fewest>) {
        let counted = self.puzzle.and_then(Puzzle::asking_fewest_moves);
        let budget = self.budget;
        let by = |bound: Bound, moves: &[Played]| fewest::prove(counted.as_ref()?, moves, bound, budget);
        let mut proof = by(Bound::Facts, &solution.moves);
        if proof.is_none() && !solution.is_shortest {
            let length = solution.moves.len();
            solution = self.search().shorten(solution, u64::MAX);
            if solution.moves.len() < length {
                proof = by(Bound::Facts, &solution.moves);
            }
        }
        if proof.is_none() && solution.is_shortest {
            proof = by(Bound::Layers, &solution.moves);
        }
        match proof {
            Some((moves, proof)) => (Solution { moves, is_shortest: true }, Some(proof)),
            None => (solution, None),
        }
    }

    fn possible(&mut self, mut solution: Solution, shortest: bool) -> Finding<Puzzle> {
        solution.is_shortest |= shortest && self.invariants.length_is_fixed();
        if !solution.is_shortest {
            solution = self.search().shorten(solution, GLANCE);
        }
        let mut fewest = None;
        if shortest {
            (solution, fewest) = self.shortest(solution);
        }
        let length = solution.moves.len() as u64;
        let mut finding = Finding::<Puzzle>::new(Verdict::Possible, Proof::Path { moves: solution.moves });
        finding.computed.fewest = fewest.map(Box::new);
        finding.computed.shortest = (shortest && solution.is_shortest).then_some(length);
        finding.unfinished = (shortest && !solution.is_shortest)
            .then(|| "There may be a shorter solution: the search for one could not be finished.".to_owned());
        finding
    }
}
