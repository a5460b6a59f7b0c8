//! A user's own formula, in the names of a compiled system.

use super::scope::{Compiler, Value};
use crate::syntax::{self, Node};
use crate::{Fault, Form, Local, Shape, System};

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

/// Reads a formula in a puzzle's names, such as `(red - green) mod 3`.
pub fn formula<'a>(system: &'a System, text: &'a str) -> Result<Formula<'a>, Fault<'a>> {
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
    let formula = syntax::formula(text.trim())?;
    let (sum, modulus) = match &formula.node {
        Node::Binary("mod" | "%", sum, modulus) => (&**sum, compiler.at_least(1, "modulus", modulus)?),
        _ => (&formula, 0),
    };
    let form = compiler.number(sum)?;
    Ok(Formula { text: sum.text, form, locals: compiler.locals, modulus })
}
