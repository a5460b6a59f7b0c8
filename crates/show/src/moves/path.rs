//! A solution, move by move.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Form, Played, Rewrite, Rule, Shape, State, System, World};

use super::names::{self, Speller, clipped};
use super::picture;
use crate::words::{count, list, number, some_of};
use crate::{Argument, Block, Medium, Scene, Step};

/// The most moves that get a line each, and the most that are named in a paragraph.
const MOST_LINES: usize = 20;
const MOST_NAMED: usize = 40;
/// A position of at most this many characters is written out after each move.
const SHORT: usize = 56;

/// A move as it is made.
struct Made<'a> {
    rule: &'a Rule,
    played: &'a Played,
    before: State,
    after: State,
}

fn made<'a>(system: &'a System, moves: &'a [Played]) -> impl Iterator<Item = Made<'a>> {
    system.replay(moves).zip(moves).scan(system.start.clone(), |state, ((rule, after), played)| {
        Some(Made { rule, played, before: std::mem::replace(state, after.clone()), after })
    })
}

impl Made<'_> {
    /// What tells this move from the others that could be made.
    fn name(&self, system: &System) -> String {
        let Self { rule, played, before, after } = self;
        let speller = Speller::new(system, &rule.guard.locals);
        let changed = || {
            (0..system.cells.len() as u32).filter(|&cell| {
                before[cell as usize] != after[cell as usize]
                    && system.clock.is_none_or(|clock| clock.cell != cell)
            })
        };
        let place = |cell: u32| {
            names::locate(system, cell).map(|(array, row, column)| {
                if array.rows() > 1 || array.shape == Shape::Layer {
                    format!("[{row},{column}]")
                } else {
                    format!("[{column}]")
                }
            })
        };
        let is_word = matches!(rule.rewrite, Some(Rewrite::Word { .. }));
        let chosen = rule
            .chosen()
            .zip(&played.choose)
            .map(|(variable, value)| (speller.form(&Form::variable(variable)), value));
        let chosen = chosen
            .filter(|(name, _)| !is_word && name.starts_with(char::is_alphabetic))
            .map(|(name, value)| format!("{name} = {value}"));
        let mut details: Vec<String> =
            [rule.binding.clone()].into_iter().filter(|binding| !binding.is_empty()).chain(chosen).collect();
        let is_vague = rule.with.len() > 1 || played.choose.len() > 2;
        if details.is_empty() && system.world == World::Board {
            let cells = |value: i64| {
                changed()
                    .filter(|&cell| after[cell as usize] == value)
                    .filter_map(place)
                    .take(6)
                    .collect::<String>()
            };
            details.push(format!("{} -> {}", cells(0), cells(1)).trim().to_owned());
        } else if details.is_empty() && is_vague && !is_word {
            details.push(match centre(system, rule) {
                Some(cell) => format!("at {}", place(cell).unwrap_or_default()),
                None => format!("on {}", some_of(changed().map(|cell| names::cell(system, cell)), 5)),
            });
        }
        let text = &system.statements[rule.statement].text;
        match (details.join(", "), system.statements.len()) {
            (details, _) if details.is_empty() && text.len() <= 32 => text.clone(),
            (details, _) if details.is_empty() => format!("move {}", rule.statement + 1),
            (details, 1) if details.starts_with("at ") || details.starts_with("on ") => {
                format!("the move {}", clipped(&details, 100))
            }
            (details, 1) => clipped(&details, 100),
            (details, _) => format!("move {} ({})", rule.statement + 1, clipped(&details, 100)),
        }
    }

    /// The move, and the position after it if that is short.
    fn caption(&self, system: &System) -> String {
        let position = names::position(system, &self.after);
        let is_short = position.len() <= SHORT
            && system.world != World::Plane
            && system.arrays.iter().all(|array| array.rows() <= 4);
        if is_short { format!("{}, giving {position}", self.name(system)) } else { self.name(system) }
    }
}

/// Where a move is made, if there is one move for each cell and it changes that cell, as in Lights Out.
fn centre(system: &System, rule: &Rule) -> Option<u32> {
    let array = system.only_array().filter(|array| {
        array.shape == Shape::Grid && array.places.len() == system.rules.len() && system.statements.len() == 1
    })?;
    let changes = |rule: &Rule, cell: u32| rule.updates.iter().any(|(changed, _)| *changed == cell);
    let first = array.cells().next()?;
    rule.updates.iter().map(|(cell, _)| *cell).find(|&cell| {
        let own = cell.checked_sub(first).and_then(|place| system.rules.get(place as usize));
        own.is_some_and(|own| std::ptr::eq(own, rule) && changes(own, cell))
    })
}

