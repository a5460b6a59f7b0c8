//! Words for a set of dark cells, as a person would describe it.

use impasse_puzzle::grid::Grid;
use impasse_puzzle::{Board, Cell};

use crate::words::{count, list};

/// A sentence that tells the reader to colour the board so.
pub(crate) fn instruction(board: &Board, is_dark: &dyn Fn(Cell) -> bool, period: Option<[u32; 2]>) -> String {
    if !board.grid().is_like(Grid::Square) {
        return crate::grids::instruction(board, is_dark)
            .unwrap_or_else(|| "Colour the cells dark and light as in the picture.".to_owned());
    }
    let light = || Some(described(board, &|cell| !is_dark(cell), period, "light")? + " The rest are dark.");
    described(board, is_dark, period, "dark").or_else(light).unwrap_or_else(|| {
        format!("Colour the cells dark and light as in the picture{}.", repetition(period))
    })
}

/// The sentence for giving some cells a shade, if they make a pattern that has a name.
fn described(
    board: &Board,
    is_shaded: &dyn Fn(Cell) -> bool,
    period: Option<[u32; 2]>,
    shade: &str,
) -> Option<String> {
    const MOST_NAMED: usize = 6;
    let is_just = |rule: &dyn Fn(Cell) -> bool| board.cells().all(|cell| is_shaded(cell) == rule(cell));
    let shaded: Vec<Cell> = board.cells().filter(|&cell| is_shaded(cell)).take(MOST_NAMED + 1).collect();
    let first = *shaded.first()?;
    let start = board.name(first);
    let longest = period.map_or(8, |[rows, columns]| rows.max(columns));
    // A certificate may state any period, and one far beyond the board makes no pattern.
    let furthest = longest.min(16 + board.rows() + board.columns());
    for step in
        (2..=furthest).filter(|&step| shaded.len() > 1 && (period.is_none() || longest.is_multiple_of(step)))
    {
        let alike = |line: &dyn Fn(Cell) -> u32, cell: Cell| line(cell) % step == line(first) % step;
        let (row, column) = (|cell: Cell| cell.row, |cell: Cell| cell.column);
        let rising = |cell: Cell| cell.row + cell.column;
        let falling = |cell: Cell| cell.row % step + step - cell.column % step;
        let every = format!("every {}", ordinal(step));
        let pattern = if step == 2 && is_just(&|cell| alike(&rising, cell)) {
            "the board as a chessboard".to_owned()
        } else if is_just(&|cell| alike(&row, cell)) {
            format!("{every} row {shade}, starting with that of {start}")
        } else if is_just(&|cell| alike(&column, cell)) {
            format!("{every} column {shade}, starting with that of {start}")
        } else if is_just(&|cell| alike(&rising, cell)) {
            format!("{every} rising diagonal {shade}, including the one through {start}")
        } else if is_just(&|cell| alike(&falling, cell)) {
            format!("{every} falling diagonal {shade}, including the one through {start}")
        } else if is_just(&|cell| alike(&row, cell) && alike(&column, cell)) {
            format!("{shade} {every} cell of {every} row, starting at {start}")
        } else {
            continue;
        };
        return Some(format!("Colour {pattern}."));
    }
    if shaded.len() <= MOST_NAMED {
        return Some(format!(
            "Colour {} {shade}.",
            list(shaded.into_iter().map(|cell| board.name(cell)), "and")
        ));
    }
    is_just(&|cell| board.neighbours(cell).count() < 4)
        .then(|| format!("Colour the cells along the edge {shade}."))
}

/// ", in a pattern that repeats every 2 rows and 4 columns", or nothing.
pub(crate) fn repetition(period: Option<[u32; 2]>) -> String {
    period.map_or_else(String::new, |period| format!(", in a pattern that repeats {}", every(period)))
}

/// "every 2 rows and 4 columns".
pub(crate) fn every([rows, columns]: [u32; 2]) -> String {
    match (rows, columns) {
        (1, _) => format!("every {}", count(columns, "column")),
        (_, 1) => format!("every {rows} rows"),
        _ => format!("every {rows} rows and {columns} columns"),
    }
}

fn ordinal(number: u32) -> String {
    const WORDS: [&str; 9] =
        ["other", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
    let ending = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    WORDS.get(number as usize - 2).map_or_else(|| format!("{number}{ending}"), |&word| word.to_owned())
}
