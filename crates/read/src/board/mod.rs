//! Reading a board or a shape: a size, a drawing, or a sheet saved as CSV.

mod cells;

use impasse_puzzle::{Board, Cell, MAX_CELLS};

use crate::{InputError, Source};
pub use cells::{read_cell, remove_cells};

const HOW_TO_DRAW: &str =
    "give a size such as 8x8, or draw it with `#` for a cell and `.` for none, rows apart by `/` or by lines";

/// Reads `ROWSxCOLUMNS`. A side too large to hold comes back as `u64::MAX`.
pub fn read_size(text: &str) -> Option<(u64, u64)> {
    let (rows, columns) = text.split_once(['x', 'X', '×'])?;
    let number = |digits: &str| {
        let is_number = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(u64::MAX))
    };
    number(rows.trim()).zip(number(columns.trim()))
}

/// Reads a whole source as a board.
pub fn read_board(source: &Source) -> Result<Board, InputError> {
    let source = source.plain();
    read_part(&source, source.text())
}

/// Reads `part`, a slice of a plain `source`, as a board.
///
/// Lines of words above the drawing are a title, and are passed over.
pub(crate) fn read_part(source: &Source, part: &str) -> Result<Board, InputError> {
    let mut lines: Vec<&str> = part.lines().collect();
    let separator = separator(&lines);
    // Within a sheet, a line of separators is a row of holes. Around it, such a line is padding.
    lines.retain(|line| {
        !line.trim().is_empty() || separator.is_some_and(|separator| line.contains(separator))
    });
    while lines.pop_if(|line| is_padding(line)).is_some() {}
    let titles = lines.iter().take_while(|line| is_title(line) || is_padding(line)).count();
    if titles < lines.len() {
        lines.drain(..titles);
    }
    let board = match lines.as_slice() {
        [] => return Err(source.error("there is no board here").help(HOW_TO_DRAW)),
        [line] => match read_size(line) {
            Some(size) => full(size).map_err(|error| source.place(line.trim(), error))?,
            None => drawn(source, &line.trim().trim_end_matches('/').split('/').collect::<Vec<_>>())?,
        },
        [first, rest @ ..] => match read_size(first) {
            Some(size) => sized(source, first.trim(), size, drawn(source, rest)?)?,
            None => drawn(source, &lines)?,
        },
    };
    if board.area() == 0 {
        return Err(source.error_at(part.trim(), "the drawing has no cells").help(HOW_TO_DRAW));
    }
    Ok(board)
}

/// A line of words. A row drawn in some other letter, or with a slip in it, is not one.
fn is_title(line: &str) -> bool {
    if line.bytes().all(|byte| matches!(byte, b'#' | b'.')) {
        return false;
    }

    let letters: Vec<char> =
        line.chars().filter(|letter| letter.is_alphabetic() && !"xX".contains(*letter)).collect();
    let marks = line.chars().filter(|letter| "#.".contains(*letter)).count();
    let places = line.split([',', ';', '\t']).filter(|field| sheet_place(field).flatten().is_some()).count();
    let is_sheet_row = places >= 2 || (places == 1 && line.contains([',', ';', '\t']));
    !is_sheet_row && letters.len() > marks && letters.iter().any(|letter| Some(letter) != letters.first())
}

fn full((rows, columns): (u64, u64)) -> Result<Board, InputError> {
    match (u32::try_from(rows), u32::try_from(columns)) {
        (Ok(rows), Ok(columns)) => Ok(Board::from_fn(rows, columns, |_| true)?),
        _ => Err(InputError::new(format!("this size is past the limit of {MAX_CELLS} cells"))),
    }
}

/// A size above a drawing must be the size of that drawing.
fn sized(source: &Source, line: &str, size: (u64, u64), board: Board) -> Result<Board, InputError> {
    if size == (board.rows().into(), board.columns().into()) {
        return Ok(board);
    }
    let message = format!("the drawing below has {} rows and {} columns", board.rows(), board.columns());
    Err(source.error_at(line, message).help("correct the size, which is ROWSxCOLUMNS, or leave it out"))
}

