//! The values of expressions.

use std::borrow::Cow;
use std::rc::Rc;

use super::{Interpreter, Range, Run, Stop, code_points, fit};
use crate::syntax::{Binders, Expression, Node};
use crate::{Exact, Operation, World};

/// What was read of the position to work a number out. A *constant* reads nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reads {
    Nothing,
    /// Only cells that wrap at this modulus.
    Wrapping(i64),
    Other,
}

/// A number, or a truth as 1 or 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Number {
    /// `None` after a division by 0, or a `/` that leaves a remainder.
    pub value: Option<Exact>,
    pub reads: Reads,
}

impl Number {
    pub fn constant(value: impl Into<Exact>) -> Self {
        Self { value: Some(value.into()), reads: Reads::Nothing }
    }

    pub fn varying(value: impl Into<Exact>) -> Self {
        Self { value: Some(value.into()), reads: Reads::Other }
    }

    pub fn is_constant(&self) -> bool {
        self.reads == Reads::Nothing
    }

    pub fn is_true(&self) -> bool {
        self.value == Some(Exact::ONE)
    }

    /// Its value, for a move that cannot do without one.
    pub fn defined(&self) -> Run<Exact> {
        self.value.clone().ok_or(Stop::NotAllowed)
    }

    /// The result of an operator, a comparison or a function of two numbers. `over` is the `/` of fractions.
    pub fn apply(&self, operator: &str, other: impl std::borrow::Borrow<Self>) -> Run<Self> {
        let other = other.borrow();
        let mut reads = match (self.reads, other.reads) {
            (Reads::Nothing, reads) | (reads, Reads::Nothing) => reads,
            (one, other) if one == other => one,
            _ => Reads::Other,
        };
        let (Some(a), Some(b)) = (&self.value, &other.value) else { return Ok(Self { value: None, reads }) };
        let value = match operator {
            "/" => a.over(b).filter(Exact::is_whole),
            "over" => a.over(b),
            "div" => a.apply(Operation::Quotient, b),
            "mod" | "%" => a.apply(Operation::Remainder, b),
            "+" | "sum" => Some(a + b),
            "-" => Some(a - b),
            "*" | "product" => Some(a * b),
            "^" => Some(
                (0..fit(b)?)
                    .try_fold(Exact::ONE, |power, _| (&power * a).limited().or(Err(Stop::TooLarge)))?,
            ),
            "min" | "and" => Some(a.min(b).clone()),
            "max" | "or" => Some(a.max(b).clone()),
            "gcd" => a.apply(Operation::Gcd, b),
            "lcm" => a.apply(Operation::Lcm, b),
            "xor" => a.apply(Operation::Xor, b),
            "multiplicity" => a.apply(Operation::Multiplicity, b),
            "digitsum" => a.apply(Operation::DigitSum, b),
            "=" => Some((a == b).into()),
            "<" => Some((a < b).into()),
            "<=" => Some((a <= b).into()),
            ">" => Some((a > b).into()),
            ">=" => Some((a >= b).into()),
            _ => return Err(Stop::Meaningless),
        };
        // A fraction is no constant, and does not wrap.
        if operator == "over"
            && (reads != Reads::Nothing || value.as_ref().is_some_and(|value| !value.is_whole()))
        {
            reads = Reads::Other;
        }
        Ok(Self { value: value.map(Exact::limited).transpose().or(Err(Stop::TooLarge))?, reads })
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
                (None, "size" | "length") => Number::varying(self.contents().len() as i64),
                (None, "moves") => Number::varying(self.position.moves),
                (None, "stuck") => self.stuck()?,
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
            Node::Binary(operator, a, b) => self.number(a)?.apply(self.meant(operator), self.number(b)?)?,
            // These work on the member of a set that is meant. Other functions take a set whole.
            Node::Call(function @ ("abs" | "gcd" | "lcm" | "digitsum"), arguments) => {
                return self.call(function, arguments);
            }
            Node::Call(function, arguments) if !matches!(*function, "all" | "some") => {
                let member = self.member.take();
                let value = self.call(function, arguments);
                self.member = member;
                return value;
            }
            Node::Over(function @ ("sum" | "count" | "product"), body, binders) => {
                let operator = if *function == "product" { "*" } else { "+" };
                let neutral = Number::constant(*function == "product");
                let mut result = self.before_any(neutral.clone(), binders);
                self.each(binders, &mut |this, filter| {
                    let term = this.number(body)?;
                    let term =
                        if filter.is_true() { term } else { Number { value: neutral.value.clone(), ..term } };
                    result = result.apply(operator, term.apply("*", filter.apply("=", &filter)?)?)?;
                    Ok(())
                })?;
                result
            }
            _ => self.condition(expression)?,
        };
        Ok(Value::Number(number))
    }

    /// An operator as [`Number::apply`] names it.
    pub(super) fn meant<'o>(&self, operator: &'o str) -> &'o str {
        if operator == "/" && self.has_fractions { "over" } else { operator }
    }

    /// What no terms come to. Over the bag that is no constant, even where the bag is empty.
    pub(super) fn before_any(&self, neutral: Number, binders: &Binders<'a>) -> Number {
        let is_bag = |part: &Expression<'a>| part.text == "bag" && self.known("bag").is_none();
        let reads_bag = binders.each.iter().flat_map(|(_, over)| over).any(is_bag);
        Number { reads: if reads_bag { Reads::Other } else { neutral.reads }, ..neutral }
    }

    /// The code points of the word, or the numbers of the bag.
    pub(super) fn contents(&self) -> Cow<'_, [Exact]> {
        if self.world == World::Word {
            self.position.word.iter().copied().map(Exact::from).collect()
        } else {
            Cow::Borrowed(&self.position.bag)
        }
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
            Value::Number(ref number) => Ok(number.clone()),
            Value::Cell(cell) => {
                let value = Some(self.position.cells.get(cell).ok_or(Stop::Meaningless)?.clone());
                let reads = self.modulus(cell).map_or(Reads::Other, Reads::Wrapping);
                Ok(Number { value, reads })
            }
            _ => Err(Stop::Meaningless),
        }
    }

    pub(super) fn modulus(&self, cell: usize) -> Option<i64> {
        match self.ranges.get(cell)? {
            Range::Wrapping(modulus) => Some(*modulus),
            Range::Between(..) | Range::Fractions => None,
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
                    parts.extend(self.contents().iter().cloned().map(Number::varying).map(Value::Number));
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
                number.apply("max", zero.apply("-", &number)?)?
            }
            ("multiplicity", [number, base]) => self.number(number)?.apply(function, self.number(base)?)?,
            ("digitsum", [argument]) => self.number(argument)?.apply(function, zero)?,
            ("gcd" | "lcm", _) if self.member.is_some() && !self.is_just_the_bag(arguments) => {
                let numbers = arguments.iter().map(|argument| self.number(argument));
                Number::constant(function == "lcm").fold(function, numbers.collect::<Run<Vec<_>>>()?)?
            }
            ("count", [counted]) => self.count(counted)?,
            ("size" | "length" | "sum" | "product" | "gcd" | "lcm" | "min" | "max" | "inversions", _) => {
                let values = self.values(arguments)?;
                let (numbers, is_bag) = (self.numbers(&values)?, values.contains(&Value::Contents));
                let neutral = Exact::from(matches!(function, "product" | "lcm"));
                let neutral = if is_bag { Number::varying(neutral) } else { Number::constant(neutral) };
                match (function, numbers.first().cloned()) {
                    ("size" | "length", _) => neutral.apply("+", Number::constant(numbers.len() as i64))?,
                    ("inversions", _) => self.inversions(&numbers)?,
                    ("min" | "max", Some(first)) => first.fold(function, numbers)?,
                    ("min" | "max", None) if is_bag => Number { value: None, ..neutral },
                    (_, None) if !is_bag && function != "sum" => return Err(Stop::NotAllowed),
                    _ => neutral.fold(function, numbers)?,
                }
            }
            _ => return self.family(function, arguments),
        };
        Ok(Value::Number(number))
    }

    /// Whether some arguments are the bag alone, which a function then takes whole.
    fn is_just_the_bag(&self, arguments: &[Expression<'a>]) -> bool {
        match arguments {
            [Expression { node: Node::Tuple(inside), .. }] => self.is_just_the_bag(inside),
            [only] => only.text == "bag" && self.known("bag").is_none(),
            _ => false,
        }
    }

    /// How many pairs have the greater number first.
    fn inversions(&mut self, numbers: &[Number]) -> Run<Number> {
        self.spend(numbers.len().saturating_pow(2))?;
        let mut count =
            numbers.iter().try_fold(Number::constant(0), |none, number| none.apply("*", number))?;
        for (place, earlier) in numbers.iter().enumerate() {
            count = count
                .fold("+", numbers.iter().skip(place + 1).flat_map(|later| earlier.apply(">", later)))?;
        }
        Ok(count)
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
            Value::Text(letter) if self.world == World::Word => code_points(letter).pop().map(Exact::from),
            Value::Text(symbol) => Some(self.symbol(symbol)?.into()),
            number => match self.read(&number)? {
                Number { value: None, reads: Reads::Nothing } => return Err(Stop::NotAllowed),
                Number { value: None, .. } => return Ok(Number { value: None, reads: Reads::Other }),
                Number { value, .. } => value,
            },
        };
        let mut all = self.contents().into_owned();
        all.extend(self.position.plane.values().copied().map(Exact::from));
        if let Some(board) = self.board() {
            all.extend(board.cells.iter().filter_map(|&cell| self.position.cells.get(cell)).cloned());
        }
        self.spend(all.len())?;
        all.retain(|item| wanted.as_ref().is_none_or(|wanted| item == wanted));
        Ok(Number::varying(all.len() as i64))
    }
}
