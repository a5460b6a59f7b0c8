//! Arrangements in the `.puzzle` language, and the verifying of a user's own.

use impasse_puzzle::arrange::{Proof, Puzzle};
use impasse_puzzle::{Certificate, Claim, Finding, Outcome};
use impasse_read::arrange::read_filling;
use impasse_read::{InputError, Source};
use impasse_show::arrange::{broken, shown};

use super::Moves;
use crate::family::{answer, checked};
use crate::{Answer, Error, ErrorKind, Options, Verdict};

impl Moves {
    pub(crate) fn is_arrangement(&self) -> bool {
        self.puzzle.system().statements.is_empty()
    }

    fn arrangement(&self) -> Result<Puzzle, InputError> {
        if !self.is_arrangement() {
            return Err(InputError::new("`verify` is for an arrangement, and this puzzle has moves")
                .help("to test an invariant, use --try"));
        }
        if self.shortest {
            return Err(InputError::new("an arrangement has no moves, and so no shortest solution")
                .help("ask with `least` in the puzzle"));
        }
        Ok(Puzzle::new((*self.puzzle).clone()))
    }

    pub(super) fn arrange(&self, options: &Options) -> Result<Answer, Error> {
        answer(self.arrangement()?, options, impasse_solve::arrange::solve)
    }

    /// The answer, with a note on how a user's own arrangement compares; or an error with the first thing that it breaks.
    pub(crate) fn verify(&self, source: &Source, options: &Options) -> Result<Answer, Error> {
        let puzzle = self.arrangement()?;
        if puzzle.translation().is_none() {
            return Err(
                InputError::new("only an arrangement of whole numbers of 64 bits can be verified").into()
            );
        }
        let example = read_filling(puzzle.system(), source)?;
        if let Some((fault, cells)) = broken(&puzzle, &example) {
            let error = Error::new(ErrorKind::Rejected, format!("this is not a solution: {fault}"));
            return Err(error.with_picture("Your arrangement", shown(&puzzle, &example, &cells)));
        }
        let right = "Your arrangement meets every condition";
        let Some(sought) = &puzzle.system().sought else {
            let outcome = Outcome::Found(Finding::new(Verdict::Possible, Proof::Arrangement { example }));
            return Ok(checked(Claim { puzzle: puzzle.into(), outcome })?.with_notes([format!("{right}.")]));
        };
        let value =
            puzzle.value(&puzzle.state(&example)).map_err(|_| source.error("its value passes 64 bits"))?;
        let (answer, right) = (self.arrange(options)?, format!("{right}, with {} = {value}", sought.text));
        let Certificate::Arrange(claim) = answer.certificate() else { return Ok(answer) };
        let comparison = match claim.finding().map(|finding| (&finding.proof, &finding.computed.extent.best))
        {
            Some((Proof::Best { limit: Some(limit), .. }, _)) if limit.value == value => {
                ", and none does better".to_owned()
            }
            Some((_, Some(best))) => format!(", but {best} is possible"),
            _ => String::new(),
        };
        Ok(answer.with_notes([format!("{right}{comparison}.")]))
    }
}
