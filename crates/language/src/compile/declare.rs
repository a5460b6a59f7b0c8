//! Declarations, and `start`.

use std::collections::BTreeMap;

use super::effects::Changes;
use super::scope::{Compiler, Value, fits};
use super::value::varying;
use crate::syntax::{Binders, Declared, Effect, Expression, Fault, Kind, Node, Read};
use crate::{Array, Domain, MAX_CELLS, Shape, Span};

impl<'a> Compiler<'a> {
    pub fn parameter(&mut self, declared: &Declared<'a>, set: &BTreeMap<String, i64>) -> Read<'a, ()> {
        let Declared { name, range, start } = declared;
        self.fresh_name(name)?;
        let value = match (set.get(*name), start) {
            (Some(&value), _) => fits(name, crate::Form::of(Vec::new(), value))?.constant,
            (None, Some(start)) => self.constant(start)?,
            (None, None) => {
                return Err(Fault::new(name, format!("`{name}` has no value"))
                    .help(format!("write `param {name} = 7`")));
            }
        };
        if !self.span(range.as_ref())?.contains(value) {
            return Err(Fault::new(name, format!("`{name}` is {value}, which is outside its range")));
        }
        self.declared.insert(name, Value::number(value));
        self.system.parameters.push(((*name).to_owned(), value));
        Ok(())
    }

    fn span(&mut self, range: Option<&Expression<'a>>) -> Read<'a, Span> {
        let Some(range) = range else { return Ok(Span::default()) };
        let Node::Range(ends) = &range.node else {
            return Err(Fault::new(range.text, "this is not a range").help("write `int x in 0..7 = 0`"));
        };
        let [low, high] = &**ends;
        match (self.constant(low)?, self.constant(high)?) {
            (low, high) if low <= high => Ok(Span::between(low, high)),
            (low, high) => Err(Fault::new(range.text, format!("the range {low}..{high} is empty"))
                .help("put the lower end first")),
        }
    }

    pub fn positive(&mut self, what: &str, expression: &Expression<'a>) -> Read<'a, i64> {
        match self.constant(expression)? {
            number @ 1.. => Ok(number),
            number => {
                Err(Fault::new(expression.text, format!("the {what} is {number}"))
                    .help("it must be at least 1"))
            }
        }
    }

    pub fn cells(
        &mut self,
        shape: Shape,
        size: &[Expression<'a>],
        kind: &Kind<'a>,
        declared: &Declared<'a>,
    ) -> Read<'a, ()> {
        let Declared { name, range, start } = declared;
        self.fresh_name(name)?;
        let (mut count, mut columns) = (1_u128, 1);
        for side in size {
            columns = self.positive("size", side)?;
            count *= columns as u128;
        }
        self.room_for(size.first().map_or(name, |side| side.text), count)?;
        let span = self.span(range.as_ref())?;
        let domain = match (kind, range) {
            (Kind::Int, _) => Domain::within(span),
            (Kind::Count, _) => Domain::within(Span { low: span.low.max(Some(0)), ..span }),
            (Kind::Bit, None) => Domain::wrapping(2),
            (Kind::Mod(modulus), None) => Domain::wrapping(self.positive("modulus", modulus)?),
            (_, Some(range)) => {
                return Err(Fault::new(range.text, "a cell that wraps takes no range")
                    .help("use `int` for a cell that stops at its ends"));
            }
        };
        let at = start.as_ref().map_or(*name, |start| start.text);
        let values = match start {
            Some(start) => self.values_for(count as usize, start)?,
            None => vec![Default::default(); count as usize],
        };
        let values: Read<'a, Vec<i64>> =
            values.iter().map(|value| stored(at, domain, self.at_start(at, value)?)).collect();
        let array = self.add_array(name, shape, columns as usize, values?.into_iter().map(Some), domain);
        let value =
            if shape == Shape::Counter { Value::Cell(self.system.cells.len() as u32 - 1) } else { array };
        self.declared.insert(name, value);
        Ok(())
    }

    pub fn room_for(&self, at: &'a str, cells: u128) -> Read<'a, ()> {
        let total = cells + self.system.cells.len() as u128;
        if total > MAX_CELLS as u128 {
            Err(Fault::past_limit(at, "the number of cells", total, MAX_CELLS))
        } else {
            Ok(())
        }
    }

    /// Adds cells with these values at the start; `None` is off the board.
    pub fn add_array(
        &mut self,
        name: &str,
        shape: Shape,
        columns: usize,
        values: impl Iterator<Item = Option<i64>>,
        domain: Domain,
    ) -> Value<'a> {
        let places = values.map(|value| {
            self.system.start.push(value?);
            self.system.cells.push(domain);
            Some(self.system.cells.len() as u32 - 1)
        });
        let places = places.collect();
        self.system.arrays.push(Array { name: name.to_owned(), shape, columns, places });
        Value::Array(self.system.arrays.len() - 1)
    }

    /// The value of a form in the start as it is so far.
    fn at_start(&self, at: &'a str, form: &crate::Form) -> Read<'a, i64> {
        if !self.locals.is_empty() {
            return Err(varying(at));
        }
        fits(at, form.value(&self.system.start, &[]))
    }

    /// Carries out the effects one after another.
    pub fn start(&mut self, binders: &Binders<'a>, effects: &[Effect<'a>]) -> Read<'a, ()> {
        self.each(binders, &mut |compiler, filter| {
            if let (None, Some(condition)) = (filter.as_constant(), &binders.condition) {
                return Err(varying(condition.text));
            }
            for effect in effects {
                let (at, mut changes) = (effect.text, Changes::default());
                compiler.effect(effect, &mut changes)?;
                let (needs, updates) = compiler.updates(at, changes)?;
                if needs.holds(&compiler.system.start, &[]) != Ok(true) {
                    return Err(Fault::new(at, "this cannot be done at the start")
                        .help("write `start lamp[0,0] = 1`"));
                }
                let values: Read<'a, Vec<i64>> =
                    updates.iter().map(|(_, form)| compiler.at_start(at, form)).collect();
                for ((cell, _), value) in updates.iter().zip(values?) {
                    let cell = *cell as usize;
                    if let (Some(domain), Some(place)) =
                        (compiler.system.cells.get(cell), compiler.system.start.get_mut(cell))
                    {
                        *place = stored(at, *domain, value)?;
                    }
                }
            }
            Ok(())
        })
    }
}

fn stored(at: &str, domain: Domain, value: i64) -> Read<'_, i64> {
    domain.store(value).ok_or_else(|| {
        Fault::new(at, format!("the start, {value}, is out of range")).help(match domain.span {
            Span { low: Some(low), high: Some(high) } => format!("give a value from {low} to {high}"),
            _ => "a `count` is never below 0; an `int` may be".to_owned(),
        })
    })
}
