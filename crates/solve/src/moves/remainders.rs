//! A goal that asks only for remainders, under moves that add constants.
//!
//! The cells may then as well wrap, which leaves linear equations modulo a number. Every solution of
//! the puzzle solves those, so one of theirs that can be played is shortest if it was shortest there.

use impasse_algo::Budget;
use impasse_puzzle::moves::{Domain, Effort, FIRST_LOCAL, Local, Operation, System};
use num_integer::Integer;

use super::{Attempt, Solution, arrives, commuting};
use crate::moves::model::Model;

const GREATEST_MODULUS: i64 = 1 << 20;

/// The modulus at which the cells can wrap without the goal noticing.
fn modulus(system: &System) -> Option<i64> {
    let goal = system.goal.as_ref().filter(|goal| !goal.locals.is_empty())?;
    let forms = goal.condition.forms();
    if !forms.iter().flat_map(|form| &form.terms).all(|&(variable, _)| variable >= FIRST_LOCAL) {
        return None;
    }
    goal.locals.iter().try_fold(1, |all: i64, local| {
        let Local::Result(Operation::Remainder, _, divisor) = local else { return None };
        let divisor = divisor.as_number().filter(|divisor| (1..GREATEST_MODULUS).contains(divisor))?;
        Some(all.lcm(&divisor)).filter(|&all| all < GREATEST_MODULUS)
    })
}

pub fn solve(system: &System, budget: &Budget) -> Attempt<Solution> {
    let only_adds = || system.rules.iter().all(|rule| commuting::addition(system, rule).is_some());
    let Some(modulus) = modulus(system) else { return Ok(None) };
    if system.has_contents() || !only_adds() {
        return Ok(None);
    }
    let mut wrapped = system.clone();
    for (domain, value) in wrapped.cells.iter_mut().zip(&mut wrapped.start) {
        if domain.modulus.is_none() {
            (*domain, *value) = (Domain::wrapping(modulus), value.rem_euclid(modulus));
        }
    }
    let rules = std::mem::take(&mut wrapped.rules);
    let Some(model) = Model::of(&wrapped, None, &mut Effort::default())? else { return Ok(None) };
    wrapped.rules = rules;
    let Some(Ok(solution)) = commuting::solve(&wrapped, &model, budget)? else { return Ok(None) };
    Ok(arrives(system, &solution.moves).then_some(solution))
}
