//! The values of expressions.

use super::scope::{Compiler, Reads, Traced, Value};
use crate::fault::limit;
use crate::syntax::{Binders, Expression, Node, Read};
use crate::{Condition, Fault, Form, Local, MAX_CELLS, Measure, Operation, Span, World};

impl<'a> Compiler<'a> {
    pub fn value(&mut self, expression: &Expression<'a>) -> Read<'a, Value<'a>> {
        let at = expression.text;
        let value = match &expression.node {
            Node::Number(number) => Ok(Value::number(*number)),
            Node::Text(text) => Ok(Value::Text(text)),
            Node::Name => self.named(at),
            Node::Index(name, indices) => self.indexed(at, name, indices),
            Node::Tuple(members) => match members.as_slice() {
                [only] => self.value(only),
                _ => self.values(members).and_then(|members| self.gathered(Value::Tuple(members.into()))),
            },
            Node::List(_) | Node::Range(..) => {
                self.items(expression, true).map(|items| Value::List(items.into()))
            }
            Node::Call(function, arguments) => {
                // These functions work on the member of a set that is meant. The others take a set whole.
                let member =
                    self.member.take_if(|_| !matches!(*function, "abs" | "gcd" | "lcm" | "digitsum"));
                let value = self.call(at, function, arguments);
                self.member = self.member.or(member);
                value
            }
            _ => self.trace(|compiler| compiler.computed(expression)).map(Value::Number),
        };
        self.spend(1).and(value).map_err(|fault| fault.within(at))
    }

