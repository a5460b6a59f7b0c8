//! What names stand for while a text is expanded.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::nearest;
use crate::syntax::{Fault, Read};
use crate::{Array, Condition, FIRST_LOCAL, Form, Local, MAX_EXPANSION, System, TooLarge};

/// What an expression stands for.
#[derive(Debug, Clone)]
pub(super) enum Value<'a> {
    Number(Form),
    Cell(u32),
    Text(&'a str),
    /// A whole array, by its place in [`System::arrays`].
    Array(usize),
    /// Cells in order.
    Set(Rc<[u32]>),
    /// Cells, each with the chosen variable that is 1 if it is in the subset, and else 0.
    Subset(Rc<[(u32, u32)]>),
    Tuple(Rc<[Value<'a>]>),
    /// What a binder can run over.
    List(Rc<[Value<'a>]>),
}

impl Value<'_> {
    pub fn number(number: i64) -> Self {
        Self::Number(Form::number(number))
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Cell(_) => "one cell",
            Self::Text(_) => "text",
            Self::Array(_) => "a whole array",
            Self::Set(_) | Self::Subset(_) => "a set of cells",
            Self::Tuple(_) => "a tuple",
            Self::List(_) => "a list",
        }
    }
}

/// Which member of a set is meant, within `all`, `some` or `count`.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Member {
    pub index: usize,
    /// How many members the sets have, once one has been met.
    pub of: Option<usize>,
    /// The variable that says whether this member is in its subset.
    pub chosen: Option<u32>,
}

#[derive(Default)]
pub(super) struct Compiler<'a> {
    pub system: System,
    /// The word, bag or unbounded board at the start.
    pub contents: Vec<i64>,
    pub is_triangular: bool,
    pub declared: FxHashMap<&'a str, Value<'a>>,
    /// The names of the binders, outermost first.
    pub bound: Vec<(&'a str, Value<'a>)>,
    pub locals: Vec<Local>,
    /// What must hold for the values met so far to exist, such as that a division is exact.
    pub needs: Vec<Condition>,
    pub member: Option<Member>,
    steps: usize,
}

/// Refuses arithmetic that has passed 64 bits.
pub(super) fn fits<T>(at: &str, result: Result<T, TooLarge>) -> Read<'_, T> {
    result.map_err(|TooLarge| {
        Fault::new(at, "this comes to too large a number").help(format!("the largest is {}", i64::MAX))
    })
}

impl<'a> Compiler<'a> {
    pub fn spend(&mut self, at: &'a str, steps: usize) -> Read<'a, ()> {
        self.foresee(at, steps)?;
        self.steps += steps;
        Ok(())
    }

    /// Pays for walking through a value whose parts may be shared, and so far larger than its text.
    pub fn gathered(&mut self, at: &'a str, value: Value<'a>) -> Read<'a, Value<'a>> {
        let mut pending = vec![&value];
        while let Some(part) = pending.pop() {
            let size = match part {
                Value::Tuple(parts) | Value::List(parts) => {
                    pending.extend(parts.iter());
                    1
                }
                Value::Set(cells) => cells.len(),
                _ => self.array(part).map_or(1, |array| array.places.len()),
            };
            self.spend(at, size)?;
        }
        Ok(value)
    }

    /// Refuses work that is still to come, if there is too much of it.
    pub fn foresee(&self, at: &'a str, steps: usize) -> Read<'a, ()> {
        let total = self.steps.saturating_add(steps);
        if total > MAX_EXPANSION {
            let fault = Fault::past_limit(
                at,
                "the number of steps to expand the puzzle",
                format_args!("at least {total}"),
                MAX_EXPANSION,
            );
            return Err(fault.help("use smaller sizes, or fewer binders in one move"));
        }
        Ok(())
    }

    pub fn known(&self, name: &str) -> Option<&Value<'a>> {
        let bound = self.bound.iter().rfind(|(other, _)| *other == name);
        bound.map(|(_, value)| value).or_else(|| self.declared.get(name))
    }

    pub fn unknown(&self, name: &'a str) -> Fault<'a> {
        let mut names: Vec<&str> =
            self.bound.iter().map(|(name, _)| *name).chain(self.declared.keys().copied()).collect();
        names.sort_unstable();
        Fault::new(name, format!("there is nothing named `{name}`")).help(
            match nearest(name, names).filter(|_| name.len() > 1) {
                Some(known) => format!("did you mean `{known}`?"),
                None => {
                    format!("declare it, as in `count {name} = 0`, or bind it, as in `for {name} in 0..3`")
                }
            },
        )
    }

    /// Refuses a name that is taken.
    pub fn fresh_name(&self, name: &'a str) -> Read<'a, ()> {
        match self.known(name) {
            Some(_) if name != "_" => {
                Err(Fault::new(name, format!("the name `{name}` is already in use"))
                    .help("choose another name"))
            }
            _ => Ok(()),
        }
    }

    pub fn local(&mut self, local: Local) -> u32 {
        self.locals.push(local);
        FIRST_LOCAL + self.locals.len() as u32 - 1
    }

    pub fn array(&self, value: &Value<'a>) -> Option<&Array> {
        match value {
            Value::Array(index) => self.system.arrays.get(*index),
            _ => None,
        }
    }

    /// The cells that a value stands for, if it stands for cells.
    pub fn cells_of(&self, value: &Value<'a>) -> Option<Rc<[u32]>> {
        match value {
            Value::Cell(cell) => Some([*cell].into()),
            Value::Set(cells) => Some(Rc::clone(cells)),
            Value::Tuple(parts) | Value::List(parts) => {
                let parts: Option<Vec<Rc<[u32]>>> = parts.iter().map(|part| self.cells_of(part)).collect();
                Some(parts?.concat().into())
            }
            _ => self.array(value).map(|array| array.cells().collect()),
        }
    }
}
