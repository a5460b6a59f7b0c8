//! The checker of the `game` family.

use impasse_puzzle::game::Puzzle;
use impasse_puzzle::{Finding, Verdict};

use crate::{Rejection, Verify, concludes};

impl Verify for Puzzle {
    fn verify(&self, finding: &Finding<Self>) -> Result<(), Rejection> {
        concludes(finding.verdict, Verdict::Unknown)
    }
}
