//! Games that are Nim, in which a heap may also grow so long as play ends.

use impasse_puzzle::moves::{Condition, Form, System, World};
use impasse_puzzle::play::{Game, Nim, Reply, is_misere};
use impasse_puzzle::theorem::{Formula, Linear};

use super::length::taken;
use super::losing::play_ends;
use super::obligation::{Obligation, Position, Step, at_least, equal};
use crate::{Kernel, Rejection};

fn changes(obligation: &Obligation<'_>, heaps: &[Linear], step: &Step<'_>) -> Result<Vec<Form>, Rejection> {
    heaps.iter().map(|heap| obligation.change(heap, step)).collect()
}

/// That all the changes but one are 0.
fn leaves_others(changes: &[Form], own: usize) -> Condition {
    let others = changes.iter().enumerate().filter(|&(heap, _)| heap != own);
    Condition::all(others.map(|(_, change)| Condition::zero(change.clone())))
}

/// Verifies the proof, and returns the positions that it is about.
pub(super) fn verify<'p>(
    system: &System,
    proof: &'p Nim,
    kernel: &mut Kernel<'_>,
) -> Result<&'p Formula, Rejection> {
    let Nim { invariant, heaps, takes, rank } = proof;
    require!(takes.len() == heaps.len(), "each heap needs its own list of moves");
    kernel.effort.spend(system.rules.len().saturating_mul(heaps.len()))?;
    play_ends(system, invariant, rank, kernel)?;
    for (number, rule) in system.rules.iter().enumerate() {
        let mut obligation = Obligation::given(system, invariant)?;
        let step = obligation.any_move(rule)?;
        let (changes, mut options) = (changes(&obligation, heaps, &step)?, Vec::new());
        for (heap, change) in changes.iter().enumerate().filter(|(_, change)| **change != Form::default()) {
            let is_changed = match is_misere(system) {
                true => at_least(&Form::number(-1), change)?,
                false => Condition::zero(change.clone()).negated()?,
            };
            options.push(Condition::all([is_changed, leaves_others(&changes, heap)]));
        }
        obligation.prove(&Condition::any(options), kernel, || {
            format!("rule {number} may not be a move in just one heap")
        })?;
    }
    for (own, (heap, replies)) in heaps.iter().zip(takes).enumerate() {
        let obligation = Obligation::given(system, invariant)?;
        let size = obligation.sum(heap, &Position::default())?;
        obligation.prove(&Condition::not_negative(size.clone()), kernel, || {
            format!("heap {own} may be negative")
        })?;
        let mut obligation = Obligation::given(system, invariant)?;
        let (taken, mut options) = (obligation.fresh(), Vec::new());
        obligation.assume(Condition::all([at_least(&taken, &Form::number(1))?, at_least(&size, &taken)?]));
        obligation.extra.push(taken.clone());
        for reply in replies {
            let step = obligation.reply(reply, &[])?;
            let takes_that = equal(&obligation.change(heap, &step)?, &taken.times(-1)?)?;
            // Every move changes just one heap, so this one leaves the others alone.
            options.push(Condition::all([step.allowed, takes_that]));
        }
        obligation.prove(&Condition::any(options), kernel, || {
            format!("some number may not be taken from heap {own}")
        })?;
    }
    Ok(invariant)
}

/// Verifies that the numbers of a bag are heaps of Nim, and returns the values of the letters for which none is
/// negative at the start.
pub(super) fn of_bag(
    game: &Game<'_>,
    moves: &[Reply],
    kernel: &mut Kernel<'_>,
) -> Result<Formula, Rejection> {
    let (system, zero) = (game.system, Form::default());
    require!(system.world == World::Bag, "the game has no bag");
    for (number, rule) in system.rules.iter().enumerate() {
        let mut obligation = Obligation::new(system);
        let step = obligation.any_move(rule)?;
        let (Some(1), [size, ..], [left]) = (taken(rule), step.chosen.as_slice(), step.put.as_slice()) else {
            return Err(Rejection::new(format!(
                "rule {number} must replace one number, and change nothing else"
            )));
        };
        obligation.assume(at_least(size, &zero)?);
        let claim = Condition::all([at_least(left, &zero)?, at_least(&size.less(1)?, left)?]);
        obligation.prove(&claim, kernel, || format!("rule {number} may not leave a smaller heap"))?;
    }
    let mut obligation = Obligation::new(system);
    let (size, left, mut options) = (obligation.fresh(), obligation.fresh(), Vec::new());
    obligation.assume(Condition::all([at_least(&left, &zero)?, at_least(&size.less(1)?, &left)?]));
    obligation.extra.extend([size.clone(), left.clone()]);
    for reply in moves {
        let step = obligation.reply(reply, std::slice::from_ref(&size))?;
        for put in &step.put {
            options.push(Condition::all([step.allowed.clone(), equal(put, &left)?]));
        }
    }
    obligation.prove(&Condition::any(options), kernel, || {
        "a heap may not be lowered to every smaller size".to_owned()
    })?;
    let sizes = game.start.iter().skip(system.cells.len()).map(|size| Linear(size.clone()).at_least(0));
    Ok(Formula::all(sizes.collect::<Result<Vec<_>, _>>()?))
}
