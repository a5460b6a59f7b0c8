//! The start and the goal of a puzzle of every size.

use super::reader::Reader;
use super::{Layer, Layout, Predicate, Target};
use crate::syntax::{Action, Binders, Effect, Expression, Node};
use crate::{Domain, Form, Span};

fn everywhere(value: Form) -> Layer {
    Layer { covers: Predicate::All(Vec::new()), value, modulus: None }
}

impl<'a> Reader<'a> {
    fn index(&self, axis: usize) -> Form {
        Form::variable((self.least.len() + axis) as u32)
    }

    /// The values of a whole array: one for all cells, or a range as long as the row.
    pub fn filled(&self, values: &Expression<'a>) -> Option<Layer> {
        let (Some((first, last)), [side]) = (range(values), self.sides.as_slice()) else {
            return Some(everywhere(self.number(values)?));
        };
        let (first, last) = (self.number(first)?, self.number(last)?);
        let step = [1, -1]
            .into_iter()
            .find(|&step| side.less(1).and_then(|steps| first.plus(step, &steps)) == Ok(last.clone()))?;
        Some(everywhere(first.plus(step, &self.index(0)).ok()?))
    }

    /// Declares a bag that holds each number of a range.
    pub fn bag(&mut self, numbers: &Expression<'a>) -> Option<Layer> {
        let (low, high) = range(numbers)?;
        let (low, high) = (self.constant(low).filter(|&low| low >= 0)?, self.number(high)?);
        if !self.is_at_least(&high, low) {
            return None;
        }
        (self.array, self.layout, self.domain) = ("bag", Layout::Bag, Domain::within(Span::COUNT));
        self.sides = vec![high.less(-1).ok()?];
        let covers = Predicate::between(&Form::number(low), &self.index(0), &high).ok()?;
        Some(Layer { covers, value: Form::number(1), modulus: None })
    }

    /// The layers of a `start`.
    pub fn started(&self, binders: &Binders<'a>, effects: &[Effect<'a>]) -> Option<Vec<Layer>> {
        // With binders, a later effect could be undone by an earlier one for the next value.
        if effects.len() != 1 && !binders.each.is_empty() {
            return None;
        }
        let mut layers = Vec::new();
        for mut reader in self.bound(binders)? {
            if let Some(condition) = &binders.condition {
                reader.allowed.push(reader.predicate(condition)?);
            }
            for effect in effects {
                let Action::Assign(":=", cell, value) = &effect.action else { return None };
                layers.push(reader.layer(cell, value)?);
            }
        }
        Some(layers)
    }

    /// A value for the cells whose indices are each a binder of their own, or a sum of letters.
    fn layer(&self, cell: &Expression<'a>, value: &Expression<'a>) -> Option<Layer> {
        let indices = self.indices(cell)?;
        let mut renamed = Vec::from_iter((0..self.least.len() as u32).map(Form::variable));
        for binder in 0..self.binders.len() {
            renamed.push(self.index(indices.iter().position(|index| *index == self.index(binder))?));
        }
        let mut covers = vec![Predicate::All(self.allowed.clone()).at(&renamed).ok()?];
        for (axis, (index, side)) in indices.iter().zip(&self.sides).enumerate() {
            // An index of a ring would wrap, so one that may be off it is not taken.
            let last = side.less(1).ok()?;
            let is_on = match self.binders.as_slice() {
                [] => [index, &last.plus(-1, index).ok()?].into_iter().all(|room| self.is_at_least(room, 0)),
                [only] => only.ends == Some([Form::default(), last]),
                _ => false,
            };
            if self.layout == Layout::Ring && !is_on {
                return None;
            }
            let index = index.at(&renamed).ok()?;
            covers.extend(
                (index != self.index(axis))
                    .then_some(Predicate::between(&index, &self.index(axis), &index).ok()?),
            );
        }
        let (value, modulus) =
            self.remainder(value).map_or((value, None), |(of, modulus)| (of, Some(modulus)));
        Some(Layer { covers: Predicate::All(covers), value: self.number(value)?.at(&renamed).ok()?, modulus })
    }

    /// What a goal asks.
    pub fn target(&self, goal: &Expression<'a>) -> Option<Target> {
        let (is_bit, is_count) = (self.domain.modulus == Some(2), self.domain == Domain::within(Span::COUNT));
        let level = |value: i64| Target::Each(everywhere(Form::number(value)));
        let held = |inner: &Expression<'a>| {
            let (left, right) = equation(inner)?;
            self.is_array(left.text).then(|| self.number(right))?
        };
        match &goal.node {
            Node::Prefix("all", inner) => return Some(Target::Each(everywhere(held(inner)?))),
            Node::Prefix("no", inner) if is_bit => {
                return Some(level((held(inner)?.as_number()?.rem_euclid(2) + 1) % 2));
            }
            Node::Prefix("all equal", inner) if self.is_array(inner.text) => return Some(Target::Equal),
            Node::Prefix("some", inner) if is_count => {
                return Some(Target::One { value: held(inner)?, place: None, is_partial: true });
            }
            Node::Prefix("bag", number) if self.layout == Layout::Bag => {
                let place = Some(vec![self.number(number)?]);
                return Some(Target::One { value: Form::number(1), place, is_partial: false });
            }
            Node::Over("all", body, binders) if binders.condition.is_none() => {
                let [(_, over)] = binders.each.as_slice() else { return None };
                let ([reader], [array]) =
                    (<[Self; 1]>::try_from(self.bound(binders)?).ok()?, over.as_slice())
                else {
                    return None;
                };
                let (cell, value) = equation(body)?;
                let is_each = reader.indices(cell)?
                    == Vec::from_iter((0..self.sides.len()).map(|axis| self.index(axis)));
                if !self.is_array(array.text) || !is_each || reader.binders.len() != self.sides.len() {
                    return None;
                }
                return Some(Target::Each(everywhere(reader.number(value)?)));
            }
            _ => {}
        }
        let (left, right) = equation(goal)?;
        let ones = match &left.node {
            Node::Name if self.is_array(left.text) => return Some(Target::Each(self.filled(right)?)),
            Node::Index(..) if is_count => {
                return Some(Target::One {
                    value: self.number(right)?,
                    place: Some(self.indices(left)?),
                    is_partial: true,
                });
            }
            Node::Call("sum", inside) if let [array] = inside.as_slice() => {
                self.is_array(array.text) && (is_bit || is_count)
            }
            Node::Call("count", inside) if let [inner] = inside.as_slice() => {
                is_bit && held(inner)?.as_number() == Some(1)
            }
            _ => false,
        };
        if !ones {
            return None;
        }
        match self.number(right)? {
            total if total.as_number() == Some(0) => Some(level(0)),
            total if total.as_number() == Some(1) => {
                Some(Target::One { value: total, place: None, is_partial: false })
            }
            total => (is_bit && self.sides == [total]).then(|| level(1)),
        }
    }
}

fn range<'e, 'a>(written: &'e Expression<'a>) -> Option<(&'e Expression<'a>, &'e Expression<'a>)> {
    match &written.node {
        Node::Range(first, last) => Some((first, last)),
        Node::List(items) if let [only] = items.as_slice() => range(only),
        _ => None,
    }
}

fn equation<'e, 'a>(written: &'e Expression<'a>) -> Option<(&'e Expression<'a>, &'e Expression<'a>)> {
    match &written.node {
        Node::Compare(left, rest) if let [("=", right)] = rest.as_slice() => Some((left, right)),
        _ => None,
    }
}
