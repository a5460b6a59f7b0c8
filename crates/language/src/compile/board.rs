//! Drawn boards, and the patterns that move on them.

use std::collections::BTreeSet;

use super::effects::Changes;
use super::scope::{Compiler, Reads, Value};
use crate::syntax::{Expression, Manner, Read};
use crate::{Array, Condition, Domain, FIRST_LOCAL, Form, Local, Measure, Rewrite, Shape, Span, World};

/// Off the board; in a pattern, no part of it.
const OFF: char = '_';
/// Any symbol.
const ANY: char = '?';
/// The background, where a board has this symbol.
const EMPTY: char = '.';

/// The row, the column, the symbol that must be there and the one that replaces it.
type Stroke = (i64, i64, Option<usize>, Option<usize>);

/// The symbols of a drawing, each with its row and column.
fn drawn(drawing: &str) -> impl Iterator<Item = (i64, i64, char)> + Clone + '_ {
    (0..).zip(drawing.split('/')).flat_map(|(row, line)| {
        let symbols = line.chars().filter(|symbol| !symbol.is_whitespace());
        (0..).zip(symbols).map(move |(column, symbol)| (row, column, symbol))
    })
}

impl<'a> Compiler<'a> {
    /// `quoted` is everything in quotes in the puzzle.
    pub fn board(&mut self, start: &Expression<'a>, quoted: &str) -> Read<'a, ()> {
        let (at, drawing) = (start.text, self.text(start)?);
        let mut seen = BTreeSet::from([OFF, ANY, '/']);
        let background = (self.system.world == World::Plane || quoted.contains(EMPTY)).then_some(EMPTY);
        let mut symbols: Vec<char> =
            background.into_iter().chain(drawing.chars()).chain(quoted.chars()).collect();
        symbols.retain(|symbol| !symbol.is_whitespace() && seen.insert(*symbol));
        symbols.extend((symbols.len() == 1).then_some(if background.is_some() { 'o' } else { EMPTY }));
        self.system.symbols.clone_from(&symbols);
        let cells = drawn(drawing).filter(|&(_, _, symbol)| symbol != OFF);
        require!(!drawing.contains(ANY) && cells.clone().next().is_some(), at,
            "the board must show a symbol on each of its cells"; "draw it as `\"oo./.oo\"`; `_` is off the board");
        if self.system.world == World::Plane {
            self.contents = self.filled(at, drawing)?;
            return Ok(());
        }
        let (mut rows, mut columns) = (0, 0);
        for (row, column, _) in drawn(drawing) {
            (rows, columns) = (row as usize + 1, columns.max(column as usize + 1));
        }
        self.room_for(at, rows.saturating_mul(columns).saturating_mul(symbols.len() - 1))?;
        let domain =
            if symbols.len() == 2 { Domain::wrapping(2) } else { Domain::within(Span::between(0, 1)) };
        for shown in symbols.into_iter().skip(1) {
            let mut places = Vec::new();
            for (row, column, symbol) in cells.clone() {
                places.resize(row as usize * columns + column as usize, None);
                places.push(Some((symbol == shown).into()));
            }
            places.resize(rows * columns, None);
            let layer = self.add_array(&shown.to_string(), Shape::Layer, columns, places, domain);
            self.declared.entry("board").or_insert(layer);
        }
        Ok(())
    }

    /// The contents of an unbounded board that shows just this drawing.
    fn filled(&self, at: &'a str, drawing: &str) -> Read<'a, Vec<i64>> {
        let mut contents = Vec::new();
        for (row, column, symbol) in drawn(drawing) {
            if let Some(symbol @ 1..) = self.symbol(at, symbol)? {
                contents.extend([row, column, symbol as i64]);
            }
        }
        Ok(contents)
    }

    /// The number of a symbol; `?` and `_` have none.
    fn symbol(&self, at: &'a str, symbol: char) -> Read<'a, Option<usize>> {
        let number = self.system.symbols.iter().position(|&known| known == symbol);
        require!(
            number.is_some() || symbol == ANY || symbol == OFF,
            at,
            "`{symbol}` is no symbol of the board"
        );
        Ok(number)
    }

    pub fn one_symbol(&self, at: &'a str, text: &str) -> Read<'a, usize> {
        let symbol = text.parse().map_or(Ok(None), |symbol| self.symbol(at, symbol))?;
        symbol.ok_or_else(|| fault!(at, "this is not one symbol"; "write one, as in `count(\"o\")`"))
    }

    /// The first layer of a drawn board.
    fn layer(&self) -> Option<&Array> {
        self.system.layers().next()
    }

    /// Refuses to treat a cell of a board of several symbols as a number.
    pub fn readable(&self, at: &'a str, cell: u32) -> Read<'a, ()> {
        let is_symbol = self.system.symbols.len() > 2
            && self.layer().is_some_and(|layer| layer.numbers().contains(&cell));
        require!(!is_symbol, at, "a cell of this board holds a symbol, not a number"; "write `board[0,0] = \"o\"`");
        Ok(())
    }

    /// The value of each layer where a cell of the first shows a symbol.
    fn layered(&mut self, cell: u32, symbol: usize) -> Read<'a, Vec<(u32, i64)>> {
        self.spend(self.system.symbols.len())?;
        let Some(cells) = self.layer().map(Array::numbers).filter(|cells| cells.contains(&cell)) else {
            refuse!(None, "only a cell of a board holds a symbol")
        };
        let stack = (1..self.system.symbols.len()).zip((cell..).step_by(cells.len()));
        Ok(stack.map(|(layer, cell)| (cell, (layer == symbol).into())).collect())
    }

    fn is_showing(&mut self, cell: u32, symbol: usize) -> Read<'a, Condition> {
        self.note(Reads::Other);
        let layers = self.layered(cell, symbol)?.into_iter().map(|(cell, value)| Condition::is(cell, value));
        Ok(Condition::all(layers.collect::<Result<Vec<_>, _>>()?))
    }

    /// That a cell of the board shows a symbol.
    pub fn shows(&mut self, at: &'a str, cell: &Value<'a>, symbol: &str) -> Read<'a, Condition> {
        let local = |form: &Form| self.locals.get(form.as_variable()?.checked_sub(FIRST_LOCAL)? as usize);
        match cell {
            Value::Cell(cell) => self.is_showing(*cell, self.one_symbol(at, symbol)?),
            Value::Number(place) if matches!(local(&place.result), Some(Local::Measure(Measure::At(..)))) => {
                Ok(Condition::zero(self.adopt(place.clone()).less(self.one_symbol(at, symbol)? as i64)?))
            }
            Value::Text(text) => Ok(Condition::constant(*text == symbol)),
            _ => {
                refuse!(at, "only a cell of a board can be compared with a symbol"; "write `board[0,0] = \"o\"`")
            }
        }
    }

    /// Makes cells of the board show a symbol.
    pub fn draw(
        &mut self,
        at: &'a str,
        cells: &Value<'a>,
        symbol: &str,
        changes: &mut Changes,
    ) -> Read<'a, ()> {
        let Some(cells) = self.cells_of(cells)? else {
            refuse!(at, "only a cell of a drawn board can be set to a symbol")
        };
        let symbol = self.one_symbol(at, symbol)?;
        cells.into_iter().try_for_each(|cell| self.paint(cell, symbol, changes))
    }

    fn paint(&mut self, cell: u32, symbol: usize, changes: &mut Changes) -> Read<'a, ()> {
        let mut layers = self.layered(cell, symbol)?.into_iter();
        layers.try_for_each(|(cell, value)| self.change(changes, cell, true, Form::number(value)))
    }

