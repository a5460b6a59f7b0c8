//! Positions as people write them: by rows or flat, bare or under a title and a size line.

use impasse_puzzle::slide::{BLANK, MAX_CELLS, Position, Size, first_misfit};

use super::gap::{self, Row};
use super::goal::UsualGoal;
use crate::{InputError, Source, nearest};

const EXAMPLE: &str = "write the tiles apart, with 0, _, x or . for the blank, as in '1 2 3/4 5 6/7 8 0'";

/// A position, and what was assumed in reading it.
#[derive(Debug, Clone)]
pub struct Reading {
    /// What was read.
    pub position: Position,
    /// Whether a line with the size came first.
    pub size_line: bool,
    /// A sentence for each thing that was passed over or filled in.
    pub notes: Vec<String>,
}

/// Reads `ROWSxCOLUMNS`, or one number for a square.
pub fn read_size(source: &Source) -> Result<Size, InputError> {
    let source = source.plain();
    let text = source.text().trim();
    let (rows, columns) = sides(text).ok_or_else(|| {
        source.error_at(text, "this is not a size").help("give ROWSxCOLUMNS, such as 4x4 or 2x5")
    })?;
    Size::new(rows, columns).map_err(|error| source.place(text, error))
}

fn sides(text: &str) -> Option<(usize, usize)> {
    let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
    rows.trim().parse().ok().zip(columns.trim().parse().ok())
}

/// Reads the name of a usual goal, or a position, for a board of this size.
pub fn read_goal(source: &Source, size: Size) -> Result<Position, InputError> {
    let source = source.plain();
    let text = source.text().trim();
    if let Some(goal) = UsualGoal::ALL.into_iter().find(|goal| text.eq_ignore_ascii_case(goal.name())) {
        return Ok(goal.position(size));
    }
    if text.len() > 1 && !text.contains(|letter: char| letter.is_ascii_digit()) {
        let help = match nearest(text, UsualGoal::ALL.map(UsualGoal::name)) {
            Some(name) => format!("did you mean {name}?"),
            None => "give a position, blank-last, blank-first or snail".to_owned(),
        };
        return Err(source.error_at(text, "there is no goal of this name").help(help));
    }
    Ok(read_position(&source, source.text(), Some(size))?.position)
}

/// Reads the position in `text`, a slice of `source`, which is [plain](Source::plain).
pub fn read_position(source: &Source, text: &str, size: Option<Size>) -> Result<Reading, InputError> {
    let mut rows = split(source, text)?;
    let mut notes = Vec::new();
    let titles = rows.iter().take_while(|row| is_title(row)).count();
    if titles > 0 && titles < rows.len() && text.trim().contains('\n') {
        rows.drain(..titles);
        notes.push("The text above the tiles was taken for a title, and passed over.".to_owned());
    }
    unpack(&mut rows);
    let stated = take_size_line(source, &mut rows)?;
    if let Some((stated, size)) = stated.zip(size).filter(|(stated, size)| stated != size) {
        return Err(source.error(format!("the size line says {stated}, but the board is {size}")));
    }
    let Some(first) = rows.first() else {
        return Err(source.error_at(text, "there are no tiles").help(EXAMPLE));
    };
    if let Some(word) = words(&rows).find(|word| tile(word).is_none()) {
        return Err(source
            .error_at(word, format!("`{word:.20}` is neither a tile nor the blank"))
            .help(EXAMPLE));
    }

    let has_blank = words(&rows).any(|word| tile(word) == Some(BLANK));
    let cells = words(&rows).count() + usize::from(!has_blank);
    let is_flat = rows.len() == 1 && !text.lines().any(|line| uncommented(line).contains('/'));
    let is_list = is_flat || rows.iter().all(|row| row.words.len() == 1);
    let size = match stated.or(size) {
        Some(size) => size,
        None if is_flat => square(cells).map_err(|error| source.place(first.text, error))?,
        None if is_list && rows.len() > 1 => Size::new(cells, 1)?,
        None if rows.len() == 1 => Size::new(1, cells)?,
        None => Size::new(rows.len(), usual_width(&rows, has_blank))?,
    };
    if !has_blank && !fill_gap(source, &mut rows, size, is_flat)? {
        if let Some(last) = rows.last_mut().filter(|last| is_list || last.words.len() < size.columns()) {
            last.words.push(last.text.split_at(last.text.len()).1);
            notes.push("No blank was written, so it is taken to come last.".to_owned());
        } else if cells == size.cells() + 1 {
            return Err(source.error_at(text.trim(), "there is no blank").help(EXAMPLE));
        }
    }
    if !is_list {
        require_width(source, &rows, size)?;
    }
    let position = arrange(source, &words(&rows).collect::<Vec<_>>(), size)?;
    // The lines of a batch are each only a part of their file.
    if text.len() == source.text().len() {
        notes.splice(..0, source.how_read(format_args!("a {size} position")));
    }
    Ok(Reading { position, size_line: stated.is_some(), notes })
}

