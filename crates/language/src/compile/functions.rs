//! The functions that an expression may call.

use super::scope::{Compiler, Reads, Value};
use crate::syntax::{Expression, Node, Read};
use crate::{Condition, Form, Operation};

const FUNCTIONS: &str = "abs, all, attacks, blocks, columns, count, crosses, diagonals, digitsum, gcd, inversions, \
                         lcm, length, max, min, multiplicity, neighbours, placements, product, rows, runs, size, some, subsets, sum";

impl<'a> Compiler<'a> {
    pub fn call(
        &mut self,
        at: &'a str,
        function: &'a str,
        arguments: &[Expression<'a>],
    ) -> Read<'a, Value<'a>> {
        match function {
            "abs" | "all" | "count" | "digitsum" | "gcd" | "inversions" | "lcm" | "length" | "max"
            | "min" | "multiplicity" | "product" | "size" | "some" | "sum" => {
                self.trace(|compiler| compiler.function(at, function, arguments)).map(Value::Number)
            }
            "attacks" => self.attacks(arguments),
            "placements" => self.placements(arguments),
            _ if FUNCTIONS.split(", ").chain(["neighbors"]).any(|known| known == function) => {
                self.family(function, arguments)
            }
            _ if self.known(function).is_some() => refuse!(function, "there is no function `{function}`";
                "write `{function}[..]` for an index, or `{function}*(..)` for a product"),
            _ => Err(fault!(function, "there is no function `{function}`"; "the functions are {FUNCTIONS}")
                .or_slip(function, FUNCTIONS.split(", "))),
        }
    }

    fn function(&mut self, at: &'a str, function: &str, arguments: &[Expression<'a>]) -> Read<'a, Form> {
        if let Some(measured) = self.measured(function, arguments)? {
            self.note(Reads::Other);
            return Ok(measured);
        }
        let mut numbers = Vec::new();
        match (function, arguments) {
            ("all" | "some", [inner]) => return self.quantified(function, inner).map(|all| self.truth(all)),
            ("abs", [argument]) => {
                let number = self.number(argument)?;
                numbers.extend([number.times(-1)?, number]);
            }
            ("digitsum", [argument]) => {
                let number = self.number(argument)?;
                return self.operate(Operation::DigitSum, number, Form::default());
            }
            ("multiplicity", [number, base]) => {
                let (number, base) = (self.number(number)?, self.at_least(2, "base", base)?);
                self.need(Condition::zero(number.clone()).negated()?);
                return self.operate(Operation::Multiplicity, number, Form::number(base));
            }
            ("multiplicity", _) => {
                refuse!(at, "`multiplicity` takes a number and a base"; "`multiplicity(12, 2)` is 2")
            }
            ("abs" | "all" | "some" | "digitsum", _) => refuse!(at, "`{function}` takes one argument"),
            ("count", [counted]) if !matches!(counted.node, Node::Name) => {
                for (chosen, condition) in self.for_members(counted)? {
                    numbers.push(self.truth(Condition::all([chosen, condition])));
                }
            }
            ("count", _) => refuse!(at, "this does not say what to count";
                "write `count(a = 1)`, `count(\"o\")` or `sum(a)`"),
            _ => arguments.iter().try_for_each(|argument| self.argument(function, argument, &mut numbers))?,
        }
        let operation = match (function, combining(function)) {
            (_, Some(operation)) => operation,
            ("size" | "length", _) => return Ok(Form::number(numbers.len() as i64)),
            ("inversions", _) => return self.inversions(&numbers),
            ("abs", _) => Operation::Max,
            _ => return Ok(Form::sum(numbers.iter().map(|number| (1, number)))?),
        };
        // The divisor or the multiple of one number has no sign.
        numbers.extend((function == "gcd" && numbers.len() == 1).then(Form::default));
        numbers.extend((function == "lcm" && numbers.len() == 1).then(|| Form::number(1)));
        let last = numbers.pop().ok_or_else(|| fault!(at, "this is taken of no numbers").voiding())?;
        numbers.into_iter().try_rfold(last, |right, left| self.operate(operation, left, right))
    }

    /// How many pairs have the greater number first.
    fn inversions(&mut self, numbers: &[Form]) -> Read<'a, Form> {
        self.spend(numbers.len().saturating_pow(2).saturating_mul(4))?;
        let mut pairs = Vec::new();
        for (place, earlier) in numbers.iter().enumerate() {
            for later in numbers.iter().skip(place + 1) {
                let is_inverted = self.ordered(earlier, ">", later)?;
                pairs.push(self.truth(is_inverted));
            }
        }
        Ok(Form::sum(pairs.iter().map(|pair| (1, pair)))?)
    }

    /// Adds the numbers that an argument stands for.
    fn argument(
        &mut self,
        function: &str,
        argument: &Expression<'a>,
        numbers: &mut Vec<Form>,
    ) -> Read<'a, ()> {
        let at = argument.text;
        match (function, self.single(argument)?) {
            ("sum", Value::Subset(cells, first)) => {
                for (&cell, chosen) in cells.iter().zip(first..) {
                    let cell = self.read(at, Value::Cell(cell))?;
                    numbers.push(self.operate(Operation::Times, cell, Form::variable(chosen))?);
                }
            }
            (_, value) if self.member.is_some() => numbers.push(self.read(at, value)?),
            ("size" | "length", value) => {
                let counted = self.trace(|compiler| compiler.numbers(at, &value))?;
                numbers.extend(counted.result);
            }
            (_, value) => numbers.extend(self.numbers(at, &value)?),
        }
        Ok(())
    }
}

/// The operation by which a function combines any number of numbers.
pub(super) fn combining(function: &str) -> Option<Operation> {
    match function {
        "min" => Some(Operation::Min),
        "max" => Some(Operation::Max),
        "gcd" => Some(Operation::Gcd),
        "lcm" => Some(Operation::Lcm),
        "product" => Some(Operation::Times),
        _ => None,
    }
}
