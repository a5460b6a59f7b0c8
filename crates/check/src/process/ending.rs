//! Whether play must end: ranks that every move lowers, and moves that can be repeated for ever.

use impasse_puzzle::moves::process::{Comparison, Relation};
use impasse_puzzle::moves::{Played, Rewrite, Rule, System};

use super::facts::implied;
use super::polynomial::{Polynomial, Premise, Sign};
use super::position::{Position, Symbolic};
use super::transition::{Transition, taken};
use crate::{Kernel, Rejection};

/// Accepts only if, where the facts hold, each rank is within its bound, and every move leaves the bounds as
/// they are and takes at least 1 from the room that some rank has, while it adds none to an earlier one.
///
/// The first rank then moves only finitely often; after that, so does the second; and so on.
pub fn descends(
    system: &System,
    facts: &[Comparison],
    ranks: &[Comparison],
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    require!(
        ranks.iter().all(|rank| rank.is != Relation::Equal),
        "a rank must be at least or at most its bound"
    );
    implied(system, facts, ranks, kernel).map_err(|flaw| flaw.so("a rank may pass its bound"))?;
    for rule in &system.rules {
        kernel.effort.spend(100 + 20 * system.cells.len())?;
        lowered_by(system, rule, facts, ranks, kernel)
            .map_err(|flaw| flaw.so(format!("move {} may lower no rank", rule.statement + 1)))?;
    }
    Ok(())
}

fn lowered_by(
    system: &System,
    rule: &Rule,
    facts: &[Comparison],
    ranks: &[Comparison],
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    let mut symbolic = Symbolic::new(system);
    let before = symbolic.before(rule)?;
    let Transition { allowed, after } = symbolic.play(rule, &before, &[])?;
    let known = Premise::all([symbolic.hold(facts, &before)?, allowed]);
    let mut falls = Premise::constant(false);
    for rank in ranks.iter().rev() {
        let (old, new) =
            (symbolic.quantity(&rank.value, &before)?.1, symbolic.quantity(&rank.value, &after)?.1);
        symbolic.follows(&known, &Premise::equal(&old, &new), kernel)?;
        let (old, new) =
            (symbolic.quantity(&rank.quantity, &before)?.1, symbolic.quantity(&rank.quantity, &after)?.1);
        let step = old.plus(-1, &new).scaled(if rank.is == Relation::AtMost { -1 } else { 1 });
        falls = Premise::any([
            Sign::NotNegative.of(step.less(1)),
            Premise::all([Sign::NotNegative.of(step), falls]),
        ]);
    }
    symbolic.follows(&known, &falls, kernel)
}

/// Accepts only if, wherever the facts hold, some moves are allowed in turn and the facts hold again.
pub fn repeats(
    system: &System,
    facts: &[Comparison],
    moves: &[Played],
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    let mut symbolic = Symbolic::new(system);
    let before = symbolic.any_position(&[], true)?;
    let known = symbolic.hold(facts, &before)?;
    let (allowed, after) = symbolic.in_turn(&before, moves)?;
    symbolic
        .follows(&known, &allowed, kernel)
        .map_err(|flaw| flaw.so("a move to repeat may not be allowed"))?;
    symbolic
        .keep(&known, facts, [&before, &after], kernel)
        .map_err(|flaw| flaw.so("the moves to repeat may break the facts"))
}

impl Symbolic<'_> {
    /// Just when some moves are allowed in turn, and where they lead. None may match a word or take from the bag.
    pub(super) fn in_turn(
        &mut self,
        start: &Position,
        moves: &[Played],
    ) -> Result<(Premise, Position), Rejection> {
        const MOST_MOVES: usize = 64;
        require!(moves.len() <= MOST_MOVES, "there are more than {MOST_MOVES} moves to repeat");
        let (mut needs, mut position) = (Vec::new(), start.clone());
        for played in moves {
            let is_plain =
                |rule: &&Rule| taken(rule) == 0 && matches!(rule.rewrite, None | Some(Rewrite::Bag { .. }));
            let fits = |rule: &&Rule| {
                rule.played(&played.choose) == *played && rule.chosen().count() == played.choose.len()
            };
            let rule = self.system.rules.iter().filter(is_plain).find(fits);
            let rule = rule.ok_or_else(|| {
                Rejection::new("a move to repeat is not one that can be made from many positions")
            })?;
            let choices = Vec::from_iter(played.choose.iter().copied().map(Polynomial::number));
            let Transition { allowed, after } = self.play(rule, &position, &choices)?;
            needs.push(allowed);
            position = after;
        }
        Ok((Premise::all(needs), position))
    }
}
