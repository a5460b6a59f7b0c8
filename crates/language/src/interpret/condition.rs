//! Conditions. Each is 1 or 0: a comparison with a number that has no value is false.

use std::collections::BTreeSet;

use super::value::{Number, Reads, Value};
use super::{Interpreter, Run, Stop, allowed};
use crate::Exact;
use crate::syntax::{Binders, Expression, Node};

const TRUE: Number = Number { value: Some(Exact::ONE), reads: Reads::Nothing };
const FALSE: Number = Number { value: Some(Exact::ZERO), reads: Reads::Nothing };

fn not(truth: Number) -> Run<Number> {
    TRUE.apply("-", truth)
}

/// Whether all of some truths hold if `every`, and else whether one does.
fn join(every: bool, truths: impl IntoIterator<Item = Number>) -> Run<Number> {
    if every { TRUE.fold("and", truths) } else { FALSE.fold("or", truths) }
}

/// A truth that has a value, and is no longer taken for a cell.
pub(super) fn decided(truth: Number) -> Number {
    if truth.is_constant() { Number::constant(truth.is_true()) } else { Number::varying(truth.is_true()) }
}

impl<'a> Interpreter<'a> {
    pub(super) fn condition(&mut self, expression: &Expression<'a>) -> Run<Number> {
        self.spend(1)?;
        let truth = match &expression.node {
            Node::Tuple(inside) => self.joined(true, inside)?,
            Node::Join(every, parts) => self.joined(*every, parts)?,
            Node::Prefix("not", inner) => not(self.condition(inner)?)?,
            Node::Prefix("no", inner) => not(self.quantified("some", inner)?)?,
            Node::Prefix(word @ ("all" | "some"), inner) => self.quantified(word, inner)?,
            Node::Call(word, inner) => self.quantified(word, inner.first().ok_or(Stop::Meaningless)?)?,
            Node::Prefix("all equal", inner) => {
                let list = [self.value(inner)?];
                let numbers = self.numbers(&list)?;
                let same = numbers.iter().zip(numbers.iter().cycle().skip(1)).map(|(a, b)| a.apply("=", b));
                let empty = if list == [Value::Contents] { Number::varying(1) } else { TRUE };
                empty.fold("and", same.collect::<Run<Vec<_>>>()?)?
            }
            Node::Prefix("all different", inner) => {
                let list = [self.value(inner)?];
                let numbers = self.numbers(&list)?;
                let values: BTreeSet<_> = numbers.iter().map(|number| &number.value).collect();
                let different = Exact::from(values.len() == numbers.len());
                let truth = if list == [Value::Contents] {
                    Number::varying(different)
                } else {
                    Number::constant(different)
                };
                truth.fold("and", numbers.iter().flat_map(|number| number.apply("=", number)))?
            }
            Node::Name if expression.text == "stuck" => self.stuck()?,
            Node::Prefix(keyword, written) => self.is_written(keyword, written)?,
            Node::Over(word, body, binders) => {
                let every = *word == "all";
                let mut truths = vec![self.before_any(Number::constant(every), binders)];
                self.each(binders, &mut |this, filter| {
                    let filter = if every { not(filter)? } else { filter };
                    truths.push(join(!every, [filter, this.condition(body)?])?);
                    Ok(())
                })?;
                join(every, truths)?
            }
            Node::Compare(first, rest) => {
                let (mut left, mut truth) = (&**first, TRUE);
                for (sign, right) in rest {
                    truth = truth.apply("and", self.comparison(left, sign, right)?)?;
                    left = right;
                }
                truth
            }
            Node::Congruent(sign, left, right, modulus) => {
                let same = congruent(self.number(left)?, self.number(right)?, self.number(modulus)?)?;
                if *sign == "=" { same } else { not(same)? }
            }
            _ => return Err(Stop::Meaningless),
        };
        Ok(decided(truth))
    }

