//! A formula for the losing positions of a game on a few counters, with the replies that restore it.
//!
//! The positions near the end of the game are worked backwards, and a formula is fitted to them.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Form, Player, Rule, State};
use impasse_puzzle::play::{Heaps, Law, Losing, Proof, Reply, is_misere};
use impasse_puzzle::theorem::{Formula, Linear};

use super::Solver;
use super::graph::Graph;
use super::survey::{side, starts};
use crate::describe::{self, Sample, points};

/// The most cells that a formula has, and the most replies.
const MOST_CELLS: usize = 5;
const MOST_REPLIES: usize = 60;
/// The bytes and the steps for working out a sample.
const MEMORY: usize = 24 << 20;
const STEPS: u64 = 10_000_000;

pub(super) fn find(solver: &Solver<'_>) -> Option<Proof> {
    if !solver.is_plain() {
        return None;
    }
    let cells = cells(solver)?;
    solver.rank()?;
    let graph = near_the_end(solver);
    let sample = sample(&graph, &cells);
    let sums = describe::sums(&cells);
    let mut periodic = describe::periodic(&sample, &sums).into_iter().take(3);
    let proof = periodic.find_map(|losing| with_formula(solver, &sample, losing));
    // Grundy values explain a sum of heaps better than a list of cases does.
    let is_sum = Heaps::of(solver.system)
        .is_some_and(|heaps| cells.len() > 1 && heaps.laws.iter().all(|law| matches!(law, Law::Subtract(_))));
    if is_sum {
        return proof;
    }
    proof.or_else(|| with_formula(solver, &sample, describe::clauses(&sample, &sums)?))
}

/// The cells that matter to the moves and differ between positions, if they are few.
pub(super) fn cells(solver: &Solver<'_>) -> Option<Vec<u32>> {
    let start = &solver.game.start;
    let mut cells: BTreeSet<u32> = solver.system.rules.iter().flat_map(Rule::cells).collect();
    let set: BTreeSet<u32> =
        solver.system.rules.iter().flat_map(|rule| &rule.updates).map(|&(cell, _)| cell).collect();
    cells.retain(|cell| set.contains(cell) || start[*cell as usize].as_number().is_none());
    (cells.len() <= MOST_CELLS).then(|| cells.into_iter().collect())
}

/// The settled positions that differ in some cells.
pub(super) fn sample<'g>(graph: &'g Graph, cells: &[u32]) -> Vec<(&'g State, bool)> {
    let mut seen = BTreeSet::new();
    graph
        .settled()
        .filter(|(state, _)| seen.insert(Vec::from_iter(cells.iter().map(|&cell| state[cell as usize]))))
        .collect()
}

/// The game from small values of its letters, or from the positions near its end.
pub(super) fn near_the_end(solver: &Solver<'_>) -> Graph {
    let mut starts = solver
        .puzzle
        .and_then(|puzzle| corner(solver, puzzle.position()))
        .unwrap_or_else(|| starts(&solver.game));
    // A letter that no move reads would only repeat the same positions.
    let read: BTreeSet<u32> = solver.system.rules.iter().flat_map(Rule::cells).collect();
    for letter in (0..solver.game.letters).filter(|&letter| !read.contains(&(letter as u32))) {
        starts.iter_mut().for_each(|state| state[letter] = solver.system.start[letter]);
    }
    let meter = &mut solver.budget.meter("looking at small positions").limited(STEPS);
    let graph = Graph::of(solver.system, starts.clone(), Player::First, MEMORY, meter);
    if graph.is_whole || starts.len() < 4 {
        return graph;
    }
    starts.truncate(starts.len() / 4);
    let meter = &mut solver.budget.meter("looking at smaller positions").limited(STEPS);
    let smaller = Graph::of(solver.system, starts, Player::First, MEMORY, meter);
    if smaller.order.len() > graph.order.len() { smaller } else { graph }
}

/// A box of positions, with each cell that changes near the bound that it goes to.
fn corner(solver: &Solver<'_>, start: &State) -> Option<Vec<State>> {
    if !solver.is_plain() {
        return None;
    }
    let (survey, cells) = (solver.survey(), cells(solver)?);
    let (invariant, side) = (solver.invariant(), side(cells.len()));
    let mut least = Vec::new();
    for &cell in &cells {
        let is_rising = survey.changes.iter().flatten().all(|&(other, by)| other != cell || by > 0);
        let sign = if is_rising { -1 } else { 1 };
        let kept = invariant.conjuncts().iter().find_map(|fact| match fact {
            Formula::NotNegative(Linear(form)) if form.terms == [(cell, sign)] => Some(-sign * form.constant),
            _ => None,
        });
        let span = solver.system.cells[cell as usize].span;
        least.push(if is_rising { kept.or(span.high)?.checked_sub(side - 1)? } else { kept.or(span.low)? });
    }
    let placed = |point: Vec<i64>| {
        let mut state = start.clone();
        cells.iter().zip(point).for_each(|(&cell, value)| state[cell as usize] = value);
        let is_within =
            solver.system.cells.iter().zip(&state).all(|(domain, &value)| domain.span.contains(value));
        (is_within && invariant.holds(&state) == Ok(true)).then_some(state)
    };
    Some(points(&least, side).into_iter().filter_map(placed).collect())
}

