//! The instances of a `move` statement, and what their effects do to cells.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::scope::{Compiler, Value, fits};
use crate::syntax::{Action, Binders, Effect, Expression, Fault, Manner, Node, Read};
use crate::{
    Condition, FIRST_LOCAL, Form, Local, MAX_MOVES, Operation, Rewrite, Rule, Shape, Statement, Test, World,
};

/// What the effects of one instance come to.
#[derive(Debug, Clone, Default)]
pub(super) struct Changes {
    /// For each cell, whether it is set and not added to, and by what.
    pub cells: BTreeMap<u32, (bool, Form)>,
    /// What the left sides of reactions use up.
    pub used: Vec<(u32, i64)>,
    pub conditions: Vec<Condition>,
    pub rewrite: Option<Rewrite>,
    /// Locals that no expression reads.
    pub locals: Vec<Local>,
    /// Which way an arrow is read, and where its pattern lies.
    pub with: Vec<i64>,
}

impl<'a> Compiler<'a> {
    pub fn statement(
        &mut self,
        text: &'a str,
        binders: &Binders<'a>,
        effects: &[Effect<'a>],
    ) -> Read<'a, ()> {
        let (drawn, plain): (Vec<&Effect<'a>>, Vec<_>) =
            effects.iter().partition(|effect| self.has_variants(effect));
        if let [_, second, ..] = drawn.as_slice() {
            return Err(Fault::new(second.text, "a move has only one pattern, `take` or `<->`")
                .help("make this a move of its own"));
        }
        let drawn = drawn.first().copied();
        drawn.map(|effect| self.matched(effect)).transpose()?;
        let before = self.system.rules.len();
        let voided = self.each_move(binders, &mut |compiler, filter| {
            let mut changes = Changes { conditions: vec![filter], ..Changes::default() };
            plain.iter().try_for_each(|effect| compiler.effect(effect, &mut changes))?;
            match drawn {
                Some(effect) => compiler
                    .variants(effect, &changes, &mut |compiler, changes| compiler.add_rule(text, changes)),
                None => compiler.add_rule(text, changes),
            }
        })?;
        // With no binder to blame, an index off the end is a slip.
        if let Some(fault) = voided.filter(|_| binders.each.is_empty() && self.system.rules.len() == before) {
            return Err(fault);
        }
        self.bound.clear();
        self.locals.clear();
        self.needs.clear();
        self.system.statements.push(Statement { text: text.to_owned() });
        Ok(())
    }

    /// Whether an effect is a pattern, works on the contents, or goes both ways.
    fn has_variants(&self, effect: &Effect<'a>) -> bool {
        match &effect.action {
            Action::Exchange { .. } => true,
            Action::Arrow { sides, both_ways, .. } => *both_ways || self.is_pattern(sides),
            _ => false,
        }
    }

    pub fn is_pattern(&self, sides: &[Vec<Expression<'a>>; 2]) -> bool {
        let is_text = |piece: &Expression<'a>| matches!(piece.node, Node::Text(_));
        let is_new = |name: &str| !self.declared.contains_key(name);
        let is_name = |piece: &Expression<'a>| {
            piece.text.split_whitespace().all(|name| name.chars().all(char::is_alphabetic) && is_new(name))
        };
        sides
            .iter()
            .flatten()
            .any(|piece| is_text(piece) || (self.system.world == World::Word && is_name(piece)))
    }

    fn variants(
        &mut self,
        effect: &Effect<'a>,
        base: &Changes,
        add: &mut dyn FnMut(&mut Self, Changes) -> Read<'a, ()>,
    ) -> Read<'a, ()> {
        let at = effect.text;
        let Action::Arrow { sides: sides @ [left, right], both_ways, manner } = &effect.action else {
            let mut changes = base.clone();
            self.exchange(effect, &mut changes)?;
            return add(self, changes);
        };
        for (way, [from, to]) in
            (0..).zip([[left, right], [right, left]]).take(if *both_ways { 2 } else { 1 })
        {
            let mut changes = base.clone();
            changes.with.extend(both_ways.then_some(way));
            match self.system.world {
                _ if !self.is_pattern(sides) => self.reaction(at, from, to, *manner, &mut changes)?,
                World::Word => self.word_rule(at, from, to, *manner, &mut changes)?,
                _ => {
                    self.patterns(at, from, to, *manner, &changes, add)?;
                    continue;
                }
            }
            add(self, changes)?;
        }
        Ok(())
    }

