//! Puzzles from the whole grammar: the compiled system and each verdict, against a search over the interpreter.
//!
//! `IMPASSE_PUZZLES` sets how many puzzles are compared, and `IMPASSE_SEED` the first seed. Solving costs far
//! more than comparing, so only one puzzle in `IMPASSE_SOLVE_EVERY` goes to the solver.

mod exact;
mod generator;

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};
use std::time::Duration;

use impasse::{Moves, Options, Verdict};
use impasse_puzzle::moves::{Interpreter, Played, Puzzle, State, Stop, System};
use impasse_read::Source;

use crate::run::setting;
use generator::Grammar;

/// The most positions of one search, and the interpreter's steps in it.
const POSITIONS: usize = 12;
const STEPS: usize = 1_200;
/// The most compiled moves that are listed from one position.
const LISTED: usize = 30;

/// What differs, if anything does.
type Compared<T> = Result<T, String>;

fn same<T: PartialEq + std::fmt::Debug>(what: &str, state: &[i64], meant: T, compiled: T) -> Compared<()> {
    if meant == compiled {
        Ok(())
    } else {
        Err(format!("{what} at {state:?}: {meant:?}, compiled as {compiled:?}"))
    }
}

/// The result of the interpreter, unless a number was too large for it.
fn small<T>(result: Result<T, Stop>) -> Compared<Option<T>> {
    match result {
        Err(Stop::TooLarge) => Ok(None),
        other => other.map(Some).map_err(|stop| format!("the interpreter stops: {stop:?}")),
    }
}

/// Compares the moves from a position, and returns the interpreter's.
fn moves_from(
    interpreter: &mut Interpreter,
    system: &System,
    state: &[i64],
) -> Compared<impasse_puzzle::moves::Moves> {
    let mut moves = small(interpreter.moves(STEPS, &mut |_| 0))?.unwrap_or_default();
    moves.is_whole &= moves.found.iter().all(|(_, next)| interpreter.state(next).is_ok());
    moves.found.retain(|(_, next)| interpreter.state(next).is_ok());
    let mut listed: Vec<(Played, State)> = Vec::new();
    // Listing the subsets that a guard allows can take long, so those moves are only replayed.
    let is_whole = system.rules.iter().all(|rule| rule.chosen().count() < 6)
        && system.successors(state, &mut |rule, choose, next| {
            listed.push((system.rules[rule].played(choose), next.clone()));
            listed.len() < LISTED
        });
    for (played, next) in &listed {
        if let Some(meant) = small(interpreter.play(played))? {
            same(
                &format!("{played:?}"),
                state,
                meant.map(|meant| interpreter.state(&meant).unwrap()).as_ref(),
                Some(next),
            )?;
        }
    }
    for (played, next) in &moves.found {
        let found = (played.clone(), interpreter.state(next).unwrap());
        if listed.contains(&found) {
            continue;
        }
        let mut next = State::new();
        let mut rules = system.rules.iter().filter(|rule| rule.played(&played.choose) == *played);
        let fits = rules.any(|rule| {
            system.apply(rule, state, &played.choose, &mut next).map_or(true, |fits| fits && next == found.1)
        });
        if is_whole || !fits {
            return Err(format!("the compiled system lacks {found:?} at {state:?}"));
        }
    }
    Ok(moves)
}

/// Compares every position of a breadth-first search, and returns the verdict if the search settles it.
fn search(puzzle: &Puzzle) -> Compared<Option<Verdict>> {
    let system = puzzle.system();
    let Some(mut interpreter) = small(puzzle.interpreter())? else { return Ok(None) };
    let start = interpreter.position().clone();
    same("the start", &[], &interpreter.state(&start).unwrap(), &system.start)?;
    let (mut seen, mut pending) = (HashSet::from([start.clone()]), VecDeque::from([start]));
    let (mut is_whole, mut has_goal) = (true, false);
    for _ in 0..POSITIONS {
        let Some(position) = pending.pop_front_if(|_| interpreter.work() < STEPS) else { break };
        let state = interpreter.state(&position).unwrap();
        interpreter.go_to(position);
        match (small(interpreter.is_goal())?, system.is_goal(&state)) {
            (Some(meant), Ok(compiled)) => {
                same("the goal", &state, meant, compiled)?;
                has_goal |= meant;
            }
            _ => is_whole = false,
        }
        let moves = moves_from(&mut interpreter, system, &state)?;
        is_whole &= moves.is_whole;
        pending
            .extend(moves.found.into_iter().map(|(_, next)| next).filter(|next| seen.insert(next.clone())));
    }
    is_whole &= pending.is_empty();
    Ok(if has_goal { Some(Verdict::Possible) } else { is_whole.then_some(Verdict::Impossible) })
}

