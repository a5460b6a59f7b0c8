//! Whether a user's own colouring proves a tiling or a journey impossible; and the time limit on a user's formula.
//!
//! If it does, the answer is an ordinary checked certificate that treats all cells of a colour alike.

use std::sync::Arc;

use impasse_puzzle::{Certificate, Claim, Family, Finding, Outcome, reach, tile};
use impasse_read::InputError;
use impasse_read::Source;
use impasse_read::colouring::{Colouring, read_colouring};
use impasse_show::attempt::{Painting, reach_critique, reach_praise, tile_critique, tile_praise};

use crate::{Answer, Error, Options, Verdict, family};

/// The limit on the board's cells times the cells of all pieces, since every placement is looked at.
const MAX_WORK: usize = 4_000_000;

pub(crate) fn tile(puzzle: tile::Puzzle, drawn: &Source, options: &Options) -> Result<Answer, Error> {
    puzzle.validate()?;
    let work = puzzle.board.places() * puzzle.pieces.iter().map(tile::Piece::size).sum::<usize>();
    if work > MAX_WORK {
        return Err(InputError::past_limit(
            "with --try, the board's cells times the pieces' cells",
            work,
            MAX_WORK,
        )
        .into());
    }
    let Colouring { names, rows, note } = read_colouring(drawn, &puzzle.board)?;
    let painting = Painting { names, rows };
    match impasse_solve::tile::of_colours(&puzzle, |cell| painting.colour(cell), &options.budget()) {
        Ok(Some(weights)) => {
            let praise = tile_praise(&puzzle, &weights, &painting);
            Ok(proved(puzzle, tile::Proof::Weights(weights), praise)?.with_notes(note))
        }
        Ok(None) => Err(Error::no_proof(tile_critique(&puzzle, &painting))),
        Err(_) => out_of_time::<tile::Puzzle>(puzzle, "colouring"),
    }
}

pub(crate) fn reach(puzzle: reach::Puzzle, drawn: &Source, options: &Options) -> Result<Answer, Error> {
    use impasse_solve::reach::{crossings, of_colours};

    puzzle.validate()?;
    let Colouring { names, rows, note } = read_colouring(drawn, &puzzle.board)?;
    let (painting, budget) = (Painting { names, rows }, options.budget());
    let colour = |square| painting.colour(square);
    let Ok(crossings) = crossings(&puzzle, colour, &budget) else {
        return out_of_time::<reach::Puzzle>(puzzle, "colouring");
    };
    match of_colours(&puzzle, colour, &crossings, &budget) {
        Ok(Some(proof)) => {
            let praise = reach_praise(&puzzle, &proof, &painting, &crossings);
            Ok(proved(puzzle, proof, praise)?.with_notes(note))
        }
        Ok(None) => Err(Error::no_proof(reach_critique(&puzzle, &painting, &crossings))),
        Err(_) => out_of_time::<reach::Puzzle>(puzzle, "colouring"),
    }
}

/// Holds the test of a user's formula to the time limit. `None` if the time runs out, since a formula that has failed
/// by then may only have needed longer.
pub(crate) fn in_time<T: Send + 'static>(
    options: &Options,
    test: impl FnOnce(&Options) -> Result<T, Error> + Send + 'static,
) -> Option<Result<T, Error>> {
    let options = options.clone().starting_now();
    let budget = options.budget();
    family::watchdog::run(&budget, move |_| test(&options)).filter(|result| {
        budget.check().is_ok() || !result.as_ref().is_err_and(|error| error.critique().is_some())
    })
}

fn proved<P: Family>(puzzle: P, proof: P::Proof, praise: String) -> Result<Answer, Error>
where
    Certificate: From<Claim<P>>,
{
    let outcome = Outcome::Found(Finding::new(Verdict::Impossible, proof));
    Ok(family::checked(Claim { puzzle: Arc::new(puzzle), outcome })?.with_lead(praise))
}

/// The answer `unknown`, for something of the user's that was being tested.
pub(crate) fn out_of_time<P: Family>(puzzle: impl Into<Arc<P>>, what: &str) -> Result<Answer, Error>
where
    Certificate: From<Claim<P>>,
{
    let tried = vec![format!("your {what}, until the time ran out")];
    family::checked(Claim { puzzle: puzzle.into(), outcome: Outcome::Unknown { tried } })
}