/// The proof, if a formula holds of just the losing positions.
pub(super) fn with_formula(solver: &Solver<'_>, sample: &Sample<'_>, losing: Formula) -> Option<Proof> {
    let (replies, rank) = (replies(solver, sample, &losing)?, solver.rank()?);
    solver.proved(|invariant| {
        Proof::Losing(Losing {
            invariant,
            losing: losing.clone(),
            replies: replies.clone(),
            rank: rank.clone(),
        })
    })
}

/// Each rule, with small numbers and simple sums for its choices.
fn candidates(solver: &Solver<'_>) -> Option<Vec<Reply>> {
    let sums = describe::sums(&cells(solver)?);
    let signed = sums.iter().take(20).flat_map(|sum| [1, -1].map(|sign| sum.times(sign))).flatten();
    let shifted = signed.flat_map(|sum| [0, 1, -1, 2, -2].map(|less| sum.less(less))).flatten();
    let numbers = (1..=MOST_REPLIES as i64).chain([0, -1, -2]).map(Form::number);
    let (early, late): (Vec<Form>, Vec<Form>) =
        numbers.partition(|number| (0..=3).contains(&number.constant));
    let choices: Vec<Linear> = early.into_iter().chain(shifted).chain(late).map(Linear).collect();
    let mut replies = Vec::new();
    for (rule, own) in solver.system.rules.iter().enumerate() {
        let lists = match own.chosen().count() {
            0 => vec![Vec::new()],
            1 => choices.iter().map(|choice| vec![choice.clone()]).collect(),
            2 => points(&[0, 0], 24.min(choices.len() as i64))
                .iter()
                .map(|pair| pair.iter().map(|&place| choices[place as usize].clone()).collect())
                .collect(),
            _ => Vec::new(),
        };
        replies.extend(lists.into_iter().map(|choose| Reply { rule, choose }));
    }
    (replies.len() <= 4_000).then_some(replies)
}

/// A few replies that serve the whole sample, chosen greedily.
fn replies(solver: &Solver<'_>, sample: &Sample<'_>, losing: &Formula) -> Option<Vec<Reply>> {
    let (system, is_misere) = (solver.system, is_misere(solver.system));
    // In misère play a losing position needs some move too, and a winning one with no move needs none.
    let needs_one = |&&(state, is_losing): &&(&State, bool)| {
        if is_misere { !system.successors(state, &mut |_, _, _| false) } else { !is_losing }
    };
    // The positions nearest the end, where the exceptions are, and some of the rest.
    let mut needy: Vec<(&State, bool)> = sample.iter().filter(needs_one).copied().collect();
    let nearest = needy.len().min(600);
    fastrand::Rng::with_seed(1).shuffle(&mut needy[nearest..]);
    needy.truncate(1_200);
    let mut next = State::new();
    let mut served = |reply: &Reply| -> BTreeSet<usize> {
        let serves = |&place: &usize| {
            let (state, is_losing) = needy[place];
            let choose: Vec<i64> =
                reply.choose.iter().filter_map(|choice| choice.0.value(state, &[]).ok()).collect();
            system.apply(&system.rules[reply.rule], state, &choose, &mut next) == Ok(true)
                && (is_losing || losing.holds(&next) == Ok(true))
        };
        (0..needy.len()).filter(serves).collect()
    };
    let mut options: Vec<(BTreeSet<usize>, Reply)> =
        candidates(solver)?.into_iter().map(|reply| (served(&reply), reply)).collect();
    let (mut chosen, mut covered) = (Vec::new(), 0);
    while covered < needy.len() {
        let (newly, reply) = options.iter().rev().max_by_key(|(served, _)| served.len()).cloned()?;
        if newly.is_empty() || chosen.len() >= MOST_REPLIES {
            return None;
        }
        options.iter_mut().for_each(|(served, _)| served.retain(|place| !newly.contains(place)));
        covered += newly.len();
        chosen.push(reply);
    }
    chosen.sort_by(|one, other| (one.rule, &one.choose).cmp(&(other.rule, &other.choose)));
    Some(chosen)
}
