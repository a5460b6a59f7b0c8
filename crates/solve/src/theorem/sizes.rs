//! The goal of a `.puzzle` whose letters are sizes.

use std::collections::BTreeMap;
use std::time::Duration;

use impasse_algo::Budget;
use impasse_puzzle::moves::{self, Additive, Change, Layout, MAX_PATH, Played, Rule, Size, State, System};
use impasse_puzzle::theorem::{Case, Class, Formula, Proof, Question, Recipe, Text, Theorem};
use impasse_puzzle::{Certificate, Claim, Finding, Invalid, Outcome, Verdict};

use super::cases::{Part, with_the_rest_open};
use super::never;
use crate::describe::needs;
use crate::sizes::Settled;

/// How long the invariant of one size is looked for.
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) fn solve(question: &Question, text: &Text, budget: &Budget) -> Option<Theorem> {
    let least = Vec::from_iter(text.letters().iter().map(|&(_, least)| least));
    let Settled { points, obstacles, recipes } = crate::sizes::solve(text.additive()?, &least, budget)?;
    let shortened = |formula: Formula| shortened(question, formula, &points);
    let values = |classes: Vec<&Class>| {
        Some(shortened(Formula::any(
            classes.iter().map(|class| class.formula()).collect::<Result<Vec<_>, _>>().ok()?,
        )))
    };
    let mut parts = Vec::new();
    for (weighting, classes) in obstacles {
        parts.push(Part::new(
            values(classes.iter().collect())?,
            Verdict::Impossible,
            Proof::Weighting { weighting, classes },
        ));
    }
    let condition = shortened(Formula::all(parts.iter().map(|part| part.when.negated())));
    if !recipes.is_empty() {
        let when = values(recipes.iter().map(|recipe| &recipe.class).collect())?;
        parts.push(Part::new(when, Verdict::Possible, Proof::Recipes { recipes }));
    }
    Some(with_the_rest_open(question, condition, parts, &points))
}

/// The shortest formula that is found to say the same.
fn shortened(question: &Question, formula: Formula, points: &[Vec<i64>]) -> Formula {
    let letters = Vec::from_iter(0..question.letters.len() as u32);
    let described = |truth: bool| {
        needs(
            &Vec::from_iter(points.iter().map(|point| (point, formula.holds(point) != Ok(truth)))),
            &letters,
        )
    };
    let (affirmed, denied) =
        (described(true).into_iter().map(Formula::all), described(false).into_iter().map(Formula::all));
    let mut options = Vec::from_iter(affirmed.chain(denied.map(|option| option.negated())));
    options.retain(|option| option.atoms().len() < formula.atoms().len());
    options.sort_by_key(|option| option.atoms().len());
    let is_same = |option: &Formula| {
        never(question, &[option, &formula.negated()]) && never(question, &[&formula, &option.negated()])
    };
    options.into_iter().find(is_same).unwrap_or(formula)
}

/// The certificate for some values: the moves of the recipe, or else the invariant that is found for that one size.
pub(super) fn instance(text: &Text, case: &Case, values: &[i64]) -> Result<Certificate, Invalid> {
    let puzzle = text.at(values)?;
    let outcome = match (&case.proof, text.additive()) {
        (Some(Proof::Recipes { recipes }), Some(additive)) => {
            let moves = recipes.iter().find_map(|recipe| followed(additive, recipe, values, puzzle.system()));
            let moves = moves.ok_or_else(|| Invalid::past_limit("the number of moves", "more", MAX_PATH))?;
            Outcome::Found(Finding::new(Verdict::Possible, moves::Proof::Path { moves }))
        }
        (Some(_), _) => crate::moves::solve(&puzzle, false, &Budget::default().with_time_limit(PATIENCE)),
        (None, _) => {
            Outcome::Unknown { tried: vec!["the theorem, which leaves these values open".to_owned()] }
        }
    };
    Ok(Claim { puzzle: puzzle.into(), outcome }.into())
}

/// The moves of a recipe for some values, if they are in its class.
fn followed(puzzle: &Additive, recipe: &Recipe, values: &[i64], system: &System) -> Option<Vec<Played>> {
    if !recipe.class.formula().ok()?.holds(values).ok()? {
        return None;
    }
    let q = recipe
        .class
        .0
        .iter()
        .zip(values)
        .map(|(&(first, step), value)| (value - i64::from(first)) / i64::from(step.max(1)));
    let (q, size) = (Vec::from_iter(q), Size::of(puzzle, values).ok()?);
    let mut rules: BTreeMap<Option<u32>, Vec<&Rule>> = BTreeMap::new();
    for rule in &system.rules {
        let cell =
            if rule.chosen().next().is_none() { rule.updates.first().map(|&(cell, _)| cell) } else { None };
        rules.entry(cell).or_default().push(rule);
    }
    let (mut state, mut moves) = (system.start.clone(), Vec::new());
    for own in &recipe.loops {
        for (changes, times) in own.played(&size, &q)? {
            if moves.len() as i64 + times > MAX_PATH as i64 {
                return None;
            }
            for _ in 0..times {
                moves.extend(made(&size, system, &rules, &changes, &mut state)?);
            }
        }
    }
    Some(moves)
}

/// Makes the compiled move that has some changes, unless they come to nothing. The rules are filed by their first cell.
fn made(
    size: &Size<'_>,
    system: &System,
    rules: &BTreeMap<Option<u32>, Vec<&Rule>>,
    changes: &[Change],
    state: &mut State,
) -> Option<Option<Played>> {
    let (mut wanted, mut cells, mut chosen) = (state.clone(), vec![None], Vec::new());
    if size.puzzle.layout == Layout::Bag {
        for (number, add, _) in changes {
            if *add < 0 {
                wanted.remove(wanted.binary_search(&number[0]).ok()?);
                chosen.push(number[0]);
            } else {
                wanted.insert(wanted.partition_point(|&other| other < number[0]), number[0]);
            }
        }
    } else {
        chosen.resize(state.len(), 0);
        for (place, add, _) in changes {
            let cell =
                place.iter().zip(&size.sides).fold(0, |cell, (index, side)| cell * side + index) as usize;
            wanted[cell] += add;
            wanted[cell] =
                size.puzzle.domain.modulus.map_or(wanted[cell], |modulus| wanted[cell].rem_euclid(modulus));
            chosen[cell] = 1;
            cells.push(Some(cell as u32));
        }
    }
    if wanted == *state {
        return Some(None);
    }
    let is_within = |rule: &Rule| {
        rule.chosen().next().is_some() || rule.updates.iter().all(|&(cell, _)| cells.contains(&Some(cell)))
    };
    let mut after = State::new();
    let found =
        cells.iter().filter_map(|cell| rules.get(cell)).flatten().filter(|rule| is_within(rule)).find_map(
            |rule| {
                let choose = if rule.chosen().next().is_some() { chosen.as_slice() } else { &[] };
                (system.apply(rule, state, choose, &mut after) == Ok(true) && after == wanted)
                    .then(|| rule.played(choose))
            },
        )?;
    *state = wanted;
    Some(Some(found))
}
