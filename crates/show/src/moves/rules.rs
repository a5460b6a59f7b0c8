//! The rules read back from the compiled system, so that a slip in writing them is easy to see.

use std::collections::BTreeMap;

use impasse_puzzle::moves::{
    Aim, Array, Condition, Form, Local, Piece, Rewrite, Rule, Shape, Sought, Span, System, World,
};

use super::names::{self, Speller, clipped};
use crate::Block;
use crate::words::{count, list, number, some_of};

/// The most statements, and the most cells in one clause, that are read back.
const MOST_STATEMENTS: usize = 10;
const MOST_CELLS: usize = 5;
/// Up to this many instances of a statement are all read back.
const FEW: usize = 4;

pub fn question(system: &System) -> String {
    let (start, goal) = (names::position(system, &system.start), clipped(&system.goal_text, 200));
    after_story(system, &format!("Can the moves lead from {start} to the goal, {goal}?"))
}

/// A question after the puzzle's story, if it has one.
pub fn after_story(system: &System, question: &str) -> String {
    match story(system) {
        story if story.is_empty() => question.to_owned(),
        story if story.ends_with(['.', '?', '!', '"', ')']) => format!("{story} {question}"),
        story => format!("{story}. {question}"),
    }
}

/// The first comment of the file.
pub fn story(system: &System) -> String {
    clipped(&system.story, 1_000)
}

pub fn read_back(system: &System) -> Vec<Block> {
    let parameters = system.parameters.iter().map(|(name, value)| format!("{name} = {value}"));
    let heading = match some_of(parameters, 8).as_str() {
        "" => "The rules, as read:".to_owned(),
        parameters => format!("The rules, as read with {parameters}:"),
    };
    let mut items = vec![format!("Start: {}.", start(system))];
    let mut instances = system.rules.chunk_by(|one, other| one.statement == other.statement).peekable();
    for (index, statement) in system.statements.iter().enumerate().take(MOST_STATEMENTS) {
        let rules = instances.next_if(|rules| rules[0].statement == index).unwrap_or_default();
        let told = match rules {
            [] => format!(
                " ({}) is never allowed: check its indices and its condition",
                clipped(&statement.text, 60)
            ),
            [only] => format!(": {}", rule(system, only)),
            _ if rules.len() <= FEW
                && rules.iter().all(|rule| rule.updates.len() <= 2 && system.world != World::Board) =>
            {
                format!(
                    ", in {} ways: {}",
                    rules.len(),
                    rules.iter().map(|one| rule(system, one)).collect::<Vec<_>>().join("; or ")
                )
            }
            _ => {
                let fullest = rules.iter().rev().max_by_key(|rule| rule.updates.len()).unwrap_or(&rules[0]);
                format!(", in {} ways, such as: {}", number(rules.len()), rule(system, fullest))
            }
        };
        let by = statement
            .by
            .map(|player| format!(", by {} only", crate::play::player(player)))
            .unwrap_or_default();
        items.push(format!("Move {}{by}{}.", index + 1, clipped(&told, 400)));
    }
    items.extend(
        system
            .statements
            .len()
            .checked_sub(MOST_STATEMENTS + 1)
            .map(|more| format!("And {}.", count(more + 1, "more move"))),
    );
    let goal = clipped(&system.goal_text, 200);
    items.extend(match &system.sought {
        Some(Sought { aim, text, .. }) => {
            let which = match aim {
                Aim::Every => "Every",
                Aim::Most => "The greatest",
                Aim::Least => "The least",
            };
            Some(format!(
                "{which} value of {}{}{goal}.",
                clipped(text, 100),
                if goal.is_empty() { "" } else { " when " }
            ))
        }
        None if system.is_forever => Some("Goal: to go on for ever.".to_owned()),
        None => system.goal.as_ref().map(|_| format!("Goal: {goal}.")),
    });
    items.extend(system.play.map(|_| format!("Play: in turn, and {}.", crate::play::ending(system))));
    vec![Block::Paragraph(heading), Block::List(items)]
}

