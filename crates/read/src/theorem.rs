//! Letters in a question: in the size of a board, in its removed cells, and in place of a number.

use impasse_puzzle::moves::Form;
use impasse_puzzle::theorem::{Linear, MAX_LETTERS, MAX_REMOVED};

use crate::{InputError, Source};

/// The greatest number in a size or a cell with letters, and the greatest multiple of a letter.
const MAX_CONSTANT: i64 = 200;
const MAX_MULTIPLE: i64 = 12;

const CELLS: &str = "write each cell as [row,column], from 0 at the top left, such as '[0,0],[n-1,n-1]'";

/// The letter that stands in place of a number, if that is all there is.
pub fn letter(text: &str) -> Option<&str> {
    Some(text.trim())
        .filter(|text| text.len() == 1 && text.starts_with(|letter: char| letter.is_ascii_alphabetic()))
}

/// The sides of a size such as `mxn`, if one has a letter. An `x` always stands between two sides.
fn sides(text: &str) -> Option<Vec<&str>> {
    let sides: Vec<&str> = text.trim().split(['x', 'X', '×']).collect();
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic();
    let is_a_sum = |side: &&str| {
        let has_a_word = side.as_bytes().windows(2).any(|pair| pair.iter().all(is_letter));
        !side.trim().is_empty()
            && !has_a_word
            && side.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-*() ".contains(&byte))
    };
    (sides.len() > 1
        && sides.iter().all(is_a_sum)
        && sides.iter().any(|side| side.as_bytes().iter().any(is_letter)))
    .then_some(sides)
}

/// Whether a board, or a list of its removed cells, has a letter.
pub fn has_letters(board: &str, removed: &[String]) -> bool {
    let in_brackets =
        |cells: &String| cells.contains('[') && cells.contains(|letter: char| letter.is_ascii_alphabetic());
    sides(board).is_some() || removed.iter().any(in_brackets)
}

/// Boards with letters, as they are read.
pub struct Boards {
    /// The letters, in the order that they first appear.
    pub letters: Vec<String>,
    /// The rows and the columns.
    pub sides: [Linear; 2],
    /// The layers, if it is a box.
    pub layers: Option<Linear>,
    /// The removed cells.
    pub removed: Vec<[Linear; 2]>,
}

impl Boards {
    /// Reads a size, and lists of cells.
    pub fn read(size: &Source, removed: &[Source]) -> Result<Self, InputError> {
        let size = size.plain();
        let fixed = || {
            let text = size.text().trim();
            crate::board::read_size(text).map(|_| text.split(['x', 'X', '×']).collect())
        };
        let Some(sides) = sides(size.text()).or_else(fixed) else {
            return Err(size
                .error("cells with letters can be removed only from a rectangle")
                .help("give its size, such as 8x8 or mxn"));
        };
        if let Some(third) = sides.get(3) {
            return Err(size
                .error_at(third, "a board with letters has two sides, or three for a box")
                .help("write ROWSxCOLUMNS, such as mxn; x cannot be a letter"));
        }
        let mut boards = Self {
            letters: Vec::new(),
            sides: [1, 1].map(Linear::number),
            layers: None,
            removed: Vec::new(),
        };
        let mut read = Vec::new();
        for side in sides {
            let sum = boards.sum(&size, side)?;
            if sum.0.terms.iter().any(|&(_, times)| times < 0)
                || sum.0.as_number().is_some_and(|number| number < 1)
            {
                return Err(size
                    .error_at(side, "a side must be at least 1, and grow with its letters")
                    .help("write a side such as n, 2n+1 or 3"));
            }
            read.push(sum);
        }
        for side in boards.sides.iter_mut().rev() {
            *side = read.pop().ok_or_else(|| size.error("a board has two sides"))?;
        }
        boards.layers = read.pop();
        let sizing = boards.letters.len();
        let removed: Vec<_> = removed.iter().map(Source::plain).collect();
        let mut places = Vec::new();
        for list in &removed {
            for [row, column] in bracketed(list)? {
                let cell = [boards.sum(list, row)?, boards.sum(list, column)?];
                if boards.removed.contains(&cell) {
                    return Err(list.error_at(row, "this cell is removed twice").help("name each cell once"));
                }
                if boards.removed.len() == MAX_REMOVED {
                    return Err(list.error_at(
                        row,
                        format!("a question with letters removes at most {MAX_REMOVED} cells"),
                    ));
                }
                boards.removed.push(cell);
                places.extend([(list, row), (list, column)]);
            }
        }
        for (number, name) in boards.letters.iter().enumerate().skip(sizing) {
            let stands_alone =
                boards.removed.iter().flatten().any(|place| place.0.as_variable() == Some(number as u32));
            if let Some((list, text)) =
                places.iter().find(|(_, text)| !stands_alone && text.contains(name.as_str()))
            {
                return Err(list
                    .error_at(text, format!("`{name}` means nothing here: it is not in the size, and is no row or column of its own"))
                    .help(format!("a new letter runs over the whole board, as in '[{name},0]'")));
            }
        }
        Ok(boards)
    }

