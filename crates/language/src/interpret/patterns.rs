//! Boards and words, and the patterns that lie on them.

use std::collections::BTreeSet;

use super::choice::Chooser;
use super::effects::Changes;
use super::sets::Array;
use super::value::Value;
use super::{Interpreter, Range, Run, Stop, code_points, fit};
use crate::syntax::{self, Expression, Manner, Node};
use crate::{MAX_CELLS, Shape, World};

/// A row and a column.
type Place = (i64, i64);

/// For each place of a pattern, the symbol that must be there and the one that replaces it.
type Pattern = Vec<(Place, Option<i64>, Option<i64>)>;

/// The characters of a drawing, each at its place.
fn drawn(drawing: &str) -> Vec<(Place, char)> {
    let mut all = Vec::new();
    for (row, line) in (0..).zip(drawing.split('/')) {
        let letters = line.chars().filter(|letter| !letter.is_whitespace());
        all.extend((0..).zip(letters).map(|(column, letter)| ((row, column), letter)));
    }
    all
}

impl<'a> Interpreter<'a> {
    pub(super) fn declare_board(&mut self, start: &Expression<'a>, option: Option<&str>) -> Run<()> {
        let drawing = self.text(start)?;
        self.world = if option == Some("unbounded") { World::Plane } else { World::Board };
        let texts = syntax::quoted(self.text);
        let background = if self.world == World::Plane || texts.contains('.') { "." } else { "" };
        let mut seen = BTreeSet::from(['_', '?', '/']);
        self.symbols = [background, drawing, &texts].concat().chars().collect();
        self.symbols.retain(|&letter| !letter.is_whitespace() && seen.insert(letter));
        if let [only] = self.symbols[..] {
            self.symbols.push(if only == '.' { 'o' } else { '.' });
        }
        let shown = self.symbols_of(drawing);
        if self.world == World::Plane {
            self.position.plane = shown.into_iter().filter(|&(_, symbol)| symbol != 0).collect();
            return Ok(());
        }
        let (places, symbols): (Vec<Place>, Vec<i64>) = shown.into_iter().unzip();
        let board = Array {
            shape: Shape::Layer,
            is_triangular: option == Some("triangular"),
            columns: places.iter().fold(0, |columns, &(_, column)| columns.max(column + 1)),
            cells: (self.ranges.len()..).take(places.len()).collect(),
            places,
        };
        self.add(
            "board",
            board,
            Range::Wrapping(self.symbols.len() as i64),
            symbols.into_iter().map(Into::into).collect(),
        );
        Ok(())
    }

    pub(super) fn board(&self) -> Option<&Array> {
        self.arrays.last().filter(|array| array.shape == Shape::Layer)
    }

    /// The number of a symbol; `?` and `_` have none.
    fn number_of(&self, letter: char) -> Option<i64> {
        self.symbols.iter().position(|&symbol| symbol == letter).map(|number| number as i64)
    }

    pub(super) fn symbol(&self, text: &str) -> Run<i64> {
        text.chars().next().and_then(|letter| self.number_of(letter)).ok_or(Stop::Meaningless)
    }

    fn symbols_of(&self, drawing: &str) -> Vec<(Place, i64)> {
        drawn(drawing)
            .into_iter()
            .filter_map(|(place, letter)| Some((place, self.number_of(letter)?)))
            .collect()
    }

    /// The symbol at a place of the board.
    pub(super) fn shown_at(&self, place: Place) -> Run<i64> {
        match self.board() {
            Some(board) => fit(self.held(board.at(place.0, place.1).ok_or(Stop::NotAllowed)?)?),
            None => Ok(self.position.plane.get(&place).map_or(0, |&symbol| symbol)),
        }
    }

    pub(super) fn looks_like(&mut self, written: &Expression<'a>) -> Run<bool> {
        let drawing = self.text(written)?;
        self.spend(drawing.len())?;
        let wanted = self.symbols_of(drawing);
        let filled = wanted.iter().filter(|&&(_, symbol)| symbol != 0).count();
        let shows_more = self.position.plane.len() > filled && !drawing.contains('?');
        Ok(!shows_more && wanted.iter().all(|&(place, symbol)| self.shown_at(place) == Ok(symbol)))
    }

