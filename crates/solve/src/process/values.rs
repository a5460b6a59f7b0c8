//! Which values a goal can have: a play for each, and facts or an exhaustion that leave no other.

use std::collections::BTreeSet;

use impasse_check::process::{Allowed, MAX_WORK, allowed, asks_fewest_moves, hold, read};
use impasse_puzzle::moves::process::{Fact, MAX_PLAYS, Play, Proof};
use impasse_puzzle::moves::{Aim, Condition, Exact, Local, Rule, System, World};

use super::survey::Survey;
use super::{Solver, guesses};
use crate::induction::by_first_move;

/// The most values for which a play is sought by a search of its own, and the most that are looked at.
const MOST_SEARCHES: usize = 12;
const MOST_CANDIDATES: usize = 200;
const MOST_CASES: usize = 8;

fn aim(system: &System) -> Option<Aim> {
    system.sought.as_ref().map(|sought| sought.aim)
}

/// The plays that an answer would give, of those that have been met.
fn plays(survey: &Survey<'_>) -> Vec<Play> {
    let all = survey.ends.values().cloned();
    match aim(survey.system) {
        Some(Aim::Every) => all.take(MAX_PLAYS).collect(),
        Some(Aim::Most) => all.rev().take(1).collect(),
        Some(Aim::Least) | None => all.take(1).collect(),
    }
}

pub fn one_play(solver: &mut Solver<'_>) -> Option<Proof> {
    aim(solver.survey.system).is_none().then(|| plays_alone(solver))?
}

pub fn plays_alone(solver: &mut Solver<'_>) -> Option<Proof> {
    let plays = plays(&solver.survey);
    (!plays.is_empty()).then_some(Proof::Plays { plays })
}

/// Seeks a play to a goal that satisfies more, by the solver of plain goals.
pub fn aim_at(survey: &mut Survey<'_>, value: Option<&Exact>) -> Option<()> {
    if survey.system.has_fractions() {
        return None;
    }
    let (mut system, start) = (survey.system.clone(), survey.first_start()?);
    for (&cell, value) in survey.system.open.iter().zip(&start) {
        system.start[cell as usize] = value.small()?;
    }
    if let (Some(goal), Some(sought), Some(value)) = (&mut system.goal, &system.sought, value) {
        goal.condition = Condition::all([
            goal.condition.clone(),
            Condition::zero(sought.value.less(value.small()?).ok()?),
        ]);
    }
    survey.add(&Play { value: None, start, moves: crate::moves::path(&system, survey.budget)? })
}

/// More plays, first those that spare a number of the bag that the goal names.
fn play_on(survey: &mut Survey<'_>) {
    let (system, start) = (survey.system, survey.start());
    let forms = system
        .goal
        .iter()
        .flat_map(|goal| goal.condition.forms().into_iter().chain(goal.locals.iter().flat_map(Local::forms)));
    let named: BTreeSet<Exact> = forms.map(|form| Exact::from(form.constant).abs()).collect();
    named
        .iter()
        .filter(|number| start[system.cells.len()..].contains(number))
        .take(4)
        .for_each(|number| survey.play_sparing(number));
}

pub fn far_play(solver: &mut Solver<'_>) -> Option<Proof> {
    if solver.survey.ends.is_empty() && !solver.survey.is_complete() {
        aim_at(&mut solver.survey, None);
    }
    one_play(solver)
}

pub fn with_facts(solver: &mut Solver<'_>, known: &[Fact]) -> Option<Proof> {
    let plays = plays(&solver.survey);
    let allowed = allowed(solver.survey.system, &plays);
    let facts = solver.prover.fewest(known, &mut |prover, facts| prover.leave_only(facts, &allowed))?;
    Some(Proof::Facts { plays, cases: vec![facts] })
}

/// Facts that hold from the start. Where they leave values that have no play yet, those are sought.
pub fn by_facts(solver: &mut Solver<'_>) -> Option<Proof> {
    let known = solver.known();
    given(solver, &known)
}

/// The same, with these facts.
pub fn given(solver: &mut Solver<'_>, known: &[Fact]) -> Option<Proof> {
    let is_sought = aim(solver.survey.system).is_some();
    if is_sought && solver.survey.ends.is_empty() {
        play_on(&mut solver.survey);
    }
    // Among cells, a search is quicker to come to a goal than chance is.
    if is_sought && solver.survey.ends.is_empty() && solver.survey.system.world == World::Cells {
        far_play(solver);
    }
    if let Some(proof) = with_facts(solver, known) {
        return Some(proof);
    }
    if !is_sought || solver.survey.is_complete() {
        return None;
    }
    play_on(&mut solver.survey);
    solver.survey.play(1_200, 4_000_000);
    if solver.survey.ends.is_empty() && solver.survey.system.world != World::Cells {
        aim_at(&mut solver.survey, None);
    }
    let mut searches = 0;
    for value in candidates(solver, known)? {
        if !solver.survey.ends.contains_key(&value)
            && !solver.prover.leave_only(known, &Allowed::Except(value.clone()))
        {
            searches += 1;
            if searches > MOST_SEARCHES {
                return None;
            }
            aim_at(&mut solver.survey, Some(&value))?;
        }
        if aim(solver.survey.system) != Some(Aim::Every) && solver.survey.ends.contains_key(&value) {
            break;
        }
    }
    with_facts(solver, known)
}