    /// Reads a sum such as `2n-1`.
    fn sum(&mut self, source: &Source, text: &str) -> Result<Linear, InputError> {
        let inner =
            text.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text).trim();
        let fault = |part: &str| {
            source
                .error_at(part, format!("`{}` is not a sum of numbers and letters", text.trim()))
                .help("write one such as n, n-1 or 2n+1")
        };
        let (mut terms, mut constant, mut sign) = (Vec::new(), 0_i64, 1);
        for piece in inner.split_inclusive(['+', '-']) {
            let term = piece.trim_end_matches(['+', '-']).trim();
            let (digits, name) =
                term.split_at(term.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(term.len()));
            let name = match name.trim_start().strip_prefix('*') {
                Some(rest) if !digits.is_empty() => rest.trim(),
                _ => name.trim(),
            };
            let most = if name.is_empty() { MAX_CONSTANT } else { MAX_MULTIPLE };
            let times = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(i64::MAX) };
            if term.is_empty() || (!name.is_empty() && letter(name).is_none()) {
                return Err(fault(piece));
            }
            if times > most {
                return Err(source
                    .error_at(digits, format!("beside letters, this number can be at most {most}"))
                    .help("ask about mxn, and read the theorem at any size with `impasse check --at`"));
            }
            match name {
                "" => constant += sign * times,
                name => terms.push((self.number_of(source, name)?, sign * times)),
            }
            sign = if piece.ends_with('-') { -1 } else { 1 };
        }
        if inner.is_empty() || inner.ends_with(['+', '-']) {
            return Err(fault(text));
        }
        Form::of(terms, constant).map(Linear).map_err(|_| fault(text))
    }

    fn number_of(&mut self, source: &Source, name: &str) -> Result<u32, InputError> {
        if let Some(known) = self.letters.iter().position(|letter| letter == name) {
            return Ok(known as u32);
        }
        if self.letters.len() == MAX_LETTERS {
            return Err(source.error_at(
                name,
                format!("`{name}` is one letter too many: a question has at most {MAX_LETTERS}"),
            ));
        }
        self.letters.push(name.to_owned());
        Ok(self.letters.len() as u32 - 1)
    }
}

/// The row and the column of each cell in a list such as `[0,0],[n-1,n-1]`.
pub(crate) fn bracketed(list: &Source) -> Result<Vec<[&str; 2]>, InputError> {
    let mut cells = Vec::new();
    let between = |letter: char| letter.is_whitespace() || ",;".contains(letter);
    let mut rest = list.text().trim_start_matches(between);
    while !rest.is_empty() {
        let cell = rest.strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let Some(((row, column), after)) =
            cell.and_then(|(inside, after)| Some((inside.split_once(',')?, after)))
        else {
            let word = if rest.starts_with('[') {
                rest.split_inclusive(']').next()
            } else {
                rest.split(between).next()
            };
            let word = word.unwrap_or(rest);
            return Err(list.error_at(word, format!("`{word}` is not a cell in brackets")).help(CELLS));
        };
        cells.push([row, column]);
        rest = after.trim_start_matches(between);
    }
    Ok(cells)
}
