//! Declarations and `start`.

use std::collections::BTreeMap;

use super::effects::Changes;
use super::scope::{Compiler, Reads, Value};
use super::value::varying;
use crate::fault::limit;
use crate::syntax::{Action, Binders, Declared, Effect, Expression, Kind, Node, Read};
use crate::{Array, Domain, FIRST_LOCAL, Form, MAX_CELLS, Shape, Span};

impl<'a> Compiler<'a> {
    pub fn parameter(&mut self, declared: &Declared<'a>, set: &BTreeMap<String, i64>) -> Read<'a, ()> {
        let &Declared { name, ref range, ref start, ref least } = declared;
        self.fresh_name(name)?;
        let value = match (set.get(name), start) {
            (Some(&value), _) => Form::of(Vec::new(), value)?.constant,
            (None, Some(start)) => self.constant(start)?,
            (None, None) if least.is_some() => {
                refuse!(name, "`{name}` is a letter, and this needs its value";
                "give one with --set {name}=7")
            }
            (None, None) => refuse!(name, "`{name}` has no value";
                "write `param {name} = 7`, or `param {name} >= 0` to ask about every value"),
        };
        if let Some(least) = least {
            let least = self.constant(least)?;
            require!(value >= least, name, "`{name}` is {value}, and must be at least {least}");
        }
        let span = self.span(range.as_ref())?;
        require!(span.contains(value), name, "`{name}` is {value}, which is outside its range");
        self.declared.insert(name, Value::number(value));
        self.system.parameters.push((name.to_owned(), value));
        Ok(())
    }

    fn span(&mut self, range: Option<&Expression<'a>>) -> Read<'a, Span> {
        let Some(&Expression { text, ref node }) = range else { return Ok(Span::default()) };
        let Node::Range(low, high) = node else {
            refuse!(text, "this is not a range"; "write `int x in 0..7 = 0`")
        };
        let (low, high) = (self.constant(low)?, self.constant(high)?);
        require!(low <= high, text, "the range {low}..{high} is empty"; "put the lower end first");
        Ok(Span::between(low, high))
    }

    pub fn at_least(&mut self, least: i64, what: &str, expression: &Expression<'a>) -> Read<'a, i64> {
        let number = self.constant(expression)?;
        require!(number >= least, expression.text, "the {what} is {number}"; "it must be at least {least}");
        Ok(number)
    }

    pub fn cells(
        &mut self,
        shape: Shape,
        size: &[Expression<'a>],
        kind: &Kind<'a>,
        declared: &Declared<'a>,
    ) -> Read<'a, ()> {
        let &Declared { name, ref range, ref start, .. } = declared;
        self.fresh_name(name)?;
        let (mut count, mut columns) = (1_usize, 1);
        for side in size {
            columns = self.at_least(1, "size", side)?.try_into().unwrap_or(usize::MAX);
            count = count.saturating_mul(columns);
        }
        self.room_for(size.first().map_or(name, |side| side.text), count)?;
        let span = self.span(range.as_ref())?;
        let domain = match (kind, range) {
            (Kind::Int, _) => Domain::within(span),
            (Kind::Count, _) => Domain::within(Span { low: span.low.max(Some(0)), ..span }),
            (Kind::Fraction, None) => Domain::default(),
            (Kind::Fraction, Some(range)) => refuse!(range.text, "a fraction takes no range";
                "give the moves an `if`, and a start that is `any` a `require`"),
            (Kind::Bit, None) => Domain::wrapping(2),
            (Kind::Mod(modulus), None) => Domain::wrapping(self.at_least(1, "modulus", modulus)?),
            (_, Some(range)) => refuse!(range.text, "a cell that wraps takes no range";
                "use `int` for a cell that stops at its ends"),
        };
        let cells = self.system.cells.len() as u32..(self.system.cells.len() + count) as u32;
        if matches!(kind, Kind::Fraction) {
            self.system.fractions.extend(cells.clone());
        }
        let (at, values) = match start {
            Some(start) if start.text == "any" && self.known("any").is_none() => {
                self.refuse_letters_unless(false, start.text)?;
                self.system.open.extend(cells.clone());
                let nearest = domain.span.low.unwrap_or(0).max(domain.span.high.unwrap_or(0).min(0));
                (start.text, vec![Value::number(nearest); count])
            }
            Some(start) => {
                (start.text, self.values_for(count, (shape == Shape::Grid).then_some(columns), start)?)
            }
            None => (name, vec![Value::number(0); count]),
        };
        let mut stored = Vec::new();
        for (cell, value) in cells.zip(values) {
            let form = self.read(at, value)?;
            stored.push(Some(self.stored(at, cell, domain, &form)?));
            let origin = self.origin(at, domain, &form)?;
            self.origins.iter_mut().for_each(|origins| origins.extend(origin.clone()));
        }
        self.locals.clear();
        let value = self.add_array(name, shape, columns, stored, domain);
        self.declared.insert(name, value);
        Ok(())
    }

    pub fn room_for(&self, at: &'a str, cells: usize) -> Read<'a, ()> {
        limit(at, "the number of cells", cells.saturating_add(self.system.cells.len()), MAX_CELLS)
    }

    /// Adds cells with these values at the start; `None` is off the board.
    pub fn add_array(
        &mut self,
        name: &str,
        shape: Shape,
        columns: usize,
        values: Vec<Option<i64>>,
        domain: Domain,
    ) -> Value<'a> {
        let places = values.into_iter().map(|value| {
            self.system.start.push(value?);
            self.system.cells.push(domain);
            Some(self.system.cells.len() as u32 - 1)
        });
        self.system.arrays.push(Array { name: name.to_owned(), shape, columns, places: places.collect() });
        match shape {
            Shape::Counter => Value::Cell(self.system.cells.len() as u32 - 1),
            _ => Value::Array(self.system.arrays.len() - 1),
        }
    }

    /// Refuses a start that reads a cell whose value is not known here.
    fn require_known(&self, at: &'a str, mut read: impl Iterator<Item = u32>) -> Read<'a, ()> {
        let is_unknown =
            |cell| self.system.open.binary_search(&cell).is_ok() || self.system.fractions.contains(&cell);
        require!(!read.any(is_unknown), at, "a start cannot be worked out from a fraction, or a cell that is `any`";
            "use numbers and parameters, or make this `any` too and tie them with `require`");
        Ok(())
    }

    /// What a cell holds when it is given the value of a form in the start as it is so far.
    fn stored(&self, at: &'a str, cell: u32, domain: Domain, form: &Form) -> Read<'a, i64> {
        let forms = self.locals.iter().flat_map(|local| local.forms()).chain([form]);
        self.require_known(at, forms.flat_map(|form| &form.terms).map(|&(variable, _)| variable))?;
        if self.system.fractions.contains(&cell) {
            require!(self.needs.is_empty(), at, "this divides by 0");
            return Ok(0);
        }
        if self.has_fractions && form.terms.iter().any(|&(variable, _)| variable >= FIRST_LOCAL) {
            refuse!(at, "this is no whole number, and its cell holds only those"; "declare it with `fraction`");
        }
        if !self.locals.is_empty() {
            return Err(varying(at));
        }
        require!(self.needs.is_empty(), at, "this divides by 0");
        let value = form.value(&self.system.start, &[])?;
        let help = || match domain.span {
            Span { low: Some(low), high: Some(high) } => format!("give a value from {low} to {high}"),
            _ => "a `count` is never below 0; an `int` may be".to_owned(),
        };
        domain.store(value).ok_or_else(|| fault!(at, "the start, {value}, is out of range"; "{}", help()))
    }

    /// Carries out the effects one after another.
    pub fn start(&mut self, binders: &Binders<'a>, effects: &[Effect<'a>]) -> Read<'a, ()> {
        self.reads = Reads::Nothing;
        self.each(binders, &mut |compiler, _| {
            require!(compiler.reads == Reads::Nothing, None, "a binder or `if` of `start` depends on the position";
                "use numbers, parameters and the names of binders");
            for effect in effects {
                let (at, mut changes) = (effect.text, Changes::default());
                require!(!matches!(effect.action, Action::Exchange { .. }), at, "this is only allowed in a move");
                compiler.effect(effect, &mut changes)?;
                // Adding to a cell reads it, even where that adds nothing.
                let added_to = changes.cells.iter().filter(|(_, (is_set, _))| !is_set);
                compiler.require_known(at, added_to.map(|(&cell, _)| cell))?;
                let (needs, updates) = compiler.updates(changes)?;
                require!(needs.holds(&compiler.system.start, &[]) == Ok(true), at,
                    "this cannot be done at the start"; "write `start lamp[0,0] = 1`");
                compiler.refuse_letters_unless(needs.as_constant().is_some(), at)?;
                let mut values = Vec::new();
                for (cell, form) in updates {
                    let domain = compiler.domain(cell);
                    let value = compiler.stored(at, cell, domain, &form)?;
                    values.push((cell as usize, value, compiler.origin(at, domain, &form)?));
                }
                for (cell, value, origin) in values {
                    compiler.system.start.splice(cell..=cell, [value]);
                    if let Ok(place) = compiler.system.open.binary_search(&(cell as u32)) {
                        compiler.system.open.remove(place);
                    }
                    if let Some(origins) = &mut compiler.origins {
                        origins.splice(cell..=cell, origin);
                    }
                }
                compiler.locals.clear();
            }
            compiler.reads = Reads::Nothing;
            Ok(())
        })
    }
}