    /// A constant part that settles the whole makes it a constant, and the later parts do not count.
    fn joined(&mut self, every: bool, parts: &[Expression<'a>]) -> Run<Number> {
        let (settled, mut truths) = (Number::constant(!every), Vec::new());
        for part in parts {
            if truths.last() != Some(&settled) {
                truths.push(self.condition(part)?);
            } else if self.member.is_some() {
                // They may still name the set whose members are meant.
                allowed(self.condition(part))?;
            }
        }
        if truths.last() == Some(&settled) { Ok(settled) } else { join(every, truths) }
    }

    fn quantified(&mut self, word: &str, inner: &Expression<'a>) -> Run<Number> {
        Ok(Number::varying(join(word == "all", self.for_members(inner)?)?.is_true()))
    }

    /// The truth of a condition for each member of the sets that it names.
    pub(super) fn for_members(&mut self, inner: &Expression<'a>) -> Run<Vec<Number>> {
        let mut truths = Vec::new();
        loop {
            let outer = self.member.replace((truths.len(), None));
            let truth = self.condition(inner);
            let member = std::mem::replace(&mut self.member, outer);
            truths.push(truth?);
            let size = member.and_then(|(_, size)| size).ok_or(Stop::Meaningless)?;
            if truths.len() >= size {
                truths.truncate(size);
                return Ok(truths);
            }
        }
    }

    /// Within `all`, `some` or `count`, the member of a set that is meant.
    pub(super) fn member_of(&mut self, value: Value<'a>) -> Run<Value<'a>> {
        let Some((index, _)) = self.member else { return Ok(value) };
        let of = |cells: &[usize]| (cells.get(index).copied().map(Value::Cell), cells.len());
        let (member, size) = match &value {
            Value::Set(cells) => of(cells),
            Value::Array(array) => of(&self.array(*array)?.cells),
            Value::Contents => {
                let bag = self.contents();
                (bag.get(index).cloned().map(Number::varying).map(Value::Number), bag.len())
            }
            _ => return Ok(value),
        };
        self.member = Some((index, Some(size)));
        // The condition is tried once even on an empty set, to learn its size, and that truth is dropped.
        Ok(member.unwrap_or(Value::Number(Number::varying(0))))
    }

    /// Whether the board, the word, the bag or the tokens are as written.
    fn is_written(&mut self, keyword: &str, written: &Expression<'a>) -> Run<Number> {
        match keyword {
            "tokens" => {
                let tokens = self.declared.get(keyword).cloned().ok_or(Stop::Meaningless)?;
                self.equal_in_turn(tokens, written)
            }
            "board" => self.looks_like(written).map(Number::varying),
            "word" => Ok(Number::varying(super::code_points(self.text(written)?) == self.position.word)),
            _ => Ok(Number::varying(self.bag(written, &Binders::default())? == self.position.bag)),
        }
    }

    fn comparison(&mut self, left: &Expression<'a>, sign: &str, right: &Expression<'a>) -> Run<Number> {
        let is_drawing = left.text == "board" && matches!(right.node, Node::Text(_));
        let is_world = matches!(left.text, "board" | "word" | "bag") && self.known(left.text).is_none();
        match (sign, &right.node) {
            ("!=", _) => not(self.comparison(left, "=", right)?),
            ("not in", _) => not(self.comparison(left, "in", right)?),
            ("=", _) if self.member.is_none() && (is_drawing || is_world) => {
                self.is_written(left.text, right)
            }
            ("=", _) => self.equality(left, right),
            ("in", Node::Range(low, high)) => {
                let (number, low, high) = (self.number(left)?, self.number(low)?, self.number(high)?);
                low.apply("<=", &number)?.apply("and", number.apply("<=", high)?)
            }
            ("in", _) => {
                let (value, list) = (self.single(left)?, self.value(right)?);
                let none = self.read(&value)?.apply("*", FALSE)?;
                let options = self.parts(&[list])?;
                options.iter().try_fold(none, |truth, option| truth.apply("or", self.equal(&value, option)?))
            }
            _ => self.number(left)?.apply(sign, self.number(right)?),
        }
    }

    fn equality(&mut self, left: &Expression<'a>, right: &Expression<'a>) -> Run<Number> {
        let value = self.single(left)?;
        if let Node::Binary("mod", written, modulus) = &right.node {
            // `x = 1 mod 3` is a congruence, as it is on a blackboard.
            let (residue, modulus) = (self.number(written)?, self.number(modulus)?);
            let is_constant = matches!(value, Value::Number(ref number) if number.is_constant());
            if residue.is_constant() && (!is_constant || written.text.parse::<i64>().is_ok()) {
                let each = self
                    .numbers(&[value])?
                    .into_iter()
                    .map(|left| congruent(left, residue.clone(), modulus.clone()));
                return join(true, each.collect::<Run<Vec<_>>>()?);
            }
        }
        match (&value, &right.node) {
            (Value::Text(text), Node::Text(other)) => Ok(Number::constant(text == other)),
            (_, Node::Text(symbol)) => self.read(&value)?.apply("=", Number::constant(self.symbol(symbol)?)),
            (Value::Number(_) | Value::Cell(_), _) => {
                let other = self.single(right)?;
                self.equal(&value, &other)
            }
            _ => self.equal_in_turn(value, right),
        }
    }

    fn equal_in_turn(&mut self, left: Value<'a>, right: &Expression<'a>) -> Run<Number> {
        let left = self.parts(&[left])?;
        let right = self.values_for(left.len(), right)?;
        left.iter().zip(&right).try_fold(TRUE, |truth, (a, b)| truth.apply("and", self.equal(a, b)?))
    }

    /// What a cell that wraps is said to equal wraps too, if it reads only cells of that modulus.
    fn equal(&self, left: &Value<'a>, right: &Value<'a>) -> Run<Number> {
        let (a, b) = (self.read(left)?, self.read(right)?);
        let has_cell = |modulus| {
            [left, right]
                .iter()
                .any(|side| matches!(side, Value::Cell(cell) if self.modulus(*cell) == modulus))
        };
        match a.apply("=", &b)?.reads {
            Reads::Wrapping(modulus) if has_cell(Some(modulus)) => congruent(a, b, Number::constant(modulus)),
            _ => a.apply("=", b),
        }
    }
}

fn congruent(left: Number, right: Number, modulus: Number) -> Run<Number> {
    left.apply("-", right)?.apply("mod", modulus)?.apply("=", FALSE)
}
