//! From syntax to a [`System`]: declarations, then the goal, then each move with its binders expanded.

mod binders;
mod board;
mod condition;
mod contents;
mod declare;
mod effects;
mod families;
mod formula;
mod scope;
mod value;

use std::collections::BTreeMap;

use crate::syntax::{self, Line, Read, Stated};
use crate::{Fault, System};
pub use formula::{Formula, formula};
use scope::Compiler;

/// Compiles a text, with `set` in place of the values that it gives those parameters.
pub fn compile<'a>(text: &'a str, set: &BTreeMap<String, i64>) -> Result<System, Fault<'a>> {
    let mut compiler = Compiler { source: text, ..Compiler::default() };
    for stated in syntax::lines(text)? {
        compiler.line(&stated, set).map_err(|fault| fault.within(stated.text))?;
    }
    let Compiler { mut system, mut contents, .. } = compiler;
    system.start.append(&mut contents);
    let parameters = || system.parameters.iter().map(|(name, _)| name.as_str());
    if let Some(name) = set.keys().find(|name| parameters().all(|known| known != *name)) {
        let fault = fault!(None, "there is no parameter `{name}` to set";
            "only a name that is declared as in `param {name} = 7` can be set");
        return Err(fault.or_slip(name, parameters()));
    }
    require!(!system.statements.is_empty(), None, "the puzzle has no move";
        "declare what there is, and add a line such as `move x += 1`");
    Ok(system)
}

impl<'a> Compiler<'a> {
    fn line(&mut self, stated: &Stated<'a>, set: &BTreeMap<String, i64>) -> Read<'a, ()> {
        match &stated.line {
            Line::Param(names) => names.iter().try_for_each(|declared| self.parameter(declared, set)),
            Line::Cells { shape, size, kind, names } => {
                names.iter().try_for_each(|declared| self.cells(*shape, size, kind, declared))
            }
            Line::World { keyword, start, option } => self.world(stated.keyword, keyword, start, *option),
            Line::Start(binders, effects) => self.start(binders, effects),
            Line::Goal(goal, after) => self.goal(stated, goal, after.as_ref()),
            Line::Move(binders, effects) => self.statement(stated.text, binders, effects),
        }
    }
}
