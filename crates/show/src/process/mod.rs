//! Words and pictures for proofs in the words of the language: what is left, the best, and whether play ends.

mod argument;
mod conclusion;
pub(crate) mod fewest;
pub(crate) mod letters;
mod plays;
mod spelling;
pub(crate) mod working;

use impasse_puzzle::moves::process::{Fact, Play, Proof, Quantity, Relation};
use impasse_puzzle::moves::{
    Aim, Condition, Exact, FIRST_LOCAL, Local, Measure, Puzzle, Span, System, Test, World,
};

use crate::attempt::Critique;
use crate::moves::names::{self, clipped};
use crate::moves::rules;
use crate::words::{capital, count, list, some_of};
use crate::{Block, Medium, Scene, Step};
pub(crate) use argument::argument;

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
    let (system, start) = (puzzle.system(), plays::start(puzzle));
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
        let start = plays::start(puzzle);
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

pub(crate) fn question_figure(puzzle: &Puzzle, medium: Medium) -> Option<Scene> {
    let (system, scene) = (puzzle.system(), Scene::default());
    Some(if system.open.is_empty() {
        plays::drawn(scene, system, "Start", &plays::start(puzzle), medium)
    } else {
        scene
    })
}

/// The play that a proof shows, or else a sample.
fn shown(puzzle: &Puzzle, proof: &Proof) -> Option<Play> {
    match proof {
        Proof::Cycle { play, .. } => Some(play.clone()),
        Proof::Endless { play, repeat, .. } if !repeat.is_empty() => {
            Some(Play { moves: [play.moves.as_slice(), repeat, repeat].concat(), ..play.clone() })
        }
        _ => proof.plays().first().cloned().or_else(|| plays::sample(puzzle)),
    }
}

/// The quantities that a proof follows.
fn followed(proof: &Proof) -> Vec<&Fact> {
    let facts = match proof {
        Proof::Facts { cases, .. } => cases.first().map_or(&[][..], Vec::as_slice),
        Proof::Monovariant { ranks: facts, .. } | Proof::Endless { facts, .. } => facts,
        _ => &[],
    };
    facts.iter().filter(|fact| !spelling::is_condition(fact)).take(3).collect()
}

/// "the sum of the numbers is 7", for each quantity that a proof follows.
fn watched(system: &System, proof: &Proof, state: &[Exact]) -> Option<String> {
    let each = followed(proof).into_iter().filter_map(|fact| {
        let value = Quantity::read(system, &fact.quantity).ok()?.at(system, state).ok()??;
        Some(format!("{} is {}", spelling::quantity(system, &fact.quantity), spelling::exact(&value)))
    });
    Some(list(each, "and")).filter(|told| !told.is_empty())
}

/// The two ends of the play that is shown; for a proof that has none, a move before and after.
pub(crate) fn figure(puzzle: &Puzzle, proof: &Proof, medium: Medium) -> Option<Scene> {
    let (system, Some(mut play)) = (puzzle.system(), shown(puzzle, proof)) else {
        return question_figure(puzzle, medium);
    };
    let is_sample = proof.plays().is_empty() && !matches!(proof, Proof::Cycle { .. });
    if is_sample {
        play.moves.truncate(1);
    }
    let (mut positions, mut scene) = (plays::positions(puzzle, &play), Scene::default());
    let first = if is_sample && !system.open.is_empty() { "A start" } else { "Start" };
    for (title, state) in
        [(first, positions.next()), (if is_sample { "After a move" } else { "End" }, positions.last())]
    {
        scene =
            state.into_iter().fold(scene, |scene, state| plays::drawn(scene, system, title, &state, medium));
    }
    Some(scene)
}

pub(crate) fn steps(puzzle: &Puzzle, proof: &Proof) -> Vec<Step> {
    shown(puzzle, proof).map_or_else(Vec::new, |play| {
        plays::steps(puzzle, &play, &|state| watched(puzzle.system(), proof, state))
    })
}

