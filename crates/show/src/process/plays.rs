//! A play, replayed by the interpreter: its moves in words, and its pictures.

use impasse_puzzle::moves::process::Play;
use impasse_puzzle::moves::{Exact, Played, Puzzle, System, World};

use super::spelling::{self, exact, side_by_side, small};
use crate::moves::names::{self, clipped};
use crate::moves::picture;
use crate::scene::{Grid, Square, Tone};
use crate::words::{count, list, number};
use crate::{Medium, Scene, Step};

/// The most moves of a play that are named, and the most numbers that are drawn.
const MOST_NAMED: usize = 12;
const MOST_DRAWN: usize = 120;

/// The positions of a play that the checker has accepted, the start first.
pub fn positions<'a>(puzzle: &'a Puzzle, play: &'a Play) -> impl Iterator<Item = Vec<Exact>> + 'a {
    let mut interpreter = puzzle.interpreter().ok();
    let moves = [None].into_iter().chain(play.moves.iter().map(Some));
    moves.map_while(move |played| {
        let interpreter = interpreter.as_mut()?;
        match played {
            Some(played) => interpreter.play(played).ok()?.map(|next| interpreter.go_to(next))?,
            None => drop(interpreter.start_with(&play.start)),
        }
        Some(interpreter.exact_state(interpreter.position()))
    })
}

/// What tells a move from the others that could be made.
pub fn name(system: &System, played: &Played) -> String {
    let rule =
        system.rules.iter().find(|rule| (rule.statement, &rule.with) == (played.statement, &played.with));
    let taken = rule.map_or(0, impasse_check::process::taken);
    let mut details =
        Vec::from_iter((taken > 0).then(|| format!("take {}", list(played.taken().take(taken), "and"))));
    details.extend(rule.map(|rule| rule.binding.clone()).filter(|binding| !binding.is_empty()));
    let chosen = played.choose.get(taken..).unwrap_or_default();
    if (1..=3).contains(&chosen.len()) && system.world != World::Word {
        details.push(format!("choose {}", list(chosen, "and")));
    }
    let text = system.statements.get(played.statement).map_or("", |statement| &statement.text);
    match (details.join(", "), system.statements.len()) {
        (details, _) if details.is_empty() && text.len() <= 32 => text.to_owned(),
        (details, _) if details.is_empty() => format!("move {}", played.statement + 1),
        (details, 1) => clipped(&details, 100),
        (details, _) => format!("move {} ({})", played.statement + 1, clipped(&details, 100)),
    }
}

/// "take 1 and 2; take 2 and 3; and 17 more".
pub fn in_order(system: &System, moves: &[Played]) -> String {
    let runs: Vec<&[Played]> = moves.chunk_by(Played::eq).take(MOST_NAMED).collect();
    let named = runs.iter().map(|run| match run.len() {
        1 => name(system, &run[0]),
        times => format!("{} ({times} times)", name(system, &run[0])),
    });
    let rest = moves.len() - runs.iter().map(|run| run.len()).sum::<usize>();
    named
        .chain((rest > 0).then(|| format!("and {} more, which --json lists", number(rest))))
        .collect::<Vec<_>>()
        .join("; ")
}

/// A play in a sentence or two.
pub fn told(puzzle: &Puzzle, play: &Play) -> String {
    let (system, mut positions) = (puzzle.system(), positions(puzzle, play));
    let start = positions.next().map(|start| spelling::position(system, &start)).unwrap_or_default();
    let opening = if system.open.is_empty() { String::new() } else { format!("Start from {start}. ") };
    match positions.last() {
        Some(end) => format!(
            "{opening}In {}: {}. That leaves {}.",
            count(play.moves.len(), "move"),
            in_order(system, &play.moves),
            spelling::position(system, &end)
        ),
        None => format!("{opening}No move is needed."),
    }
}

