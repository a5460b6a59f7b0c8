//! What a text means: its positions, its moves with every binder expanded, and its goal.

mod array;
mod rule;

use std::collections::BTreeSet;

use crate::{Condition, FIRST_LOCAL, Form, Played, Span};
pub use array::{Array, Domain, Shape};
pub use rule::{Fold, Local, Measure, Operation, Piece, Rewrite, Rule, Test};

/// The value of each cell, and then the *contents*: the letters of the word as code points, the
/// numbers of the bag in rising order, or row, column and symbol of each filled cell of an unbounded
/// board in reading order.
pub type State = Vec<i64>;

/// A compiled puzzle.
#[derive(Debug, Clone, Default)]
pub struct System {
    /// Each parameter with its value.
    pub parameters: Vec<(String, i64)>,
    /// The values that each cell may hold.
    pub cells: Vec<Domain>,
    /// The names of the cells, in their order.
    pub arrays: Vec<Array>,
    /// What there is besides counters and arrays.
    pub world: World,
    /// The symbols of the board, the background first; or the letters of the word.
    pub symbols: Vec<char>,
    /// The first position. An open cell has some value of its range. With fractions, only the interpreter knows it.
    pub start: State,
    /// The cells whose start is `any`, in rising order.
    pub open: Vec<u32>,
    /// What follows each `require`.
    pub requirements: Vec<String>,
    /// Their instances, in order.
    pub required: Vec<Requirement>,
    /// The cells that hold fractions.
    pub fractions: BTreeSet<u32>,
    /// Whether the bag does.
    pub bag_has_fractions: bool,
    /// The `move` statements.
    pub statements: Vec<Statement>,
    /// Their instances, in order.
    pub rules: Vec<Rule>,
    /// The goal, with what it says of the number of moves; or the positions where a value is sought.
    pub goal: Option<Test>,
    /// The goal as it was written, or what follows `when`.
    pub goal_text: String,
    /// The value that `find`, `most` or `least` asks for.
    pub sought: Option<Sought>,
    /// Whether it asks if the moves can go on for ever.
    pub is_forever: bool,
    /// The cell that counts the moves, if the goal speaks of them.
    pub clock: Option<Clock>,
    /// Who wins when a player cannot move, if this is a game.
    pub play: Option<Ending>,
    /// The comment lines that open the text, joined.
    pub story: String,
}

/// A value that is asked for.
#[derive(Debug, Clone)]
pub struct Sought {
    /// Which of its values are wanted.
    pub aim: Aim,
    /// The value, in the cells and the locals of the goal.
    pub value: Form,
    /// The value as it was written.
    pub text: String,
}

/// Which values are wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// All of them.
    Every,
    /// The greatest.
    Most,
    /// The least.
    Least,
}

/// One instance of a `require` statement.
#[derive(Debug, Clone)]
pub struct Requirement {
    /// Which statement, from 0.
    pub statement: usize,
    /// The binders in words, such as `i = 3, j = 4`.
    pub binding: String,
    /// What the start must satisfy.
    pub test: Test,
}

/// What becomes of a player who cannot move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// That player loses.
    Normal,
    /// That player wins.
    Misere,
}

/// One side of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Player {
    /// Makes the first move.
    First,
    /// Makes the second.
    Second,
}

impl Player {
    /// The opponent.
    #[must_use]
    pub fn other(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }
}

/// What a puzzle has besides counters and arrays.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum World {
    /// Nothing.
    #[default]
    Cells,
    /// A row named `tokens`.
    Tokens,
    /// A drawn board, as one [`Shape::Layer`] for each symbol but the background.
    Board,
    /// An unbounded board.
    Plane,
    /// A word.
    Word,
    /// A bag of numbers.
    Bag,
}

/// The cell that counts moves.
#[derive(Debug, Clone, Copy)]
pub struct Clock {
    /// Its number, which is the last.
    pub cell: u32,
    /// How many moves the goal allows. With a least and no greatest, play stops counting at the least.
    pub allowed: Span,
}

/// A `move` line.
#[derive(Debug, Clone)]
pub struct Statement {
    /// What follows `move`.
    pub text: String,
    /// The only player who may make it, if it is not open to both.
    pub by: Option<Player>,
}

impl System {
    /// Whether a player may use a rule.
    pub fn is_open_to(&self, rule: &Rule, player: Player) -> bool {
        self.statements.get(rule.statement).is_some_and(|statement| statement.by != Some(player.other()))
    }

    /// Whether any cell, or the bag, holds fractions. `/` then divides exactly throughout.
    pub fn has_fractions(&self) -> bool {
        self.bag_has_fractions || !self.fractions.is_empty()
    }

    /// Whether the question is just if moves of whole numbers lead from one start to a goal that is written out.
    pub fn is_plain(&self) -> bool {
        let mut locals = self.goal.iter().flat_map(|goal| &goal.locals);
        self.open.is_empty()
            && self.sought.is_none()
            && !self.is_forever
            && !self.has_fractions()
            && self.clock.is_none_or(|clock| clock.allowed.low.is_some())
            && !locals.any(|local| *local == Local::Measure(Measure::Stuck))
    }

