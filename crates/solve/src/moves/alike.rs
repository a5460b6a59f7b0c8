//! Moves that add a constant to any k of the cells, as in turning cups.
//!
//! Cells that have the same way to go are then interchangeable, so a breadth-first search need only
//! count them. Its positions are the sorted lists of (goal, value), and the first solution is shortest.

use impasse_algo::Budget;
use impasse_puzzle::moves::{Condition, FIRST_LOCAL, Form, Played, Rule, System};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Attempt, GaveUp, Solution, commuting};
use crate::moves::model::Model;

/// The most values of cells that are looked at, and what each position costs besides its cells.
const EFFORT: u64 = 36_000_000;
const OVERHEAD: u64 = 40;

/// A position, with the number of the one before it and the move between them.
type Reached = (Vec<i64>, Option<(usize, Played)>);

/// All the ways to add `amount` to `size` cells.
enum Ways<'a> {
    Chosen(&'a Rule),
    Listed(FxHashMap<Vec<u32>, &'a Rule>),
}

/// The ways for each amount and size, if every move is one of a whole such family.
fn families(system: &System) -> Option<IndexMap<(i64, usize), Ways<'_>, FxBuildHasher>> {
    let cells = system.cells.len();
    let mut families = IndexMap::default();
    for rule in &system.rules {
        if let Some(key) = chosen(rule, cells) {
            families.insert(key, Ways::Chosen(rule));
            continue;
        }
        let addition = commuting::addition(system, rule)?;
        let amount = addition
            .first()
            .map(|&(_, by)| by)
            .filter(|&by| addition.iter().all(|&(_, other)| other == by))?;
        if let Ways::Listed(rules) =
            families.entry((amount, addition.len())).or_insert_with(|| Ways::Listed(FxHashMap::default()))
        {
            rules.insert(addition.iter().map(|&(cell, _)| cell).collect(), rule);
        }
    }
    let subsets = |size: usize| {
        (0..size.min(cells - size))
            .try_fold(1_usize, |count, taken| Some(count.checked_mul(cells - taken)? / (taken + 1)))
    };
    let is_whole = |(&(_, size), ways): (&(i64, usize), &Ways<'_>)| match ways {
        Ways::Chosen(_) => true,
        Ways::Listed(rules) => subsets(size) == Some(rules.len()),
    };
    families.iter().all(is_whole).then_some(families)
}

/// The amount and the size, if a rule does nothing but add to a chosen subset of all the cells.
fn chosen(rule: &Rule, cells: usize) -> Option<(i64, usize)> {
    let amount = rule.updates.first()?.1.coefficient(FIRST_LOCAL);
    let is_plain = |(cell, new): &(u32, Form)| {
        new.constant == 0 && new.terms == [(*cell, 1), (FIRST_LOCAL + cell, amount)]
    };
    let (Condition::Zero(size), bounds) = rule.guard.condition.conjuncts().split_last()? else { return None };
    let is_subset =
        rule.guard.locals.len() == cells && bounds.len() == 2 * cells && size.terms.len() == cells;
    let is_all = rule.rewrite.is_none() && rule.updates.len() == cells && rule.updates.iter().all(is_plain);
    (is_subset && is_all).then_some((amount, usize::try_from(-size.constant).ok()?))
}

pub fn solve(system: &System, model: &Model, budget: &Budget) -> Attempt<Solution> {
    let (Some(&domain), [goal]) = (system.cells.first(), model.goals.as_slice()) else { return Ok(None) };
    let is_uniform = !system.has_contents() && system.cells.iter().all(|other| *other == domain);
    let Some(goal) = goal.point().filter(|goal| is_uniform && system.is_goal(goal) == Ok(true)) else {
        return Ok(None);
    };
    let Some(families) = families(system) else { return Ok(None) };
    let only_rises = domain.modulus.is_none() && families.keys().all(|&(amount, _)| amount > 0);
    let overshoots = |state: &[i64]| only_rises && state.iter().zip(&goal).any(|(value, end)| value > end);
    let sorted = |state: &[i64]| {
        let mut cells: Vec<(i64, i64, u32)> =
            (0..).zip(goal.iter().zip(state)).map(|(cell, (&end, &value))| (end, value, cell)).collect();
        cells.sort_unstable();
        cells
    };
    let key = |state: &[i64]| sorted(state).into_iter().map(|(_, value, _)| value).collect::<Vec<i64>>();
    let meter = &mut budget.meter("counting cells that are alike").limited(EFFORT);
    let mut seen: IndexMap<Vec<i64>, Reached, FxBuildHasher> = IndexMap::default();
    seen.insert(key(&system.start), (system.start.clone(), None));
    let (wanted, mut next) = (key(&goal), 0);
    while !seen.contains_key(&wanted) {
        let Some((_, (state, _))) = seen.get_index(next) else { return Ok(None) };
        let (state, cells) = (state.clone(), sorted(state));
        let groups: Vec<_> = cells.chunk_by(|one, other| (one.0, one.1) == (other.0, other.1)).collect();
        for (&(_, size), ways) in &families {
            let mut pending = vec![(0, Vec::<u32>::new())];
            while let Some((group, mut picked)) = pending.pop() {
                meter.spend(OVERHEAD + cells.len() as u64)?;
                if let Some(alike) = groups.get(group) {
                    let later: usize = groups[group + 1..].iter().map(|group| group.len()).sum();
                    let counts =
                        (size - picked.len()).saturating_sub(later)..=alike.len().min(size - picked.len());
                    meter.spend(counts.clone().map(|count| (picked.len() + count) as u64).sum())?;
                    let taking = |count: usize| {
                        picked.iter().copied().chain(alike[..count].iter().map(|cell| cell.2)).collect()
                    };
                    pending.extend(counts.map(|count| (group + 1, taking(count))));
                    continue;
                }
                picked.sort_unstable();
                let (rule, choose) = match ways {
                    Ways::Listed(rules) => (*rules.get(&picked).ok_or(GaveUp)?, Vec::new()),
                    Ways::Chosen(rule) => (
                        *rule,
                        (0..cells.len() as u32)
                            .map(|cell| picked.binary_search(&cell).is_ok().into())
                            .collect(),
                    ),
                };
                let mut after = Vec::new();
                if system.apply(rule, &state, &choose, &mut after)? && !overshoots(&after) {
                    seen.entry(key(&after)).or_insert_with(|| (after, Some((next, rule.played(&choose)))));
                }
            }
        }
        next += 1;
    }
    let steps = std::iter::successors(seen[&wanted].1.as_ref(), |(before, _)| seen[*before].1.as_ref());
    let mut moves: Vec<Played> = steps.map(|(_, played)| played.clone()).collect();
    moves.reverse();
    Ok(Some(Solution { moves, is_shortest: true }))
}
