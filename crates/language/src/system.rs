//! What a text means: its positions, its moves with every binder expanded, and its goal.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{Condition, FIRST_LOCAL, Form, Span, TooLarge};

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

/// The values of a cell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Domain {
    /// Its range.
    pub span: Span,
    /// The modulus at which it wraps, if it does.
    pub modulus: Option<i64>,
}

impl Domain {
    /// The cell that holds 0 to `modulus - 1`, and wraps.
    pub fn wrapping(modulus: i64) -> Self {
        Self { span: Span::between(0, modulus - 1), modulus: Some(modulus) }
    }

    /// The cell that may not leave a range.
    pub fn within(span: Span) -> Self {
        Self { span, modulus: None }
    }

    /// What the cell holds when it is given a value, unless that is out of range.
    #[inline]
    pub fn store(self, value: i64) -> Option<i64> {
        if self.span.contains(value) { Some(value) } else { value.checked_rem_euclid(self.modulus?) }
    }
}

/// Named cells: a counter, an array, or where one symbol of a board is.
#[derive(Debug, Clone)]
pub struct Array {
    /// Its name; for a board, the symbol.
    pub name: String,
    /// How it is indexed.
    pub shape: Shape,
    /// The number of columns; a row or a ring has one row.
    pub columns: usize,
    /// The cell at each place in reading order; `None` is off the board.
    pub places: Vec<Option<u32>>,
}

/// How cells are indexed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Not at all.
    Counter,
    /// By one index.
    Row,
    /// By one index that wraps.
    Ring,
    /// By row and column.
    Grid,
    /// By row and column; a cell is 1 where the board shows the symbol, and else 0.
    Layer,
}

impl Array {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.places.len() / self.columns.max(1)
    }

    /// Its cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = u32> + Clone + '_ {
        self.places.iter().flatten().copied()
    }

    /// The same, as the run of numbers that they have.
    pub fn numbers(&self) -> Range<u32> {
        let mut cells = self.places.iter().flatten();
        let first = cells.next();
        first.map_or(0..0, |first| *first..cells.next_back().unwrap_or(first) + 1)
    }

    /// Whether it is indexed by row and column.
    pub fn is_grid(&self) -> bool {
        matches!(self.shape, Shape::Grid | Shape::Layer)
    }

    /// Its cells, each after its row and column.
    pub fn located(&self) -> impl Iterator<Item = (i64, i64, u32)> + Clone + '_ {
        let columns = self.columns.max(1) as i64;
        (0..)
            .zip(&self.places)
            .filter_map(move |(place, cell)| Some((place / columns, place % columns, (*cell)?)))
    }

    /// The cell at a place, if there is one.
    pub fn at(&self, row: i64, column: i64) -> Option<u32> {
        let column =
            if self.shape == Shape::Ring { column.checked_rem_euclid(self.columns as i64)? } else { column };
        let (row, column) = (usize::try_from(row).ok()?, usize::try_from(column).ok()?);
        (row < self.rows() && column < self.columns)
            .then(|| *self.places.get(row * self.columns + column)?)?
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

/// One instance of a `move` statement.
#[derive(Debug, Clone)]
pub struct Rule {
    /// Which statement, from 0.
    pub statement: usize,
    /// What tells it from the other instances: the values of its binders, then where its pattern lies.
    pub with: Vec<i64>,
    /// The binders in words, such as `i = 3, j = 4`.
    pub binding: String,
    /// When it is allowed, apart from the ranges of the cells.
    pub guard: Test,
    /// The new value of each cell that it sets, in terms of the old position; sorted.
    pub updates: Vec<(u32, Form)>,
    /// What it does to the contents.
    pub rewrite: Option<Rewrite>,
}

/// A change to the contents of a position. Where it applies is given by the first chosen locals.
#[derive(Debug, Clone, Hash)]
pub enum Rewrite {
    /// Replaces the whole word. The length of each name's text is chosen.
    Word {
        /// How many names there are.
        names: usize,
        /// What the word must be.
        from: Vec<Piece>,
        /// What it becomes.
        to: Vec<Piece>,
    },
    /// Takes numbers from the bag, each of them chosen, and puts others in.
    Bag {
        /// How many are taken.
        taken: usize,
        /// What is put in.
        put: Vec<Form>,
    },
    /// Redraws cells of an unbounded board, from a chosen row and column. Each entry is the rows down,
    /// the columns across, the symbol that must be there and the symbol that replaces it.
    Plane(Vec<[i64; 4]>),
}

/// Part of a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Piece {
    /// One letter.
    Letter(i64),
    /// The text that a name stands for.
    Name(usize),
}

/// A condition, with the values that it needs besides the cells.
#[derive(Debug, Clone, Hash)]
pub struct Test {
    /// The variables from [`FIRST_LOCAL`](super::FIRST_LOCAL) on. Each depends only on earlier ones.
    pub locals: Vec<Local>,
    /// The condition.
    pub condition: Condition,
}

