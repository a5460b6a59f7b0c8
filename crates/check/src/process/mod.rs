//! The checker of proofs in the words of the language: facts, ranks, plays and exhaustions.
//!
//! What is claimed of all positions is worked out in polynomials (`algebra`), on a position whose numbers
//! are unknowns (`position`, `bag`, `transition`).
//! What is not then an identity becomes an obligation of the kernel.

mod algebra;
mod bag;
mod ending;
mod facts;
mod lemmas;
pub mod letters;
mod meaning;
mod obligation;
mod polynomial;
mod position;
mod transition;
mod walk;

use impasse_puzzle::Verdict;
use impasse_puzzle::moves::process::{Comparison, Fact, MAX_FACTS, MAX_PLAYS, Play, Proof};
use impasse_puzzle::moves::{Aim, Computed, Exact, Puzzle, System};

use crate::{Kernel, Rejection, concludes};
pub use algebra::{Algebra, Atom, is_opposites};
pub use ending::{descends, repeats};
pub use facts::{Allowed, at_every_start, hold, implied, kept, leave_only, never_stuck};
pub use polynomial::{Polynomial, Premise, Sign};
pub use position::{Position, Symbolic};
pub use transition::{Transition, taken};
pub use walk::{MAX_BYTES, MAX_WORK, asks_fewest_moves, every_start, goal_value};

/// Some facts, compiled.
pub fn read<'a>(
    system: &System,
    facts: impl IntoIterator<Item = &'a Fact>,
) -> Result<Vec<Comparison>, Rejection> {
    let facts = Vec::from_iter(facts);
    require!(facts.len() <= MAX_FACTS, "there are more than {MAX_FACTS} facts in a list");
    facts
        .into_iter()
        .map(|fact| fact.read(system).map_err(|invalid| Rejection::new(invalid.message)))
        .collect()
}

fn read_cases(system: &System, proof: &Proof) -> Result<Vec<Vec<Comparison>>, Rejection> {
    let cases = match proof {
        Proof::Facts { cases, .. } => cases.as_slice(),
        Proof::Monovariant { facts, .. } => std::slice::from_ref(facts),
        _ => &[],
    };
    require!(cases.len() <= MAX_FACTS, "there are more than {MAX_FACTS} lists of facts");
    cases.iter().map(|facts| read(system, facts)).collect()
}

/// The values that the plays of a proof leave to a goal.
pub fn allowed(system: &System, plays: &[Play]) -> Allowed {
    let values = Vec::from_iter(plays.iter().map(|play| play.value.clone().unwrap_or_default()));
    match (system.sought.as_ref().map(|sought| sought.aim), values.as_slice()) {
        (Some(Aim::Most), [best]) => Allowed::AtMost(best.clone()),
        (Some(Aim::Least), [best]) => Allowed::AtLeast(best.clone()),
        _ => Allowed::Among(values),
    }
}

/// Verifies all that a proof claims of every position at once. That leaves its plays and its walk.
pub fn argument(puzzle: &Puzzle, proof: &Proof, kernel: &mut Kernel<'_>) -> Result<(), Rejection> {
    let (system, cases) = (puzzle.system(), read_cases(puzzle.system(), proof)?);
    let interpreter = puzzle.interpreter()?;
    let start = interpreter.exact_state(interpreter.position());
    for facts in &cases {
        kept(system, facts, facts, kernel)?;
    }
    match (proof, cases.as_slice()) {
        (Proof::Facts { .. }, [facts]) if !system.open.is_empty() => {
            at_every_start(system, &start, facts, kernel)?
        }
        (Proof::Monovariant { ranks, .. }, [facts]) => {
            at_every_start(system, &start, facts, kernel)?;
            return descends(system, facts, &read(system, ranks)?, kernel);
        }
        (Proof::Endless { facts, repeat, .. }, _) => {
            let facts = read(system, facts)?;
            if !repeat.is_empty() {
                return repeats(system, &facts, repeat, kernel);
            }
            kept(system, &facts, &facts, kernel)?;
            return never_stuck(system, &facts, kernel);
        }
        _ => {}
    }
    cases.iter().try_for_each(|facts| leave_only(system, facts, &allowed(system, proof.plays()), kernel))
}

