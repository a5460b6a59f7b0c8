//! Conditions.

use super::scope::{Compiler, Member, Reads, Traced, Value, unless_void};
use crate::syntax::{Expression, Node, Read};
use crate::{Condition, Form, Local, Measure, Operation, TooLarge};

impl<'a> Compiler<'a> {
    pub fn condition(&mut self, expression: &Expression<'a>) -> Read<'a, Condition> {
        Ok(self.condition_and_constancy(expression)?.0)
    }

    pub fn condition_and_constancy(&mut self, expression: &Expression<'a>) -> Read<'a, (Condition, bool)> {
        self.decided(|compiler| compiler.claim(expression)).map_err(|fault| fault.within(expression.text))
    }

    /// A condition that is false where a number in it has no value, and whether it is a constant.
    pub fn decided(
        &mut self,
        work: impl FnOnce(&mut Self) -> Read<'a, Condition>,
    ) -> Read<'a, (Condition, bool)> {
        let Traced { result, reads, needs } = self.trace(work)?;
        if reads != Reads::Nothing {
            self.note(Reads::Other);
        }
        let condition =
            if needs.is_empty() { result } else { Condition::all(needs.into_iter().chain([result])) };
        Ok((condition, reads == Reads::Nothing))
    }

    fn claim(&mut self, &Expression { text: at, ref node }: &Expression<'a>) -> Read<'a, Condition> {
        self.spend(1)?;
        Ok(match node {
            Node::Tuple(members) if members.len() == 1 => self.joined(true, members)?,
            Node::Join(every, parts) => self.joined(*every, parts)?,
            Node::Prefix("not", inner) => self.condition(inner)?.negated()?,
            Node::Prefix("no", inner) => self.quantified("some", inner)?.negated()?,
            Node::Prefix(word @ ("all" | "some"), inner) => self.quantified(word, inner)?,
            Node::Prefix("all equal", inner) => self.all_equal(inner)?,
            Node::Prefix("all different", inner) => self.all_different(inner)?,
            Node::Name if at == "stuck" && self.known(at).is_none() => {
                if !self.is_question {
                    return Err(self.unknown(at));
                }
                self.is_so(Measure::Stuck)?
            }
            Node::Prefix(world, inner) => self.position(world, inner)?,
            Node::Call(word @ ("all" | "some"), arguments) if let [inner] = arguments.as_slice() => {
                self.quantified(word, inner)?
            }
            Node::Over(word @ ("all" | "some"), body, binders) if let Some(name) = self.over_bag(binders) => {
                self.quantified_over_bag(name, *word == "all", body, binders.condition.as_ref())?
            }
            Node::Over(word @ ("all" | "some"), body, binders) => {
                let (every, mut parts) = (*word == "all", Vec::new());
                self.each(binders, &mut |compiler, filter| {
                    parts.push(filtered(every, filter, compiler.condition(body)?)?);
                    Ok(())
                })?;
                Condition::joined(parts, every)
            }
            Node::Compare(first, rest) => {
                let lefts = [&**first].into_iter().chain(rest.iter().map(|(_, right)| right));
                let links = lefts.zip(rest).map(|(left, (sign, right))| self.comparison(left, sign, right));
                Condition::all(links.collect::<Read<'a, Vec<_>>>()?)
            }
            Node::Congruent(sign, left, right, modulus) => {
                let left = self.number(left)?;
                let same = self.congruence(vec![left], right, modulus)?;
                if *sign == "=" { same } else { same.negated()? }
            }
            _ => {
                refuse!(at, "`{at}` is a value, where a condition is needed"; "compare it, as in `{at} = 0`")
            }
        })
    }

    /// Once a constant part settles the whole, later parts do not count.
    fn joined(&mut self, every: bool, parts: &[Expression<'a>]) -> Read<'a, Condition> {
        let (mut conditions, mut parts) = (Vec::new(), parts.iter());
        while let Some(part) = parts.next() {
            let (condition, is_constant) = self.condition_and_constancy(part)?;
            if is_constant && condition.as_constant() == Some(!every) {
                // They may still name the set whose members are meant.
                if self.member.is_some() {
                    parts.try_for_each(|part| unless_void(self.condition(part)).map(drop))?;
                }
                self.reads = Reads::Nothing;
                return Ok(condition);
            }
            conditions.push(condition);
        }
        Ok(Condition::joined(conditions, every))
    }

    pub fn quantified(&mut self, word: &str, inner: &Expression<'a>) -> Read<'a, Condition> {
        let every = word == "all";
        if let Some(count) = self.bag_count(inner)? {
            let least = if every { self.size() } else { Form::number(1) };
            return Ok(Condition::not_negative(count.plus(-1, &least)?));
        }
        let members = self.for_members(inner)?.into_iter();
        let parts = members.map(|(chosen, condition)| filtered(every, chosen, condition));
        Ok(Condition::joined(parts.collect::<Result<Vec<_>, _>>()?, every))
    }

    /// For each member of the sets that a condition names: that it is in a chosen subset, and the condition.
    pub fn for_members(&mut self, inner: &Expression<'a>) -> Read<'a, Vec<(Condition, Condition)>> {
        self.note(Reads::Other);
        let mut conditions = Vec::new();
        loop {
            let index = conditions.len();
            let outer = self.member.replace(Member { index, of: None });
            let condition = self.condition(inner);
            let member = std::mem::replace(&mut self.member, outer);
            let (condition, Some((size, first))) = (condition?, member.and_then(|member| member.of)) else {
                refuse!(inner.text, "this names no array or set of cells to run over";
                    "write `all a = 1`, or `all(a[i] = i for i in a)`")
            };
            let chosen = first
                .map_or(Ok(Condition::constant(true)), |first| Condition::is(first + index as u32, 1))?;
            conditions.extend((index < size).then_some((chosen, condition)));
            if conditions.len() >= size {
                return Ok(conditions);
            }
        }
    }

    /// Within `all`, `some` or `count`, the member of a set that is meant.
    pub fn member_of(&mut self, at: &'a str, value: Value<'a>) -> Read<'a, Value<'a>> {
        let Some(Member { index, of }) = self.member else { return Ok(value) };
        let (cell, size, first) = match (&value, self.array(&value)) {
            (Value::Set(cells), _) => (cells.get(index).copied(), cells.len(), None),
            (Value::Subset(cells, first), _) => (cells.get(index).copied(), cells.len(), Some(*first)),
            (_, Some(array)) => (array.numbers().nth(index), array.numbers().len(), None),
            _ => return Ok(value),
        };
        if let Some((other, other_first)) = of {
            require!(
                first == other_first,
                at,
                "one of too many subsets to list cannot be compared with a set"
            );
            require!(size == other, at, "`{at}` has {size} cells, and what it is compared with has {other}");
        }
        self.member = Some(Member { index, of: Some((size, first)) });
        Ok(cell.map_or(Value::varying(Form::default()), Value::Cell))
    }

    fn all_equal(&mut self, inner: &Expression<'a>) -> Read<'a, Condition> {
        if self.is_whole("bag", inner) {
            return self.is_so(Measure::AllEqual);
        }
        let value = self.value(inner)?;
        let numbers = self.numbers(inner.text, &value)?;
        let pairs = numbers.iter().take(1).flat_map(|first| numbers.iter().map(|other| same(other, first)));
        Ok(Condition::all(pairs.collect::<Result<Vec<_>, _>>()?))
    }

    fn all_different(&mut self, inner: &Expression<'a>) -> Read<'a, Condition> {
        if self.is_whole("bag", inner) {
            return self.is_so(Measure::AllDifferent);
        }
        let value = self.value(inner)?;
        let numbers = self.numbers(inner.text, &value)?;
        self.spend(numbers.len().saturating_pow(2))?;
        let pairs = numbers
            .iter()
            .enumerate()
            .flat_map(|(place, one)| numbers.iter().skip(place + 1).map(|other| same(one, other)?.negated()));
        Ok(Condition::all(pairs.collect::<Result<Vec<_>, _>>()?))
    }

    /// `<`, `<=`, `>` or `>=`. Fractions are compared through a whole number, so that it can be negated.
    pub fn ordered(&mut self, left: &Form, sign: &str, right: &Form) -> Read<'a, Condition> {
        let (greater, lesser) = if sign.starts_with('<') { (right, left) } else { (left, right) };
        let mut excess = greater.plus(-1, lesser)?;
        if self.has_fractions && excess.as_number().is_none() {
            excess = self.local(Local::Result(Operation::Compare, greater.clone(), lesser.clone()));
        }
        Ok(Condition::not_negative(excess.less(i64::from(!sign.ends_with('=')))?))
    }

    fn comparison(
        &mut self,
        left: &Expression<'a>,
        sign: &str,
        right: &Expression<'a>,
    ) -> Read<'a, Condition> {
        let is_world = matches!(left.text, "word" | "bag" | "board")
            && (self.known(left.text).is_none()
                || (left.text == "board" && matches!(right.node, Node::Text(_))));
        Ok(match (sign, &right.node) {
            ("!=", _) => self.comparison(left, "=", right)?.negated()?,
            ("not in", _) => self.comparison(left, "in", right)?.negated()?,
            ("=", _) if is_world && self.member.is_none() => self.position(left.text, right)?,
            ("=", _) => self.equality(left, right)?,
            ("in", Node::Range(low, high)) => {
                let (number, low, high) = (self.number(left)?, self.number(low)?, self.number(high)?);
                Condition::all([self.ordered(&low, "<=", &number)?, self.ordered(&number, "<=", &high)?])
            }
            ("in", _) => {
                let (value, list) = (self.single(left)?, self.value(right)?);
                self.read(left.text, value.clone())?;
                let options = self.parts(&list)?.into_iter();
                let each = options.map(|option| self.equal([left.text, right.text], [value.clone(), option]));
                Condition::any(each.collect::<Read<'a, Vec<_>>>()?)
            }
            _ => {
                let (left, right) = (self.number(left)?, self.number(right)?);
                self.ordered(&left, sign, &right)?
            }
        })
    }

    fn equality(&mut self, left: &Expression<'a>, right: &Expression<'a>) -> Read<'a, Condition> {
        if let Node::Binary("mod", residue, _) = &right.node {
            self.refuse_letters_unless(matches!(residue.node, Node::Number(_)), right.text)?;
        }
        let value = self.single(left)?;
        let is_constant =
            |value: &Value<'a>| matches!(value, Value::Number(Traced { reads: Reads::Nothing, .. }));
        match (&value, &right.node) {
            (_, Node::Text(symbol)) => self.shows(right.text, &value, symbol),
            // `x = 1 mod 3` is a congruence, as it is on a blackboard.
            (_, Node::Binary("mod", residue, modulus))
                if is_constant(&self.single(residue)?)
                    && (!is_constant(&value) || residue.text.parse::<i64>().is_ok()) =>
            {
                let numbers = self.numbers(left.text, &value)?;
                self.congruence(numbers, residue, modulus)
            }
            (Value::Array(_) | Value::Set(_) | Value::Tuple(_), _) => {
                self.same_values(left.text, &value, right)
            }
            _ => {
                let other = self.single(right)?;
                self.equal([left.text, right.text], [value, other])
            }
        }
    }

    pub fn same_values(
        &mut self,
        at: &'a str,
        left: &Value<'a>,
        right: &Expression<'a>,
    ) -> Read<'a, Condition> {
        let (columns, left) = (self.columns(left), self.parts(left)?);
        let values = self.values_for(left.len(), columns, right)?;
        let each = left.into_iter().zip(values).map(|pair| self.equal([at, right.text], pair.into()));
        Ok(Condition::all(each.collect::<Read<'a, Vec<_>>>()?))
    }

    /// The width of a value that is a grid.
    pub fn columns(&self, value: &Value<'a>) -> Option<usize> {
        self.array(value).filter(|array| array.is_grid()).map(|array| array.columns)
    }

    /// That two numbers are equal. If one is a cell that wraps, so does one that reads only such cells.
    fn equal(&mut self, at: [&'a str; 2], [left, right]: [Value<'a>; 2]) -> Read<'a, Condition> {
        let wraps =
            |side: &Value<'a>| matches!(side, Value::Cell(cell) if self.domain(*cell).modulus.is_some());
        let (cell, other, at) =
            if !wraps(&left) && wraps(&right) { (right, left, [at[1], at[0]]) } else { (left, right, at) };
        let wraps = wraps(&cell) && !matches!(other, Value::Cell(_));
        let both = self.trace(|compiler| Ok((compiler.read(at[0], cell)?, compiler.read(at[1], other)?)))?;
        let (reads, (cell, mut other)) = (both.reads, self.adopt(both));
        self.refuse_letters_unless(!wraps || reads != Reads::Other, at[1])?;
        if let (Reads::Wrapping(modulus), true) = (reads, wraps) {
            other = self.operate(Operation::Remainder, other, Form::number(modulus))?;
        }
        Ok(same(&cell, &other)?)
    }

    /// That some numbers are all congruent to a residue.
    fn congruence(
        &mut self,
        numbers: Vec<Form>,
        residue: &Expression<'a>,
        modulus: &Expression<'a>,
    ) -> Read<'a, Condition> {
        let (mut parts, residue, divisor) = (Vec::new(), self.single(residue)?, self.single(modulus)?);
        self.refuse_no_value(modulus.text, "mod", [None, divisor.as_constant()])?;
        for number in numbers {
            let difference = number.plus(-1, &self.read(modulus.text, residue.clone())?)?;
            let divisor = self.read(modulus.text, divisor.clone())?;
            parts.push(Condition::zero(self.binary("mod", difference, divisor)?));
        }
        Ok(Condition::all(parts))
    }
}

/// One instance within `all` if `every`, and else within `some`.
fn filtered(every: bool, filter: Condition, condition: Condition) -> Result<Condition, TooLarge> {
    Ok(Condition::joined([if every { filter.negated()? } else { filter }, condition], !every))
}

fn same(left: &Form, right: &Form) -> Result<Condition, TooLarge> {
    Ok(Condition::zero(left.plus(-1, right)?))
}
