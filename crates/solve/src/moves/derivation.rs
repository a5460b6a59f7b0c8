//! The derivation of a proof about moves, with the outline that its explanation follows.

use std::hash::{Hash, Hasher};

use impasse_algo::Budget;
use impasse_check::moves::{argument, outlined};
use impasse_check::{Kernel, Rejection};
use impasse_puzzle::moves::{Derivation, Effort, Invariant, Outline, Proof, Puzzle, System, process};
use impasse_puzzle::refutation::Refutation;
use twox_hash::XxHash64;

use super::model::Model;
use super::outline;
use crate::derivation::{LAYOUT, recorded};

/// The derivation for a proof that was saved with `saved`, which is kept if it was found for this proof of
/// this system. The error is the checker's, at the first obligation for which no refutation is found.
pub fn rederive(
    puzzle: &Puzzle,
    proof: &Proof,
    saved: Option<Derivation>,
) -> Result<Option<Derivation>, Rejection> {
    let system = puzzle.system();
    if !has_obligations(proof) || saved.as_ref().is_some_and(|saved| saved.digest == digest(system, proof)) {
        return Ok(saved);
    }
    let model = sole_invariant(proof).and_then(|invariant| model_of(system, invariant));
    derive(puzzle, proof, model.as_ref(), &Budget::default())
}

/// Verifies that no move breaks some facts, and returns what is known of their sums in the goals.
pub fn verify_kept(system: &System, invariant: &Invariant, budget: &Budget) -> Result<Outline, Rejection> {
    let model = model_of(system, invariant);
    let detailed = model.map(|model| outline::of_kept(&model, &invariant.facts)).unwrap_or_default();
    let (outline, _) =
        with_outline(detailed, budget, |outline, kernel| outlined(system, invariant, outline, kernel))?;
    Ok(outline)
}

/// The derivation of a proof, if it needs one. `model` is that of its [one invariant](sole_invariant).
pub(crate) fn derive(
    puzzle: &Puzzle,
    proof: &Proof,
    model: Option<&Model>,
    budget: &Budget,
) -> Result<Option<Derivation>, Rejection> {
    let detailed =
        model.zip(sole_invariant(proof)).map(|(model, invariant)| outline::of_proof(model, &invariant.facts));
    let (outline, refutations) = with_outline(detailed.unwrap_or_default(), budget, |outline, kernel| {
        argument(puzzle, proof, outline, kernel)
    })?;
    Ok(has_obligations(proof).then(|| Derivation {
        digest: digest(puzzle.system(), proof),
        outline,
        refutations,
    }))
}

/// The invariant whose three steps an explanation spells out.
pub(super) fn sole_invariant(proof: &Proof) -> Option<&Invariant> {
    match proof {
        Proof::Invariant(invariant) => Some(invariant),
        Proof::FirstMove { cases } if cases.len() == 1 => cases.first(),
        _ => None,
    }
}

/// The model of an invariant's encoding, if its facts fit that.
fn model_of(system: &System, invariant: &Invariant) -> Option<Model> {
    let model = Model::of(system, invariant.encoding, &mut Effort::default()).ok()??;
    invariant.facts.iter().all(|fact| fact.is_well_formed(model.cells.len())).then_some(model)
}

fn has_obligations(proof: &Proof) -> bool {
    match proof {
        Proof::Path { .. } | Proof::Series { .. } | Proof::Product { .. } | Proof::Automaton(_) => false,
        Proof::ClosedSet { beyond, .. } => !beyond.is_empty(),
        Proof::Process(
            process::Proof::Plays { .. } | process::Proof::Cycle { .. } | process::Proof::Exhaustion { .. },
        ) => false,
        _ => true,
    }
}

/// Runs a check with the prover behind the kernel. If it fails, it is run again with an outline that says nothing.
fn with_outline(
    outline: Outline,
    budget: &Budget,
    check: impl Fn(&Outline, &mut Kernel<'_>) -> Result<(), Rejection>,
) -> Result<(Outline, Vec<Refutation>), Rejection> {
    match recorded(Effort::default(), budget, |kernel| check(&outline, kernel)) {
        Ok(((), refutations)) => Ok((outline, refutations)),
        Err(_) if outline != Outline::default() => with_outline(Outline::default(), budget, check),
        Err(rejection) => Err(rejection),
    }
}

/// A digest of all that the obligations of a proof depend on.
fn digest(system: &System, proof: &Proof) -> String {
    let mut hasher = Portable(XxHash64::with_seed(LAYOUT));
    (&system.cells, &system.symbols, &system.goal).hash(&mut hasher);
    for rule in &system.rules {
        (&rule.guard, &rule.updates, &rule.rewrite).hash(&mut hasher);
    }
    if let Proof::Process(_) = proof {
        (&system.start, &system.open, &system.fractions, system.sought.as_ref().map(|sought| &sought.value))
            .hash(&mut hasher);
        system.required.iter().for_each(|requirement| requirement.test.hash(&mut hasher));
    }
    let stated = match proof {
        Proof::ClosedSet { beyond, .. } => serde_json::to_vec(beyond),
        proof => serde_json::to_vec(proof),
    };
    stated.ok().hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// Hashes lengths as 64 bits, so that a browser writes the same certificate as the command.
struct Portable(XxHash64);

impl Hasher for Portable {
    fn finish(&self) -> u64 {
        self.0.finish()
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    fn write_usize(&mut self, length: usize) {
        self.write_u64(length as u64);
    }
}
