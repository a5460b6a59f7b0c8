//! A formula for the losing positions, and the invariant and the rank that other proofs have too.

use impasse_puzzle::moves::{Condition, Form, System};
use impasse_puzzle::play::{Losing, Reply, is_misere};
use impasse_puzzle::theorem::{Formula, Linear};

use super::obligation::{Obligation, Position, at_least};
use crate::{Kernel, Rejection};

/// Verifies that a fact holds after every move from where it and an invariant hold.
pub fn is_kept(
    system: &System,
    invariant: &Formula,
    fact: &Formula,
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    let mut cells = Vec::new();
    for atom in fact.atoms() {
        let sums = match atom {
            Formula::Zero(sum) | Formula::NotNegative(sum) => std::slice::from_ref(sum),
            Formula::Remainder { of, .. } | Formula::Balanced(of) => of,
            Formula::Not(_) | Formula::All(_) | Formula::Any(_) => &[],
        };
        cells.extend(sums.iter().flat_map(|sum| &sum.0.terms).map(|&(cell, _)| cell));
    }
    kernel.effort.spend(system.rules.len().saturating_mul(1 + cells.len()))?;
    for (number, rule) in system.rules.iter().enumerate() {
        if rule.updates.iter().any(|(cell, _)| cells.contains(cell)) {
            let mut obligation = Obligation::given(system, invariant)?;
            let step = obligation.any_move(rule)?;
            let claim = obligation.formula(fact, &step.after)?;
            obligation.prove(&claim, kernel, || format!("rule {number} may break the invariant"))?;
        }
    }
    Ok(())
}

/// Verifies that no move breaks an invariant, and that all play within it ends.
pub(super) fn play_ends(
    system: &System,
    invariant: &Formula,
    rank: &Linear,
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    invariant.conjuncts().iter().try_for_each(|fact| is_kept(system, invariant, fact, kernel))?;
    let obligation = Obligation::given(system, invariant)?;
    let claim = Condition::not_negative(obligation.sum(rank, &Position::default())?);
    obligation.prove(&claim, kernel, || "the rank may be negative".to_owned())?;
    for (number, rule) in system.rules.iter().enumerate() {
        let mut obligation = Obligation::given(system, invariant)?;
        let step = obligation.any_move(rule)?;
        let claim = at_least(&Form::number(-1), &obligation.change(rank, &step)?)?;
        obligation.prove(&claim, kernel, || format!("rule {number} may not lower the rank"))?;
    }
    Ok(())
}

/// That one of some replies is allowed, and leads to where a formula holds.
pub(super) fn one_leads(
    obligation: &mut Obligation<'_>,
    replies: &[Reply],
    to: &Formula,
) -> Result<Condition, Rejection> {
    let mut options = Vec::new();
    for reply in replies {
        let step = obligation.reply(reply, &[])?;
        options.push(Condition::all([obligation.formula(to, &step.after)?, step.allowed]));
    }
    Ok(Condition::any(options))
}

/// Verifies the proof, and returns the positions that it is about.
pub(super) fn verify<'p>(
    system: &System,
    proof: &'p Losing,
    kernel: &mut Kernel<'_>,
) -> Result<&'p Formula, Rejection> {
    let Losing { invariant, losing, replies, rank } = proof;
    play_ends(system, invariant, rank, kernel)?;
    let [lost, won] = [losing.clone(), losing.negated()].map(|side| Formula::all([invariant.clone(), side]));
    for (number, rule) in system.rules.iter().enumerate() {
        let mut obligation = Obligation::given(system, &lost)?;
        let step = obligation.any_move(rule)?;
        let claim = obligation.formula(&losing.negated(), &step.after)?;
        obligation
            .prove(&claim, kernel, || format!("rule {number} may lead from a losing position to another"))?;
    }
    let no_reply = || "a winning position may have no reply".to_owned();
    if !is_misere(system) {
        let mut obligation = Obligation::given(system, &won)?;
        let claim = one_leads(&mut obligation, replies, losing)?;
        return obligation.prove(&claim, kernel, no_reply).map(|()| invariant);
    }
    // A player who cannot move has won, and needs no reply.
    for rule in &system.rules {
        let mut obligation = Obligation::given(system, &won)?;
        obligation.any_move(rule)?;
        let claim = one_leads(&mut obligation, replies, losing)?;
        obligation.prove(&claim, kernel, no_reply)?;
    }
    let mut obligation = Obligation::given(system, &lost)?;
    let claim = one_leads(&mut obligation, replies, &Formula::constant(true))?;
    obligation.prove(&claim, kernel, || "a losing position may have no move, and so be won".to_owned())?;
    Ok(invariant)
}
