//! What the effects of a move do. They are simultaneous: each reads the old position.

use std::collections::BTreeMap;

use super::choice::Chooser;
use super::value::{Number, Value};
use super::{Interpreter, Position, Range, Run, Stop, fit};
use crate::syntax::{Action, Binders, Effect, Expression, Node};
use crate::{Exact, Shape, World};

/// What some effects come to.
#[derive(Default)]
pub(super) struct Changes {
    /// The new value of each cell that they change.
    pub cells: BTreeMap<usize, Exact>,
    /// The new word.
    pub word: Option<Vec<i64>>,
    bag: Option<Vec<Exact>>,
    /// The new symbols at places of an unbounded board.
    pub plane: Vec<((i64, i64), i64)>,
    /// What the left sides of reactions use up.
    used: BTreeMap<usize, Exact>,
}

impl Changes {
    pub fn make(self, position: &mut Position) -> Run<()> {
        for (cell, value) in self.cells {
            *position.cells.get_mut(cell).ok_or(Stop::Meaningless)? = value;
        }
        if let Some(word) = self.word {
            position.word = word;
        }
        if let Some(bag) = self.bag {
            position.bag = bag;
        }
        position.plane.extend(self.plane);
        position.plane.retain(|_, symbol| *symbol != 0);
        Ok(())
    }
}

