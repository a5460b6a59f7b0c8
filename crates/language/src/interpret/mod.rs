//! The reference interpreter, which defines the language: the start, the moves from a position, and the goal.
//!
//! It walks the syntax tree in one position at a time, and shares nothing with the compiler but the
//! parser. It gives a meaning to each text that the compiler accepts, and leaves refusals to that.

mod binders;
mod choice;
mod condition;
mod effects;
mod patterns;
mod pieces;
mod question;
mod sets;
mod value;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::syntax::{self, Binders, Declared, Expression, Kind, Line, Node, Stated};
use crate::{
    Exact, Fault, MAX_BITS, MAX_CELLS, MAX_EXPANSION, Operation, Played, Player, Shape, State, World,
};
pub use choice::Moves;
use choice::{Chooser, Listed};
use sets::Array;
use value::Value;

/// Why the interpreter has no result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// The move is not allowed.
    NotAllowed,
    /// A number, a list or the work passed its limit.
    TooLarge,
    /// The text is not one that the compiler should accept.
    Meaningless,
}

type Run<T> = Result<T, Stop>;

/// Everything that a move can change.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// The value of each cell. Those of a drawn board come last, and hold the number of a symbol.
    cells: Vec<Exact>,
    /// The code points of the word.
    word: Vec<i64>,
    /// The numbers of the bag, in rising order.
    bag: Vec<Exact>,
    /// The symbol on each filled cell of an unbounded board.
    plane: BTreeMap<(i64, i64), i64>,
    /// The number of moves made, for as long as the goal cares.
    moves: i64,
}

/// The values of a cell.
#[derive(Debug, Clone, Copy)]
enum Range {
    Between(Option<i64>, Option<i64>),
    Wrapping(i64),
    Fractions,
}

/// A puzzle, and a position in it.
#[derive(Default)]
pub struct Interpreter<'a> {
    text: &'a str,
    lines: Rc<[Stated<'a>]>,
    declared: FxHashMap<&'a str, Value<'a>>,
    ranges: Vec<Range>,
    arrays: Vec<Array>,
    world: World,
    symbols: Vec<char>,
    /// The least and the most moves that the goal allows, if it says.
    after: Option<(i64, Option<i64>)>,
    /// Whether the question speaks of `moves`, so that all are counted.
    counts_moves: bool,
    /// Whether `/` divides exactly, and whether the bag holds fractions.
    has_fractions: bool,
    bag_has_fractions: bool,
    /// The cells that start as `any`.
    open: BTreeSet<usize>,
    start: Position,
    position: Position,
    /// The names of the binders, outermost first.
    bound: Vec<(&'a str, Value<'a>)>,
    /// Within `all`, `some` or `count`: which member of a set is meant, and the size of a set that was met.
    member: Option<(usize, Option<usize>)>,
    /// The constant lists of moves' binders, by the choices that lead to them.
    lists: FxHashMap<Vec<usize>, Rc<Listed<'a>>>,
    /// How many values those hold.
    remembered: usize,
    work: usize,
    /// What `work` was when the present move or goal was begun.
    begun: usize,
}

impl<'a> Interpreter<'a> {
    /// The start of a puzzle, with `set` in place of the values that it gives those parameters.
    pub fn new(text: &'a str, set: &BTreeMap<String, i64>) -> Run<Self> {
        Self::declared(text, set).map_err(|(stop, _)| stop)
    }

