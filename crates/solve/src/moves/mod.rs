//! The solvers of the `moves` family, cheapest and simplest first.
//!
//! An exhaustion is held back until every kind of invariant has been tried, since it explains nothing.

mod alike;
mod approach;
mod automata;
mod commuting;
mod group;
mod invariants;
mod remainders;
mod search;
mod structure;
mod unrolled;

use impasse_algo::{Budget, Stopped};
use impasse_puzzle::moves::{Played, Proof, Puzzle, Span, State, System, TooLarge};
use impasse_puzzle::{Finding, Outcome, Verdict};

use invariants::Hunter;
pub use invariants::{Classes, around, classes};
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

/// Decides a puzzle. `refutes` says whether a proof of impossibility passes the checker.
pub fn solve(
    puzzle: &Puzzle,
    shortest: bool,
    refutes: &dyn Fn(&Proof) -> bool,
    budget: &Budget,
) -> Outcome<Puzzle> {
    let system = puzzle.system();
    let mut solver =
        Solver { system, budget, hunter: Hunter::new(system, budget), search: None, tried: Vec::new() };
    match solver.decide(refutes) {
        Some(Ok(solution)) => Outcome::Found(solver.possible(solution, shortest)),
        Some(Err(proof)) => Outcome::Found(Finding::new(Verdict::Impossible, proof)),
        None => Outcome::Unknown { tried: solver.tried },
    }
}

struct Solver<'a> {
    system: &'a System,
    budget: &'a Budget,
    hunter: Hunter<'a>,
    search: Option<Search<'a>>,
    tried: Vec<String>,
}

impl<'a> Solver<'a> {
    fn search(&mut self) -> &mut Search<'a> {
        self.search.get_or_insert_with(|| {
            Search::new(self.system, self.hunter.plain(), self.hunter.traps(), self.budget)
        })
    }

    /// Notes that something was tried in vain. Returns `None` once the time has run out.
    fn note(&mut self, what: &str) -> Option<()> {
        let in_time = self.budget.check().ok();
        self.tried.push(if in_time.is_some() {
            format!("{what}: none was found")
        } else {
            format!("{what}, until the time ran out")
        });
        in_time
    }

    fn decide(&mut self, refutes: &dyn Fn(&Proof) -> bool) -> Option<Result<Solution, Proof>> {
        let (system, budget) = (self.system, self.budget);
        if system.is_goal(&system.start) == Ok(true) {
            return Some(Ok(Solution { moves: Vec::new(), is_shortest: true }));
        }
        let mut weights = None;
        if let Some(model) = self.hunter.plain() {
            if let Ok(Some(solution)) = alike::solve(system, &model, budget) {
                return Some(Ok(solution));
            }
            match commuting::solve(system, &model, budget) {
                Ok(Some(Ok(solution))) => return Some(Ok(solution)),
                Ok(Some(Err(invariant))) => weights = Some(invariant),
                _ => {}
            }
        }
        // A goal that asks for at least one move is often the start itself, and then the first move is the key.
        let wants_a_move =
            system.clock.is_some_and(|clock| clock.allowed == Span { low: Some(1), high: None });
        if let Some(proof) = wants_a_move.then(|| self.hunter.after_first_move()).flatten() {
            return Some(Err(proof));
        }
        let weights = weights.map(Proof::Invariant).filter(refutes);
        if let Some(proof) = self.hunter.unchanged(weights.is_some()).map(Proof::Invariant).or(weights) {
            return Some(Err(proof));
        }
        self.note("a weighted sum that no move changes, exactly or modulo a number")?;
        if let Some(invariant) = self.hunter.subtle_if_quick() {
            return Some(Err(Proof::Invariant(invariant)));
        }
        if let Ok(Some(solution)) = unrolled::solve(system, budget) {
            return Some(Ok(solution));
        }
        if let Ok(Some(solution)) = remainders::solve(system, budget) {
            return Some(Ok(solution));
        }
        let glance = self.search().run(GLANCE);
        if let Some(Ended::Reached(solution)) = glance {
            return Some(Ok(solution));
        }
        let is_exhausted = matches!(glance, Some(Ended::Closed));
        if is_exhausted {
            self.hunter.hurry();
        }
        if let Some(proof) = self.deeper_reason(refutes) {
            return Some(Err(proof));
        }
        if let Some(proof) = is_exhausted.then(|| self.search().closed_set()).flatten() {
            return Some(Err(proof));
        }
        self.note("a set of residues, a sum that never rises, or an invariant of an encoding")?;
        let model = self.hunter.plain();
        if let Ok(Some(solution)) = approach::solve(system, model.as_deref(), self.search().traps(), budget) {
            return Some(Ok(solution));
        }
        let mut ended = self.search().run(30 * GLANCE);
        if ended.is_none() {
            if let Some(Ok(Some(solution))) =
                self.hunter.plain().map(|model| group::solve(system, &model, budget))
            {
                return Some(Ok(solution));
            }
            ended = self.search().run(u64::MAX);
        }
        let seen = self.search().seen();
        let how = match ended {
            Some(Ended::Reached(solution)) => return Some(Ok(solution)),
            Some(Ended::Closed) => match self.search().closed_set() {
                Some(proof) => return Some(Err(proof)),
                None => format!(
                    "a search, which met no goal in all {seen} positions; they are too many to list as a proof"
                ),
            },
            Some(Ended::Partial) => format!(
                "a search of {seen} positions, which could not try every move: some choices have no end, or numbers grew too large"
            ),
            Some(Ended::Full) => format!(
                "a search of {seen} positions, until it had used its {} MiB of memory",
                MAX_MEMORY >> 20
            ),
            None => format!("a search of {seen} positions, until the time ran out"),
        };
        self.tried.push(how);
        None
    }

    /// The proofs of impossibility that cost more than a first look for a solution.
    fn deeper_reason(&mut self, refutes: &dyn Fn(&Proof) -> bool) -> Option<Proof> {
        let (system, budget, hunter) = (self.system, self.budget, &mut self.hunter);
        let structure = hunter.plain().map(|model| structure::candidates(system, &model)).unwrap_or_default();
        (structure.into_iter().take_while(|_| budget.check().is_ok()).find(refutes))
            .or_else(|| hunter.subtle().or_else(|| hunter.encoded()).map(Proof::Invariant))
            .or_else(|| hunter.backward().map(Proof::Backward))
            .or_else(|| hunter.after_first_move())
            .or_else(|| automata::solve(system, refutes, budget).ok()?)
    }

    fn possible(&mut self, mut solution: Solution, shortest: bool) -> Finding<Puzzle> {
        solution.is_shortest |= shortest && self.hunter.length_is_fixed();
        if !solution.is_shortest {
            let steps = if shortest { u64::MAX } else { GLANCE };
            solution = self.search().shorten(solution, steps);
        }
        let length = solution.moves.len() as u64;
        let mut finding = Finding::<Puzzle>::new(Verdict::Possible, Proof::Path { moves: solution.moves });
        finding.computed.shortest = (shortest && solution.is_shortest).then_some(length);
        finding.unfinished = (shortest && !solution.is_shortest)
            .then(|| "There may be a shorter solution: the search for one could not be finished.".to_owned());
        finding
    }
}
