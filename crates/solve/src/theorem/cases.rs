//! From proofs whose values may overlap to cases that divide the values.

use impasse_puzzle::Verdict;
use impasse_puzzle::theorem::{Case, Conclusion, Derivation, Formula, Proof, Question, Theorem};

/// A proof, for the values that satisfy `when` and that no earlier part has.
pub(super) struct Part {
    pub when: Formula,
    pub verdict: Verdict,
    pub proof: Option<Proof>,
}

impl Part {
    pub fn new(when: Formula, verdict: Verdict, proof: Proof) -> Self {
        Self { when, verdict, proof: Some(proof) }
    }

    /// All the values that are left.
    pub fn open() -> Self {
        Self { when: Formula::constant(true), verdict: Verdict::Unknown, proof: None }
    }
}

/// The theorem that proves nothing.
pub fn unknown(question: &Question) -> Theorem {
    theorem(question, Formula::constant(true), vec![Part::open()], &[])
}

/// The theorem of some parts. Each takes its example from `points`, and one that has none there is left out.
pub(super) fn theorem(
    question: &Question,
    condition: Formula,
    parts: Vec<Part>,
    points: &[Vec<i64>],
) -> Theorem {
    let mut cases: Vec<Case> = Vec::new();
    for Part { when, verdict, proof } in parts {
        let is_new = |point: &&Vec<i64>| cases.iter().all(|earlier| earlier.when.holds(point) == Ok(false));
        let example = points.iter().filter(is_new).find(|point| when.holds(point) == Ok(true)).cloned();
        if example.is_some() || proof.is_none() {
            cases.push(Case { when, otherwise: !cases.is_empty(), example, verdict, proof });
        }
    }
    Theorem {
        question: question.clone(),
        conclusion: Conclusion::of(&cases),
        condition,
        cases,
        derivation: Derivation::default(),
    }
}

/// The same, with one more case, which is open, unless the parts are shown to have all values.
pub(super) fn with_the_rest_open(
    question: &Question,
    condition: Formula,
    mut parts: Vec<Part>,
    points: &[Vec<i64>],
) -> Theorem {
    let rest = Formula::any(parts.iter().map(|part| part.when.clone())).negated();
    if !super::never(question, &[&rest]) {
        parts.push(Part::open());
    }
    theorem(question, condition, parts, points)
}

/// A theorem that leaves open its last proved case.
pub(super) fn weakened(mut theorem: Theorem) -> Theorem {
    theorem.cases.retain(|case| case.proof.is_some());
    let Some(last) = theorem.cases.pop() else { return unknown(&theorem.question) };
    let [_, other_verdict] = theorem.question.verdicts();
    if last.verdict == other_verdict {
        let obstacles = theorem.cases.iter().filter(|case| case.verdict == other_verdict);
        theorem.condition = Formula::all(obstacles.map(|case| case.when.negated()));
    }
    let otherwise = !theorem.cases.is_empty();
    theorem.cases.push(Case {
        when: Formula::constant(true),
        otherwise,
        verdict: Verdict::Unknown,
        proof: None,
        ..last
    });
    Theorem { conclusion: Conclusion::of(&theorem.cases), ..theorem }
}
