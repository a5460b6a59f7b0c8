//! The derivation of a proof: the checker states each obligation, and the prover's answers are recorded.

use impasse_algo::Budget;
use impasse_check::play::{Division, divides_text, wins};
use impasse_check::{Kernel, Rejection};
use impasse_puzzle::Finding;
use impasse_puzzle::moves::Effort;
use impasse_puzzle::play::{Proof, Puzzle, winner};
use impasse_puzzle::refutation::Refutation;
use impasse_puzzle::theorem::{Derivation, Text};
use twox_hash::XxHash64;

use crate::arithmetic::refute;

/// Raise this when the checker comes to state other obligations for the same game and proof, or the compiler to
/// make other rules of the same text. Saved derivations are then found afresh.
const LAYOUT: u64 = 1;
/// The prover's steps for one proof.
pub(crate) const EFFORT: usize = 2_000_000_000;

/// Runs a check with the prover behind the kernel.
pub(crate) fn recorded<T>(
    effort: usize,
    budget: &Budget,
    check: impl FnOnce(&mut Kernel<'_>) -> Result<T, Rejection>,
) -> Result<(T, Vec<Refutation>), Rejection> {
    let (mut refutations, mut effort) = (Vec::new(), Effort::of(effort));
    let result = check(&mut Kernel::new(&mut |obligation| {
        budget.check().ok()?;
        refutations.push(refute(obligation, &mut effort)?);
        refutations.last().cloned()
    }))?;
    Ok((result, refutations))
}

pub(crate) fn digest(stated: serde_json::Result<Vec<u8>>) -> String {
    format!("{:016x}", XxHash64::oneshot(LAYOUT, &stated.unwrap_or_default()))
}

/// Gives a finding its derivation, unless it has one that was found for this proof of this game.
pub(crate) fn derive(
    puzzle: &Puzzle,
    finding: &mut Finding<Puzzle>,
    budget: &Budget,
) -> Result<(), Rejection> {
    let has_obligations =
        !matches!(finding.proof, Proof::Pairing(_) | Proof::Grundy { .. } | Proof::Table(_));
    let Some(winner) = winner(finding.verdict).filter(|_| has_obligations) else { return Ok(()) };
    let digest = digest(serde_json::to_vec(&(puzzle, &finding.proof)));
    if finding.computed.derivation.as_ref().is_none_or(|saved| saved.digest != digest) {
        let ((), refutations) =
            recorded(EFFORT, budget, |kernel| wins(puzzle, winner, &finding.proof, kernel))?;
        finding.computed.derivation = Some(Derivation { digest, refutations });
    }
    Ok(())
}

/// Gives a saved finding the derivation that the checker will follow.
pub fn rederive(puzzle: &Puzzle, finding: &mut Finding<Puzzle>) -> Result<(), Rejection> {
    derive(puzzle, finding, &Budget::default())
}

/// Finds the derivation for a text with letters, unless `saved` is that. It then returns what the proof shows.
pub(crate) fn derive_for_text(
    text: &Text,
    proof: &Proof,
    saved: &mut Derivation,
) -> Result<Option<Division>, Rejection> {
    let digest = digest(serde_json::to_vec(&(text, proof)));
    if saved.digest == digest {
        return Ok(None);
    }
    let (division, refutations) =
        recorded(EFFORT, &Budget::default(), |kernel| divides_text(text, proof, kernel))?;
    *saved = Derivation { digest, refutations };
    Ok(Some(division))
}
