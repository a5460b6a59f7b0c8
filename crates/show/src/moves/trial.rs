//! What is said without a verdict: how a user's own formula fares, and the list of all invariants.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Fact, InGoals, Invariant, Outline, State, System, encode};

use super::invariant::Reasoning;
use super::{names, picture, rules};
use crate::attempt::Critique;
use crate::words::{count, list, number};
use crate::{Block, Medium, Scene};

/// Why a formula proves nothing.
pub enum Trial {
    /// No move changes it, but a goal may have its value. The checker has accepted the outline.
    Inseparable(Outline),
    /// This rule changes it, from the first of these positions to the second.
    Broken(usize, State, State),
    /// This rule may change it, though no position that was reached shows that.
    Doubtful(usize),
}

/// What became of `formula`, which is `fact` plus `constant`.
pub fn trial(
    system: &System,
    formula: &str,
    invariant: &Invariant,
    constant: i64,
    trial: &Trial,
) -> Critique {
    let (formula, fact) = (names::clipped(formula.trim(), 100), &invariant.facts[0]);
    let shifted = |value: i64| {
        let sum = i128::from(value) + i128::from(constant);
        number(sum.checked_rem_euclid(fact.modulus().into()).unwrap_or(sum))
    };
    let value = |state: &[i64]| {
        encode(system, invariant.encoding, state)
            .and_then(|cells| fact.value(&cells))
            .map_or_else(|_| "too large".to_owned(), shifted)
    };
    let which = |rule: usize| {
        format!("move {} ({})", system.rules[rule].statement + 1, rules::rule(system, &system.rules[rule]))
    };
    let mut scene = Scene::default();
    let told = match trial {
        Trial::Inseparable(outline) => {
            let in_goals = match &outline.in_goals {
                Some(InGoals::Among { values, .. }) => {
                    format!("in a goal it is {}", list(values.iter().map(|tuple| shifted(tuple[0])), "or"))
                }
                _ => "a goal may have that value too".to_owned(),
            };
            format!(
                "{formula} is invariant, but it does not separate the start from the goal: it is {} at the start, and {in_goals}.",
                value(&system.start)
            )
        }
        Trial::Broken(rule, before, after) => {
            scene = picture::position(
                picture::position(scene, system, "Before", before, Medium::Terminal),
                system,
                "After",
                after,
                Medium::Terminal,
            );
            let (from, to) = (names::position(system, before), names::position(system, after));
            format!(
                "{formula} is not invariant: {} changes it from {} to {}, when it takes {from} to {to}.",
                which(*rule),
                value(before),
                value(after)
            )
        }
        Trial::Doubtful(rule) => format!(
            "{formula} is not shown to be invariant: {} may change it, though not in any position near the start.",
            which(*rule)
        ),
    };
    Critique {
        headline: "your formula does not prove it.".to_owned(),
        blocks: vec![Block::Paragraph(told)],
        scene: Some(scene).filter(|scene| !scene.panels.is_empty()),
    }
}

/// The rules, the independent invariants, and the classes that they make. `residues` is the product of
/// their moduli.
pub fn listing(system: &System, invariant: &Invariant, residues: &str) -> (Vec<Block>, Scene) {
    const MOST_SHOWN: usize = 12;
    let facts = &invariant.facts;
    let shown =
        Invariant { encoding: invariant.encoding, facts: facts.iter().take(MOST_SHOWN).cloned().collect() };
    let reasoning = Reasoning::of(system, &shown);
    let mut blocks = rules::read_back(system);
    if facts.is_empty() {
        blocks.push(Block::Paragraph(
            "No weighted sum is left unchanged by every move, exactly or modulo any number.".to_owned(),
        ));
        return (blocks, Scene::default());
    }
    let start = encode(system, invariant.encoding, &system.start).unwrap_or_default();
    let each = shown.facts.iter().enumerate().map(|(index, fact)| {
        format!(
            "{}, which is {} at the start",
            reasoning.name(index),
            number(fact.value(&start).unwrap_or(0))
        )
    });
    let more = (facts.len() > MOST_SHOWN)
        .then(|| format!("and {} more, which --json lists", number(facts.len() - MOST_SHOWN)));
    let exact = facts.iter().filter(|fact| fact.modulus() == 0).count();
    let moduli: BTreeSet<i64> = facts.iter().map(Fact::modulus).collect();
    let classes = match (exact, moduli.len()) {
        (0, _) => format!("They sort the positions into {} classes.", number(residues)),
        (_, 1) => "Each choice of their values is a class of positions.".to_owned(),
        _ => format!(
            "For each value of what is exact, there are at most {} classes of positions.",
            number(residues)
        ),
    };
    blocks.extend(reasoning.definitions());
    blocks.extend([
        Block::Paragraph(format!(
            "{}; every weighted sum that no move changes follows from {}:",
            count(facts.len(), "independent invariant"),
            if facts.len() == 1 { "it" } else { "them" }
        )),
        Block::List(each.chain(more).collect()),
        Block::Paragraph(format!(
            "{classes} No move leaves a class, but two positions of one class need not be joined by moves."
        )),
    ]);
    (blocks, reasoning.quantities.draw(Scene::default(), Medium::Terminal))
}
