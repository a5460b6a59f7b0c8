//! The names of cells: `a1` from the bottom left, or `r1c1` from the top left.

use impasse_puzzle::grid::Grid;
use impasse_puzzle::{Board, Cell};

use crate::theorem::bracketed;
use crate::{InputError, Source};

/// Reads the name of one cell of a board from `word`, a slice of `source`.
pub fn read_cell(board: &Board, source: &Source, word: &str) -> Result<Cell, InputError> {
    if !board.grid().is_like(Grid::Square) {
        return read_numbered(board, source, word);
    }
    let corners = || {
        let (top_right, bottom_left) = (Cell::new(0, board.columns() - 1), Cell::new(board.rows() - 1, 0));
        let (rows, columns) = (board.rows(), board.columns());
        if columns <= 26 {
            let (first, last) = (board.name(bottom_left), board.name(top_right));
            format!(
                "cells run from {first} (bottom left) to {last}, or from r1c1 (top left) to r{rows}c{columns}"
            )
        } else {
            format!("cells run from r1c1 (top left) to r{rows}c{columns}")
        }
    };
    let Some((row, column)) = coordinates(board, &word.to_ascii_lowercase()) else {
        return Err(source.error_at(word, format!("`{word}` is not the name of a cell")).help(corners()));
    };
    let within = |value: i64, side: u32| u32::try_from(value).ok().filter(|&value| value < side);
    let Some((row, column)) = within(row, board.rows()).zip(within(column, board.columns())) else {
        let message = format!("{word} is off the {}x{} board", board.rows(), board.columns());
        return Err(source.error_at(word, message).help(corners()));
    };
    let cell = Cell::new(row, column);
    if !board.contains(cell) {
        return Err(source
            .error_at(word, format!("{word} is a hole, not a cell of the board"))
            .help(corners()));
    }
    Ok(cell)
}

/// Reads `r1c1`, or `l1r1c1` for a cube.
fn read_numbered(board: &Board, source: &Source, word: &str) -> Result<Cell, InputError> {
    let numbers: Vec<u32> = word
        .split(char::is_alphabetic)
        .filter_map(|digits| digits.parse::<u32>().ok()?.checked_sub(1))
        .collect();
    let [_, rows, _] = board.sides();
    let cell = match numbers[..] {
        [row, column] => Some(Cell::new(row, column)),
        [layer, row, column] => layer
            .checked_mul(rows)
            .and_then(|before| before.checked_add(row))
            .map(|row| Cell::new(row, column)),
        _ => None,
    };
    cell.filter(|&cell| board.contains(cell) && board.name(cell).eq_ignore_ascii_case(word)).ok_or_else(
        || {
            let [first, last] = [board.cells().next(), board.cells().last()]
                .map(|cell| board.name(cell.unwrap_or(Cell::new(0, 0))));
            source
                .error_at(word, format!("`{word}` is not a cell of the board"))
                .help(format!("count as in a drawing; the cells run from {first} to {last}"))
        },
    )
}

/// Removes the cells named in `list`, apart by commas, semicolons or spaces.
pub fn remove_cells(board: &mut Board, list: &Source) -> Result<(), InputError> {
    let list = list.plain();
    let whole = board.clone();
    if list.text().contains('[') && board.sides()[0] == 1 {
        return bracketed(&list)?.into_iter().try_for_each(|cell| remove_bracketed(board, &list, cell));
    }
    let words = list.text().split(|letter: char| letter.is_whitespace() || ",;".contains(letter));
    for word in words.filter(|word| !word.is_empty()) {
        let cell = read_cell(&whole, &list, word)?;
        if !board.contains(cell) {
            return Err(list.error_at(word, format!("{word} is removed twice")).help("name each cell once"));
        }
        board.remove(cell);
    }
    Ok(())
}

/// Removes the cell `[row,column]`, counted from 0.
fn remove_bracketed(board: &mut Board, list: &Source, [row, column]: [&str; 2]) -> Result<(), InputError> {
    let line = |text: &str, side: u32| {
        let number = text.trim().parse().ok().filter(|&number| number < side);
        number.ok_or_else(|| {
            list.error_at(text, format!("`{}` is not a number from 0 to {}", text.trim(), side - 1))
        })
    };
    let cell = Cell::new(line(row, board.rows())?, line(column, board.columns())?);
    if !board.contains(cell) {
        return Err(list
            .error_at(row, "this cell is a hole, or is removed twice")
            .help("name each cell once"));
    }
    board.remove(cell);
    Ok(())
}

/// The row and column, from 0 at the top left, that a name in lower case stands for.
fn coordinates(board: &Board, name: &str) -> Option<(i64, i64)> {
    let number = |digits: &str| {
        let is_number = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
        is_number.then(|| i64::from(digits.parse().unwrap_or(u32::MAX)))
    };
    if let Some((row, column)) = name.strip_prefix('r').and_then(|rest| rest.split_once('c'))
        && let Some((row, column)) = number(row).zip(number(column))
    {
        return Some((row - 1, column - 1));
    }
    let (letters, digits) = name.split_at_checked(name.find(|letter: char| !letter.is_ascii_lowercase())?)?;
    if !(1..=3).contains(&letters.len()) {
        return None;
    }
    let file = letters.bytes().fold(0, |file, letter| file * 26 + i64::from(letter - b'a') + 1);
    Some((i64::from(board.rows()) - number(digits)?, file - 1))
}
