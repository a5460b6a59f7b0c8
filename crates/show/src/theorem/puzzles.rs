//! Theorems about a `.puzzle` with letters.

use impasse_puzzle::Verdict;
use impasse_puzzle::moves::{System, World};
use impasse_puzzle::play;
use impasse_puzzle::theorem::{Linear, Proof, Subject, Text, Theorem};

use super::formula::Speller;
use super::sizes::AnySize;
use crate::moves::{names, rules};
use crate::play::Reasoning;
use crate::process::letters;
use crate::words::{list, some_of};
use crate::{Argument, Block, Scene};

/// What is said where the first verdict holds, and where the second does.
pub fn claims(text: &Text) -> [String; 2] {
    let claims = match text.is_game() {
        true => ["the first player wins", "the second player wins"],
        false if text.example().system().is_forever => {
            ["the moves can go on for ever", "the moves must come to an end"]
        }
        false => ["the goal can be reached", "the goal cannot be reached"],
    };
    claims.map(String::from)
}

pub fn domain(text: &Text) -> String {
    list(text.letters().iter().map(|(name, least)| format!("{name} is at least {least}")), "and")
}

fn letters(text: &Text) -> Vec<String> {
    text.letters().iter().map(|(name, _)| name.clone()).collect()
}

pub fn question(text: &Text) -> String {
    let (system, values) = (
        text.example().system(),
        list(text.letters().iter().map(|(name, least)| format!("{name} >= {least}")), "and"),
    );
    let asked = match text.is_game() {
        true => "does the first player win",
        false if system.is_forever => "can the moves go on for ever",
        false => "can the goal be reached",
    };
    rules::after_story(system, &format!("For which {values} {asked}?"))
}

/// The rules with the letters in them, or else those for some small values.
pub fn rules(text: &Text) -> Vec<Block> {
    let Some(lettered) = text.lettered().filter(|lettered| !lettered.is_counted) else {
        return rules::read_back(text.example().system());
    };
    let (system, speller) = (&lettered.system, Speller::plain(&letters(text)));
    let (cells, bag) = lettered.start.split_at(system.cells.len());
    let cells = (0..).zip(cells).skip(lettered.letters);
    let mut start = Vec::from_iter(cells.map(|(cell, form)| {
        format!("{} = {}", names::cell(system, cell), speller.sum(&Linear(form.clone())))
    }));
    let numbers = some_of(bag.iter().map(|form| speller.sum(&Linear(form.clone()))), 12);
    start.extend((system.world == World::Bag).then(|| format!("a bag that holds {numbers}")));
    let mut blocks = rules::read_back(system);
    if let Some(Block::List(items)) = blocks.last_mut() {
        items[0] = format!("Start: {}, where {}.", some_of(start, 12), domain(text));
    }
    blocks
}

fn reasoning<'a>(text: &'a Text, proof: &'a Proof) -> Option<Reasoning<'a>> {
    let Proof::Strategy { strategy, .. } = proof else { return None };
    let system: &System = text.lettered().map(|lettered| &lettered.system).or(text.long_row())?;
    Some(Reasoning::new(system, strategy))
}

fn any_size<'a>(text: &'a Text, proof: &Proof) -> Option<AnySize<'a>> {
    if matches!(proof, Proof::Weighting { .. } | Proof::Recipes { .. }) { AnySize::of(text) } else { None }
}

pub fn blocks(text: &Text, proof: &Proof) -> Vec<Block> {
    let of_a_goal = || text.lettered().map(|lettered| letters::blocks(lettered, proof));
    if let Some(puzzle) = any_size(text, proof) {
        return puzzle.blocks(proof);
    }
    reasoning(text, proof).map(|reasoning| reasoning.blocks()).or_else(of_a_goal).unwrap_or_default()
}