    pub fn values(&mut self, expressions: &[Expression<'a>]) -> Read<'a, Vec<Value<'a>>> {
        expressions.iter().map(|expression| self.value(expression)).collect()
    }

    /// Pays for a value whose parts may be shared, and so far larger than its text.
    fn gathered(&mut self, value: Value<'a>) -> Read<'a, Value<'a>> {
        if !matches!(value, Value::Number(_)) {
            self.parts(&value)?;
        }
        Ok(value)
    }

    fn named(&mut self, name: &'a str) -> Read<'a, Value<'a>> {
        match (self.known(name), name, self.system.world) {
            (Some(value), ..) => Ok(value.clone()),
            (None, "size" | "length", World::Word | World::Bag) => Ok(Value::varying(self.size())),
            (None, "stuck", _) if self.is_question => Ok(Value::varying(self.measure(Measure::Stuck))),
            (None, "moves", _)
                if self.is_question
                    && let Some(clock) = self.system.clock =>
            {
                Ok(Value::Cell(clock.cell))
            }
            _ => Err(self.unknown(name)),
        }
    }

    fn computed(&mut self, expression: &Expression<'a>) -> Read<'a, Form> {
        match &expression.node {
            Node::Sum(terms) => {
                let forms = terms.iter().map(|(_, term)| self.number(term)).collect::<Read<'a, Vec<_>>>()?;
                Ok(Form::sum(terms.iter().map(|(sign, _)| *sign).zip(&forms))?)
            }
            Node::Binary(operator, a, b) => {
                let (left, right) = (self.single(a)?, self.single(b)?);
                self.refuse_no_value(expression.text, operator, [left.as_constant(), right.as_constant()])?;
                let is_constant = matches!(right, Value::Number(Traced { reads: Reads::Nothing, .. }));
                require!(is_constant || *operator != "^", None, "a power must be a constant, and at least 0");
                let (left, right) = (self.read(a.text, left)?, self.read(b.text, right)?);
                self.binary(operator, left, right)
            }
            Node::Over(function, body, binders) if !matches!(*function, "all" | "some") => {
                self.sum_over(function, body, binders)
            }
            _ => self.condition(expression).map(|condition| self.truth(condition)),
        }
    }

    /// A division of constants that has no value is a slip, unless a binder is to blame.
    pub fn refuse_no_value(&self, at: &'a str, operator: &str, sides: [Option<i64>; 2]) -> Read<'a, ()> {
        let has_no_name = at.split("div").flat_map(str::chars).all(|letter| !letter.is_alphabetic());
        match (operator, sides) {
            ("*" | "^" | "xor", _) => {}
            (_, [_, Some(0)]) => require!(!has_no_name && !self.bound.is_empty(), at, "this divides by 0"),
            ("/", _) if self.has_fractions => {}
            ("/", [Some(left), Some(right)]) if left % right != 0 && (has_no_name || !self.is_instance) => {
                refuse!(at, "`{at}` is a fraction, not a whole number";
                    "`div` divides and rounds down; `fraction x` and `bag of fractions` hold fractions");
            }
            _ => {}
        }
        Ok(())
    }

    fn sum_over(
        &mut self,
        function: &'a str,
        body: &Expression<'a>,
        binders: &Binders<'a>,
    ) -> Read<'a, Form> {
        require!(matches!(function, "sum" | "count" | "product"), function, "`{function}` takes no `for`";
            "`sum`, `product`, `count`, `all` and `some` do");
        let is_product = function == "product";
        let is_counted = function != "count" || body.text == "1" || body.is_condition();
        let uncounted = || fault!(body.text, "`count` needs a condition here"; "write `count(a[i] > 0 for i in a)`, or `sum` to add up");
        if let Some(name) = self.over_bag(binders) {
            if !is_counted {
                return Err(uncounted());
            }
            return self.terms_over_bag(name, is_product, body, binders.condition.as_ref());
        }
        let mut terms = Vec::new();
        self.each(binders, &mut |compiler, filter| {
            let is_bit = |compiler: &mut Self| {
                let term = compiler.trace(|compiler| compiler.number(body))?.result;
                Ok::<_, Fault<'a>>(term.as_variable().is_some_and(|cell| compiler.is_bit(cell)))
            };
            if !is_counted && !is_bit(compiler)? {
                return Err(uncounted());
            }
            terms.push(compiler.filtered_term(is_product, body, filter)?);
            Ok(())
        })?;
        if is_product {
            terms
                .into_iter()
                .try_fold(Form::number(1), |product, term| self.operate(Operation::Times, product, term))
        } else {
            Ok(Form::sum(terms.iter().map(|term| (1, term)))?)
        }
    }

    /// A term of a sum or a product, which changes nothing where a filter fails.
    pub fn filtered_term(
        &mut self,
        is_product: bool,
        body: &Expression<'a>,
        filter: Condition,
    ) -> Read<'a, Form> {
        let neutral = i64::from(is_product);
        let term = self.only_if(&filter, |compiler| compiler.number(body))?.less(neutral)?;
        let counted = self.truth(filter);
        Ok(self.operate(Operation::Times, term, counted)?.less(-neutral)?)
    }

    /// A number that need have a value only where a condition holds.
    pub fn only_if(
        &mut self,
        condition: &Condition,
        work: impl FnOnce(&mut Self) -> Read<'a, Form>,
    ) -> Read<'a, Form> {
        let Traced { result, reads, needs } = self.trace(work)?;
        self.note(reads);
        self.need(Condition::any([Condition::all(needs), condition.negated()?]));
        Ok(result)
    }

    /// 1 where a condition holds, and else 0.
    pub fn truth(&mut self, condition: Condition) -> Form {
        if let Some(truth) = condition.as_constant() {
            return Form::number(truth.into());
        }
        // A bit is its own truth, which keeps a count of bits affine.
        if let Condition::Zero(Form { terms, constant: constant @ (0 | -1) }) = &condition
            && let &[(cell, 1)] = terms.as_slice()
            && self.is_bit(cell)
        {
            return Form { terms: vec![(cell, if *constant == 0 { -1 } else { 1 })], constant: constant + 1 };
        }
        self.local(Local::Truth(condition))
    }

    fn is_bit(&self, cell: u32) -> bool {
        self.domain(cell).span == Span::between(0, 1)
    }

