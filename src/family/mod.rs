//! Each family's question once it has been read, and the one way from there to a checked answer.

pub(crate) mod attempt;
pub(crate) mod game;
pub(crate) mod moves;
pub(crate) mod reach;
pub(crate) mod slide;
pub(crate) mod tile;
pub(crate) mod watchdog;
pub(crate) mod wreath;

use std::sync::Arc;

use impasse_algo::Budget;
use impasse_check::Rejection;
use impasse_puzzle::{Certificate, Claim, Family, Outcome};

use crate::{Answer, Error, ErrorKind, Options};

/// Validates `puzzle`, runs `solver` on it within the options' budget, and checks what it finds.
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
    if options.is_only_reading {
        return checked(Claim { puzzle, outcome: Outcome::Unknown { tried: Vec::new() } });
    }
    let work = {
        let puzzle = Arc::clone(&puzzle);
        move |budget: &Budget| {
            let claim = Claim { outcome: solver(&puzzle, budget), puzzle: Arc::clone(&puzzle) };
            match impasse_check::check(claim.into()) {
                Err(rejection) if rejection.is_past_limit => {
                    let tried = vec![format!("an answer, but {rejection}")];
                    checked(Claim { puzzle, outcome: Outcome::Unknown { tried } })
                }
                result => result.map(Answer::new).map_err(own_fault),
            }
        }
    };
    watchdog::run(&options.budget(), work).unwrap_or_else(|| {
        let tried = vec!["solving and checking, until the time ran out".to_owned()];
        checked(Claim { puzzle, outcome: Outcome::Unknown { tried } })
    })
}

/// Checks a claim that a solver of ours made, on the calling thread.
pub(crate) fn checked<P: Family>(claim: Claim<P>) -> Result<Answer, Error>
where
    Certificate: From<Claim<P>>,
{
    impasse_check::check(claim.into()).map(Answer::new).map_err(own_fault)
}

fn own_fault(rejection: Rejection) -> Error {
    let message =
        format!("the solver's answer failed its own check, which is a fault in impasse: {rejection}");
    Error::new(ErrorKind::Internal, message)
}
