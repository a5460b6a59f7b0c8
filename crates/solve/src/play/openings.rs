//! Every winning move. A proof about all positions tells them at once; otherwise each is a game to be decided.

use impasse_algo::Budget;
use impasse_puzzle::moves::{Played, State};
use impasse_puzzle::play::{Puzzle, made, verdict};
use impasse_puzzle::{Claim, Finding, Outcome};
use rustc_hash::FxHashSet;

/// The most moves that are looked at, the steps of a table for one of them, and how many may stay undecided.
const MOST_MOVES: usize = 100_000;
const STEPS: u64 = 30_000_000;
const MOST_UNDECIDED: usize = 2;

pub(super) fn list(puzzle: &Puzzle, finding: &mut Finding<Puzzle>, budget: &Budget) {
    let (system, mover) = (puzzle.system(), puzzle.mover());
    if finding.verdict != verdict(mover) {
        finding.computed.openings = Some(Vec::new());
        return;
    }
    let mut moves = Vec::new();
    let is_whole = system.successors(puzzle.position(), &mut |rule, choose, _| {
        let rule = &system.rules[rule];
        moves.extend(system.is_open_to(rule, mover).then(|| rule.played(choose)));
        moves.len() < MOST_MOVES
    });
    moves.extend(finding.proof.replies(system, puzzle.position()));
    let (mut openings, mut seen, mut undecided) = (Vec::new(), FxHashSet::<State>::default(), 0);
    for played in moves {
        let Some(next) =
            made(system, puzzle.position(), mover, &played).filter(|next| seen.insert(next.clone()))
        else {
            continue;
        };
        match finding.proof.is_losing(system, &next).or_else(|| wins(puzzle, &played, budget)) {
            Some(wins) => openings.extend(wins.then_some(played)),
            None => undecided += 1,
        }
        if undecided >= MOST_UNDECIDED || budget.check().is_err() {
            undecided += 1;
            break;
        }
    }
    finding.computed.openings = Some(openings);
    if undecided > 0 || !is_whole {
        finding.unfinished = Some("Other moves may win too: not all of them could be decided.".to_owned());
    }
}

/// Whether a move wins, by a checked proof of its own.
fn wins(puzzle: &Puzzle, played: &Played, budget: &Budget) -> Option<bool> {
    let later =
        Puzzle::new(puzzle.rules().clone(), [puzzle.after(), std::slice::from_ref(played)].concat()).ok()?;
    let outcome = Outcome::Found(super::decide(&later, None, STEPS, budget).ok()?);
    let checked = impasse_check::check(Claim { puzzle: later.into(), outcome }.into()).ok()?;
    Some(checked.certificate().verdict() == verdict(puzzle.mover()))
}
