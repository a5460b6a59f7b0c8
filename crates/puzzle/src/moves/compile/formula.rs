//! A user's own formula, in the names of a compiled game.

use super::scope::{Compiler, Value, fits};
use crate::moves::read::{self, Expression, Fault, Node, Read};
use crate::moves::{
    Encoding, FIRST_LOCAL, Form, Formula, Game, Local, Measure, Operation, Shape, Span, World,
};
use crate::{InputError, Source};

/// The period of the torus on which the symbols of an unbounded board are counted.
const WHOLE_PLANE: Encoding = Encoding::Torus { period: 1 };

pub(in crate::moves) fn formula(game: &Game, source: &Source) -> Result<Formula, InputError> {
    let mut compiler = Compiler::default();
    compiler.game = Game { rules: Vec::new(), ..game.clone() };
    for (name, value) in &game.parameters {
        compiler.declared.insert(name, Value::number(*value));
    }
    for (index, array) in game.arrays.iter().enumerate() {
        let value = match (array.shape, array.cells().next()) {
            (Shape::Counter, Some(cell)) => Value::Cell(cell),
            _ => Value::Array(index),
        };
        compiler
            .declared
            .entry(if array.shape == Shape::Layer { "board" } else { &array.name })
            .or_insert(value);
    }
    read::formula(source.text().trim())
        .and_then(|formula| compiler.formula(&formula))
        .map_err(|fault| fault.within(source))
}

impl<'a> Compiler<'a> {
    fn formula(&mut self, formula: &Expression<'a>) -> Read<'a, Formula> {
        let (sum, modulus) = match &formula.node {
            Node::Binary("mod" | "%", sides) => {
                let [sum, modulus] = &**sides;
                (sum, self.positive("modulus", modulus)?)
            }
            _ => (formula, 0),
        };
        let written = self.number(sum)?;
        let (mut terms, mut encoding) = (Vec::new(), None);
        for &(variable, times) in &written.terms {
            let Some(local) = variable.checked_sub(FIRST_LOCAL) else {
                terms.push((variable, times));
                continue;
            };
            let encoded = self.locals.get(local as usize).and_then(|local| self.encoded(local));
            let (needed, form) = encoded
                .filter(|(needed, _)| encoding.is_none_or(|used| used == *needed))
                .ok_or_else(|| {
                    Fault::new(sum.text, "this is not a weighted sum").help(
                        "add up multiples of cells, counts or products of two cells, and put any `mod` last",
                    )
                })?;
            encoding = Some(needed);
            terms.extend(fits(sum.text, form.times(times))?.terms);
        }
        Ok(Formula { encoding, form: fits(sum.text, Form::of(terms, written.constant))?, modulus })
    }

    /// A local as a sum of the cells of an encoding.
    fn encoded(&self, local: &Local) -> Option<(Encoding, Form)> {
        let game = &self.game;
        let within = |span: &Span, keys: Vec<i64>| {
            (0..).zip(keys).filter(|(_, key)| span.contains(*key)).map(|(cell, _)| (cell, 1)).collect()
        };
        let (encoding, terms): (Encoding, Vec<(u32, i64)>) = match (local, game.world) {
            (Local::Measure(Measure::Count(span)), World::Word) => (
                Encoding::Letters,
                within(span, game.symbols.iter().map(|&letter| u32::from(letter).into()).collect()),
            ),
            (Local::Measure(Measure::Count(span)), World::Plane) => {
                (WHOLE_PLANE, within(span, (1..game.symbols.len() as i64).collect()))
            }
            (Local::Measure(Measure::Count(span)), World::Bag) if *span == Span::default() => {
                (Encoding::Totals, vec![(0, 1)])
            }
            (Local::Measure(Measure::Sum), _) => (Encoding::Totals, vec![(1, 1)]),
            (Local::Result(Operation::Times, left, right), _) => {
                Encoding::Products.cells(game)?;
                let [(one, times), (other, by)] =
                    [left, right].map(|side| match (side.terms.as_slice(), side.constant) {
                        (&[(cell, times)], 0) => (cell, times),
                        _ => (FIRST_LOCAL, 0),
                    });
                let product = Encoding::factors(game.cells.len())
                    .position(|pair| pair == (one.min(other), one.max(other)))?;
                (Encoding::Products, vec![(product as u32, times.checked_mul(by)?)])
            }
            _ => return None,
        };
        let first = game.cells.len() as u32;
        Some((
            encoding,
            Form {
                terms: terms.into_iter().map(|(cell, times)| (first + cell, times)).collect(),
                constant: 0,
            },
        ))
    }
}
