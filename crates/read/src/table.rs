//! The one reader of tables: what parts the fields of a line, and each field with its place in the source.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

use crate::{InputError, Source};

/// How many lines are looked at to find the separator.
const SAMPLE: usize = 50;

/// What parts the fields of a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    /// Any run of spaces and tabs.
    Space,
    /// One ASCII mark, as in CSV; a field may be empty.
    Mark(u8),
}

impl Separator {
    /// The comma, semicolon or tab that parts most of the lines; else white space.
    pub fn of<'a>(lines: impl IntoIterator<Item = &'a str>) -> Self {
        let lines: Vec<String> = lines.into_iter().take(SAMPLE).map(outline).collect();
        let count = |test: &dyn Fn(&str) -> bool| lines.iter().filter(|line| test(line)).count();
        let marked = |mark: u8| count(&|line| line.as_bytes().contains(&mark));
        let spaced = |mark: u8| count(&|line| line.contains(' ') && !line.as_bytes().contains(&mark));
        let has_space_in_a_field =
            |line: &str| line.contains('\t') && line.split('\t').any(|field| field.trim().contains(' '));
        match (*b",;\t").into_iter().max_by_key(|&mark| marked(mark)) {
            Some(b'\t') if spaced(b'\t') > 0 && count(&has_space_in_a_field) == 0 => Self::Space,
            Some(mark) if marked(mark) > 0 && marked(mark) >= spaced(mark) => Self::Mark(mark),
            _ => Self::Space,
        }
    }
}

/// A line without what is quoted, and without a closing dictionary of attributes.
fn outline(line: &str) -> String {
    let mut text = String::new();
    for unquoted in line.trim().split('"').step_by(2) {
        text.push_str(unquoted);
        text.push('q');
    }
    let attributes = [" {", "{}", "{'"].into_iter().filter_map(|opening| text.find(opening)).min();
    text.truncate(attributes.unwrap_or(text.len()));
    text
}

/// Whether a line holds nothing but white space, separators and empty quotes.
pub fn is_empty_row(line: &str) -> bool {
    line.bytes().all(|letter| b",;\" \t".contains(&letter))
}

/// One field.
#[derive(Debug, Clone)]
pub struct Field<'a> {
    /// As it stands in the source.
    pub place: &'a str,
    /// What it says: without its quotes, and with each doubled quote made single.
    pub text: Cow<'a, str>,
}

/// Splits the lines of one source into fields.
#[derive(Debug)]
pub struct Table<'a> {
    source: &'a Source,
    separator: Separator,
    parser: csv_core::Reader,
    unquoted: Vec<u8>,
}

impl<'a> Table<'a> {
    /// A table whose lines are slices of `source`.
    pub fn new(source: &'a Source, separator: Separator) -> Self {
        let parser = match separator {
            Separator::Space => {
                ReaderBuilder::new().delimiter(b' ').terminator(Terminator::Any(b'\t')).build()
            }
            Separator::Mark(mark) => ReaderBuilder::new().delimiter(mark).build(),
        };
        Self { source, separator, parser, unquoted: Vec::new() }
    }

    /// What parts its fields.
    pub fn separator(&self) -> Separator {
        self.separator
    }

    /// The fields of one line.
    #[inline]
    pub fn fields(&mut self, line: &'a str) -> impl Iterator<Item = Result<Field<'a>, InputError>> {
        let mut rest = Some(line);
        std::iter::from_fn(move || {
            let text = match self.separator {
                Separator::Space => Some(rest.take()?.trim_ascii_start()).filter(|text| !text.is_empty())?,
                Separator::Mark(_) => rest.take()?.trim_start_matches(' '),
            };
            if self.separator == Separator::Space && !text.starts_with('"') {
                let end = text.bytes().position(|letter| letter.is_ascii_whitespace());
                let (place, after) = text.split_at(end.unwrap_or(text.len()));
                rest = Some(after);
                return Some(Ok(Field { place, text: place.into() }));
            }
            Some(self.parse(text).map(|(field, after)| {
                rest = after;
                field
            }))
        })
    }

    /// The first field of `text` by the rules of CSV, and what follows its separator if it has one.
    fn parse(&mut self, text: &'a str) -> Result<(Field<'a>, Option<&'a str>), InputError> {
        self.unquoted.resize(self.unquoted.len().max(text.len() + 1), 0);
        self.parser.reset();
        let (result, read, written) = self.parser.read_field(text.as_bytes(), &mut self.unquoted);
        let (place, after) = match result {
            ReadFieldResult::Field { .. } if read > 0 => (text.split_at(read - 1).0, text.get(read..)),
            _ => (text, None),
        };
        let place = place.trim_ascii();
        if !place.starts_with('"') {
            return Ok((Field { place, text: place.into() }, after));
        }
        if !place.ends_with('"') || !place.matches('"').count().is_multiple_of(2) {
            let error = self.source.error_at(text, "this quoted name does not end with its field");
            return Err(error.help("close the quote on the same line, and double any quote inside it"));
        }
        let inside = String::from_utf8_lossy(self.unquoted.split_at(written).0);
        Ok((Field { place, text: inside.trim().to_owned().into() }, after))
    }
}
