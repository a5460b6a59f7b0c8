//! The play that goes with a proof, as a picture and step by step.

use impasse_puzzle::moves::process::{Fact, Play, Proof, Quantity};
use impasse_puzzle::moves::{Exact, Puzzle, System};

use super::{plays, spelling};
use crate::words::list;
use crate::{Medium, Scene, Step};

pub(crate) fn question_figure(puzzle: &Puzzle, medium: Medium) -> Option<Scene> {
    let (system, scene) = (puzzle.system(), Scene::default());
    Some(if system.open.is_empty() {
        plays::drawn(scene, system, "Start", &puzzle.exact_start(), medium)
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
