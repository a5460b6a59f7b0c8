//! A user's own formula, in the names of a compiled system.

use super::scope::{Compiler, Value};
use crate::syntax::{self, Node};
use crate::{Fault, Form, Local, Shape, System, Test};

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
    let mut compiler = Compiler { system: system.clone(), ..Compiler::default() };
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

/// Reads a condition in a puzzle's names, such as `stones mod 4 = 0`.
pub fn claim<'a>(system: &'a System, text: &'a str) -> Result<Test, Fault<'a>> {
    let mut compiler = within(system);
    let condition = compiler.condition(&syntax::formula(text.trim())?)?;
    Ok(Test { locals: compiler.locals, condition })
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
