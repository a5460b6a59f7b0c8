//! What is wrong with a text, and where.

use crate::TooLarge;

/// A fault at a slice of the text. It takes a message and, after a `;`, some help, each as `format!` does.
macro_rules! fault {
    ($at:expr, $($message:expr),+ $(; $($help:expr),+)?) => {
        $crate::Fault::new($at, format!($($message),+)) $(.help(format!($($help),+)))?
    };
}

/// Returns a [`fault!`].
macro_rules! refuse {
    ($($fault:tt)+) => { return Err(fault!($($fault)+)) };
}

/// Returns a [`fault!`] unless a condition holds.
macro_rules! require {
    ($condition:expr, $($fault:tt)+) => { if !$condition { refuse!($($fault)+) } };
}

/// A fault in a text.
#[derive(Debug)]
pub struct Fault<'a> {
    /// The slice of the text that is at fault, unless that is the text as a whole.
    pub at: Option<&'a str>,
    /// The cause.
    pub message: String,
    /// What would be right.
    pub help: Option<String>,
    /// Whether it only rules out one instance of a move, as an index off the end of a row does.
    pub(crate) voids_move: bool,
}

impl<'a> Fault<'a> {
    pub(crate) fn new(at: impl Into<Option<&'a str>>, message: String) -> Self {
        Self { at: at.into(), message, help: None, voids_move: false }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// With the help that `word` is a slip for a known word, if one is close.
    pub(crate) fn or_slip<'k>(self, word: &str, known: impl IntoIterator<Item = &'k str>) -> Self {
        Self {
            help: nearest(word, known).map(|known| format!("did you mean `{known}`?")).or(self.help),
            ..self
        }
    }

    /// With a place, unless it has a closer one.
    pub(crate) fn within(self, at: &'a str) -> Self {
        Self { at: self.at.or(Some(at)), ..self }
    }

    pub(crate) fn voiding(self) -> Self {
        Self { voids_move: true, ..self }
    }
}

impl From<TooLarge> for Fault<'_> {
    fn from(_: TooLarge) -> Self {
        fault!(None, "this comes to too large a number"; "the largest is {}", i64::MAX)
    }
}

/// Refuses a size that is past its limit.
pub(crate) fn limit<'a>(
    at: impl Into<Option<&'a str>>,
    what: &str,
    size: usize,
    most: usize,
) -> Result<(), Fault<'a>> {
    require!(size <= most, at, "{what} is {size}, past the limit of {most}");
    Ok(())
}

/// The known word that `word` is most likely a slip for, if one is close.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.chars().take(64).collect::<String>().to_lowercase();
    let allowed = word.chars().count().div_ceil(3);
    known
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}
