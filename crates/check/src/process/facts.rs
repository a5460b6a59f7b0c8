//! The obligations of facts: that they hold at every start, that moves keep them, and what they leave a goal.

use impasse_puzzle::moves::process::{Comparison, Relation};
use impasse_puzzle::moves::{Exact, Form, Local, Measure, System, TooLarge, World};

use super::algebra::Worked;
use super::polynomial::{Polynomial, Premise, Sign};
use super::position::{Position, Symbolic};
use super::transition::{Transition, taken};
use crate::{Kernel, Rejection};

/// A bag of a goal is spelt out, number by number, up to this size.
const SMALL_BAG: usize = 3;

/// The values that a goal may have.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Allowed {
    /// These. If there are none, there is no goal.
    Among(Vec<Exact>),
    /// Any but this.
    Except(Exact),
    /// This, and greater ones.
    AtLeast(Exact),
    /// This, and lesser ones.
    AtMost(Exact),
}

impl Allowed {
    /// Whether a goal may have a value. One where no value is sought counts as 0.
    pub fn has(&self, value: &Exact) -> bool {
        self.of(&Polynomial::number(value.clone())).as_constant() == Some(true)
    }

    fn of(&self, value: &Polynomial) -> Premise {
        let number = |number: &Exact| Polynomial::number(number.clone());
        match self {
            Self::Among(values) => Premise::any(values.iter().map(|one| Premise::equal(value, &number(one)))),
            Self::Except(one) => Premise::equal(value, &number(one)).negated(),
            Self::AtLeast(least) => Premise::at_most(&number(least), value),
            Self::AtMost(most) => Premise::at_most(value, &number(most)),
        }
    }
}

/// Accepts facts only if they hold at every start that meets the requirements. `start` is one such start.
pub fn at_every_start(
    system: &System,
    start: &[Exact],
    facts: &[Comparison],
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    const DOUBT: &str = "the facts may not hold at the start";
    if system.open.is_empty() {
        require!(hold(system, facts, start)?, "{DOUBT}");
        return Ok(());
    }
    let mut symbolic = Symbolic::new(system);
    let (any, mut position) = (symbolic.any_position(&[], false)?, symbolic.at(start)?);
    for &cell in &system.open {
        *position.cells.get_mut(cell as usize).ok_or(TooLarge)? =
            any.cells.get(cell as usize).ok_or(TooLarge)?.clone();
    }
    let required =
        system.required.iter().map(|one| Ok(symbolic.test(&one.test, &Form::default(), &position)?.0));
    let required = Premise::all(required.collect::<Worked<Vec<_>>>()?);
    symbolic.entail(&required, facts, &position, kernel).map_err(|flaw| flaw.so(DOUBT))
}

/// Accepts only if some facts hold wherever others do.
pub fn implied(
    system: &System,
    given: &[Comparison],
    facts: &[Comparison],
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    let mut symbolic = Symbolic::new(system);
    let any = symbolic.any_position(&[], true)?;
    let known = symbolic.hold(given, &any)?;
    symbolic.entail(&known, facts, &any, kernel)
}

/// Whether facts all hold of one position.
pub fn hold(system: &System, facts: &[Comparison], state: &[Exact]) -> Result<bool, TooLarge> {
    facts.iter().try_fold(true, |all, fact| Ok(all && fact.holds(system, state)?))
}

/// Accepts only if every move from a position where `given` hold leaves `kept` true, which are among them.
pub fn kept(
    system: &System,
    given: &[Comparison],
    kept: &[Comparison],
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    for rule in &system.rules {
        let mut symbolic = Symbolic::new(system);
        let before = symbolic.before(rule)?;
        let Transition { allowed, after } = symbolic.play(rule, &before, &[])?;
        let known = Premise::all([symbolic.hold(given, &before)?, allowed]);
        kernel.effort.spend(100 + 20 * system.cells.len())?;
        let flaw = |flaw: Rejection| flaw.so(format!("move {} may break the facts", rule.statement + 1));
        symbolic.keep(&known, kept, [&before, &after], kernel).map_err(flaw)?;
    }
    Ok(())
}