fn is_padding(line: &str) -> bool {
    line.chars().all(|letter| letter.is_whitespace() || ",;\"".contains(letter))
}

/// What parts the fields, if these rows are a sheet. A tab at either end of a row is only white space.
fn separator(rows: &[&str]) -> Option<char> {
    let rows = rows.iter().filter(|row| !is_title(row));
    [',', ';', '\t'].into_iter().find(|&separator| rows.clone().any(|row| row.trim().contains(separator)))
}

fn drawn(source: &Source, rows: &[&str]) -> Result<Board, InputError> {
    let separator = separator(rows);
    let mut places = Vec::new();
    let mut width = None;
    for (number, &row) in (1..).zip(rows) {
        let before = places.len();
        match separator {
            Some(separator) => sheet_row(source, row, separator, &mut places)?,
            None => drawn_row(source, row, &mut places)?,
        }
        let length = places.len() - before;
        let first = *width.get_or_insert(length);
        if length != first {
            return Err(source
                .error_at(row.trim(), format!("row {number} has {length} places, but row 1 has {first}"))
                .help("make all rows one length, with `.` where there is no cell"));
        }
    }
    let width = width.unwrap_or(0);
    let is_written = |&column: &usize| places.iter().skip(column).step_by(width).any(Option::is_some);
    let (left, right) = (
        (0..width).find(is_written).unwrap_or(0),
        (0..width).rfind(is_written).map_or(width, |last| last + 1),
    );
    let is_cell =
        |cell: Cell| places.get(cell.row as usize * width + left + cell.column as usize) == Some(&Some(true));
    let side = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
    Board::from_fn(side(rows.len()), side(right - left), is_cell).map_err(|error| source.error(error.message))
}

/// Whether each place is a cell; `None` for an empty field, which may be the margin of a sheet.
type Places = Vec<Option<bool>>;

fn drawn_row(source: &Source, row: &str, places: &mut Places) -> Result<(), InputError> {
    for mark in row.matches(|letter: char| !letter.is_whitespace() && letter != '"') {
        places.push(match mark {
            "#" => Some(true),
            "." => Some(false),
            _ => {
                return Err(source
                    .error_at(mark, format!("`{mark}` cannot be part of a drawing"))
                    .help(HOW_TO_DRAW));
            }
        });
    }
    Ok(())
}

fn sheet_row(source: &Source, row: &str, separator: char, places: &mut Places) -> Result<(), InputError> {
    for field in row.split(separator).map(str::trim) {
        places.push(sheet_place(field).ok_or_else(|| {
            source
                .error_at(field, format!("`{field}` is neither a cell nor a hole"))
                .help("in a sheet, a cell is `#`, `x` or `1`, and a hole is `.`, `0` or empty")
        })?);
    }
    Ok(())
}

/// The entry of [`Places`] that a field stands for, if it stands for one.
fn sheet_place(field: &str) -> Option<Option<bool>> {
    match field.trim().trim_matches('"').trim() {
        "#" | "1" | "1.0" | "x" | "X" => Some(Some(true)),
        "." | "0" | "0.0" => Some(Some(false)),
        "" => Some(None),
        _ => None,
    }
}

/// The smallest board from the top left corner that has just these cells.
pub fn board_of(cells: &[Cell]) -> Result<Board, InputError> {
    let extent =
        |part: fn(&Cell) -> u32| cells.iter().map(part).max().map_or(0, |last| last.saturating_add(1));
    let cells_in: rustc_hash::FxHashSet<&Cell> = cells.iter().collect();
    Ok(Board::from_fn(extent(|cell| cell.row), extent(|cell| cell.column), |cell| cells_in.contains(&cell))?)
}
