//! What every derivation is made of: the checker states each obligation, and the prover's answers are recorded.

use impasse_algo::Budget;
use impasse_check::{Kernel, Rejection};
use impasse_puzzle::refutation::{Effort, Refutation};
use twox_hash::XxHash64;

use crate::arithmetic::refute;

/// Raise this when the checker comes to state other obligations for the same puzzle and proof, or the compiler to
/// make other rules of the same text. Saved derivations are then found afresh.
pub const LAYOUT: u64 = 2;
/// The prover's steps for one proof of a game or a goal.
pub const EFFORT: usize = 2_000_000_000;

/// Runs a check with the prover behind the kernel.
pub fn recorded<T>(
    mut effort: Effort,
    budget: &Budget,
    check: impl FnOnce(&mut Kernel<'_>) -> Result<T, Rejection>,
) -> Result<(T, Vec<Refutation>), Rejection> {
    let mut refutations = Vec::new();
    let result = check(&mut Kernel::new(&mut |obligation| {
        budget.check().ok()?;
        refutations.push(refute(obligation, &mut effort)?);
        refutations.last().cloned()
    }))?;
    Ok((result, refutations))
}

/// A digest of the JSON of what a derivation is for.
pub fn digest(stated: serde_json::Result<Vec<u8>>) -> String {
    format!("{:016x}", XxHash64::oneshot(LAYOUT, &stated.expect("a claim has only string keys")))
}