/// A value that is not affine in the cells.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Local {
    /// Any integer that the player likes, under this name.
    Chosen(String),
    /// The result of an operation.
    Result(Operation, Form, Form),
    /// 1 if a condition holds, and else 0.
    Truth(Condition),
    /// A number read off the contents.
    Measure(Measure),
    /// How often a number is in the bag.
    Occurrences(Form),
}

impl Local {
    /// Whether it reads the word, the bag or the unbounded board.
    pub fn reads_contents(&self) -> bool {
        matches!(self, Self::Measure(_) | Self::Occurrences(_))
    }

    /// The forms that it is worked out from.
    pub fn forms(&self) -> Vec<&Form> {
        match self {
            Self::Result(_, left, right) => vec![left, right],
            Self::Truth(condition) => condition.forms(),
            Self::Occurrences(number) => vec![number],
            Self::Chosen(_) | Self::Measure(_) => Vec::new(),
        }
    }

    /// The same, worked out from other forms.
    pub fn mapped(&self, map: &dyn Fn(&Form) -> Result<Form, TooLarge>) -> Result<Self, TooLarge> {
        Ok(match self {
            Self::Result(operation, left, right) => Self::Result(*operation, map(left)?, map(right)?),
            Self::Truth(condition) => Self::Truth(condition.mapped(map)?),
            Self::Occurrences(number) => Self::Occurrences(map(number)?),
            Self::Chosen(_) | Self::Measure(_) => self.clone(),
        })
    }
}

impl Rule {
    /// The cells that it reads or sets.
    pub fn cells(&self) -> BTreeSet<u32> {
        let mut forms = self.guard.condition.forms();
        forms.extend(self.updates.iter().map(|(_, form)| form));
        forms.extend(self.guard.locals.iter().flat_map(Local::forms));
        if let Some(Rewrite::Bag { put, .. }) = &self.rewrite {
            forms.extend(put);
        }
        let read = forms.into_iter().flat_map(|form| &form.terms).map(|&(variable, _)| variable);
        read.filter(|&variable| variable < FIRST_LOCAL)
            .chain(self.updates.iter().map(|&(cell, _)| cell))
            .collect()
    }
}

/// Arithmetic on two numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Operation {
    /// The product.
    Times,
    /// The quotient, rounded down.
    Quotient,
    /// What that quotient leaves.
    Remainder,
    /// The lesser.
    Min,
    /// The greater.
    Max,
    /// The greatest common divisor.
    Gcd,
    /// The sum in binary without carrying.
    Xor,
    /// The least common multiple.
    Lcm,
    /// The sum of the decimal digits of the first.
    DigitSum,
    /// How often the second divides the first, which is not 0.
    Multiplicity,
    /// The exact quotient. Only a puzzle with fractions has it.
    Ratio,
    /// -1, 0 or 1 as the first is less, the same or greater. Fractions are compared by this whole number.
    Compare,
}

/// A number read off the contents of a position.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Measure {
    /// How many letters, numbers or symbols lie within a span.
    Count(Span),
    /// How many numbers of the bag leave this remainder, on division by this positive number.
    Congruent(i64, i64),
    /// The sum of the bag.
    Sum,
    /// 1 if all numbers of the bag are equal, and else 0.
    AllEqual,
    /// 1 if the contents are these, and else 0.
    Is(Vec<i64>),
    /// The symbol at a row and column of an unbounded board.
    At(i64, i64),
    /// 1 if no two numbers of the bag are equal, and else 0.
    AllDifferent,
    /// A term for each number of the bag, combined.
    Fold(Box<Fold>),
    /// 1 if no move is allowed, and else 0. It reads the cells too, and only a question has it.
    Stuck,
}

/// A term for each number of the bag, and how the terms are combined.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Fold {
    /// `None` adds them up.
    pub operation: Option<Operation>,
    /// Locals of its own, which read no cell. The first is the number.
    pub locals: Vec<Local>,
    /// The term.
    pub term: Form,
}

impl Fold {
    /// What no terms come to. The least and the greatest of none are 0, on which nothing rests.
    pub fn of_none(&self) -> i64 {
        matches!(self.operation, Some(Operation::Times | Operation::Lcm)).into()
    }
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
        let is_plain = self.is_plain();
        let Some(goal) = self.goal.as_mut().filter(|_| is_plain) else { return };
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
        arrays.next().filter(|_| arrays.next().is_none())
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
    pub fn after(&self, state: &[i64], played: &crate::Played) -> Option<(&Rule, State)> {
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
            let alike = self.cells.get(source as usize) == self.cells.get(*cell as usize);
            *sources.get_mut(*cell as usize).filter(|_| alike)? = source;
        }
        let mut sorted = sources.clone();
        sorted.sort_unstable();
        sorted.into_iter().eq(0..self.cells.len() as u32).then_some(sources)
    }
}