fn uncommented(line: &str) -> &str {
    line.split('#').next().unwrap_or_default()
}

fn split<'a>(source: &Source, text: &'a str) -> Result<Vec<Row<'a>>, InputError> {
    /// Room for a title and a size line above the largest board.
    const MOST_WORDS: usize = MAX_CELLS + 1000;
    let is_gap = |letter: char| letter.is_whitespace() || ",;|[()\"'`".contains(letter);
    let (mut rows, mut room) = (Vec::new(), MOST_WORDS);
    for line in text.lines().map(uncommented) {
        // A title may hold a date, whose strokes do not end rows.
        let is_prose =
            line.trim_start_matches(is_gap).chars().take(2).filter(|letter| letter.is_alphabetic()).count()
                == 2;
        for text in line.split(|letter| !is_prose && "/]".contains(letter)) {
            let words: Vec<&str> =
                text.split(is_gap).filter(|word| !word.is_empty()).take(room + 1).collect();
            room = room.checked_sub(words.len()).ok_or_else(|| {
                source.error(format!("the number of cells is past the limit of {MAX_CELLS}"))
            })?;
            if !words.is_empty() {
                rows.push(Row { text, words });
            }
        }
    }
    Ok(rows)
}

fn words<'a>(rows: &[Row<'a>]) -> impl Iterator<Item = &'a str> {
    rows.iter().flat_map(|row| row.words.iter().copied())
}

/// The tile that a word stands for. One too large for any board comes back as the largest number.
fn tile(word: &str) -> Option<u32> {
    match word {
        "" | "_" | "__" | "x" | "X" | "." | "-" | "--" | "*" => Some(BLANK),
        _ => {
            // A spreadsheet may write a whole number with a point.
            let digits = word.strip_suffix(".0").filter(|digits| !digits.is_empty()).unwrap_or(word);
            digits.bytes().all(|digit| digit.is_ascii_digit()).then(|| digits.parse().unwrap_or(u32::MAX))
        }
    }
}

/// Whether a row is prose: it has a word of letters, and is not mostly tiles.
fn is_title(row: &Row<'_>) -> bool {
    let is_prose = |word: &&str| word.chars().filter(|letter| letter.is_alphabetic()).count() > 1;
    let tiles = row.words.iter().filter(|word| tile(word).is_some()).count();
    row.words.iter().any(is_prose) && 2 * tiles <= row.words.len()
}

/// Takes off a first row of `N`, `ROWS COLUMNS` or `ROWSxCOLUMNS`, unless it can be a row of tiles.
fn take_size_line(source: &Source, rows: &mut Vec<Row<'_>>) -> Result<Option<Size>, InputError> {
    let Some((first, rest @ [next, ..])) = rows.split_first() else { return Ok(None) };
    let stated = match first.words.as_slice() {
        [size] => sides(size),
        [rows, columns] | [rows, "x" | "X", columns] => rows.parse().ok().zip(columns.parse().ok()),
        _ => None,
    };
    let Some((height, width)) = stated else { return Ok(None) };
    let cells = words(rest).count() + usize::from(!words(rest).any(|word| tile(word) == Some(BLANK)));
    let fits = height.checked_mul(width) == Some(cells);
    let repeats = words(rest).any(|word| first.words.first() == Some(&word));
    let stands_apart =
        first.words.len() == 1 && (next.words.len() > 2 || words(rows).next().and_then(tile).is_none());
    if !(stands_apart || (fits && repeats)) {
        return Ok(None);
    }
    let size = Size::new(height, width).map_err(|error| source.place(first.text, error))?;
    rows.remove(0);
    Ok(Some(size))
}