/// Adds a position to a scene.
pub fn drawn(scene: Scene, system: &System, title: &str, state: &[Exact], medium: Medium) -> Scene {
    if let Some(state) = small(state) {
        return picture::position(scene, system, title, &state, medium);
    }
    let arrays = names::declared(system).map(|array| {
        (array.name.as_str(), array.columns, Vec::from_iter(array.cells().map(|cell| &state[cell as usize])))
    });
    let bag = (system.world == World::Bag).then(|| ("", 10, Vec::from_iter(&state[system.cells.len()..])));
    bag.into_iter()
        .chain(arrays)
        .take(6)
        .filter(|(.., numbers)| medium == Medium::Page && (1..=MOST_DRAWN).contains(&numbers.len()))
        .fold(scene, |scene, (name, columns, numbers)| {
            let columns = columns.min(numbers.len());
            let square = |place: usize| {
                numbers.get(place).map(|number| Square::new(Tone::Light, clipped(&number.to_string(), 24)))
            };
            let grid = Grid::from_fn(numbers.len().div_ceil(columns) as u32, columns as u32, |cell| {
                square(cell.row as usize * columns + cell.column as usize)
            });
            scene.panel(format!("{title} {name}").trim(), grid)
        })
}

/// A few moves from a start, each to a new position.
pub fn sample(puzzle: &Puzzle) -> Option<Play> {
    const LENGTH: usize = 8;
    let mut interpreter = puzzle.interpreter().ok()?;
    // Open cells are given small numbers that vary, until the requirements are met.
    let values = |attempt: i64| {
        let open = (1..).zip(&puzzle.system().open).map(|(place, &cell)| {
            let span = puzzle.system().cells[cell as usize].span;
            let low = span.low.unwrap_or(span.high.unwrap_or(4).min(4).saturating_sub(8));
            Exact::from(low.saturating_add(
                (place * place * 7 + place * attempt * 5 + attempt)
                    % 11
                    % span.width().map_or(9, |width| width.min(8) + 1),
            ))
        });
        Vec::from_iter(open)
    };
    let start = (0..40).map(values).find(|start| interpreter.start_with(start) == Ok(None))?;
    let mut play = Play { start, ..Play::default() };
    while play.moves.len() < LENGTH {
        let made = play.moves.len();
        let Some((played, next)) =
            interpreter.some_moves(100_000, 1, &mut |options| (made * 7 + 3) % options).ok()?.found.pop()
        else {
            break;
        };
        play.moves.push(played);
        interpreter.go_to(next);
    }
    Some(play)
}

/// A play to step through, with what is to be watched in each position.
pub fn steps(puzzle: &Puzzle, play: &Play, watched: &dyn Fn(&[Exact]) -> Option<String>) -> Vec<Step> {
    const MOST_SQUARES: usize = 2_500;
    let (system, stride) = (puzzle.system(), play.moves.len().div_ceil(Step::MOST - 1).max(1));
    let shown = positions(puzzle, play).enumerate().take_while(|(_, state)| state.len() <= MOST_SQUARES);
    let steps =
        shown.filter(|(made, _)| made % stride == 0 || *made == play.moves.len()).map(|(made, state)| Step {
            caption: match made {
                0 => "The start".to_owned(),
                _ if stride == 1 => format!("Move {made}: {}", name(system, &play.moves[made - 1])),
                _ => format!("After {} moves", number(made)),
            },
            invariant: watched(&state),
            scene: drawn(Scene::default(), system, "", &state, Medium::Page),
        });
    steps.collect()
}

/// "1, 3, 5, ..., 49" where there are many values with one step, and else a list.
pub fn values(values: &[Exact]) -> String {
    let steps: Vec<Exact> = values.windows(2).map(|pair| &pair[1] - &pair[0]).collect();
    match values {
        [first, second, third, .., last]
            if values.len() > 8 && steps.iter().all(|step| *step == steps[0]) =>
        {
            format!("{}, {}, {}, ... or {}", exact(first), exact(second), exact(third), exact(last))
        }
        _ if values.len() > 40 => format!("one of {} values: {}", number(values.len()), side_by_side(values)),
        _ => list(values.iter().map(exact), "or"),
    }
}
