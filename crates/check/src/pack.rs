//! The checker of the most or the fewest copies of a piece: a tiling, and a limit that none passes.

use impasse_puzzle::best::Extent;
use impasse_puzzle::pack::{Bound, Proof, Puzzle};
use impasse_puzzle::{Finding, Verdict};

use crate::{Rejection, Verify, best, concludes, tile};

impl Verify for Puzzle {
    fn verify(&self, finding: &Finding<Self>) -> Result<(), Rejection> {
        let (verdict, proved) = match &finding.proof {
            Proof::NoTiling { proof } => {
                tile::refute(&self.tilings, proof)?;
                (Verdict::Impossible, Extent::default())
            }
            Proof::Best { example, limit, bound } => {
                tile::check_tiling(&self.tilings, example)?;
                limits(self, *limit, bound)
                    .map_err(|flaw| flaw.so(format_args!("the limit {limit} is not proved")))?;
                (
                    Verdict::Possible,
                    Extent::of(self.seek.aim, self.copies(example).into(), Some((*limit).into())),
                )
            }
        };
        concludes(finding.verdict, verdict)?;
        best::states(&finding.computed, &proved, finding.unfinished.is_some())
    }
}

fn limits(puzzle: &Puzzle, limit: u32, bound: &Bound) -> Result<(), Rejection> {
    require!(limit as usize <= puzzle.tilings.board.area(), "it is more than the board has cells");
    match bound {
        Bound::Plain => {
            require!(limit == puzzle.plain_limit(), "the plain limit is {}", puzzle.plain_limit());
            Ok(())
        }
        Bound::Tiling(proof) => tile::refute(
            &puzzle.beyond(limit).ok_or_else(|| Rejection::new("its bound must be `plain`"))?,
            proof,
        ),
        Bound::Model(bound) => {
            let (model, _) = puzzle.model().ok_or_else(|| Rejection::new("there are too many placements"))?;
            best::refute(&model, best::passing(puzzle.seek.aim, limit.into())?, bound)
        }
    }
}