fn hints_at(system: &System, facts: &[Fact]) -> [String; 3] {
    let quantities = facts.iter().filter(|fact| !spelling::is_condition(fact));
    let kind = match quantities.clone().map(|fact| fact.is).min() {
        Some(Relation::Equal) => "a quantity that the moves do not change",
        Some(_) => "a quantity that the moves push only one way",
        None => "something that is true at the start, and after every move",
    };
    let shape = |fact: &Fact| match (spelling::call(&fact.quantity), fact.modulus) {
        (_, modulus @ 1..) => format!("remainders on division by {modulus}"),
        (Some(("product", ..)), _) => "a product: try to factorise what a move puts in".to_owned(),
        (Some(("gcd" | "lcm", ..)), _) => "divisors".to_owned(),
        _ if spelling::is_condition(fact) => "which numbers can appear".to_owned(),
        _ => "a sum".to_owned(),
    };
    let follow = match quantities.clone().next() {
        Some(_) => format!(
            "Follow {}.",
            some_of(quantities.map(|fact| spelling::quantity(system, &fact.quantity)), 4)
        ),
        None => format!("Show that {}.", some_of(facts.iter().map(|fact| spelling::clause(system, fact)), 4)),
    };
    let think = facts.first().map_or("Look at what the question itself asks.".to_owned(), |fact| {
        format!("Think of {}.", shape(fact))
    });
    [
        format!("Look for {kind}."),
        think,
        if facts.is_empty() { "The moves do not matter.".to_owned() } else { follow },
    ]
}

pub(crate) fn hints(system: &System, proof: &Proof) -> [String; 3] {
    if let Some(hints) = fewest::hints(system, proof) {
        return hints;
    }
    let begin = |play: &Play| match play.moves.first() {
        Some(first) => format!("Begin with {}.", plays::name(system, first)),
        None => "Look at the start itself.".to_owned(),
    };
    match proof {
        Proof::Facts { cases, .. } => {
            let [first, second, third] = hints_at(system, cases.first().map_or(&[], Vec::as_slice));
            [
                if cases.len() > 1 {
                    "Make a first move, and only then look for an invariant.".to_owned()
                } else {
                    first
                },
                second,
                third,
            ]
        }
        Proof::Monovariant { ranks, .. } => [
            "Look for a whole number that the moves push only one way, and that cannot go that way for ever."
                .to_owned(),
            match ranks.as_slice() {
                [only] if only.is == Relation::AtMost => "It rises with every move.".to_owned(),
                [_] => "It falls with every move.".to_owned(),
                _ => format!("One is not enough: take {} in order.", ranks.len()),
            },
            format!(
                "Follow {}.",
                some_of(ranks.iter().map(|rank| spelling::quantity(system, &rank.quantity)), 5)
            ),
        ],
        Proof::Exhaustion { positions, .. } => [
            "No simple invariant was found: list the positions that can be reached.".to_owned(),
            format!("There are {} to list.", crate::words::number(positions)),
            "Go on from each new position, the nearest first.".to_owned(),
        ],
        Proof::Cycle { play, from } => [
            "Look for a position that can come back.".to_owned(),
            format!("It comes back after {}.", count(play.moves.len() - from, "move")),
            begin(play),
        ],
        Proof::Endless { facts, repeat, .. } => [
            "Look for a reason why there is always a move to make.".to_owned(),
            if repeat.is_empty() {
                "It does not matter which moves are made.".to_owned()
            } else {
                format!("Repeat {}.", count(repeat.len(), "move"))
            },
            hints_at(system, facts)[2].clone(),
        ],
        Proof::Plays { plays } => [
            "Look for the moves themselves, not for an invariant.".to_owned(),
            format!("Think of about {}.", count(plays[0].moves.len(), "move")),
            begin(&plays[0]),
        ],
    }
}

/// Why a user's quantity is no proof: the moves that it fails on, each as the positions with their values.
/// With none, it has no value somewhere, or else it seems right and is not enough.
pub fn critique(
    system: &System,
    formula: &str,
    moves: &[[(Vec<Exact>, Exact); 2]],
    is_defined: bool,
) -> Critique {
    let formula = format!("the quantity {}", clipped(formula.trim(), 100));
    let wanted = if system.is_forever { "does not move one way with every move" } else { "is not invariant" };
    let told = moves.iter().map(|[(before, old), (after, new)]| {
        let (from, to) = (spelling::position(system, before), spelling::position(system, after));
        let change = if old == new {
            format!("leaves it at {old}")
        } else {
            format!("changes it from {old} to {new}")
        };
        format!("the move from {from} to {to} {change}")
    });
    let (headline, details) = match (moves.is_empty(), is_defined) {
        (false, _) => {
            (format!("{formula} {wanted}."), capital(&told.collect::<Vec<_>>().join("; and ")) + ".")
        }
        (_, false) => (
            format!("{formula} has no value in some position that the moves reach."),
            "It divides by 0 there, or leaves a remainder.".to_owned(),
        ),
        _ => {
            let lacking = if system.is_forever {
                "to move one way always, and to have a bound"
            } else {
                "to be kept by every move, and to settle the question"
            };
            (
                format!("{formula} was not shown {lacking}."),
                "It behaved well in every play that was tried.".to_owned(),
            )
        }
    };
    Critique { headline, blocks: vec![Block::Paragraph(details)], scene: None }
}
