//! What a text asks of a position, and what it requires of the start.

use std::rc::Rc;

use super::value::Number;
use super::{Interpreter, Run, Stop, allowed};
use crate::syntax::Line;
use crate::{Exact, MAX_EXPANSION};

impl Interpreter<'_> {
    /// Whether the position is a goal. Under `find`, `most` and `least` that is one that has the value and
    /// satisfies the `when`. With no question and no moves, every position is one.
    pub fn is_goal(&mut self) -> Run<bool> {
        self.begin();
        let in_time = self.after.is_none_or(|(least, _)| self.position.moves >= least);
        let lines = Rc::clone(&self.lines);
        for stated in lines.iter() {
            match &stated.line {
                Line::Goal(goal, _) => return Ok(self.condition(goal)?.is_true() && in_time),
                Line::Seek(..) => return Ok(self.sought()?.is_some()),
                _ => {}
            }
        }
        Ok(!lines.iter().any(|stated| matches!(stated.line, Line::Move(..))))
    }

    /// The value that `find`, `most` or `least` asks for, if the position is a goal.
    pub fn sought(&mut self) -> Run<Option<Exact>> {
        self.begin();
        for stated in Rc::clone(&self.lines).iter() {
            if let Line::Seek(_, value, when) = &stated.line {
                let when = when.as_ref().map(|when| self.condition(when)).transpose()?;
                return if when.is_none_or(|when| when.is_true()) {
                    Ok(self.number(value)?.value)
                } else {
                    Ok(None)
                };
            }
        }
        Err(Stop::Meaningless)
    }

    /// Whether no move is allowed.
    pub(super) fn stuck(&mut self) -> Run<Number> {
        let outer = (std::mem::take(&mut self.bound), self.member.take(), self.begun);
        let moves = self.some_moves(8 * MAX_EXPANSION, 1, &mut |_| 0);
        (self.bound, self.member, self.begun) = outer;
        let moves = moves?;
        if moves.found.is_empty() && !moves.is_whole {
            return Err(Stop::TooLarge);
        }
        Ok(Number::varying(moves.found.is_empty()))
    }

    /// Goes to the start that has these values in its open cells, in order. The result is the first `require`
    /// line that it breaks, from 0. A value that its cell cannot hold is [`Stop::NotAllowed`].
    pub fn start_with(&mut self, values: &[Exact]) -> Run<Option<usize>> {
        if values.len() != self.open.len() {
            return Err(Stop::NotAllowed);
        }
        self.position = self.start.clone();
        for (&cell, value) in self.open.iter().zip(values) {
            if self.ranges.get(cell).ok_or(Stop::Meaningless)?.store(value.clone())? != *value {
                return Err(Stop::NotAllowed);
            }
            self.position.cells.splice(cell..=cell, [value.clone()]);
        }
        let lines = Rc::clone(&self.lines);
        let requirements = lines.iter().filter_map(|stated| match &stated.line {
            Line::Require(binders, claim) => Some((binders, claim)),
            _ => None,
        });
        for (number, (binders, claim)) in requirements.enumerate() {
            self.begin();
            let mut holds = true;
            // As in a move, an instance with an index off its array is left out.
            self.nest(&binders.each, true, Number::constant(1), &mut |this, exists| {
                let filter = binders.condition.iter().map(|condition| this.condition(condition));
                let filter = allowed(filter.collect::<Run<Vec<_>>>())?;
                if exists.is_true() && filter.is_some_and(|filter| filter.iter().all(Number::is_true)) {
                    holds &= allowed(this.condition(claim))?.is_none_or(|claim| claim.is_true());
                }
                Ok(())
            })?;
            if !holds {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }
}