/// How a text fared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Refused,
    /// The moves and goals agree, and no verdict was compared.
    Agreed,
    /// The solver had no verdict in the time that it was given.
    Unknown,
    Possible,
    Impossible,
}

fn compare(text: &str, solve: bool) -> Compared<Fate> {
    let Ok(puzzle) = impasse_read::moves::read_puzzle(&Source::new("", text), BTreeMap::new()) else {
        return Ok(Fate::Refused);
    };
    if !puzzle.system().is_plain() {
        return exact::compare(text, &puzzle, solve);
    }
    let Some(verdict) = search(&puzzle)?.filter(|_| solve) else { return Ok(Fate::Agreed) };
    let options = Options::default().time_limit(Duration::from_millis(20)).threads(1);
    match Moves::new(text).unwrap().solve(&options).map_err(|error| error.to_string())?.verdict() {
        Verdict::Unknown => Ok(Fate::Unknown),
        found if found != verdict => Err(format!("the verdict is {found}, and should be {verdict}")),
        Verdict::Possible => Ok(Fate::Possible),
        _ => Ok(Fate::Impossible),
    }
}

#[test]
fn the_compiler_and_the_solver_agree_with_the_interpreter() {
    let (grammar, wanted) = (Grammar::read(), setting("IMPASSE_PUZZLES", 12_000));
    let (mut unused, mut fates, mut failures) = (grammar.productions(), BTreeMap::new(), BTreeSet::new());
    let (mut seeds, mut compared) = (setting("IMPASSE_SEED", 0).., 0_u64);
    let every = setting("IMPASSE_SOLVE_EVERY", 20);
    while compared < wanted && failures.len() < 12 {
        let generated = grammar.random(seeds.next().unwrap());
        let compare = |text: &str| compare(text, compared.is_multiple_of(every));
        match compare(&generated.text) {
            Ok(fate) => {
                *fates.entry(fate).or_insert(0) += 1;
                if fate != Fate::Refused {
                    compared += 1;
                    unused.retain(|production| !generated.used.contains(production));
                }
            }
            Err(first) => {
                let shrunk = grammar.shrink(generated, |text| compare(text).is_err()).text;
                failures.insert(format!(
                    "{}\n{}\n",
                    shrunk.replace('\n', "; "),
                    compare(&shrunk).err().unwrap_or(first)
                ));
            }
        }
    }
    println!("{fates:?}");
    assert!(failures.is_empty(), "{}", Vec::from_iter(failures).join("\n"));
    assert!(unused.is_empty(), "no accepted puzzle has these productions: {unused:#?}");
    assert!(
        fates[&Fate::Possible] > wanted / every / 10 && fates[&Fate::Impossible] > wanted / every / 10,
        "{fates:?}"
    );
}

#[test]
fn games_from_the_whole_grammar_agree_with_minimax() {
    let (grammar, mut rng, mut decided) = (Grammar::read(), fastrand::Rng::with_seed(1), 0);
    for seed in 0..setting("IMPASSE_PUZZLES", 12_000) / 9 {
        let generated = grammar.random(seed);
        if generated.used.iter().any(|&(rule, _)| rule == "question") {
            continue;
        }
        let as_game = |line: &str| match line.strip_prefix("move ") {
            Some(rest) => format!("move {}{rest}", ["", "", "", "by first ", "by second "][rng.usize(..5)]),
            None if line.starts_with("goal ") => ["play normal", "play misere"][rng.usize(..2)].to_owned(),
            None => line.to_owned(),
        };
        let text = generated.text.lines().map(as_game).collect::<Vec<_>>().join("\n");
        decided += usize::from(crate::play::oracle::compare(&text, 40).is_some());
    }
    assert!(decided > 100, "{decided}");
}
