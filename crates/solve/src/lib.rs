//! For each family, its named techniques, tried simplest first.
//!
//! Nothing here is trusted: what a solver finds goes through `impasse-check` before anyone sees it.
//! This crate serves the `impasse` crate and may change in any release.

pub mod arithmetic;
pub mod arrange;
mod best;
mod derivation;
mod describe;
pub mod game;
mod induction;
pub mod moves;
pub mod pack;
pub mod play;
pub mod process;
mod rank;
pub mod reach;
mod sizes;
pub mod slide;
pub mod theorem;
pub mod tile;
pub mod tour;
pub mod wreath;

use impasse_check::Rejection;
use impasse_puzzle::{Certificate, Claim, Outcome};

/// A saved certificate with the derivation that the checker will follow, which is found now if it was saved
/// without one; for a tiling, the tally. The error names an obligation for which none is found.
pub fn with_derivation(mut certificate: Certificate) -> Result<Certificate, Rejection> {
    if let Certificate::Moves(Claim { puzzle, outcome: Outcome::Found(finding) }) = &mut certificate {
        let saved = finding.computed.derivation.take();
        finding.computed.derivation = moves::rederive(puzzle, &finding.proof, saved)?;
        process::fewest::rederive(puzzle, finding)?;
    }
    if let Certificate::Play(Claim { puzzle, outcome: Outcome::Found(finding) }) = &mut certificate {
        play::rederive(puzzle, finding)?;
    }
    if let Certificate::Tile(Claim { puzzle, outcome: Outcome::Found(finding) }) = &mut certificate {
        tile::add_tallies(puzzle, &mut finding.proof, &impasse_algo::Budget::default());
    }
    Ok(certificate)
}