    /// A value where no list is wanted. `y -1` is then a difference, and a set the member that is meant.
    pub fn single(&mut self, expression: &Expression<'a>) -> Read<'a, Value<'a>> {
        if let Node::List(items) = &expression.node
            && items.iter().skip(1).all(Expression::is_signed_term)
        {
            let sum = self.trace(|compiler| {
                let terms = items.iter().map(|item| compiler.number(item)).collect::<Read<'a, Vec<_>>>()?;
                Ok(Form::sum(terms.iter().map(|term| (1, term)))?)
            });
            return sum.map(Value::Number);
        }
        let value = self.value(expression)?;
        self.member_of(expression.text, value)
    }

    /// The value of an expression that must be one number.
    pub fn number(&mut self, expression: &Expression<'a>) -> Read<'a, Form> {
        let value = self.single(expression)?;
        self.read(expression.text, value)
    }

    pub fn read(&mut self, at: &'a str, value: Value<'a>) -> Read<'a, Form> {
        let help = match value {
            Value::Number(number) => {
                self.spend(number.result.terms.len() + number.needs.len())?;
                return Ok(self.adopt(number));
            }
            Value::Cell(cell) => {
                self.readable(at, cell)?;
                self.note(self.domain(cell).modulus.map_or(Reads::Other, Reads::Wrapping));
                return Ok(Form::variable(cell));
            }
            Value::Text(_) => format!("count a symbol with `count({at})`"),
            Value::List(_) | Value::Tuple(_) => {
                "give one value, with an operator between any two parts".to_owned()
            }
            _ => format!(
                "write `sum({at})`, pick a cell by its index, or put `all` or `some` before the condition"
            ),
        };
        refuse!(at, "`{at}` is {}, where a number is needed", value.kind(); "{help}")
    }

