//! The checker of the `moves` family.
//!
//! The puzzle has been compiled afresh from its source. A path is replayed. A claim about all
//! positions becomes obligations, and the kernel follows the certificate's refutation of each. A closed
//! set is walked from the start, so only positions that can be reached are ever played from.

mod automaton;
mod case;
mod encoded;
mod invariant;
mod meaning;
mod monomials;
mod order;
mod product;
mod series;
mod twist;

use impasse_puzzle::moves::process::Fewest;
use impasse_puzzle::moves::{
    Computed, Derivation, Invariant, Outline, Played, Proof, Puzzle, State, System, TooLarge,
};
use impasse_puzzle::{Finding, Verdict};
use rustc_hash::FxHashMap;

use crate::process::asks_fewest_moves;
use crate::{Kernel, Rejection, Verify, concludes};

pub use automaton::reading;
pub use invariant::outlined;
pub(crate) use meaning::{chance, compare};
pub use order::Track;
pub use product::product;
pub use series::{Balance, balance};
pub use twist::twist;

impl From<TooLarge> for Rejection {
    fn from(_: TooLarge) -> Self {
        let reason = "checking it needs a number past 64 bits, or more work than the limit allows";
        Self { is_past_limit: true, ..Self::new(reason) }
    }
}

impl Verify for Puzzle {
    fn verify(&self, finding: &Finding<Self>) -> Result<(), Rejection> {
        let (system, shortest) = (self.system(), finding.computed.shortest);
        let derivation = finding.computed.derivation.as_ref();
        let fewest = finding.computed.fewest.as_deref();
        require!(fewest.is_none() || shortest.is_some(), "`fewest` stands only beside `shortest`");
        if let Proof::Process(proof) = &finding.proof {
            derived(self, &finding.proof, derivation.unwrap_or(&Derivation::default()))?;
            return crate::process::verify(self, proof, finding.verdict, &finding.computed);
        }
        let Computed { values, best, at_least, at_most, .. } = &finding.computed;
        let has_values = values.is_some() || [best, at_least, at_most].iter().any(|value| value.is_some());
        require!(system.is_plain() && !has_values, "a proof of this kind is for a plain goal from one start");
        match &finding.proof {
            Proof::Path { moves } => {
                concludes(finding.verdict, Verdict::Possible)?;
                let length = moves.len() as u64;
                require!(
                    shortest.is_none_or(|shortest| shortest == length),
                    "`shortest` is not the length of the solution, {length}"
                );
                meaning::path(self, moves)?;
                let is_fewest = fewest.map_or(Ok(()), |fewest| none_shorter(self, moves, fewest));
                return is_fewest.map_err(|flaw| flaw.so("there may be a shorter solution"));
            }
            proof => derived(self, proof, derivation.unwrap_or(&Derivation::default()))?,
        }
        match &finding.proof {
            Proof::FirstMove { cases } => closed(system, std::slice::from_ref(&system.start), cases)?,
            Proof::ClosedSet { states, beyond } => closed(system, states, beyond)?,
            _ => {}
        }
        require!(shortest.is_none(), "`shortest` stands beside a proof that there is no solution");
        concludes(finding.verdict, Verdict::Impossible)?;
        meaning::walk(self, &finding.proof)
    }
}

/// Accepts only if a path is the best play of the puzzle that asks for the fewest moves to the same goal.
fn none_shorter(puzzle: &Puzzle, moves: &[Played], fewest: &Fewest) -> Result<(), Rejection> {
    let counted = puzzle.asking_fewest_moves().filter(|counted| asks_fewest_moves(counted.system()));
    let counted = counted.ok_or_else(|| Rejection::new("the goal cannot be asked as `least moves`"))?;
    let proof =
        fewest.with_path(moves).ok_or_else(|| Rejection::new("`fewest` must be a bound, with no play"))?;
    let mut finding = Finding::<Puzzle>::new(Verdict::Possible, Proof::Process(proof));
    finding.computed.best = Some((moves.len() as i64).into());
    finding.computed.derivation.clone_from(&fewest.derivation);
    counted.verify(&finding)
}

/// Follows the argument of a proof through its derivation, which must have nothing to spare.
fn derived(puzzle: &Puzzle, proof: &Proof, derivation: &Derivation) -> Result<(), Rejection> {
    let mut refutations = derivation.refutations.iter();
    argument(puzzle, proof, &derivation.outline, &mut Kernel::new(&mut |_| refutations.next().cloned()))?;
    require!(refutations.next().is_none(), "the derivation has more refutations than there are obligations");
    Ok(())
}

/// Verifies all that a proof claims of every position at once. That leaves the moves that it lists: those
/// of a path, from the start of `first-move`, and from the positions of `closed-set`.
pub fn argument(
    puzzle: &Puzzle,
    proof: &Proof,
    outline: &Outline,
    kernel: &mut Kernel<'_>,
) -> Result<(), Rejection> {
    let system = puzzle.system();
    match proof {
        Proof::Path { .. } => {}
        Proof::Process(proof) => crate::process::argument(puzzle, proof, kernel)?,
        Proof::Invariant(invariant) => {
            invariant::forward(system, std::slice::from_ref(invariant), outline, kernel)?;
            require!(invariant.holds(system, &system.start)?, "the facts do not all hold at the start");
        }
        Proof::Backward(invariant) => {
            invariant::backward(system, invariant, kernel)?;
            require!(!invariant.holds(system, &system.start)?, "the facts all hold at the start");
        }
        Proof::FirstMove { cases: invariants } | Proof::ClosedSet { beyond: invariants, .. } => {
            invariant::forward(system, invariants, outline, kernel)?;
        }
        Proof::Twist { pieces } => twist::verify(system, pieces, kernel)?,
        Proof::Order { track, closed, empty } => {
            order::verify(system, Track::new(system, track, *closed, *empty), kernel)?
        }
        Proof::Series { ratio } => series::verify(system, *ratio)?,
        Proof::Product { times, plus } => product::verify(system, *times, *plus)?,
        Proof::Automaton(automaton) => automaton::verify(system, automaton)?,
    }
    Ok(())
}

fn closed(system: &System, states: &[State], beyond: &[Invariant]) -> Result<(), Rejection> {
    let mut reached: FxHashMap<&[i64], bool> = states.iter().map(|state| (state.as_slice(), false)).collect();
    require!(reached.insert(&system.start, true).is_some(), "the start is not in the set");
    let (mut pending, mut walked) = (vec![system.start.clone()], 0);
    while let Some(state) = pending.pop() {
        walked += 1;
        require!(!system.is_goal(&state)?, "a goal is in the set");
        let mut leaves = false;
        let whole = system.successors(&state, &mut |_, _, next| {
            match reached.get_mut(next.as_slice()) {
                Some(known) => pending.extend((!std::mem::replace(known, true)).then(|| next.clone())),
                None => leaves = !beyond.iter().any(|invariant| invariant.holds(system, next) == Ok(true)),
            }
            !leaves
        });
        require!(!leaves, "a move leaves the set");
        require!(whole, "the moves from a position of the set cannot all be listed");
    }
    require!(walked == states.len(), "the set repeats a position, or holds one that cannot be reached");
    Ok(())
}
