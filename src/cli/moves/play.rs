//! `--play`: the user takes the losing side of a `.puzzle` game, and the checked strategy the other.

use impasse_puzzle::Certificate;
use impasse_puzzle::moves::State;
use impasse_puzzle::play::{Puzzle, is_misere};
use impasse_read::InputError;
use impasse_show::play::{Move, Strategy, listed, player, position, read_move, rules};
use impasse_show::render;

use crate::Error;
use crate::cli::conversation::{is_quit, next_line, say};
use crate::cli::session::{ink, print, remark};
use crate::cli::{Session, Status};
use crate::question::MovesQuestion;

/// How many legal moves are shown.
const SHOWN: usize = 6;

/// Plays until the game ends or the user stops. An answer with no strategy is reported as it is.
pub(super) fn against(question: MovesQuestion, session: &Session) -> Result<Status, Error> {
    if !question.read()?.is_game() {
        let error = InputError::new("--play is for a game, and this puzzle is none");
        return Err(error.help("a game has the line `play normal` or `play misere`").into());
    }
    let answer = crate::answer(question, &session.flags.options())?;
    let Certificate::Play(claim) = answer.certificate() else { return session.report(&answer) };
    let Some(finding) = claim.finding() else { return session.report(&answer) };
    let strategy = Strategy::new(&claim.puzzle, finding);
    print(render::prose(&rules(&claim.puzzle)) + "\n")?;
    say(format!("I am {}. Type a move, or `quit`.", player(strategy.winner)))?;
    converse(&claim.puzzle, &strategy).map(|()| Status::ANSWERED)
}

fn converse(puzzle: &Puzzle, strategy: &Strategy<'_>) -> Result<(), Error> {
    let (system, mut state, mut last) = (puzzle.system(), puzzle.position().clone(), None);
    loop {
        if last.is_some() || puzzle.mover() == strategy.winner {
            let Some(reply) = strategy.reply(&state, last.as_ref()) else {
                let is_over = is_misere(system) && listed(system, &state, strategy.winner, 1).0.is_empty();
                return say(if is_over {
                    "I cannot move, so I win."
                } else {
                    "There are too many moves to find mine among them."
                });
            };
            say(format!("I {}.", reply.name(system)))?;
            state = reply.after;
        }
        print(position(system, &state, ink()))?;
        let Some(made) = users_move(puzzle, strategy, &state)? else { return Ok(()) };
        state.clone_from(&made.after);
        last = Some(made);
    }
}

/// Asks until a move is allowed. `None` once it has been said that the game is over.
fn users_move(puzzle: &Puzzle, strategy: &Strategy<'_>, state: &State) -> Result<Option<Move>, Error> {
    let (system, user) = (puzzle.system(), strategy.winner.other());
    let (moves, is_whole) = listed(system, state, user, SHOWN + 1);
    if moves.is_empty() {
        return say("You cannot move, so I win.").map(|()| None);
    }
    let named: Vec<String> = moves.iter().take(SHOWN).map(|made| made.name(system)).collect();
    say(format!("You may {}{}.", named.join("; or "), if is_whole { "" } else { "; and so on" }))?;
    while let Some(typed) = next_line()?.filter(|typed| !is_quit(typed)) {
        match read_move(system, state, user, &typed, typed.text()) {
            Ok(made) => return Ok(Some(made)),
            Err(_) if typed.text().is_empty() => {}
            Err(error) => remark(format_args!("error: {error}")),
        }
    }
    say("The game was left unfinished.").map(|()| None)
}
