//! Who wins a game in the `.puzzle` language.

use std::sync::Arc;

use impasse_puzzle::moves::{System, Test, claim};
use impasse_puzzle::play::Puzzle;
use impasse_puzzle::theorem::{Question, Subject};
use impasse_puzzle::{Claim, Outcome};
use impasse_read::moves::{placed, plain};
use impasse_read::{InputError, Source};
use impasse_show::play::{endless, read_moves, unproved, wrong};
use impasse_show::words::{count, list};
use impasse_solve::play::{Request, Trial, finding, methods, trial};
use impasse_solve::theorem::{of_strategy, with_derivation};

use super::Moves;
use crate::family::attempt::{in_time, out_of_time};
use crate::family::{answer, checked};
use crate::{Answer, Error, Options, Theorem};

impl Moves {
    pub(crate) fn is_game(&self) -> bool {
        self.puzzle.system().play.is_some()
    }

    /// The game after some moves, as a user writes them.
    pub(crate) fn game(&self, after: Option<&Source>) -> Result<Puzzle, InputError> {
        if self.shortest {
            return Err(InputError::new("a game has no shortest solution")
                .help("ask for the winning moves with --openings"));
        }
        let after = after.map(|moves| read_moves(self.puzzle.system(), moves)).transpose()?;
        Ok(Puzzle::new((*self.puzzle).clone(), after.unwrap_or_default())?)
    }
}

pub(crate) fn solve(puzzle: Puzzle, request: Request, options: &Options) -> Result<Answer, Error> {
    if let Some(method) = request.method.as_deref().filter(|method| methods().all(|known| known != *method)) {
        let help = format!("the methods are {}", list(methods(), "and"));
        return Err(InputError::new(format!("there is no method `{method}`")).help(help).into());
    }
    answer(puzzle, options, move |puzzle: &Puzzle, budget| {
        match impasse_solve::play::solve(puzzle, &request, budget) {
            Ok(finding) => Outcome::Found(finding),
            Err(mut undecided) => {
                undecided.tried.extend(endless(puzzle.system(), &undecided.endless));
                Outcome::Unknown { tried: undecided.tried }
            }
        }
    })
}

/// Reads a guess at the losing positions.
fn guess(system: &System, formula: &Source) -> Result<Test, InputError> {
    if !system.is_impartial() {
        return Err(InputError::new(
            "where the players have different moves, a position is not simply losing or winning",
        )
        .help("--try is for a game with no `by`"));
    }
    let formula = plain(formula);
    claim(system, formula.text()).map_err(|fault| placed(fault, &formula))
}

/// The error that says why a guess proves nothing.
fn critique(system: &System, guess: &Test, trial: &Trial) -> Error {
    Error::no_proof(match trial {
        Trial::Wrong(state) => wrong(system, guess, state),
        Trial::Unproved(positions) | Trial::Tabled(_, positions) => unproved(*positions),
        Trial::Proved(_) => unproved(0),
    })
}

/// The checked answer that a guess at the losing positions gives, or else an error with its critique.
pub(crate) fn attempt(puzzle: Puzzle, formula: &Source, options: &Options) -> Result<Answer, Error> {
    let puzzle = Arc::new(puzzle);
    let (game, formula) = (Arc::clone(&puzzle), formula.clone());
    in_time(options, move |options| test(game, &formula, options))
        .unwrap_or_else(|| out_of_time::<Puzzle>(puzzle, "formula"))
}

fn test(puzzle: Arc<Puzzle>, formula: &Source, options: &Options) -> Result<Answer, Error> {
    let budget = options.budget();
    let guess = guess(puzzle.system(), formula)?;
    let trial = trial(puzzle.game(), Some(&puzzle), &guess, &budget);
    let (found, lead) = match &trial {
        Trial::Proved(proof) => (
            finding(&puzzle, proof.clone(), &budget),
            "Your formula is right, and it proves who wins.".to_owned(),
        ),
        Trial::Tabled(found, positions) => (
            Some((**found).clone()),
            format!("Your formula is right of the {} that play can reach.", count(positions, "position")),
        ),
        _ => (None, String::new()),
    };
    let found = found.ok_or_else(|| critique(puzzle.system(), &guess, &trial))?;
    Ok(checked(Claim { puzzle, outcome: Outcome::Found(found) })?.with_lead(lead))
}

/// The same for a game with letters.
pub(crate) fn attempt_theorem(
    question: &Question,
    formula: &Source,
    options: &Options,
) -> Result<Theorem, Error> {
    let (game, formula) = (question.clone(), formula.clone());
    in_time(options, move |options| test_with_letters(&game, &formula, options))
        .unwrap_or_else(|| Theorem::prove(question.clone(), &options.clone().only_reading()))
}

fn test_with_letters(question: &Question, formula: &Source, options: &Options) -> Result<Theorem, Error> {
    let lettered = match &question.about {
        Subject::Puzzle(text) if text.is_game() => text.lettered(),
        _ => None,
    };
    let lettered = lettered.ok_or_else(|| {
        InputError::new("this question takes `try` only with a value for each letter")
            .help("give them with --set")
    })?;
    let guess = guess(&lettered.system, formula)?;
    let trial = trial(lettered.into(), None, &guess, &options.budget());
    let theorem = if let Trial::Proved(proof) = &trial { of_strategy(question, proof.clone()) } else { None };
    Theorem::checked(with_derivation(theorem.ok_or_else(|| critique(&lettered.system, &guess, &trial))?))
}
