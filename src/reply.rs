//! What any question comes back with.

use std::fmt;
use std::io::{self, Write};

use impasse_puzzle::Certificate;
use impasse_puzzle::theorem::Conclusion;
use impasse_read::{Source, is_theorem};
use impasse_show::{Explanation, Json, Medium, Reveal, Step};

use crate::{Answer, Error, Theorem};

/// The answer to one instance, or a theorem if the question has letters.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Reply {
    /// The question had no letters.
    Answer(Answer),
    /// It had.
    Theorem(Theorem),
}

impl Reply {
    /// Reads a certificate of either kind and verifies it.
    ///
    /// # Errors
    ///
    /// Those of [`check`](crate::check) and [`Theorem::check`].
    pub fn check(json: &str) -> Result<Self, Error> {
        Self::check_source(&Source::new("the certificate", json))
    }

    pub(crate) fn check_source(source: &Source) -> Result<Self, Error> {
        if is_theorem(source) {
            Theorem::check_source(source).map(Self::Theorem)
        } else {
            crate::answer::check_source(source).map(Self::Answer)
        }
    }

    /// The certificate.
    pub fn to_json(&self) -> String {
        match self {
            Self::Answer(answer) => answer.to_json(),
            Self::Theorem(theorem) => theorem.to_json(),
        }
    }

    pub(crate) fn shown(&self) -> &dyn Shown {
        match self {
            Self::Answer(answer) => answer,
            Self::Theorem(theorem) => theorem,
        }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answer(answer) => answer.fmt(f),
            Self::Theorem(theorem) => theorem.fmt(f),
        }
    }
}

/// What every form of output needs of an answer or a theorem.
pub(crate) trait Shown {
    fn conclusion(&self) -> Conclusion;

    fn is_complete(&self) -> bool;

    fn explain(&self, reveal: Reveal, medium: Medium) -> Explanation;

    fn write_json(&self, to: &mut dyn Write) -> io::Result<()>;

    /// Sentences on how the input was read.
    fn notes(&self) -> &[String] {
        &[]
    }

    /// The frames to step through.
    fn steps(&self, _reveal: Reveal) -> Vec<Step> {
        Vec::new()
    }

    /// The certificate, if it is that of one instance.
    fn instance(&self) -> Option<&Certificate> {
        None
    }
}

impl Shown for Answer {
    fn conclusion(&self) -> Conclusion {
        Conclusion::All(self.verdict())
    }

    fn is_complete(&self) -> bool {
        self.is_complete()
    }

    fn explain(&self, reveal: Reveal, medium: Medium) -> Explanation {
        self.explain(reveal, medium)
    }

    fn write_json(&self, to: &mut dyn Write) -> io::Result<()> {
        Ok(serde_json::to_writer(to, &Json(self.certificate()))?)
    }

    fn notes(&self) -> &[String] {
        self.notes()
    }

    fn steps(&self, reveal: Reveal) -> Vec<Step> {
        self.steps(reveal)
    }

    fn instance(&self) -> Option<&Certificate> {
        Some(self.certificate())
    }
}

impl Shown for Theorem {
    fn conclusion(&self) -> Conclusion {
        self.conclusion()
    }

    fn is_complete(&self) -> bool {
        self.is_complete()
    }

    fn explain(&self, reveal: Reveal, medium: Medium) -> Explanation {
        self.explain(reveal, medium)
    }

    fn write_json(&self, to: &mut dyn Write) -> io::Result<()> {
        to.write_all(self.to_json().as_bytes())
    }
}
