//! The goal of a `.puzzle` for all values of its letters.

use impasse_algo::Budget;
use impasse_check::Rejection;
use impasse_check::process::letters::scope;
use impasse_puzzle::moves::{self, MAX_PATH, Played, State, System, process};
use impasse_puzzle::refutation::Effort;
use impasse_puzzle::theorem::{Case, Derivation, Formula, Proof, Question, Text, Theorem};
use impasse_puzzle::{Certificate, Claim, Finding, Invalid, Outcome, Verdict};

use super::cases::{Part, with_the_rest_open};
use crate::derivation::{EFFORT, digest, recorded};
use crate::process::letters::{self, Proved};

pub(super) fn solve(question: &Question, text: &Text, budget: &Budget) -> Option<Theorem> {
    let Proved { points, obstacles, descent } = letters::solve(text, budget)?;
    let mut parts = Vec::new();
    for mut proof in obstacles.into_iter().chain(descent) {
        derive(text, &mut proof).ok()?;
        parts.push(match &proof {
            Proof::Facts { when, .. } => Part::new(when.clone(), Verdict::Impossible, proof),
            Proof::Descent { when, .. } => Part::new(when.clone(), Verdict::Possible, proof),
            _ => return None,
        });
    }
    let obstacles = parts.iter().filter(|part| part.verdict == Verdict::Impossible);
    let options = obstacles.flat_map(|part| {
        if let Formula::Any(options) = &part.when {
            options.as_slice()
        } else {
            std::slice::from_ref(&part.when)
        }
    });
    let condition = Formula::all(options.map(Formula::negated));
    Some(with_the_rest_open(question, condition, parts, &points))
}

/// Gives a proof its derivation, unless it has one that was found for it.
pub(super) fn derive(text: &Text, proof: &mut Proof) -> Result<(), Rejection> {
    let (Proof::Facts { derivation, .. } | Proof::Descent { derivation, .. }) = proof else { return Ok(()) };
    let mut own = std::mem::take(derivation);
    let digest = digest(serde_json::to_vec(&(text, &*proof)));
    if own.digest != digest {
        own = Derivation {
            digest,
            refutations: recorded(Effort::of(EFFORT), &Budget::default(), |kernel| {
                scope(text, proof, kernel)
            })?
            .1,
        };
    }
    if let Proof::Facts { derivation, .. } | Proof::Descent { derivation, .. } = proof {
        *derivation = own;
    }
    Ok(())
}

/// The certificate for some values: the same facts, or the moves that the plans make.
pub(super) fn instance(text: &Text, case: &Case, values: &[i64]) -> Result<Certificate, Invalid> {
    let puzzle = text.at(values)?;
    let own = |proof| crate::process::finding(&puzzle, proof, &Budget::default());
    let found = match (&case.proof, text.lettered()) {
        (Some(Proof::Facts { facts, ranks, .. }), _) if ranks.is_empty() => own(process::Proof::Facts {
            plays: Vec::new(),
            cases: vec![facts[1.min(facts.len())..].to_vec()],
        })
        .or_else(|| own(process::Proof::Facts { plays: Vec::new(), cases: vec![facts.clone()] })),
        (Some(Proof::Facts { facts, ranks, .. }), _) => {
            own(process::Proof::Monovariant { facts: facts.clone(), ranks: ranks.clone() })
        }
        (Some(Proof::Descent { facts, rank, plans, .. }), Some(lettered)) => {
            let states = letters::followed(lettered, values, facts, rank, plans);
            let states =
                states.ok_or_else(|| Invalid::past_limit("the number of moves", "more", MAX_PATH))?;
            let (system, mut state) = (puzzle.system(), puzzle.system().start.clone());
            let moves = states[1..]
                .iter()
                .map(|wanted| move_to(system, &mut state, &wanted[lettered.letters..], lettered.is_counted));
            moves.collect::<Option<Vec<_>>>().and_then(|moves| match system.is_plain() {
                true => Some(Finding::new(Verdict::Possible, moves::Proof::Path { moves })),
                false => {
                    own(process::Proof::Plays { plays: vec![process::Play { moves, ..Default::default() }] })
                }
            })
        }
        _ => None,
    };
    let tried = vec!["the theorem, which leaves these values open".to_owned()];
    Ok(Claim { puzzle: puzzle.into(), outcome: found.map_or(Outcome::Unknown { tried }, Outcome::Found) }
        .into())
}

/// Makes a move to a position; or, for a row of bits that is counted, to one with so many ones.
fn move_to(system: &System, state: &mut State, wanted: &[i64], is_counted: bool) -> Option<Played> {
    // The count of moves may stop early in an instance, so it is not compared.
    let clock = system.clock.map(|clock| clock.cell as usize);
    let fits = |after: &State| match is_counted {
        true => after.iter().sum::<i64>() == wanted[0],
        false => {
            after.len() == wanted.len()
                && (0..after.len()).all(|place| Some(place) == clock || after[place] == wanted[place])
        }
    };
    let (mut after, mut found) = (State::new(), None);
    // One of too many subsets to list is chosen cell by cell: the first so many ones, and so many zeros.
    for rule in system.rules.iter().filter(|rule| is_counted && rule.chosen().count() == state.len()) {
        let gain = wanted[0] - state.iter().sum::<i64>();
        for ones in 0..=state.len() as i64 {
            let mut left = [ones + gain, ones];
            let choose = Vec::from_iter(state.iter().map(|&bit| {
                left[bit as usize] -= 1;
                i64::from(left[bit as usize] >= 0)
            }));
            if system.apply(rule, state, &choose, &mut after) == Ok(true) && fits(&after) {
                *state = after;
                return Some(rule.played(&choose));
            }
        }
    }
    system.successors(&state.clone(), &mut |rule, choose, after| {
        if fits(after) {
            found = Some(system.rules[rule].played(choose));
            state.clone_from(after);
        }
        found.is_none()
    });
    found
}
