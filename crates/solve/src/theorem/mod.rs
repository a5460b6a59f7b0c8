//! Theorems: the answer to a question for all values of its letters.

mod blackboard;
mod boxes;
mod cases;
mod goals;
mod instance;
mod plays;
mod sizes;
mod tilings;
mod wreaths;

use impasse_algo::Budget;
use impasse_check::theorem::{arithmetic, exclude, scopes};
use impasse_check::{Kernel, Rejection};
use impasse_puzzle::moves::Effort;
use impasse_puzzle::theorem::{Derivation, Formula, Proof, Question, Subject, Theorem};

use crate::arithmetic::refute;
use crate::derivation::recorded;
pub use cases::unknown;
pub use instance::instance;
pub use plays::of_strategy;

/// The steps that may go into one question about formulas.
const EFFORT: usize = 60_000_000;

/// As much of the answer to a valid question as is found. The error is the checker's, for a proof that is false.
pub fn solve(question: &Question, budget: &Budget) -> Result<Theorem, Rejection> {
    let found = match &question.about {
        Subject::Tilings(tilings) => tilings::solve(question, tilings, budget),
        Subject::Boxes(boxes) => boxes::solve(question, boxes),
        Subject::Puzzle(text) if text.is_game() => plays::solve(question, text, budget),
        Subject::Puzzle(text) if text.lettered().is_none() => sizes::solve(question, text, budget),
        Subject::Puzzle(text) => goals::solve(question, text, budget),
        Subject::Wreaths => wreaths::solve(question, budget),
        Subject::Blackboards => blackboard::solve(question, budget),
    };
    let Some(mut theorem) = found else { return with_derivation(unknown(question)) };
    // Where the prover runs out of effort, the last case that is proved is left open instead.
    loop {
        match derivation(&theorem, &scopes(&theorem)?) {
            Ok(derivation) => return Ok(Theorem { derivation, ..theorem }),
            Err(_) => theorem = cases::weakened(theorem),
        }
    }
}

/// A theorem with the derivation that the checker will follow, which is found now unless it has its own.
pub fn with_derivation(mut theorem: Theorem) -> Result<Theorem, Rejection> {
    for case in &mut theorem.cases {
        if let (Subject::Puzzle(text), Some(Proof::Strategy { strategy, derivation })) =
            (&theorem.question.about, &mut case.proof)
        {
            crate::play::derive_for_text(text, strategy, derivation)?;
        }
        if let (Subject::Puzzle(text), Some(proof)) = (&theorem.question.about, &mut case.proof) {
            goals::derive(text, proof)?;
        }
    }
    if theorem.derivation.digest != digest(&theorem) {
        theorem.derivation = derivation(&theorem, &scopes(&theorem)?)?;
    }
    Ok(theorem)
}

fn digest(theorem: &Theorem) -> String {
    crate::derivation::digest(serde_json::to_vec(&(&theorem.question, &theorem.condition, &theorem.cases)))
}

fn derivation(theorem: &Theorem, scopes: &[Formula]) -> Result<Derivation, Rejection> {
    let ((), refutations) =
        recorded(Effort::of(3 * EFFORT), &Budget::default(), |kernel| arithmetic(theorem, scopes, kernel))?;
    Ok(Derivation { digest: digest(theorem), refutations })
}

/// Whether it is shown that no values of a question satisfy all the formulas.
fn never(question: &Question, formulas: &[&Formula]) -> bool {
    exclude(
        question,
        formulas,
        &mut Kernel::new(&mut |obligation| refute(obligation, &mut Effort::of(EFFORT))),
    )
    .is_ok()
}
