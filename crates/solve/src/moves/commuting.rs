//! Moves that are always allowed and add constants to cells that wrap, as in Lights Out.
//!
//! Their order does not matter, so a solution is a solution of linear equations modulo a number. All
//! others differ from it by the kernel, which is listed whole for the shortest where it is small.

use impasse_algo::separation::{Combination, Echelon};
use impasse_algo::{Budget, Meter};
use impasse_puzzle::moves::{Fact, Form, Invariant, Keeps, MAX_PATH, Rule, System};
use num_integer::Integer;

use super::{Attempt, GaveUp, Solution, arrives};
use crate::moves::model::Model;

/// The steps of elimination, each of which may leave an entry in memory.
const EFFORT: u64 = 60_000_000;
/// The most entries that are looked at to list a kernel.
const LISTING: u128 = 300_000_000;

/// What a rule adds to each cell, if it is always allowed and that is constant up to wrapping.
pub fn addition(system: &System, rule: &Rule) -> Option<Combination> {
    let is_free = rule.guard.locals.is_empty()
        && rule.rewrite.is_none()
        && rule.guard.condition.as_constant() == Some(true);
    let added = |(cell, new): &(u32, Form)| {
        let change = new.plus(-1, &Form::variable(*cell)).ok()?;
        let modulus = system.cells[*cell as usize].modulus.unwrap_or(0);
        (change.step(modulus) == modulus)
            .then(|| (*cell, change.constant.checked_rem_euclid(modulus).unwrap_or(change.constant)))
    };
    is_free.then(|| rule.updates.iter().map(added).collect())?
}

/// A solution, or the weights that rule out each case of the goal.
pub fn solve(system: &System, model: &Model, budget: &Budget) -> Attempt<Result<Solution, Invariant>> {
    let Some(additions) = system.rules.iter().map(|rule| addition(system, rule)).collect::<Option<Vec<_>>>()
    else {
        return Ok(None);
    };
    let moduli = system.cells.iter().map(|domain| domain.modulus.filter(|&modulus| modulus < 1 << 20));
    let modulus =
        moduli.into_iter().try_fold(1, |all: i64, one| Some(all.lcm(&one?)).filter(|&all| all < 1 << 20));
    let (Some(modulus), false) = (modulus, system.has_contents()) else { return Ok(None) };
    let scale = |cell: u32| modulus / system.cells[cell as usize].modulus.unwrap_or(1);
    let meter = &mut budget.meter("solving the equations of the moves").limited(EFFORT);
    let (mut best, mut facts, mut is_whole): (Option<Vec<i64>>, _, _) = (None, Vec::new(), true);
    let mut reduced: Option<(Vec<bool>, Echelon)> = None;
    let mut goals = model.goals.clone();
    while let Some(goal) = goals.pop() {
        meter.spend((system.cells.len() + goal.size()) as u64)?;
        if let Some(halves) = goal.halves() {
            goals.extend(halves);
            continue;
        }
        let wanted: Vec<Option<i64>> =
            (0..system.cells.len() as u32).map(|cell| goal.span(cell).fixed()).collect();
        let asked: Vec<bool> = wanted.iter().map(Option::is_some).collect();
        if reduced.as_ref().is_none_or(|(before, _)| *before != asked) {
            let within = |addition: &Combination| {
                addition
                    .iter()
                    .filter(|&&(cell, _)| asked[cell as usize])
                    .map(|&(cell, by)| (cell, by * scale(cell)))
                    .collect()
            };
            let generators: Vec<Combination> = additions.iter().map(within).collect();
            meter.spend(generators.len() as u64)?;
            reduced = Some((asked, Echelon::of(system.cells.len(), modulus, &generators, meter)?));
        }
        let Some((_, echelon)) = &reduced else { continue };
        let target = (0..)
            .zip(wanted.iter().zip(&system.start))
            .filter_map(|(cell, (end, start))| Some((cell, ((*end)? - start) * scale(cell))));
        match echelon.solve(&Vec::from_iter(target), meter)? {
            Ok(recipe) => {
                let mut presses = vec![0; additions.len()];
                recipe.iter().for_each(|&(rule, times)| presses[rule as usize] = times);
                is_whole &= lighten(
                    &mut presses,
                    echelon.kernel(),
                    modulus,
                    &mut budget.meter("looking for fewer moves"),
                )?;
                best = best.into_iter().chain([presses]).min_by_key(|presses| presses.iter().sum::<i64>());
            }
            Err(weights) => {
                let weights =
                    (0..).zip(weights).map(|(cell, weight)| weight * scale(cell) % modulus).collect();
                let mut fact = Fact { weights, keeps: Keeps::Among { modulus, values: Vec::new() } };
                fact.keeps = Keeps::Among { modulus, values: vec![fact.value(&system.start)?] };
                facts.extend((!facts.contains(&fact)).then_some(fact));
            }
        }
    }
    let Some(presses) = best else { return Ok(Some(Err(Invariant { encoding: None, facts }))) };
    if presses.iter().sum::<i64>() > MAX_PATH as i64 {
        return Ok(None);
    }
    let moves: Vec<_> = system
        .rules
        .iter()
        .zip(presses)
        .flat_map(|(rule, times)| vec![rule.played(&[]); times as usize])
        .collect();
    // A case of the goal may hold more than goals.
    Ok(arrives(system, &moves).then_some(Ok(Solution { moves, is_shortest: is_whole })))
}

/// Adds members of the kernel to lower the total. Returns whether that is now the least of all.
fn lighten(
    presses: &mut [i64],
    kernel: &[Combination],
    modulus: i64,
    meter: &mut Meter<'_>,
) -> Result<bool, GaveUp> {
    let mut add = |presses: &mut [i64], recipe: &Combination| {
        meter.spend(recipe.len() as u64)?;
        let mut gain = 0;
        for &(rule, times) in recipe {
            let old = presses[rule as usize];
            presses[rule as usize] = if old + times < modulus { old + times } else { old + times - modulus };
            gain += presses[rule as usize] - old;
        }
        Ok::<i64, GaveUp>(gain)
    };
    let longest = kernel.iter().map(Vec::len).max().unwrap_or(1) as u128;
    let count =
        (modulus as u128).checked_pow(kernel.len() as u32).filter(|&count| count <= LISTING / longest);
    let Some(count) = count else {
        for recipe in
            kernel.iter().cycle().take((4 * kernel.len()).min((LISTING / longest / modulus as u128) as usize))
        {
            let (mut total, mut least) = (0, (0, 0));
            for times in 1..=modulus {
                total += add(presses, recipe)?;
                least = least.min((total, times));
            }
            (0..least.1).try_for_each(|_| add(presses, recipe).map(drop))?;
        }
        return Ok(false);
    };
    // A Gray code: step n adds the member numbered by the zeros that n ends in.
    let (mut current, mut total, mut least) = (presses.to_vec(), 0, 0);
    for step in 1..count as i64 {
        let member =
            std::iter::successors(Some(step), |rest| (rest % modulus == 0).then_some(rest / modulus)).count()
                - 1;
        total += add(&mut current, &kernel[member])?;
        if total < least {
            least = total;
            presses.copy_from_slice(&current);
        }
    }
    Ok(true)
}
