//! The obligations of an invariant: that every move keeps its facts, and that no goal satisfies them.
//!
//! Each fact's sum has a variable of its own, which holds the remainder if there is a modulus. A move's
//! obligation is left out only where what it adds to the sum can be read off: a number, or a multiple of
//! the modulus.

use impasse_puzzle::moves::{Condition, Fact, Form, InGoals, Invariant, Keeps, Outline, System, TooLarge};

use super::case::{Case, Fixed, remainder};
use super::encoded::Encoded;
use crate::{Kernel, Rejection};

/// The variables of the sums begin here, past all those of a case.
const FIRST_SUM: u32 = 5 << 29;

/// One fact, with variables for its sum before and after a move.
struct Sum<'a> {
    fact: &'a Fact,
    before: u32,
    after: u32,
    /// What `before` stands for.
    definition: Condition,
    /// That the fact holds before the move.
    held: Condition,
}

impl<'a> Sum<'a> {
    fn all(encoded: &Encoded<'_>, facts: &'a [Fact]) -> Result<Vec<Self>, Rejection> {
        let cells = encoded.cells.len();
        require!(
            facts.iter().all(|fact| fact.is_well_formed(cells)),
            "a fact needs {cells} weights, and values in rising order below its modulus"
        );
        // Each of the two variables is followed by its quotient.
        let sums = facts.iter().zip((FIRST_SUM..).step_by(4)).map(|(fact, before)| {
            let definition = remainder(before, &Form::weighted(&fact.weights), fact.modulus(), before + 1)?;
            Ok(Self { fact, before, after: before + 2, definition, held: holds(fact, before)? })
        });
        sums.collect()
    }

    /// What the moves of a case add to it.
    fn change(&self, case: &Case, fixed: &Fixed) -> Result<Form, TooLarge> {
        let mut parts = Vec::new();
        for (cell, change) in &case.changes {
            parts.push((*self.fact.weights.get(*cell as usize).ok_or(TooLarge)?, change));
        }
        fixed.substitute(&Form::sum(parts)?)
    }

    /// What `after` stands for.
    fn changed(&self, change: &Form) -> Result<Condition, TooLarge> {
        remainder(
            self.after,
            &change.plus(1, &Form::variable(self.before))?,
            self.fact.modulus(),
            self.after + 1,
        )
    }

    /// Whether a change is plainly harmless, whatever the sum was.
    fn survives(&self, change: &Form) -> bool {
        match self.fact.keeps {
            Keeps::Among { modulus, .. } => change.vanishes(modulus),
            Keeps::AtMost { .. } => change.as_number().is_some_and(|number| number <= 0),
        }
    }

    /// That a change is not harmless for every value of the sum.
    fn upset_by(&self, change: &Form) -> Result<Condition, TooLarge> {
        Ok(match self.fact.keeps {
            Keeps::Among { modulus, .. } => Condition::all([
                remainder(self.after, change, modulus, self.after + 1)?,
                Condition::is(self.after, 0)?.negated()?,
            ]),
            Keeps::AtMost { .. } => Condition::not_negative(change.less(1)?),
        })
    }
}

/// That a fact holds of the sum that a variable stands for.
fn holds(fact: &Fact, sum: u32) -> Result<Condition, TooLarge> {
    match &fact.keeps {
        Keeps::Among { values, .. } => among(&Form::variable(sum), values),
        Keeps::AtMost { bound } => Ok(Condition::NotNegative(Form::of(vec![(sum, -1)], *bound)?)),
    }
}

fn among(form: &Form, values: &[i64]) -> Result<Condition, TooLarge> {
    let options = values.iter().map(|&value| Ok(Condition::zero(form.less(value)?)));
    Ok(Condition::any(options.collect::<Result<Vec<_>, TooLarge>>()?))
}

/// That all these facts hold.
fn assumed<'a>(sums: impl IntoIterator<Item = &'a Sum<'a>>) -> Vec<&'a Condition> {
    sums.into_iter().flat_map(|sum| [&sum.definition, &sum.held]).collect()
}

