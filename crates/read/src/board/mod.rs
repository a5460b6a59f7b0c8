//! Reading a board or a shape: a size, a drawing, or a sheet saved as CSV.

mod cells;
mod drawing;

use impasse_puzzle::{Board, Cell, MAX_CELLS};

use crate::table::{Separator, is_empty_row};
use crate::{InputError, Source, count};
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
    Ok(read_noted_board(source)?.0)
}

/// The same, and for a file a sentence on how it was read.
pub fn read_noted_board(source: &Source) -> Result<(Board, Option<String>), InputError> {
    let source = source.plain();
    read_part(&source, source.text(), false)
}

/// Reads `part`, a slice of a plain `source`, as a board or as one piece.
///
/// Lines of words above the drawing are a title, and are passed over.
pub(crate) fn read_part(
    source: &Source,
    part: &str,
    is_piece: bool,
) -> Result<(Board, Option<String>), InputError> {
    let (lines, gap) = drawn_lines(source, part)?;
    if is_piece && let Some(gap) = gap {
        let error = source.error_at(
            gap,
            "after a blank line, this could be more of one piece or the next of several pieces",
        );
        return Err(error.help("take out the blank line, or give each piece a --piece of its own"));
    }
    let has_blank_line = gap.is_some_and(|gap| Separator::of([gap]) == Separator::Space);
    let drawn = |rows: &[&str], may_be_ragged| {
        drawing::read(source, rows, drawing::Kind { may_be_ragged, has_blank_line })
    };
    let (board, style) = match lines.as_slice() {
        [] => return Err(source.error("there is no board here").help(HOW_TO_DRAW)),
        [line] => match read_size(line) {
            Some(size) => {
                (full(size).map_err(|error| source.place(line.trim(), error))?, "a size".to_owned())
            }
            None => drawn(&joined_rows(source, line)?, false)?,
        },
        [first, rest @ ..] => match read_size(first) {
            Some(size) => {
                let (board, style) = drawn(rest, is_piece)?;
                (sized(source, first.trim(), size, board)?, style)
            }
            None => drawn(&lines, is_piece)?,
        },
    };
    if board.area() == 0 {
        return Err(source.error_at(part.trim(), "the drawing has no cells").help(HOW_TO_DRAW));
    }
    let (rows, columns, cells) = (board.rows(), board.columns(), count(board.area(), "cell"));
    let note = source.how_read(format_args!("{style}, {rows}x{columns}, {cells}"));
    Ok((board, note))
}

/// The lines of a drawing without its title and padding, and the first that follows a blank line within it.
fn drawn_lines<'a>(source: &Source, part: &'a str) -> Result<(Vec<&'a str>, Option<&'a str>), InputError> {
    let is_above = |line: &&str| is_empty_row(line) || is_title(line);
    let has_drawing = !part.lines().all(|line| is_above(&line));
    let below = part.lines().skip_while(|line| if has_drawing { is_above(line) } else { is_empty_row(line) });
    let separator = Separator::of(below.clone().filter(|line| !is_empty_row(line)));
    let (mut lines, mut gap, mut is_parted) = (Vec::new(), None, false);
    for line in below {
        if !is_empty_row(line) {
            let follows_size = matches!(lines[..], [size] if read_size(size).is_some());
            gap = gap.or((is_parted && !follows_size).then_some(line));
        }
        is_parted = is_empty_row(line);
        // Within a sheet, a line of separators is a row of holes. Around it, such a line is padding.
        if !line.trim().is_empty()
            || matches!(separator, Separator::Mark(mark) if line.as_bytes().contains(&mark))
        {
            lines.push(line);
        }
        if lines.len() > MAX_CELLS + 1 {
            return Err(source.error(format!("this drawing is past the limit of {MAX_CELLS} cells")));
        }
    }
    while lines.pop_if(|line| is_empty_row(line)).is_some() {}
    Ok((lines, gap))
}

/// The rows of a drawing on one line, which are joined by `/`.
fn joined_rows<'a>(source: &Source, line: &'a str) -> Result<Vec<&'a str>, InputError> {
    if line.trim().bytes().all(|digit| digit.is_ascii_digit()) {
        return Err(source
            .error_at(line.trim(), "a number alone is neither a size nor a drawing")
            .help(HOW_TO_DRAW));
    }
    let line = line.trim_end().trim_end_matches('/');
    // Spaces that stand at every stroke are only spacing.
    let strokes = line.matches('/').count();
    let stroke = [" / ", "/ "].into_iter().find(|&stroke| line.matches(stroke).count() == strokes);
    let rows: Vec<&str> = line.split(stroke.unwrap_or("/")).take(MAX_CELLS + 1).collect();
    if stroke == Some("/ ")
        && strokes > 0
        && !line.contains(['.', ',', '0'])
        && !line.replace("/ ", "").contains(' ')
    {
        let error = source.error_at(line, "the space after each `/` could be a hole or only spacing");
        return Err(error.help("draw each hole as `.`, and leave out the spaces"));
    }
    Ok(rows)
}

/// A line of words. A row drawn in some other letter, or with a slip in it, is not one.
fn is_title(line: &str) -> bool {
    let letters = line.chars().filter(|letter| letter.is_alphabetic() && !"xX".contains(*letter));
    let mut letters = letters.map(|letter| letter.to_ascii_lowercase());
    let count = letters.clone().count();
    let Some(first) = letters.next() else { return false };
    let marks = line.chars().filter(|letter| "#.".contains(*letter)).count();
    let fields = line.split([',', ';', '\t']).map(|field| field.trim().trim_matches('"').trim());
    let places = fields.filter(|field| drawing::is_mark(field)).count();
    let is_sheet_row = places >= 2 || (places == 1 && line.contains([',', ';', '\t']));
    !is_sheet_row && count > marks && letters.any(|letter| letter != first)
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

/// The smallest board from the top left corner that has just these cells.
pub fn board_of(cells: &[Cell]) -> Result<Board, InputError> {
    let extent =
        |part: fn(&Cell) -> u32| cells.iter().map(part).max().map_or(0, |last| last.saturating_add(1));
    let cells_in: rustc_hash::FxHashSet<&Cell> = cells.iter().collect();
    Ok(Board::from_fn(extent(|cell| cell.row), extent(|cell| cell.column), |cell| cells_in.contains(&cell))?)
}
