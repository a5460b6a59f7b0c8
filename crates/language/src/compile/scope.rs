//! What names stand for while a text is expanded.

use std::mem::{replace, take};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::syntax::Read;
use crate::{Array, Condition, Domain, FIRST_LOCAL, Fault, Form, Local, MAX_EXPANSION, System};

/// What an expression reads of the position. It is a constant if that is nothing, and `x - x` is none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Reads {
    #[default]
    Nothing,
    /// Only cells that wrap at this modulus.
    Wrapping(i64),
    Other,
}

/// A result, with what was read to reach it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Traced<T> {
    pub result: T,
    pub reads: Reads,
    /// What must hold for it to have a value, such as that a division is exact.
    pub needs: Vec<Condition>,
}

/// What an expression stands for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Value<'a> {
    Number(Traced<Form>),
    Cell(u32),
    Text(&'a str),
    /// A whole array, by its place in [`System::arrays`].
    Array(usize),
    /// Cells in order.
    Set(Rc<[u32]>),
    /// Cells that a subset is chosen from, and the first of the variables that are 1 for its members.
    Subset(Rc<[u32]>, u32),
    Tuple(Rc<[Value<'a>]>),
    /// What a binder can run over.
    List(Rc<[Value<'a>]>),
}

impl Value<'_> {
    pub fn number(number: i64) -> Self {
        Self::Number(Traced { result: Form::number(number), ..Traced::default() })
    }

    pub fn varying(result: Form) -> Self {
        Self::Number(Traced { result, reads: Reads::Other, needs: Vec::new() })
    }

    /// Its value, if it is a constant that has one.
    pub fn as_constant(&self) -> Option<i64> {
        match self {
            Self::Number(Traced { result, reads: Reads::Nothing, needs }) if needs.is_empty() => {
                result.as_number()
            }
            _ => None,
        }
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Cell(_) => "one cell",
            Self::Text(_) => "text",
            Self::Array(_) => "a whole array",
            Self::Set(_) => "a set of cells",
            Self::Subset(..) => "one of too many subsets to list",
            Self::Tuple(_) => "a tuple",
            Self::List(_) => "a list",
        }
    }
}

/// Which member of a set is meant, within `all`, `some` or `count`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Member {
    pub index: usize,
    /// Once a set has been met: its size, and for a subset the first of the variables that choose it.
    pub of: Option<(usize, Option<u32>)>,
}

#[derive(Default)]
pub(super) struct Compiler<'a> {
    pub source: &'a str,
    pub system: System,
    /// The word, bag or unbounded board at the start.
    pub contents: Vec<i64>,
    pub is_triangular: bool,
    /// Whether the text declares fractions, so that `/` is exact and any form may be one.
    pub has_fractions: bool,
    /// Whether this is the question, where `stuck` and `moves` have a meaning.
    pub is_question: bool,
    pub declared: FxHashMap<&'a str, Value<'a>>,
    /// The names of the binders, outermost first.
    pub bound: Vec<(&'a str, Value<'a>)>,
    /// The numbers that name their values, within a move.
    pub with: Vec<i64>,
    /// Whether this is one of several instances of a move, which need not all make sense.
    pub is_instance: bool,
    pub locals: Vec<Local>,
    /// What has been read, and what is needed, since the innermost [`Self::trace`] began.
    pub reads: Reads,
    pub needs: Vec<Condition>,
    pub member: Option<Member>,
    pub steps: usize,
    /// The most cells of a block or a run that was asked for.
    pub widest: i64,
    /// Where letters are kept as cells: the start of each cell, and then of the bag, in terms of them.
    pub origins: Option<Vec<Form>>,
}