    /// Whether an arrow is between texts, and not between sums of cells.
    pub(super) fn is_pattern(&self, sides: &[Vec<Expression<'a>>; 2]) -> bool {
        let is_text = |name: &str| {
            let is_name = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
            is_name
                && name.starts_with(char::is_alphabetic)
                && matches!(self.known(name), None | Some(Value::Text(_)))
        };
        sides.iter().flatten().any(|piece| {
            matches!(piece.node, Node::Text(_))
                || (self.world == World::Word && piece.text.split_whitespace().all(is_text))
        })
    }

    /// The different ways that a pattern may be turned, each touching the top and the left.
    fn orientations(&self, mut pattern: Pattern, manner: Manner) -> Vec<Pattern> {
        let is_triangular = self.board().is_some_and(|board| board.is_triangular);
        let whole_turn = if is_triangular { 6 } else { 4 };
        let tries = match manner {
            Manner::AnyDirection => whole_turn,
            Manner::AnySymmetry => 2 * whole_turn,
            _ => 1,
        };
        let mut all = Vec::new();
        for turns in 1..=tries {
            let corner =
                |(top, left): Place, &((row, column), ..): &(Place, _, _)| (top.min(row), left.min(column));
            let (top, left) = pattern.iter().fold((i64::MAX, i64::MAX), corner);
            pattern.iter_mut().for_each(|(place, ..)| *place = (place.0 - top, place.1 - left));
            pattern.sort_unstable();
            if !all.contains(&pattern) {
                all.push(pattern.clone());
            }
            for (place, ..) in &mut pattern {
                let (row, column) = (place.1, if is_triangular { place.1 - place.0 } else { -place.0 });
                *place = if turns == whole_turn { (column, row) } else { (row, column) };
            }
        }
        all
    }

    pub(super) fn redraw(
        &mut self,
        [from, to]: [&[Expression<'a>]; 2],
        manner: Manner,
        changes: &mut Changes,
        chooser: &mut Chooser<'_>,
    ) -> Run<()> {
        let ([from], [to]) = (from, to) else { return Err(Stop::Meaningless) };
        let pairs = drawn(self.text(from)?).into_iter().zip(drawn(self.text(to)?));
        let mut pattern: Pattern =
            pairs.map(|((place, old), (_, new))| (place, self.number_of(old), self.number_of(new))).collect();
        pattern.retain(|(_, old, new)| old.is_some() || new.is_some());
        self.spend(16 + 4 * pattern.len())?;
        let mut orientations = self.orientations(pattern, manner);
        let pattern = orientations.swap_remove(chooser.with(orientations.len() as i64)? as usize);
        let (top, left) = self.corner(&pattern, chooser)?;
        for ((down, across), old, new) in pattern {
            let place = top.checked_add(down).zip(left.checked_add(across)).ok_or(Stop::TooLarge)?;
            let shown = self.shown_at(place)?;
            if old.is_some_and(|old| old != shown) {
                return Err(Stop::NotAllowed);
            }
            if new == old {
                continue;
            }
            let Some(symbol) = new else { continue };
            match self.board().and_then(|board| board.at(place.0, place.1)) {
                Some(cell) => changes.cells.extend([(cell, symbol.into())]),
                None => changes.plane.push((place, symbol)),
            }
        }
        Ok(())
    }

    /// The top row and the left column where a pattern is laid.
    fn corner(&self, pattern: &Pattern, chooser: &mut Chooser<'_>) -> Run<Place> {
        if let Some(board) = self.board() {
            let rows = board.places.last().map_or(0, |(row, _)| row + 1);
            return Ok((chooser.with(rows)?, chooser.with(board.columns)?));
        }
        let (top, left) = match chooser.wanted.map(|wanted| wanted.choose.as_slice()) {
            Some(&[top, left, ..]) => (top, left),
            Some(_) => return Err(Stop::NotAllowed),
            None => {
                // The pattern needs a filled cell, so it lies on one.
                let ((down, across), ..) =
                    pattern.iter().find(|(_, old, _)| *old > Some(0)).ok_or(Stop::Meaningless)?;
                let plane = &self.position.plane;
                let (row, column) = plane.keys().nth(chooser.pick(plane.len())?).ok_or(Stop::NotAllowed)?;
                (row - down, column - across)
            }
        };
        chooser.played.choose.splice(..2, [top, left]);
        Ok((top, left))
    }

    pub(super) fn rewrite(
        &mut self,
        sides: [&[Expression<'a>]; 2],
        manner: Manner,
        changes: &mut Changes,
        chooser: &mut Chooser<'_>,
    ) -> Run<()> {
        self.spend(8 + self.position.word.len() / 4)?;
        let [from, to] = sides.map(|side| self.pieces(side, manner == Manner::Anywhere));
        let (mut rest, mut texts) = (self.position.word.as_slice(), Vec::<(&str, &[i64])>::new());
        let spelt = |piece: &Piece<'a>, texts: &[(&str, &[i64])]| match piece {
            Piece::Letters(letters) => Some(code_points(letters)),
            Piece::Name(name) => texts.iter().find(|(known, _)| known == name).map(|(_, text)| text.to_vec()),
        };
        for (later, piece) in (0..from.len()).rev().zip(&from) {
            if let (Piece::Name(name), None) = (piece, spelt(piece, &texts)) {
                let most = rest.len() as i64;
                let length = chooser.choose(Some(if later == 0 { most } else { 0 }), Some(most))?;
                texts.push((name, rest.get(..super::index(length)).ok_or(Stop::NotAllowed)?));
            }
            let text = spelt(piece, &texts).ok_or(Stop::Meaningless)?;
            rest = rest.strip_prefix(text.as_slice()).ok_or(Stop::NotAllowed)?;
        }
        if !rest.is_empty() {
            return Err(Stop::NotAllowed);
        }
        let word = changes.word.insert(Vec::new());
        for piece in &to {
            word.extend(spelt(piece, &texts).ok_or(Stop::Meaningless)?);
            if word.len() > MAX_CELLS {
                return Err(Stop::TooLarge);
            }
        }
        Ok(())
    }

    /// One side of a rule on a word. `anywhere` adds a name at each end, which no user can write.
    fn pieces(&self, side: &[Expression<'a>], anywhere: bool) -> Vec<Piece<'a>> {
        let mut pieces = Vec::from_iter(anywhere.then_some(Piece::Name("<")));
        for written in side {
            if let Node::Text(text) = written.node {
                pieces.push(Piece::Letters(text));
                continue;
            }
            pieces.extend(written.text.split_whitespace().map(|name| match self.known(name) {
                Some(Value::Text(text)) => Piece::Letters(text),
                _ => Piece::Name(name),
            }));
        }
        pieces.extend(anywhere.then_some(Piece::Name(">")));
        pieces
    }
}

enum Piece<'a> {
    Letters(&'a str),
    Name(&'a str),
}
