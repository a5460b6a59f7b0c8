//! From syntax to a [`Game`]: declarations, then the goal, then each move with its binders expanded.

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

use super::read::{self, After, Expression, Fault, Line, Read, Stated};
use super::{Array, Clock, Condition, Domain, Form, Game, MAX_BYTES, Shape, Span, Test};
use crate::{InputError, Source, nearest};
pub(super) use formula::formula;
use scope::Compiler;

pub(super) fn game(source: &Source, set: &BTreeMap<String, i64>) -> Result<Game, InputError> {
    if source.text().len() > MAX_BYTES {
        return Err(InputError::past_limit(
            "the length of the puzzle in bytes",
            source.text().len(),
            MAX_BYTES,
        ));
    }
    let lines: Read<'_, Vec<Stated<'_>>> =
        source.lines().filter_map(|line| read::line(line.text).transpose()).collect();
    let lines = lines.map_err(|fault| fault.within(source))?;
    let mut compiler = Compiler::default();
    compiler.all(&lines, set).map_err(|fault| fault.within(source))?;
    let game = compiler.game;
    let parameters = || game.parameters.iter().map(|(name, _)| name.as_str());
    if let Some(name) = set.keys().find(|name| parameters().all(|known| known != *name)) {
        return Err(source.error(format!("there is no parameter `{name}` to set")).help(
            match nearest(name, parameters()) {
                Some(known) => format!("did you mean `{known}`?"),
                None => format!("only a name that is declared as in `param {name} = 7` can be set"),
            },
        ));
    }
    if game.statements.is_empty() {
        return Err(source
            .error("the puzzle has no move")
            .help("declare what there is, and add a line such as `move x += 1`"));
    }
    Ok(game)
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
        self.game.start.append(&mut self.contents);
        Ok(())
    }

    fn goal(
        &mut self,
        stated: &Stated<'a>,
        goal: &Expression<'a>,
        after: Option<&After<'a>>,
    ) -> Read<'a, ()> {
        if self.game.goal.is_some() {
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
            let cell = self.game.cells.len() as u32;
            self.game.cells.push(Domain::within(Span { low: Some(0), ..allowed }));
            self.game.start.push(0);
            self.game.arrays.push(Array {
                name: "moves".to_owned(),
                shape: Shape::Counter,
                columns: 1,
                places: vec![Some(cell)],
            });
            self.game.clock = Some(Clock { cell, allowed });
            condition =
                Condition::all([condition, scope::fits(moves.text, allowed.holds(&Form::variable(cell)))?]);
        }
        self.game.goal = Some(Test { locals: std::mem::take(&mut self.locals), condition });
        self.game.goal_text = stated.text.to_owned();
        Ok(())
    }
}
