//! Plays and exhaustions, which are made with the reference interpreter.

use std::collections::VecDeque;

use impasse_puzzle::moves::process::{Comparison, MAX_POSITIONS, Play};
use impasse_puzzle::moves::{
    Aim, Exact, Form, Interpreter, Local, MAX_PATH, Position, Puzzle, Stop, System, TooLarge,
};
use rustc_hash::FxHashMap;

use super::facts::{Allowed, hold};
use crate::Rejection;

/// The interpreter's steps for one exhaustion.
pub const MAX_WORK: usize = 150_000_000;
/// The most memory for the positions of one exhaustion, and for its starts.
pub const MAX_BYTES: usize = 512 << 20;
const START_BYTES: usize = 192 << 20;

/// Goes to the start of a play.
pub(super) fn begin(interpreter: &mut Interpreter<'_>, start: &[Exact]) -> Result<(), Rejection> {
    match interpreter.start_with(start) {
        Ok(None) => Ok(()),
        Ok(Some(line)) => Err(Rejection::new(format!("the start breaks requirement {}", line + 1))),
        Err(Stop::NotAllowed) => {
            Err(Rejection::new("the start needs a value in range for each cell that is `any`"))
        }
        Err(stop) => Err(stop.into()),
    }
}

/// Makes the moves of a play, and returns the position after the first few of them.
pub(super) fn replay(
    interpreter: &mut Interpreter<'_>,
    play: &Play,
    few: usize,
) -> Result<Position, Rejection> {
    require!(play.moves.len() <= MAX_PATH, "there are more than {MAX_PATH} moves");
    begin(interpreter, &play.start)?;
    let mut noted = interpreter.position().clone();
    for (number, played) in (1..).zip(&play.moves) {
        let next = interpreter.play(played)?;
        interpreter
            .go_to(next.ok_or_else(|| Rejection::new(format!("move {number} of a play is not allowed")))?);
        if number == few {
            noted = interpreter.position().clone();
        }
    }
    Ok(noted)
}

/// The value of the position if it is a goal, which is 0 where none is sought.
pub fn goal_value(interpreter: &mut Interpreter<'_>, system: &System) -> Result<Option<Exact>, Stop> {
    if system.sought.is_some() {
        interpreter.sought()
    } else {
        Ok(interpreter.is_goal()?.then_some(Exact::ZERO))
    }
}

/// Whether the question is the fewest moves to a goal that does not itself speak of their number.
pub fn asks_fewest_moves(system: &System) -> bool {
    let (Some(goal), Some(sought), Some(clock)) = (&system.goal, &system.sought, system.clock) else {
        return false;
    };
    let mut forms = goal.locals.iter().flat_map(Local::forms).chain(goal.condition.forms());
    sought.aim == Aim::Least
        && sought.value == Form::variable(clock.cell)
        && forms.all(|form| form.coefficient(clock.cell) == 0)
}

/// Every start that meets the requirements, with the values of its open cells, unless there are too many to try.
pub fn every_start(
    interpreter: &mut Interpreter<'_>,
    system: &System,
) -> Result<Vec<(Vec<Exact>, Position)>, Rejection> {
    const TOO_MANY: &str = "there are too many starts to list";
    let (mut ranges, mut count) = (Vec::new(), 1_i64);
    for &cell in &system.open {
        let span = system.cells.get(cell as usize).ok_or(TooLarge)?.span;
        let (low, width) = span.low.zip(span.width()).ok_or_else(|| Rejection::new(TOO_MANY))?;
        count = count.saturating_mul(width.saturating_add(1));
        require!(count <= MAX_POSITIONS as i64, "{TOO_MANY}");
        // The first cell changes slowest.
        ranges.push((low, width + 1, count));
    }
    let bytes = interpreter.position().bytes();
    require!(bytes.saturating_mul(count as usize) / 16 <= START_BYTES, "{TOO_MANY}");
    let mut allowed = Vec::new();
    for number in 0..count {
        require!(interpreter.work() <= MAX_WORK, "the starts are too much work to list");
        let value =
            |&(low, values, so_far): &(i64, i64, i64)| Exact::from(low + number / (count / so_far) % values);
        let start = Vec::from_iter(ranges.iter().map(value));
        if interpreter.start_with(&start)?.is_none() {
            require!(allowed.len() * bytes <= START_BYTES, "{TOO_MANY}");
            allowed.push((start, interpreter.position().clone()));
        }
    }
    Ok(allowed)
}

