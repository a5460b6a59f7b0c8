//! From syntax to a [`System`]: declarations, then the goal, then each move with its binders expanded.

mod binders;
mod board;
mod condition;
mod contents;
mod declare;
mod effects;
mod families;
mod folds;
mod formula;
mod functions;
mod letters;
mod pieces;
mod question;
mod scope;
mod value;

use std::collections::BTreeMap;

use crate::syntax::{self, Line, Read, Stated};
use crate::{Condition, Fault, System, Test};
pub use formula::{Formula, Names, claim, formula};
pub use letters::{Lettered, Settings, letters, long_row, with_counted_row, with_letters};
use scope::Compiler;

/// Compiles a text, with `set` in place of the values that it gives those parameters.
pub fn compile<'a>(text: &'a str, set: &BTreeMap<String, i64>) -> Result<System, Fault<'a>> {
    let mut compiler = Compiler::of(text);
    for stated in syntax::lines(text)? {
        compiler.line(&stated, set).map_err(|fault| fault.within(stated.text))?;
    }
    let parameters: Vec<&str> = compiler.system.parameters.iter().map(|(name, _)| name.as_str()).collect();
    refuse_unknown(set.keys(), &parameters)?;
    compiler.finished()
}

/// Whether a text parses, and asks who wins.
pub fn is_game(text: &str) -> bool {
    syntax::lines(text).is_ok_and(|lines| lines.iter().any(|stated| matches!(stated.line, Line::Play(_))))
}

/// Whether a text parses, and has no move.
pub fn is_arrangement(text: &str) -> bool {
    syntax::lines(text).is_ok_and(|lines| !lines.iter().any(|stated| matches!(stated.line, Line::Move(..))))
}

fn refuse_unknown<'n>(mut set: impl Iterator<Item = &'n String>, parameters: &[&str]) -> Read<'static, ()> {
    let Some(name) = set.find(|name| !parameters.contains(&name.as_str())) else { return Ok(()) };
    let fault = fault!(None, "there is no parameter `{name}` to set";
        "only a name that is declared as in `param {name} = 7` can be set");
    Err(fault.or_slip(name, parameters.iter().copied()))
}

impl<'a> Compiler<'a> {
    fn of(source: &'a str) -> Self {
        Self { source, has_fractions: syntax::has_fractions(source), ..Self::default() }
    }

    fn finished(self) -> Read<'a, System> {
        let Self { mut system, mut contents, source, .. } = self;
        system.start.append(&mut contents);
        system.story = syntax::story(source);
        if system.statements.is_empty() {
            require!(!system.open.is_empty() && !system.is_forever, None, "the puzzle has no move";
                "declare what there is, and add a line such as `move x += 1`");
            system.goal.get_or_insert(Test { locals: Vec::new(), condition: Condition::constant(true) });
        }
        Ok(system)
    }

    fn line(&mut self, stated: &Stated<'a>, set: &BTreeMap<String, i64>) -> Read<'a, ()> {
        match &stated.line {
            Line::Param(names) => names.iter().try_for_each(|declared| self.parameter(declared, set)),
            Line::Cells { shape, size, kind, names } => {
                names.iter().try_for_each(|declared| self.cells(*shape, size, kind, declared))
            }
            Line::World { keyword, start, option, binders } => {
                self.world(stated.keyword, keyword, (start, binders), *option)
            }
            Line::Require(binders, claim) => self.require(stated.text, binders, claim),
            Line::Forever => self.forever(stated),
            Line::Seek(aim, value, when) => self.seek(stated, *aim, value, when.as_ref()),
            Line::Start(binders, effects) => self.start(binders, effects),
            Line::Goal(goal, after) => self.goal(stated, goal, after.as_ref()),
            Line::Play(ending) => self.play(stated, *ending),
            Line::Move(binders, effects, by) => self.statement(stated.text, binders, effects, *by),
        }
    }
}
