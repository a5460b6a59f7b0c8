//! Tiling a board, or proving that it cannot be tiled.

mod blocks;
mod count;
mod decide;
mod dominoes;
pub(crate) mod gomory;
mod layout;
mod leftover;
mod portfolio;
mod pruning;
mod tally;
mod weighing;

use impasse_algo::{Budget, Stopped};
use impasse_puzzle::tile::{Proof, Puzzle};
use impasse_puzzle::{Finding, Outcome, Verdict};

pub use count::each_tiling;
use decide::{Decider, Undecided};
pub(crate) use tally::add_tallies;
pub use weighing::of_colours;

/// What is wanted besides the verdict.
#[derive(Debug, Clone, Copy, Default)]
pub struct Wanted {
    /// The number of tilings.
    pub count: bool,
    /// Every cell that the last piece, one cell used once, can be on.
    pub leftover: bool,
}

/// A tiling, or else the simplest proof that is found that there is none.
pub fn solve(puzzle: &Puzzle, wanted: Wanted, budget: &Budget) -> Outcome<Puzzle> {
    let decided = if wanted.leftover {
        leftover::map(puzzle, budget)
    } else {
        Decider::new(budget).decide(puzzle).map(finding)
    };
    let mut finding = match decided {
        Ok(finding) => finding,
        Err(Undecided(tried)) => return Outcome::Unknown { tried },
    };
    add_tallies(puzzle, &mut finding.proof, budget);
    if wanted.count && finding.verdict == Verdict::Impossible {
        finding.computed.count = Some("0".to_owned());
    } else if wanted.count {
        match count::tilings(puzzle, budget) {
            Ok((all, distinct)) => {
                finding.computed.count = Some(all.to_string());
                finding.computed.count_up_to_symmetry = distinct.map(|distinct| distinct.to_string());
            }
            Err(reason) => finding.unfinished = Some(format!("The tilings were not counted: {reason}.")),
        }
    }
    Outcome::Found(finding)
}

/// A tiling or a refutation, if one is found by the end of a turn.
pub(crate) fn decide_within(puzzle: &Puzzle, turn: u32, budget: &Budget) -> Result<Option<Proof>, Stopped> {
    let mut decider = Decider::new(budget);
    decider.last_turn = turn;
    decider.decide(puzzle).map(Some).or_else(|_| budget.check().map(|()| None))
}

fn finding(proof: Proof) -> Finding<Puzzle> {
    let possible = match &proof {
        Proof::Tiling(_) => true,
        Proof::Leftover(cases) => !cases.tilings.is_empty(),
        Proof::Weights(_) | Proof::PrunedWeights(_) | Proof::Search(_) | Proof::General { .. } => false,
    };
    Finding::new(if possible { Verdict::Possible } else { Verdict::Impossible }, proof)
}
