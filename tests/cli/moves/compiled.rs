//! A compiled puzzle, played and checked without any solver.

use std::collections::BTreeMap;
use std::sync::Arc;

use impasse_puzzle::moves::{Proof, Puzzle, State};
use impasse_puzzle::{Claim, Finding, Outcome, Verdict};
use impasse_read::Source;

pub fn read(text: &str) -> Arc<Puzzle> {
    Arc::new(impasse_read::moves::read_puzzle(&Source::new("", text), BTreeMap::new()).unwrap())
}

/// Whether the checker accepts a proof that the puzzle is impossible.
pub fn passes(puzzle: &Arc<Puzzle>, proof: &Proof) -> bool {
    let outcome = Outcome::Found(Finding::new(Verdict::Impossible, proof.clone()));
    let claim = Claim { puzzle: Arc::clone(puzzle), outcome };
    impasse_solve::with_derivation(claim.into()).and_then(impasse_check::check).is_ok()
}

/// The position after each move.
pub fn successors(puzzle: &Puzzle, state: &[i64]) -> Vec<State> {
    let mut all = Vec::new();
    puzzle.system().successors(state, &mut |_, _, next| {
        all.push(next.clone());
        true
    });
    all
}
