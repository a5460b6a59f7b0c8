//! The rows of a drawing or a sheet, as cells and holes.

use impasse_puzzle::{Board, Cell, MAX_CELLS};

use super::HOW_TO_DRAW;
use crate::table::{Separator, Table};
use crate::{InputError, Source};

/// The marks for a cell, of which a drawing uses one. Letter case does not matter.
const CELLS: &str = "#XO*1@■█▪●⬛";
/// The marks for a hole. A drawing that has no mark for a cell may be drawn in the first.
const HOLES: &str = "□.0-_·○⬜";

/// Whether each place is a cell; `None` where nothing is written, which may be a margin.
type Places = Vec<Option<bool>>;

/// What a drawing is of, and how its rows were parted.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    /// Whether a row may stop at its last cell although no space in the drawing is a hole.
    pub may_be_ragged: bool,
    /// Whether a blank line stands between two rows.
    pub has_blank_line: bool,
}

/// Whether a field of a sheet is a cell or a hole, as opposed to empty or a word.
pub(super) fn is_mark(field: &str) -> bool {
    mark_of(field).is_some_and(|mark| CELLS.contains(mark) || HOLES.contains(mark))
}

/// The one mark in a field. A spreadsheet may write `1.0` for `1`.
fn mark_of(field: &str) -> Option<char> {
    let mut letters = field.strip_suffix(".0").unwrap_or(field).chars();
    let (Some(mark), None) = (letters.next(), letters.next()) else { return None };
    Some(mark.to_ascii_uppercase())
}

struct Drawing<'a> {
    source: &'a Source,
    rows: &'a [&'a str],
    /// The mark for a cell.
    cell: char,
    places: Places,
}

/// The board that these rows draw, and how they draw it.
pub(super) fn read(source: &Source, rows: &[&str], kind: Kind) -> Result<(Board, String), InputError> {
    let marks = || rows.iter().flat_map(|row| row.chars()).map(|mark| mark.to_ascii_uppercase());
    let cell = marks().find(|&mark| mark == '#').or_else(|| marks().find(|&mark| CELLS.contains(mark)));
    let mut drawing = Drawing { source, rows, cell: cell.unwrap_or('□'), places: Vec::new() };
    let is_hole = |mark: char| mark != drawing.cell && HOLES.contains(mark);
    let (width, style) = match Separator::of(rows.iter().copied()) {
        Separator::Space if marks().any(is_hole) => (drawing.by_marks()?, "a drawing"),
        Separator::Space => drawing.by_columns(kind)?,
        separator => (drawing.sheet(separator)?, "a sheet"),
    };
    Ok((drawing.board(width)?, format!("{style} with `{}` for a cell", drawing.cell)))
}

/// The marks of a row, each with its column. Quotes take no room.
fn marks(row: &str) -> impl Iterator<Item = (usize, &str)> {
    let letters = row.split_inclusive(|_| true).filter(|&letter| letter != "\"");
    letters.enumerate().filter(|(_, letter)| !letter.trim_ascii().is_empty())
}