    /// How many cells of a drawn board show a symbol.
    pub fn shown(&mut self, symbol: usize) -> Read<'a, Form> {
        self.spend(self.system.cells.len())?;
        let (area, sign) =
            (self.layer().map_or(0, |layer| layer.numbers().len()), if symbol == 0 { -1 } else { 1 });
        let layers = self.system.layers().zip(1..).filter(|&(_, layer)| symbol == 0 || layer == symbol);
        let terms = layers.flat_map(|(layer, _)| layer.cells().map(|cell| (cell, sign)));
        Ok(Form::of(terms.collect(), if symbol == 0 { area as i64 } else { 0 })?)
    }

    /// That the board looks like a drawing.
    pub fn looks_like(&mut self, written: &Expression<'a>) -> Read<'a, Condition> {
        let (at, drawing) = (written.text, self.text(written)?);
        if self.system.world == World::Plane && !drawing.contains(ANY) {
            return self.is_so(Measure::Is(self.filled(at, drawing)?));
        }
        self.note(Reads::Other);
        let (mut parts, mut covered) = (Vec::new(), 0);
        for (row, column, symbol) in drawn(drawing) {
            let cell = self.layer().map(|layer| layer.at(row, column));
            covered += usize::from(cell.flatten().is_some() && symbol != OFF);
            parts.push(match (self.symbol(at, symbol)?, cell) {
                (None, _) => continue,
                (Some(symbol), Some(Some(cell))) => self.is_showing(cell, symbol)?,
                (Some(symbol), None) => {
                    Condition::zero(self.measure(Measure::At(row, column)).less(symbol as i64)?)
                }
                (Some(_), Some(None)) => {
                    refuse!(at, "row {row}, column {column} of this drawing is off the board";
                    "draw `_` there")
                }
            });
        }
        let area = self.layer().map_or(0, |layer| layer.numbers().len());
        require!(covered == area, at, "this draws {covered} of the board's {area} cells";
            "draw the whole board, with `?` where any symbol will do");
        Ok(Condition::all(parts))
    }

    /// Adds a rule for each way that a pattern can lie on the board, after other changes.
    pub fn patterns(
        &mut self,
        sides: [&[Expression<'a>]; 2],
        manner: Manner,
        base: &Changes,
    ) -> Read<'a, ()> {
        let strokes = self.strokes(sides)?;
        for (turn, strokes) in (0..).zip(self.turned(strokes, manner)) {
            let mut base = base.clone();
            base.with.push(turn);
            match self.layer().cloned() {
                Some(layer) => self.lay(&layer, &strokes, &base)?,
                None => self.add_rule(Changes { rewrite: Some(on_the_plane(&strokes)?), ..base })?,
            }
        }
        Ok(())
    }

    fn lay(&mut self, layer: &Array, strokes: &[Stroke], base: &Changes) -> Read<'a, ()> {
        self.spend(layer.places.len().saturating_mul(strokes.len()))?;
        for place in 0..layer.places.len() {
            let [top, left] = [place / layer.columns, place % layer.columns].map(|index| index as i64);
            let cells = strokes.iter().map(|(row, column, ..)| layer.at(top + row, left + column));
            let Some(cells) = cells.collect::<Option<Vec<u32>>>() else { continue };
            let mut changes = base.clone();
            changes.with.extend([top, left]);
            for (&(_, _, from, to), cell) in strokes.iter().zip(cells) {
                changes.conditions.extend(from.map(|symbol| self.is_showing(cell, symbol)).transpose()?);
                if let Some(symbol) = to
                    && to != from
                {
                    self.paint(cell, symbol, &mut changes)?;
                }
            }
            self.add_rule(changes)?;
        }
        Ok(())
    }

    fn strokes(&mut self, sides: [&[Expression<'a>]; 2]) -> Read<'a, Vec<Stroke>> {
        require!(matches!(self.system.world, World::Board | World::Plane), None,
            "a pattern needs a board or a word to lie on"; "declare one, as in `board \"oo.o\"`");
        let [[from], [to]] = sides else {
            refuse!(None, "each side of a pattern is one drawing"; "write `\"oo.\" -> \"..o\"`")
        };
        let (at, from, to) = (from.text, self.text(from)?, self.text(to)?);
        self.spend(from.len())?;
        let places = |drawing| drawn(drawing).map(|(row, column, _)| (row, column));
        require!(places(from).eq(places(to)), None, "the two sides of the pattern differ in shape";
            "give both the same rows and columns");
        let mut strokes = Vec::new();
        for ((row, column, old), (_, _, new)) in drawn(from).zip(drawn(to)) {
            let (old, new) = (self.symbol(at, old)?, self.symbol(at, new)?);
            strokes.extend(old.or(new).map(|_| (row, column, old, new)));
        }
        require!(!strokes.is_empty(), None, "the pattern shows no symbol");
        Ok(strokes)
    }

    /// The distinct turns and reflections of a pattern, each touching the top and the left.
    fn turned(&self, mut strokes: Vec<Stroke>, manner: Manner) -> Vec<Vec<Stroke>> {
        let whole_turn = if self.is_triangular { 6 } else { 4 };
        let (turns, sides) = match manner {
            Manner::AnyDirection => (whole_turn, 1),
            Manner::AnySymmetry => (whole_turn, 2),
            _ => (1, 1),
        };
        let mut shapes = Vec::new();
        for _ in 0..sides {
            for _ in 0..turns {
                let top = strokes.iter().map(|stroke| stroke.0).fold(i64::MAX, i64::min);
                let left = strokes.iter().map(|stroke| stroke.1).fold(i64::MAX, i64::min);
                let shifted =
                    strokes.iter().map(|&(row, column, from, to)| (row - top, column - left, from, to));
                let mut shape: Vec<Stroke> = shifted.collect();
                shape.sort_unstable();
                if !shapes.contains(&shape) {
                    shapes.push(shape);
                }
                for (row, column, ..) in &mut strokes {
                    (*row, *column) = (*column, if self.is_triangular { *column - *row } else { -*row });
                }
            }
            strokes.iter_mut().for_each(|(row, column, ..)| std::mem::swap(row, column));
        }
        shapes
    }
}

fn on_the_plane(strokes: &[Stroke]) -> Read<'static, Rewrite> {
    let exact = |&(row, column, from, to): &Stroke| Some([row, column, from? as i64, to.or(from)? as i64]);
    match strokes.iter().map(exact).collect::<Option<Vec<_>>>() {
        Some(exact) if exact.iter().any(|[_, _, from, _]| *from != 0) => Ok(Rewrite::Plane(exact)),
        _ => refuse!(
            None,
            "on an unbounded board a pattern must need some filled cell, and may not redraw a `?`"
        ),
    }
}
