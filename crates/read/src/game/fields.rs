//! The fields of one line, each with its place in the source so that an error can point at it.

use std::borrow::Cow;

use crate::{InputError, Source};

/// What parts the fields of a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    /// Any run of spaces and tabs.
    Space,
    /// One ASCII mark, as in CSV; a field may be empty.
    Mark(char),
}

impl Separator {
    /// The text before the first separator, and the text after it if there is one.
    #[inline]
    fn split(self, text: &str) -> (&str, Option<&str>) {
        let end = match self {
            Self::Space => text.bytes().position(|letter| letter.is_ascii_whitespace()),
            Self::Mark(mark) => text.bytes().position(|letter| char::from(letter) == mark),
        };
        match end.and_then(|end| text.split_at_checked(end)) {
            Some((before, after)) => (before.trim_ascii(), after.get(1..)),
            None => (text.trim_ascii(), None),
        }
    }
}

/// One field.
#[derive(Debug)]
pub struct Field<'a> {
    /// As it stands in the source.
    pub place: &'a str,
    /// What it says: without its quotes, and with each doubled quote made single.
    pub text: Cow<'a, str>,
}

/// The fields of `line`, which is a slice of `source`.
#[inline]
pub fn fields<'a>(
    source: &'a Source,
    line: &'a str,
    separator: Separator,
) -> impl Iterator<Item = Result<Field<'a>, InputError>> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = match separator {
            Separator::Space => rest.take()?.trim_ascii_start(),
            Separator::Mark(_) => rest.take()?.trim_start_matches(' '),
        };
        let field = if text.starts_with('"') { quoted(text, separator) } else { Some(bare(text, separator)) };
        let Some((field, after)) = field else {
            let error = source.error_at(text, "this quoted name does not end with its field");
            return Some(Err(error.help("close the quote on the same line, and double any quote inside it")));
        };
        rest = after;
        Some(Ok(field))
    })
}

#[inline]
fn bare(text: &str, separator: Separator) -> (Field<'_>, Option<&str>) {
    let (place, after) = separator.split(text);
    (Field { place, text: place.into() }, after)
}

fn quoted(text: &str, separator: Separator) -> Option<(Field<'_>, Option<&str>)> {
    let mut rest = text;
    while let Some(inside) = rest.strip_prefix('"') {
        rest = inside.split_once('"')?.1;
    }
    let place = text.strip_suffix(rest)?;
    let name = place.strip_prefix('"')?.strip_suffix('"')?.trim().replace("\"\"", "\"");
    let (stray, after) = separator.split(rest);
    stray.is_empty().then(|| (Field { place, text: name.into() }, after))
}
