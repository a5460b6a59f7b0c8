//! The library's question of each family, and the one way from a question to a checked answer.

pub(crate) mod game;
pub(crate) mod moves;
pub(crate) mod reach;
pub(crate) mod slide;
pub(crate) mod tile;
pub(crate) mod wreath;

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use impasse_algo::Budget;
use impasse_puzzle::{Certificate, Claim, Family, Outcome};

use crate::{Answer, Error, ErrorKind, Options};

/// How long past its budget a solver, and the check of what it found, may take to come back.
const GRACE: Duration = Duration::from_millis(700);
/// How often the budget is looked at while the solver runs.
const PATIENCE: Duration = Duration::from_millis(50);
/// Searches recurse once for each piece or move. Only the pages that they touch take memory.
const STACK_BYTES: usize = 128 << 20;

/// Validates `puzzle`, runs `solver` on it within the options' budget, and checks what it finds.
///
/// The work runs on a thread of its own, so that the time limit holds even in a phase that cannot
/// be interrupted, and so that a fault in a solver comes back as an error.
pub(crate) fn answer<P: Family>(
    puzzle: impl Into<Arc<P>>,
    options: &Options,
    solver: impl FnOnce(&P, &Budget) -> Outcome<P> + Send + 'static,
) -> Result<Answer, Error>
where
    Certificate: From<Claim<P>>,
{
    let puzzle: Arc<P> = puzzle.into();
    puzzle.validate()?;
    let budget = options.budget();
    let (sender, receiver) = mpsc::channel();
    let work = {
        let (puzzle, budget) = (Arc::clone(&puzzle), budget.clone());
        move || {
            let outcome = solver(&puzzle, &budget);
            // Nobody is listening if the time ran out long ago.
            sender.send(checked(Claim { puzzle, outcome })).ok();
        }
    };
    std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(work)
        .map_err(|error| Error::new(ErrorKind::Internal, format!("cannot start the solver: {error}")))?;
    let mut spent: Option<Instant> = None;
    while spent.is_none_or(|since| since.elapsed() < GRACE) {
        match receiver.recv_timeout(PATIENCE) {
            Ok(answer) => return answer,
            Err(RecvTimeoutError::Timeout) => {
                spent = spent.or_else(|| budget.check().err().map(|_| Instant::now()))
            }
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Error::new(ErrorKind::Internal, "the solver stopped on a fault in impasse"));
            }
        }
    }
    let tried = vec!["solving and checking, until the time ran out".to_owned()];
    checked(Claim { puzzle, outcome: Outcome::Unknown { tried } })
}

/// Checks a claim that a solver of ours made, on the calling thread.
pub(crate) fn checked<P: Family>(claim: Claim<P>) -> Result<Answer, Error>
where
    Certificate: From<Claim<P>>,
{
    impasse_check::check(claim.into()).map(Answer::new).map_err(|rejection| {
        let message =
            format!("the solver's answer failed its own check, which is a fault in impasse: {rejection}");
        Error::new(ErrorKind::Internal, message)
    })
}
