//! The cases of a theorem about a goal: facts that rule it out, and plans that reach it.

use impasse_puzzle::moves::process::{Fact, Relation};
use impasse_puzzle::moves::{Lettered, Played};
use impasse_puzzle::theorem::Proof;

use super::argument::{definitions, facts_steps, ranks_steps};
use super::conclusion::with_the_goal_put_in;
use super::hints::hints_at;
use super::plays;
use super::spelling::clause;
use crate::Block;
use crate::invariance::falls;
use crate::moves::names::{self, clipped};
use crate::words::capital;

/// The facts that speak of the position, and not of the letters alone: the case itself says those.
fn of_the_position(lettered: &Lettered, facts: &[Fact]) -> Vec<Fact> {
    let reads_a_cell = |fact: &&Fact| {
        fact.read(&lettered.system).is_ok_and(|read| {
            let locals = &read.quantity.test.locals;
            let forms = locals.iter().flat_map(|local| local.forms()).chain([&read.quantity.form]);
            let is_own = |&(cell, _): &(u32, i64)| {
                (lettered.letters..lettered.system.cells.len()).contains(&(cell as usize))
            };
            locals.iter().any(|local| local.reads_contents())
                || forms.flat_map(|form| &form.terms).any(is_own)
        })
    };
    facts.iter().filter(reads_a_cell).cloned().collect()
}

/// The moves of a plan. Those of a row that is counted choose how many ones they flip, or leave alone.
fn told(lettered: &Lettered, plan: &[Played]) -> String {
    let names = plays::in_order(&lettered.system, plan);
    if !lettered.is_counted {
        return format!("play {names}");
    }
    names
        .replace("ones = ", "flip a set where the number of 1s is ")
        .replace("spared = ", "flip a set outside which the number of 1s is ")
}

/// Why a move on a row of bits keeps the parity of its ones, where it flips an even number of them.
fn counted_steps(lettered: &Lettered, facts: &[Fact]) -> Vec<String> {
    let reason = "A move that flips j cells that are 1 and k that are 0 changes the number of 1s by k - j, which has the parity of k + j, the number that it flips.";
    let step = |fact: &Fact| {
        format!(
            "At the start, {}, and that stays true.{}",
            clause(&lettered.system, fact),
            if fact.modulus == 2 { format!(" {reason}") } else { String::new() }
        )
    };
    facts.iter().map(step).collect()
}

pub fn blocks(lettered: &Lettered, proof: &Proof) -> Vec<Block> {
    let (system, goal) = (&lettered.system, clipped(&lettered.system.goal_text, 100));
    match proof {
        Proof::Facts { facts, ranks, .. } => {
            let facts = of_the_position(lettered, facts);
            let fixes = |cell: u32| {
                facts.iter().any(|fact| {
                    (fact.is, fact.modulus, &fact.quantity)
                        == (Relation::Equal, 0, &names::cell(system, cell))
                })
            };
            if ranks.is_empty()
                && !system.has_contents()
                && (lettered.letters as u32..system.cells.len() as u32).all(fixes)
            {
                return vec![Block::Paragraph(
                    "It cannot be done. No move leads away from the start, which is not a goal.".to_owned(),
                )];
            }
            let (lead, steps) = if ranks.is_empty() {
                let last = match with_the_goal_put_in(system, &facts) {
                    worked if worked.is_empty() => {
                        format!("For these values no position with {goal} satisfies that.")
                    }
                    worked => format!("{worked}For these values that is not so."),
                };
                (
                    "It cannot be done.",
                    [
                        if lettered.is_counted {
                            counted_steps(lettered, &facts)
                        } else {
                            facts_steps(system, &facts, "At the start")
                        },
                        vec![last],
                    ]
                    .concat(),
                )
            } else {
                ("The moves must come to an end.", ranks_steps(system, &facts, ranks))
            };
            [Block::Paragraph(lead.to_owned())]
                .into_iter()
                .chain(definitions(system, &facts))
                .chain([Block::Steps(steps)])
                .collect()
        }
        Proof::Descent { facts, rank, plans, .. } => {
            let good = match facts.as_slice() {
                [] => "It can be done, from every position.".to_owned(),
                _ => format!(
                    "It can be done. Call a position good if all this holds: {}. For these values the start is good.",
                    Vec::from_iter(facts.iter().map(|fact| clause(system, fact))).join("; ")
                ),
            };
            let (kind, which) = (
                if facts.is_empty() { "" } else { "good " },
                if plans.len() == 1 {
                    "this is allowed, and leads"
                } else {
                    "one of these is allowed and leads"
                },
            );
            vec![
                Block::Paragraph(format!(
                    "{good} From a {kind}position that is not a goal, {which} to a {kind}position where {rank} is smaller:"
                )),
                Block::List(
                    plans.iter().map(|plan| capital(&format!("{}.", told(lettered, plan)))).collect(),
                ),
                Block::Paragraph(format!(
                    "Going on in this way comes to a goal, since {}.",
                    falls("such step", rank)
                )),
            ]
        }
        _ => Vec::new(),
    }
}

pub fn hints(lettered: &Lettered, proof: &Proof) -> [String; 3] {
    match proof {
        Proof::Facts { facts, ranks, .. } => hints_at(
            &lettered.system,
            &of_the_position(lettered, if ranks.is_empty() { facts } else { ranks }),
        ),
        Proof::Descent { rank, .. } => [
            "Where it can be done, look for a few moves that make the position smaller.".to_owned(),
            String::new(),
            format!("Make {rank} smaller."),
        ],
        _ => Default::default(),
    }
}
