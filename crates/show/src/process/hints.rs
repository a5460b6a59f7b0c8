//! Three hints at each kind of proof.

use impasse_puzzle::moves::System;
use impasse_puzzle::moves::parts;
use impasse_puzzle::moves::process::{Fact, Play, Proof, Relation};

use super::{fewest, plays, spelling};
use crate::words::{count, some_of};

use crate::invariance::{self, Kept};

pub(super) fn hints_at(system: &System, facts: &[Fact]) -> [String; 3] {
    let quantities = facts.iter().filter(|fact| !spelling::is_condition(fact));
    let kept = |fact: &Fact| if fact.is == Relation::Equal { Kept::Unchanged } else { Kept::OneWay };
    let first = invariance::first_hint(quantities.clone().map(kept));
    let shape = |fact: &Fact| match (parts::call(&fact.quantity), fact.modulus) {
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
    [first, think, if facts.is_empty() { "The moves do not matter.".to_owned() } else { follow }]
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
            [if cases.len() > 1 { invariance::AFTER_A_MOVE.to_owned() } else { first }, second, third]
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
        Proof::Exhaustion { positions, .. } => invariance::exhaustion_hints(*positions),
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
