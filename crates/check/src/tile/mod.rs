//! The checker of the `tile` family.

use impasse_puzzle::tile::Puzzle;
use impasse_puzzle::{Finding, Verdict};

use crate::{Rejection, Verify, concludes};

impl Verify for Puzzle {
    fn verify(&self, finding: &Finding<Self>) -> Result<(), Rejection> {
        concludes(finding.verdict, Verdict::Unknown)
    }
}
