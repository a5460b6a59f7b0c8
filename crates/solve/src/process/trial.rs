//! A user's own quantity: does it prove the answer, and if not, why not?

use impasse_algo::Budget;
use impasse_puzzle::Finding;
use impasse_puzzle::moves::process::{Fact, Proof, Relation};
use impasse_puzzle::moves::{Exact, Operation, Puzzle};

use super::quantities::Feature;
use super::{Solver, finding, ranks, values};

/// One move: the positions before and after it, each with the value of the quantity.
pub type Change = [(Vec<Exact>, Exact); 2];

/// How a quantity fared.
pub enum Trial {
    /// It proves the answer.
    Proves(Box<Finding<Puzzle>>),
    /// These moves show that it does not behave as it must.
    Fails(Vec<Change>),
    /// It has no value in some position that play reaches.
    Undefined,
    /// It behaves well in the plays that were tried, and no proof follows from it.
    Unproved,
}

/// Tries a quantity, perhaps modulo a number, as an invariant or a monovariant. Plain facts about ranges may help it.
pub fn trial(puzzle: &Puzzle, quantity: &str, modulus: i64, budget: &Budget) -> Trial {
    let Some(mut solver) = Solver::new(puzzle, budget) else { return Trial::Unproved };
    let (system, sample) = (puzzle.system(), solver.survey.sample(None));
    let Some(feature) = Feature::of(system, &sample, quantity.to_owned()) else { return Trial::Undefined };
    let reduced = |value: &Exact| value.apply(Operation::Remainder, &modulus.into()).unwrap_or(value.clone());
    let changes: Vec<Exact> = feature.changes(&sample).iter().map(reduced).collect();
    let step = |wanted: std::cmp::Ordering| {
        let (before, after) =
            sample.steps[changes.iter().position(|change| change.cmp(&Exact::ZERO) == wanted)?];
        Some([before, after].map(|state| (sample.states[state].clone(), reduced(&feature.values[state]))))
    };
    let [falls, stays, rises] =
        [std::cmp::Ordering::Less, std::cmp::Ordering::Equal, std::cmp::Ordering::Greater].map(step);
    let is = match (falls, stays, rises) {
        (Some(falls), _, Some(rises)) => return Trial::Fails(vec![rises, falls]),
        (_, Some(stays), _) if system.is_forever => return Trial::Fails(vec![stays]),
        (_, _, Some(rises)) if modulus != 0 => return Trial::Fails(vec![rises]),
        (None, _, None) => Relation::Equal,
        (Some(_), ..) => Relation::AtMost,
        (None, ..) => Relation::AtLeast,
    };
    let mut known = solver.known();
    let proof: Option<Proof> = if system.is_forever {
        ranks::among(&mut solver, &known, &sample, vec![quantity.to_owned()])
    } else {
        let own = Fact { modulus, ..Fact::new(quantity, is, reduced(&feature.values[0])) };
        known.retain(|fact| fact.quantity.starts_with("all") && *fact != own);
        known.insert(0, own.clone());
        known.retain(|fact| solver.prover.holds_at_start(&sample.states[0], fact));
        let known = solver.prover.inductive(known);
        values::given(&mut solver, &known)
            .filter(|proof| matches!(proof, Proof::Facts { cases, .. } if cases[0].contains(&own)))
    };
    proof
        .and_then(|proof| finding(puzzle, proof, budget))
        .map_or(Trial::Unproved, |found| Trial::Proves(Box::new(found)))
}