    /// The start of a text that compiles. The compiler does not work out fractions, so this may still fail.
    pub fn exact_start(text: &'a str, set: &BTreeMap<String, i64>) -> Result<Vec<Exact>, Fault<'a>> {
        match Self::declared(text, set) {
            Ok(interpreter) => Ok(interpreter.exact_state(&interpreter.position)),
            Err((Stop::TooLarge, at)) => Err(fault!(at, "this start is too large to work out";
                "a number may have {MAX_BITS} binary digits, above its line or below")),
            Err((_, at)) => Err(fault!(at, "this start has no value"; "look for a division by 0")),
        }
    }

    /// At the start; or why not, with the statement that is the cause.
    fn declared(text: &'a str, set: &BTreeMap<String, i64>) -> Result<Self, (Stop, &'a str)> {
        let lines: Rc<[Stated<'a>]> = syntax::lines(text).map_err(|_| (Stop::Meaningless, text))?.into();
        let mut interpreter = Self {
            text,
            lines: Rc::clone(&lines),
            has_fractions: syntax::has_fractions(text),
            ..Self::default()
        };
        for stated in lines.iter() {
            interpreter.declare(&stated.line, set).map_err(|stop| (stop, stated.text))?;
        }
        interpreter.start = interpreter.position.clone();
        Ok(interpreter)
    }

    /// Where play stands.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Goes to a position of this puzzle.
    pub fn go_to(&mut self, position: Position) {
        self.position = position;
    }

    /// How many steps have been taken so far: about one for each value met.
    pub fn work(&self) -> usize {
        self.work
    }

    /// Whether a player of a game may make a move of this statement.
    pub fn is_open_to(&self, played: &Played, player: Player) -> bool {
        let mut owners = self.lines.iter().filter_map(|stated| match stated.line {
            Line::Move(_, _, by) => Some(by),
            _ => None,
        });
        owners.nth(played.statement).is_some_and(|by| by.is_none_or(|by| by == player))
    }

    /// A position as the compiled system has it.
    pub fn exact_state(&self, position: &Position) -> Vec<Exact> {
        let area = self.board().map_or(0, |board| board.cells.len());
        let (cells, drawn) = position.cells.split_at(position.cells.len() - area);
        let mut state = cells.to_vec();
        for symbol in 1..self.symbols.len() as i64 {
            state.extend(drawn.iter().map(|shown| Exact::from(shown.small() == Some(symbol))));
        }
        state.extend((self.after.is_some() || self.counts_moves).then(|| position.moves.into()));
        state.extend_from_slice(&position.bag);
        let filled = position.plane.iter().flat_map(|(&(row, column), &symbol)| [row, column, symbol]);
        state.extend(position.word.iter().copied().chain(filled).map(Exact::from));
        state
    }

    /// The same, if its numbers are integers of 64 bits.
    pub fn state(&self, position: &Position) -> Run<State> {
        self.exact_state(position).iter().map(fit).collect()
    }

    fn begin(&mut self) {
        self.bound.clear();
        self.member = None;
        self.begun = self.work;
    }

    fn spend(&mut self, steps: usize) -> Run<()> {
        self.work = self.work.saturating_add(steps);
        if self.work - self.begun > 8 * MAX_EXPANSION { Err(Stop::TooLarge) } else { Ok(()) }
    }

    fn declare(&mut self, line: &Line<'a>, set: &BTreeMap<String, i64>) -> Run<()> {
        match line {
            Line::Param(names) => {
                for Declared { name, start, .. } in names {
                    let value = match set.get(*name) {
                        Some(&value) => value,
                        None => self.constant(start.as_ref().ok_or(Stop::Meaningless)?)?,
                    };
                    self.declared.insert(name, Value::constant(value));
                }
            }
            Line::Cells { shape, size, kind, names } => {
                names.iter().try_for_each(|declared| self.declare_cells(*shape, size, kind, declared))?;
            }
            Line::World { keyword: "board", start, option, .. } => self.declare_board(start, *option)?,
            Line::World { keyword: "tokens", start, .. } => {
                let tokens = self.constants(start)?;
                let row =
                    Array::new(Shape::Row, tokens.len() as i64, (self.ranges.len()..).take(tokens.len()));
                self.add(
                    "tokens",
                    row,
                    Range::Between(None, None),
                    tokens.into_iter().map(Exact::from).collect(),
                );
                self.world = World::Tokens;
            }
            Line::World { keyword: "word", start, .. } => {
                self.world = World::Word;
                self.position.word = code_points(self.text(start)?);
            }
            Line::World { start, option, binders, .. } => {
                (self.world, self.bag_has_fractions) = (World::Bag, option.is_some());
                self.position.bag = self.bag(start, binders)?;
            }
            Line::Start(binders, effects) => self.each(binders, &mut |this, _| {
                for effect in effects {
                    let changes = this.changes(std::slice::from_ref(effect), &mut Chooser::default())?;
                    changes.cells.keys().for_each(|cell| _ = this.open.remove(cell));
                    changes.make(&mut this.position)?;
                }
                Ok(())
            })?,
            Line::Goal(_, Some(after)) => {
                let moves = self.constant(&after.moves)?;
                let least = if after.or_fewer { 0 } else { moves };
                self.after = Some((least, (!after.or_more).then_some(moves)));
            }
            Line::Goal(asked, None) | Line::Seek(_, asked, None) => {
                self.counts_moves = self.speaks_of_moves(asked)
            }
            Line::Seek(_, value, Some(when)) => {
                self.counts_moves = self.speaks_of_moves(value) || self.speaks_of_moves(when);
            }
            Line::Require(..) | Line::Move(..) | Line::Play(_) | Line::Forever => {}
        }
        Ok(())
    }

    fn speaks_of_moves(&self, expression: &Expression<'a>) -> bool {
        self.known("moves").is_none() && expression.mentions("moves")
    }

    fn declare_cells(
        &mut self,
        shape: Shape,
        size: &[Expression<'a>],
        kind: &Kind<'a>,
        declared: &Declared<'a>,
    ) -> Run<()> {
        let (mut count, mut columns) = (1_usize, 1);
        for side in size {
            columns = self.constant(side)?;
            count = count.saturating_mul(index(columns));
        }
        if !(1..=MAX_CELLS).contains(&count) {
            return Err(Stop::Meaningless);
        }
        let (low, high) = match declared.range.as_ref().map(|range| &range.node) {
            Some(Node::Range(low, high)) => (Some(self.constant(low)?), Some(self.constant(high)?)),
            _ => (None, None),
        };
        let range = match kind {
            Kind::Int => Range::Between(low, high),
            Kind::Count => Range::Between(low.max(Some(0)), high),
            Kind::Fraction => Range::Fractions,
            Kind::Bit => Range::Wrapping(2),
            Kind::Mod(modulus) => Range::Wrapping(self.constant(modulus)?),
        };
        let cells = self.ranges.len()..self.ranges.len() + count;
        let values = match &declared.start {
            Some(start) if start.text == "any" && self.known("any").is_none() => {
                self.open.extend(cells.clone());
                vec![Value::constant(low.unwrap_or(0).max(high.unwrap_or(0).min(0))); count]
            }
            Some(start) => self.values_for(count, start)?,
            None => vec![Value::constant(0); count],
        };
        let values = values.iter().map(|value| range.store(self.read(value)?.defined()?));
        let values = values.collect::<Run<_>>()?;
        self.add(declared.name, Array::new(shape, columns, cells), range, values);
        Ok(())
    }

    /// Names an array, whose cells are the next ones.
    fn add(&mut self, name: &'a str, array: Array, range: Range, values: Vec<Exact>) {
        let value = match array.shape {
            Shape::Counter => Value::Cell(self.ranges.len()),
            _ => Value::Array(self.arrays.len()),
        };
        self.declared.insert(name, value);
        self.arrays.push(array);
        self.ranges.extend(values.iter().map(|_| range));
        self.position.cells.extend(values);
    }

    /// The bag that is written.
    fn bag(&mut self, written: &Expression<'a>, binders: &Binders<'a>) -> Run<Vec<Exact>> {
        let mut bag = Vec::new();
        if !matches!(written.text, "nothing" | "empty") {
            self.each(binders, &mut |this, _| {
                let list = this.value(written)?;
                this.numbers(&[list])?
                    .into_iter()
                    .try_for_each(|number| number.defined().map(|number| bag.push(number)))
            })?;
        }
        bag.sort_unstable();
        Ok(bag)
    }
}

impl Position {
    /// The same with no moves counted.
    #[must_use]
    pub fn uncounted(&self) -> Self {
        Self { moves: 0, ..self.clone() }
    }

    /// About how much memory it takes, the same on every machine.
    pub fn bytes(&self) -> usize {
        32 * (self.cells.len() + self.bag.len() + self.plane.len()) + 8 * self.word.len()
    }
}

impl Range {
    /// What a cell holds when it is given a value.
    fn store(self, value: Exact) -> Run<Exact> {
        match self {
            Self::Fractions => Ok(value),
            _ if !value.is_whole() => Err(Stop::NotAllowed),
            Self::Wrapping(modulus) => {
                value.apply(Operation::Remainder, &modulus.into()).ok_or(Stop::Meaningless)
            }
            Self::Between(Some(low), _) if value < low.into() => Err(Stop::NotAllowed),
            Self::Between(_, Some(high)) if value > high.into() => Err(Stop::NotAllowed),
            Self::Between(..) => Ok(value),
        }
    }
}

fn fit(value: impl std::borrow::Borrow<Exact>) -> Run<i64> {
    value.borrow().small().ok_or(Stop::TooLarge)
}

/// A number as a place or a length. One that is negative, or too large for the machine, is past every end.
fn index(number: i64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

fn code_points(text: &str) -> Vec<i64> {
    text.chars().map(|letter| u32::from(letter).into()).collect()
}

/// `None` in place of [`Stop::NotAllowed`].
fn allowed<T>(result: Run<T>) -> Run<Option<T>> {
    match result {
        Err(Stop::NotAllowed) => Ok(None),
        other => other.map(Some),
    }
}
