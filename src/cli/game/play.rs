//! `--play`: the user takes the losing side, and the checked strategy the other.

use std::io::{self, BufRead, IsTerminal, Read};

use impasse_puzzle::game::{Proof, Puzzle};
use impasse_puzzle::{Certificate, Verdict};
use impasse_read::Source;
use impasse_read::printable;
use impasse_show::game::{Playout, rules};
use impasse_show::words::some_of;
use impasse_show::{Block, render};

use crate::cli::Status;
use crate::cli::session::{print, remark};
use crate::{Answer, Error};

/// How many legal moves are shown.
const SHOWN: usize = 30;
/// The most bytes that are read as one move.
const LONGEST_LINE: u64 = 1 << 16;

/// Plays until the user is stuck or stops. `None` if the answer holds no strategy.
pub(super) fn against(answer: &Answer) -> Option<Result<Status, Error>> {
    let Certificate::Game(claim) = answer.certificate() else { return None };
    let finding = claim.finding()?;
    let playout = Playout::new(&claim.puzzle, &finding.proof)?;
    let introduced = introduce(&claim.puzzle, &finding.proof, finding.verdict, answer.notes());
    Some(introduced.and_then(|()| converse(playout)).map(|()| Status::ANSWERED))
}

fn say(text: impl Into<String>) -> Result<(), Error> {
    print(render::prose(&[Block::Paragraph(text.into())]))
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
                Err(_) if ["quit", "q", "exit"].contains(&typed.text().to_lowercase().as_str()) => {
                    return say("The game was left unfinished.");
                }
                Err(_) if typed.text().is_empty() => {}
                Err(error) => remark(format_args!("error: {error}")),
            }
        };
        say(format!("I play {reply}."))?;
    }
}

/// Prompts for a line, and shows it if no terminal has. `None` at the end of the input.
fn next_line() -> Result<Option<Source>, Error> {
    print("> ")?;
    let mut line = Vec::new();
    let read = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line);
    read.map_err(|error| Error::io("read standard input", &error))?;
    let typed = Source::new("your move", String::from_utf8_lossy(&line).trim());
    if line.is_empty() || !io::stdin().is_terminal() {
        print(format_args!("{}\n", printable(typed.text())))?;
    }
    Ok((!line.is_empty()).then_some(typed))
}
