//! `--play`: the user takes the losing side, and the checked strategy the other.

use impasse_puzzle::game::{Proof, Puzzle};
use impasse_puzzle::{Certificate, Verdict};
use impasse_show::game::{Playout, rules};
use impasse_show::words::some_of;

use crate::cli::Status;
use crate::cli::conversation::{is_quit, next_line, say};
use crate::cli::session::{print, remark};
use crate::{Answer, Error};

/// How many legal moves are shown.
const SHOWN: usize = 30;

/// Plays until the user is stuck or stops. `None` if the answer holds no strategy.
pub(super) fn against(answer: &Answer) -> Option<Result<Status, Error>> {
    let Certificate::Game(claim) = answer.certificate() else { return None };
    let finding = claim.finding()?;
    let playout = Playout::new(&claim.puzzle, &finding.proof)?;
    let introduced = introduce(&claim.puzzle, &finding.proof, finding.verdict, answer.notes());
    Some(introduced.and_then(|()| converse(playout)).map(|()| Status::ANSWERED))
}

fn introduce(puzzle: &Puzzle, proof: &Proof, winner: Verdict, notes: &[String]) -> Result<(), Error> {
    notes.iter().try_for_each(say)?;
    say(rules(puzzle))?;
    say(format!("I am the {winner} player. Type a move, or `quit`."))?;
    print("\n")?;
    match (&proof.opening, puzzle.after.last()) {
        (Some(opening), _) => say(format!("I play {opening}.")),
        (None, Some(last)) => say(format!("The last move was {last}.")),
        (None, None) => Ok(()),
    }
}

fn converse(mut playout: Playout<'_>) -> Result<(), Error> {
    loop {
        let moves = playout.moves();
        if moves.is_empty() {
            return say("You cannot move, so I win.");
        }
        say(format!("You may play: {}.", some_of(&moves, SHOWN)))?;
        let reply = loop {
            let Some(typed) = next_line()? else { return say("The game was left unfinished.") };
            match playout.answer(&typed) {
                Ok(reply) => break reply,
                Err(_) if is_quit(&typed) => {
                    return say("The game was left unfinished.");
                }
                Err(_) if typed.text().is_empty() => {}
                Err(error) => remark(format_args!("error: {error}")),
            }
        };
        say(format!("I play {reply}."))?;
    }
}
