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
mod sets;
mod value;

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::syntax::{self, Declared, Expression, Kind, Line, Node, Stated};
use crate::{MAX_CELLS, MAX_EXPANSION, Played, Player, Shape, State, World};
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
    cells: Vec<i64>,
    /// The code points of the word, or the numbers of the bag in rising order.
    items: Vec<i64>,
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
        let lines: Rc<[Stated<'a>]> = syntax::lines(text).map_err(|_| Stop::Meaningless)?.into();
        let mut interpreter = Self { text, lines: Rc::clone(&lines), ..Self::default() };
        lines.iter().try_for_each(|stated| interpreter.declare(&stated.line, set))?;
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

    /// Whether the position is a goal.
    pub fn is_goal(&mut self) -> Run<bool> {
        self.begin();
        let in_time = self.after.is_none_or(|(least, _)| self.position.moves >= least);
        for stated in Rc::clone(&self.lines).iter() {
            if let Line::Goal(goal, _) = &stated.line {
                return Ok(self.condition(goal)?.is_true() && in_time);
            }
        }
        Ok(false)
    }

    /// Whether a player of a game may make a move of this statement.
    pub fn is_open_to(&self, played: &Played, player: Player) -> bool {
        let mut owners = self.lines.iter().filter_map(|stated| match stated.line {
            Line::Move(_, _, by) => Some(by),
            _ => None,
        });
        owners.nth(played.statement).is_some_and(|by| by.is_none_or(|by| by == player))
    }

    /// A position as a certificate writes it.
    pub fn state(&self, position: &Position) -> State {
        let area = self.board().map_or(0, |board| board.cells.len());
        let (cells, drawn) = position.cells.split_at(position.cells.len() - area);
        let mut state = cells.to_vec();
        for symbol in 1..self.symbols.len() as i64 {
            state.extend(drawn.iter().map(|&shown| i64::from(shown == symbol)));
        }
        state.extend(self.after.map(|_| position.moves));
        state.extend(&position.items);
        state.extend(position.plane.iter().flat_map(|(&(row, column), &symbol)| [row, column, symbol]));
        state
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
            Line::World { keyword: "board", start, option } => self.declare_board(start, *option)?,
            Line::World { keyword: "tokens", start, .. } => {
                let tokens = self.constants(start)?;
                let row =
                    Array::new(Shape::Row, tokens.len() as i64, (self.ranges.len()..).take(tokens.len()));
                self.add("tokens", row, Range::Between(None, None), tokens);
                self.world = World::Tokens;
            }
            Line::World { keyword, start, .. } => {
                self.world = if *keyword == "word" { World::Word } else { World::Bag };
                self.position.items = self.contents(start)?;
            }
            Line::Start(binders, effects) => self.each(binders, &mut |this, _| {
                for effect in effects {
                    let changes = this.changes(std::slice::from_ref(effect), &mut Chooser::default())?;
                    changes.make(&mut this.position)?;
                }
                Ok(())
            })?,
            Line::Goal(_, Some(after)) => {
                let moves = self.constant(&after.moves)?;
                let least = if after.or_fewer { 0 } else { moves };
                self.after = Some((least, (!after.or_more).then_some(moves)));
            }
            Line::Goal(_, None) | Line::Move(..) | Line::Play(_) => {}
        }
        Ok(())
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
            count = count.saturating_mul(columns as usize);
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
            Kind::Bit => Range::Wrapping(2),
            Kind::Mod(modulus) => Range::Wrapping(self.constant(modulus)?),
        };
        let values = match &declared.start {
            Some(start) => self.values_for(count, start)?,
            None => vec![Value::constant(0); count],
        };
        let values = values.iter().map(|value| range.store(self.read(value)?.defined()?));
        let values = values.collect::<Run<_>>()?;
        let cells = self.ranges.len()..self.ranges.len() + count;
        self.add(declared.name, Array::new(shape, columns, cells), range, values);
        Ok(())
    }

    /// Names an array, whose cells are the next ones.
    fn add(&mut self, name: &'a str, array: Array, range: Range, values: Vec<i64>) {
        let value = match array.shape {
            Shape::Counter => Value::Cell(self.ranges.len()),
            _ => Value::Array(self.arrays.len()),
        };
        self.declared.insert(name, value);
        self.arrays.push(array);
        self.ranges.extend(values.iter().map(|_| range));
        self.position.cells.extend(values);
    }

    /// The word or the bag that is written.
    fn contents(&mut self, written: &Expression<'a>) -> Run<Vec<i64>> {
        if self.world == World::Word {
            return Ok(code_points(self.text(written)?));
        }
        let is_empty = matches!(written.text, "nothing" | "empty");
        let mut bag = if is_empty { Vec::new() } else { self.constants(written)? };
        bag.sort_unstable();
        Ok(bag)
    }
}

impl Range {
    /// What a cell holds when it is given a value.
    fn store(self, value: i128) -> Run<i64> {
        match self {
            Self::Wrapping(modulus) => {
                fit(value.checked_rem_euclid(modulus.into()).ok_or(Stop::Meaningless)?)
            }
            Self::Between(Some(low), _) if value < low.into() => Err(Stop::NotAllowed),
            Self::Between(_, Some(high)) if value > high.into() => Err(Stop::NotAllowed),
            Self::Between(..) => fit(value),
        }
    }
}

fn fit(value: i128) -> Run<i64> {
    value.try_into().map_err(|_| Stop::TooLarge)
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