impl Drawing<'_> {
    #[inline]
    fn push(&mut self, place: Option<bool>) -> Result<(), InputError> {
        // A sheet may have wide margins.
        if self.places.len() == 4 * MAX_CELLS {
            return Err(self.source.error(format!("this drawing is past the limit of {MAX_CELLS} cells")));
        }
        self.places.push(place);
        Ok(())
    }

    #[inline]
    fn is_cell(&self, mark: &str) -> Result<bool, InputError> {
        match mark.chars().next().map(|letter| letter.to_ascii_uppercase()) {
            Some(letter) if letter == self.cell => Ok(true),
            Some(letter) if letter == '.' || HOLES.contains(letter) => Ok(false),
            Some(letter) if CELLS.contains(letter) => {
                let message = format!("beside `{}`, `{mark}` could be a cell or a hole", self.cell);
                Err(self.source.error_at(mark, message).help(HOW_TO_DRAW))
            }
            _ => Err(self
                .source
                .error_at(mark, format!("`{mark}` cannot be part of a drawing"))
                .help(HOW_TO_DRAW)),
        }
    }

    /// Adds each row, and gives the width that they must all have.
    fn even_rows<'r>(
        &mut self,
        rows: &[&'r str],
        mut add: impl FnMut(&mut Self, &'r str) -> Result<(), InputError>,
    ) -> Result<usize, InputError> {
        let mut width = None;
        for (number, &row) in (1..).zip(rows) {
            let before = self.places.len();
            add(self, row)?;
            let length = self.places.len() - before;
            let first = *width.get_or_insert(length);
            if length != first {
                return Err(self
                    .source
                    .error_at(row.trim(), format!("row {number} has {length} places, but row 1 has {first}"))
                    .help("make all rows one length, with `.` where there is no cell"));
            }
        }
        Ok(width.unwrap_or(0))
    }

    /// Each mark is a place, and white space means nothing.
    fn by_marks(&mut self) -> Result<usize, InputError> {
        self.even_rows(self.rows, |drawing, row| {
            marks(row).try_for_each(|(_, mark)| drawing.push(Some(drawing.is_cell(mark)?)))
        })
    }

    fn sheet(&mut self, separator: Separator) -> Result<usize, InputError> {
        let mut table = Table::new(self.source, separator);
        let mut letters = String::new();
        let width = self.even_rows(self.rows, |drawing, row| {
            table.fields(row).try_for_each(|field| {
                let field = field?;
                let place = match mark_of(&field.text) {
                    _ if field.text.is_empty() => None,
                    Some(mark) if CELLS.contains(mark) => {
                        letters.extend((!letters.contains(mark)).then_some(mark));
                        Some(true)
                    }
                    Some(mark) if HOLES.contains(mark) => Some(mark == drawing.cell),
                    _ => {
                        let message = format!("`{}` is neither a cell nor a hole", field.place);
                        let help = "in a sheet, a cell is `#`, `x` or `1`, and a hole is `.`, `0` or empty";
                        return Err(drawing.source.error_at(field.place, message).help(help));
                    }
                };
                drawing.push(place)
            })
        })?;
        if letters.chars().count() > 1 && !letters.chars().all(|mark| "#X1".contains(mark)) {
            let message = format!("each of the marks `{letters}` could be a cell or a hole");
            return Err(self.source.error(message).help(HOW_TO_DRAW));
        }
        Ok(width)
    }

    /// A drawing with no mark for a hole: each cell is in the column where it stands. If only every
    /// other column is used, the spaces between those part the cells.
    fn by_columns(&mut self, kind: Kind) -> Result<(usize, &'static str), InputError> {
        let rows = self.rows;
        let columns = || rows.iter().flat_map(|row| marks(row).map(|(column, _)| column));
        let (left, right) = (columns().min().unwrap_or(0), columns().max().unwrap_or(0));
        let step = if columns().all(|column| (column - left).is_multiple_of(2)) { 2 } else { 1 };
        let is_solid =
            |row: &&str| marks(row).enumerate().all(|(at, (column, _))| column == left + step * at);
        if rows.iter().all(is_solid) && !kind.may_be_ragged {
            return Ok((self.by_marks()?, "a drawing"));
        }
        let unclear = |cause: &str| self.source.error(cause).help("draw each hole as `.`");
        if kind.has_blank_line {
            return Err(unclear(
                "spaces are holes in this drawing, so its blank line could be a row of holes or nothing",
            ));
        }
        if !rows.iter().all(is_solid) && rows.iter().any(|row| row.trim_end().contains('\t')) {
            return Err(unclear("spaces are holes in this drawing, and a tab could be any number of them"));
        }
        let width = (right - left) / step + 1;
        for row in rows {
            let start = self.places.len();
            for (column, mark) in marks(row) {
                while self.places.len() < start + (column - left) / step {
                    self.push(Some(false))?;
                }
                self.push(Some(self.is_cell(mark)?))?;
            }
            while self.places.len() < start + width {
                self.push(Some(false))?;
            }
        }
        let has_holes = self.places.contains(&Some(false));
        Ok((width, if has_holes { "a drawing, whose spaces are holes," } else { "a drawing" }))
    }

    /// The board, less the columns at its sides in which nothing is written.
    fn board(&self, width: usize) -> Result<Board, InputError> {
        let places = &self.places;
        let is_written = |&column: &usize| places.iter().skip(column).step_by(width).any(Option::is_some);
        let left = (0..width).find(is_written).unwrap_or(0);
        let right = (0..width).rfind(is_written).map_or(width, |last| last + 1);
        let is_cell = |cell: Cell| {
            places.get(cell.row as usize * width + left + cell.column as usize) == Some(&Some(true))
        };
        let side = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
        Board::from_fn(side(self.rows.len()), side(right - left), is_cell)
            .map_err(|error| self.source.error(error.message))
    }
}
