//! The checker of arrangements. Every example is put to the reference interpreter, and every bound to the model.

use impasse_puzzle::arrange::{Limit, MAX_VALUES, Proof, Puzzle, gaps};
use impasse_puzzle::best::{Extent, Model};
use impasse_puzzle::moves::{Aim, Exact, Form, Span, Stop, TooLarge};
use impasse_puzzle::{Finding, Verdict};

use crate::best::{passing, refute, states};
use crate::{Rejection, Verify, concludes};

impl Verify for Puzzle {
    fn verify(&self, finding: &Finding<Self>) -> Result<(), Rejection> {
        let model = &self
            .translation()
            .ok_or_else(|| Rejection::new("the puzzle has fractions, or too large numbers"))?
            .model;
        let sought = self.system().sought.as_ref().map(|sought| sought.aim);
        let (mut verdict, mut extent, mut values) = (Verdict::Possible, Extent::default(), None);
        match (&finding.proof, self.aim(), sought) {
            (Proof::NoArrangement { bound }, ..) => {
                refute(model, Span::default(), bound)?;
                verdict = Verdict::Impossible;
            }
            (Proof::Arrangement { example }, _, None) => drop(value(self, example)?),
            (Proof::Best { example, limit }, Some(aim), _) => {
                extent = Extent::of(aim, value(self, example)?, limit.as_ref().map(|limit| limit.value));
                if let Some(Limit { value, bound }) = limit {
                    refute(model, passing(aim, *value)?, bound)
                        .map_err(|flaw| flaw.so(format_args!("the limit {value} is not proved")))?;
                }
            }
            (Proof::Unlimited { example, step }, Some(_), _) => {
                value(self, example)?;
                may_repeat(self, model, step)?;
            }
            (Proof::Values { examples, gaps: bounds }, _, Some(Aim::Every)) => {
                require!(
                    (1..=MAX_VALUES).contains(&examples.len()),
                    "there must be from 1 to {MAX_VALUES} examples"
                );
                let found: Vec<i64> =
                    examples.iter().map(|example| value(self, example)).collect::<Result<_, _>>()?;
                require!(found.is_sorted_by(i64::lt), "the values of the examples do not ascend");
                let gaps = gaps(&found);
                require!(
                    gaps.len() == bounds.len(),
                    "the values leave {} gaps, and each needs a bound",
                    gaps.len()
                );
                gaps.into_iter().zip(bounds).try_for_each(|(gap, bound)| refute(model, gap, bound))?;
                values = Some(found.iter().map(i64::to_string).collect());
            }
            _ => return Err(Rejection::new("this kind of proof does not answer what the puzzle asks")),
        }
        concludes(finding.verdict, verdict)?;
        require!(finding.computed.values == values, "`values` is not the list that the examples give");
        states(&finding.computed.extent, &extent, finding.unfinished.is_some())
    }
}

/// The value of an arrangement, or 0 if none is sought. It fails if the numbers are no arrangement.
fn value(puzzle: &Puzzle, example: &[i64]) -> Result<i64, Rejection> {
    let mut interpreter = puzzle.rules().interpreter()?;
    match interpreter.start_with(&Vec::from_iter(example.iter().copied().map(Exact::from))) {
        Err(Stop::NotAllowed) => {
            return Err(Rejection::new("an example does not give each open cell one of its values"));
        }
        Ok(Some(broken)) => {
            return Err(Rejection::new(format!("an example breaks condition {}", broken + 1)));
        }
        kept => kept?,
    };
    require!(interpreter.is_goal()?, "an example does not meet the goal");
    let meant = if puzzle.system().sought.is_some() { interpreter.sought()? } else { Some(0.into()) };
    let state = puzzle.state(example);
    let value = puzzle.value(&state)?;
    if puzzle.broken(&state)?.is_some() || !puzzle.system().is_goal(&state)? || meant != Some(value.into()) {
        return Err(Rejection::fault(
            "the compiler and the reference interpreter disagree about an arrangement",
        ));
    }
    Ok(value)
}

/// A step that moves no sum of a rule, and no cell, towards an end of its span, and that betters the value.
fn may_repeat(puzzle: &Puzzle, model: &Model, step: &[i64]) -> Result<(), Rejection> {
    let system = puzzle.system();
    require!(
        model.is_linear() && model.spans.len() == system.cells.len(),
        "a step can be repeated only where all is linear"
    );
    require!(step.len() == system.open.len(), "the step needs a number for each open cell");
    let mut changes = vec![0; system.cells.len()];
    for (&cell, &change) in system.open.iter().zip(step) {
        *changes.get_mut(cell as usize).ok_or(TooLarge)? = change;
    }
    let is_safe =
        |span: Span, change: i64| (change >= 0 || span.low.is_none()) && (change <= 0 || span.high.is_none());
    require!(
        model.spans.iter().zip(&changes).all(|(&span, &change)| is_safe(span, change)),
        "the step takes a cell out of its range"
    );
    for rule in &model.rules {
        require!(
            is_safe(rule.span, rule.form().value(&changes, &[])?),
            "the step leads to breaking a condition"
        );
    }
    require!(
        Form { constant: 0, ..model.value.clone() }.value(&changes, &[])? > 0,
        "the step does not better the value"
    );
    Ok(())
}
