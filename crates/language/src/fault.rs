//! What is wrong with a text, and where.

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
    pub(crate) fn new(at: &'a str, message: impl Into<String>) -> Self {
        Self { at: Some(at), ..Self::of_the_whole(message) }
    }

    pub(crate) fn of_the_whole(message: impl Into<String>) -> Self {
        Self { at: None, message: message.into(), help: None, voids_move: false }
    }

    pub(crate) fn past_limit(at: &'a str, what: &str, given: impl std::fmt::Display, limit: usize) -> Self {
        Self::new(at, format!("{what} is {given}, past the limit of {limit}"))
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(crate) fn voiding(self) -> Self {
        Self { voids_move: true, ..self }
    }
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