fn square(cells: usize) -> Result<Size, InputError> {
    let side = cells.isqrt();
    if side * side != cells {
        return Err(InputError::new(format!("{cells} cells, counting the blank, do not make a square"))
            .help("join the rows with /, give --size ROWSxCOLUMNS, or end a single row with /"));
    }
    Ok(Size::new(side, side)?)
}

/// The width that most rows have, so that an error points at the odd one out.
fn usual_width(rows: &[Row<'_>], has_blank: bool) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.words.len()).collect();
    if !has_blank || widths.len() > 2 {
        widths.sort_unstable();
        widths.drain(..widths.len() / 2);
    }
    widths.first().copied().unwrap_or(0)
}

/// Parts the digits of a board of at most ten cells that is written without spaces, as `123405786` is.
fn unpack(rows: &mut [Row<'_>]) {
    let rows = match rows {
        [size, rest @ ..] if rest.len() > 1 && matches!(size.words[..], [side] if side.len() == 1) => rest,
        rows => rows,
    };
    let length = words(rows).next().map_or(0, str::len);
    let is_packed = |row: &Row<'_>| {
        matches!(row.words[..], [word] if word.len() == length
            && word != "1.0"
            && word.split_inclusive(|_| true).all(|letter| tile(letter).is_some()))
    };
    if length > 1 && (3..=10).contains(&(length * rows.len())) && rows.iter().all(is_packed) {
        for row in rows {
            row.words = row.words.iter().flat_map(|word| word.split_inclusive(|_| true)).collect();
        }
    }
}

/// Takes an empty field or a gap for the blank, in the row that lacks a cell. Says whether there was one.
fn fill_gap(source: &Source, rows: &mut [Row<'_>], size: Size, is_flat: bool) -> Result<bool, InputError> {
    let width = if is_flat { size.cells() } else { size.columns() };
    let is_short = |row: &Row<'_>| row.words.len() + 1 == width;
    let Some(short) = rows.iter().find(|row| is_short(row)) else { return Ok(false) };
    let Some(place) = gap::find(source, short, rows)? else { return Ok(false) };
    let is_last = place == short.words.len() && rows.last().is_some_and(is_short);
    if is_last && !short.text.contains([',', ';', '\t', '|']) {
        return Ok(false);
    }
    if let Some(short) = rows.iter_mut().find(|row| is_short(row)) {
        short.words.insert(place, short.text.split_at(0).0);
    }
    Ok(true)
}

fn require_width(source: &Source, rows: &[Row<'_>], size: Size) -> Result<(), InputError> {
    match (1..).zip(rows).find(|(_, row)| row.words.len() != size.columns()) {
        None => Ok(()),
        Some((number, row)) => Err(source
            .error_at(
                row.text.trim(),
                format!(
                    "row {number} is {} wide, but a row of a {size} board is {} wide",
                    row.words.len(),
                    size.columns()
                ),
            )
            .help("make the rows equally long, with 0, _, x or . for the blank")),
    }
}

/// The position of these words, each of which is a tile or the blank.
fn arrange(source: &Source, words: &[&str], size: Size) -> Result<Position, InputError> {
    if words.len() != size.cells() {
        let message = format!("there are {} cells, but a {size} board has {}", words.len(), size.cells());
        let place = words.get(size.cells()).or(words.last()).copied().unwrap_or_default();
        return Err(source.error_at(place, message).help("give every tile once, and the blank"));
    }
    let tiles: Vec<u32> = words.iter().filter_map(|word| tile(word)).collect();
    let Some((word, &number)) = first_misfit(&tiles).and_then(|index| words.get(index).zip(tiles.get(index)))
    else {
        return Ok(Position::new(size, tiles)?);
    };
    let last = size.cells() - 1;
    let message = match number {
        BLANK => "there is a second blank".to_owned(),
        _ if number as usize > last => format!("tile {word:.20} is too large for a {size} board"),
        _ => format!("tile {number} appears twice"),
    };
    let mut present = tiles;
    present.sort_unstable();
    let help = match (1..).take(last).find(|number| present.binary_search(number).is_err()) {
        Some(missing) => {
            format!("write each of 1 to {last} once, with spaces or commas between; {missing} is missing")
        }
        None => EXAMPLE.to_owned(),
    };
    Err(source.error_at(word, message).help(help))
}