/// Verifies the rest of a proof whose [`argument`] holds, and that it shows what is claimed beside it.
pub(crate) fn verify(
    puzzle: &Puzzle,
    proof: &Proof,
    verdict: Verdict,
    computed: &Computed,
) -> Result<(), Rejection> {
    let (system, mut interpreter) = (puzzle.system(), puzzle.interpreter()?);
    let (plays, cases) = (proof.plays(), read_cases(system, proof)?);
    let is_about_ending =
        matches!(proof, Proof::Monovariant { .. } | Proof::Cycle { .. } | Proof::Endless { .. });
    let fits = if let Proof::Exhaustion { .. } = proof {
        !system.is_forever || plays.is_empty()
    } else {
        is_about_ending == system.is_forever
    };
    require!(fits, "a proof of this kind is for another question");
    let most =
        if system.sought.as_ref().is_some_and(|sought| sought.aim == Aim::Every) { MAX_PLAYS } else { 1 };
    require!(
        plays.len() <= most && plays.is_sorted_by(|one, next| one.value < next.value),
        "there must be one play for each value, in rising order"
    );
    for play in plays {
        walk::replay(&mut interpreter, play, 0)?;
        let value = goal_value(&mut interpreter, system)?;
        require!(value.is_some(), "a play does not end at a goal");
        let stated = if system.sought.is_some() { value } else { None };
        require!(play.value == stated, "a play does not end with its value");
    }

    let allowed = allowed(system, plays);
    let mut start = plays.first().map(|play| play.start.as_slice());
    let is_possible = match proof {
        Proof::Plays { plays } => {
            require!(!plays.is_empty(), "there is no play");
            true
        }
        Proof::Facts { .. } => {
            require!(
                system.open.is_empty() || cases.len() == 1,
                "from any start there is just one list of facts"
            );
            if system.open.is_empty() {
                walk::exhaust(puzzle, &cases, &allowed, 1)
                    .map_err(|flaw| flaw.so("the facts may not hold from the first move on"))?;
            }
            !plays.is_empty()
        }
        Proof::Exhaustion { positions, .. } => {
            let graph = walk::exhaust(puzzle, &cases, &allowed, *positions)?;
            require!(graph.len() == *positions, "play reaches fewer positions than the proof says");
            require!(!system.is_forever || walk::is_acyclic(&graph), "play can come back to a position");
            !plays.is_empty()
        }
        Proof::Monovariant { .. } => false,
        Proof::Cycle { play, from } => {
            let earlier = walk::replay(&mut interpreter, play, *from)?;
            require!(
                *from < play.moves.len() && earlier == *interpreter.position(),
                "the play does not come back to that position"
            );
            start = Some(&play.start);
            true
        }
        Proof::Endless { play, facts, .. } => {
            walk::replay(&mut interpreter, play, 0)?;
            let end = interpreter.exact_state(interpreter.position());
            require!(hold(system, &read(system, facts)?, &end)?, "the facts do not hold where the play ends");
            start = Some(&play.start);
            true
        }
    };
    concludes(verdict, if is_possible { Verdict::Possible } else { Verdict::Impossible })?;
    let shown = summary(system, proof);
    require!(
        (&computed.values, &computed.best, &computed.at_least, &computed.at_most, computed.shortest)
            == (&shown.values, &shown.best, &shown.at_least, &shown.at_most, None),
        "the values beside the verdict are not those that the proof shows"
    );
    meaning::walk(puzzle, start, &cases)
}

/// What a true proof shows beside its verdict.
pub fn summary(system: &System, proof: &Proof) -> Computed {
    let values: Vec<Exact> = proof.plays().iter().filter_map(|play| play.value.clone()).collect();
    let (first, mut shown) = (values.first().cloned(), Computed::default());
    match (system.sought.as_ref().map(|sought| sought.aim), matches!(proof, Proof::Plays { .. })) {
        (None, _) | (Some(Aim::Every), true) => {}
        (Some(Aim::Every), false) => shown.values = Some(values),
        (Some(_), false) => shown.best = first,
        (Some(Aim::Most), true) => shown.at_least = first,
        (Some(Aim::Least), true) => shown.at_most = first,
    }
    shown
}
