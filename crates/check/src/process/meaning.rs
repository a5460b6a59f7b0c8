//! Holds the algebra, and the compiled system that it reads, to the reference interpreter on a short seeded walk.
//! That is a test and no proof. A disagreement is a fault in impasse.

use impasse_puzzle::moves::process::Comparison;
use impasse_puzzle::moves::{Exact, Form, Interpreter, Local, Measure, Played, Puzzle, Stop, World};

use super::facts::hold;
use super::polynomial::Polynomial;
use super::position::{Position, Symbolic};
use super::transition::taken;
use super::walk::goal_value;
use crate::Rejection;

const POSITIONS: usize = 12;
const LISTING_STEPS: usize = 1_200;
/// A larger position is not taken through the algebra.
const LARGEST: usize = 200;

/// Walks from a start. Once a list of facts holds, it must go on holding.
pub(super) fn walk(
    puzzle: &Puzzle,
    start: Option<&[Exact]>,
    cases: &[Vec<Comparison>],
) -> Result<(), Rejection> {
    let (system, mut interpreter) = (puzzle.system(), puzzle.interpreter()?);
    if !system.has_fractions() {
        crate::moves::compare(puzzle)?;
    }
    start.map(|start| interpreter.start_with(start)).transpose()?;
    let (mut below, mut held) = (crate::moves::chance(), Vec::<&Vec<Comparison>>::new());
    for _ in 0..POSITIONS {
        let state = interpreter.exact_state(interpreter.position());
        if held.iter().any(|facts| hold(system, facts, &state) == Ok(false)) {
            return Err(Rejection::fault(
                "the proof was accepted, and fails in a position that play reaches",
            ));
        }
        held = cases.iter().filter(|facts| hold(system, facts, &state) == Ok(true)).collect();
        let step = interpreter.some_moves(LISTING_STEPS, 1, &mut below)?.found.pop();
        let is_tested = state.len() <= LARGEST && !matches!(system.world, World::Word | World::Plane);
        let next = step.as_ref().map(|(played, next)| (played, interpreter.exact_state(next)));
        if is_tested && agree(puzzle, &mut interpreter, &state, next) == Ok(false) {
            return Err(Rejection::fault(
                "the algebra and the reference interpreter disagree about a position",
            ));
        }
        let Some((_, next)) = step else { break };
        interpreter.go_to(next);
    }
    Ok(())
}

/// Whether the two agree about the goal in a position, and about a move from it.
fn agree(
    puzzle: &Puzzle,
    interpreter: &mut Interpreter<'_>,
    state: &[Exact],
    step: Option<(&Played, Vec<Exact>)>,
) -> Result<bool, Stop> {
    let (system, mut symbolic) = (puzzle.system(), Symbolic::new(puzzle.system()));
    let position = symbolic.at(state).or(Err(Stop::TooLarge))?;
    if let Some(goal) =
        system.goal.as_ref().filter(|goal| !goal.locals.contains(&Local::Measure(Measure::Stuck)))
    {
        let value = system.sought.as_ref().map_or(Form::default(), |sought| sought.value.clone());
        let (is_goal, value) = symbolic.test(goal, &value, &position).or(Err(Stop::TooLarge))?;
        let meant = goal_value(interpreter, system)?;
        let differs = |value: Exact| meant.as_ref().is_some_and(|meant| *meant != value);
        if is_goal.as_constant() == Some(meant.is_none()) || value.as_number().is_some_and(differs) {
            return Ok(false);
        }
    }
    let Some((played, next)) = step else { return Ok(true) };
    let next = symbolic.at(&next).or(Err(Stop::TooLarge))?;
    for rule in
        system.rules.iter().filter(|rule| (rule.statement, &rule.with) == (played.statement, &played.with))
    {
        let choices: Vec<Polynomial> = played.taken().map(Polynomial::number).collect();
        let (handful, choices) = choices.split_at_checked(taken(rule)).ok_or(Stop::Meaningless)?;
        let mut others = position.named.clone();
        for number in handful {
            others.remove(others.iter().position(|other| other == number).ok_or(Stop::Meaningless)?);
        }
        let before = Position { named: [handful, &others].concat(), ..position.clone() };
        let mut made = symbolic.play(rule, &before, choices).or(Err(Stop::TooLarge))?;
        made.after.named.sort_by_key(Polynomial::as_number);
        let is_known =
            made.after.cells.iter().chain(&made.after.named).all(|number| number.as_number().is_some());
        if made.allowed.as_constant() != Some(false) && (made.after == next || !is_known) {
            return Ok(true);
        }
    }
    Ok(false)
}
