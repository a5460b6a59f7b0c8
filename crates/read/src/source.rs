//! A text to be read, and errors that point into it.

use std::borrow::Cow;
use std::sync::OnceLock;

use impasse_puzzle::typography::push_plain;

use crate::InputError;
use crate::error::Place;

/// Lines are counted in blocks of this many bytes.
const BLOCK: usize = 1 << 14;

/// A named text whose lines end in `\n`, with no byte-order mark and only ordinary spaces.
#[derive(Debug, Clone)]
pub struct Source {
    name: String,
    text: String,
    /// Whether it came from a file or a pipe, so that the user may not have seen it.
    is_file: bool,
    /// How many lines end in each [`BLOCK`] of the text, once an error has needed to know.
    line_ends: OnceLock<Vec<usize>>,
}

/// One line of a [`Source`] that is not blank.
#[derive(Debug, Clone, Copy)]
pub struct Line<'a> {
    /// Its number in the file, from 1.
    pub number: usize,
    /// Its text, without the white space around it.
    pub text: &'a str,
}

impl Source {
    /// Wraps text that was typed or pasted. `name` is how an error refers to it.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        if !text.is_ascii() {
            text = text.chars().filter_map(ordinary_space).collect();
        }
        // Old editors end a file with Ctrl-Z.
        text.truncate(text.trim_end_matches('\u{1a}').len());
        // A text copied from a page or a chat may keep its code fence. The lines keep their numbers.
        if text.trim_start().starts_with("```")
            && let Some((above, rest)) = text.split_once("```")
            && let Some((_, inside)) = rest.split_once('\n')
            && let Some(inside) = inside.trim_end().strip_suffix("```")
        {
            text = format!("{above}\n{inside}");
        }
        Self::verbatim(name, text)
    }

    /// Wraps text just as it is, for a reader that forgives nothing.
    pub fn verbatim(name: impl Into<String>, text: String) -> Self {
        Self { name: name.into(), text, is_file: false, line_ends: OnceLock::new() }
    }

    pub(crate) fn of_file(self) -> Self {
        Self { is_file: true, ..self }
    }

    /// For a file, the sentence that says what it was read as.
    pub fn how_read(&self, what: impl std::fmt::Display) -> Option<String> {
        self.is_file.then(|| format!("Read {} as {what}.", self.name))
    }

    /// Where `part`, a slice of [`Self::text`], begins.
    pub(crate) fn offset(&self, part: &str) -> Option<usize> {
        part.as_ptr().addr().checked_sub(self.text.as_ptr().addr())
    }

    /// The number of the line, from 1, that holds the byte after `before`.
    fn line_after(&self, before: &str) -> usize {
        let ends = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'\n').count();
        let blocks = self.line_ends.get_or_init(|| self.text.as_bytes().chunks(BLOCK).map(ends).collect());
        let (whole, rest) = before.as_bytes().as_chunks::<BLOCK>();
        1 + blocks.iter().take(whole.len()).sum::<usize>() + ends(rest)
    }

    /// The same text with the typography of a handout (`×`, `−`, curly quotes) made plain.
    ///
    /// A reader of notation calls this first. A reader of users' own names does not.
    pub fn plain(&self) -> Cow<'_, Self> {
        if self.text.is_ascii() {
            return Cow::Borrowed(self);
        }
        let mut text = String::with_capacity(self.text.len());
        self.text.chars().for_each(|letter| push_plain(&mut text, letter));
        Cow::Owned(self.with_text(text))
    }

    /// Another text under the same name, taken as it is.
    pub(crate) fn with_text(&self, text: String) -> Self {
        Self { is_file: self.is_file, ..Self::verbatim(&self.name, text) }
    }

    /// How an error refers to this text.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The lines that are not blank.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        (1..)
            .zip(self.text.lines())
            .map(|(number, text)| Line { number, text: text.trim() })
            .filter(|line| !line.text.is_empty())
    }

    /// An error about the text as a whole.
    pub fn error(&self, message: impl Into<String>) -> InputError {
        InputError::new(message).within(&self.name, None)
    }

    /// An error that points at `part`, which is a slice of [`Self::text`].
    pub fn error_at(&self, part: &str, message: impl Into<String>) -> InputError {
        self.place(part, InputError::new(message))
    }

    /// Makes an error point at `part`, which is a slice of [`Self::text`].
    pub fn place(&self, part: &str, error: impl Into<InputError>) -> InputError {
        /// How much of a long line is quoted on each side of the place.
        const MARGIN: usize = 60;
        let place =
            self.offset(part).and_then(|offset| self.text.split_at_checked(offset)).map(|(before, after)| {
                let start = before.rsplit('\n').next().unwrap_or_default();
                let column = start.chars().count();
                let indent = column.min(MARGIN);
                let rest = after.chars().take_while(|&letter| letter != '\n').take(MARGIN);
                Place {
                    line: self.line_after(before),
                    column: column + 1,
                    length: part.chars().take_while(|&letter| letter != '\n').count(),
                    excerpt: start.chars().skip(column - indent).chain(rest).collect(),
                    indent,
                }
            });
        error.into().within(&self.name, place)
    }
}

fn ordinary_space(letter: char) -> Option<char> {
    match letter {
        '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{200e}' | '\u{200f}' => None,
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        _ if !letter.is_ascii() && letter.is_whitespace() => Some(' '),
        _ => Some(letter),
    }
}