/// Accepts invariants only if no move breaks one and no goal satisfies one, for the outline's reasons.
pub(super) fn forward(
    system: &System,
    invariants: &[Invariant],
    outline: &Outline,
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    for alike in invariants.chunk_by(|one, other| one.encoding == other.encoding) {
        let encoded = Encoded::new(system, alike.first().and_then(|first| first.encoding))?;
        let all = alike
            .iter()
            .map(|invariant| Sum::all(&encoded, &invariant.facts))
            .collect::<Result<Vec<_>, _>>()?;
        kept(&encoded, &all, outline, kernel)?;
        for goal in encoded.goals(kernel)? {
            for sums in &all {
                let missed = match &outline.in_goals {
                    Some(claim) => {
                        rules_out(claim, sums).and_then(|()| in_goal(&encoded, &goal, sums, claim, kernel))
                    }
                    None => kernel.refute(&encoded.cells, &goal.and(assumed(sums))),
                };
                missed.map_err(|flaw| flaw.so("a goal may satisfy the facts"))?;
            }
        }
    }
    Ok(())
}

/// Accepts facts only if no move breaks them and their outline is true. A goal may satisfy them.
pub fn outlined(
    system: &System,
    invariant: &Invariant,
    outline: &Outline,
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    let encoded = Encoded::new(system, invariant.encoding)?;
    let all = [Sum::all(&encoded, &invariant.facts)?];
    kept(&encoded, &all, outline, kernel)?;
    if let (Some(claim), [sums]) = (&outline.in_goals, &all) {
        for goal in encoded.goals(kernel)? {
            in_goal(&encoded, &goal, sums, claim, kernel)?;
        }
    }
    Ok(())
}