    /// Every number that a value stands for.
    pub fn numbers(&mut self, at: &'a str, value: &Value<'a>) -> Read<'a, Vec<Form>> {
        self.parts(value)?.into_iter().map(|part| self.read(at, part)).collect()
    }

    /// The value of an expression that must not depend on the position.
    pub fn constant(&mut self, expression: &Expression<'a>) -> Read<'a, i64> {
        let value = self.single(expression)?;
        self.integer(expression.text, value)
    }

    pub fn integer(&mut self, at: &'a str, value: Value<'a>) -> Read<'a, i64> {
        match self.trace(|compiler| compiler.read(at, value))? {
            Traced { reads: Reads::Nothing, needs, result } if needs.is_empty() => Ok(result.constant),
            Traced { reads: Reads::Nothing, .. } => Err(fault!(at, "`{at}` has no value").voiding()),
            _ if self.has_fractions && at.contains('/') => {
                refuse!(at, "`{at}` may be a fraction, where a whole constant is needed";
                "`div` divides and rounds down; over a bag of fractions, write `all(x > 1/2 for x in bag)`")
            }
            _ => Err(varying(at)),
        }
    }

    /// Every number that an expression stands for, which must not depend on the position.
    pub fn constants(&mut self, list: &Expression<'a>) -> Read<'a, Vec<i64>> {
        let value = self.value(list)?;
        self.parts(&value)?.into_iter().map(|part| self.integer(list.text, part)).collect()
    }

    /// The items of a list, with its ranges written out. If `downwards`, `3..1` is 3 2 1 and not empty.
    pub fn items(&mut self, expression: &Expression<'a>, downwards: bool) -> Read<'a, Vec<Value<'a>>> {
        let at = expression.text;
        match &expression.node {
            Node::RowEnd { .. } => Err(fraction(at)),
            Node::List(parts) => {
                let mut items = Vec::new();
                for part in parts {
                    items.extend(self.items(part, downwards)?);
                    limit(at, "the length of the list", items.len(), MAX_CELLS)?;
                }
                Ok(items)
            }
            Node::Range(low, high) => {
                let (first, last) = (self.constant(low)?, self.constant(high)?);
                let length =
                    if first <= last || downwards { first.abs_diff(last).saturating_add(1) } else { 0 };
                limit(at, "the length of the list", length.try_into().unwrap_or(usize::MAX), MAX_CELLS)?;
                self.spend(length as usize)?;
                let step = if first <= last { 1 } else { -1 };
                Ok((0..length as i64).map(|index| Value::number(first + step * index)).collect())
            }
            _ => Ok(match self.value(expression)? {
                Value::List(items) => items.to_vec(),
                value => vec![self.gathered(value)?],
            }),
        }
    }

    /// The values in a list for cells. A `/` ends a row of a grid of so many columns, or has spaces around it.
    pub fn rows(&mut self, list: &Expression<'a>, columns: Option<usize>) -> Read<'a, Vec<Value<'a>>> {
        let mut values = Vec::new();
        for part in if let Node::List(parts) = &list.node { parts } else { std::slice::from_ref(list) } {
            match part.node {
                Node::RowEnd { spaced } if spaced || columns.is_some_and(|row| values.len() % row == 0) => {}
                _ => {
                    let items = Value::List(self.items(part, true)?.into());
                    values.extend(self.parts(&items)?);
                }
            }
        }
        Ok(values)
    }

    /// One value for each of so many cells: a list of that length, or one value for all.
    pub fn values_for(
        &mut self,
        cells: usize,
        columns: Option<usize>,
        list: &Expression<'a>,
    ) -> Read<'a, Vec<Value<'a>>> {
        require!(cells == 1 || columns != Some(1) || !matches!(list.node, Node::Binary("/", ..)), list.text,
            "this `/` may divide, or end a row"; "leave it out between rows, or put a quotient in brackets");
        let values = match list.node {
            Node::List(_) if cells == 1 => vec![self.single(list)?],
            Node::List(_) => self.rows(list, columns)?,
            _ => match self.value(list)? {
                single @ (Value::Number(_) | Value::Cell(_)) => {
                    self.spend(cells).map(|()| vec![single; cells])?
                }
                several => self.parts(&several)?,
            },
        };
        require!(values.len() == cells, list.text, "there are {} values for {cells} cells", values.len();
            "give one value for each cell, or one for all; `1 -1` is two values, and `1 - 1` is one");
        Ok(values)
    }

    fn indexed(&mut self, at: &'a str, name: &'a str, indices: &[Expression<'a>]) -> Read<'a, Value<'a>> {
        let mut axes = Vec::new();
        for index in self.values(indices)? {
            if let Value::Tuple(members) = index { axes.extend(members.to_vec()) } else { axes.push(index) }
        }
        let mut places: Vec<Vec<i64>> = vec![Vec::new()];
        for axis in &axes {
            let mut options = Vec::new();
            for option in if let Value::List(items) = axis { items } else { std::slice::from_ref(axis) } {
                require!(!matches!(option, Value::Cell(_) | Value::Number(Traced { reads: Reads::Other | Reads::Wrapping(_), .. })),
                    at, "an index cannot depend on the position";
                    "bind it and compare, as in `for i in {name} if i = p: {name}[i] += 1`");
                options.push(self.integer(at, option.clone())?);
            }
            self.spend(places.len().saturating_mul(options.len()).saturating_sub(1))?;
            let longer =
                places.iter().flat_map(|place| options.iter().map(|&index| [&**place, &[index]].concat()));
            places = longer.collect();
        }
        if let ([place], "board", World::Plane) = (places.as_slice(), name, self.system.world)
            && let &[row, column] = place.as_slice()
        {
            return Ok(Value::varying(self.measure(Measure::At(row, column))));
        }
        let whole = self.known(name).ok_or_else(|| self.unknown(name))?;
        let mut cells = Vec::new();
        for place in &places {
            let found = match (whole, self.array(whole), place.as_slice()) {
                (_, Some(array), &[index]) if !array.is_grid() => array.at(0, index),
                (_, Some(array), &[row, column]) if array.is_grid() => array.at(row, column),
                (Value::Set(cells), _, &[index]) => {
                    usize::try_from(index).ok().and_then(|at| cells.get(at).copied())
                }
                (Value::Array(_) | Value::Set(_), ..) => {
                    refuse!(at, "`{name}` does not take {} indices", place.len();
                    "a row or a ring takes one, and a grid two: `g[row, column]`")
                }
                _ => refuse!(at, "`{name}` is {}, and takes no index", whole.kind()),
            };
            let off = || fault!(at, "`{name}` has no cell at {place:?}"; "indices count from 0").voiding();
            cells.push(found.ok_or_else(off)?);
        }
        let is_slice = axes.iter().any(|axis| matches!(axis, Value::List(_)));
        Ok(if let (&[only], false) = (&*cells, is_slice) {
            Value::Cell(only)
        } else {
            Value::Set(cells.into())
        })
    }

    pub fn binary(&mut self, operator: &str, left: Form, right: Form) -> Read<'a, Form> {
        if !matches!(operator, "*" | "^" | "xor") {
            self.need(Condition::zero(right.clone()).negated()?);
        }
        match operator {
            "*" => self.operate(Operation::Times, left, right),
            "xor" => self.operate(Operation::Xor, left, right),
            "/" if self.has_fractions && !divides(&right, &left) => {
                // A fraction is no constant, so it is never taken for a size or an index.
                self.note(Reads::Other);
                Ok(self.local(Local::Result(Operation::Ratio, left, right)))
            }
            "div" => self.operate(Operation::Quotient, left, right),
            "/" => {
                let quotient = self.operate(Operation::Quotient, left.clone(), right.clone())?;
                let product = self.operate(Operation::Times, quotient.clone(), right)?;
                self.need(Condition::zero(left.plus(-1, &product)?));
                Ok(quotient)
            }
            "^" => {
                require!(right.constant >= 0, None, "a power must be a constant, and at least 0");
                self.spend(usize::try_from(right.constant).unwrap_or(usize::MAX))?;
                (0..right.constant)
                    .try_fold(Form::number(1), |power, _| self.operate(Operation::Times, power, left.clone()))
            }
            _ => self.operate(Operation::Remainder, left, right),
        }
    }

    pub fn operate(&mut self, operation: Operation, left: Form, right: Form) -> Read<'a, Form> {
        if self.has_fractions
            && matches!(
                operation,
                Operation::Gcd
                    | Operation::Lcm
                    | Operation::Xor
                    | Operation::DigitSum
                    | Operation::Multiplicity
            )
        {
            for side in [&left, &right] {
                let part = self.operate(Operation::Remainder, side.clone(), Form::number(1))?;
                self.need(Condition::zero(part));
            }
        }
        Ok(match (operation, left.as_number(), right.as_number()) {
            (_, Some(left), Some(right)) => Form::of(Vec::new(), operation.apply(left, right)?)?,
            (Operation::Times, Some(factor), _) => right.times(factor)?,
            (Operation::Times, _, Some(factor)) => left.times(factor)?,
            _ => {
                self.spend(8)?;
                let local = Local::Result(operation, left, right);
                self.locals.pop_if(|last| *last == local);
                self.local(local)
            }
        })
    }
}

/// Whether both are numbers, and their quotient is no fraction.
fn divides(divisor: &Form, whole: &Form) -> bool {
    whole
        .as_number()
        .zip(divisor.as_number())
        .is_some_and(|(whole, divisor)| divisor == 0 || whole % divisor == 0)
}

pub(super) fn varying(at: &str) -> Fault<'_> {
    fault!(at, "`{at}` depends on the position, where a constant is needed";
        "use numbers, parameters and the names of binders")
}

fn fraction(at: &str) -> Fault<'_> {
    fault!(at, "`{at}` reads as a fraction, and this list holds whole numbers";
        "fractions go in a `bag of fractions` or a `row 3 of fraction`; put an exact quotient in brackets")
}
