//! Simple facts that hold all through a game: a cell or the total of an array never changes, a cell never passes its start,
//! or a guard keeps a sum from going negative. Each is guessed, and dropped if a move may break it, until
//! the rest support each other.

use std::collections::{BTreeMap, BTreeSet};

use impasse_check::play::is_kept;
use impasse_puzzle::moves::{Condition, Effort, FIRST_LOCAL, Form, Rule, System};
use impasse_puzzle::theorem::{Formula, Linear};

use super::Solver;
use super::survey::shift;
use crate::derivation::recorded;
use crate::induction::inductive;
use crate::rank::added;

/// The most facts that are tried.
const MOST: usize = 200;

/// The sums that a rule's guard asks to be at least 0.
fn bounds(rule: &Rule) -> impl Iterator<Item = &Form> {
    let conditions = rule.guard.condition.flattened().into_iter();
    conditions
        .filter_map(|condition| if let Condition::NotNegative(form) = condition { Some(form) } else { None })
}

/// The sums of cells that bound a rule's one choice from above, as the size of a heap does.
pub(super) fn rooms(system: &System) -> Vec<Form> {
    let mut rooms = Vec::new();
    for rule in system.rules.iter().filter(|rule| rule.guard.locals.len() == 1 && rule.chosen().count() == 1)
    {
        let limits = bounds(rule).filter(|form| form.coefficient(FIRST_LOCAL) != 0);
        let (upper, lower): (Vec<&Form>, Vec<&Form>) =
            limits.partition(|form| form.coefficient(FIRST_LOCAL) < 0);
        // The number of values between the two ends.
        let room = upper
            .last()
            .zip(lower.first())
            .and_then(|(upper, lower)| upper.plus(1, lower).ok()?.less(-1).ok());
        let is_new =
            |room: &Form| !rooms.contains(room) && room.terms.last().is_some_and(|term| term.0 < FIRST_LOCAL);
        rooms.extend(room.filter(is_new));
    }
    rooms
}

fn guesses(solver: &Solver<'_>) -> BTreeSet<Formula> {
    let (system, changed) = (solver.system, solver.survey().changed());
    let mut sums: BTreeSet<Form> = rooms(system).into_iter().collect();
    for rule in system.rules.iter().filter(|rule| rule.guard.locals.is_empty()) {
        let Some(shift) = shift(system, &rule.updates) else { continue };
        for bound in bounds(rule) {
            sums.extend(
                i64::try_from(added(bound, &shift))
                    .ok()
                    .filter(|&change| change < 0)
                    .and_then(|change| bound.less(change).ok()),
            );
        }
    }
    for rule in system.rules.iter().filter(|rule| !rule.guard.locals.is_empty()) {
        let of_cells = |bound: &Form| Form {
            terms: bound.terms.iter().copied().filter(|term| term.0 < FIRST_LOCAL).collect(),
            constant: bound.constant,
        };
        for bound in bounds(rule).map(of_cells).filter(|bound| !bound.terms.is_empty()) {
            sums.extend([0, -1].into_iter().filter_map(|slack| bound.less(slack).ok()));
        }
    }
    let mut facts = BTreeSet::new();
    let used: BTreeSet<u32> = system.rules.iter().flat_map(Rule::cells).collect();
    for &cell in used.range(solver.game.letters as u32..) {
        let Ok(rise) = Form::variable(cell).plus(-1, &solver.game.start[cell as usize]) else { continue };
        if !changed.contains(&cell) {
            facts.insert(Formula::Zero(Linear(rise)));
        } else if system.cells[cell as usize].span.low != rise.constant.checked_neg() {
            sums.insert(rise);
        }
    }
    for array in system.arrays.iter().filter(|array| array.cells().any(|cell| changed.contains(&cell))) {
        let total = Form::of(array.cells().map(|cell| (cell, 1)).collect(), 0).map(Linear);
        facts.extend(total.and_then(|total| total.minus(&total.of(&solver.game.start)?, 0)?.is(0)));
    }
    facts.extend(sums.into_iter().map(|sum| Formula::NotNegative(Linear(sum))));
    facts
}

pub(super) fn find(solver: &Solver<'_>) -> Formula {
    let survey = solver.survey();
    let is_seen = |fact: &Formula| {
        survey.positions.iter().chain(&survey.ends).all(|state| fact.holds(state) == Ok(true))
    };
    let seen = guesses(solver).into_iter().filter(is_seen).take(MOST).collect();
    let facts = inductive(seen, &mut |given, fact| {
        let given = Formula::All(given.to_vec());
        recorded(Effort::of(2_000_000), solver.budget, |kernel| is_kept(solver.system, &given, fact, kernel))
            .is_ok()
    });
    Formula::all(tightest(facts))
}

/// The facts, without a bound that another makes needless.
fn tightest(facts: Vec<Formula>) -> Vec<Formula> {
    let (mut bounds, mut others) = (BTreeMap::new(), Vec::new());
    for fact in facts {
        match fact {
            Formula::NotNegative(Linear(Form { terms, constant })) => {
                let least = bounds.entry(terms).or_insert(constant);
                *least = constant.min(*least);
            }
            other => others.push(other),
        }
    }
    let bounds =
        bounds.into_iter().map(|(terms, constant)| Formula::NotNegative(Linear(Form { terms, constant })));
    others.into_iter().chain(bounds).collect()
}
