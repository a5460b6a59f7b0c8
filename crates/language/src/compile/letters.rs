//! Compiling a text for every value of its letters at once.
//!
//! A letter becomes a cell that no move changes. It is then no constant, so whatever means one thing of a constant
//! and another of a cell is refused: an index off its array, `=` before `mod`, and `=` beside a cell that wraps.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::refuse_unknown;
use super::scope::{Compiler, Value};
use crate::syntax::{self, Declared, Expression, Line, Read, Stated};
use crate::{Domain, Fault, Form, Shape, Span, System, World};

/// The length at which a row stands for all rows, and the longest run that this shows.
const LONG_ROW: i64 = 64;
const LONGEST_RUN: i64 = 17;

/// What is said of the parameters from outside a text.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Values in place of the text's.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub set: BTreeMap<String, i64>,
    /// Parameters that become letters, each with its least value.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub free: BTreeMap<String, i64>,
}

/// A text compiled with its letters as the first cells.
#[derive(Debug, Clone)]
pub struct Lettered {
    /// Its own start is that of the least values.
    pub system: System,
    /// How many letters there are.
    pub letters: usize,
    /// The start in terms of the letters: each cell, and then the numbers of the bag in no order.
    pub start: Vec<Form>,
    /// Whether the last cell stands for a whole row of bits, and holds how many of them are 1.
    pub is_counted: bool,
}

fn parameters<'l, 'a>(lines: &'l [Stated<'a>]) -> impl Iterator<Item = &'l Declared<'a>> {
    lines.iter().flat_map(|stated| if let Line::Param(names) = &stated.line { names.as_slice() } else { &[] })
}

/// The letters of a text, each with its least value.
pub fn letters<'a>(text: &'a str, settings: &Settings) -> Result<Vec<(String, i64)>, Fault<'a>> {
    let lines = syntax::lines(text)?;
    let names: Vec<&str> = parameters(&lines).map(|declared| declared.name).collect();
    refuse_unknown(settings.set.keys().chain(settings.free.keys()), &names)?;
    let mut letters = Vec::new();
    for declared in parameters(&lines) {
        letters.extend(least(declared, settings)?.map(|least| (declared.name.to_owned(), least)));
    }
    Ok(letters)
}

/// The least value of a parameter, if it is a letter.
fn least<'a>(declared: &Declared<'a>, settings: &Settings) -> Read<'a, Option<i64>> {
    let name = declared.name;
    let (is_set, freed) = (settings.set.contains_key(name), settings.free.get(name).copied());
    require!(!is_set || freed.is_none(), None, "`{name}` is both given a value and made a letter");
    if is_set {
        return Ok(None);
    }
    let own = declared.least.as_ref().map(|least| {
        let number = Compiler::default().constant(least);
        number.map_err(|_| fault!(least.text, "the least value of a letter must be a number"; "write `param {name} >= 1`"))
    });
    let own = own.transpose()?;
    require!(
        freed.is_none() || declared.range.is_none(),
        name,
        "`{name}` has a range, so it cannot be a letter"
    );
    if let (Some(freed), Some(own)) = (freed, own) {
        require!(freed >= own, name, "`{name}` must be at least {own}");
    }
    Ok(freed.or(own))
}

/// Compiles a text whose letters stand only in numbers, and not in sizes or indices.
pub fn with_letters<'a>(text: &'a str, settings: &Settings) -> Result<Lettered, Fault<'a>> {
    let mut compiler = Compiler { origins: Some(Vec::new()), ..Compiler::of(text) };
    compiler.refuse_letters_unless(!compiler.has_fractions, text)?;
    let lines = syntax::lines(text)?;
    for declared in parameters(&lines) {
        compiler.letter(declared, settings)?;
    }
    let letters = compiler.system.cells.len();
    for stated in lines.iter().filter(|stated| !matches!(stated.line, Line::Param(_))) {
        compiler.line(stated, &settings.set).map_err(|fault| fault.within(stated.text))?;
    }
    let start = compiler.origins.take().into_iter().flatten().collect();
    Ok(Lettered { system: compiler.finished()?, letters, start, is_counted: false })
}

