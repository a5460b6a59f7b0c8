//! Puzzles with fractions, open starts or a value to seek: the compiled system as the checker's algebra reads it, against the
//! interpreter; and each answer against a search.

use std::time::Duration;

use impasse::{Moves, Options, Verdict};
use impasse_check::process::{Polynomial, Position, Symbolic, goal_value, taken};
use impasse_puzzle::moves::{Exact, Form, Interpreter, Played, Puzzle, Rule, Stop, System, World};
use serde_json::Value;

use super::{Compared, Fate, STEPS, small};
use crate::shake::truth::{Truth, starts};

/// The starts that are tried, and the moves that are made from each.
const STARTS: usize = 3;
const MOVES: usize = 3;

/// Whether the algebra allows a move of a rule, and where it leads, as far as those are plain numbers.
fn worked(system: &System, rule: &Rule, state: &[Exact], played: &Played) -> Option<(bool, Vec<Exact>)> {
    let mut symbolic = Symbolic::new(system);
    let (position, choices) =
        (symbolic.at(state).ok()?, Vec::from_iter(played.taken().map(Polynomial::number)));
    let (handful, choices) = choices.split_at_checked(taken(rule))?;
    let mut others = position.named.clone();
    for number in handful {
        others.remove(others.iter().position(|other| other == number)?);
    }
    let before = Position { named: [handful, &others].concat(), ..position };
    let mut made = symbolic.play(rule, &before, choices).ok()?;
    if !made.allowed.as_constant()? {
        return Some((false, Vec::new()));
    }
    made.after.named.sort_by_key(Polynomial::as_number);
    Some((
        true,
        made.after.cells.iter().chain(&made.after.named).map(Polynomial::as_number).collect::<Option<_>>()?,
    ))
}

/// Compares the goal and the moves where the interpreter stands, and goes on by one of them.
fn step(interpreter: &mut Interpreter, system: &System, turn: usize) -> Compared<bool> {
    let state = interpreter.exact_state(interpreter.position());
    if let Some(goal) = &system.goal {
        let form = system.sought.as_ref().map_or(Form::default(), |sought| sought.value.clone());
        if let Ok(compiled) = system.exact_value(goal, &form, &state)
            && let Some(meant) = small(goal_value(interpreter, system))?
            && meant != compiled
        {
            return Err(format!("the goal at {state:?}: {meant:?}, compiled as {compiled:?}"));
        }
    }
    if system.statements.is_empty() {
        return Ok(false);
    }
    let moves = small(interpreter.moves(STEPS / MOVES, &mut |_| 0))?.unwrap_or_default();
    if !matches!(system.world, World::Word | World::Plane) {
        for (played, next) in moves.found.iter().take(8) {
            let next = (true, interpreter.exact_state(next));
            let mut rules = system
                .rules
                .iter()
                .filter(|rule| (rule.statement, &rule.with) == (played.statement, &played.with));
            if !rules.any(|rule| worked(system, rule, &state, played).is_none_or(|made| made == next)) {
                return Err(format!("the compiled system lacks {played:?} at {state:?}"));
            }
        }
        for rule in system.rules.iter().filter(|rule| rule.chosen().next().is_none()).take(4) {
            let played = rule.played(&[]);
            if worked(system, rule, &state, &played).is_some_and(|(is_allowed, _)| is_allowed)
                && interpreter.play(&played) == Ok(None)
            {
                return Err(format!("the compiled system allows {played:?} at {state:?}"));
            }
        }
    }
    let next = moves.found.get(turn % moves.found.len().max(1));
    Ok(next.map(|(_, next)| interpreter.go_to(next.clone())).is_some())
}

pub(super) fn compare(text: &str, puzzle: &Puzzle, solve: bool) -> Compared<Fate> {
    let system = puzzle.system();
    let Some(mut interpreter) = small(puzzle.interpreter())? else { return Ok(Fate::Agreed) };
    let (starts, _) = starts(system, 200);
    for (turn, start) in starts
        .iter()
        .enumerate()
        .skip(text.len() % starts.len().max(1) / 2)
        .step_by(starts.len() / 7 + 1)
        .take(STARTS)
    {
        let broken = match interpreter.start_with(start) {
            Err(Stop::TooLarge) => continue,
            broken => {
                broken.map_err(|stop| format!("the start {start:?} stops the interpreter: {stop:?}"))?
            }
        };
        let state = interpreter.exact_state(interpreter.position());
        let holds = system
            .required
            .iter()
            .map(|one| Ok((one.statement, system.exact_value(&one.test, &Form::default(), &state)?)));
        if let Ok::<Vec<_>, impasse_puzzle::moves::TooLarge>(holds) = holds.collect() {
            let compiled = holds.iter().find(|(_, value)| value.is_none()).map(|&(statement, _)| statement);
            if broken != compiled {
                return Err(format!(
                    "the requirement that {state:?} breaks: {broken:?}, compiled as {compiled:?}"
                ));
            }
        }
        for made in 0..MOVES {
            if !step(&mut interpreter, system, turn + made)? {
                break;
            }
        }
    }
    if !solve {
        return Ok(Fate::Agreed);
    }
    let options = Options::default().time_limit(Duration::from_millis(20)).threads(1);
    let answer = Moves::new(text).unwrap().solve(&options).map_err(|error| error.to_string())?;
    if answer.verdict() == Verdict::Unknown {
        return Ok(Fate::Unknown);
    }
    let claims: Value = serde_json::from_str(&answer.to_json()).unwrap();
    let truth = Truth::of(&claims["puzzle"]);
    match (truth.against(&claims), truth.verdict()) {
        (Some(key), _) => Err(format!("`{key}` is {}, against {truth:?}", claims[key])),
        (None, Some(Verdict::Possible)) => Ok(Fate::Possible),
        (None, Some(_)) => Ok(Fate::Impossible),
        (None, None) => Ok(Fate::Agreed),
    }
}
