//! The checker of the `wreath` family.

mod colouring;
mod dead;
mod triangle;

use impasse_puzzle::wreath::{CONTEST_COLOURS, Colour, MAX_EXHAUSTED, Proof, Puzzle};
use impasse_puzzle::{Finding, Verdict};

use crate::{Rejection, Verify, concludes};

pub use triangle::three_coloured_triangle;

impl Verify for Puzzle {
    fn verify(&self, finding: &Finding<Self>) -> Result<(), Rejection> {
        let possible = matches!(finding.proof, Proof::Colouring { .. });
        concludes(finding.verdict, if possible { Verdict::Possible } else { Verdict::Impossible })?;
        let edges = self.edges();
        let uneven =
            || Rejection::new(format!("{CONTEST_COLOURS} does not divide {edges}, the number of edges"));
        let counts = || self.wanted().ok_or_else(uneven);
        match &finding.proof {
            Proof::Colouring { rows, splits } => {
                colouring::verify(self.n, &counts()?, rows, splits.as_deref())?
            }
            Proof::Divisibility => {
                require!(self.counts.is_none(), "the puzzle gives its own counts, so nothing is divided");
                require!(self.wanted().is_none(), "{CONTEST_COLOURS} divides {edges}, the number of edges");
            }
            Proof::Sum => require!(
                self.total().is_some_and(|total| total != edges.into()),
                "the counts do add up to {edges}, the number of edges"
            ),
            Proof::Exhaustion => exhaustion(self.n, counts()?)?,
            Proof::Inequality { largest } => inequality(self.n, counts()?, *largest)?,
            Proof::DeadStates { states } => dead::verify(self.n, &counts()?, states)?,
        }
        Ok(())
    }
}

/// The `largest` greatest counts must fall short of (n - 1) + ... + (n - `largest`).
fn inequality(n: u64, mut counts: Vec<u64>, largest: u64) -> Result<(), Rejection> {
    require!((1..n).contains(&largest), "`largest` is {largest}, not from 1 to n - 1");
    counts.sort_unstable_by(|a, b| b.cmp(a));
    let have: u128 = counts.iter().take(largest as usize).copied().map(u128::from).sum();
    let need: u64 = (n - largest..n).sum();
    require!(have < need.into(), "the {largest} largest counts add up to {have}, which is not below {need}");
    Ok(())
}

/// No way to colour the edges may be a solution.
fn exhaustion(n: u64, mut counts: Vec<u64>) -> Result<(), Rejection> {
    require!(n <= MAX_EXHAUSTED, "exhaustion is for at most {MAX_EXHAUSTED} vertices, not {n}");
    counts.retain(|&count| count > 0);
    let edges = impasse_puzzle::wreath::edges_among(n) as usize;
    let colours = counts.len().min(edges);
    for mut code in 0..colours.pow(edges as u32) {
        let mut digit = |_| {
            let colour = code % colours;
            code /= colours;
            colour as Colour
        };
        let rows: Vec<Vec<Colour>> = (1..n).map(|row| (row..n).map(&mut digit).collect()).collect();
        require!(colouring::verify(n, &counts, &rows, None).is_err(), "the rows {rows:?} are a solution");
    }
    Ok(())
}
