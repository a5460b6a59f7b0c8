//! Short solutions where a move may choose any integer, so that no search can list the moves.
//!
//! Each sequence of a few rules is played with its choices left unknown. The position stays affine in
//! them, so reaching the goal is a system of linear constraints, which is solved or shown to be empty.

use impasse_algo::Budget;
use impasse_puzzle::moves::{Condition, Effort, FIRST_LOCAL, Form, Local, Played, Rule, System, TooLarge};

use super::{Attempt, Solution, arrives};
use crate::arithmetic::Region;

/// The most sequences of one length, the longest, and the most cells.
const MOST_SEQUENCES: usize = 20_000;
const LONGEST: usize = 8;
const MOST_CELLS: usize = 64;
const EFFORT: usize = 50_000_000;

/// Some rules played in turn. The unknowns are their choices, numbered from 0.
#[derive(Clone)]
struct Sequence<'a> {
    rules: Vec<&'a Rule>,
    unknowns: u32,
    cells: Vec<Form>,
    needs: Vec<Condition>,
}

impl<'a> Sequence<'a> {
    /// A form of the next move or of the goal, in the unknowns.
    fn form(&self, form: &Form) -> Result<Form, TooLarge> {
        form.terms.iter().try_fold(Form::number(form.constant), |sum, &(variable, times)| {
            match variable.checked_sub(FIRST_LOCAL) {
                Some(choice) => sum.plus(times, &Form::variable(self.unknowns + choice)),
                None => sum.plus(times, &self.cells[variable as usize]),
            }
        })
    }

    fn condition(&self, condition: &Condition) -> Result<Condition, TooLarge> {
        let each = |parts: &[Condition]| {
            parts.iter().map(|part| self.condition(part)).collect::<Result<Vec<_>, _>>()
        };
        Ok(match condition {
            Condition::Zero(form) => Condition::zero(self.form(form)?),
            Condition::NotZero(form) => Condition::zero(self.form(form)?).negated()?,
            Condition::NotNegative(form) => Condition::not_negative(self.form(form)?),
            Condition::All(parts) => Condition::all(each(parts)?),
            Condition::Any(parts) => Condition::any(each(parts)?),
        })
    }

    fn then(&self, system: &System, rule: &'a Rule) -> Result<Self, TooLarge> {
        let mut next = self.clone();
        next.needs.push(self.condition(&rule.guard.condition)?);
        for (cell, new) in &rule.updates {
            next.cells[*cell as usize] = self.form(new)?;
            next.needs.push(system.cells[*cell as usize].span.holds(&next.cells[*cell as usize])?);
        }
        next.rules.push(rule);
        next.unknowns += rule.guard.locals.len() as u32;
        Ok(next)
    }

    /// The moves, with each unknown in turn as near to 0 as a region seems to allow.
    fn moves(&self, mut region: Region, effort: &mut Effort) -> Option<Vec<Played>> {
        let mut values = Vec::new();
        for unknown in 0..self.unknowns {
            let (form, span) = (
                region.solutions(effort).ok()??.reduce(&Form::variable(unknown)).ok()?,
                region.span(unknown),
            );
            let (step, near) =
                (form.step(0), 0.max(span.low.unwrap_or(i64::MIN)).min(span.high.unwrap_or(i64::MAX)));
            let first = form
                .constant
                .checked_sub(near)?
                .checked_rem_euclid(step)
                .map_or(Some(form.constant), |gap| near.checked_add(gap))?;
            let options =
                [0, -1, 1, -2, 2].into_iter().filter_map(|times| first.checked_add(step.checked_mul(times)?));
            let (value, narrower) = options.filter(|&value| span.contains(value)).find_map(|value| {
                let mut narrower = region.clone();
                narrower.fix(unknown, value);
                (narrower.tighten() && narrower.is_plainly_empty(effort) == Ok(false))
                    .then_some((value, narrower))
            })?;
            region = narrower;
            values.push(value);
        }
        let mut values = values.into_iter();
        Some(
            self.rules
                .iter()
                .map(|rule| rule.played(&Vec::from_iter(values.by_ref().take(rule.guard.locals.len()))))
                .collect(),
        )
    }
}

pub fn solve(system: &System, budget: &Budget) -> Attempt<Solution> {
    let is_chosen = |local: &Local| matches!(local, Local::Chosen(name) if !name.is_empty());
    let is_affine = system.rules.iter().flat_map(|rule| &rule.guard.locals).all(is_chosen)
        && system.cells.iter().all(|domain| domain.modulus.is_none());
    let has_choice = system.rules.iter().any(|rule| !rule.guard.locals.is_empty());
    let applies = is_affine && has_choice && !system.has_contents() && system.cells.len() <= MOST_CELLS;
    let Some(goal) = system.goal.as_ref().filter(|goal| applies && goal.locals.is_empty()) else {
        return Ok(None);
    };
    let cells = system.start.iter().copied().map(Form::number).collect();
    let mut sequences = vec![Sequence { rules: Vec::new(), unknowns: 0, cells, needs: Vec::new() }];
    let (effort, mut is_shortest) = (&mut Effort::of(EFFORT), true);
    for _ in 0..LONGEST {
        if sequences.len() * system.rules.len() > MOST_SEQUENCES {
            break;
        }
        let (mut longer, mut is_settled) = (Vec::new(), true);
        for (sequence, rule) in
            sequences.iter().flat_map(|sequence| system.rules.iter().map(move |rule| (sequence, rule)))
        {
            budget.check()?;
            let next = sequence.then(system, rule)?;
            let reaches =
                Condition::all(next.needs.iter().cloned().chain([next.condition(&goal.condition)?]));
            for case in Region::new([].into()).cases(&reaches, effort)? {
                if case.is_plainly_empty(effort)? {
                    continue;
                }
                if let Some(moves) = next.moves(case, effort).filter(|moves| arrives(system, moves)) {
                    return Ok(Some(Solution { moves, is_shortest }));
                }
                is_settled = false;
            }
            longer.extend(next.needs.iter().all(|need| need.as_constant() != Some(false)).then_some(next));
        }
        (sequences, is_shortest) = (longer, is_shortest && is_settled);
    }
    Ok(None)
}