fn start(system: &System) -> String {
    let domain =
        |array: &Array| array.cells().next().map(|cell| system.cells[cell as usize]).unwrap_or_default();
    let arrays: Vec<&Array> = names::declared(system).collect();
    let groups = arrays.chunk_by(|one, other| domain(one) == domain(other)).take(8).map(|group| {
        let each = group.iter().map(|array| {
            let is_open = |cell: u32| system.open.binary_search(&cell).is_ok();
            let each = array.cells().map(|cell| {
                if is_open(cell) { "any".to_owned() } else { system.start[cell as usize].to_string() }
            });
            let values = match array.cells().filter(|&cell| is_open(cell)).count() {
                0 => names::values(array, &system.start),
                open if open == array.cells().count() => "any".to_owned(),
                _ => clipped(&each.take(40).collect::<Vec<_>>().join(" "), 69),
            };
            let name = &array.name;
            match array.shape {
                Shape::Row => format!("a row of {}, {name} = {values}", array.columns),
                Shape::Ring => format!("a ring of {}, {name} = {values}", array.columns),
                Shape::Grid => match (values.ends_with("...") && system.open.is_empty())
                    .then(|| mostly(system, array))
                    .flatten()
                {
                    Some(mostly) => format!("the {}x{} grid {name}, {mostly}", array.rows(), array.columns),
                    None => format!("the {}x{} grid, {name} = {values}", array.rows(), array.columns),
                },
                _ => format!("{name} = {values}"),
            }
        });
        let values = match domain(group[0]) {
            _ if system.world == World::Tokens && group[0].name == "tokens" => String::new(),
            impasse_puzzle::moves::Domain { modulus: Some(modulus), .. } => format!(" (modulo {modulus})"),
            other if other.span == Span::COUNT => " (never below 0)".to_owned(),
            other => format!(" ({})", names::range(other.span)),
        };
        some_of(each, 8) + &values
    });
    let contents = names::contents(system, system.contents(&system.start));
    let world = match system.world {
        World::Board => names::drawing(system, &system.start).map(|drawing| format!("the board {drawing}")),
        World::Plane => Some(format!("an unbounded board with {contents}")),
        World::Word => Some(format!("the word {contents}")),
        World::Bag => Some(format!("a bag that holds {contents}")),
        World::Cells | World::Tokens => None,
    };
    world.into_iter().chain(groups).collect::<Vec<_>>().join("; ")
}

/// "0 but for t[0,0] = 1", if most cells start with one value.
fn mostly(system: &System, array: &Array) -> Option<String> {
    let mut counts = BTreeMap::<i64, usize>::new();
    array.cells().for_each(|cell| *counts.entry(system.start[cell as usize]).or_default() += 1);
    let usual = counts.into_iter().find(|&(_, count)| 2 * count > array.places.len())?.0;
    let others = array.cells().filter(|&cell| system.start[cell as usize] != usual);
    Some(format!(
        "{usual} but for {}",
        some_of(
            others.map(|cell| format!("{} = {}", names::cell(system, cell), system.start[cell as usize])),
            3
        )
    ))
}

/// One instance of a move, as a clause.
pub fn rule(system: &System, rule: &Rule) -> String {
    let speller = Speller::new(system, &rule.guard.locals);
    let is_unnamed = |local: &&Local| matches!(local, Local::Chosen(name) if name.is_empty());
    if rule.guard.locals.iter().filter(is_unnamed).count() > 0 {
        return clipped(&system.statements[rule.statement].text, 120) + ", for any such subset";
    }
    let is_drawn =
        |cell: u32| names::locate(system, cell).is_some_and(|(array, ..)| array.shape == Shape::Layer);
    let is_pattern = |part: &Condition| matches!(part, Condition::Zero(form) if form.terms.len() == 1 && is_drawn(form.terms[0].0));
    let mut conditions: Vec<Condition> =
        rule.guard.condition.conjuncts().iter().filter(|part| !is_pattern(part)).cloned().collect();
    conditions.dedup();
    let mut effects = Vec::from_iter(
        rule.rewrite
            .as_ref()
            .map(|rewrite| rewritten(system, rule, rewrite))
            .or_else(|| redrawn(system, rule)),
    );
    let mut changed: Vec<(String, String, Vec<u32>)> = Vec::new();
    for (cell, new) in &rule.updates {
        if system.clock.is_some_and(|clock| clock.cell == *cell)
            || (new.as_number().is_some() && is_drawn(*cell))
        {
            continue;
        }
        let (one, several) = effect(system, speller, *cell, new);
        match changed.iter_mut().take(12).find(|(known, ..)| *known == one) {
            Some((.., cells)) => cells.push(*cell),
            None => changed.push((one, several, vec![*cell])),
        }
    }
    let is_shuffle = system.world == World::Tokens && changed.len() > 1;
    match if is_shuffle { system.permutation(rule) } else { None } {
        Some(sources) => effects.push(cycles(system, &sources)),
        None => effects.extend(changed.into_iter().map(|(one, several, cells)| {
            let verb = if cells.len() == 1 { one } else { several };
            format!("{} {verb}", some_of(cells.into_iter().map(|cell| names::cell(system, cell)), MOST_CELLS))
        })),
    }
    let done = if effects.is_empty() { "nothing changes".to_owned() } else { some_of(effects, 6) };
    let matched = match &rule.rewrite {
        Some(Rewrite::Bag { taken, .. }) => *taken,
        Some(_) => usize::MAX,
        None => 0,
    };
    let free =
        list(rule.chosen().skip(matched).map(|variable| speller.form(&Form::variable(variable))), "and");
    let opening = if free.is_empty() { free } else { format!("for any whole {free}, ") };
    match Condition::all(conditions) {
        always if always.as_constant() == Some(true) => opening + &done,
        condition => format!("{opening}if {}, {done}", speller.condition(&condition)),
    }
}

