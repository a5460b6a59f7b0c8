//! Why some data is no puzzle.

use std::fmt;

/// A question that is malformed or past a limit.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Invalid {
    /// The cause.
    pub message: String,
    /// What would be right.
    pub help: Option<String>,
}

impl Invalid {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None }
    }

    /// The refusal of a size past its limit, such as "the number of cells".
    pub fn past_limit(what: &str, given: impl fmt::Display, limit: impl fmt::Display) -> Self {
        Self::new(format!("{what} is {given}, past the limit of {limit}"))
    }

    /// Adds what would be right.
    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
