//! Theorems: the answer to a question for all values of its letters.

mod blackboard;
mod boxes;
mod cases;
mod describe;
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
use impasse_puzzle::refutation::Obligation;
use impasse_puzzle::theorem::{Derivation, Formula, Proof, Question, Subject, Theorem};
use twox_hash::XxHash64;

use crate::arithmetic::refute;
pub use cases::unknown;
pub use instance::instance;
pub use plays::of_strategy;

/// Raise this when the checker comes to state other obligations for the same theorem.
const LAYOUT: u64 = 1;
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
    let stated = serde_json::to_vec(&(&theorem.question, &theorem.condition, &theorem.cases));
    format!("{:016x}", XxHash64::oneshot(LAYOUT, &stated.expect("a theorem has only string keys")))
}

fn derivation(theorem: &Theorem, scopes: &[Formula]) -> Result<Derivation, Rejection> {
    let (mut refutations, mut effort) = (Vec::new(), Effort::of(3 * EFFORT));
    let mut record = |obligation: Obligation<'_>| {
        refutations.push(refute(obligation, &mut effort)?);
        refutations.last().cloned()
    };
    arithmetic(theorem, scopes, &mut Kernel::new(&mut record))?;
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