    fn add_rule(&mut self, at: &'a str, mut changes: Changes) -> Read<'a, ()> {
        let (rewrite, place) = (changes.rewrite.take(), std::mem::take(&mut changes.with));
        let locals = [self.locals.clone(), std::mem::take(&mut changes.locals)].concat();
        let (condition, mut updates) = self.updates(at, changes)?;
        if condition.as_constant() == Some(false) {
            return Ok(());
        }
        if self.system.rules.len() == MAX_MOVES {
            let fault = Fault::past_limit(
                at,
                "the number of moves",
                format_args!("at least {}", MAX_MOVES + 1),
                MAX_MOVES,
            );
            return Err(fault.help("use smaller sizes, or fewer binders in one move"));
        }
        updates.extend(
            self.system.clock.map(|clock| (clock.cell, Form { terms: vec![(clock.cell, 1)], constant: 1 })),
        );
        let mut with = Vec::new();
        let named = self
            .bound
            .iter()
            .filter_map(|(name, value)| Some(format!("{name} = {}", spelt(value, &mut with)?)));
        let binding = named.collect::<Vec<_>>().join(", ");
        with.extend(place);
        let terms = condition.forms().into_iter().chain(updates.iter().map(|(_, form)| form));
        let size = terms.map(|form| 3 + form.terms.len()).sum::<usize>() + 8 * self.locals.len();
        self.spend(at, size + with.len() + binding.len() / 8)?;
        let guard = Test { locals, condition };
        self.system.rules.push(Rule {
            statement: self.system.statements.len(),
            with,
            binding,
            guard,
            updates,
            rewrite,
        });
        Ok(())
    }

    /// What must hold for the changes to be made, and the new value of each cell.
    pub fn updates(&mut self, at: &'a str, changes: Changes) -> Read<'a, (Condition, Vec<(u32, Form)>)> {
        let used = fits(at, Form::of(changes.used, 0))?.terms.into_iter();
        let present = used
            .map(|(cell, times)| Condition::NotNegative(Form { terms: vec![(cell, 1)], constant: -times }));
        let condition =
            Condition::all(changes.conditions.into_iter().chain(present).chain(self.needs.iter().cloned()));
        let mut updates = Vec::new();
        for (cell, (is_set, form)) in changes.cells {
            let is_bit = self.system.cells.get(cell as usize).is_some_and(|domain| domain.modulus == Some(2));
            let new = match form.as_number() {
                _ if is_set => form,
                Some(by) if by == 0 || (is_bit && by % 2 == 0) => continue,
                // A flip is exactly this, with nothing to wrap.
                Some(_) if is_bit => Form { terms: vec![(cell, -1)], constant: 1 },
                _ => fits(at, form.plus(1, &Form::variable(cell)))?,
            };
            updates.push((cell, new));
        }
        Ok((condition, updates))
    }

    /// Sets a cell to a value, or adds the value to it.
    pub fn change(
        &mut self,
        at: &'a str,
        changes: &mut Changes,
        cell: u32,
        is_set: bool,
        value: Form,
    ) -> Read<'a, ()> {
        self.spend(at, 1 + value.terms.len())?;
        let value = match changes.cells.remove(&cell) {
            None => value,
            Some((false, earlier)) if !is_set => fits(at, earlier.plus(1, &value))?,
            Some(_) => {
                let instance = self.bound.iter().filter_map(|(name, value)| {
                    Some(format!(" {name} = {}", spelt(value, &mut Vec::new())?))
                });
                let instance = instance.collect::<Vec<_>>().join(",");
                let when = if instance.is_empty() { instance } else { format!(" when{instance}") };
                return Err(Fault::new(at, format!("this sets a cell that another effect of the move changes{when}"))
                    .help("effects are simultaneous, so give the cell one `:=`, or rule the case out as in `if i != j`"));
            }
        };
        changes.cells.insert(cell, (is_set, value));
        Ok(())
    }

    fn targets(&mut self, target: &Expression<'a>) -> Read<'a, Rc<[u32]>> {
        let value = self.value(target)?;
        self.targets_of(target.text, &value)
    }

    fn targets_of(&mut self, at: &'a str, value: &Value<'a>) -> Read<'a, Rc<[u32]>> {
        let cells = self.cells_of(value).ok_or_else(|| {
            let help = match value {
                Value::Subset(_) => "among so many subsets, use `flip`, `+=`, `-=` or `:=`",
                _ => "name a counter, a cell such as `a[i]`, or a set of cells; a parameter or an index is a constant",
            };
            Fault::new(at, format!("`{at}` is {}, which this effect cannot change", value.kind())).help(help)
        })?;
        cells.iter().try_for_each(|&cell| self.readable(at, cell))?;
        Ok(cells)
    }

    pub fn effect(&mut self, effect: &Effect<'a>, changes: &mut Changes) -> Read<'a, ()> {
        let at = effect.text;
        match &effect.action {
            Action::Assign(sign, target, value) => self.assignment(at, sign, target, Some(value), changes),
            Action::Verb("flip", objects) => {
                objects.iter().try_for_each(|object| self.assignment(at, "+=", object, None, changes))
            }
            Action::Verb(verb, objects) => {
                let sets = objects.iter().map(|object| self.targets(object)).collect::<Read<'a, Vec<_>>>()?;
                let cells = sets.concat();
                let sources: Vec<u32> = match (*verb, sets.as_slice(), cells.as_slice()) {
                    ("pour", _, &[from, into]) => return self.pour(at, from, into, changes),
                    ("swap", [one, other], _) if one == other => return Ok(()),
                    ("swap", [one, other], _) if one.len() == other.len() => [&**other, &**one].concat(),
                    ("reverse", ..) => cells.iter().rev().copied().collect(),
                    _ => {
                        return Err(Fault::new(at, format!("`{verb}` needs two cells"))
                            .help("`swap` also takes two sets of one size"));
                    }
                };
                cells.iter().zip(sources).try_for_each(|(&cell, source)| {
                    self.change(at, changes, cell, true, Form::variable(source))
                })
            }
            Action::Cycles(cycles) => cycles.iter().try_for_each(|cycle| self.cycle(cycle, changes)),
            Action::Arrow { sides: [from, to], manner, .. } => self.reaction(at, from, to, *manner, changes),
            Action::Exchange { .. } => Err(Fault::new(at, "this is only allowed in a move")),
        }
    }

    /// With no value, it is 1.
    fn assignment(
        &mut self,
        at: &'a str,
        sign: &str,
        target: &Expression<'a>,
        value: Option<&Expression<'a>>,
        changes: &mut Changes,
    ) -> Read<'a, ()> {
        let whole = self.value(target)?;
        if let (Some(Expression { node: Node::Text(symbol), text }), ":=") = (value, sign) {
            let cells = self.cells_of(&whole).unwrap_or_default();
            return self.draw(text, &cells, symbol, changes);
        }
        let members: Vec<(u32, Option<u32>)> = match &whole {
            Value::Subset(cells) => cells.iter().map(|&(cell, chosen)| (cell, Some(chosen))).collect(),
            _ => self.targets_of(target.text, &whole)?.iter().map(|&cell| (cell, None)).collect(),
        };
        let values = match value {
            Some(value) => self.values_for(members.len(), value)?,
            None => vec![Form::number(1); members.len()],
        };
        for ((cell, chosen), value) in members.into_iter().zip(values) {
            let old = Form::variable(cell);
            let (is_set, value) = match sign {
                "+=" => (false, value),
                "-=" => (false, fits(at, value.times(-1))?),
                ":=" => (true, value),
                _ => (true, self.binary(at, sign.trim_end_matches('='), old.clone(), value)?),
            };
            match chosen {
                None => self.change(at, changes, cell, is_set, value)?,
                Some(chosen) => {
                    let by = if is_set { fits(at, value.plus(-1, &old))? } else { value };
                    let by = self.operate(at, Operation::Times, by, Form::variable(chosen))?;
                    let value = if is_set { fits(at, by.plus(1, &old))? } else { by };
                    self.change(at, changes, cell, is_set, value)?;
                }
            }
        }
        Ok(())
    }

    fn pour(&mut self, at: &'a str, from: u32, into: u32, changes: &mut Changes) -> Read<'a, ()> {
        let span = |cell: u32| self.system.cells.get(cell as usize).copied().unwrap_or_default().span;
        let (least, most) = (span(from).low.unwrap_or(0), span(into).high);
        let mut poured = fits(at, Form::variable(from).less(least))?;
        if let Some(most) = most {
            let room = fits(at, Form::number(most).plus(-1, &Form::variable(into)))?;
            poured = self.operate(at, Operation::Min, poured, room)?;
        }
        self.change(at, changes, from, false, fits(at, poured.times(-1))?)?;
        self.change(at, changes, into, false, poured)
    }

    fn cycle(&mut self, cycle: &Expression<'a>, changes: &mut Changes) -> Read<'a, ()> {
        let at = cycle.text;
        let mut cells = Vec::new();
        for item in self.items(cycle, true)? {
            let Value::Number(place) = &item else {
                cells.extend(self.targets_of(at, &item)?.iter());
                continue;
            };
            let mut rows = self
                .system
                .arrays
                .iter()
                .filter(|array| !matches!(array.shape, Shape::Counter | Shape::Layer));
            let row = if self.system.world == World::Tokens {
                rows.next_back()
            } else {
                rows.next().filter(|_| rows.next().is_none())
            };
            let row = row.ok_or_else(|| {
                Fault::new(at, "there are no tokens for these places to be in")
                    .help("declare `tokens 1..8`, or name cells: `cycles (a[0] a[1])`")
            })?;
            let place = place.as_number().ok_or_else(|| super::value::varying(at))?;
            let columns = row.columns as i64;
            let cell = if row.shape == Shape::Grid {
                row.at(place.div_euclid(columns), place.rem_euclid(columns))
            } else {
                row.at(0, place)
            };
            let help = format!("the places are 0 to {}", row.places.len() - 1);
            cells.push(
                cell.ok_or_else(|| {
                    Fault::new(at, format!("there is no place {place}")).help(help).voiding()
                })?,
            );
        }
        for (&source, &cell) in cells.iter().zip(cells.iter().cycle().skip(1)) {
            if changes.cells.contains_key(&cell) && self.bound.is_empty() {
                return Err(Fault::new(at, "a place is in these cycles twice")
                    .help("write the move as cycles that share no place"));
            }
            self.change(at, changes, cell, true, Form::variable(source))?;
        }
        Ok(())
    }

    fn reaction(
        &mut self,
        at: &'a str,
        from: &[Expression<'a>],
        to: &[Expression<'a>],
        manner: Manner,
        changes: &mut Changes,
    ) -> Read<'a, ()> {
        if manner != Manner::Unsaid {
            return Err(Fault::new(at, "only a pattern in quotes has a direction or a place"));
        }
        for (sign, side) in from.iter().map(|side| (-1, side)).chain(to.iter().map(|side| (1, side))) {
            let form = self.number(side)?;
            if form.constant != 0 || form.terms.iter().any(|&(cell, times)| cell >= FIRST_LOCAL || times < 0)
            {
                return Err(Fault::new(side.text, "this is not a sum of cells")
                    .help("write `a + b -> 2 c`, or `a -> nothing`; otherwise use `+=` and `-=`"));
            }
            changes.used.extend(form.terms.iter().filter(|_| sign < 0));
            form.terms.iter().try_for_each(|&(cell, times)| {
                self.change(at, changes, cell, false, Form::number(sign * times))
            })?;
        }
        Ok(())
    }
}

/// Adds the numbers that identify a binder's value to `with`, and spells the value if it is numbers.
fn spelt(value: &Value<'_>, with: &mut Vec<i64>) -> Option<String> {
    match value {
        Value::Number(form) => {
            with.extend(form.as_number());
            return form.as_number().map(|number| number.to_string());
        }
        Value::Text(text) => {
            with.push(text.chars().count() as i64);
            with.extend(text.chars().map(|letter| i64::from(u32::from(letter))));
            return Some(format!("\"{text}\""));
        }
        Value::Tuple(members) | Value::List(members) => {
            let members: Vec<Option<String>> = members.iter().map(|member| spelt(member, with)).collect();
            return Some(format!("({})", members.into_iter().collect::<Option<Vec<_>>>()?.join(", ")));
        }
        Value::Cell(cell) => with.push((*cell).into()),
        Value::Array(index) => with.push(*index as i64),
        Value::Set(cells) => {
            with.extend([cells.len() as i64].into_iter().chain(cells.iter().copied().map(i64::from)))
        }
        Value::Subset(_) => {}
    }
    None
}
