//! The values of expressions.

use super::scope::{Compiler, Value, fits};
use crate::nearest;
use crate::syntax::{Expression, Fault, Node, Read};
use crate::{Condition, Form, Local, MAX_CELLS, Measure, Operation, Shape, Span, TooLarge, World};

const FUNCTIONS: [&str; 18] = [
    "abs",
    "all",
    "blocks",
    "columns",
    "count",
    "crosses",
    "diagonals",
    "gcd",
    "length",
    "max",
    "min",
    "neighbours",
    "rows",
    "runs",
    "size",
    "some",
    "subsets",
    "sum",
];

impl<'a> Compiler<'a> {
    pub fn value(&mut self, expression: &Expression<'a>) -> Read<'a, Value<'a>> {
        let at = expression.text;
        self.spend(at, 1)?;
        Ok(match &expression.node {
            Node::Number(number) => Value::number(*number),
            Node::Text(text) => Value::Text(text),
            Node::Name => match self.known(at) {
                Some(value) => value.clone(),
                None => Value::Number(self.named_measure(at).ok_or_else(|| self.unknown(at))?),
            },
            Node::Index(name, indices) => self.indexed(at, name, indices)?,
            Node::Call(function, arguments) => {
                let member =
                    if matches!(*function, "abs" | "gcd") { self.member } else { self.member.take() };
                let value = self.call(at, function, arguments);
                self.member = self.member.or(member);
                value?
            }
            Node::Over(function, body, binders) if !matches!(*function, "all" | "some") => {
                let mut parts = Vec::new();
                self.each(binders, &mut |compiler, filter| {
                    let part = compiler.number(body)?;
                    let counted = compiler.truth(filter);
                    parts.push(compiler.operate(at, Operation::Times, part, counted)?);
                    Ok(())
                })?;
                if !matches!(*function, "sum" | "count") {
                    return Err(Fault::new(function, format!("`{function}` takes no `for`"))
                        .help("`sum`, `count`, `all` and `some` do"));
                }
                Value::Number(fits(at, Form::sum(parts.iter().map(|part| (1, part))))?)
            }
            Node::Tuple(members) => match members.as_slice() {
                [only] => self.value(only)?,
                _ => {
                    let members = members.iter().map(|member| self.value(member)).collect::<Read<'a, _>>()?;
                    self.gathered(at, Value::Tuple(members))?
                }
            },
            Node::List(_) | Node::Range(_) => {
                let items = self.items(expression, true)?;
                self.gathered(at, Value::List(items.into()))?
            }
            Node::Sum(terms) => {
                let terms: Read<'a, Vec<_>> =
                    terms.iter().map(|(sign, term)| Ok((*sign, self.number(term)?))).collect();
                Value::Number(fits(at, Form::sum(terms?.iter().map(|(sign, term)| (*sign, term))))?)
            }
            Node::Binary(operator, sides) => {
                let [left, right] = &**sides;
                let (left, right) = (self.number(left)?, self.number(right)?);
                Value::Number(self.binary(at, operator, left, right)?)
            }
            _ => {
                let condition = self.condition(expression)?;
                Value::Number(self.truth(condition))
            }
        })
    }

    /// 1 where a condition holds, and else 0.
    pub fn truth(&mut self, condition: Condition) -> Form {
        if let Some(truth) = condition.as_constant() {
            return Form::number(truth.into());
        }
        // A bit is its own truth, which keeps a count of bits affine.
        if let Condition::Zero(Form { terms, constant }) = &condition
            && let &[(cell, 1)] = terms.as_slice()
            && self.is_bit(cell)
            && matches!(constant, 0 | -1)
        {
            return if *constant == 0 {
                Form { terms: vec![(cell, -1)], constant: 1 }
            } else {
                Form::variable(cell)
            };
        }
        Form::variable(self.local(Local::Truth(condition)))
    }

    pub fn is_bit(&self, cell: u32) -> bool {
        self.system.cells.get(cell as usize).is_some_and(|domain| domain.span == Span::between(0, 1))
    }

