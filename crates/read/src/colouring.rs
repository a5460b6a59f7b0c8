//! Reading a colouring: a grid of single symbols, or of numbers or words with something between them.

use std::borrow::Cow;

use impasse_puzzle::Board;
use impasse_puzzle::grid::Grid;

use crate::grid::drawing::layers;
use crate::table::{Separator, Table, is_empty_row};
use crate::{InputError, Source, count};

/// The most rows, and the most lines of a title above them.
const MAX_ROWS: usize = 1_000_000;
const MAX_TITLES: usize = 100;
/// The most empty columns beside the pattern in a sheet.
const MAX_MARGIN: usize = 1_000;
const MAX_COLOURS: usize = 1_000;
/// The most characters in the name of a colour.
const MAX_NAME: usize = 24;
const HOW_TO_DRAW: &str = "draw a symbol for each cell, such as ab/ba, or give numbers, such as '1 -1/-1 1'";

/// A pattern of colours.
#[derive(Debug, Default)]
pub struct Colouring {
    /// The symbol of each colour.
    pub names: Vec<String>,
    /// At least one row, all of one length.
    pub rows: Vec<Vec<u32>>,
    /// For a file, a sentence on how it was read.
    pub note: Option<String>,
}

/// Splits lines into symbols.
struct Symbols<'a> {
    /// With none, each character is a symbol.
    table: Option<Table<'a>>,
    /// No more than this many are taken from a line.
    most: usize,
}

