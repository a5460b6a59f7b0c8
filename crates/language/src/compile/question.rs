//! What a text asks, and what it requires of a start that is left open.

use std::mem::take;

use super::scope::{Compiler, Traced};
use crate::syntax::{After, Binders, Expression, Read, Stated};
use crate::{
    Aim, Clock, Condition, Domain, Ending, Form, Local, MAX_MOVES, Requirement, Shape, Sought, Span, Test,
};

impl<'a> Compiler<'a> {
    pub fn require(&mut self, text: &'a str, binders: &Binders<'a>, claim: &Expression<'a>) -> Read<'a, ()> {
        require!(!self.system.open.is_empty(), text, "this restricts the start, but the start is given in full";
            "leave some cells open, as in `row 5 of int a = any`");
        self.each_move(binders, &mut |compiler, filter| {
            let condition = Condition::any([filter.negated()?, compiler.condition(claim)?]);
            require!(!compiler.locals.iter().any(|local| matches!(local, Local::Chosen(_))), None,
                "the binders of `require` must run over lists that can be written out";
                "use ranges of constants, and fewer subsets");
            require!(
                compiler.system.required.len() < MAX_MOVES,
                None,
                "the number of requirements is at least {}, past the limit of {MAX_MOVES}",
                MAX_MOVES + 1
            );
            compiler.spend(condition.forms().iter().map(|form| 3 + form.terms.len()).sum())?;
            if condition.as_constant() != Some(true) {
                let (statement, binding) = (compiler.system.requirements.len(), compiler.binding());
                let test = Test { locals: compiler.locals.clone(), condition };
                compiler.system.required.push(Requirement { statement, binding, test });
            }
            Ok(())
        })?;
        self.is_instance = false;
        self.system.requirements.push(text.to_owned());
        Ok(())
    }

    pub fn play(&mut self, stated: &Stated<'a>, ending: Ending) -> Read<'a, ()> {
        self.refuse_second_question(stated)?;
        require!(self.system.open.is_empty() && !self.system.has_fractions(), stated.keyword,
            "a game starts from one position of whole numbers";
            "give each cell a value, or ask about every size with a letter, as in `param n >= 1`");
        self.system.play = Some(ending);
        Ok(())
    }

    pub fn forever(&mut self, stated: &Stated<'a>) -> Read<'a, ()> {
        self.refuse_second_question(stated)?;
        self.system.is_forever = true;
        self.system.goal_text = stated.text.to_owned();
        Ok(())
    }

    fn refuse_second_question(&self, stated: &Stated<'a>) -> Read<'a, ()> {
        let is_game = self.system.play.is_some() || stated.keyword.eq_ignore_ascii_case("play");
        let has_question = self.system.goal.is_some() || self.system.play.is_some() || self.system.is_forever;
        require!(!has_question || !is_game, stated.keyword,
            "this is a second question, and a game has just one `play` and no goal";
            "a game ends when a player cannot move, so give the moves an `if` that stops them at the goal");
        require!(!has_question, stated.keyword, "this is a second question";
            "a file has one `goal`, `find`, `most` or `least`; put each question in a file of its own");
        Ok(())
    }

    pub fn goal(
        &mut self,
        stated: &Stated<'a>,
        goal: &Expression<'a>,
        after: Option<&After<'a>>,
    ) -> Read<'a, ()> {
        require!(self.system.goal.is_none() || self.system.sought.is_some(), stated.keyword,
            "this is a second goal"; "write one goal, and join its parts with `and` or `or`");
        self.refuse_second_question(stated)?;
        let counts_moves = self.speaks_of_moves(goal);
        require!(!counts_moves || after.is_none(), stated.text, "this goal has both `moves` and `after`";
            "say it all in the condition, as in `x = 0 and moves >= 3`");
        let mut condition = self.asked(counts_moves, |compiler| compiler.condition(goal))?;
        if let Some(after) = after {
            condition = Condition::all([condition, self.in_time(after)?]);
        }
        self.system.goal = Some(Test { locals: take(&mut self.locals), condition });
        self.system.goal_text = stated.text.to_owned();
        Ok(())
    }

    /// That the number of moves is as a goal says.
    fn in_time(&mut self, After { moves, or_more, or_fewer }: &After<'a>) -> Read<'a, Condition> {
        if self.origins.is_some() && self.constant(moves).is_err() {
            let number = self.number(moves)?;
            self.refuse_letters_unless(self.needs.is_empty(), moves.text)?;
            let excess = self.add_clock(Span::default()).plus(-1, &number)?;
            return Ok(Span { low: (!or_fewer).then_some(0), high: (!or_more).then_some(0) }.holds(&excess)?);
        }
        let number = self.at_least(0, "number of moves", moves)?;
        let allowed =
            Span { low: Some(if *or_fewer { 0 } else { number }), high: (!or_more).then_some(number) };
        Ok(allowed.holds(&self.add_clock(allowed))?)
    }

    /// `find`, `most` or `least`. A position where the value has none is no goal.
    pub fn seek(
        &mut self,
        stated: &Stated<'a>,
        aim: Aim,
        value: &Expression<'a>,
        when: Option<&Expression<'a>>,
    ) -> Read<'a, ()> {
        self.refuse_second_question(stated)?;
        let counts_moves = when.into_iter().chain([value]).any(|part| self.speaks_of_moves(part));
        let (form, condition) = self.asked(counts_moves, |compiler| {
            let Traced { result, needs, .. } = compiler.trace(|compiler| compiler.number(value))?;
            let when = when.map(|when| compiler.condition(when)).transpose()?;
            Ok((result, Condition::all(when.into_iter().chain(needs))))
        })?;
        self.system.goal = Some(Test { locals: take(&mut self.locals), condition });
        self.system.goal_text = when.map_or("", |when| when.text).to_owned();
        self.system.sought = Some(Sought { aim, value: form, text: value.text.to_owned() });
        Ok(())
    }

    fn speaks_of_moves(&self, expression: &Expression<'a>) -> bool {
        self.known("moves").is_none() && expression.mentions("moves")
    }

    /// Does some work where `stuck` has a meaning, and `moves` too if they are counted.
    fn asked<T>(&mut self, counts_moves: bool, work: impl FnOnce(&mut Self) -> Read<'a, T>) -> Read<'a, T> {
        if counts_moves {
            self.add_clock(Span::default());
        }
        self.is_question = true;
        let result = work(self);
        self.is_question = false;
        result
    }

    fn add_clock(&mut self, allowed: Span) -> Form {
        let cell = self.system.cells.len() as u32;
        let domain = Domain::within(Span { low: Some(0), ..allowed });
        self.add_array("moves", Shape::Counter, 1, vec![Some(0)], domain);
        self.system.clock = Some(Clock { cell, allowed });
        if let Some(origins) = &mut self.origins {
            origins.splice(cell as usize..cell as usize, [Form::number(0)]);
        }
        Form::variable(cell)
    }
}
