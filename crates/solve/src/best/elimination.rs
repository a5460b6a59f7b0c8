//! A bound by the kernel's own prover, for variables that have no range. It explains least, so it comes last.

use impasse_algo::Stopped;
use impasse_check::best::obligation;
use impasse_puzzle::best::Ending;
use impasse_puzzle::moves::Effort;
use impasse_puzzle::refutation::Obligation;

use super::Attempt;

pub(super) fn refute(at: &mut Attempt<'_>) -> Result<(), Stopped> {
    let (cells, premises) = obligation(&at.facts(at.claim())?).map_err(|_| Stopped)?;
    let obligation = Obligation { cells: &cells, premises: &[&premises], open: None };
    if let Some(refutation) = crate::arithmetic::refute(obligation, &mut Effort::of(at.effort() as usize / 4))
    {
        at.refuted(at.claim(), Ending::Arithmetic(refutation));
    }
    Ok(())
}