impl<'a> Symbols<'a> {
    fn of(&mut self, line: &'a str) -> Result<Vec<Cow<'a, str>>, InputError> {
        let Some(table) = &mut self.table else {
            return Ok(line
                .trim()
                .trim_matches('"')
                .matches(|_| true)
                .take(self.most)
                .map(Cow::from)
                .collect());
        };
        let line = if table.separator() == Separator::Space { line.trim() } else { line };
        table.fields(line).take(self.most).map(|field| Ok(field?.text)).collect()
    }
}

/// Reads a pattern that is no larger than the board.
pub fn read_colouring(source: &Source, board: &Board) -> Result<Colouring, InputError> {
    let source = source.plain();
    match board.grid() {
        Grid::Cube { .. } => read_layers(&source, board),
        _ => read_flat(&source, board.rows() as usize, board.columns() as usize),
    }
}

/// Reads a pattern of layers, and repeats it through all the rows of a solid.
fn read_layers(source: &Source, board: &Board) -> Result<Colouring, InputError> {
    let [depth, height, width] = board.sides().map(|side| side as usize);
    let drawn = layers(source.text());
    if drawn.len() > depth {
        return Err(
            source.error(format!("the colouring has {} layers, but the board has {depth}", drawn.len()))
        );
    }
    let mut whole = Colouring::default();
    let mut patterns: Vec<Vec<Vec<u32>>> = Vec::new();
    for lines in &drawn {
        let Colouring { names, rows, .. } = read_flat(&source.with_text(lines.join("\n")), height, width)?;
        let size = |rows: &[Vec<u32>]| (rows.len(), rows.first().map(Vec::len));
        if patterns.first().is_some_and(|first| size(first) != size(&rows)) {
            let start = lines.first().copied().unwrap_or_default();
            return Err(source.error_at(start, "this layer has another shape than the first"));
        }
        let own = names.iter().map(|name| colour(&mut whole.names, name)).collect::<Result<Vec<_>, _>>()?;
        let renamed = |row: &Vec<u32>| row.iter().filter_map(|&at| own.get(at as usize).copied()).collect();
        patterns.push(rows.iter().map(renamed).collect());
    }
    let repeated = patterns.iter().cycle().take(depth);
    whole.rows = repeated.flat_map(|layer| layer.iter().cycle().take(height).cloned()).collect();
    if whole.rows.is_empty() {
        return Err(source.error("there is no colouring here").help(HOW_TO_DRAW));
    }
    whole.note = source.how_read(format_args!("a pattern in {}", count(drawn.len(), "layer")));
    Ok(whole)
}

fn read_flat(source: &Source, height: usize, width: usize) -> Result<Colouring, InputError> {
    let too_large = |size: String| {
        source
            .error(format!("the colouring {size}, but the board is {height}x{width}"))
            .help("colour the whole board, or draw a smaller pattern to repeat")
    };
    let most_lines = height.min(MAX_ROWS) + MAX_TITLES;
    let filled = |line: &&str| !is_empty_row(line);
    let mut lines: Vec<&str> = source.text().lines().filter(filled).take(most_lines + 1).collect();
    let has_lines = lines.len() > 1;
    if let [line] = lines[..] {
        lines = line.split('/').filter(filled).take(most_lines + 1).collect();
    }
    if lines.len() > most_lines && height > MAX_ROWS {
        return Err(source.error(format!("the colouring is past the limit of {MAX_ROWS} rows")));
    } else if lines.len() > most_lines {
        return Err(too_large(format!("has more than {}", count(height, "row"))));
    }
    let Some(&last) = lines.last() else {
        return Err(source.error("there is no colouring here").help(HOW_TO_DRAW));
    };
    let table = separator(last, &lines).map(|separator| Table::new(source, separator));
    let mut symbols = Symbols { table, most: width + MAX_MARGIN };
    let pattern = symbols.of(last)?;
    if pattern.len() == symbols.most {
        return Err(too_large(format!("has more than {}", count(width, "column"))));
    }
    let titles = lines
        .iter()
        .take(lines.len() - 1)
        .take_while(|line| has_lines && is_title(line, &pattern, &mut symbols));
    lines.drain(..titles.count());

    // The columns in which something is written; the others are the margins of a sheet.
    let (mut left, mut right) = (usize::MAX, 0);
    for line in &lines {
        let row = symbols.of(line)?;
        left = left.min(row.iter().position(|symbol| !symbol.is_empty()).unwrap_or(usize::MAX));
        right = right.max(row.iter().rposition(|symbol| !symbol.is_empty()).map_or(0, |last| last + 1));
    }
    let mut colouring = Colouring::default();
    for (number, line) in (1..).zip(&lines) {
        let row = symbols.of(line)?;
        let row = row.get(left..right.min(row.len())).unwrap_or_default();
        let first = colouring.rows.first().map_or(row.len(), Vec::len);
        if row.len() != first || row.is_empty() {
            let message = format!("row {number} has {}, but row 1 has {first}", count(row.len(), "cell"));
            return Err(source
                .error_at(line.trim(), message)
                .help("make all rows one length, with any symbol on a hole"));
        }
        if lines.len() > height || first > width {
            return Err(too_large(format!("is {}x{first}", lines.len())));
        }
        let colours = row.iter().map(|symbol| {
            let place = if let Cow::Borrowed(place) = symbol { place } else { line };
            colour(&mut colouring.names, symbol).map_err(|error| source.place(place, error))
        });
        let colours = colours.collect::<Result<_, _>>()?;
        colouring.rows.push(colours);
    }
    let colours = count(colouring.names.len(), "colour");
    colouring.note = source.how_read(format_args!("a {}x{} pattern of {colours}", lines.len(), right - left));
    Ok(colouring)
}

/// What parts the symbols, as the last line shows; `None` if they are run together.
fn separator(last: &str, lines: &[&str]) -> Option<Separator> {
    let is_spaced = last.trim().contains(char::is_whitespace)
        || lines.iter().any(|line| line.trim().parse().is_ok_and(i64::is_negative));
    match Separator::of([last]) {
        Separator::Mark(b'\t') if !lines.iter().any(|line| line.trim().contains("\t\t")) => {
            Some(Separator::Space)
        }
        Separator::Space => is_spaced.then_some(Separator::Space),
        separator => Some(separator),
    }
}

/// Whether a line has a word, and does not look like the last row, which is `pattern`.
fn is_title<'a>(line: &'a str, pattern: &[Cow<'_, str>], symbols: &mut Symbols<'a>) -> bool {
    let has_word =
        |text: &str| text.split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() >= 3);
    let Ok(own) = symbols.of(line) else { return has_word(line) };
    let is_alone = pattern.len() > 1 && own.iter().filter(|symbol| !symbol.is_empty()).count() == 1;
    let stands_out = is_alone || own.len() != pattern.len() || !pattern.iter().any(|symbol| has_word(symbol));
    has_word(line) && stands_out && (symbols.table.is_some() || line.trim().contains([' ', ':']))
}

/// The number of a symbol among `names`, to which a new one is added.
fn colour(names: &mut Vec<String>, symbol: &str) -> Result<u32, InputError> {
    let name = if symbol.is_empty() { "." } else { symbol };
    if let Some(known) = names.iter().position(|known| known == name) {
        return Ok(known as u32);
    } else if name.chars().count() > MAX_NAME {
        return Err(InputError::past_limit("the length of a colour's name", name.chars().count(), MAX_NAME));
    } else if names.len() == MAX_COLOURS {
        return Err(InputError::new(format!("this colour is past the limit of {MAX_COLOURS} colours")));
    }
    names.push(name.to_owned());
    Ok(names.len() as u32 - 1)
}