impl<'a> Interpreter<'a> {
    /// What some effects change, if they are allowed.
    pub(super) fn changes(&mut self, effects: &[Effect<'a>], chooser: &mut Chooser<'_>) -> Run<Changes> {
        let mut changes = Changes::default();
        self.spend(8)?;
        effects.iter().try_for_each(|effect| self.effect(&effect.action, &mut changes, chooser))?;
        for (&cell, used) in &changes.used {
            if *used > Exact::ZERO && self.held(cell)? < *used {
                return Err(Stop::NotAllowed);
            }
        }
        for (&cell, value) in &mut changes.cells {
            *value = self.ranges.get(cell).ok_or(Stop::Meaningless)?.store(value.clone())?;
        }
        Ok(changes)
    }

    pub(super) fn held(&self, cell: usize) -> Run<Exact> {
        self.read(&Value::Cell(cell))?.defined()
    }

    fn add_to(&self, cell: usize, amount: &Exact, changes: &mut Changes) -> Run<()> {
        let value = changes.cells.entry(cell).or_insert(self.held(cell)?);
        *value = &*value + amount;
        Ok(())
    }

    /// Gives each of `cells` the value of its source.
    fn rearrange(
        &self,
        cells: &[usize],
        sources: impl Iterator<Item = usize>,
        changes: &mut Changes,
    ) -> Run<()> {
        for (&cell, source) in cells.iter().zip(sources) {
            changes.cells.insert(cell, self.held(source)?);
        }
        Ok(())
    }

    fn effect(&mut self, action: &Action<'a>, changes: &mut Changes, chooser: &mut Chooser<'_>) -> Run<()> {
        match action {
            Action::Assign(sign, target, value) => self.assign(sign, target, value, changes),
            Action::Verb(verb, objects) => {
                let objects = self.values(objects)?;
                let cells = self.cells(&objects)?;
                let (first, second) = cells.split_at(cells.len() / 2);
                match (*verb, cells.as_slice()) {
                    ("flip", _) => cells.iter().try_for_each(|&cell| self.add_to(cell, &Exact::ONE, changes)),
                    ("swap", _) if first == second => Ok(()),
                    ("swap", _) => self.rearrange(&cells, second.iter().chain(first).copied(), changes),
                    ("reverse", _) => self.rearrange(&cells, cells.iter().rev().copied(), changes),
                    ("pour", &[from, into]) => self.pour(from, into, changes),
                    _ => Err(Stop::Meaningless),
                }
            }
            Action::Cycles(cycles) => cycles.iter().try_for_each(|cycle| {
                let cells = self.cycle(cycle)?;
                self.rearrange(&cells, cells.last().into_iter().chain(&cells).copied(), changes)
            }),
            Action::Arrow { sides: sides @ [left, right], both_ways, manner } => {
                let is_reversed = *both_ways && chooser.with(2)? == 1;
                let (from, to) = if is_reversed { (right, left) } else { (left, right) };
                match self.world {
                    _ if !self.is_pattern(sides) => self.react(sides, is_reversed, changes),
                    World::Word => self.rewrite([from, to], *manner, changes, chooser),
                    _ => self.redraw([from, to], *manner, changes, chooser),
                }
            }
            Action::Exchange { take, put } => {
                let mut bag = self.position.bag.clone();
                for (written, taken) in take.iter().zip(chooser.played.taken()) {
                    if self.number(written)?.defined()? != taken {
                        return Err(Stop::NotAllowed);
                    }
                    bag.remove(bag.binary_search(&taken).map_err(|_| Stop::NotAllowed)?);
                }
                let range =
                    if self.bag_has_fractions { Range::Fractions } else { Range::Between(None, None) };
                for written in put {
                    let number = range.store(self.number(written)?.defined()?)?;
                    bag.insert(bag.partition_point(|other| *other < number), number);
                }
                changes.bag = Some(bag);
                Ok(())
            }
        }
    }

    /// Makes the choices that come before the binders: what is taken from the bag, with its new names.
    /// The corner of a pattern on an unbounded board is chosen later, and gets its room here.
    pub(super) fn pick_up(
        &mut self,
        effect: &Effect<'a>,
        binders: &Binders<'a>,
        chooser: &mut Chooser<'_>,
    ) -> Run<()> {
        let take = match &effect.action {
            Action::Exchange { take, .. } => take,
            Action::Arrow { sides, .. } if self.world == World::Plane && self.is_pattern(sides) => {
                chooser.played.choose.extend([0, 0]);
                return Ok(());
            }
            _ => return Ok(()),
        };
        let mut different = self.position.bag.clone();
        different.dedup();
        self.spend(self.position.bag.len() / 16)?;
        let mut handful = Vec::new();
        for Expression { text, node } in take {
            let taken = match chooser.wanted {
                Some(wanted) => wanted.taken().nth(handful.len()),
                None => different.get(chooser.pick(different.len())?).cloned(),
            };
            let taken = taken.ok_or(Stop::NotAllowed)?;
            handful.push(taken.clone());
            let is_bound_later = binders.each.iter().any(|(names, _)| names.contains(text));
            if matches!(node, Node::Name) && self.known(text).is_none() && !is_bound_later {
                self.bound.push((text, Value::Number(Number::varying(taken))));
            }
        }
        chooser.played.set_taken(handful);
        Ok(())
    }

    fn assign(
        &mut self,
        sign: &str,
        target: &Expression<'a>,
        value: &Expression<'a>,
        changes: &mut Changes,
    ) -> Run<()> {
        let target = self.value(target)?;
        let cells = self.cells(&[target])?;
        let values = match value.node {
            Node::Text(symbol) => vec![Value::constant(self.symbol(symbol)?); cells.len()],
            _ => self.values_for(cells.len(), value)?,
        };
        for (cell, value) in cells.into_iter().zip(values) {
            let (old, value) = (self.read(&Value::Cell(cell))?, self.read(&value)?);
            match sign {
                "+=" => self.add_to(cell, &value.defined()?, changes)?,
                "-=" => self.add_to(cell, &-&value.defined()?, changes)?,
                ":=" => changes.cells.extend([(cell, value.defined()?)]),
                _ => changes
                    .cells
                    .extend([(cell, old.apply(self.meant(sign.trim_end_matches('=')), value)?.defined()?)]),
            }
        }
        Ok(())
    }

    fn pour(&self, from: usize, into: usize, changes: &mut Changes) -> Run<()> {
        let ends = |cell: usize| match self.ranges.get(cell) {
            Some(&Range::Between(low, high)) => Ok((low, high)),
            Some(&Range::Wrapping(modulus)) => Ok((Some(0), Some(modulus - 1))),
            Some(Range::Fractions) => Ok((None, None)),
            None => Err(Stop::Meaningless),
        };
        // A cell with no bottom is poured down to 0.
        let mut amount = &self.held(from)? - &ends(from)?.0.unwrap_or(0).into();
        if let Some(top) = ends(into)?.1 {
            amount = amount.min(&Exact::from(top) - &self.held(into)?);
        }
        self.add_to(from, &-&amount, changes)?;
        self.add_to(into, &amount, changes)
    }

    /// The cells of a cycle. A number is a place among the tokens, or else in the one array.
    fn cycle(&mut self, cycle: &Expression<'a>) -> Run<Vec<usize>> {
        let mut cells = Vec::new();
        for item in self.items(cycle, true)? {
            let Value::Number(place) = item else {
                cells.extend(self.cells(&[item])?);
                continue;
            };
            let array =
                self.arrays.iter().rfind(|array| !matches!(array.shape, Shape::Counter | Shape::Layer));
            let (array, place) = (array.ok_or(Stop::Meaningless)?, fit(place.defined()?)?);
            let cell = if array.is_grid() {
                array.cells.get(super::index(place)).copied()
            } else {
                array.at(0, place)
            };
            cells.push(cell.ok_or(Stop::NotAllowed)?);
        }
        Ok(cells)
    }

    fn react(
        &mut self,
        sides: &[Vec<Expression<'a>>; 2],
        is_reversed: bool,
        changes: &mut Changes,
    ) -> Run<()> {
        for (side, is_used) in sides.iter().zip([!is_reversed, is_reversed]) {
            let mut terms = Vec::new();
            side.iter().try_for_each(|sum| self.terms(sum, 1, &mut terms))?;
            let mut totals: BTreeMap<usize, Exact> = BTreeMap::new();
            for (cell, times) in terms {
                let total = totals.entry(cell).or_default();
                *total = &*total + &times.into();
            }
            // A cell that stands there 0 times is not touched, so a `start` leaves it open.
            for (cell, times) in totals.into_iter().filter(|(_, times)| *times != Exact::ZERO) {
                if is_used {
                    let used = changes.used.entry(cell).or_default();
                    *used = &*used + &times;
                }
                self.add_to(cell, &if is_used { -&times } else { times }, changes)?;
            }
        }
        Ok(())
    }

    /// Adds each cell of a sum such as `a + 2 b` to `terms`, with how often it stands there.
    fn terms(&mut self, sum: &Expression<'a>, times: i64, terms: &mut Vec<(usize, i64)>) -> Run<()> {
        let scaled = |factor: i64| times.checked_mul(factor).ok_or(Stop::TooLarge);
        let parts = match &sum.node {
            _ if self.number(sum)?.is_constant() => return self.constant(sum).map(drop),
            Node::Sum(parts) => {
                return parts.iter().try_for_each(|(sign, part)| self.terms(part, scaled(*sign)?, terms));
            }
            Node::Binary("*", a, b) => {
                let (factor, rest) = if self.number(a)?.is_constant() { (a, b) } else { (b, a) };
                let factor = self.constant(factor)?;
                return self.terms(rest, scaled(factor)?, terms);
            }
            Node::Tuple(inside) => return inside.iter().try_for_each(|part| self.terms(part, times, terms)),
            Node::Over(_, body, binders) => {
                return self.each(binders, &mut |this, _| this.terms(body, times, terms));
            }
            Node::Call("sum", parts) => self.values(parts)?,
            _ => vec![self.value(sum)?],
        };
        let Ok(cells) = self.cells(&parts) else {
            let zeros = vec![Exact::ZERO; self.position.cells.len()];
            let cells = std::mem::replace(&mut self.position.cells, zeros);
            let coefficients = self.coefficients(sum);
            self.position.cells = cells;
            for (cell, coefficient) in coefficients?.into_iter().enumerate() {
                terms.push((cell, scaled(coefficient)?));
            }
            return Ok(());
        };
        terms.extend(cells.into_iter().map(|cell| (cell, times)));
        Ok(())
    }

    /// How much a sum in any other spelling grows when each cell alone goes from 0 to 1. All cells are 0.
    fn coefficients(&mut self, sum: &Expression<'a>) -> Run<Vec<i64>> {
        let (base, mut coefficients) = (self.number(sum)?, Vec::new());
        for cell in 0..self.position.cells.len() {
            self.position.cells.splice(cell..=cell, [Exact::ONE]);
            coefficients.push(fit(self.number(sum)?.apply("-", &base)?.defined()?)?);
            self.position.cells.splice(cell..=cell, [Exact::ZERO]);
        }
        Ok(coefficients)
    }
}
