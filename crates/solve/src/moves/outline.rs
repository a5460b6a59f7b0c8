//! What an explanation will say of an invariant: what the moves add to its sums, which moves could upset
//! it, and what the sums are in a goal. All of this is only proposed, for the checker to verify.

use std::collections::BTreeSet;

use impasse_puzzle::moves::{Effort, Fact, Form, InGoals, Keeps, Outline, TooLarge};

use super::model::{Model, Transition};

/// The most values of a sum in the goals that are listed, and the most sums that are listed together.
const MOST_VALUES: usize = 6;
const MOST_SUMS: usize = 4;
/// The most different amounts that moves are said to add.
const MOST_ADDITIONS: usize = 4;
/// The most transitions that are shown to be barred.
const MOST_BARRED: usize = 64;
/// The steps that may go into finding the numbers for one sentence.
const EFFORT: usize = 2_000_000;

/// The outline of facts that rule out the goal.
pub(super) fn of_proof(model: &Model, facts: &[Fact]) -> Outline {
    Outline { in_goals: missed(model, facts), ..of_moves(model, facts) }
}

/// The outline of facts that a goal may satisfy. If there is just one, it has its values in the goals.
pub(super) fn of_kept(model: &Model, facts: &[Fact]) -> Outline {
    let in_goals = if facts.len() == 1 { among(model, facts, vec![0], Vec::new()) } else { None };
    Outline { in_goals, ..of_moves(model, facts) }
}

fn of_moves(model: &Model, facts: &[Fact]) -> Outline {
    let is_upsetting =
        |transition: &&Transition| facts.iter().any(|fact| transition.respects(fact) != Ok(true));
    let upsetting: Vec<&Transition> = model.transitions.iter().filter(is_upsetting).collect();
    let rules: BTreeSet<usize> = upsetting.iter().map(|transition| transition.rule).collect();
    let is_barred = |transition: &Transition| {
        let effort = &mut Effort::of(EFFORT / 100);
        let cases = transition.region.assuming(facts, effort);
        cases.is_ok_and(|cases| cases.iter().all(|case| case.is_plainly_empty(effort) == Ok(true)))
    };
    let mut of_those_rules = model.transitions.iter().filter(|transition| rules.contains(&transition.rule));
    let barred = (1..=MOST_BARRED).contains(&upsetting.len()) && of_those_rules.all(is_barred);

    // The amounts are told of a lone sum. Among several, they only tell a constant sum from one with a bound.
    let is_told =
        |fact: &Fact| rules.is_empty() && (facts.len() == 1 || matches!(fact.keeps, Keeps::AtMost { .. }));
    let mut adds: Vec<_> =
        facts.iter().map(|fact| if is_told(fact) { additions(model, fact) } else { None }).collect();
    while adds.pop_if(|last| last.is_none()).is_some() {}
    Outline { upsetting: Some(Vec::from_iter(rules)), barred, adds, in_goals: None }
}

/// What the moves add to a sum, if those are a few numbers.
fn additions(model: &Model, fact: &Fact) -> Option<Vec<i64>> {
    let mut added = BTreeSet::new();
    for transition in &model.transitions {
        let change = transition.change(&fact.weights).and_then(|change| transition.solutions.reduce(&change));
        added.insert(change.ok()?.as_number()?);
    }
    (added.len() <= MOST_ADDITIONS).then(|| Vec::from_iter(added))
}

/// The simplest statement about the goals that is found to contradict the facts.
fn missed(model: &Model, facts: &[Fact]) -> Option<InGoals> {
    if model.goals.is_empty() {
        return Some(InGoals::Among { given: Vec::new(), sums: Vec::new(), values: Vec::new() });
    }
    let contradicts = |claim: &InGoals| match claim {
        InGoals::Among { sums, values, .. } => {
            let fails =
                |tuple: &Vec<i64>| sums.iter().zip(tuple).any(|(&sum, &value)| !facts[sum].allows(value));
            !values.is_empty() && values.iter().all(fails)
        }
        InGoals::AtLeast { .. } => true,
    };
    for sum in 0..facts.len() {
        let exact: Vec<usize> =
            (0..facts.len()).filter(|&other| other != sum && facts[other].modulus() == 0).collect();
        let alone = among(model, facts, vec![sum], Vec::new())
            .filter(contradicts)
            .or_else(|| at_least(model, facts, sum));
        if alone.is_some() {
            return alone;
        }
        if !exact.is_empty()
            && let Some(claim) = among(model, facts, vec![sum], exact).filter(contradicts)
        {
            return Some(claim);
        }
    }
    if !(2..=MOST_SUMS).contains(&facts.len()) {
        return None;
    }
    among(model, facts, (0..facts.len()).collect(), Vec::new()).filter(contradicts)
}

/// That a sum with a bound is past it in every goal.
fn at_least(model: &Model, facts: &[Fact], sum: usize) -> Option<InGoals> {
    let Keeps::AtMost { bound } = facts[sum].keeps else { return None };
    let (form, effort) = (Form::weighted(&facts[sum].weights), &mut Effort::of(EFFORT));
    let lows = model.goals.iter().map(|goal| goal.bounds(&form, effort).ok()?.low);
    let least = match lows.min().flatten() {
        Some(least) if least > bound => least,
        _ if model.excludes_goal(&facts[sum..=sum], effort) == Ok(true) => bound + 1,
        _ => return None,
    };
    Some(InGoals::AtLeast { sum, least })
}

fn among(model: &Model, facts: &[Fact], sums: Vec<usize>, given: Vec<usize>) -> Option<InGoals> {
    let [told, assumed] =
        [&sums, &given].map(|numbers| Vec::from_iter(numbers.iter().map(|&number| facts[number].clone())));
    let values = goal_values(model, &told, &assumed).ok()??;
    Some(InGoals::Among { given, sums, values: Vec::from_iter(values) })
}

/// The values that some sums take together in the goals that satisfy `given`, if they are few.
fn goal_values(
    model: &Model,
    facts: &[Fact],
    given: &[Fact],
) -> Result<Option<BTreeSet<Vec<i64>>>, TooLarge> {
    let (effort, mut pending, mut tuples) = (&mut Effort::of(EFFORT), Vec::new(), BTreeSet::new());
    for goal in &model.goals {
        pending.extend(goal.assuming(given, effort)?);
    }
    while let Some(region) = pending.pop() {
        effort.spend(8 * region.size())?;
        let Some(solutions) = region.solutions(effort)? else { continue };
        let value = |fact: &Fact| {
            let (sum, modulus) = (solutions.reduce(&Form::weighted(&fact.weights)).ok()?, fact.modulus());
            (sum.step(modulus) == modulus)
                .then(|| sum.constant.checked_rem_euclid(modulus).unwrap_or(sum.constant))
        };
        match facts.iter().map(value).collect::<Option<Vec<i64>>>() {
            Some(tuple) => drop(tuples.insert(tuple)),
            None => match region.halves() {
                Some(halves) => pending.extend(halves),
                None => return Ok(None),
            },
        }
        if tuples.len() > MOST_VALUES {
            return Ok(None);
        }
    }
    Ok(Some(tuples))
}