/// `None` in place of a fault that only rules out an instance.
pub(super) fn unless_void<T>(result: Read<'_, T>) -> Read<'_, Option<T>> {
    match result {
        Err(fault) if fault.voids_move => Ok(None),
        other => other.map(Some),
    }
}

impl<'a> Compiler<'a> {
    pub fn spend(&mut self, steps: usize) -> Read<'a, ()> {
        self.foresee(steps)?;
        self.steps += steps;
        Ok(())
    }

    /// Refuses work that is still to come, if there is too much of it.
    pub fn foresee(&self, steps: usize) -> Read<'a, ()> {
        let total = self.steps.saturating_add(steps);
        require!(total <= MAX_EXPANSION, None,
            "the number of steps to expand the puzzle is at least {total}, past the limit of {MAX_EXPANSION}";
            "use smaller sizes, or fewer binders in one move");
        Ok(())
    }

    /// Does some work, and keeps what it reads and needs apart.
    pub fn trace<T>(&mut self, work: impl FnOnce(&mut Self) -> Read<'a, T>) -> Read<'a, Traced<T>> {
        let (reads, needs) = (take(&mut self.reads), take(&mut self.needs));
        let result = work(self);
        let (reads, needs) = (replace(&mut self.reads, reads), replace(&mut self.needs, needs));
        Ok(Traced { result: result?, reads, needs })
    }

    /// Uses a result, and so reads and needs what it does.
    pub fn adopt<T>(&mut self, traced: Traced<T>) -> T {
        self.note(traced.reads);
        self.needs.extend(traced.needs);
        traced.result
    }

    pub fn note(&mut self, reads: Reads) {
        if reads != Reads::Nothing && reads != self.reads {
            self.reads = if self.reads == Reads::Nothing { reads } else { Reads::Other };
        }
    }

    pub fn need(&mut self, condition: Condition) {
        if condition.as_constant() != Some(true) {
            self.needs.push(condition);
        }
    }

    pub fn known(&self, name: &str) -> Option<&Value<'a>> {
        let bound = self.bound.iter().rfind(|(other, _)| *other == name);
        bound.map(|(_, value)| value).or_else(|| self.declared.get(name))
    }

    pub fn unknown(&self, name: &'a str) -> Fault<'a> {
        match name {
            "any" => {
                return fault!(name, "`any` has no type to range over here";
                    "it is the whole start of a counter or an array, as in `row 5 of count a = any`");
            }
            "stuck" | "moves" => {
                return fault!(name, "`{name}` has a meaning only in `goal`, `find`, `most` and `least`";
                    "a move that needs to count can keep a counter of its own");
            }
            _ => {}
        }
        let bound = self.bound.iter().map(|(name, _)| name);
        let mut names: Vec<&str> = bound.chain(self.declared.keys()).copied().collect();
        names.sort_unstable();
        let fault = fault!(name, "there is nothing named `{name}`";
            "declare it, as in `count {name} = 0`, or bind it, as in `for {name} in 0..3`");
        if name.len() > 1 { fault.or_slip(name, names) } else { fault }
    }

    /// Refuses a name that is taken.
    pub fn fresh_name(&self, name: &'a str) -> Read<'a, ()> {
        require!(name == "_" || self.known(name).is_none(), name, "the name `{name}` is already in use";
            "choose another name");
        Ok(())
    }

    pub fn local(&mut self, local: Local) -> Form {
        self.locals.push(local);
        Form::variable(FIRST_LOCAL + self.locals.len() as u32 - 1)
    }

    /// The values of a variable; a local may have any.
    pub fn domain(&self, variable: u32) -> Domain {
        self.system.cells.get(variable as usize).copied().unwrap_or_default()
    }

    pub fn array(&self, value: &Value<'a>) -> Option<&Array> {
        if let Value::Array(index) = value { self.system.arrays.get(*index) } else { None }
    }

    /// The single things that a value is made of, in order.
    pub fn parts(&mut self, value: &Value<'a>) -> Read<'a, Vec<Value<'a>>> {
        let parts: Vec<Value<'a>> = match (value, self.array(value)) {
            (_, Some(array)) => array.cells().map(Value::Cell).collect(),
            (Value::Set(cells), _) => cells.iter().copied().map(Value::Cell).collect(),
            (Value::Tuple(members) | Value::List(members), _) => {
                self.spend(1)?;
                let each = members.iter().map(|member| self.parts(member));
                return Ok(each.collect::<Read<'a, Vec<_>>>()?.into_iter().flatten().collect());
            }
            (Value::Subset(..), _) => refuse!(None, "this cannot be done with {}", value.kind();
                "use `sum`, `all`, `some`, `count`, `flip`, or an effect such as `+=` with one number"),
            (single, _) => vec![single.clone()],
        };
        self.spend(parts.len())?;
        Ok(parts)
    }

    /// The cells that a value stands for, if it stands for cells.
    pub fn cells_of(&mut self, value: &Value<'a>) -> Read<'a, Option<Vec<u32>>> {
        let cell = |part| if let Value::Cell(cell) = part { Some(cell) } else { None };
        Ok(match (value, self.array(value)) {
            (Value::Set(cells), _) => Some(cells.to_vec()),
            (_, Some(array)) => Some(array.cells().collect()),
            _ => self.parts(value)?.into_iter().map(cell).collect(),
        })
    }
}
