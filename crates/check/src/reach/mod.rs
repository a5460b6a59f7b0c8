//! The checker of the `reach` family.

use impasse_puzzle::reach::Puzzle;
use impasse_puzzle::{Finding, Verdict};

use crate::{Rejection, Verify, concludes};

impl Verify for Puzzle {
    fn verify(&self, finding: &Finding<Self>) -> Result<(), Rejection> {
        concludes(finding.verdict, Verdict::Unknown)
    }
}