/// The whole values within the bounds that some facts give, the best first.
fn candidates(solver: &mut Solver<'_>, known: &[Fact]) -> Option<Vec<Exact>> {
    let (least, most) =
        (solver.survey.ends.keys().next()?.small()?, solver.survey.ends.keys().next_back()?.small()?);
    let mut bound = |from: i64, sign: i64| {
        let mut is_past = |distance: i64| {
            let end = Exact::from(from.saturating_add(sign * distance));
            solver
                .prover
                .leave_only(known, &if sign > 0 { Allowed::AtMost(end) } else { Allowed::AtLeast(end) })
        };
        let (mut near, mut far) = (0, is_past(1 << 20).then_some(1 << 20)?);
        while near < far {
            let middle = (near + far) / 2;
            if is_past(middle) { far = middle } else { near = middle + 1 }
        }
        Some(from.saturating_add(sign * far))
    };
    let values: Vec<i64> = match aim(solver.survey.system)? {
        Aim::Every => (bound(least, -1)?..=bound(most, 1)?).take(MOST_CANDIDATES + 1).collect(),
        Aim::Most => (most..=bound(most, 1)?).rev().take(MOST_CANDIDATES).collect(),
        Aim::Least => (bound(least, -1)?..=least).take(MOST_CANDIDATES).collect(),
    };
    (values.len() <= MOST_CANDIDATES).then(|| values.into_iter().map(Exact::from).collect())
}

/// Facts of its own for each first move.
pub fn after_first_move(solver: &mut Solver<'_>) -> Option<Proof> {
    let (system, plays) = (solver.survey.system, plays(&solver.survey));
    let firsts: BTreeSet<u32> =
        solver.survey.nodes.first()?.1.next.iter().copied().filter(|&next| next != 0).collect();
    let is_listed =
        system.open.is_empty() && solver.survey.has_missed_nothing() && !asks_fewest_moves(system);
    if !is_listed || !(1..=MOST_CASES).contains(&firsts.len()) {
        return None;
    }
    let Solver { survey, prover, .. } = solver;
    let firsts = Vec::from_iter(firsts.into_iter().map(|first| {
        let position = survey.nodes[first as usize].position.clone();
        (survey.interpreter.exact_state(&position), position)
    }));
    let allowed = allowed(system, &plays);
    let cases = by_first_move(
        &firsts,
        |facts: &Vec<Fact>, (state, _)| {
            read(system, facts).is_ok_and(|facts| hold(system, &facts, state) == Ok(true))
        },
        |(_, position)| {
            let known =
                prover.inductive(guesses::facts(system, &survey.sample(Some(position)), survey.budget));
            prover.fewest(&known, &mut |prover, facts| prover.leave_only(facts, &allowed))
        },
    )?;
    Some(Proof::Facts { plays, cases })
}

pub fn exhaustion(solver: &mut Solver<'_>) -> Option<Proof> {
    let (survey, system) = (&mut solver.survey, solver.puzzle.system());
    let is_settled_by_a_goal = asks_fewest_moves(system) || aim(system).is_none();
    if is_settled_by_a_goal && aim(system).is_some() {
        survey.ends.clear();
        survey.restart();
    }
    survey.search(MAX_WORK / 3, &|survey| is_settled_by_a_goal && !survey.ends.is_empty());
    let plays = plays(survey);
    match plays.first() {
        Some(_) if aim(system).is_none() => Some(Proof::Plays { plays }),
        Some(best) if is_settled_by_a_goal && survey.has_missed_nothing() => {
            let is_nearer = |&node: &usize| survey.play_to(node).moves.len() < best.moves.len();
            let positions = Vec::from_iter(0..survey.nodes.len()).partition_point(is_nearer);
            Some(Proof::Exhaustion { plays, positions })
        }
        _ => (survey.is_complete() && survey.ends.len() <= MAX_PLAYS)
            .then(|| Proof::Exhaustion { plays, positions: survey.nodes.len() }),
    }
}

/// Whether facts in the language may say more of a plain goal than weighted sums can.
pub fn is_beyond_sums(system: &System) -> bool {
    let mut updates = system.rules.iter().flat_map(|rule| &rule.updates);
    let only_adds = updates.all(|(cell, new)| new.terms == [(*cell, 1)]);
    let busy = || BTreeSet::from_iter(system.rules.iter().flat_map(Rule::cells)).len();
    system.world == World::Bag || (system.world == World::Cells && !only_adds && busy() <= 6)
}
