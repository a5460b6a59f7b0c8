//! Words and pictures for proofs in the words of the language: what is left, the best, and whether play ends.

mod argument;
mod conclusion;
mod expression;
pub(crate) mod fewest;
mod hints;
pub(crate) mod letters;
mod parities;
mod picture;
mod plays;
mod spelling;
mod trial;
pub(crate) mod working;

use impasse_puzzle::moves::{Aim, Condition, FIRST_LOCAL, Local, Measure, Puzzle, Span, System, Test, World};

use crate::Block;
use crate::moves::names::{self, clipped};
use crate::moves::rules;
pub(crate) use argument::argument;
pub(crate) use hints::hints;
pub(crate) use picture::{figure, question_figure, steps};
pub use trial::critique;

/// " when size = 1", or nothing.
fn when(system: &System) -> String {
    match system.goal_text.as_str() {
        "" => String::new(),
        "stuck" => " when no move is left".to_owned(),
        condition => format!(" when {}", clipped(condition, 200)),
    }
}

/// Whether a goal has just one number in its bag.
fn leaves_one(system: &System) -> bool {
    let is_one = |goal: &Test| {
        let size =
            goal.locals.iter().position(|local| *local == Local::Measure(Measure::Count(Span::default())));
        size.is_some_and(|size| {
            Condition::is(FIRST_LOCAL + size as u32, 1)
                .is_ok_and(|one| goal.condition.conjuncts().contains(&one))
        })
    };
    system.world == World::Bag && system.goal.as_ref().is_some_and(is_one)
}

/// The value that is sought, and when.
fn sought(system: &System, text: &str) -> (String, String) {
    let is_last = ["sum(bag)", "min(bag)", "max(bag)", "product(bag)"].contains(&text)
        && leaves_one(system)
        && !system.goal_text.contains(" and ");
    if is_last {
        ("the last number".to_owned(), String::new())
    } else {
        (spelling::quantity(system, text), when(system))
    }
}

fn start(puzzle: &Puzzle) -> String {
    let (system, start) = (puzzle.system(), puzzle.exact_start());
    if system.open.is_empty() {
        return spelling::position(system, &start);
    }
    if system.requirements.is_empty() { "some start" } else { "some start that meets the requirements" }
        .to_owned()
}

pub(crate) fn question(puzzle: &Puzzle) -> String {
    let (system, start) = (puzzle.system(), start(puzzle));
    let asked = match &system.sought {
        Some(sought) => {
            let (value, when) = self::sought(system, &sought.text);
            match sought.aim {
                Aim::Every => format!("Starting from {start}, what can {value} be{when}?"),
                Aim::Most => format!("Starting from {start}, how large can {value} be{when}?"),
                Aim::Least if fewest::is_asked(system) => {
                    format!(
                        "How few moves lead from {start} to the goal, {}?",
                        clipped(&system.goal_text, 200)
                    )
                }
                Aim::Least => format!("Starting from {start}, how small can {value} be{when}?"),
            }
        }
        None if system.is_forever => format!("Can the moves go on for ever from {start}?"),
        None => format!("Can the moves lead from {start} to the goal, {}?", clipped(&system.goal_text, 200)),
    };
    rules::after_story(system, &asked)
}

/// The rules read back, with the start as the interpreter has it.
pub(crate) fn read_back(puzzle: &Puzzle) -> Vec<Block> {
    let (system, mut blocks) = (puzzle.system(), rules::read_back(puzzle.system()));
    let Some(Block::List(items)) = blocks.last_mut() else { return blocks };
    if system.has_fractions() {
        let start = puzzle.exact_start();
        let arrays = names::declared(system).take(8).map(|array| {
            let is_open = array.cells().any(|cell| system.open.binary_search(&cell).is_ok());
            let values = Vec::from_iter(array.cells().map(|cell| start[cell as usize].clone()));
            format!(
                "{} = {}",
                array.name,
                if is_open { "any".to_owned() } else { spelling::side_by_side(&values) }
            )
        });
        let bag = (system.world == World::Bag)
            .then(|| format!("a bag that holds {}", spelling::side_by_side(&start[system.cells.len()..])));
        items[0] = format!(
            "Start, with exact fractions: {}.",
            bag.into_iter().chain(arrays).collect::<Vec<_>>().join("; ")
        );
    }
    let required = system
        .requirements
        .iter()
        .take(8)
        .map(|text| format!("Required of the start: {}.", clipped(text, 200)));
    items.splice(1..1, required);
    blocks
}
