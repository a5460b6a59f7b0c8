//! Giving binders each of their values in turn.

use std::collections::BTreeMap;

use super::scope::{Compiler, Value, unless_void};
use crate::fault::limit;
use crate::syntax::{Binder, Binders, Expression, Node, Read};
use crate::{Condition, Form, Local, MAX_EXPANSION, MAX_MOVES, Shape};

/// Is called with every name bound, and with the condition for that instance to count.
type Body<'a, 'b> = &'b mut dyn FnMut(&mut Compiler<'a>, Condition) -> Read<'a, ()>;

/// One walk through the values of some binders.
struct Walk<'a, 'b> {
    condition: Option<&'b Expression<'a>>,
    body: Body<'a, 'b>,
    /// Whether each call of the body makes a move, and not a part of one expression.
    makes_moves: bool,
    /// That the values taken so far exist.
    exist: Vec<Condition>,
}

/// The values of one binder.
struct Listed<'a, 'b> {
    values: Vec<Value<'a>>,
    /// Within a move, the numbers of `with` that name each value.
    keys: Vec<Vec<i64>>,
    /// How many names take a value together.
    together: usize,
    /// The binders within this one, and the product of the numbers of values outside those.
    inner: (&'b [Binder<'a>], usize),
}

impl<'a> Compiler<'a> {
    /// Runs `body` on each instance within an expression, or within a `start`.
    pub fn each(&mut self, binders: &Binders<'a>, body: Body<'a, '_>) -> Read<'a, ()> {
        let condition = binders.condition.as_ref();
        self.walk(&binders.each, 1, &mut Walk { condition, body, makes_moves: false, exist: Vec::new() })
    }

    /// Runs `body` on each instance of a move.
    pub fn each_move(&mut self, binders: &Binders<'a>, body: Body<'a, '_>) -> Read<'a, ()> {
        let condition = binders.condition.as_ref();
        self.is_instance = !binders.each.is_empty();
        self.walk(&binders.each, 1, &mut Walk { condition, body, makes_moves: true, exist: Vec::new() })
    }

    /// `width` is the product of the numbers of values of the binders outside these.
    fn walk(&mut self, binders: &[Binder<'a>], width: usize, walk: &mut Walk<'a, '_>) -> Read<'a, ()> {
        let (bound, locals, needs) = (self.bound.len(), self.locals.len(), self.needs.len());
        let result = match binders.split_first() {
            Some((binder, inner)) => self.list(binder, inner, width, walk),
            None => self.instance(walk),
        };
        self.bound.truncate(bound);
        if !walk.makes_moves {
            return result;
        }
        self.locals.truncate(locals);
        self.needs.truncate(needs);
        // With no binder to blame, an index off the end is a slip.
        if self.is_instance && self.origins.is_none() { unless_void(result).map(drop) } else { result }
    }

    fn instance(&mut self, walk: &mut Walk<'a, '_>) -> Read<'a, ()> {
        let (filter, is_constant) = match walk.condition {
            Some(condition) => self.condition_and_constancy(condition)?,
            None => (Condition::constant(true), true),
        };
        if filter.as_constant() == Some(false) && (is_constant || walk.makes_moves) {
            return Ok(());
        }
        (walk.body)(self, Condition::all(walk.exist.iter().cloned().chain([filter])))
    }

    fn list(
        &mut self,
        binder: &Binder<'a>,
        inner: &[Binder<'a>],
        width: usize,
        walk: &mut Walk<'a, '_>,
    ) -> Read<'a, ()> {
        let (names, over) = binder;
        if walk.makes_moves && self.choose(names, over)? {
            return self.walk(inner, width, walk);
        }
        let mut values = Vec::new();
        for part in over {
            let more = self.part(part, over.len() == 1);
            let may_leave_out = walk.makes_moves && self.origins.is_none();
            values.extend(if may_leave_out { unless_void(more)?.unwrap_or_default() } else { more? });
        }
        // Brackets may also go around a whole list, as in `for k in (1, 2)`.
        if let ([Value::Tuple(members)], [Expression { node: Node::Tuple(_), .. }]) = (&*values, &**over)
            && (names.len() == 1 || members.iter().all(|member| matches!(member, Value::Tuple(_))))
        {
            values = members.to_vec();
        }
        // Several names before plain numbers each run over all of them.
        let together =
            if values.iter().all(|value| matches!(value, Value::Number(_))) { 1 } else { names.len() };
        let count = values.len().saturating_pow((names.len() / together) as u32);
        let (at, total) = (over.first().map(|first| first.text), width.saturating_mul(count));
        self.foresee(if width == 1 || total > MAX_EXPANSION { total } else { 0 })?;
        // Some instances may fall off the edge, but with no `if` most are moves.
        if walk.makes_moves && walk.condition.is_none() && total / 4 > MAX_MOVES {
            limit(at, "the number of moves", total, MAX_MOVES)?;
        }
        let is_last = inner.is_empty() && together == names.len();
        let keys = if walk.makes_moves { keys(&values, together, is_last) } else { Vec::new() };
        self.bind(names, &Listed { values, keys, together, inner: (inner, total) }, walk)
    }

    fn bind(&mut self, names: &[&'a str], listed: &Listed<'a, '_>, walk: &mut Walk<'a, '_>) -> Read<'a, ()> {
        let Some((group, later)) = names.split_at_checked(listed.together) else {
            return self.walk(listed.inner.0, listed.inner.1, walk);
        };
        let (bound, with, exist) = (self.bound.len(), self.with.len(), walk.exist.len());
        for (place, value) in listed.values.iter().enumerate() {
            self.spend(group.len())?;
            let members = match value {
                Value::Tuple(members) if group.len() > 1 => members.to_vec(),
                Value::Set(_) if group.len() > 1 => self.parts(value)?,
                _ => vec![value.clone()],
            };
            require!(members.len() == group.len(), group.first().copied(),
                "there are {} names for a value of {} parts", group.len(), members.len();
                "write `for (a, b) in (1, 2), (3, 4)`");
            if let Some(exists) = self.existence(value)? {
                walk.exist.push(exists);
                self.with.extend(listed.keys.get(place).into_iter().flatten());
                group.iter().zip(members).try_for_each(|(name, member)| self.name(name, member))?;
                self.bind(later, listed, walk)?;
                self.bound.truncate(bound);
                self.with.truncate(with);
                walk.exist.truncate(exist);
            }
        }
        Ok(())
    }

    /// That every number in a value has a value, unless they are constants and one has none.
    fn existence(&mut self, value: &Value<'a>) -> Read<'a, Option<Condition>> {
        let (exists, is_constant) = self.decided(|compiler| {
            for single in singles(value) {
                if let Value::Number(number) = single {
                    compiler.adopt(number.clone());
                }
            }
            Ok(Condition::constant(true))
        })?;
        Ok((!is_constant || exists.as_constant() == Some(true)).then_some(exists))
    }

    /// Binds a name, which may hide a declared one but not that of another binder.
    fn name(&mut self, name: &'a str, value: Value<'a>) -> Read<'a, ()> {
        if self.bound.iter().any(|(other, _)| *other == name) {
            self.fresh_name(name)?;
        }
        self.bound.push((name, value));
        Ok(())
    }

    /// Binds names whose values are not listed but chosen in play, if these are such.
    fn choose(&mut self, names: &[&'a str], over: &[Expression<'a>]) -> Read<'a, bool> {
        let [Expression { text, node }] = over else { return Ok(false) };
        let ends = match (node, *text, names) {
            (Node::Name, "int", _) if self.known(text).is_none() => [None, None],
            (Node::Name, "count", _) if self.known(text).is_none() => [Some(Form::number(0)), None],
            (Node::Range(low, high), ..) => {
                let ends = self.trace(|compiler| Ok([compiler.number(low)?, compiler.number(high)?]))?;
                if ends.reads == super::scope::Reads::Nothing {
                    return Ok(false);
                }
                self.adopt(ends).map(Some)
            }
            (Node::Call("subsets", arguments), _, [name]) => {
                let Some(subset) = self.chosen_subset(arguments)? else { return Ok(false) };
                return self.name(name, subset).map(|()| true);
            }
            _ => return Ok(false),
        };
        for name in names {
            let chosen = self.local(Local::Chosen((*name).to_owned()));
            for (end, sign) in ends.iter().zip([1, -1]) {
                let room = end.as_ref().map(|end| Form::sum([(sign, &chosen), (-sign, end)])).transpose()?;
                self.needs.extend(room.map(Condition::not_negative));
            }
            self.name(name, Value::varying(chosen))?;
        }
        Ok(true)
    }

    /// What a binder runs over. An array stands for its indices, and a set for its cells, if it is `alone`.
    fn part(&mut self, over: &Expression<'a>, alone: bool) -> Read<'a, Vec<Value<'a>>> {
        require!(over.text != "int" || self.known("int").is_some(), over.text, "`int` cannot be listed";
            "it must stand alone, in a binder of a move");
        let value = match over.node {
            Node::List(_) | Node::Range(..) => Value::List(self.items(over, false)?.into()),
            _ => self.value(over)?,
        };
        if let Some(subset) = singles(&value).into_iter().find(|single| matches!(single, Value::Subset(..))) {
            refuse!(over.text, "a binder cannot run over {}", subset.kind(); "use `sum`, `all`, `some` or `count`");
        }
        let values = match (&value, self.array(&value)) {
            (Value::List(items), _) => return Ok(items.to_vec()),
            (Value::Set(_), _) if alone => return self.parts(&value),
            (_, Some(array)) if alone => array.located().map(|(row, column, _)| match array.shape {
                Shape::Row | Shape::Ring => Value::number(column),
                _ => Value::Tuple([row, column].map(Value::number).into()),
            }),
            _ => return Ok(vec![value]),
        };
        let values: Vec<Value<'a>> = values.collect();
        self.spend(values.len())?;
        Ok(values)
    }
}

/// A value with its tuples and lists opened.
fn singles<'v, 'a>(value: &'v Value<'a>) -> Vec<&'v Value<'a>> {
    match value {
        Value::Tuple(members) | Value::List(members) => members.iter().flat_map(singles).collect(),
        single => vec![single],
    }
}

/// The numbers of `with` for each value of a list, or its place if those would not tell two values apart.
/// Where other values follow, the numbers of one value may not even begin those of another.
fn keys(values: &[Value<'_>], together: usize, is_last: bool) -> Vec<Vec<i64>> {
    let places = || (0..values.len() as i64).map(|place| vec![place]).collect();
    let (mut keys, mut seen) = (Vec::new(), BTreeMap::new());
    for value in values {
        let (mut key, mut is_known) = (Vec::new(), true);
        for single in singles(value) {
            match single {
                Value::Cell(cell) => key.push(i64::from(*cell)),
                Value::Array(index) => key.push(*index as i64),
                Value::Text(text) => {
                    key.push(text.chars().count() as i64);
                    key.extend(super::contents::letters(text));
                }
                Value::Set(cells) => {
                    key.extend((together == 1 || single != value).then_some(cells.len() as i64));
                    key.extend(cells.iter().copied().map(i64::from));
                }
                number => {
                    key.extend(number.as_constant());
                    is_known &= number.as_constant().is_some();
                }
            }
        }
        if seen.insert(key.clone(), value).is_some_and(|earlier| earlier != value || !is_known) {
            return places();
        }
        keys.push(key);
    }
    let has_prefix = seen.keys().zip(seen.keys().skip(1)).any(|(key, next)| next.starts_with(key));
    if has_prefix && !is_last { places() } else { keys }
}
