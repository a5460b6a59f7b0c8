//! Bad input: what is wrong, where, and what would be right.

use std::fmt;

use impasse_puzzle::Invalid;

/// A fault in what the user gave.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InputError(Box<Details>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    message: String,
    help: Option<String>,
    source: Option<String>,
    place: Option<Place>,
}

/// A stretch of one line. Lines and columns count from 1, in characters.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
    pub length: usize,
    /// The line, or the part of it around the place.
    pub excerpt: String,
    /// How many characters of the excerpt come before the place.
    pub indent: usize,
}

impl InputError {
    /// An error with no place. Where there is one, use [`crate::Source::error_at`].
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), help: None, source: None, place: None }))
    }

    /// The refusal of a size past its limit, such as "the number of cells".
    pub fn past_limit(what: &str, given: impl fmt::Display, limit: impl fmt::Display) -> Self {
        Invalid::past_limit(what, given, limit).into()
    }

    /// Adds what would be right.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    pub(crate) fn within(mut self, source: &str, place: Option<Place>) -> Self {
        self.0.source = Some(source.to_owned());
        self.0.place = place;
        self
    }

    /// The cause, without the place or the help.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What would be right, if the error says so.
    pub fn advice(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The name of the text that it is in.
    pub fn source_name(&self) -> Option<&str> {
        self.0.source.as_deref()
    }

    /// The line and column, from 1, and the length in characters of the faulty text.
    pub fn position(&self) -> Option<(usize, usize, usize)> {
        self.0.place.as_ref().map(|place| (place.line, place.column, place.length))
    }
}

impl From<Invalid> for InputError {
    fn from(Invalid { message, help }: Invalid) -> Self {
        Self(Box::new(Details { message, help, source: None, place: None }))
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, help, source, place } = &*self.0;
        if let Some(source) = source {
            write!(f, "{}", printable(source))?;
            if let Some(place) = place {
                write!(f, ", line {}, column {}", place.line, place.column)?;
            }
            f.write_str(": ")?;
        }
        f.write_str(&printable(message))?;
        if let Some(place) = place {
            let marks = "^".repeat(place.length.clamp(1, 60));
            write!(f, "\n  | {}\n  | {}{marks}", printable(&place.excerpt), " ".repeat(place.indent))?;
        }
        if let Some(help) = help {
            write!(f, "\n  help: {}", printable(help))?;
        }
        Ok(())
    }
}

impl std::error::Error for InputError {}

/// Replaces, one for one, the characters that a terminal or a page would obey instead of showing.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|letter| match letter {
            '\t' => ' ',
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}' => '\u{fffd}',
            '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
            _ if letter.is_control() => '\u{fffd}',
            _ => letter,
        })
        .collect()
}
