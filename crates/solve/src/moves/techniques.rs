//! The techniques of the `moves` family, in the order that they are tried: cheapest and simplest first.
//!
//! An exhaustion is held back until every kind of invariant has been tried, since it explains nothing.

use impasse_puzzle::moves::{Proof, Span};

use super::search::Ended;
use super::{
    Decision, GLANCE, Solution, Solver, alike, approach, automata, commuting, group, remainders, structure,
    unrolled,
};

type Technique = fn(&mut Solver<'_>) -> Option<Decision>;

/// Some techniques, and what an `unknown` says that they looked for.
pub(super) struct Stage {
    pub sought: Option<&'static str>,
    pub techniques: &'static [Technique],
}

pub(super) const STAGES: [Stage; 3] = [
    Stage {
        sought: Some("a weighted sum that no move changes, exactly or modulo a number"),
        techniques: &[already_there, alike_cells, commuting_moves, forced_first_move, unchanged_sum],
    },
    Stage {
        sought: Some("a set of residues, a sum that never rises, or an invariant of an encoding"),
        techniques: &[
            tiny_invariant,
            unrolled_moves,
            goal_of_remainders,
            glance,
            shape_of_the_moves,
            subtle_invariant,
            backward_invariant,
            facts_in_words,
            encoded_invariant,
            first_move,
            automaton,
            cases_in_words,
            exhaustion,
        ],
    },
    Stage {
        sought: None,
        techniques: &[far_goal, longer_search, permutation_group, full_search, exhaustion],
    },
];

pub(super) const FOR_A_PATH: [Technique; 7] =
    [already_there, alike_cells, commuting_moves, unrolled_moves, glance, far_goal, longer_search];

fn already_there(solver: &mut Solver<'_>) -> Option<Decision> {
    let is_goal = solver.system.is_goal(&solver.system.start) == Ok(true);
    is_goal.then(|| Solution { moves: Vec::new(), is_shortest: true }.into())
}

fn alike_cells(solver: &mut Solver<'_>) -> Option<Decision> {
    let model = solver.invariants.plain()?;
    Some(alike::solve(solver.system, &model, solver.budget).ok()??.into())
}

/// Solves the moves' linear equations. Weights that refute them are kept, in case no plainer ones are found.
fn commuting_moves(solver: &mut Solver<'_>) -> Option<Decision> {
    let model = solver.invariants.plain()?;
    match commuting::solve(solver.system, &model, solver.budget).ok()?? {
        Ok(solution) => return Some(solution.into()),
        Err(weights) => solver.weights = Some(weights),
    }
    None
}

/// A goal that asks for at least one move is often the start itself, and then the first move is the key.
fn forced_first_move(solver: &mut Solver<'_>) -> Option<Decision> {
    let wants_a_move = solver.system.clock?.allowed == Span { low: Some(1), high: None };
    if wants_a_move { first_move(solver) } else { None }
}

fn unchanged_sum(solver: &mut Solver<'_>) -> Option<Decision> {
    let weights = solver.weights.take();
    let plainer = solver.invariants.unchanged(weights.is_some());
    plainer.into_iter().chain(weights).find_map(|invariant| solver.refuted(Proof::Invariant(invariant)))
}

fn tiny_invariant(solver: &mut Solver<'_>) -> Option<Decision> {
    let invariant = solver.invariants.subtle_if_quick()?;
    solver.refuted(Proof::Invariant(invariant))
}

fn unrolled_moves(solver: &mut Solver<'_>) -> Option<Decision> {
    Some(unrolled::solve(solver.system, solver.budget).ok()??.into())
}

fn goal_of_remainders(solver: &mut Solver<'_>) -> Option<Decision> {
    Some(remainders::solve(solver.system, solver.budget).ok()??.into())
}

/// A short search. If it sees every position, the invariants that follow are given less effort.
fn glance(solver: &mut Solver<'_>) -> Option<Decision> {
    let reached = solver.search_for(GLANCE);
    if matches!(solver.ended, Some(Ended::Closed)) {
        solver.invariants.hurry();
    }
    reached
}

fn shape_of_the_moves(solver: &mut Solver<'_>) -> Option<Decision> {
    let (model, budget) = (solver.invariants.plain()?, solver.budget);
    let candidates = structure::candidates(solver.system, &model).into_iter();
    candidates.take_while(|_| budget.check().is_ok()).find_map(|proof| solver.refuted(proof))
}

fn subtle_invariant(solver: &mut Solver<'_>) -> Option<Decision> {
    let invariant = solver.invariants.subtle()?;
    solver.refuted(Proof::Invariant(invariant))
}

fn encoded_invariant(solver: &mut Solver<'_>) -> Option<Decision> {
    let invariant = solver.invariants.encoded()?;
    solver.refuted(Proof::Invariant(invariant))
}

fn backward_invariant(solver: &mut Solver<'_>) -> Option<Decision> {
    let invariant = solver.invariants.backward()?;
    solver.refuted(Proof::Backward(invariant))
}

fn first_move(solver: &mut Solver<'_>) -> Option<Decision> {
    let proof = solver.invariants.after_first_move()?;
    solver.refuted(proof)
}

fn automaton(solver: &mut Solver<'_>) -> Option<Decision> {
    let proof = automata::solve(solver.puzzle?, solver.budget).ok()??;
    solver.refuted(proof)
}

/// Products, divisors and ranges, however the goal is worded.
fn facts_in_words(solver: &mut Solver<'_>) -> Option<Decision> {
    let proof = crate::process::refutation(solver.puzzle?, false, solver.budget)?;
    solver.refuted(Proof::Process(proof))
}

fn cases_in_words(solver: &mut Solver<'_>) -> Option<Decision> {
    let proof = crate::process::refutation(solver.puzzle?, true, solver.budget)?;
    solver.refuted(Proof::Process(proof))
}

fn exhaustion(solver: &mut Solver<'_>) -> Option<Decision> {
    let Some(Ended::Closed) = solver.ended else { return None };
    let proof = solver.search().closed_set()?;
    solver.refuted(proof)
}

fn far_goal(solver: &mut Solver<'_>) -> Option<Decision> {
    let (system, budget, model) = (solver.system, solver.budget, solver.invariants.plain());
    Some(approach::solve(system, model.as_deref(), solver.search().traps(), budget).ok()??.into())
}

fn longer_search(solver: &mut Solver<'_>) -> Option<Decision> {
    solver.search_for(30 * GLANCE)
}

fn permutation_group(solver: &mut Solver<'_>) -> Option<Decision> {
    if solver.ended.is_some() {
        return None;
    }
    let model = solver.invariants.plain()?;
    Some(group::solve(solver.system, &model, solver.budget).ok()??.into())
}

fn full_search(solver: &mut Solver<'_>) -> Option<Decision> {
    if solver.ended.is_some() { None } else { solver.search_for(u64::MAX) }
}
