//! A user's own formula, in the names of a compiled system.

use super::scope::{Compiler, Value};
use crate::syntax::{self, Node};
use crate::{Condition, Fault, Form, Local, Shape, System, Test};

/// A user's own quantity: a sum, perhaps modulo a number.
#[derive(Debug, Clone)]
pub struct Formula<'a> {
    /// The sum as it was written.
    pub text: &'a str,
    /// The sum, of cells and locals.
    pub form: Form,
    /// What its locals stand for.
    pub locals: Vec<Local>,
    /// 0 for none.
    pub modulus: i64,
}

/// A compiler that knows the names of a system.
fn within(system: &System) -> Compiler<'_> {
    let known = System {
        cells: system.cells.clone(),
        arrays: system.arrays.clone(),
        world: system.world,
        symbols: system.symbols.clone(),
        bag_has_fractions: system.bag_has_fractions,
        ..System::default()
    };
    let mut compiler =
        Compiler { system: known, has_fractions: system.has_fractions(), ..Compiler::default() };
    for (name, value) in &system.parameters {
        compiler.declared.insert(name, Value::number(*value));
    }
    for (index, array) in system.arrays.iter().enumerate() {
        let value = match (array.shape, array.cells().next()) {
            (Shape::Counter, Some(cell)) => Value::Cell(cell),
            _ => Value::Array(index),
        };
        let name = if array.shape == Shape::Layer { "board" } else { &array.name };
        compiler.declared.entry(name).or_insert(value);
    }
    compiler
}

/// Reads many expressions in the names of one puzzle.
pub struct Names<'a>(Compiler<'a>);

impl<'a> Names<'a> {
    /// The names of a system.
    pub fn of(system: &'a System) -> Self {
        Self(within(system))
    }

    /// A condition.
    pub fn condition(&mut self, text: &'a str) -> Result<Test, Fault<'a>> {
        self.0.locals.clear();
        let condition = self.0.condition(&syntax::formula(text.trim())?)?;
        Ok(Test { locals: std::mem::take(&mut self.0.locals), condition })
    }

    /// A number, after the test that it has a value.
    pub fn number(&mut self, text: &'a str) -> Result<(Test, Form), Fault<'a>> {
        self.0.locals.clear();
        let written = syntax::formula(text.trim())?;
        let number = self.0.trace(|compiler| compiler.number(&written))?;
        let condition = Condition::all(number.needs);
        Ok((Test { locals: std::mem::take(&mut self.0.locals), condition }, number.result))
    }
}

/// Reads a condition in a puzzle's names, such as `stones mod 4 = 0`.
pub fn claim<'a>(system: &'a System, text: &'a str) -> Result<Test, Fault<'a>> {
    Names::of(system).condition(text)
}

/// Reads a formula in a puzzle's names, such as `(red - green) mod 3`.
pub fn formula<'a>(system: &'a System, text: &'a str) -> Result<Formula<'a>, Fault<'a>> {
    let mut compiler = within(system);
    let formula = syntax::formula(text.trim())?;
    let (sum, modulus) = match &formula.node {
        Node::Binary("mod" | "%", sum, modulus) => (&**sum, compiler.at_least(1, "modulus", modulus)?),
        _ => (&formula, 0),
    };
    let form = compiler.number(sum)?;
    Ok(Formula { text: sum.text, form, locals: compiler.locals, modulus })
}
