//! Nim in disguise. The heaps are the rooms that the moves have, or the cells; or every other one of those, as
//! when coins slide along a strip or go down a staircase.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Form, State, World};
use impasse_puzzle::play::{Nim, Proof, Reply};
use impasse_puzzle::theorem::Linear;

use super::Solver;
use super::invariant::rooms;

const MOST_HEAPS: usize = 64;

pub(super) fn find(solver: &Solver<'_>) -> Option<Proof> {
    if solver.system.world == World::Bag {
        return of_bag(solver);
    }
    if !solver.is_plain() {
        return None;
    }
    let above_floor =
        |cell: u32| Form::variable(cell).less(solver.system.cells[cell as usize].span.low?).ok();
    let cells: Vec<Form> = solver.survey().changed().into_iter().filter_map(above_floor).collect();
    let mut tried = BTreeSet::new();
    for sums in [rooms(solver.system), cells].iter().filter(|sums| (3..=MOST_HEAPS).contains(&sums.len())) {
        for (first, step) in [(0, 1), (0, 2), (1, 2)] {
            let heaps: Vec<Linear> = sums.iter().skip(first).step_by(step).cloned().map(Linear).collect();
            if let Some(proof) = tried.insert(heaps.clone()).then(|| with_heaps(solver, heaps)).flatten() {
                return Some(proof);
            }
        }
    }
    None
}

/// The one further choice of a move is what it takes from a number of the bag, or what it leaves.
fn of_bag(solver: &Solver<'_>) -> Option<Proof> {
    let [size, left] = [0, 1].map(|place| Form::variable(solver.system.cells.len() as u32 + place));
    let rule = solver.system.rules.iter().position(|rule| rule.chosen().count() == 2)?;
    let proof = |choice: Form| Proof::HeapNim { moves: vec![Reply { rule, choose: vec![Linear(choice)] }] };
    [size.plus(-1, &left).ok()?, left].map(proof).into_iter().find(|proof| solver.accepts(proof))
}

/// The proof, if the game is Nim with these heaps.
pub(super) fn with_heaps(solver: &Solver<'_>, heaps: Vec<Linear>) -> Option<Proof> {
    let is_touched = |heap: &Linear, change: &[(u32, i64)]| {
        change.iter().map(|&(cell, by)| i128::from(heap.0.coefficient(cell)) * i128::from(by)).sum::<i128>()
            != 0
    };
    let mut changes = solver.survey().changes.iter();
    if !changes.all(|change| heaps.iter().filter(|heap| is_touched(heap, change)).count() == 1) {
        return None;
    }
    let takes: Vec<Vec<Reply>> = heaps.iter().map(|heap| takes(solver, heap)).collect::<Option<_>>()?;
    let rank = solver.rank()?;
    solver.proved(|invariant| {
        Proof::Nim(Nim { invariant, heaps: heaps.clone(), takes: takes.clone(), rank: rank.clone() })
    })
}

/// A move that seems to take any given number from a heap.
fn takes(solver: &Solver<'_>, heap: &Linear) -> Option<Vec<Reply>> {
    let system = solver.system;
    let taken = Form::variable(system.cells.len() as u32);
    let size = |state: &[i64]| heap.0.value(state, &[]).ok();
    let samples: Vec<&State> =
        solver.survey().positions.iter().filter(|state| size(state) > Some(0)).take(12).collect();
    let does_it = |reply: &Reply, state: &State, amount: i64| {
        let (values, mut next) = ([&state[..], &[amount]].concat(), State::new());
        let choose: Vec<i64> =
            reply.choose.iter().filter_map(|choice| choice.0.value(&values, &[]).ok()).collect();
        system.apply(&system.rules[reply.rule], state, &choose, &mut next) == Ok(true)
            && size(&next) == size(state).map(|size| size - amount)
    };
    for (number, rule) in system.rules.iter().enumerate().filter(|(_, rule)| rule.chosen().count() == 1) {
        // The choice is the number taken, or what a cell becomes.
        let becomes = rule
            .updates
            .iter()
            .flat_map(|&(cell, _)| [-1, 1].map(|sign| Form::variable(cell).plus(sign, &taken)));
        for choice in [taken.clone()].into_iter().chain(becomes.flatten()) {
            let reply = Reply { rule: number, choose: vec![Linear(choice)] };
            let fits = |state: &&State| {
                [Some(1), size(state)].into_iter().flatten().all(|amount| does_it(&reply, state, amount))
            };
            if !samples.is_empty() && samples.iter().all(fits) {
                return Some(vec![reply]);
            }
        }
    }
    None
}
