//! What can go wrong.

use impasse_read::InputError;
use impasse_show::Scene;
use impasse_show::attempt::Critique;

/// Whose fault an [`Error`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The question is malformed or past a limit, or a certificate does not parse.
    Input,
    /// A certificate was read, and it does not prove its verdict.
    Rejected,
    /// A file could not be read or written.
    Io,
    /// A fault in impasse, such as an answer that failed its own check.
    Internal,
}

/// A failure, whose text names the place and the cause.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{details}")]
pub struct Error {
    kind: ErrorKind,
    details: InputError,
    critique: Option<Box<Critique>>,
    /// Where a user's own solution fails, with a caption.
    picture: Option<Box<(&'static str, Scene)>>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, details: InputError::new(message), critique: None, picture: None }
    }

    /// A user's own invariant that proves nothing, and why.
    pub(crate) fn no_proof(critique: Critique) -> Self {
        let details = InputError::new(&critique.headline);
        Self { kind: ErrorKind::Rejected, details, critique: Some(Box::new(critique)), picture: None }
    }

    pub(crate) fn with_picture(self, caption: &'static str, scene: Option<Scene>) -> Self {
        Self { picture: scene.map(|scene| Box::new((caption, scene))), ..self }
    }

    pub(crate) fn picture(&self) -> Option<&(&'static str, Scene)> {
        self.picture.as_deref()
    }

    pub(crate) fn critique(&self) -> Option<&Critique> {
        self.critique.as_deref()
    }

    pub(crate) fn details(&self) -> &InputError {
        &self.details
    }

    /// A failure to do something such as "read board.txt".
    pub(crate) fn io(action: impl std::fmt::Display, error: &std::io::Error) -> Self {
        let cause = error.to_string();
        let cause = cause.split(" (os error").next().unwrap_or_default().to_lowercase();
        Self::new(ErrorKind::Io, format!("cannot {action}: {cause}"))
    }

    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line and column of the faulty text, each from 1, where there is one.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.details.position().map(|(line, column, _)| (line, column))
    }
}

#[doc(hidden)]
impl From<impasse_puzzle::Invalid> for Error {
    fn from(invalid: impasse_puzzle::Invalid) -> Self {
        InputError::from(invalid).into()
    }
}

#[doc(hidden)]
impl From<InputError> for Error {
    fn from(details: InputError) -> Self {
        Self { kind: ErrorKind::Input, details, critique: None, picture: None }
    }
}
