//! Reading a user's own arrangement, and a user's own tour.

use impasse_puzzle::arrange::Filling;
use impasse_puzzle::moves::System;
use impasse_puzzle::{Board, Cell};

use crate::board::read_cell;
use crate::{InputError, Source};

fn words(text: &str) -> Vec<&str> {
    text.split(|letter: char| letter.is_whitespace() || ",;/|".contains(letter))
        .filter(|word| !word.is_empty())
        .collect()
}

/// A number for each open cell, in order. Cells of one digit may be run together, and a bit may be drawn: `.` for 0, and
/// `#` or a letter for 1.
pub fn read_filling(system: &System, source: &Source) -> Result<Filling, InputError> {
    let (source, wanted) = (source.plain(), system.open.len());
    let mut words = words(source.text());
    let highest = system
        .open
        .iter()
        .map(|&cell| system.cells.get(cell as usize).filter(|domain| domain.span.low >= Some(0))?.span.high);
    let highest = highest.collect::<Option<Vec<i64>>>().and_then(|all| all.into_iter().max());
    if words.len() != wanted && highest.is_some_and(|highest| highest <= 9) {
        words = words.iter().flat_map(|word| word.split_inclusive(|_| true)).collect();
    }
    let number = |word: &&str| match *word {
        "." | "·" | "_" | "-" | "□" => Ok(0),
        mark if highest == Some(1)
            && mark.chars().count() == 1
            && !mark.starts_with(|first: char| first.is_ascii_digit()) =>
        {
            Ok(1)
        }
        digits => {
            digits.parse().map_err(|_| source.error_at(word, format!("`{word}` is not a whole number")))
        }
    };
    let filling: Filling = words.iter().map(number).collect::<Result<_, _>>()?;
    if filling.len() != wanted {
        let error =
            source.error(format!("the puzzle has {wanted} open cells, and this fills {}", filling.len()));
        return Err(error.help(
            "give a number for each cell that is `any`, in the order that they are declared, row by row",
        ));
    }
    Ok(filling)
}

/// The squares of a tour in order: a list of their names, or the board with each square numbered.
pub fn read_tour(board: &Board, source: &Source) -> Result<Vec<Cell>, InputError> {
    let source = source.plain();
    let mut words = words(source.text());
    if words.iter().any(|word| word.contains(char::is_alphabetic)) {
        let names = words.iter().flat_map(|word| word.split(['-', '>'])).filter(|name| !name.is_empty());
        return names.map(|name| read_cell(board, &source, name)).collect();
    }
    words.retain(|word| *word != ".");
    if words.len() != board.area() {
        let error =
            source.error(format!("the board has {} squares, and this numbers {}", board.area(), words.len()));
        return Err(
            error.help("number every square, row by row; or list the squares in order, as in a1,b3,c5")
        );
    }
    let number = |word: &str| {
        word.parse::<u64>().map_err(|_| source.error_at(word, format!("`{word}` is not a whole number")))
    };
    let mut numbered: Vec<(u64, Cell, &str)> = words
        .iter()
        .zip(board.cells())
        .map(|(word, cell)| Ok((number(word)?, cell, *word)))
        .collect::<Result<_, InputError>>()?;
    numbered.sort_unstable();
    if let Some([before, (_, _, word)]) = numbered.array_windows().find(|[one, next]| next.0 - one.0 != 1) {
        return Err(source
            .error_at(word, format!("the numbers must count up by 1, and after {} comes {word}", before.0)));
    }
    Ok(numbered.into_iter().map(|(_, cell, _)| cell).collect())
}