/// The same for a row of bits whose places are all alike, and whose length is a letter.
pub fn with_counted_row(text: &str, settings: &Settings) -> Option<Lettered> {
    let lines = syntax::lines(text).ok()?;
    let declared: String = lines
        .iter()
        .filter(|stated| matches!(stated.line, Line::Param(_)))
        .map(|stated| format!("param {}\n", stated.text))
        .collect();
    let is_constant = |number: &str| {
        let probe =
            with_letters(&format!("{declared}int _probe = {number}\nmove _probe += 1"), settings).ok();
        probe.is_some_and(|probe| probe.start.last().is_some_and(|start| start.as_number().is_some()))
    };
    let Lettered { mut system, letters, start, .. } =
        with_letters(&syntax::counted(&lines, &is_constant)?, settings).ok()?;
    let goal = lines.iter().find(|stated| matches!(stated.line, Line::Goal(..)))?;
    (system.story, system.goal_text) = (syntax::story(text), goal.text.to_owned());
    Some(Lettered { system, letters, start, is_counted: true })
}

/// One long row, if the one letter is the length of a row and the moves are the same all along every row.
pub fn long_row(text: &str, settings: &Settings) -> Option<System> {
    let (lines, [(letter, _)]) =
        (syntax::lines(text).ok()?, <[_; 1]>::try_from(letters(text, settings).ok()?).ok()?);
    if !syntax::is_uniform_row(&lines, &letter) {
        return None;
    }
    let mut set = settings.set.clone();
    set.insert(letter, LONG_ROW);
    let mut compiler = Compiler::of(text);
    lines.iter().try_for_each(|stated| compiler.line(stated, &set)).ok()?;
    (compiler.widest <= LONGEST_RUN).then(|| compiler.finished().ok())?
}

impl<'a> Compiler<'a> {
    /// Declares a parameter, which may be a letter or a sum of letters.
    fn letter(&mut self, declared: &Declared<'a>, settings: &Settings) -> Read<'a, ()> {
        let name = declared.name;
        self.fresh_name(name)?;
        let form = match (least(declared, settings)?, &declared.start) {
            (Some(least), _) => {
                let letter = Form::variable(self.system.cells.len() as u32);
                let domain = Domain::within(Span { low: Some(least), high: None });
                self.add_array(name, Shape::Counter, 1, vec![Some(least)], domain);
                self.origins.iter_mut().for_each(|origins| origins.push(letter.clone()));
                letter
            }
            (None, Some(start)) if !settings.set.contains_key(name) && self.constant(start).is_err() => {
                let sum = self.number(start)?;
                self.refuse_letters_unless(self.locals.is_empty() && declared.range.is_none(), start.text)?;
                sum
            }
            _ => return self.parameter(declared, &settings.set),
        };
        self.declared.insert(name, Value::varying(form));
        Ok(())
    }

    pub(super) fn refuse_letters_unless(&self, is_plain: bool, at: &'a str) -> Read<'a, ()> {
        require!(
            is_plain || self.origins.is_none(),
            at,
            "`{at}` cannot be read for all values of the letters at once"
        );
        Ok(())
    }

    /// What a cell starts as, in terms of the letters, when it is given the value of a form.
    pub(super) fn origin(&self, at: &'a str, domain: Domain, form: &Form) -> Read<'a, Option<Form>> {
        let Some(origins) = &self.origins else { return Ok(None) };
        let mut origin = Form::number(form.constant);
        for &(cell, times) in &form.terms {
            let Some(earlier) = origins.get(cell as usize) else { return Err(super::value::varying(at)) };
            origin = origin.plus(times, earlier)?;
        }
        let stored = origin.as_number().and_then(|number| domain.store(number)).map(Form::number);
        self.refuse_letters_unless(stored.is_some() || domain.modulus.is_none(), at)?;
        Ok(stored.or(Some(origin)))
    }

    pub(super) fn bag_of_letters(&mut self, start: &Expression<'a>) -> Read<'a, ()> {
        self.system.world = World::Bag;
        let written = self.value(start)?;
        for number in self.numbers(start.text, &written)? {
            self.refuse_letters_unless(self.needs.is_empty(), start.text)?;
            let origin = self.origin(start.text, Domain::default(), &number)?;
            self.contents.push(number.value(&self.system.start, &[])?);
            self.origins.iter_mut().for_each(|origins| origins.extend(origin.clone()));
        }
        self.contents.sort_unstable();
        Ok(())
    }
}
