//! The solvers for what is left, the best value, whether play must end, and goals from any start.
//!
//! They look at sample plays (`survey`), guess facts (`guesses`) about the usual `quantities`, and keep those whose
//! obligations the prover can meet (`facts`).

mod ending;
mod facts;
pub(crate) mod fewest;
mod guesses;
pub(crate) mod letters;
mod quantities;
mod ranks;
mod survey;
mod trial;
mod values;
pub(crate) mod writing;

use impasse_algo::Budget;
use impasse_check::process::summary;
use impasse_puzzle::moves::process::{Fact, Proof};
use impasse_puzzle::moves::{self, Aim, Puzzle};
use impasse_puzzle::{Finding, Outcome, Verdict};

use facts::Prover;
use survey::Survey;
pub use trial::{Trial, trial};

type Technique = fn(&mut Solver<'_>) -> Option<Proof>;

/// The techniques in order, each with what an `unknown` says that it looked for.
const FOR_VALUES: [(&str, Technique); 6] = [
    ("a play that ends in a goal", values::one_play),
    ("sums, products, divisors and ranges that every move keeps", values::by_facts),
    ("the same from the first move on", values::after_first_move),
    ("a longer search for a play", values::far_play),
    ("an exhaustion of the positions", values::exhaustion),
    ("a play with any value", values::plays_alone),
];
const FOR_ENDING: [(&str, Technique); 5] = [
    ("a short play that comes back to a position", ending::cycle),
    ("a quantity that every move takes towards a bound", ranks::monovariant),
    ("moves that can be repeated without end", ending::growth),
    ("facts under which some move is always allowed", ending::never_stuck),
    ("an exhaustion of the positions", ending::exhaustion),
];

/// What the techniques share.
struct Solver<'a> {
    puzzle: &'a Puzzle,
    survey: Survey<'a>,
    prover: Prover<'a>,
    /// The guesses that hold at the start and that every move keeps, once they are known.
    known: Option<Vec<Fact>>,
}

impl<'a> Solver<'a> {
    fn new(puzzle: &'a Puzzle, budget: &'a Budget) -> Option<Self> {
        Some(Self {
            puzzle,
            survey: Survey::of(puzzle, budget)?,
            prover: Prover::new(puzzle.system(), budget),
            known: None,
        })
    }

    fn known(&mut self) -> Vec<Fact> {
        let Self { survey, prover, known, .. } = self;
        let inductive = || {
            let mut guesses = fewest::rates(survey);
            guesses.extend(guesses::facts(survey.system, &survey.sample(None), survey.budget));
            // With no start to sample, the requirements may well contradict one another.
            if survey.first_start().is_none() {
                guesses.extend(survey.system.requirements.iter().map(Fact::holds));
            }
            guesses.retain(|fact| prover.holds_at_start(&survey.start(), fact));
            prover.inductive(guesses)
        };
        known.get_or_insert_with(inductive).clone()
    }
}

/// Answers a question that is more than a plain goal.
pub fn solve(puzzle: &Puzzle, budget: &Budget) -> Outcome<Puzzle> {
    let techniques: &[_] = if puzzle.system().is_forever { &FOR_ENDING } else { &FOR_VALUES };
    let Some(mut solver) = Solver::new(puzzle, budget) else {
        return Outcome::Unknown { tried: vec!["reading the start, whose numbers are too large".to_owned()] };
    };
    let mut tried = Vec::new();
    for (sought, technique) in techniques {
        if let Some(finding) = technique(&mut solver).and_then(|proof| finding(puzzle, proof, budget)) {
            return Outcome::Found(finding);
        }
        tried.push(format!(
            "{sought}{}",
            if budget.check().is_ok() { ": none was found" } else { ", until the time ran out" }
        ));
    }
    tried.dedup_by(|later, earlier| later.ends_with("ran out") && earlier.ends_with("ran out"));
    Outcome::Unknown { tried }
}

/// Facts that rule out a plain goal, from the start or else from the first move on.
pub(crate) fn refutation(puzzle: &Puzzle, after_a_move: bool, budget: &Budget) -> Option<Proof> {
    if !values::is_beyond_sums(puzzle.system()) {
        return None;
    }
    let mut solver = Solver::new(puzzle, budget).filter(|solver| solver.survey.ends.is_empty())?;
    if after_a_move { values::after_first_move(&mut solver) } else { values::by_facts(&mut solver) }
}

/// The finding of a proof, if its obligations can all be met.
pub(crate) fn finding(puzzle: &Puzzle, proof: Proof, budget: &Budget) -> Option<Finding<Puzzle>> {
    let system = puzzle.system();
    let is_possible =
        !proof.plays().is_empty() || matches!(proof, Proof::Cycle { .. } | Proof::Endless { .. });
    let unfinished = match (&proof, system.sought.as_ref().map(|sought| sought.aim)) {
        (Proof::Plays { .. }, Some(Aim::Every)) => {
            Some("There may be other values: no argument was found that leaves only these.")
        }
        (Proof::Plays { .. }, Some(_)) => {
            Some("There may be a better value: no bound was found that meets this one.")
        }
        _ => None,
    };
    let unfinished = unfinished.map(String::from);
    let (mut computed, proof) = (summary(system, &proof), moves::Proof::Process(proof));
    computed.derivation = crate::moves::derive(puzzle, &proof, None, budget).ok()?;
    Some(Finding {
        verdict: if is_possible { Verdict::Possible } else { Verdict::Impossible },
        proof,
        computed,
        unfinished,
    })
}
