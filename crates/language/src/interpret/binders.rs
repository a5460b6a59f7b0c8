//! What binders run over.

use super::condition::decided;
use super::value::{Number, Value};
use super::{Interpreter, Run, Stop, allowed};
use crate::syntax::{Binder, Binders, Expression, Node};

/// Is called with every name bound, and with the truth of the `if`.
type Body<'a, 'b> = &'b mut dyn FnMut(&mut Interpreter<'a>, Number) -> Run<()>;

/// The names that take each value together: all at once, or one by one if the values are plain numbers.
pub(super) fn groups<'n, 'a>(names: &'n [&'a str], values: &[Value<'a>]) -> Vec<&'n [&'a str]> {
    let are_numbers = values.iter().all(|value| matches!(value, Value::Number(_)));
    if are_numbers { names.chunks(1).collect() } else { vec![names] }
}

/// The part of a value for each of so many names.
pub(super) fn spread<'a>(names: usize, value: &Value<'a>) -> Vec<Value<'a>> {
    match value {
        Value::Tuple(members) if names > 1 => members.to_vec(),
        Value::Set(cells) if names > 1 => cells.iter().copied().map(Value::Cell).collect(),
        _ => vec![value.clone()],
    }
}

/// Whether every number in a value has a value.
pub(super) fn exists(value: &Value<'_>) -> Run<Number> {
    match value {
        Value::Number(number) => Ok(decided(number.apply("=", number)?)),
        Value::Tuple(members) | Value::List(members) => {
            members.iter().try_fold(Number::constant(1), |all, member| all.apply("and", exists(member)?))
        }
        _ => Ok(Number::constant(1)),
    }
}

impl<'a> Interpreter<'a> {
    /// Runs `body` on each instance within an expression or a `start`, but for those that a constant rules out.
    pub(super) fn each(&mut self, binders: &Binders<'a>, body: Body<'a, '_>) -> Run<()> {
        self.nest(&binders.each, false, Number::constant(1), &mut |this, exists| {
            let filter = binders.condition.as_ref().map(|condition| this.condition(condition)).transpose()?;
            if filter == Some(Number::constant(0)) { Ok(()) } else { body(this, exists.fold("and", filter)?) }
        })
    }

    pub(super) fn nest(
        &mut self,
        binders: &[Binder<'a>],
        of_move: bool,
        filter: Number,
        body: Body<'a, '_>,
    ) -> Run<()> {
        let Some(((names, over), inner)) = binders.split_first() else { return body(self, filter) };
        let values = self.listed(names.len(), over, of_move)?;
        self.bind(&groups(names, &values), &values, filter, &mut |this, filter| {
            this.nest(inner, of_move, filter, body)
        })
    }

    fn bind(
        &mut self,
        groups: &[&[&'a str]],
        values: &[Value<'a>],
        filter: Number,
        body: Body<'a, '_>,
    ) -> Run<()> {
        let Some((names, later)) = groups.split_first() else { return body(self, filter) };
        for value in values {
            self.spend(1)?;
            let (outer, exists) = (self.bound.len(), exists(value)?);
            if exists != Number::constant(0) {
                self.bound.extend(names.iter().copied().zip(spread(names.len(), value)));
                let result = self.bind(later, values, filter.apply("and", exists)?, body);
                self.bound.truncate(outer);
                result?;
            }
        }
        Ok(())
    }

    /// The values of a binder. That of a move leaves out a part with an index off its array.
    pub(super) fn listed(
        &mut self,
        names: usize,
        over: &[Expression<'a>],
        of_move: bool,
    ) -> Run<Vec<Value<'a>>> {
        let mut values = Vec::new();
        for part in over {
            match allowed(self.part(part, over.len() == 1))? {
                Some(more) => values.extend(more),
                None if of_move => {}
                None => return Err(Stop::NotAllowed),
            }
        }
        // Brackets may also go around a whole list, as in `for k in (1, 2)`.
        if let ([Value::Tuple(members)], [Expression { node: Node::Tuple(_), .. }]) =
            (values.as_slice(), over)
            && (names == 1 || members.iter().all(|member| matches!(member, Value::Tuple(_))))
        {
            return Ok(members.to_vec());
        }
        Ok(values)
    }

    /// An array stands for its indices, and a set for its cells, only when it is `alone`.
    fn part(&mut self, part: &Expression<'a>, alone: bool) -> Run<Vec<Value<'a>>> {
        if matches!(part.node, Node::List(_) | Node::Range(..)) {
            return self.items(part, false);
        }
        Ok(match self.value(part)? {
            Value::List(items) => items.to_vec(),
            set @ (Value::Set(_) | Value::Contents) if alone => self.parts(&[set])?,
            Value::Array(index) if alone => {
                let array = self.array(index)?;
                let index = |&(row, column): &(i64, i64)| match array.is_grid() {
                    true => Value::Tuple([row, column].map(Value::constant).into()),
                    false => Value::constant(column),
                };
                array.places.iter().map(index).collect()
            }
            value => vec![value],
        })
    }
}
