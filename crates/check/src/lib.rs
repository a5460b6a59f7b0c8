//! The verifier. It alone can make a [`Checked`].
//!
//! It rebuilds placements, moves and edges from the puzzle, and believes nothing that a proof says
//! about them. It serves the `impasse` crate and may change in any release.

#![forbid(unsafe_code)]
#![deny(
    clippy::expect_used,
    clippy::float_arithmetic,
    clippy::indexing_slicing,
    clippy::panic,
    clippy::unreachable,
    clippy::unwrap_used
)]

use impasse_puzzle::{Certificate, Claim, Family, Finding, Verdict, with_claim};

/// Rejects the proof, with a formatted reason, unless a condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)+) => {
        if !$condition {
            return Err($crate::Rejection::new(format!($($reason)+)));
        }
    };
}

mod arrange;
mod kernel;
mod pack;

pub mod best;
pub mod game;
pub mod moves;
pub mod play;
pub mod process;
pub mod reach;
pub mod sizes;
pub mod slide;
pub mod theorem;
pub mod tile;
pub mod tour;
pub mod wreath;

pub use kernel::{Kernel, Supply};

/// Why a certificate does not prove its verdict.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Rejection {
    reason: String,
    /// Whether impasse is at fault, so that nothing is known of the certificate.
    pub is_fault: bool,
    /// Whether checking stopped at a limit on numbers or work, with no flaw found.
    pub is_past_limit: bool,
}

impl Rejection {
    fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), is_fault: false, is_past_limit: false }
    }

    fn fault(reason: impl Into<String>) -> Self {
        Self { is_fault: true, ..Self::new(reason) }
    }

    /// The same flaw, after what it leaves unproved.
    fn so(self, doubt: impl std::fmt::Display) -> Self {
        Self { reason: format!("{doubt}: {self}"), ..self }
    }
}

/// A certificate whose proof proves its verdict. An `unknown` one claims nothing, and so passes.
#[derive(Debug, Clone)]
pub struct Checked(Certificate);

impl Checked {
    /// What was checked.
    pub fn certificate(&self) -> &Certificate {
        &self.0
    }
}

/// The checker of one family.
trait Verify: Family + Sized {
    /// Accepts a finding only if its proof proves its verdict for this puzzle, which is valid,
    /// and nothing computed beside it contradicts the proof.
    fn verify(&self, finding: &Finding<Self>) -> Result<(), Rejection>;
}

/// Verifies a certificate, with nothing else at hand.
pub fn check(certificate: Certificate) -> Result<Checked, Rejection> {
    with_claim!(&certificate, claim => verify(claim))?;
    Ok(Checked(certificate))
}

fn verify<P: Verify>(claim: &Claim<P>) -> Result<(), Rejection> {
    claim.puzzle.validate().map_err(|error| Rejection::new(error.message))?;
    claim.finding().map_or(Ok(()), |finding| claim.puzzle.verify(finding))
}

/// Rejects a claimed verdict other than the one that its kind of proof shows.
fn concludes(claimed: Verdict, shown: Verdict) -> Result<(), Rejection> {
    require!(claimed == shown, "the verdict is {claimed}, but a proof of this kind can only show {shown}");
    Ok(())
}
