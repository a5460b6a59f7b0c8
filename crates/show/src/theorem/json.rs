//! A theorem as JSON.

use impasse_check::theorem::CheckedTheorem;
use impasse_puzzle::FORMAT;
use impasse_puzzle::theorem::{Case, Conclusion, Derivation, Formula, Question};
use serde::{Serialize, Serializer};

/// A theorem, to be serialised as `docs/certificates/theorems.md` specifies.
pub struct Json<'a>(pub &'a CheckedTheorem);

#[derive(Serialize)]
struct Written<'a> {
    format: u64,
    puzzle: Tagged<'a>,
    verdict: Conclusion,
    statement: String,
    condition: &'a Formula,
    cases: &'a [Case],
    derivation: &'a Derivation,
}

#[derive(Serialize)]
struct Tagged<'a> {
    family: &'static str,
    #[serde(flatten)]
    question: &'a Question,
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let theorem = self.0.theorem();
        let written = Written {
            format: FORMAT,
            puzzle: Tagged { family: theorem.question.family(), question: &theorem.question },
            verdict: theorem.conclusion,
            statement: super::statement(self.0),
            condition: &theorem.condition,
            cases: &theorem.cases,
            derivation: &theorem.derivation,
        };
        written.serialize(serializer)
    }
}