fn kept(
    encoded: &Encoded<'_>,
    all: &[Vec<Sum<'_>>],
    outline: &Outline,
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    let rules = &encoded.system.rules;
    let are_rules =
        |listed: &Vec<usize>| listed.is_sorted_by(usize::lt) && listed.iter().all(|&rule| rule < rules.len());
    require!(outline.upsetting.as_ref().is_none_or(are_rules), "the outline must name rules in rising order");
    for (number, rule) in rules.iter().enumerate() {
        let is_upsetting =
            outline.upsetting.as_ref().is_none_or(|listed| listed.binary_search(&number).is_ok());
        let is_harmless = |(number, sum): (usize, &Sum<'_>)| {
            let is_listed = |change: &Form| match outline.adds.get(number) {
                Some(Some(added)) => change.as_number().is_some_and(|amount| added.contains(&amount)),
                _ => true,
            };
            encoded
                .plain_change(rule, &sum.fact.weights)
                .is_some_and(|change| sum.survives(&change) && is_listed(&change))
        };
        kernel.effort.spend(all.iter().map(|sums| sums.len() * (1 + rule.updates.len())).sum())?;
        if !is_upsetting && all.iter().all(|sums| sums.iter().enumerate().all(is_harmless)) {
            continue;
        }
        let mut keeps = || {
            for case in encoded.moves(rule, kernel)? {
                for sums in all {
                    kept_by(encoded, &case, sums, outline, is_upsetting, kernel)?;
                }
            }
            Ok(())
        };
        keeps()
            .map_err(|flaw: Rejection| flaw.so(format!("move {} may break the facts", rule.statement + 1)))?;
    }
    Ok(())
}

fn kept_by(
    encoded: &Encoded<'_>,
    case: &Case,
    sums: &[Sum<'_>],
    outline: &Outline,
    is_upsetting: bool,
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    let (cells, fixed) = (&encoded.cells, case.fixed());
    let is_barred = is_upsetting && outline.barred;
    if is_barred {
        kernel.refute(cells, &case.and(assumed(sums)))?;
    }
    for (number, sum) in sums.iter().enumerate() {
        kernel.effort.spend(1 + case.changes.len())?;
        let change = sum.change(case, &fixed)?;
        if let Some(Some(added)) = outline.adds.get(number) {
            let adds_another = among(&change, added)?.negated()?;
            if adds_another.as_constant() != Some(false) {
                kernel.refute(cells, &case.and([&adds_another]))?;
            }
        }
        if is_barred || sum.survives(&change) {
            continue;
        }
        if is_upsetting {
            let broken = [sum.changed(&change)?, holds(sum.fact, sum.after)?.negated()?];
            kernel.refute(cells, &case.and(broken.iter().chain(assumed(sums))))?;
        } else {
            kernel.refute(cells, &case.and([&sum.upset_by(&change)?]))?;
        }
    }
    Ok(())
}

fn numbered<'a, 'b>(sums: &'a [Sum<'b>], numbers: &[usize]) -> Result<Vec<&'a Sum<'b>>, Rejection> {
    let named: Option<Vec<_>> = numbers.iter().map(|&number| sums.get(number)).collect();
    named.ok_or_else(|| Rejection::new("the outline names a fact that is not there"))
}

/// Accepts a claim only if it is true of these goals.
fn in_goal(
    encoded: &Encoded<'_>,
    goal: &Case,
    all: &[Sum<'_>],
    claim: &InGoals,
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    let mut denial = Vec::new();
    match claim {
        InGoals::Among { given, sums, values } => {
            let (named, given) = (numbered(all, sums)?, numbered(all, given)?);
            denial.extend(named.iter().map(|sum| sum.definition.clone()));
            for tuple in values {
                require!(tuple.len() == named.len(), "the outline needs one value for each sum");
                let same = named.iter().zip(tuple).map(|(sum, &value)| Condition::is(sum.before, value));
                denial.push(Condition::all(same.collect::<Result<Vec<_>, _>>()?).negated()?);
            }
            denial.extend(assumed(given).into_iter().cloned());
        }
        InGoals::AtLeast { sum, least } => {
            for sum in numbered(all, &[*sum])? {
                denial.push(sum.definition.clone());
                denial.push(Condition::NotNegative(Form::variable(sum.before).less(*least)?).negated()?);
            }
        }
    }
    kernel.refute(&encoded.cells, &goal.and(&denial))
}

/// Accepts a claim only if no position that it is true of satisfies the facts.
fn rules_out(claim: &InGoals, all: &[Sum<'_>]) -> Result<(), Rejection> {
    let is_enough = match claim {
        InGoals::Among { sums, values, .. } => {
            let named = numbered(all, sums)?;
            values.iter().all(|tuple| named.iter().zip(tuple).any(|(sum, &value)| !sum.fact.allows(value)))
        }
        InGoals::AtLeast { sum, least } => numbered(all, &[*sum])?
            .iter()
            .all(|sum| matches!(sum.fact.keeps, Keeps::AtMost { bound } if bound < *least)),
    };
    require!(is_enough, "the facts allow a value that the outline gives a goal");
    Ok(())
}

/// Accepts facts only if every goal satisfies them, and no move makes them all true.
pub(super) fn backward(
    system: &System,
    invariant: &Invariant,
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    let encoded = Encoded::new(system, invariant.encoding)?;
    let sums = Sum::all(&encoded, &invariant.facts)?;
    for goal in encoded.goals(kernel)? {
        for sum in &sums {
            let satisfied = kernel.refute(&encoded.cells, &goal.and([&sum.definition, &sum.held.negated()?]));
            satisfied.map_err(|flaw| flaw.so("a goal may not satisfy the facts"))?;
        }
    }
    for rule in &system.rules {
        let mut creates_nothing = || {
            for case in encoded.moves(rule, kernel)? {
                let fixed = case.fixed();
                let mut after = Vec::new();
                for sum in &sums {
                    after.extend([sum.changed(&sum.change(&case, &fixed)?)?, holds(sum.fact, sum.after)?]);
                }
                for sum in &sums {
                    let failed = sum.held.negated()?;
                    let definitions = sums.iter().map(|sum| &sum.definition);
                    kernel.refute(&encoded.cells, &case.and(definitions.chain([&failed]).chain(&after)))?;
                }
            }
            Ok(())
        };
        creates_nothing().map_err(|flaw: Rejection| {
            flaw.so(format!("move {} may make the facts true", rule.statement + 1))
        })?;
    }
    Ok(())
}