    /// The value of an expression that must be one number.
    pub fn number(&mut self, expression: &Expression<'a>) -> Read<'a, Form> {
        // Where no list is wanted, `y -1` is a difference.
        if let Node::List(items) = &expression.node
            && items.iter().skip(1).all(|item| item.text.starts_with(['+', '-']))
        {
            let terms: Read<'a, Vec<Form>> = items.iter().map(|item| self.number(item)).collect();
            return fits(expression.text, Form::sum(terms?.iter().map(|term| (1, term))));
        }
        let value = self.value(expression)?;
        self.as_number(expression.text, value)
    }

    pub fn as_number(&mut self, at: &'a str, value: Value<'a>) -> Read<'a, Form> {
        match self.member_of(at, value)? {
            Value::Number(form) => self.spend(at, form.terms.len()).map(|()| form),
            Value::Cell(cell) => self.readable(at, cell).map(|()| Form::variable(cell)),
            other => Err(Fault::new(at, format!("`{at}` is {}, where a number is needed", other.kind())).help(match other {
                Value::Text(_) => format!("count a symbol with `count({at})`"),
                Value::List(_) | Value::Tuple(_) => "give one value, with an operator between any two parts".to_owned(),
                _ => format!("write `sum({at})`, pick a cell by its index, or put `all` or `some` before the condition"),
            })),
        }
    }

    /// Within `all`, `some` or `count`, the member of a set that is meant.
    pub fn member_of(&mut self, at: &'a str, value: Value<'a>) -> Read<'a, Value<'a>> {
        let Some(member) = &mut self.member else { return Ok(value) };
        let (cell, length) = match &value {
            Value::Set(cells) => (cells.get(member.index).copied(), cells.len()),
            Value::Subset(cells) => {
                member.chosen = cells.get(member.index).map(|&(_, chosen)| chosen);
                (cells.get(member.index).map(|&(cell, _)| cell), cells.len())
            }
            Value::Array(index) => {
                // The cells of an array are numbered in a run.
                let mut cells = self
                    .system
                    .arrays
                    .get(*index)
                    .into_iter()
                    .flat_map(|array| array.places.iter().flatten());
                let first = cells.next().copied().unwrap_or(0);
                let last = cells.next_back().copied().unwrap_or(first);
                (Some(first + member.index as u32), (last - first) as usize + 1)
            }
            _ => return Ok(value),
        };
        if let Some(other) = member.of.replace(length).filter(|&other| other != length) {
            return Err(Fault::new(
                at,
                format!("`{at}` has {length} cells, and what it is compared with has {other}"),
            ));
        }
        Ok(cell.map_or(Value::number(0), Value::Cell))
    }

