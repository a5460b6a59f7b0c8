//! The values of expressions.

use std::rc::Rc;

use num_integer::Integer;

use super::{Interpreter, Range, Run, Stop, code_points, fit};
use crate::World;
use crate::syntax::{Expression, Node};

/// What was read of the position to work a number out. A *constant* reads nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reads {
    Nothing,
    /// Only cells that wrap at this modulus.
    Wrapping(i64),
    Other,
}

/// A number, or a truth as 1 or 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Number {
    /// `None` after a division by 0, or a `/` that leaves a remainder.
    pub value: Option<i128>,
    pub reads: Reads,
}

impl Number {
    pub fn constant(value: impl Into<i128>) -> Self {
        Self { value: Some(value.into()), reads: Reads::Nothing }
    }

    pub fn varying(value: impl Into<i128>) -> Self {
        Self { value: Some(value.into()), reads: Reads::Other }
    }

    pub fn is_constant(self) -> bool {
        self.reads == Reads::Nothing
    }

    pub fn is_true(self) -> bool {
        self.value == Some(1)
    }

    /// Its value, for a move that cannot do without one.
    pub fn defined(self) -> Run<i128> {
        self.value.ok_or(Stop::NotAllowed)
    }

    /// The result of an operator, a comparison or a function of two numbers.
    pub fn apply(self, operator: &str, other: Self) -> Run<Self> {
        let reads = match (self.reads, other.reads) {
            (Reads::Nothing, reads) | (reads, Reads::Nothing) => reads,
            (one, other) if one == other => one,
            _ => Reads::Other,
        };
        let (Some(a), Some(b)) = (self.value, other.value) else { return Ok(Self { value: None, reads }) };
        let value = match operator {
            "/" | "div" | "mod" | "%" if b == 0 => return Ok(Self { value: None, reads }),
            "/" if a % b != 0 => return Ok(Self { value: None, reads }),
            "/" | "div" => Some(Integer::div_floor(&a, &b)),
            "mod" | "%" => Some(a.mod_floor(&b)),
            "+" | "sum" => a.checked_add(b),
            "-" => a.checked_sub(b),
            "*" => a.checked_mul(b),
            "^" => a.checked_pow(b.try_into().map_err(|_| Stop::Meaningless)?),
            "min" | "and" => Some(a.min(b)),
            "max" | "or" => Some(a.max(b)),
            "gcd" => Some(a.gcd(&b)),
            "xor" => Some(a ^ b),
            "=" => Some((a == b).into()),
            "<" => Some((a < b).into()),
            "<=" => Some((a <= b).into()),
            ">" => Some((a > b).into()),
            ">=" => Some((a >= b).into()),
            _ => return Err(Stop::Meaningless),
        };
        // The least number has no negative.
        let value = value.filter(|&value| value != i128::MIN).ok_or(Stop::TooLarge)?;
        Ok(Self { value: Some(value), reads })
    }

    /// Applies an operator to this and to each of some numbers in turn.
    pub fn fold(self, operator: &str, numbers: impl IntoIterator<Item = Self>) -> Run<Self> {
        numbers.into_iter().try_fold(self, |result, number| result.apply(operator, number))
    }
}

