//! A goal for all values of some letters at once. The letters are cells that no move changes.

use impasse_puzzle::moves::process::{Fact, MAX_FACTS, Relation};
use impasse_puzzle::moves::{Form, Lettered, Operation, Played, TooLarge};
use impasse_puzzle::theorem::{Formula, Proof, Text};

use super::algebra::Worked;
use super::facts::{Allowed, kept, leave_only};
use super::polynomial::{Polynomial, Premise, Sign};
use super::position::{Position, Symbolic, within};
use super::{descends, read};
use crate::{Kernel, Rejection};

/// Verifies a proof for a text with letters, and returns the values that it holds of.
pub fn scope(text: &Text, proof: &Proof, kernel: &mut Kernel<'_>) -> Result<Formula, Rejection> {
    let fits = |lettered: &&Lettered| lettered.system.play.is_none() && lettered.system.sought.is_none();
    let lettered = text.lettered().filter(fits);
    let lettered = lettered
        .ok_or_else(|| Rejection::new("this proof is for a goal whose letters stand only in numbers"))?;
    crate::moves::compare(text.example())?;
    crate::play::compare(lettered, text)?;
    match proof {
        Proof::Facts { when, facts, ranks, .. } => {
            ruled_out(lettered, when, facts, ranks, kernel).map(|()| when.clone())
        }
        Proof::Descent { when, facts, rank, plans, .. } => {
            reached(lettered, when, (facts, rank), plans, kernel).map(|()| when.clone())
        }
        _ => Err(Rejection::new("a proof of this kind is for another family")),
    }
}

impl Symbolic<'_> {
    fn formula(&mut self, formula: &Formula, cells: &[Polynomial]) -> Worked<Premise> {
        Ok(match formula {
            Formula::Zero(sum) => Sign::Zero.of(self.form(&sum.0, cells, &[])?),
            Formula::NotNegative(sum) => Sign::NotNegative.of(self.form(&sum.0, cells, &[])?),
            Formula::Remainder { of, modulus, leaves } if leaves < modulus => {
                let mut product = Polynomial::number(1);
                for factor in of {
                    let factor = self.form(&factor.0, cells, &[])?;
                    product = self.algebra.times(&product, &factor)?;
                }
                let rest = self.algebra.operate(
                    Operation::Remainder,
                    &product,
                    &Polynomial::number(i64::from(*modulus)),
                )?;
                Sign::Zero.of(rest.less((*leaves).into()))
            }
            Formula::Not(inner) => self.formula(inner, cells)?.negated(),
            Formula::All(parts) | Formula::Any(parts) => {
                let each = parts.iter().map(|part| self.formula(part, cells)).collect::<Worked<Vec<_>>>()?;
                Premise::joined(each, matches!(formula, Formula::All(_)))
            }
            Formula::Remainder { .. } | Formula::Balanced(_) => return Err(TooLarge),
        })
    }
}

/// Accepts facts only if they hold at the start, and it is within the ranges of the cells, for all values that
/// satisfy `when`.
fn at_the_start(
    lettered: &Lettered,
    when: &Formula,
    facts: &[Fact],
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    let (system, mut symbolic) = (&lettered.system, Symbolic::new(&lettered.system));
    let any = symbolic.any_position(&[], false)?;
    let letters = any.cells.get(..lettered.letters).ok_or(TooLarge)?;
    let mut cells =
        lettered.start.iter().map(|form| symbolic.form(form, letters, &[])).collect::<Worked<Vec<_>>>()?;
    let start =
        Position { named: cells.split_off(system.cells.len().min(cells.len())), cells, has_rest: false };
    let known = symbolic.formula(when, letters)?;
    let in_range =
        Premise::all(system.cells.iter().zip(&start.cells).map(|(domain, cell)| within(domain.span, cell)));
    symbolic.follows(&known, &in_range, kernel).map_err(|flaw| flaw.so("the start may be out of range"))?;
    symbolic
        .entail(&known, &read(system, facts)?, &start, kernel)
        .map_err(|flaw| flaw.so("the facts may not hold at the start"))
}

/// Accepts only if, for all values that satisfy `when`, the facts hold from the start on and in no goal; or,
/// where the question is whether play can go on for ever, if they hold and the ranks show that it cannot.
pub fn ruled_out(
    lettered: &Lettered,
    when: &Formula,
    facts: &[Fact],
    ranks: &[Fact],
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    let system = &lettered.system;
    at_the_start(lettered, when, facts, kernel)?;
    let facts = read(system, facts)?;
    kept(system, &facts, &facts, kernel)?;
    if system.is_forever {
        descends(system, &facts, &read(system, ranks)?, kernel)
    } else {
        require!(ranks.is_empty(), "ranks are for the question whether play can go on for ever");
        leave_only(system, &facts, &Allowed::Among(Vec::new()), kernel)
    }
}

/// Accepts only if, for all values that satisfy `when`, the facts hold at the start; and wherever they hold and
/// no goal is reached, the moves of some plan are allowed, restore them, and take at least 1 from a rank that is
/// never negative. Following plans must then come to a goal.
pub fn reached(
    lettered: &Lettered,
    when: &Formula,
    (facts, rank): (&[Fact], &str),
    plans: &[Vec<Played>],
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    let (system, mut symbolic) = (&lettered.system, Symbolic::new(&lettered.system));
    require!(
        plans.len() <= MAX_FACTS && plans.iter().all(|plan| !plan.is_empty()),
        "there are too many plans, or one has no move"
    );
    let goal = system.goal.as_ref().ok_or_else(|| Rejection::new("the puzzle has no goal"))?;
    at_the_start(lettered, when, facts, kernel)?;
    let rank = [Fact::new(rank, Relation::AtLeast, 0)];
    let (facts, rank, before) =
        (read(system, facts)?, read(system, &rank)?, symbolic.any_position(&[], true)?);
    let known = symbolic.hold(&facts, &before)?;
    symbolic.entail(&known, &rank, &before, kernel).map_err(|flaw| flaw.so("the rank may be negative"))?;
    let mut ways = Vec::new();
    for plan in plans {
        let (allowed, after) = symbolic.in_turn(&before, plan)?;
        let mut needs = vec![allowed, symbolic.hold(&facts, &after)?];
        for rank in &rank {
            needs.push(Premise::at_most(
                &symbolic.slack(rank, &after)?.1,
                &symbolic.slack(rank, &before)?.1.less(1),
            ));
        }
        ways.push(Premise::all(needs));
    }
    ways.push(symbolic.test(goal, &Form::default(), &before)?.0);
    let refuted = symbolic.algebra.refute(vec![Premise::any(ways).negated(), known], kernel);
    refuted.map_err(|flaw| flaw.so("there may be a position where no plan helps"))
}