/// The argument of a game whose cases all rest on one proof, less its headline.
pub fn argument(theorem: &Theorem) -> Option<Argument> {
    let Subject::Puzzle(text) = &theorem.question.about else { return None };
    let mut proofs = theorem.cases.iter().filter_map(|case| case.proof.as_ref());
    let Some(proof) = proofs.next() else { return Some(open(text)) };
    if proofs.any(|other| other != proof) {
        return None;
    }
    let reasoning = reasoning(text, proof)?;
    let (speller, mut blocks) = (Speller::plain(&letters(text)), reasoning.blocks());
    let left = match (text.lettered(), proof) {
        (Some(lettered), Proof::Strategy { strategy, .. }) => {
            reasoning.moves_left(&lettered.start).map(|left| (left, strategy))
        }
        _ => None,
    };
    let has = |verdict| theorem.cases.iter().any(|case| case.verdict == verdict);
    let losing = speller.condition(&theorem.condition.negated());
    let start = match (has(Verdict::First), has(Verdict::Second)) {
        (true, true) => format!("The start is losing just when {losing}."),
        (true, false) => "The start is never losing.".to_owned(),
        (false, _) => "The start is always losing.".to_owned(),
    };
    blocks.push(Block::Paragraph(match left {
        Some((left, strategy)) if !matches!(&**strategy, play::Proof::Length(length) if length.parity.is_some()) => {
            format!("So every game lasts exactly {} moves. {start}", speller.sum(&left))
        }
        _ => format!("{start} From a losing start the second player follows the rule; from any other, the first does."),
    }));
    for case in theorem.cases.iter().filter(|case| case.proof.is_none()) {
        let example = case.example.as_ref().map(|values| format!(", such as {}", speller.values(values)));
        blocks.push(Block::Paragraph(format!(
            "That leaves out some values{}, which are open.",
            example.unwrap_or_default()
        )));
    }
    Some(Argument {
        blocks,
        checked: format!("{}; and the statement.", reasoning.checked()),
        ..Argument::default()
    })
}

fn open(text: &Text) -> Argument {
    let cause = match (text.is_game(), text.lettered()) {
        (false, Some(_)) => {
            "No invariant was found that rules the goal out, and no way to come nearer to it."
        }
        (false, None) if text.additive().is_some() => {
            "No regular weights were found that rule the goal out, and no loops of moves that reach it."
        }
        (false, None) => {
            "The letters stand in sizes or indices. Then the moves must only add fixed numbers to one row, ring or grid, or exchange numbers of a bag such as 1..n, and the goal must be one position, or that all cells are equal."
        }
        (true, Some(_)) => {
            "No fixed length of play, formula for the losing positions or repeating Grundy values were found."
        }
        (true, None) => {
            "The letters stand in sizes or indices, where only strips whose Grundy values repeat are settled."
        }
    };
    let example = text.example().system().parameters.iter().filter(|(name, _)| letters(text).contains(name));
    let set: Vec<String> = example.map(|(name, value)| format!("{name}={value}")).collect();
    let blocks =
        vec![Block::Paragraph(format!("{cause} Ask about one case, as with --set {}.", set.join(",")))];
    Argument {
        blocks,
        checked: "nothing, since there is no verdict to check.".to_owned(),
        ..Argument::default()
    }
}

pub fn figure(scene: Scene, title: &str, text: &Text, proof: &Proof) -> Scene {
    if let Some(puzzle) = any_size(text, proof) {
        return puzzle.figure(scene, title, proof);
    }
    match reasoning(text, proof) {
        Some(reasoning) if scene.panels.is_empty() => reasoning.values(scene),
        _ => scene,
    }
}

pub fn hints(text: &Text, proof: &Proof) -> [String; 3] {
    let of_a_goal = || text.lettered().map(|lettered| letters::hints(lettered, proof));
    if let Some(puzzle) = any_size(text, proof) {
        return puzzle.hints(proof);
    }
    reasoning(text, proof).map(|reasoning| reasoning.hints()).or_else(of_a_goal).unwrap_or_default()
}
