//! A user's own guess at the losing positions.

use impasse_algo::Budget;
use impasse_puzzle::Finding;
use impasse_puzzle::moves::{Condition, FIRST_LOCAL, Form, Local, Operation, State, Test};
use impasse_puzzle::play::{Game, Proof, Puzzle, verdict};
use impasse_puzzle::theorem::{Formula, Linear};

use super::graph::Graph;
use super::{MAX_MEMORY, Solver, losing, nim, table};

/// What came of a guess.
#[derive(Debug, Clone)]
pub enum Trial {
    /// It is proved for all positions.
    Proved(Proof),
    /// It is right of each of the positions that play can reach, which are so many.
    Tabled(Box<Finding<Puzzle>>, usize),
    /// It is wrong of this position, and right of those nearer the end.
    Wrong(State),
    /// It is right of so many small positions, and no proof was found.
    Unproved(usize),
}

/// Tests a guess about an impartial game. `puzzle` is the game, if it has no letters.
pub fn trial(game: Game<'_>, puzzle: Option<&Puzzle>, guess: &Test, budget: &Budget) -> Trial {
    let solver = Solver::new(game, puzzle, budget);
    let system = solver.system;
    let wrong = |graph: &Graph| {
        let is_wrong = |&(state, is_losing): &(&State, bool)| system.holds(guess, state) != Ok(is_losing);
        graph.settled().find(is_wrong).map(|(state, _)| Trial::Wrong(state.clone()))
    };
    let small = losing::near_the_end(&solver);
    let is_plausible = solver.is_plain() && wrong(&small).is_none();
    let proof = if is_plausible { formula(guess, &guess.condition) } else { None };
    let proof = proof.and_then(|formula| match formula {
        Formula::Balanced(heaps) => nim::with_heaps(&solver, heaps),
        formula => losing::with_formula(&solver, &losing::sample(&small, &losing::cells(&solver)?), formula),
    });
    if let Some(proof) =
        proof.filter(|proof| !matches!(proof, Proof::Nim(_)) || !impasse_puzzle::play::is_misere(system))
    {
        return Trial::Proved(proof);
    }
    if let Some(puzzle) = puzzle {
        let starts = vec![puzzle.position().clone()];
        let graph = Graph::of(
            system,
            starts,
            puzzle.mover(),
            MAX_MEMORY / 4,
            &mut budget.meter("testing the formula"),
        );
        if let Some(wrong) = wrong(&graph) {
            return wrong;
        }
        if graph.is_whole
            && graph.order.len() == graph.nodes.len()
            && let Ok((winner, table)) = table::of_graph(puzzle, &graph, budget)
        {
            return Trial::Tabled(
                Box::new(Finding::new(verdict(winner), Proof::Table(table))),
                graph.nodes.len(),
            );
        }
    }
    wrong(&small).unwrap_or(Trial::Unproved(small.order.len()))
}

/// A condition of a test as a formula, if it only compares sums, remainders by a number, and an xor with 0.
fn formula(test: &Test, condition: &Condition) -> Option<Formula> {
    let each = |parts: &[Condition]| parts.iter().map(|part| formula(test, part)).collect::<Option<Vec<_>>>();
    let (form, holds): (&Form, fn(i64) -> bool) = match condition {
        Condition::All(parts) => return each(parts).map(Formula::all),
        Condition::Any(parts) => return each(parts).map(Formula::any),
        Condition::NotZero(form) => return Some(formula(test, &Condition::Zero(form.clone()))?.negated()),
        Condition::Zero(form) => (form, |value| value == 0),
        Condition::NotNegative(form) => (form, |value| value >= 0),
    };
    let is_equation = matches!(condition, Condition::Zero(_));
    if let Some(sum) = affine(form) {
        return if is_equation { sum.is(0).ok() } else { sum.at_least(0).ok() };
    }
    match (form.terms.as_slice(), remainder(test, form.terms.first()?.0)) {
        (&[(_, times)], Some((sum, modulus))) => {
            let fitting = (0..modulus)
                .filter(|&own| holds(times.saturating_mul(own.into()).saturating_add(form.constant)));
            fitting
                .map(|own| sum.leaves(own.into(), modulus).ok())
                .collect::<Option<Vec<_>>>()
                .map(Formula::any)
        }
        (&[(_, 1), (other, -1)] | &[(_, -1), (other, 1)], Some((sum, modulus)))
            if is_equation && form.constant == 0 =>
        {
            let (other, _) = remainder(test, other).filter(|&(_, own)| own == modulus)?;
            sum.minus(&other, 0).ok()?.leaves(0, modulus).ok()
        }
        _ if is_equation => heaps(test, form).map(Formula::Balanced),
        _ => None,
    }
}

fn affine(form: &Form) -> Option<Linear> {
    form.terms.iter().all(|&(variable, _)| variable < FIRST_LOCAL).then(|| Linear(form.clone()))
}

fn local(test: &Test, variable: u32) -> Option<&Local> {
    test.locals.get(variable.checked_sub(FIRST_LOCAL)? as usize)
}

/// The sum and the small modulus that a variable is the remainder of.
fn remainder(test: &Test, variable: u32) -> Option<(Linear, u32)> {
    let Local::Result(Operation::Remainder, sum, modulus) = local(test, variable)? else { return None };
    Some((affine(sum)?, modulus.as_number().filter(|modulus| (1..=1000).contains(modulus))? as u32))
}

/// The sums that a form is the xor of.
fn heaps(test: &Test, form: &Form) -> Option<Vec<Linear>> {
    if let Some(sum) = affine(form) {
        return Some(vec![sum]);
    }
    let Local::Result(Operation::Xor, left, right) = local(test, form.as_variable()?)? else { return None };
    Some([heaps(test, left)?, heaps(test, right)?].concat())
}