pub fn argument(system: &System, moves: &[Played]) -> Argument {
    let goal = clipped(&system.goal_text, 100);
    let headline = match moves.len() {
        0 => format!("the start is already a goal, {goal}."),
        1 => format!("1 move reaches the goal, {goal}."),
        length => format!("{} moves reach the goal, {goal}.", number(length)),
    };
    let blocks = match moves.len() {
        0 => Vec::new(),
        1..=MOST_LINES => vec![Block::Steps(made(system, moves).map(|made| made.caption(system)).collect())],
        length => {
            let mut runs: Vec<(String, usize)> = Vec::new();
            for name in made(system, moves).take(100 * MOST_NAMED).map(|made| made.name(system)) {
                let is_full =
                    runs.len() == MOST_NAMED || runs.iter().map(|(name, _)| name.len()).sum::<usize>() > 700;
                match runs.last_mut() {
                    Some((last, times)) if *last == name => *times += 1,
                    _ if is_full => break,
                    _ => runs.push((name, 1)),
                }
            }
            let rest = length - runs.iter().map(|(_, times)| times).sum::<usize>();
            let named = runs
                .into_iter()
                .map(|(name, times)| if times == 1 { name } else { format!("{name} ({times} times)") });
            let end = if rest == 0 {
                String::new()
            } else {
                format!("; and {} more, which --json lists", number(rest))
            };
            vec![Block::Paragraph(format!("In order: {}{end}.", named.collect::<Vec<_>>().join("; ")))]
        }
    };
    Argument {
        headline,
        blocks,
        computed: Vec::new(),
        checked: format!("{}, replayed from the start to a goal.", count(moves.len(), "move")),
    }
}

pub fn figure(system: &System, moves: &[Played], medium: Medium) -> Option<Scene> {
    let mut scene = picture::position(Scene::default(), system, "Start", &system.start, medium);
    let (mut presses, mut end) = (Some(vec![0; system.cells.len()]), system.start.clone());
    for (rule, after) in system.replay(moves) {
        let is_free = rule.guard.condition.as_constant() == Some(true);
        let place = if is_free { centre(system, rule) } else { None };
        presses = presses.zip(place).map(|(mut presses, cell)| {
            presses[cell as usize] += 1;
            presses
        });
        end = after;
    }
    if let (Some(presses), Some(array), false) = (presses, system.only_array(), moves.is_empty()) {
        let (grid, part) = picture::of_array(
            array,
            &picture::shaded(&Vec::from_iter(array.cells().map(|cell| presses[cell as usize]))),
            medium,
        );
        scene = scene.panel(format!("Moves at each cell{part}"), grid);
    }
    Some(picture::position(scene, system, "End", &end, medium))
}

pub fn hints(system: &System, moves: &[Played]) -> [String; 3] {
    let first = list(
        made(system, moves).take(moves.len().div_ceil(2).min(3)).map(|made| made.name(system)),
        "and then",
    );
    [
        "Look for the moves themselves, not for an invariant.".to_owned(),
        format!("Think of about {}.", count(moves.len(), "move")),
        if first.is_empty() {
            "Compare the start with the goal.".to_owned()
        } else {
            format!("Begin with {first}.")
        },
    ]
}

/// A few moves from the start, each to a new position.
pub fn sample(system: &System) -> Vec<Played> {
    const LENGTH: usize = 8;
    let (mut state, mut seen, mut moves) = (system.start.clone(), BTreeSet::new(), Vec::new());
    while moves.len() < LENGTH && seen.insert(state.clone()) {
        let (mut options, mut looked) = (Vec::new(), 0);
        system.successors(&state, &mut |rule, choose, next| {
            options.extend((!seen.contains(next)).then(|| (system.rules[rule].played(choose), next.clone())));
            looked += 1;
            looked < 64
        });
        if options.is_empty() {
            break;
        }
        let (played, next) = options.swap_remove(moves.len() * 7 % options.len());
        moves.push(played);
        state = next;
    }
    moves
}

pub fn steps(system: &System, moves: &[Played], invariant: &dyn Fn(&[i64]) -> Option<String>) -> Vec<Step> {
    const MOST_SQUARES: usize = 2_500;
    if system.start.len() > MOST_SQUARES {
        return Vec::new();
    }
    let step = |caption: String, state: &[i64]| Step {
        caption,
        invariant: invariant(state),
        scene: picture::position(Scene::default(), system, "", state, Medium::Page),
    };
    let stride = moves.len().div_ceil(Step::MOST - 1).max(1);
    let shown =
        (1..).zip(made(system, moves)).filter(|(count, _)| count % stride == 0 || *count == moves.len());
    let later = shown.map(|(count, made)| {
        let caption = if stride == 1 {
            format!("Move {count}: {}", made.name(system))
        } else {
            format!("After {} moves", number(count))
        };
        step(caption, &made.after)
    });
    [step("The start".to_owned(), &system.start)].into_iter().chain(later).collect()
}
