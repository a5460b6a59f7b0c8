//! The derivation of a strategy.

use impasse_algo::Budget;
use impasse_check::Rejection;
use impasse_check::play::{Division, divides_text, wins};
use impasse_puzzle::Finding;
use impasse_puzzle::moves::Effort;
use impasse_puzzle::play::{Proof, Puzzle, winner};
use impasse_puzzle::theorem::{Derivation, Text};

use crate::derivation::{EFFORT, digest, recorded};

/// Gives a finding its derivation, unless it has one that was found for this proof of this game.
pub(crate) fn derive(
    puzzle: &Puzzle,
    finding: &mut Finding<Puzzle>,
    budget: &Budget,
) -> Result<(), Rejection> {
    if matches!(finding.proof, Proof::Pairing(_) | Proof::Grundy { .. } | Proof::Table(_)) {
        // These state no obligations.
        return Ok(());
    }
    let Some(winner) = winner(finding.verdict) else { return Ok(()) };
    let digest = digest(serde_json::to_vec(&(puzzle, &finding.proof)));
    if finding.computed.derivation.as_ref().is_none_or(|saved| saved.digest != digest) {
        let ((), refutations) =
            recorded(Effort::of(EFFORT), budget, |kernel| wins(puzzle, winner, &finding.proof, kernel))?;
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
        recorded(Effort::of(EFFORT), &Budget::default(), |kernel| divides_text(text, proof, kernel))?;
    *saved = Derivation { digest, refutations };
    Ok(Some(division))
}
