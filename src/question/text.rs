//! A text within a question.

use std::borrow::Cow;
use std::sync::Arc;

use impasse_puzzle::Board;
use impasse_read::board::{read_noted_board, remove_cells};
use impasse_read::{InputError, Source};
use serde::{Deserialize, Serialize};

/// What a user typed, or the contents of a file.
///
/// In JSON it is a string, a whole number, or `{"name": "board.txt", "text": "##\n#."}`.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub struct Text(Held);

#[derive(Debug, Clone)]
enum Held {
    Bare(String),
    Named(Arc<Source>),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "a text is a string, a whole number, or an object with `name` and `text`")]
enum Written {
    Bare(String),
    Number(u64),
    Named { name: String, text: String },
}

impl Text {
    /// The board that it draws or names, less some squares, and any note on how it was read.
    pub(super) fn board_less(&self, removed: &[String]) -> Result<(Board, Option<String>), InputError> {
        let (mut board, note) = read_noted_board(&self.source("the board"))?;
        for squares in removed {
            remove_cells(&mut board, &Source::new("the squares to remove", squares))?;
        }
        Ok((board, note))
    }

    /// A text that an error calls by this name, such as that of its file.
    pub fn named(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self::of(Source::new(name, text))
    }

    pub(crate) fn of(source: Source) -> Self {
        Self(Held::Named(Arc::new(source)))
    }

    /// The text to read. If it has no name, an error calls it `role`.
    pub(crate) fn source(&self, role: &str) -> Cow<'_, Source> {
        match &self.0 {
            Held::Bare(text) => Cow::Owned(Source::new(role, text)),
            Held::Named(source) => Cow::Borrowed(source),
        }
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self(Held::Bare(text))
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<u64> for Text {
    fn from(number: u64) -> Self {
        number.to_string().into()
    }
}

impl From<Written> for Text {
    fn from(written: Written) -> Self {
        match written {
            Written::Bare(text) => text.into(),
            Written::Number(number) => number.into(),
            Written::Named { name, text } => Self::named(name, text),
        }
    }
}

impl From<Text> for Written {
    fn from(Text(held): Text) -> Self {
        match held {
            Held::Bare(text) => Self::Bare(text),
            Held::Named(source) => Self::Named { name: source.name().into(), text: source.text().into() },
        }
    }
}
