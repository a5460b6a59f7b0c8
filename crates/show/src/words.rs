//! The small change of English prose: plurals, lists, large numbers, and what to call a board.

use std::fmt::Display;

use impasse_puzzle::Board;
use impasse_puzzle::grid::Grid;

/// A number, with commas between its thousands from 10,000 up.
pub fn number(value: impl Display) -> String {
    let text = value.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    if digits.len() <= 4 {
        return text;
    }
    let mut grouped = sign.to_owned();
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// The plural of a noun, or of the last word of a phrase.
pub fn plural(noun: &str) -> String {
    if let Some(stem) = noun.strip_suffix("vertex") {
        format!("{stem}vertices")
    } else if let Some(stem) = noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        format!("{stem}ies")
    } else if ["mino", "s", "sh", "ch"].iter().any(|ending| noun.ends_with(ending)) {
        format!("{noun}es")
    } else {
        format!("{noun}s")
    }
}

/// "1 cell", "30 cells"; and "three 2x2 squares", where digits would run together.
pub fn count(value: impl Display, noun: &str) -> String {
    let digits = number(value);
    let noun = if digits == "1" { noun.to_owned() } else { plural(noun) };
    match digits.parse().ok().and_then(spelt) {
        _ if !noun.starts_with(|first: char| first.is_ascii_digit()) => format!("{digits} {noun}"),
        Some(word) => format!("{word} {noun}"),
        None => format!("{digits} of the {noun}"),
    }
}

/// A number below a hundred, in words.
pub fn spelt(value: usize) -> Option<String> {
    const SMALL: &str = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
                         fifteen sixteen seventeen eighteen nineteen";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    let small = |value: usize| SMALL.split(' ').nth(value).map(String::from);
    small(value).or_else(|| {
        let tens = TENS.split(' ').nth(value / 10 - 2)?;
        Some(if value.is_multiple_of(10) {
            tens.to_owned()
        } else {
            format!("{tens}-{}", small(value % 10)?)
        })
    })
}

/// "a", "a and b", "a, b and c", with `last` such as "and" or "or".
pub fn list(items: impl IntoIterator<Item = impl Display>, last: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(end) if !items.is_empty() => format!("{} {last} {end}", items.join(", ")),
        end => end.unwrap_or_default(),
    }
}

/// A list of at most `most` items, ending in "and 12 more" if some are left out.
pub fn some_of(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    match items.count() {
        0 => {}
        rest => shown.push(format!("{} more", number(rest))),
    }
    list(shown, "and")
}

/// "even" or "odd".
pub fn parity(odd: bool) -> &'static str {
    if odd { "odd" } else { "even" }
}

/// "is odd", "is a multiple of 3" or "leaves 1 or 2 on division by 3", of a number that has one of some remainders.
pub(crate) fn leaving(remainders: &[impl Display], modulus: impl Display) -> String {
    match (list(remainders, "or").as_str(), modulus.to_string().as_str()) {
        ("0", "2") => "is even".to_owned(),
        ("1", "2") => "is odd".to_owned(),
        ("0", modulus) => format!("is a multiple of {modulus}"),
        (remainders, modulus) => format!("leaves {remainders} on division by {modulus}"),
    }
}

/// The text with its first letter a capital.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "the 8x8 board less a1 and h8", or "the drawn board (37 cells within 7x7)".
pub fn board(board: &Board) -> String {
    const MOST_NAMED: usize = 6;
    let noun = match board.grid() {
        Grid::Square => "board",
        Grid::Cylinder => "cylinder",
        Grid::Torus => "torus",
        _ => return crate::grids::board(board),
    };
    let (rows, columns) = (board.rows(), board.columns());
    let mut holes: Vec<String> = board.holes().take(MOST_NAMED + 1).map(|hole| board.name(hole)).collect();
    holes.sort();
    match holes.len() {
        0 => format!("the {rows}x{columns} {noun}"),
        few if few <= MOST_NAMED && 3 * few < board.places() => {
            format!("the {rows}x{columns} {noun} less {}", list(holes, "and"))
        }
        _ => format!("the drawn {noun} ({} within {rows}x{columns})", count(board.area(), "cell")),
    }
}
