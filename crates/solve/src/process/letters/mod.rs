//! A goal for all values of letters that stand only in numbers.
//!
//! The positions of small values are searched, and those from which a goal was reached are described by a
//! formula. Where it cannot be done, invariants or a closed set show that. Where it can, a few short lists of
//! moves are sought that keep within the formula and lower a rank.

mod atlas;
mod descent;
mod obstacles;

use impasse_algo::Budget;
use impasse_check::process::letters::ruled_out;
use impasse_puzzle::moves::Lettered;
use impasse_puzzle::moves::process::{self, Fact, Relation};
use impasse_puzzle::theorem::{Derivation, Formula, Proof, Text};

use super::{Prover, writing};
use crate::describe::needs;
use crate::describe::points;
use atlas::Atlas;
pub(crate) use descent::followed;

/// What was proved: each obstacle with its values, and a way to a goal for all other values.
pub(crate) struct Proved {
    pub points: Vec<Vec<i64>>,
    pub obstacles: Vec<Proof>,
    pub descent: Option<Proof>,
}

pub(crate) fn solve(text: &Text, budget: &Budget) -> Option<Proved> {
    let lettered = text.lettered().filter(|lettered| lettered.system.sought.is_none())?;
    let least: Vec<i64> = text.letters().iter().map(|&(_, least)| least).collect();
    let alone = if lettered.system.clock.is_some() { 20 } else { 60 };
    let points = points(&least, [1, alone, 13, 9, 5, 3, 3].get(least.len()).copied()?);
    let mut prover = Prover::new(&lettered.system, budget);
    if lettered.system.is_forever {
        return Some(Proved {
            points,
            obstacles: vec![ending(text, lettered, &mut prover, budget)?],
            descent: None,
        });
    }
    let atlas = Atlas::of(lettered, &points, budget)?;
    let known = prover.inductive(atlas.guesses(budget));
    let sample =
        Vec::from_iter(atlas.starts.iter().map(|(values, start)| (values, !atlas.can_reach[*start])));
    let needs = needs(&sample, &Vec::from_iter(0..lettered.letters as u32))
        .into_iter()
        .min_by_key(|needs| needs.iter().flat_map(Formula::atoms).count())?;
    // Values that are ruled out for the same reason are one case.
    let mut reasons: Vec<(Vec<Formula>, Vec<Fact>)> = Vec::new();
    for when in needs.iter().map(Formula::negated) {
        let Some(facts) = atlas.obstacle(&when, &known, &mut prover) else { continue };
        match reasons.iter_mut().find(|(_, other)| *other == facts) {
            Some((values, _)) => values.push(when),
            None => reasons.push((vec![when], facts)),
        }
    }
    let obstacles = reasons.into_iter().map(|(values, facts)| {
        let when = Formula::any(values);
        let facts = [vec![writing::fact(&atlas.names, &when)], facts].concat();
        Proof::Facts { when, facts, ranks: Vec::new(), derivation: Derivation::default() }
    });
    let (obstacles, when) = (obstacles.collect(), Formula::all(needs.clone()));
    prover.effort *= 20;
    let descent =
        (when != Formula::constant(false)).then(|| atlas.descent(&when, &known, &mut prover)).flatten();
    Some(Proved { points, obstacles, descent })
}

/// The monovariant of one instance, if it serves for all.
fn ending(text: &Text, lettered: &Lettered, prover: &mut Prover<'_>, budget: &Budget) -> Option<Proof> {
    let process::Proof::Monovariant { mut facts, ranks } =
        super::ranks::monovariant(&mut super::Solver::new(text.example(), budget)?)?
    else {
        return None;
    };
    let when = Formula::constant(true);
    facts.retain(|fact| fact.quantity.starts_with("all") || fact.is != Relation::Equal);
    prover.shows(|kernel| ruled_out(lettered, &when, &facts, &ranks, kernel)).then_some(Proof::Facts {
        when,
        facts,
        ranks,
        derivation: Derivation::default(),
    })
}
