//! Reading a `.puzzle`, with each fault at its place.

use std::collections::BTreeMap;

use impasse_puzzle::moves::{Fault, Puzzle, Settings};
use impasse_puzzle::theorem::Text;
use impasse_puzzle::typography::plain_outside_quotes;

use crate::{InputError, Source};

/// Reads a puzzle, with `set` in place of the values that it gives those parameters.
pub fn read_puzzle(source: &Source, set: BTreeMap<String, i64>) -> Result<Puzzle, InputError> {
    Puzzle::new(source.text(), set, |fault, plain| in_plain(fault, plain, source))
}

/// Reads a puzzle that has letters.
pub fn read_text(source: &Source, settings: Settings) -> Result<Text, InputError> {
    Text::new(source.text(), settings, |fault, plain| in_plain(fault, plain, source))
}

/// The error for a fault in the plain text of `source`.
fn in_plain(fault: Fault<'_>, plain: &str, source: &Source) -> InputError {
    let copy = source.with_text(plain.to_owned());
    let in_copy = |part: &str| {
        let start = part.as_ptr().addr().checked_sub(plain.as_ptr().addr())?;
        copy.text().get(start..start + part.len())
    };
    let at = fault.at.and_then(in_copy);
    error_at(at, fault, &copy)
}

/// A text in the language, such as a formula, with its typography made plain.
pub fn plain(source: &Source) -> Source {
    source.with_text(plain_outside_quotes(source.text()))
}

/// The error for a fault in the text of `source`.
pub fn placed(fault: Fault<'_>, source: &Source) -> InputError {
    error_at(fault.at, fault, source)
}

fn error_at(part: Option<&str>, fault: Fault<'_>, source: &Source) -> InputError {
    let error = match part {
        Some(part) => source.error_at(part, fault.message),
        None => source.error(fault.message),
    };
    fault.help.into_iter().fold(error, InputError::help)
}
