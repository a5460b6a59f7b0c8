//! The checker of tilings, and of the proofs that there is none.

mod leftover;
mod placements;
mod pruned;
mod search;
mod tally;
mod tiling;
mod weights;

use impasse_puzzle::tile::{Computed, Proof, Puzzle};
use impasse_puzzle::{Finding, Verdict};

use crate::{Rejection, Verify, concludes, theorem};
pub(crate) use tiling::check as check_tiling;

impl Verify for Puzzle {
    fn verify(&self, finding: &Finding<Self>) -> Result<(), Rejection> {
        let Computed { count, count_up_to_symmetry, leftover } = &finding.computed;
        let (possible, bare) = match &finding.proof {
            Proof::Tiling(tiling) => (tiling::check(self, tiling).map(|()| true)?, None),
            Proof::Leftover(cases) => {
                leftover::check(self, cases).map(|bare| (!bare.is_empty(), Some(bare)))?
            }
            refutation => (refute(self, refutation).map(|()| false)?, Some(Vec::new())),
        };
        concludes(finding.verdict, if possible { Verdict::Possible } else { Verdict::Impossible })?;
        require!(
            leftover.is_none() || *leftover == bare,
            "`leftover` is not the list of cells that the proof gives"
        );
        for number in [count, count_up_to_symmetry].into_iter().flatten() {
            let is_positive = number.starts_with(|digit| digit != '0')
                && number.bytes().all(|digit| digit.is_ascii_digit());
            require!(if possible { is_positive } else { number == "0" }, "the count contradicts the verdict");
        }
        Ok(())
    }
}

/// Accepts only a proof that the puzzle has no tiling.
pub(crate) fn refute(puzzle: &Puzzle, proof: &Proof) -> Result<(), Rejection> {
    match proof {
        Proof::Weights(weights) => weights::check(puzzle, weights, |_| true),
        Proof::PrunedWeights(pruned) => pruned::check(puzzle, pruned),
        Proof::Search(search) => search::check(puzzle, search),
        Proof::General { proof } => theorem::refute_board(puzzle, proof),
        Proof::Tiling(_) | Proof::Leftover(_) => Err(Rejection::new("this kind of proof rules nothing out")),
    }
}

/// The names of some cells, for a reason.
fn names(puzzle: &Puzzle, places: &[usize]) -> String {
    let names: Vec<String> =
        places.iter().take(12).map(|&place| puzzle.board.name(puzzle.board.cell_at(place))).collect();
    names.join(" ")
}