/// What happens to a cell, in the singular and in the plural.
fn effect(system: &System, speller: Speller<'_>, cell: u32, new: &Form) -> (String, String) {
    let change = new.plus(-1, &Form::variable(cell)).unwrap_or_default();
    let is_bit = system.cells[cell as usize].modulus == Some(2);
    let (verb, rest) = if is_bit && new.terms == [(cell, -1)] && new.constant == 1 {
        ("flip", String::new())
    } else if change.coefficient(cell) != 0 || change == Form::default() {
        ("become", format!(" {}", speller.form(new)))
    } else if change.constant <= 0 && change.terms.iter().all(|&(_, times)| times < 0) {
        ("fall", format!(" by {}", speller.form(&change.times(-1).unwrap_or_default())))
    } else {
        ("rise", format!(" by {}", speller.form(&change)))
    };
    (format!("{verb}s{rest}"), format!("{verb}{rest}"))
}

fn cycles(system: &System, sources: &[u32]) -> String {
    let place = |cell: u32| names::locate(system, cell).map_or(0, |(_, _, column)| column);
    let mut moved: Vec<(i64, i64)> = (0..)
        .zip(sources)
        .filter(|(cell, source)| cell != *source)
        .map(|(cell, &source)| (place(source), place(cell)))
        .collect();
    moved.sort_unstable();
    let (from, to): (Vec<i64>, Vec<i64>) = moved.into_iter().unzip();
    format!("the tokens at {} go to {}", names::numbers(&from), names::numbers(&to))
}

/// What a rule needs on a drawn board and what it leaves there.
fn redrawn(system: &System, rule: &Rule) -> Option<String> {
    let needed = rule.guard.condition.conjuncts().iter().filter_map(|part| match part {
        Condition::Zero(form) if form.terms.len() == 1 => {
            Some((0, form.terms[0].0, -form.constant * form.terms[0].1))
        }
        _ => None,
    });
    let set = rule.updates.iter().filter_map(|(cell, new)| Some((1, *cell, new.as_number()?)));
    let mut places = BTreeMap::<(i64, i64), [Option<char>; 2]>::new();
    for (side, cell, value) in needed.chain(set) {
        if let Some((layer, row, column)) =
            names::locate(system, cell).filter(|(array, ..)| array.shape == Shape::Layer)
        {
            let shown = &mut places.entry((row, column)).or_default()[side];
            *shown = if value == 1 { layer.name.chars().next() } else { shown.or(Some(system.symbols[0])) };
        }
    }
    let (before, after): (String, String) =
        places.values().map(|[old, new]| (old.unwrap_or('?'), new.or(*old).unwrap_or('?'))).unzip();
    let cells = some_of(places.keys().map(|(row, column)| format!("[{row},{column}]")), 8);
    (!places.is_empty()).then(|| format!("\"{before}\" on {cells} becomes \"{after}\""))
}

fn rewritten(system: &System, rule: &Rule, rewrite: &Rewrite) -> String {
    let speller = Speller::new(system, &rule.guard.locals);
    let chosen: Vec<String> = rule.chosen().map(|variable| speller.form(&Form::variable(variable))).collect();
    match rewrite {
        Rewrite::Word { from, to, .. } => {
            let spelt = |pieces: &[Piece]| {
                let runs = pieces
                    .chunk_by(|one, other| matches!((one, other), (Piece::Letter(_), Piece::Letter(_))))
                    .map(|run| match run {
                        [Piece::Name(name)] => chosen[*name].clone(),
                        _ => {
                            let letters = run.iter().filter_map(|piece| {
                                if let Piece::Letter(letter) = piece { Some(*letter) } else { None }
                            });
                            names::contents(system, &Vec::from_iter(letters))
                        }
                    });
                if pieces.is_empty() { "\"\"".to_owned() } else { runs.collect::<Vec<_>>().join(" ") }
            };
            match (within(from), within(to)) {
                (Some((ends, from)), Some((same, to))) if ends == same && from.is_empty() => {
                    format!("put {} in anywhere", spelt(to))
                }
                (Some((ends, from)), Some((same, to))) if ends == same => {
                    format!("{} becomes {}, anywhere in the word", spelt(from), spelt(to))
                }
                _ => format!("the whole word {} becomes {}", spelt(from), spelt(to)),
            }
        }
        Rewrite::Bag { taken, put } => {
            let nothing = |text: String| if text.is_empty() { "nothing".to_owned() } else { text };
            format!(
                "take out {}, and put in {}",
                nothing(list(&chosen[..*taken], "and")),
                nothing(some_of(put.iter().map(|form| speller.form(form)), 6))
            )
        }
        Rewrite::Plane(pattern) => {
            let (before, after): (String, String) = pattern
                .iter()
                .map(|&[_, _, old, new]| (names::symbol(system, old), names::symbol(system, new)))
                .unzip();
            let cells = some_of(pattern.iter().map(|[row, column, ..]| format!("[{row},{column}]")), 8);
            format!("\"{before}\" on {cells}, shifted anywhere, becomes \"{after}\"")
        }
    }
}

/// The names at the two ends of a pattern and what lies between, if each of those names stands only there.
fn within(pattern: &[Piece]) -> Option<([Piece; 2], &[Piece])> {
    let [first @ Piece::Name(_), middle @ .., last @ Piece::Name(_)] = pattern else { return None };
    (first != last && !middle.contains(first) && !middle.contains(last)).then_some(([*first, *last], middle))
}
