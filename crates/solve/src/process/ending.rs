//! Play that goes on for ever: a cycle, moves that can be repeated, or a position that is never stuck.

use impasse_check::process::{self, MAX_WORK};
use impasse_puzzle::moves::process::{Fact, Play, Proof, Relation};
use rustc_hash::FxHashMap;

use super::survey::Survey;
use super::{Prover, Solver, writing};
use crate::induction::thinned;

/// The most moves that are repeated, the most lists of them that are tried, and the most cells.
const LONGEST_LOOP: usize = 8;
const MOST_LOOPS: usize = 60;
const MOST_CELLS: usize = 24;

/// A shortest cycle through the earliest position of the search that lies on one, or else one that a play met.
pub fn cycle(solver: &mut Solver<'_>) -> Option<Proof> {
    searched_cycle(&mut solver.survey).or_else(|| {
        solver.survey.plays.iter().find_map(|(play, positions)| {
            let mut seen = FxHashMap::default();
            let (end, from) = positions
                .iter()
                .enumerate()
                .find_map(|(made, position)| Some((made, seen.insert(position, made)?)))?;
            Some(Proof::Cycle { play: Play { moves: play.moves[..end].to_vec(), ..play.clone() }, from })
        })
    })
}

fn searched_cycle(survey: &mut Survey<'_>) -> Option<Proof> {
    // Positions from which every play ends are taken away, last first. Each that is left leads to another.
    let count = survey.nodes.len();
    let (mut before, mut ways) =
        (vec![Vec::new(); count], Vec::from_iter(survey.nodes.values().map(|node| node.next.len())));
    for (number, node) in survey.nodes.values().enumerate() {
        node.next.iter().for_each(|&next| before[next as usize].push(number));
    }
    let mut ended: Vec<usize> = (0..count).filter(|&node| ways[node] == 0).collect();
    while let Some(node) = ended.pop() {
        for &earlier in &before[node] {
            ways[earlier] -= 1;
            ended.extend((ways[earlier] == 0).then_some(earlier));
        }
    }
    let (mut node, mut is_met) = ((0..count).find(|&node| ways[node] > 0)?, vec![false; count]);
    while !std::mem::replace(&mut is_met[node], true) {
        node =
            survey.nodes[node].next.iter().map(|&next| next as usize).filter(|&next| ways[next] > 0).min()?;
    }

    // Backwards from there, the first way round.
    let (mut towards, mut pending) = (vec![None; count], std::collections::VecDeque::from([node]));
    while towards[node].is_none() {
        let later = pending.pop_front()?;
        for &earlier in &before[later] {
            if towards[earlier].is_none() {
                towards[earlier] = Some(later);
                pending.push_back(earlier);
            }
        }
    }
    let (mut play, mut at) = (survey.play_to(node), node);
    let from = play.moves.len();
    loop {
        let next = towards[at]?;
        survey.interpreter.go_to(survey.nodes[at].position.clone());
        let moves = survey.interpreter.moves(MAX_WORK / 100, &mut |_| 0).ok()?;
        play.moves.push(moves.found.into_iter().find(|(_, after)| *after == survey.nodes[next].position)?.0);
        at = next;
        if at == node {
            return Some(Proof::Cycle { play, from });
        }
    }
}

/// Some moves of the search that can be made again, since each cell only goes further the way that they take it.
pub fn growth(solver: &mut Solver<'_>) -> Option<Proof> {
    let (survey, system) = (&solver.survey, solver.puzzle.system());
    let names = writing::cells(system);
    if names.len() > MOST_CELLS || survey.is_complete() {
        return None;
    }
    let state = |node: usize| survey.interpreter.exact_state(&survey.nodes[node].position);
    let loops = (0..survey.nodes.len()).flat_map(|node| {
        let earlier =
            std::iter::successors(Some(node), |&node| Some(survey.nodes[node].origin.as_ref().ok()?.0));
        earlier.enumerate().skip(1).take(LONGEST_LOOP).map(move |(length, earlier)| (earlier, node, length))
    });
    let is_open_ended = |&(earlier, node, _): &(usize, usize, usize)| {
        let changes = system.cells.iter().zip(state(earlier).into_iter().zip(state(node)));
        changes.into_iter().all(|(domain, (old, new))| {
            (new <= old || domain.span.high.is_none()) && (new >= old || domain.span.low.is_none())
        })
    };
    loops.filter(is_open_ended).take(MOST_LOOPS).find_map(|(earlier, node, length)| {
        let mut play = survey.play_to(node);
        let repeat = play.moves.split_off(play.moves.len() - length);
        let ways = names.iter().zip(state(earlier).into_iter().zip(state(node)));
        let fact = |(name, (old, new))| {
            Fact::new(
                name,
                [Relation::AtMost, Relation::Equal, Relation::AtLeast]
                    [(Ord::cmp(&new, &old) as i8 + 1) as usize],
                old,
            )
        };
        let facts: Vec<Fact> = ways.map(fact).collect();
        let repeats = |prover: &mut Prover<'_>, facts: &[Fact]| {
            prover.shows_of(facts, |system, facts, kernel| process::repeats(system, facts, &repeat, kernel))
        };
        if !repeats(&mut solver.prover, &facts) {
            return None;
        }
        let facts = thinned(facts, &mut |others, _| repeats(&mut solver.prover, others));
        Some(Proof::Endless { play, facts, repeat })
    })
}

pub fn never_stuck(solver: &mut Solver<'_>) -> Option<Proof> {
    let (known, start) = (solver.known(), solver.survey.first_start()?);
    let facts =
        solver.prover.fewest(&known, &mut |prover, facts| prover.shows_of(facts, process::never_stuck))?;
    Some(Proof::Endless { play: Play { start, ..Play::default() }, facts, repeat: Vec::new() })
}

pub fn exhaustion(solver: &mut Solver<'_>) -> Option<Proof> {
    let survey = &mut solver.survey;
    survey.search(MAX_WORK / 3, &|_| false);
    let ends =
        survey.is_complete().then(|| Proof::Exhaustion { plays: Vec::new(), positions: survey.nodes.len() });
    searched_cycle(survey).or(ends)
}