/// What an expression stands for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Value<'a> {
    Number(Number),
    Cell(usize),
    Text(&'a str),
    /// A whole array, by its place among the counters and arrays.
    Array(usize),
    Set(Rc<[usize]>),
    /// The word or the bag.
    Contents,
    Tuple(Rc<[Value<'a>]>),
    List(Rc<[Value<'a>]>),
}

impl Value<'_> {
    pub fn constant(value: i64) -> Self {
        Self::Number(Number::constant(value))
    }
}

impl<'a> Interpreter<'a> {
    pub(super) fn known(&self, name: &str) -> Option<&Value<'a>> {
        let bound = self.bound.iter().rfind(|(other, _)| *other == name);
        bound.map(|(_, value)| value).or_else(|| self.declared.get(name))
    }

    pub(super) fn value(&mut self, expression: &Expression<'a>) -> Run<Value<'a>> {
        self.spend(1)?;
        let number = match &expression.node {
            Node::Number(number) => Number::constant(*number),
            Node::Text(text) => return Ok(Value::Text(text)),
            Node::Name => match (self.known(expression.text), expression.text) {
                (Some(value), _) => return Ok(value.clone()),
                (None, "bag" | "word") => return Ok(Value::Contents),
                (None, "size" | "length") => Number::varying(self.position.items.len() as u64),
                _ => return Err(Stop::Meaningless),
            },
            Node::Index(name, indices) => return self.indexed(name, indices),
            Node::Tuple(members) => {
                return Ok(match self.values(members)?.as_slice() {
                    [only] => only.clone(),
                    members => Value::Tuple(members.into()),
                });
            }
            Node::List(_) | Node::Range(..) => return Ok(Value::List(self.items(expression, true)?.into())),
            Node::Sum(terms) => {
                let mut sum = Number::constant(0);
                for (sign, term) in terms {
                    sum = sum.apply(if *sign < 0 { "-" } else { "+" }, self.number(term)?)?;
                }
                sum
            }
            Node::Binary(operator, a, b) => self.number(a)?.apply(operator, self.number(b)?)?,
            // These two work on the member of a set that is meant. Other functions take a set whole.
            Node::Call(function @ ("abs" | "gcd"), arguments) => return self.call(function, arguments),
            Node::Call(function, arguments) if !matches!(*function, "all" | "some") => {
                let member = self.member.take();
                let value = self.call(function, arguments);
                self.member = member;
                return value;
            }
            Node::Over("sum" | "count", body, binders) => {
                let mut sum = Number::constant(0);
                self.each(binders, &mut |this, filter| {
                    let term = this.number(body)?;
                    let term = if filter.is_true() { term } else { Number { value: Some(0), ..term } };
                    sum = sum.apply("+", term.apply("*", filter)?)?;
                    Ok(())
                })?;
                sum
            }
            _ => self.condition(expression)?,
        };
        Ok(Value::Number(number))
    }

    pub(super) fn values(&mut self, expressions: &[Expression<'a>]) -> Run<Vec<Value<'a>>> {
        expressions.iter().map(|expression| self.value(expression)).collect()
    }

    /// One number or cell. Here `y -1` is a difference, and a set stands for the member that is meant.
    pub(super) fn single(&mut self, expression: &Expression<'a>) -> Run<Value<'a>> {
        if let Node::List(terms) = &expression.node {
            let terms = terms.iter().map(|term| self.number(term)).collect::<Run<Vec<_>>>()?;
            return Number::constant(0).fold("+", terms).map(Value::Number);
        }
        let value = self.value(expression)?;
        self.member_of(value)
    }

    pub(super) fn number(&mut self, expression: &Expression<'a>) -> Run<Number> {
        let value = self.single(expression)?;
        self.read(&value)
    }

    pub(super) fn read(&self, value: &Value<'a>) -> Run<Number> {
        match *value {
            Value::Number(number) => Ok(number),
            Value::Cell(cell) => {
                let value = Some((*self.position.cells.get(cell).ok_or(Stop::Meaningless)?).into());
                let reads = self.modulus(cell).map_or(Reads::Other, Reads::Wrapping);
                Ok(Number { value, reads })
            }
            _ => Err(Stop::Meaningless),
        }
    }

    pub(super) fn modulus(&self, cell: usize) -> Option<i64> {
        match self.ranges.get(cell)? {
            Range::Wrapping(modulus) => Some(*modulus),
            Range::Between(..) => None,
        }
    }

    pub(super) fn constant(&mut self, expression: &Expression<'a>) -> Run<i64> {
        fit(self.number(expression)?.defined()?)
    }

    pub(super) fn constants(&mut self, list: &Expression<'a>) -> Run<Vec<i64>> {
        let list = self.value(list)?;
        self.integers(&[list])
    }

    pub(super) fn text(&mut self, expression: &Expression<'a>) -> Run<&'a str> {
        if let Value::Text(text) = self.value(expression)? { Ok(text) } else { Err(Stop::Meaningless) }
    }

    /// The single numbers and cells that some values are made of.
    pub(super) fn parts(&mut self, values: &[Value<'a>]) -> Run<Vec<Value<'a>>> {
        let mut parts = Vec::new();
        for value in values {
            match value {
                Value::Array(index) => {
                    parts.extend(self.array(*index)?.cells.iter().copied().map(Value::Cell))
                }
                Value::Set(cells) => parts.extend(cells.iter().copied().map(Value::Cell)),
                Value::Contents => {
                    parts
                        .extend(self.position.items.iter().map(|&item| Value::Number(Number::varying(item))));
                }
                Value::Tuple(members) | Value::List(members) => parts.extend(self.parts(members)?),
                single => parts.push(single.clone()),
            }
        }
        self.spend(parts.len())?;
        Ok(parts)
    }

    pub(super) fn numbers(&mut self, values: &[Value<'a>]) -> Run<Vec<Number>> {
        self.parts(values)?.iter().map(|part| self.read(part)).collect()
    }

    /// One value for each of so many cells: a list of that length, or one value for all.
    pub(super) fn values_for(&mut self, cells: usize, list: &Expression<'a>) -> Run<Vec<Value<'a>>> {
        let is_difference = cells == 1 && matches!(list.node, Node::List(_));
        match if is_difference { self.single(list)? } else { self.value(list)? } {
            single @ (Value::Number(_) | Value::Cell(_)) => self.spend(cells).map(|()| vec![single; cells]),
            several => self.parts(&[several]),
        }
    }

    /// The items of a list, with its ranges written out. If `downwards`, `3..1` is 3 2 1 and not empty.
    pub(super) fn items(&mut self, list: &Expression<'a>, downwards: bool) -> Run<Vec<Value<'a>>> {
        Ok(match &list.node {
            Node::RowEnd { .. } => Vec::new(),
            Node::List(parts) => {
                parts.iter().map(|part| self.items(part, downwards)).collect::<Run<Vec<_>>>()?.concat()
            }
            Node::Range(low, high) => {
                let (first, last) = (self.constant(low)?, self.constant(high)?);
                let falling = (last..=first).rev().take_while(|_| downwards && first > last);
                let items = (first..=last).chain(falling);
                items.map(|item| self.spend(1).map(|()| Value::constant(item))).collect::<Run<_>>()?
            }
            _ => match self.value(list)? {
                Value::List(items) => items.to_vec(),
                value => vec![value],
            },
        })
    }

    fn call(&mut self, function: &str, arguments: &[Expression<'a>]) -> Run<Value<'a>> {
        let zero = Number::constant(0);
        let number = match (function, arguments) {
            ("abs", [argument]) => {
                let number = self.number(argument)?;
                number.apply("max", zero.apply("-", number)?)?
            }
            ("gcd", _) if self.member.is_some() => {
                let numbers = arguments.iter().map(|argument| self.number(argument));
                zero.fold("gcd", numbers.collect::<Run<Vec<_>>>()?)?
            }
            ("count", [counted]) => self.count(counted)?,
            ("size" | "length" | "sum" | "gcd" | "min" | "max", _) => {
                let values = self.values(arguments)?;
                let numbers = self.numbers(&values)?;
                let zero = if values.contains(&Value::Contents) { Number::varying(0) } else { zero };
                match function {
                    "size" | "length" => zero.apply("+", Number::constant(numbers.len() as u64))?,
                    "sum" => zero.fold("+", numbers)?,
                    _ => numbers.first().ok_or(Stop::NotAllowed)?.fold(function, numbers.iter().copied())?,
                }
            }
            _ => return self.family(function, arguments),
        };
        Ok(Value::Number(number))
    }

    /// How often a symbol, a letter or a number is there, or how many members satisfy a condition.
    fn count(&mut self, counted: &Expression<'a>) -> Run<Number> {
        let is_comparison = matches!(counted.node, Node::Compare(..) | Node::Congruent(..));
        if is_comparison || (self.world != World::Bag && !matches!(counted.node, Node::Name | Node::Text(_)))
        {
            return Number::varying(0).fold("+", self.for_members(counted)?);
        }
        let wanted = match self.value(counted)? {
            Value::Contents => None,
            Value::Text(letter) if self.world == World::Word => code_points(letter).pop(),
            Value::Text(symbol) => Some(self.symbol(symbol)?),
            number => Some(fit(self.read(&number)?.defined()?)?),
        };
        let mut all: Vec<i64> = self.position.plane.values().chain(&self.position.items).copied().collect();
        if let Some(board) = self.board() {
            all.extend(board.cells.iter().filter_map(|&cell| self.position.cells.get(cell)));
        }
        self.spend(all.len())?;
        all.retain(|&item| wanted.is_none_or(|wanted| item == wanted));
        Ok(Number::varying(all.len() as u64))
    }
}