impl Symbolic<'_> {
    /// Accepts only if facts hold wherever something else does.
    pub(super) fn entail(
        &mut self,
        known: &Premise,
        facts: &[Comparison],
        position: &Position,
        kernel: &mut Kernel<'_>,
    ) -> Result<(), Rejection> {
        for fact in facts.chunks(1) {
            let holds = self.hold(fact, position)?;
            self.follows(known, &holds, kernel)?;
        }
        Ok(())
    }

    /// Accepts only if one statement follows from another.
    pub(super) fn follows(
        &mut self,
        known: &Premise,
        claim: &Premise,
        kernel: &mut Kernel<'_>,
    ) -> Result<(), Rejection> {
        for part in claim.conjuncts().iter().filter(|part| !known.conjuncts().contains(part)) {
            self.algebra.refute(vec![known.clone(), part.negated()], kernel)?;
        }
        Ok(())
    }

    /// Accepts only if facts that hold in one position, as `known` says, hold in the other.
    pub(super) fn keep(
        &mut self,
        known: &Premise,
        facts: &[Comparison],
        [before, after]: [&Position; 2],
        kernel: &mut Kernel<'_>,
    ) -> Result<(), Rejection> {
        for fact in facts {
            let ((_, old), (exists, new)) = (self.slack(fact, before)?, self.slack(fact, after)?);
            self.follows(known, &exists, kernel)?;
            let change = new.plus(-1, &old);
            let stays = match fact.is {
                // The value itself may be too large for the kernel, and is not needed.
                Relation::Equal => self.vanishes(&change, fact.modulus)?,
                _ if change.as_number().is_some_and(|change| change >= Exact::ZERO) => continue,
                _ => self.algebra.is(Sign::NotNegative, new)?,
            };
            self.follows(&Premise::all([known.clone(), exists]), &stays, kernel)?;
        }
        Ok(())
    }

    /// Positions that between them hold every goal, each with what is known of it.
    fn goal_positions(&mut self) -> Worked<Vec<(Position, Premise)>> {
        let (any, always) = (self.any_position(&[], true)?, Premise::constant(true));
        if self.system.world != World::Bag {
            return Ok(vec![(any, always)]);
        }
        if let Some(bags) = self.system.wanted_contents() {
            let holding = |bag: &[i64]| Position {
                named: bag.iter().copied().map(Polynomial::number).collect(),
                has_rest: false,
                ..any.clone()
            };
            return Ok(bags.into_iter().map(|bag| (holding(bag), always.clone())).collect());
        }
        let mut positions = Vec::new();
        for size in 0..=SMALL_BAG {
            let position = self.any_position(&vec!["x"; size], false)?;
            let pairs = position.named.iter().zip(position.named.iter().skip(1));
            let rising = Premise::all(pairs.map(|(lesser, greater)| Premise::at_most(lesser, greater)));
            positions.push((position, rising));
        }
        positions.push((any, Sign::Positive.of(self.algebra.unnamed()?.less(SMALL_BAG as i64))));
        Ok(positions)
    }

    /// Accepts only if no position where the facts hold satisfies what `denied` says of it.
    fn exclude(
        &mut self,
        facts: &[Comparison],
        speaks_of_stuck: bool,
        denied: &dyn Fn(&mut Self, &Position) -> Worked<Premise>,
        kernel: &mut Kernel<'_>,
    ) -> Result<(), Rejection> {
        for (position, shape) in self.goal_positions()? {
            let (holds, denied) = (self.hold(facts, &position)?, denied(self, &position)?);
            let refusals = if speaks_of_stuck { self.refusals(&position)? } else { Premise::constant(true) };
            let meaning = self.stuck()?.implies(refusals);
            self.algebra.refute(vec![shape, holds, meaning, denied], kernel)?;
        }
        Ok(())
    }
}

/// Accepts only if every goal where the facts hold has a value that is allowed.
pub fn leave_only(
    system: &System,
    facts: &[Comparison],
    allowed: &Allowed,
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    let goal = system.goal.as_ref().ok_or_else(|| Rejection::new("the puzzle has no goal"))?;
    let value = system.sought.as_ref().map_or(Form::default(), |sought| sought.value.clone());
    let another = |symbolic: &mut Symbolic<'_>, position: &Position| {
        let (is_goal, value) = symbolic.test(goal, &value, position)?;
        Ok(Premise::all([is_goal, allowed.of(&value).negated()]))
    };
    let excluded = Symbolic::new(system).exclude(
        facts,
        goal.locals.contains(&Local::Measure(Measure::Stuck)),
        &another,
        kernel,
    );
    excluded.map_err(|flaw| flaw.so("the facts may leave another goal"))
}

/// Accepts only if some move is allowed wherever the facts hold.
pub fn never_stuck(system: &System, facts: &[Comparison], kernel: &mut Kernel<'_>) -> Result<(), Rejection> {
    require!(
        system.goal.is_none() && system.rules.iter().all(|rule| taken(rule) <= SMALL_BAG),
        "a move takes too many numbers"
    );
    let excluded = Symbolic::new(system).exclude(facts, true, &|symbolic, _| symbolic.stuck(), kernel);
    excluded.map_err(|flaw| flaw.so("the facts may leave no move"))
}
