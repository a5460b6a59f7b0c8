//! Whether facts survive every move, and whether a goal can satisfy them.

use impasse_puzzle::moves::{Condition, Effort, Fact, Form, Keeps, Span, TooLarge};

use super::{Model, Transition};
use crate::arithmetic::Region;

/// That the fact is true, or false, of `sum`. The condition is for use in `region`.
fn condition(fact: &Fact, sum: &Form, truth: bool, region: &mut Region) -> Result<Condition, TooLarge> {
    let (modulus, values) = match &fact.keeps {
        Keeps::AtMost { bound } => {
            let within = Condition::not_negative(Form::number(*bound).plus(-1, sum)?);
            return if truth { Ok(within) } else { within.negated() };
        }
        Keeps::Among { modulus, values } => (*modulus, values),
    };
    let spans: Vec<Span> = if truth {
        values.iter().map(|&value| Span::between(value, value)).collect()
    } else {
        let (first, last) = if modulus == 0 { (None, None) } else { (Some(0), Some(modulus - 1)) };
        let lows = [first].into_iter().chain(values.iter().map(|value| Some(value + 1)));
        let highs = values.iter().map(|value| Some(value - 1)).chain([last]);
        let gaps = lows.zip(highs).map(|(low, high)| Span { low, high });
        gaps.filter(|gap| gap.width().is_none_or(|width| width >= 0)).collect()
    };
    let reduced = region.modulo(sum, modulus)?;
    Ok(Condition::any(spans.iter().map(|span| span.holds(&reduced)).collect::<Result<Vec<_>, _>>()?))
}

impl Region {
    /// Regions that between them hold every point of this one where all the facts hold.
    pub fn assuming(&self, facts: &[Fact], effort: &mut Effort) -> Result<Vec<Self>, TooLarge> {
        let mut region = self.clone();
        let parts =
            facts.iter().map(|fact| condition(fact, &Form::weighted(&fact.weights), true, &mut region));
        let condition = Condition::all(parts.collect::<Result<Vec<_>, _>>()?);
        region.cases(&condition, effort)
    }

    /// Whether it is shown that all the facts hold throughout.
    fn satisfies(&self, facts: &[Fact], effort: &mut Effort) -> Result<bool, TooLarge> {
        for fact in facts {
            let mut region = self.clone();
            let fails = condition(fact, &Form::weighted(&fact.weights), false, &mut region)?;
            if region.survivor(&fails, effort)?.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Transition {
    /// Whether, whatever else is true, it leaves a fact's sum as it was, or for a bound does not raise it.
    pub fn respects(&self, fact: &Fact) -> Result<bool, TooLarge> {
        let change = self.change(&fact.weights)?;
        if change.vanishes(fact.modulus()) {
            return Ok(true);
        }
        let reduced = self.solutions.reduce(&change)?;
        Ok(match fact.keeps {
            Keeps::Among { modulus, .. } => reduced.vanishes(modulus),
            Keeps::AtMost { .. } => [change, reduced]
                .iter()
                .any(|form| self.region.range(form).high.is_some_and(|high| high <= 0)),
        })
    }

    /// Whether it is shown that, from where all the facts hold, it leads to where they all hold.
    pub fn keeps(&self, facts: &[Fact], effort: &mut Effort) -> Result<bool, TooLarge> {
        let mut doubtful = Vec::new();
        for fact in facts {
            effort.spend(1 + self.changes.len())?;
            if !self.respects(fact)? {
                doubtful.push((fact, Form::weighted(&fact.weights).plus(1, &self.change(&fact.weights)?)?));
            }
        }
        if doubtful.is_empty() {
            return Ok(true);
        }
        for mut before in self.region.assuming(facts, effort)? {
            let Some(solutions) = before.solutions(effort)? else { continue };
            for (fact, after) in &doubtful {
                if let Keeps::Among { modulus, values } = &fact.keeps {
                    let reduced = solutions.reduce(after)?;
                    if values
                        .iter()
                        .any(|&value| reduced.less(value).is_ok_and(|rest| rest.vanishes(*modulus)))
                    {
                        continue;
                    }
                }
                let broken = condition(fact, after, false, &mut before)?;
                if before.survivor(&broken, effort)?.is_some() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

impl Model {
    /// The first rule that is not shown to keep the facts, which are well formed.
    pub fn breach(&self, facts: &[Fact], effort: &mut Effort) -> Result<Option<usize>, TooLarge> {
        for transition in &self.transitions {
            if !transition.keeps(facts, effort)? {
                return Ok(Some(transition.rule));
            }
        }
        Ok(None)
    }

    /// The first rule that may lead to where all the facts hold from where they do not.
    pub fn entry(&self, facts: &[Fact], effort: &mut Effort) -> Result<Option<usize>, TooLarge> {
        for transition in &self.transitions {
            let mut region = transition.region.clone();
            let after = facts.iter().map(|fact| {
                let sum = Form::weighted(&fact.weights).plus(1, &transition.change(&fact.weights)?)?;
                condition(fact, &sum, true, &mut region)
            });
            let after = Condition::all(after.collect::<Result<Vec<_>, _>>()?);
            for before in region.cases(&after, effort)? {
                if !before.satisfies(facts, effort)? {
                    return Ok(Some(transition.rule));
                }
            }
        }
        Ok(None)
    }

    /// Whether it is shown that every goal satisfies the facts, which are well formed.
    pub fn goals_satisfy(&self, facts: &[Fact], effort: &mut Effort) -> Result<bool, TooLarge> {
        self.goals.iter().try_fold(true, |all, goal| Ok(all && goal.satisfies(facts, effort)?))
    }

    /// Whether it is shown that no goal satisfies the facts, which are well formed.
    pub fn excludes_goal(&self, facts: &[Fact], effort: &mut Effort) -> Result<bool, TooLarge> {
        for goal in &self.goals {
            for case in goal.assuming(facts, effort)? {
                if case.survivor(&Condition::constant(true), effort)?.is_some() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
