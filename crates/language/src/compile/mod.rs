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

use crate::syntax::{self, After, Expression, Fault, Line, Read, Stated};
use crate::{Array, Clock, Condition, Domain, Form, MAX_BYTES, Shape, Span, System, Test, nearest};
pub use formula::{Formula, formula};
use scope::Compiler;

/// Compiles a text, with `set` in place of the values that it gives those parameters.
pub fn compile<'a>(text: &'a str, set: &BTreeMap<String, i64>) -> Result<System, Fault<'a>> {
    if text.len() > MAX_BYTES {
        let fault = Fault::past_limit(text, "the length of the puzzle in bytes", text.len(), MAX_BYTES);
        return Err(Fault { at: None, ..fault });
    }
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let lines: Vec<Stated<'_>> =
        lines.filter_map(|line| syntax::line(line).transpose()).collect::<Read<'_, _>>()?;
    let mut compiler = Compiler::default();
    compiler.all(&lines, set)?;
    let system = compiler.system;
    let parameters = || system.parameters.iter().map(|(name, _)| name.as_str());
    if let Some(name) = set.keys().find(|name| parameters().all(|known| known != *name)) {
        return Err(Fault::of_the_whole(format!("there is no parameter `{name}` to set")).help(
            match nearest(name, parameters()) {
                Some(known) => format!("did you mean `{known}`?"),
                None => format!("only a name that is declared as in `param {name} = 7` can be set"),
            },
        ));
    }
    if system.statements.is_empty() {
        return Err(Fault::of_the_whole("the puzzle has no move")
            .help("declare what there is, and add a line such as `move x += 1`"));
    }
    Ok(system)
}

impl<'a> Compiler<'a> {
    fn all(&mut self, lines: &[Stated<'a>], set: &BTreeMap<String, i64>) -> Read<'a, ()> {
        for stated in lines {
            if let Line::Param(names) = &stated.line {
                names.iter().try_for_each(|declared| self.parameter(declared, set))?;
            }
        }
        for stated in lines {
            if let Line::Cells { shape, size, kind, names } = &stated.line {
                names.iter().try_for_each(|declared| self.cells(*shape, size, kind, declared))?;
            }
        }
        for stated in lines {
            if let Line::World { keyword, start, option } = &stated.line {
                self.world(stated.keyword, keyword, start, *option, lines)?;
            }
        }
        for stated in lines {
            if let Line::Start(binders, effects) = &stated.line {
                self.start(binders, effects)?;
            }
        }
        for stated in lines {
            if let Line::Goal(goal, after) = &stated.line {
                self.goal(stated, goal, after.as_ref())?;
            }
        }
        for stated in lines {
            if let Line::Move(binders, effects) = &stated.line {
                self.statement(stated.text, binders, effects)?;
            }
        }
        self.system.start.append(&mut self.contents);
        Ok(())
    }

    fn goal(
        &mut self,
        stated: &Stated<'a>,
        goal: &Expression<'a>,
        after: Option<&After<'a>>,
    ) -> Read<'a, ()> {
        if self.system.goal.is_some() {
            return Err(Fault::new(stated.keyword, "this is a second goal")
                .help("write one goal, and join its parts with `and` or `or`"));
        }
        let mut condition = self.needing(|compiler| compiler.condition(goal))?;
        if let Some(After { moves, or_more, or_fewer }) = after {
            let number = self.constant(moves)?;
            if number < 0 {
                return Err(Fault::new(moves.text, format!("the number of moves is {number}"))
                    .help("it must be at least 0"));
            }
            let allowed =
                Span { low: Some(if *or_fewer { 0 } else { number }), high: (!or_more).then_some(number) };
            let cell = self.system.cells.len() as u32;
            self.system.cells.push(Domain::within(Span { low: Some(0), ..allowed }));
            self.system.start.push(0);
            self.system.arrays.push(Array {
                name: "moves".to_owned(),
                shape: Shape::Counter,
                columns: 1,
                places: vec![Some(cell)],
            });
            self.system.clock = Some(Clock { cell, allowed });
            condition =
                Condition::all([condition, scope::fits(moves.text, allowed.holds(&Form::variable(cell)))?]);
        }
        self.system.goal = Some(Test { locals: std::mem::take(&mut self.locals), condition });
        self.system.goal_text = stated.text.to_owned();
        Ok(())
    }
}