    /// Adds to a plain goal that each cell of an array that it does not read, and that no move sets, is as it began.
    /// That is true wherever play goes, and lets a proof about the whole array ignore an idle part of it.
    pub fn settle_idle_cells(&mut self) {
        if !self.is_plain() {
            return;
        }
        let Some(goal) = &mut self.goal else { return };
        let forms = goal.condition.forms().into_iter().chain(goal.locals.iter().flat_map(Local::forms));
        let set = self.rules.iter().flat_map(|rule| &rule.updates).map(|&(cell, _)| cell);
        let busy: BTreeSet<u32> =
            forms.flat_map(|form| &form.terms).map(|&(cell, _)| cell).chain(set).collect();
        let arrays = self
            .arrays
            .iter()
            .filter(|array| array.shape != Shape::Layer && array.cells().any(|cell| busy.contains(&cell)));
        let idle = arrays.flat_map(Array::cells).filter(|cell| !busy.contains(cell));
        let settled = idle.filter_map(|cell| Condition::is(cell, *self.start.get(cell as usize)?).ok());
        let settled = Vec::from_iter(settled);
        if !settled.is_empty() {
            goal.condition = Condition::all([goal.condition.clone()].into_iter().chain(settled));
        }
    }

    /// Whether both players have the same moves.
    pub fn is_impartial(&self) -> bool {
        self.statements.iter().all(|statement| statement.by.is_none())
    }

    /// The word, bag or unbounded board of a position.
    pub fn contents<'a>(&self, state: &'a [i64]) -> &'a [i64] {
        state.get(self.cells.len()..).unwrap_or_default()
    }

    /// Whether a position is more than its cells.
    pub fn has_contents(&self) -> bool {
        matches!(self.world, World::Plane | World::Word | World::Bag)
    }

    /// Words, bags or unbounded boards one of which every goal has, if the goal spells them out.
    pub fn wanted_contents(&self) -> Option<Vec<&[i64]>> {
        fn wanted<'a>(condition: &Condition, locals: &'a [Local]) -> Option<Vec<&'a [i64]>> {
            match condition {
                Condition::All(parts) => parts.iter().find_map(|part| wanted(part, locals)),
                Condition::Any(parts) => {
                    let each: Option<Vec<_>> = parts.iter().map(|part| wanted(part, locals)).collect();
                    Some(each?.concat())
                }
                Condition::Zero(form) => {
                    let local = form.less(-1).ok()?.as_variable()?.checked_sub(FIRST_LOCAL)?;
                    let Local::Measure(Measure::Is(contents)) = locals.get(local as usize)? else {
                        return None;
                    };
                    Some(vec![contents])
                }
                _ => None,
            }
        }
        self.goal.as_ref().and_then(|goal| wanted(&goal.condition, &goal.locals))
    }

    /// The place of a code point among the letters of the word.
    pub fn letter_number(&self, letter: i64) -> Option<usize> {
        self.symbols.iter().position(|&symbol| i64::from(u32::from(symbol)) == letter)
    }

    /// The array, if there is just one besides the counters.
    pub fn only_array(&self) -> Option<&Array> {
        let mut arrays = self.arrays.iter().filter(|array| array.shape != Shape::Counter);
        match (arrays.next(), arrays.next()) {
            (only, None) => only,
            _ => None,
        }
    }

    /// The array that an encoding speaks of: the only one, or else the row, ring or grid that the moves first set.
    pub fn main_array(&self) -> Option<&Array> {
        let plain =
            || self.arrays.iter().filter(|array| !matches!(array.shape, Shape::Counter | Shape::Layer));
        let mut set =
            self.rules.iter().flat_map(|rule| &rule.updates).take_while(|_| plain().next().is_some());
        self.only_array()
            .or_else(|| set.find_map(|(cell, _)| plain().find(|array| array.numbers().contains(cell))))
    }

    /// The rule of a move and the position after it, if it is allowed.
    pub fn after(&self, state: &[i64], played: &Played) -> Option<(&Rule, State)> {
        let mut next = State::new();
        let mut rules =
            self.rules.iter().filter(|rule| (rule.statement, &rule.with) == (played.statement, &played.with));
        let rule = rules.find(|rule| self.apply(rule, state, &played.choose, &mut next) == Ok(true))?;
        Some((rule, next))
    }

    /// The arrays of a drawn board, one for each symbol after the background.
    pub fn layers(&self) -> impl Iterator<Item = &Array> + Clone {
        self.arrays.iter().filter(|array| array.shape == Shape::Layer)
    }

    /// The symbol on each cell of a drawn board, by its place in [`System::symbols`].
    pub fn drawn(&self, state: &[i64]) -> Vec<usize> {
        let mut symbols = vec![0; self.layers().next().map_or(0, |layer| layer.cells().count())];
        for (symbol, layer) in (1..).zip(self.layers()) {
            let shown = symbols.iter_mut().zip(layer.cells());
            shown
                .filter(|&(_, cell)| state.get(cell as usize) == Some(&1))
                .for_each(|(place, _)| *place = symbol);
        }
        symbols
    }

    /// For a rule that only rearranges cells, the cell whose value each cell takes.
    pub fn permutation(&self, rule: &Rule) -> Option<Vec<u32>> {
        let mut sources: Vec<u32> = (0..self.cells.len() as u32).collect();
        for (cell, form) in
            rule.updates.iter().filter(|(cell, _)| self.clock.is_none_or(|clock| clock.cell != *cell))
        {
            let source = form.as_variable()?;
            if self.cells.get(source as usize) != self.cells.get(*cell as usize) {
                return None;
            }
            *sources.get_mut(*cell as usize)? = source;
        }
        let mut sorted = sources.clone();
        sorted.sort_unstable();
        sorted.into_iter().eq(0..self.cells.len() as u32).then_some(sources)
    }
}
