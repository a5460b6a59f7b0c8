//! What is linear in a test.

use crate::{Condition, FIRST_LOCAL, Form, Local, Measure, Operation, Span, Test, TooLarge};

/// Says what is known of a measure, given the form that stands for it.
type Meaning<'a> = &'a mut dyn FnMut(&Measure, &Form) -> Result<Condition, TooLarge>;

impl Test {
    /// The condition, with whatever linear facts tie each local to the cells. It holds wherever the test
    /// does, and perhaps elsewhere. As many variables again as there are locals stand for quotients.
    pub fn linear(&self, meaning: Meaning<'_>) -> Result<Condition, TooLarge> {
        let mut parts = vec![self.condition.clone()];
        let spare = FIRST_LOCAL + self.locals.len() as u32;
        for ((variable, quotient), local) in (FIRST_LOCAL..).zip(spare..).zip(&self.locals) {
            let own = Form::variable(variable);
            parts.push(match local {
                Local::Chosen(_) | Local::Occurrences(_) => continue,
                Local::Measure(measure) => meaning(measure, &own)?,
                Local::Truth(condition) => Condition::all([
                    Span::between(0, 1).holds(&own)?,
                    Condition::any([
                        Condition::all([Condition::is(variable, 1)?, condition.clone()]),
                        Condition::all([Condition::is(variable, 0)?, condition.negated()?]),
                    ]),
                ]),
                Local::Result(operation, left, right) => match (operation, right.as_number()) {
                    (Operation::Quotient, Some(divisor @ 1..)) => {
                        Span::between(0, divisor - 1).holds(&left.plus(-divisor, &own)?)?
                    }
                    (Operation::Remainder, Some(divisor @ 1..)) => Condition::all([
                        Span::between(0, divisor - 1).holds(&own)?,
                        Condition::zero(Form::sum([
                            (1, left),
                            (-1, &own),
                            (-divisor, &Form::variable(quotient)),
                        ])?),
                    ]),
                    (Operation::Min | Operation::Max, _) => {
                        let sign = if *operation == Operation::Max { 1 } else { -1 };
                        let is = |one: &Form, other: &Form| {
                            let beats = Condition::not_negative(Form::sum([(sign, one), (-sign, other)])?);
                            Ok(Condition::all([Condition::zero(own.plus(-1, one)?), beats]))
                        };
                        Condition::any([is(left, right)?, is(right, left)?])
                    }
                    _ => continue,
                },
            });
        }
        Ok(Condition::all(parts))
    }
}
