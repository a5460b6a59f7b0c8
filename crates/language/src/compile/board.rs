//! Drawn boards, and the patterns that move on them.

use std::collections::BTreeSet;

use super::effects::Changes;
use super::scope::{Compiler, Value, fits};
use crate::syntax::{Expression, Fault, Manner, Read};
use crate::{Condition, Domain, FIRST_LOCAL, Form, Local, Measure, Rewrite, Shape, Span, World};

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
    let symbols = |row: &'_ str| row.chars().filter(|symbol| !symbol.is_whitespace()).collect::<Vec<_>>();
    (0..).zip(drawing.split('/')).flat_map(move |(row, line)| {
        (0..).zip(symbols(line)).map(move |(column, symbol)| (row, column, symbol))
    })
}

impl<'a> Compiler<'a> {
    /// `texts` is everything in quotes in the puzzle.
    pub fn board(&mut self, at: &'a str, drawing: &'a str, texts: &[&str]) -> Read<'a, ()> {
        let mut symbols = Vec::new();
        let mut seen = BTreeSet::from([OFF, ANY, '/']);
        let background = (self.system.world == World::Plane || texts.iter().any(|text| text.contains(EMPTY)))
            .then_some(EMPTY);
        let written = [&drawing].into_iter().chain(texts).flat_map(|text| text.chars());
        symbols.extend(
            background
                .into_iter()
                .chain(written)
                .filter(|symbol| !symbol.is_whitespace() && seen.insert(*symbol)),
        );
        symbols.extend((symbols.len() == 1).then_some(if background.is_some() { 'o' } else { EMPTY }));
        self.system.symbols = symbols;
        let cells = drawn(drawing).filter(|&(_, _, symbol)| symbol != OFF);
        if drawing.contains(ANY) || cells.clone().next().is_none() {
            return Err(Fault::new(at, "the board must show a symbol on each of its cells")
                .help("draw it as `\"oo./.oo\"`; `_` is off the board"));
        }
        if self.system.world == World::Plane {
            self.contents = self.filled(at, drawing)?;
            return Ok(());
        }
        let (rows, columns) = drawn(drawing)
            .fold((0, 0), |(rows, columns), (row, column, _)| (rows.max(row + 1), columns.max(column + 1)));
        self.room_for(at, (rows * columns) as u128 * (self.system.symbols.len() as u128 - 1))?;
        let domain = if self.system.symbols.len() == 2 {
            Domain::wrapping(2)
        } else {
            Domain::within(Span::between(0, 1))
        };
        for shown in self.system.symbols.clone().into_iter().skip(1) {
            let mut places = vec![None; (rows * columns) as usize];
            for (row, column, symbol) in cells.clone() {
                if let Some(place) = places.get_mut((row * columns + column) as usize) {
                    *place = Some((symbol == shown).into());
                }
            }
            let layer = self.add_array(
                &shown.to_string(),
                Shape::Layer,
                columns as usize,
                places.into_iter(),
                domain,
            );
            self.declared.entry("board").or_insert(layer);
        }
        Ok(())
    }

    /// The contents of an unbounded board that shows just this drawing.
    fn filled(&self, at: &'a str, drawing: &str) -> Read<'a, Vec<i64>> {
        let mut contents = Vec::new();
        for (row, column, symbol) in drawn(drawing) {
            contents.extend(
                self.symbol(at, symbol)?
                    .filter(|&symbol| symbol != 0)
                    .into_iter()
                    .flat_map(|symbol| [row, column, symbol as i64]),
            );
        }
        Ok(contents)
    }

    /// The number of a symbol; `?` and `_` have none.
    fn symbol(&self, at: &'a str, symbol: char) -> Read<'a, Option<usize>> {
        match self.system.symbols.iter().position(|&known| known == symbol) {
            None if symbol != ANY && symbol != OFF => {
                Err(Fault::new(at, format!("`{symbol}` is no symbol of the board")))
            }
            number => Ok(number),
        }
    }

    pub fn one_symbol(&self, at: &'a str, text: &str) -> Read<'a, usize> {
        let mut letters = text.chars();
        let symbol = letters
            .next()
            .filter(|_| letters.next().is_none())
            .map(|symbol| self.symbol(at, symbol))
            .transpose()?;
        symbol
            .flatten()
            .ok_or_else(|| Fault::new(at, "this is not one symbol").help("write one, as in `count(\"o\")`"))
    }

    /// The cell of each layer at the place of a cell of the first, if that is on the board.
    fn stack(&self, cell: u32) -> Option<impl Iterator<Item = u32> + use<>> {
        let mut firsts = self.system.layers().filter_map(|layer| layer.cells().next());
        let first = firsts.next()?;
        let last = *self.system.layers().next()?.places.iter().flatten().next_back()?;
        let layers = self.system.symbols.len() as u32 - 1;
        (first..=last)
            .contains(&cell)
            .then(|| (0..layers).map(move |layer| cell + layer * (last - first + 1)))
    }

    /// Refuses to treat a cell of a board of several symbols as a number.
    pub fn readable(&self, at: &'a str, cell: u32) -> Read<'a, ()> {
        if self.system.symbols.len() > 2 && self.stack(cell).is_some() {
            return Err(Fault::new(at, "a cell of this board holds a symbol, not a number")
                .help("write `board[0,0] = \"o\"`"));
        }
        Ok(())
    }

    /// The value of each layer where a cell shows a symbol.
    fn layered(&self, at: &'a str, cell: u32, symbol: usize) -> Read<'a, Vec<(u32, i64)>> {
        let stack =
            self.stack(cell).ok_or_else(|| Fault::new(at, "only a cell of a board holds a symbol"))?;
        Ok(stack.zip(1..).map(|(cell, layer)| (cell, (layer == symbol).into())).collect())
    }

    fn is_showing(&mut self, at: &'a str, cell: u32, symbol: usize) -> Read<'a, Condition> {
        self.spend(at, self.system.symbols.len())?;
        let layers =
            self.layered(at, cell, symbol)?.into_iter().map(|(cell, value)| Condition::is(cell, value));
        Ok(Condition::all(fits(at, layers.collect::<Result<Vec<_>, _>>())?))
    }

    /// That a cell of the board shows a symbol.
    pub fn shows(&mut self, at: &'a str, cell: &Value<'a>, symbol: &str) -> Read<'a, Condition> {
        let is_place = |form: &Form| {
            let local = form
                .as_variable()
                .and_then(|local| self.locals.get(local.checked_sub(FIRST_LOCAL)? as usize));
            matches!(local, Some(Local::Measure(Measure::At(..))))
        };
        match cell {
            Value::Cell(cell) => self.is_showing(at, *cell, self.one_symbol(at, symbol)?),
            Value::Number(form) if is_place(form) => {
                Ok(Condition::zero(fits(at, form.less(self.one_symbol(at, symbol)? as i64))?))
            }
            Value::Text(text) => Ok(Condition::constant(*text == symbol)),
            _ => Err(Fault::new(at, "only a cell of a board can be compared with a symbol")
                .help("write `board[0,0] = \"o\"`")),
        }
    }

    /// Makes cells of the board show a symbol.
    pub fn draw(&mut self, at: &'a str, cells: &[u32], symbol: &str, changes: &mut Changes) -> Read<'a, ()> {
        if cells.is_empty() {
            return Err(Fault::new(at, "only a cell of a drawn board can be set to a symbol"));
        }
        let symbol = self.one_symbol(at, symbol)?;
        cells.iter().try_for_each(|&cell| self.paint(at, cell, symbol, changes))
    }

    fn paint(&mut self, at: &'a str, cell: u32, symbol: usize, changes: &mut Changes) -> Read<'a, ()> {
        self.layered(at, cell, symbol)?
            .into_iter()
            .try_for_each(|(cell, value)| self.change(at, changes, cell, true, Form::number(value)))
    }

    /// How many cells of a drawn board show a symbol.
    pub fn shown(&mut self, at: &'a str, symbol: usize) -> Read<'a, Form> {
        self.spend(at, self.system.cells.len())?;
        let layers = self.system.layers().zip(1..).filter(|&(_, layer)| symbol == 0 || layer == symbol);
        let terms =
            layers.flat_map(|(layer, _)| layer.cells().map(|cell| (cell, if symbol == 0 { -1 } else { 1 })));
        let area = self.system.layers().next().map_or(0, |layer| layer.cells().count() as i64);
        fits(at, Form::of(terms.collect(), if symbol == 0 { area } else { 0 }))
    }

    /// That the board looks like a drawing.
    pub fn looks_like(&mut self, at: &'a str, drawing: &str) -> Read<'a, Condition> {
        if self.system.world == World::Plane && !drawing.contains(ANY) {
            return self.is_so(at, Measure::Is(self.filled(at, drawing)?));
        }
        let (mut parts, mut covered) = (Vec::new(), 0);
        for (row, column, symbol) in drawn(drawing) {
            let cell = self.system.layers().next().map(|layer| layer.at(row, column));
            covered += usize::from(cell.flatten().is_some() && symbol != OFF);
            parts.push(match (self.symbol(at, symbol)?, cell) {
                (None, _) => continue,
                (Some(symbol), Some(Some(cell))) => self.is_showing(at, cell, symbol)?,
                (Some(symbol), None) => {
                    Condition::zero(fits(at, self.measure(Measure::At(row, column)).less(symbol as i64))?)
                }
                (Some(_), Some(None)) => {
                    return Err(Fault::new(
                        at,
                        format!("row {row}, column {column} of this drawing is off the board"),
                    )
                    .help("draw `_` there"));
                }
            });
        }
        match self.system.layers().next().map(|layer| layer.cells().count()) {
            Some(area) if area != covered => {
                Err(Fault::new(at, format!("this draws {covered} of the board's {area} cells"))
                    .help("draw the whole board, with `?` where any symbol will do"))
            }
            _ => Ok(Condition::all(parts)),
        }
    }

    /// Calls `add` with `base` and each way that a pattern can lie on the board.
    pub fn patterns(
        &mut self,
        at: &'a str,
        from: &[Expression<'a>],
        to: &[Expression<'a>],
        manner: Manner,
        base: &Changes,
        add: &mut dyn FnMut(&mut Self, Changes) -> Read<'a, ()>,
    ) -> Read<'a, ()> {
        let strokes = self.strokes(at, from, to)?;
        for (turn, strokes) in (0..).zip(self.turned(strokes, manner)) {
            if self.system.world == World::Plane {
                let exact = strokes
                    .iter()
                    .map(|&(row, column, from, to)| Some([row, column, from? as i64, to.or(from)? as i64]));
                let exact = exact
                    .collect::<Option<Vec<_>>>()
                    .filter(|exact| exact.iter().any(|[_, _, from, _]| *from != 0));
                let exact = exact.ok_or_else(|| {
                    Fault::new(at, "on an unbounded board a pattern must need some filled cell, and may not redraw a `?`")
                })?;
                let mut changes = Changes { rewrite: Some(Rewrite::Plane(exact)), ..base.clone() };
                changes.with.push(turn);
                add(self, changes)?;
                continue;
            }
            let Some(layer) = self.system.layers().next().cloned() else { continue };
            self.spend(at, layer.places.len().saturating_mul(strokes.len()))?;
            for (top, left) in (0..layer.rows() as i64)
                .flat_map(|top| (0..layer.columns as i64).map(move |left| (top, left)))
            {
                let cells: Option<Vec<u32>> =
                    strokes.iter().map(|(row, column, ..)| layer.at(top + row, left + column)).collect();
                let Some(cells) = cells else { continue };
                let mut changes = base.clone();
                changes.with.extend([turn, top, left]);
                for (&(_, _, from, to), cell) in strokes.iter().zip(cells) {
                    changes
                        .conditions
                        .extend(from.map(|symbol| self.is_showing(at, cell, symbol)).transpose()?);
                    to.filter(|_| to != from)
                        .map(|symbol| self.paint(at, cell, symbol, &mut changes))
                        .transpose()?;
                }
                add(self, changes)?;
            }
        }
        Ok(())
    }

    fn strokes(
        &mut self,
        at: &'a str,
        from: &[Expression<'a>],
        to: &[Expression<'a>],
    ) -> Read<'a, Vec<Stroke>> {
        if !matches!(self.system.world, World::Board | World::Plane) {
            return Err(Fault::new(at, "a pattern needs a board or a word to lie on")
                .help("declare one, as in `board \"oo.o\"`"));
        }
        let mut drawing =
            |side: &[Expression<'a>]| match side {
                [only] => self.text(only),
                _ => Err(Fault::new(at, "each side of a pattern is one drawing")
                    .help("write `\"oo.\" -> \"..o\"`")),
            };
        let (from, to) = (drawing(from)?, drawing(to)?);
        self.spend(at, from.len())?;
        let places = |drawing| drawn(drawing).map(|(row, column, _)| (row, column));
        if !places(from).eq(places(to)) {
            return Err(Fault::new(at, "the two sides of the pattern differ in shape")
                .help("give both the same rows and columns"));
        }
        let mut strokes = Vec::new();
        for ((row, column, old), (_, _, new)) in drawn(from).zip(drawn(to)) {
            let (old, new) = (self.symbol(at, old)?, self.symbol(at, new)?);
            strokes.extend(old.or(new).map(|_| (row, column, old, new)));
        }
        if strokes.is_empty() {
            return Err(Fault::new(at, "the pattern shows no symbol"));
        }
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
                let top = strokes.iter().map(|stroke| stroke.0).min().unwrap_or(0);
                let left = strokes.iter().map(|stroke| stroke.1).min().unwrap_or(0);
                let mut shape: Vec<Stroke> = strokes
                    .iter()
                    .map(|&(row, column, from, to)| (row - top, column - left, from, to))
                    .collect();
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