/// For each position that was walked from, those that its moves lead to.
pub(super) type Graph = Vec<Vec<usize>>;

/// Walks from the starts through at most so many positions, none of which may be a goal with another value.
///
/// It does not go on where a list of facts holds. For the fewest moves it goes layer by layer, meets each
/// position once, and stops short of the best play.
pub(super) fn exhaust(
    puzzle: &Puzzle,
    beyond: &[Vec<Comparison>],
    allowed: &Allowed,
    most: usize,
) -> Result<Graph, Rejection> {
    let (system, mut interpreter) = (puzzle.system(), puzzle.interpreter()?);
    let by_layers = asks_fewest_moves(system);
    let (mut numbers, mut pending, mut graph) = (FxHashMap::default(), VecDeque::new(), Graph::new());
    let mut reached: Vec<Position> =
        every_start(&mut interpreter, system)?.into_iter().map(|(_, start)| start).collect();
    let (mut depth, mut bytes) = (0_i64, 0);
    loop {
        let mut next = Vec::new();
        for position in reached {
            let state = interpreter.exact_state(&position);
            let is_covered = beyond
                .iter()
                .try_fold(false, |any, facts| Ok::<_, TooLarge>(any || hold(system, facts, &state)?))?;
            if is_covered || (by_layers && allowed.has(&depth.into())) {
                continue;
            }
            let fresh = numbers.len();
            let number = *numbers
                .entry(if by_layers { position.uncounted() } else { position.clone() })
                .or_insert(fresh);
            require!(
                numbers.len() <= most.min(MAX_POSITIONS),
                "play reaches more positions than the proof says"
            );
            if number == fresh {
                bytes += position.bytes();
                require!(bytes <= MAX_BYTES, "the positions take more memory than the limit allows");
                pending.push_back((position, depth));
            }
            next.push(number);
        }
        if let Some(last) = graph.last_mut() {
            *last = next;
        }
        let Some((position, made)) = pending.pop_front() else { return Ok(graph) };
        interpreter.go_to(position);
        let value = goal_value(&mut interpreter, system)?;
        require!(
            value.is_none_or(|value| allowed.has(&value)),
            "play reaches a goal that the answer leaves out"
        );
        let moves = interpreter.moves(MAX_WORK.saturating_sub(interpreter.work()), &mut |_| 0)?;
        require!(moves.is_whole, "the moves from a position cannot all be listed");
        (reached, depth) = (moves.found.into_iter().map(|(_, after)| after).collect(), made + 1);
        graph.push(Vec::new());
    }
}

/// Whether no walk in a graph comes back to where it has been.
pub(super) fn is_acyclic(graph: &Graph) -> bool {
    let mut entering = vec![0_usize; graph.len()];
    for &next in graph.iter().flatten() {
        entering.get_mut(next).into_iter().for_each(|count| *count += 1);
    }
    let mut free: Vec<usize> = (0..graph.len()).filter(|&number| entering.get(number) == Some(&0)).collect();
    let mut removed = 0;
    while let Some(number) = free.pop() {
        removed += 1;
        for &next in graph.get(number).into_iter().flatten() {
            if let Some(count) = entering.get_mut(next) {
                *count -= 1;
                free.extend((*count == 0).then_some(next));
            }
        }
    }
    removed == graph.len()
}