    /// The value of an expression that must not depend on the position.
    pub fn constant(&mut self, expression: &Expression<'a>) -> Read<'a, i64> {
        let form = self.number(expression)?;
        form.as_number().ok_or_else(|| varying(expression.text))
    }

    /// The items of a list, with its ranges written out. If `downwards`, `3..1` is 3 2 1 and not empty.
    pub fn items(&mut self, expression: &Expression<'a>, downwards: bool) -> Read<'a, Vec<Value<'a>>> {
        let at = expression.text;
        let too_long = |length: u128| Fault::past_limit(at, "the length of the list", length, MAX_CELLS);
        match &expression.node {
            Node::List(parts) => {
                let mut items = Vec::new();
                for part in parts {
                    items.extend(self.items(part, downwards)?);
                    if items.len() > MAX_CELLS {
                        return Err(too_long(items.len() as u128));
                    }
                }
                Ok(items)
            }
            Node::Range(ends) => {
                let [first, last] = &**ends;
                let (first, last) = (self.constant(first)?, self.constant(last)?);
                let length =
                    if first <= last || downwards { u128::from(first.abs_diff(last)) + 1 } else { 0 };
                if length > MAX_CELLS as u128 {
                    return Err(too_long(length));
                }
                self.spend(at, length as usize)?;
                let step = if first <= last { 1 } else { -1 };
                Ok((0..length as i64).map(|index| Value::number(first + step * index)).collect())
            }
            _ => Ok(match self.value(expression)? {
                Value::List(items) => items.to_vec(),
                value => vec![value],
            }),
        }
    }

    fn indexed(&mut self, at: &'a str, name: &'a str, indices: &[Expression<'a>]) -> Read<'a, Value<'a>> {
        let mut choices = Vec::new();
        for index in indices {
            match self.value(index)? {
                Value::Tuple(members) => choices.extend(members.iter().cloned()),
                Value::List(items) if matches!(index.node, Node::Range(_)) => {
                    choices.push(Value::List(items))
                }
                other => choices.push(other),
            }
        }
        let is_slice = choices.iter().any(|choice| matches!(choice, Value::List(_)));
        let mut places: Vec<Vec<i64>> = vec![Vec::new()];
        for choice in choices {
            let options = if let Value::List(items) = choice { items.to_vec() } else { vec![choice] };
            self.spend(at, places.len().saturating_mul(options.len()) - 1)?;
            let mut longer = Vec::new();
            for place in &places {
                for option in &options {
                    let index = self.as_number(at, option.clone())?.as_number().ok_or_else(|| {
                        Fault::new(at, "an index cannot depend on the position").help(format!(
                            "bind it and compare, as in `for i in {name} if i = p: {name}[i] += 1`"
                        ))
                    })?;
                    longer.push([place.as_slice(), &[index]].concat());
                }
            }
            places = longer;
        }
        if let ([place], "board", World::Plane) = (places.as_slice(), name, self.system.world)
            && let &[row, column] = place.as_slice()
        {
            return Ok(Value::Number(self.measure(Measure::At(row, column))));
        }
        let whole = self.known(name).ok_or_else(|| self.unknown(name))?;
        let cell = |place: &Vec<i64>| {
            let found = match (whole, self.array(whole), place.as_slice()) {
                (_, Some(array), &[index]) if matches!(array.shape, Shape::Row | Shape::Ring) => {
                    array.at(0, index)
                }
                (_, Some(array), &[row, column]) if matches!(array.shape, Shape::Grid | Shape::Layer) => {
                    array.at(row, column)
                }
                (Value::Set(cells), _, &[index]) => {
                    usize::try_from(index).ok().and_then(|index| cells.get(index).copied())
                }
                (Value::Array(_) | Value::Set(_), ..) => {
                    return Err(Fault::new(at, format!("`{name}` does not take {} indices", place.len()))
                        .help("a row or a ring takes one, and a grid two: `g[row, column]`"));
                }
                _ => return Err(Fault::new(at, format!("`{name}` is {}, and takes no index", whole.kind()))),
            };
            found.ok_or_else(|| {
                Fault::new(at, format!("`{name}` has no cell at {place:?}"))
                    .help("indices count from 0")
                    .voiding()
            })
        };
        let cells = places.iter().map(cell).collect::<Read<'a, Vec<u32>>>()?;
        Ok(match cells.as_slice() {
            &[only] if !is_slice => Value::Cell(only),
            _ => Value::Set(cells.into()),
        })
    }

    pub fn binary(&mut self, at: &'a str, operator: &str, left: Form, right: Form) -> Read<'a, Form> {
        match operator {
            "*" => self.operate(at, Operation::Times, left, right),
            "div" => self.operate(at, Operation::Quotient, left, right),
            "/" => {
                let quotient = self.operate(at, Operation::Quotient, left.clone(), right.clone())?;
                let product = self.operate(at, Operation::Times, quotient.clone(), right)?;
                let exact = Condition::zero(fits(at, left.plus(-1, &product))?);
                if exact.as_constant() == Some(false) {
                    return Err(Fault::new(at, format!("`{at}` is not a whole number"))
                        .help("`div` divides and rounds down")
                        .voiding());
                }
                self.needs.push(exact);
                Ok(quotient)
            }
            "^" => {
                let power = right.as_number().filter(|power| *power >= 0);
                let power =
                    power.ok_or_else(|| Fault::new(at, "a power must be a constant, and at least 0"))?;
                self.spend(at, usize::try_from(power).unwrap_or(usize::MAX))?;
                (0..power).try_fold(Form::number(1), |product, _| {
                    self.operate(at, Operation::Times, product, left.clone())
                })
            }
            _ => self.operate(at, Operation::Remainder, left, right),
        }
    }

    pub fn operate(&mut self, at: &'a str, operation: Operation, left: Form, right: Form) -> Read<'a, Form> {
        match (operation, left.as_number(), right.as_number()) {
            (Operation::Quotient | Operation::Remainder, _, Some(0)) => {
                Err(Fault::new(at, "this divides by 0").voiding())
            }
            (_, Some(left), Some(right)) => fits(
                at,
                operation.apply(left, right).and_then(|result| Form::of(Vec::new(), result.ok_or(TooLarge)?)),
            ),
            (Operation::Times, Some(factor), _) => fits(at, right.times(factor)),
            (Operation::Times, _, Some(factor)) => fits(at, left.times(factor)),
            _ => {
                self.spend(at, 8)?;
                let local = Local::Result(operation, left, right);
                let is_repeat = self.locals.last() == Some(&local);
                self.locals.truncate(self.locals.len() - usize::from(is_repeat));
                Ok(Form::variable(self.local(local)))
            }
        }
    }

    /// Every number that a value stands for.
    pub fn numbers(&mut self, at: &'a str, value: Value<'a>) -> Read<'a, Vec<Form>> {
        let parts: Vec<Value<'a>> = match (&value, self.cells_of(&value)) {
            (_, Some(cells)) => cells.iter().copied().map(Value::Cell).collect(),
            (Value::List(items) | Value::Tuple(items), _) => items.to_vec(),
            _ => vec![value],
        };
        self.spend(at, parts.len())?;
        parts.into_iter().map(|part| self.as_number(at, part)).collect()
    }

    fn call(&mut self, at: &'a str, function: &'a str, arguments: &[Expression<'a>]) -> Read<'a, Value<'a>> {
        if let Some(measured) = self.measured(at, function, arguments)? {
            return Ok(Value::Number(measured));
        }
        let form = match (function, arguments) {
            ("all" | "some", [condition]) => {
                let condition = self.quantified(function, condition)?;
                self.truth(condition)
            }
            ("count", [counted]) if !matches!(counted.node, Node::Name) => {
                let mut truths = Vec::new();
                for (chosen, condition) in self.for_members(counted)? {
                    let counted = Condition::all(chosen.into_iter().chain([condition]));
                    truths.push(self.truth(counted));
                }
                fits(at, Form::sum(truths.iter().map(|truth| (1, truth))))?
            }
            ("abs", [argument]) => {
                let number = self.number(argument)?;
                self.operate(at, Operation::Max, fits(at, number.times(-1))?, number)?
            }
            ("sum" | "min" | "max" | "gcd" | "size" | "length", _) => {
                let mut numbers = Vec::new();
                for argument in arguments {
                    match self.value(argument)? {
                        Value::Subset(cells) if function == "sum" => {
                            for [cell, chosen] in
                                cells.iter().map(|&(cell, chosen)| [cell, chosen].map(Form::variable))
                            {
                                numbers.push(self.operate(at, Operation::Times, cell, chosen)?);
                            }
                        }
                        value if function == "gcd" && self.member.is_some() => {
                            numbers.push(self.as_number(argument.text, value)?)
                        }
                        value => numbers.extend(self.numbers(argument.text, value)?),
                    }
                }
                let operation = match function {
                    "sum" => {
                        return fits(at, Form::sum(numbers.iter().map(|number| (1, number))))
                            .map(Value::Number);
                    }
                    "min" => Operation::Min,
                    "max" => Operation::Max,
                    "gcd" => Operation::Gcd,
                    _ => return Ok(Value::number(numbers.len() as i64)),
                };
                let last =
                    numbers.pop().ok_or_else(|| Fault::new(at, "this is taken of no numbers").voiding())?;
                numbers.into_iter().try_rfold(last, |right, left| self.operate(at, operation, left, right))?
            }
            ("count", _) => {
                return Err(Fault::new(at, "this does not say what to count")
                    .help("write `count(a = 1)`, `count(\"o\")` or `sum(a)`"));
            }
            _ if FUNCTIONS.contains(&function) || function == "neighbors" => {
                return self.family(at, function, arguments);
            }
            _ => {
                let help = match nearest(function, FUNCTIONS) {
                    _ if self.known(function).is_some() => {
                        format!("write `{function}[..]` for an index, or `{function}*(..)` for a product")
                    }
                    Some(known) => format!("did you mean `{known}`?"),
                    None => format!("the functions are {}", FUNCTIONS.join(", ")),
                };
                return Err(Fault::new(function, format!("there is no function `{function}`")).help(help));
            }
        };
        Ok(Value::Number(form))
    }
}

pub(super) fn varying(at: &str) -> Fault<'_> {
    Fault::new(at, format!("`{at}` depends on the position, where a constant is needed"))
        .help("use numbers, parameters and the names of binders")
}
