//! The instances of a `move` statement, and what their effects do to cells.

use std::collections::BTreeMap;

use super::scope::{Compiler, Value};
use crate::syntax::{Action, Binders, Effect, Expression, Manner, Node, Read};
use crate::{
    Condition, FIRST_LOCAL, Form, Local, MAX_MOVES, Operation, Player, Rewrite, Rule, Shape, Statement, Test,
    World,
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
        by: Option<Player>,
    ) -> Read<'a, ()> {
        require!(by.is_none() || self.system.play.is_some(), text.get(..2),
            "this move is by one player, but the puzzle is no game"; "add `play normal` or `play misere`");
        let (special, plain): (Vec<&Effect<'a>>, Vec<_>) =
            effects.iter().partition(|effect| match &effect.action {
                Action::Exchange { .. } => true,
                Action::Arrow { sides, both_ways, .. } => *both_ways || self.is_pattern(sides),
                _ => false,
            });
        if let [_, second, ..] = special.as_slice() {
            refuse!(second.text, "a move has only one pattern, `take` or `<->`"; "make this a move of its own");
        }
        special.iter().try_for_each(|effect| self.matched(effect, binders))?;
        self.each_move(binders, &mut |compiler, filter| {
            let mut changes = Changes { conditions: vec![filter], ..Changes::default() };
            plain.iter().try_for_each(|effect| compiler.effect(effect, &mut changes))?;
            match special.first() {
                Some(effect) => compiler.variants(effect, changes).map_err(|fault| fault.within(effect.text)),
                None => compiler.add_rule(changes),
            }
        })?;
        self.bound.clear();
        self.locals.clear();
        self.system.statements.push(Statement { text: text.to_owned(), by });
        Ok(())
    }

    /// Adds a rule for each way to carry out a pattern, a `take` or a `<->` after other changes.
    fn variants(&mut self, effect: &Effect<'a>, mut base: Changes) -> Read<'a, ()> {
        let Action::Arrow { sides: sides @ [left, right], both_ways, manner } = &effect.action else {
            self.effect(effect, &mut base)?;
            return self.add_rule(base);
        };
        let ways = [[left.as_slice(), right], [right, left]];
        for (way, arrow) in (0..).zip(ways).take(if *both_ways { 2 } else { 1 }) {
            let mut changes = base.clone();
            changes.with.extend(both_ways.then_some(way));
            match self.system.world {
                _ if !self.is_pattern(sides) => self.reaction(arrow, *manner, &mut changes)?,
                World::Word => self.word_rule(arrow, *manner, &mut changes)?,
                _ => {
                    self.patterns(arrow, *manner, &changes)?;
                    continue;
                }
            }
            self.add_rule(changes)?;
        }
        Ok(())
    }

    pub fn add_rule(&mut self, mut changes: Changes) -> Read<'a, ()> {
        let (rewrite, with) = (changes.rewrite.take(), [self.with.as_slice(), &changes.with].concat());
        let locals = [self.locals.as_slice(), &changes.locals].concat();
        let (condition, mut updates) = self.updates(changes)?;
        if condition.as_constant() == Some(false) {
            return Ok(());
        }
        require!(self.system.rules.len() < MAX_MOVES, None,
            "the number of moves is at least {}, past the limit of {MAX_MOVES}", MAX_MOVES + 1;
            "use smaller sizes, or fewer binders in one move");
        if let Some(clock) = self.system.clock {
            updates.push((clock.cell, Form::variable(clock.cell).less(-1)?));
        }
        let (statement, binding) = (self.system.statements.len(), self.binding());
        let forms = condition.forms().into_iter().chain(updates.iter().map(|(_, form)| form));
        let size = forms.map(|form| 3 + form.terms.len()).sum::<usize>() + 8 * self.locals.len();
        self.spend(size + with.len() + binding.len() / 8)?;
        let guard = Test { locals, condition };
        self.system.rules.push(Rule { statement, with, binding, guard, updates, rewrite });
        Ok(())
    }

    /// The binders whose values are constants, in words.
    pub fn binding(&self) -> String {
        let each = self.bound.iter().filter_map(|(name, value)| Some(format!("{name} = {}", spelt(value)?)));
        each.collect::<Vec<_>>().join(", ")
    }

    /// What must hold for the changes to be made, and the new value of each cell.
    pub fn updates(&self, changes: Changes) -> Read<'a, (Condition, Vec<(u32, Form)>)> {
        let mut conditions = changes.conditions;
        for (cell, times) in Form::of(changes.used, 0)?.terms {
            conditions.push(Condition::NotNegative(Form::variable(cell).less(times)?));
        }
        conditions.extend_from_slice(&self.needs);
        let mut updates = Vec::new();
        for (cell, (is_set, form)) in changes.cells {
            let is_bit = self.domain(cell).modulus == Some(2);
            let new = match form.as_number() {
                _ if is_set => form,
                Some(by) if by == 0 || (is_bit && by % 2 == 0) => continue,
                // A flip is exactly this, with nothing to wrap.
                Some(_) if is_bit => Form { terms: vec![(cell, -1)], constant: 1 },
                _ => form.plus(1, &Form::variable(cell))?,
            };
            updates.push((cell, new));
        }
        Ok((Condition::all(conditions), updates))
    }

    /// Sets a cell to a value, or adds the value to it.
    pub fn change(&mut self, changes: &mut Changes, cell: u32, is_set: bool, value: Form) -> Read<'a, ()> {
        self.spend(1 + value.terms.len())?;
        let value = match changes.cells.remove(&cell) {
            None => value,
            Some((false, earlier)) if !is_set => earlier.plus(1, &value)?,
            Some(_) => {
                let binding = self.binding();
                let when = if binding.is_empty() { "" } else { " when " };
                refuse!(None, "this sets a cell that another effect of the move changes{when}{binding}";
                    "effects are simultaneous, so give the cell one `:=`, or rule the case out as in `if i != j`")
            }
        };
        changes.cells.insert(cell, (is_set, value));
        Ok(())
    }

    /// The cells that an effect changes, which must hold numbers.
    fn targets(&mut self, at: &'a str, value: &Value<'a>) -> Read<'a, Vec<u32>> {
        let Some(cells) = self.cells_of(value)? else {
            refuse!(at, "`{at}` is {}, which this effect cannot change", value.kind();
                "name a counter, a cell such as `a[i]`, or a set of cells; a parameter or an index is a constant")
        };
        cells.iter().try_for_each(|&cell| self.readable(at, cell))?;
        Ok(cells)
    }

    pub fn effect(&mut self, effect: &Effect<'a>, changes: &mut Changes) -> Read<'a, ()> {
        const ONE: &Expression<'_> = &Expression { text: "1", node: Node::Number(1) };
        let result = match &effect.action {
            Action::Assign(sign, target, value) => self.assignment(sign, target, value, changes),
            Action::Verb("flip", sets) => {
                sets.iter().try_for_each(|set| self.assignment("+=", set, ONE, changes))
            }
            Action::Verb(verb, objects) => self.verb(verb, objects, changes),
            Action::Cycles(cycles) => cycles.iter().try_for_each(|cycle| self.cycle(cycle, changes)),
            Action::Arrow { sides: [from, to], manner, .. } => self.reaction([from, to], *manner, changes),
            Action::Exchange { take, put } => self.exchange(take, put, changes),
        };
        result.map_err(|fault| fault.within(effect.text))
    }

    fn verb(&mut self, verb: &str, objects: &[Expression<'a>], changes: &mut Changes) -> Read<'a, ()> {
        let mut sets = Vec::new();
        for object in objects {
            let value = self.value(object)?;
            sets.push(self.targets(object.text, &value)?);
        }
        let cells = sets.concat();
        let sources: Vec<u32> = match (verb, sets.as_slice(), cells.as_slice()) {
            ("pour", _, &[from, into]) => return self.pour(from, into, changes),
            ("swap", [one, other], _) if one == other => return Ok(()),
            ("swap", [one, other], _) if one.len() == other.len() => [&**other, &**one].concat(),
            ("reverse", ..) => cells.iter().rev().copied().collect(),
            _ => refuse!(None, "`{verb}` needs two cells"; "`swap` also takes two sets of one size"),
        };
        let mut pairs = cells.iter().zip(sources);
        pairs.try_for_each(|(&cell, source)| self.change(changes, cell, true, Form::variable(source)))
    }

    fn assignment(
        &mut self,
        sign: &str,
        target: &Expression<'a>,
        value: &Expression<'a>,
        changes: &mut Changes,
    ) -> Read<'a, ()> {
        let whole = self.value(target)?;
        if let (Node::Text(symbol), ":=") = (&value.node, sign) {
            return self.draw(value.text, &whole, symbol, changes);
        }
        let (cells, first, values) = if let Value::Subset(cells, first) = whole {
            let cells = self.targets(target.text, &Value::Set(cells))?;
            (cells.clone(), Some(first), vec![self.single(value)?; cells.len()])
        } else {
            let cells = self.targets(target.text, &whole)?;
            (cells.clone(), None, self.values_for(cells.len(), self.columns(&whole), value)?)
        };
        let (is_set, operator) = (!matches!(sign, "+=" | "-="), sign.trim_end_matches('='));
        for ((place, cell), operand) in (0..).zip(cells).zip(values) {
            if sign == "/=" {
                self.refuse_no_value(value.text, operator, [None, operand.as_constant()])?;
            }
            let (old, operand) = (Form::variable(cell), self.read(value.text, operand)?);
            let result = |compiler: &mut Self| match operator {
                "+" | ":" => Ok(operand),
                "-" => Ok(operand.times(-1)?),
                _ => compiler.binary(operator, old.clone(), operand),
            };
            let new = if let Some(chosen) = first.map(|first| first + place) {
                // A cell outside the subset keeps its value, and need not be divisible.
                let kept = if is_set { old.clone() } else { Form::default() };
                let by = self.only_if(&Condition::is(chosen, 1)?, result)?.plus(-1, &kept)?;
                self.operate(Operation::Times, by, Form::variable(chosen))?.plus(1, &kept)?
            } else {
                result(self)?
            };
            self.change(changes, cell, is_set, new)?;
        }
        Ok(())
    }

    fn pour(&mut self, from: u32, into: u32, changes: &mut Changes) -> Read<'a, ()> {
        // A cell with no bottom is poured down to 0.
        let mut poured = Form::variable(from).less(self.domain(from).span.low.unwrap_or(0))?;
        if let Some(most) = self.domain(into).span.high {
            poured =
                self.operate(Operation::Min, poured, Form::number(most).plus(-1, &Form::variable(into))?)?;
        }
        self.change(changes, from, false, poured.times(-1)?)?;
        self.change(changes, into, false, poured)
    }

    fn cycle(&mut self, cycle: &Expression<'a>, changes: &mut Changes) -> Read<'a, ()> {
        let (at, mut cells) = (cycle.text, Vec::new());
        for item in self.items(cycle, true)? {
            match item {
                Value::Number(_) => {
                    cells.push(self.integer(at, item).and_then(|place| self.place(at, place))?)
                }
                _ => cells.extend(self.targets(at, &item)?),
            }
        }
        for (&source, &cell) in cells.iter().zip(cells.iter().cycle().skip(1)) {
            require!(!changes.cells.contains_key(&cell) || !self.bound.is_empty(), at,
                "a place is in these cycles twice"; "write the move as cycles that share no place");
            self.change(changes, cell, true, Form::variable(source))?;
        }
        Ok(())
    }

    /// The cell at a place among the tokens, or else in the one array.
    fn place(&self, at: &'a str, place: i64) -> Read<'a, u32> {
        let mut rows =
            self.system.arrays.iter().filter(|array| !matches!(array.shape, Shape::Counter | Shape::Layer));
        let (Some(row), true) =
            (rows.next_back(), rows.next().is_none() || self.system.world == World::Tokens)
        else {
            refuse!(at, "there are no tokens for these places to be in";
                "declare `tokens 1..8`, or name cells: `cycles (a[0] a[1])`")
        };
        let columns = row.columns as i64;
        let cell = if row.is_grid() {
            row.at(place.div_euclid(columns), place.rem_euclid(columns))
        } else {
            row.at(0, place)
        };
        let last = row.places.len() - 1;
        cell.ok_or_else(|| fault!(at, "there is no place {place}"; "the places are 0 to {last}").voiding())
    }

    fn reaction(
        &mut self,
        [from, to]: [&[Expression<'a>]; 2],
        manner: Manner,
        changes: &mut Changes,
    ) -> Read<'a, ()> {
        require!(manner == Manner::Unsaid, None, "only a pattern in quotes has a direction or a place");
        for (sign, side) in from.iter().map(|side| (-1, side)).chain(to.iter().map(|side| (1, side))) {
            let Form { terms, constant } = self.number(side)?;
            // A binder over numbers such as `x + y` stands for their values, and not for their cells.
            let mut names = side.text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            let is_value = |name| matches!(self.known(name), Some(Value::Number(number)) if !number.result.terms.is_empty());
            let is_sum = !names.any(is_value)
                && constant == 0
                && terms.iter().all(|&(cell, times)| cell < FIRST_LOCAL && times > 0);
            // A coefficient with no value rules the move out, whatever the sum came to.
            require!(is_sum || self.needs.contains(&Condition::constant(false)), side.text,
                "this is not a sum of cells";
                "write `a + b -> 2 c`, or `a -> nothing`; otherwise use `+=` and `-=`");
            if sign < 0 {
                changes.used.extend(&terms);
            }
            for (cell, times) in terms {
                self.change(changes, cell, false, Form::number(sign * times))?;
            }
        }
        Ok(())
    }
}

/// A value in words, if it is made of constants and texts.
fn spelt(value: &Value<'_>) -> Option<String> {
    match value {
        Value::Text(text) => Some(format!("\"{text}\"")),
        Value::Tuple(members) | Value::List(members) => {
            Some(format!("({})", members.iter().map(spelt).collect::<Option<Vec<_>>>()?.join(", ")))
        }
        _ => value.as_constant().map(|number| number.to_string()),
    }
}
