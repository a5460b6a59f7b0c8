//! Giving binders each of their values in turn.

use super::scope::{Compiler, Value, fits};
use crate::syntax::{Binders, Expression, Fault, Node, Read};
use crate::{Condition, Form, Local, MAX_EXPANSION, MAX_MOVES, Shape};

/// Is called with every name bound, and with the `if`.
type Body<'a, 'b> = &'b mut dyn FnMut(&mut Compiler<'a>, Condition) -> Read<'a, ()>;

type Binder<'a> = (Vec<&'a str>, Vec<Expression<'a>>);

/// One walk through the values of some binders.
struct Walk<'a, 'b> {
    condition: Option<&'b Expression<'a>>,
    body: Body<'a, 'b>,
    /// Whether each call of the body makes a move, and not a part of one expression.
    makes_moves: bool,
    /// The last fault that ruled out an instance.
    voided: Option<Fault<'a>>,
}

impl<'a> Compiler<'a> {
    /// Runs `body` on each instance within an expression, or within a `start`.
    pub fn each(&mut self, binders: &Binders<'a>, body: Body<'a, '_>) -> Read<'a, ()> {
        let mut walk = Walk { condition: binders.condition.as_ref(), body, makes_moves: false, voided: None };
        self.walk(&binders.each, 1, &mut walk)
    }

    /// Runs `body` on each instance of a move. Returns the last fault that ruled one out.
    pub fn each_move(&mut self, binders: &Binders<'a>, body: Body<'a, '_>) -> Read<'a, Option<Fault<'a>>> {
        let mut walk = Walk { condition: binders.condition.as_ref(), body, makes_moves: true, voided: None };
        self.walk(&binders.each, 1, &mut walk)?;
        Ok(walk.voided)
    }

    /// `width` is the product of the numbers of values of the binders outside these.
    fn walk(&mut self, binders: &[Binder<'a>], width: usize, walk: &mut Walk<'a, '_>) -> Read<'a, ()> {
        let (bound, locals, needs) = (self.bound.len(), self.locals.len(), self.needs.len());
        let result = match binders.split_first() {
            Some(((names, over), inner)) => self.bind(names, over, inner, width, walk),
            None => match walk
                .condition
                .map_or(Ok(Condition::constant(true)), |condition| self.condition(condition))
            {
                Ok(filter) if filter.as_constant() == Some(false) => Ok(()),
                filter => filter.and_then(|filter| (walk.body)(self, filter)),
            },
        };
        self.bound.truncate(bound);
        if !walk.makes_moves {
            return result;
        }
        self.locals.truncate(locals);
        self.needs.truncate(needs);
        self.member = None;
        match result {
            Err(fault) if fault.voids_move => walk.voided = Some(fault),
            other => other?,
        }
        Ok(())
    }

    fn bind(
        &mut self,
        names: &[&'a str],
        over: &[Expression<'a>],
        inner: &[Binder<'a>],
        width: usize,
        walk: &mut Walk<'a, '_>,
    ) -> Read<'a, ()> {
        let at = over.first().map_or("", |first| first.text);
        if let [only] = over
            && walk.makes_moves
            && self.choose(names, only)?
        {
            return self.walk(inner, width, walk);
        }
        let mut values = Vec::new();
        for part in over {
            values.extend(self.domain(part, over.len() == 1)?);
        }
        // Brackets may also go around a whole list, as in `for k in (1, 2)`.
        if let ([Value::Tuple(members)], [Expression { node: Node::Tuple(_), .. }]) =
            (values.as_slice(), over)
            && (names.len() == 1 || members.iter().all(|member| matches!(member, Value::Tuple(_))))
        {
            values = members.to_vec();
        }
        // Several names before plain numbers each run over all of them.
        let is_product = names.len() > 1 && values.iter().all(|value| matches!(value, Value::Number(_)));
        let count = values.len().saturating_pow(if is_product { names.len() as u32 } else { 1 });
        self.foresee(at, if width == 1 { count } else { 0 })?;
        let width = width.saturating_mul(count);
        if width > MAX_EXPANSION {
            self.foresee(at, width)?;
        }
        // Some instances may fall off the edge, but with no `if` most are moves.
        if walk.makes_moves && walk.condition.is_none() && width / 4 > MAX_MOVES {
            return Err(Fault::past_limit(at, "the number of moves", width, MAX_MOVES));
        }
        let bound = self.bound.len();
        for index in 0..count {
            self.spend(at, names.len())?;
            let members: Vec<Value<'a>> = match values.get(index) {
                _ if is_product => {
                    let digit = |place: usize| index / values.len().pow(place as u32) % values.len();
                    (0..names.len()).rev().filter_map(|place| values.get(digit(place)).cloned()).collect()
                }
                Some(Value::Tuple(members)) if names.len() > 1 => members.to_vec(),
                Some(Value::Set(cells)) if names.len() > 1 => {
                    cells.iter().copied().map(Value::Cell).collect()
                }
                value => value.cloned().into_iter().collect(),
            };
            if members.len() != names.len() {
                return Err(Fault::new(
                    at,
                    format!("there are {} names for a value of {} parts", names.len(), members.len()),
                )
                .help("write `for (a, b) in (1, 2), (3, 4)`"));
            }
            for (name, member) in names.iter().zip(members) {
                self.name(name, member)?;
            }
            self.walk(inner, width, walk)?;
            self.bound.truncate(bound);
        }
        Ok(())
    }

    /// Binds a name, which may hide a declared one but not that of another binder.
    pub fn name(&mut self, name: &'a str, value: Value<'a>) -> Read<'a, ()> {
        if self.bound.iter().any(|(other, _)| *other == name) {
            self.fresh_name(name)?;
        }
        self.bound.push((name, value));
        Ok(())
    }

    /// Binds names whose values are not listed but chosen in play, if these are such.
    fn choose(&mut self, names: &[&'a str], over: &Expression<'a>) -> Read<'a, bool> {
        let ends = match (&over.node, over.text) {
            (Node::Name, "int") if self.known("int").is_none() => [None, None],
            (Node::Name, "count") if self.known("count").is_none() => [Some(Form::number(0)), None],
            (Node::Range(ends), _) => {
                let [low, high] = &**ends;
                let ends = [self.number(low)?, self.number(high)?];
                if ends.iter().all(|end| end.as_number().is_some()) {
                    return Ok(false);
                }
                ends.map(Some)
            }
            (Node::Call("subsets", arguments), _) => {
                let ([name], Some(subset)) =
                    (names, self.chosen_subset(over.text, arguments, names.len() == 1)?)
                else {
                    return Ok(false);
                };
                return self.name(name, subset).map(|()| true);
            }
            _ => return Ok(false),
        };
        for name in names {
            let chosen = Form::variable(self.local(Local::Chosen((*name).to_owned())));
            for (end, sign) in ends.iter().zip([1, -1]) {
                let room = end.as_ref().map(|end| Form::sum([(sign, &chosen), (-sign, end)])).transpose();
                self.needs.extend(fits(over.text, room)?.map(Condition::not_negative));
            }
            self.name(name, Value::Number(chosen))?;
        }
        Ok(true)
    }

    /// What a binder runs over. An array or a set stands for its indices only when it is `alone`.
    fn domain(&mut self, over: &Expression<'a>, alone: bool) -> Read<'a, Vec<Value<'a>>> {
        if matches!((&over.node, over.text), (Node::Name, "int")) && self.known("int").is_none() {
            return Err(Fault::new(over.text, "`int` cannot be listed")
                .help("it must stand alone, in a binder of a move"));
        }
        let values = self.items(over, false)?;
        let is_family = matches!(over.node, Node::Call(function, _) if !function.starts_with("neighbo"));
        let indices: Vec<Value<'a>> = match values.as_slice() {
            [Value::Set(cells)] if alone && !is_family => cells.iter().copied().map(Value::Cell).collect(),
            [value] if alone && self.array(value).is_some() => {
                let places = self
                    .array(value)
                    .into_iter()
                    .flat_map(|array| array.located().map(|place| (array.shape, place)));
                let index = |(shape, (row, column, _))| match shape {
                    Shape::Row | Shape::Ring => Value::number(column),
                    _ => Value::Tuple([Value::number(row), Value::number(column)].into()),
                };
                places.map(index).collect()
            }
            _ => return Ok(values),
        };
        self.spend(over.text, indices.len())?;
        Ok(indices)
    }
}
