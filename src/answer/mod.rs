//! A checked answer, and every form that it can take.

mod details;

use std::fmt;

use impasse_check::Checked;
use impasse_puzzle::Certificate;
use impasse_read::{Source, read_certificate};
use impasse_show::{Author, Block, Explanation, Json, Medium, Reveal, Step, explain_by, render};

use crate::{Error, ErrorKind, Verdict};
pub use details::{Move, Placement};

/// A verdict with a proof that the checker has accepted, or `unknown`.
///
/// Its [`Display`](fmt::Display) form is what the command prints: the verdict, the argument and a
/// picture. That wording may improve from one release to the next; the JSON does not change.
#[derive(Debug, Clone)]
pub struct Answer {
    checked: Checked,
    author: Author,
    notes: Vec<String>,
    /// A paragraph that opens the argument.
    lead: Option<String>,
    /// The question, where it asks more than its puzzle says.
    question: Option<String>,
}

impl Answer {
    pub(crate) fn new(checked: Checked) -> Self {
        Self { checked, author: Author::Solver, notes: Vec::new(), lead: None, question: None }
    }

    /// The answer of a certificate that was read from outside.
    fn saved(checked: Checked) -> Self {
        Self { author: Author::Unknown, ..Self::new(checked) }
    }

    /// Adds a sentence on how the input was read, such as that a header line was passed over.
    #[must_use]
    pub(crate) fn with_notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }

    /// Opens the argument with a paragraph, such as on how it follows from the user's own colouring.
    #[must_use]
    pub(crate) fn with_lead(self, lead: String) -> Self {
        Self { lead: Some(lead), ..self }
    }

    /// Words the question otherwise than its puzzle does, such as when it asks for a count.
    #[must_use]
    pub(crate) fn with_question(self, question: Option<String>) -> Self {
        Self { question, ..self }
    }

    pub(crate) fn explain(&self, reveal: Reveal, medium: Medium) -> Explanation {
        let mut explanation =
            explain_by(self.author, &self.checked, self.question.as_deref(), reveal, medium);
        if let (Some((_, argument)), Some(lead)) = (&mut explanation.answer, &self.lead) {
            argument.blocks.insert(0, Block::Paragraph(lead.clone()));
        }
        explanation
    }

    /// The frames to step through, unless the answer is held back.
    pub(crate) fn steps(&self, reveal: Reveal) -> Vec<Step> {
        if reveal == Reveal::Answer { impasse_show::steps(&self.checked) } else { Vec::new() }
    }

    pub(crate) fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(crate) fn checked(&self) -> &Checked {
        &self.checked
    }

    pub(crate) fn certificate(&self) -> &Certificate {
        self.checked.certificate()
    }

    /// What was proved.
    pub fn verdict(&self) -> Verdict {
        self.certificate().verdict()
    }

    /// Whether there is a verdict and all else that was asked for, such as a count, was reached.
    pub fn is_complete(&self) -> bool {
        self.verdict() != Verdict::Unknown && self.certificate().unfinished().is_none()
    }

    /// The certificate, which [`check`] reads with nothing else at hand.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&Json(self.certificate())).expect("a certificate has only string keys")
    }

    /// The picture, as an SVG document.
    pub fn to_svg(&self) -> String {
        render::svg(&self.explain(Reveal::Answer, Medium::Page))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let explanation = self.explain(Reveal::Answer, Medium::Terminal);
        f.write_str(&render::terminal(&explanation, &self.notes, render::Ink::Plain))
    }
}

/// Reads a certificate and verifies it.
///
/// # Errors
///
/// [`ErrorKind::Input`] if it does not parse, and [`ErrorKind::Rejected`] if it does not prove its
/// verdict.
pub fn check(json: &str) -> Result<Answer, Error> {
    check_source(&Source::new("the certificate", json))
}

pub(crate) fn check_source(source: &Source) -> Result<Answer, Error> {
    let certificate = read_certificate(source)?;
    let verdict = certificate.verdict();
    let checked = impasse_solve::with_derivation(certificate).and_then(impasse_check::check);
    checked.map(Answer::saved).map_err(|rejection| {
        if rejection.is_fault {
            return Error::new(ErrorKind::Internal, format!("this is a fault in impasse: {rejection}"));
        }
        Error::new(ErrorKind::Rejected, format!("the certificate does not prove `{verdict}`: {rejection}"))
    })
}
