//! Reading a theorem.

use std::collections::BTreeMap;

use impasse_puzzle::FORMAT;
use impasse_puzzle::theorem::{Case, Conclusion, Derivation, Formula, Question, Subject, Theorem};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::misread;
use crate::{InputError, Source};

#[derive(Deserialize)]
struct Keys {
    format: u64,
    puzzle: Tagged,
    verdict: Conclusion,
    statement: String,
    condition: Formula,
    cases: Vec<Case>,
    #[serde(default)]
    derivation: Derivation,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tagged {
    family: String,
    letters: Vec<String>,
    about: Subject,
}

/// Whether a certificate's question has letters.
pub fn is_theorem(source: &Source) -> bool {
    #[derive(Deserialize)]
    struct Opening {
        puzzle: BTreeMap<String, IgnoredAny>,
    }
    // Looking for the word first spares a large certificate from being read twice.
    source.text().contains("\"letters\"")
        && serde_json::from_str(source.text()).is_ok_and(|Opening { puzzle }| puzzle.contains_key("letters"))
}

/// Reads a theorem, and the sentence that it says it is. The question is validated; nothing is checked.
pub fn read_theorem(source: &Source) -> Result<(Theorem, String), InputError> {
    let text = source.text();
    let Keys { format, puzzle, verdict, statement, condition, cases, derivation } =
        serde_json::from_str(text).map_err(|error| misread(source, "the theorem", text, &error))?;
    if format != FORMAT {
        return Err(source
            .error(format!("the certificate has format {format}, and this release reads format {FORMAT}")));
    }
    let question = Question { letters: puzzle.letters, about: puzzle.about };
    if question.family() != puzzle.family {
        return Err(source.error(format!(
            "the question is of the family {}, and not `{}`",
            question.family(),
            puzzle.family
        )));
    }
    question.validate()?;
    Ok((Theorem { question, conclusion: verdict, condition, cases, derivation }, statement))
}
