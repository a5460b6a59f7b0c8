//! Games whose length is fixed, or whose length has a fixed parity.

use impasse_puzzle::moves::{Condition, Form, Rewrite, Rule, System, World};
use impasse_puzzle::play::{Game, HeapLength, Length};
use impasse_puzzle::theorem::{Formula, Linear};

use super::losing::{one_leads, play_ends};
use super::obligation::{Obligation, at_least, equal};
use crate::{Kernel, Rejection};

/// Verifies the proof, and returns the positions that it is about.
pub(super) fn verify<'p>(
    system: &System,
    proof: &'p Length,
    kernel: &mut Kernel<'_>,
) -> Result<&'p Formula, Rejection> {
    let Length { invariant, rank, parity, moves } = proof;
    play_ends(system, invariant, rank, kernel)?;
    for (number, rule) in system.rules.iter().enumerate() {
        let mut obligation = Obligation::given(system, invariant)?;
        let step = obligation.any_move(rule)?;
        let excess = obligation.change(proof.count(), &step)?.less(-1)?;
        let claim =
            if parity.is_some() { obligation.is_multiple(&excess, 2)? } else { Condition::zero(excess) };
        obligation.prove(&claim, kernel, || format!("rule {number} may not count as one move"))?;
    }
    let is_unfinished = match parity {
        Some(parity) => parity.leaves(1, 2)?,
        None => rank.at_least(1)?,
    };
    let mut obligation = Obligation::given(system, &Formula::all([invariant.clone(), is_unfinished]))?;
    let claim = one_leads(&mut obligation, moves, &Formula::constant(true))?;
    obligation.prove(&claim, kernel, || "play may end too soon".to_owned())?;
    Ok(invariant)
}

/// How many numbers a rule takes from the bag, if it changes nothing else.
pub(super) fn taken(rule: &Rule) -> Option<usize> {
    match rule.rewrite {
        Some(Rewrite::Bag { taken, .. }) if rule.updates.is_empty() => Some(taken),
        _ => None,
    }
}

/// Verifies the proof, and returns the values of the letters for which it is about the start.
pub(super) fn of_heaps(
    game: &Game<'_>,
    proof: &HeapLength,
    kernel: &mut Kernel<'_>,
) -> Result<Formula, Rejection> {
    let (system, &HeapLength { least, times, plus, left, ref moves }) = (game.system, proof);
    let fewest = left as usize + 1;
    require!(system.world == World::Bag, "the game has no bag");
    require!(
        left == 0 || (times, plus) == (0, 1),
        "where numbers are left at the end, each must count for 1"
    );
    let counts =
        |number: &Form| number.times(times)?.less(plus.checked_neg().ok_or(impasse_puzzle::moves::TooLarge)?);
    let is_sound = match least {
        Some(least) => times >= 0 && counts(&Form::number(least))?.constant >= 0,
        None => times == 0 && plus >= 0,
    };
    require!(is_sound, "a number of the bag may count for less than 0");
    let are_large = |numbers: &[Form]| {
        let each = least
            .iter()
            .flat_map(|&least| numbers.iter().map(move |number| at_least(number, &Form::number(least))));
        each.collect::<Result<Vec<_>, _>>().map(Condition::all)
    };
    for (number, rule) in system.rules.iter().enumerate() {
        let mut obligation = Obligation::new(system);
        let step = obligation.any_move(rule)?;
        let Some(taken) =
            taken(rule).filter(|&taken| taken >= fewest).and_then(|taken| step.chosen.get(..taken))
        else {
            return Err(Rejection::new(format!(
                "rule {number} must take {fewest} or more from the bag, and change nothing else"
            )));
        };
        obligation.assume(are_large(taken)?);
        let is_one_move = equal(&proof.moves_left(taken)?.0, &proof.moves_left(&step.put)?.0.less(-1)?)?;
        let claim = Condition::all([are_large(&step.put)?, is_one_move]);
        obligation.prove(&claim, kernel, || format!("rule {number} may not count as one move"))?;
    }
    require!(fewest <= impasse_puzzle::moves::MAX_NESTING, "no move takes so many numbers");
    let mut obligation = Obligation::new(system);
    let numbers: Vec<Form> = (0..fewest).map(|_| obligation.fresh()).collect();
    obligation.extra.clone_from(&numbers);
    obligation.assume(are_large(&numbers)?);
    for (number, next) in numbers.iter().zip(numbers.iter().skip(1).chain(numbers.last())) {
        obligation
            .assume(Condition::all([at_least(number, next)?, at_least(&counts(number)?, &Form::number(1))?]));
    }
    let mut options = Vec::new();
    for reply in moves {
        require!(
            system.rules.get(reply.rule).and_then(taken) == Some(fewest),
            "a listed move must take {fewest}"
        );
        options.push(obligation.reply(reply, &numbers)?.allowed);
    }
    obligation.prove(&Condition::any(options), kernel, || "play may end too soon".to_owned())?;
    let bag = game.start.iter().skip(system.cells.len());
    let mut within = vec![Formula::constant(bag.len() >= left as usize)];
    for number in bag {
        within.extend(least.map(|least| Linear(number.clone()).at_least(least)).transpose()?);
    }
    Ok(Formula::all(within))
}
