//! The question of the `tour` family.

use impasse_puzzle::tour::{Proof, Puzzle};
use impasse_puzzle::{Claim, Family, Finding, Outcome};
use impasse_read::Source;
use impasse_read::arrange::read_tour;
use impasse_read::board::read_cell;
use impasse_read::reach::read_piece;
use serde::{Deserialize, Serialize};

use super::Text;
use crate::{Answer, Error, ErrorKind, Options, Verdict, family};

/// Can a chess piece visit every square of a board exactly once?
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TourQuestion {
    /// `bishop`, `rook`, `queen`, `king`, `knight` or `leaper:A,B`.
    pub piece: String,
    /// A size or a drawing.
    pub board: Text,
    /// Lists of squares to take off the board, such as `d4,e5`.
    #[serde(default)]
    pub remove: Vec<String>,
    /// Whether one more move must lead back to the first square.
    #[serde(default)]
    pub closed: bool,
    /// The first square, such as `a1` or `r8c1`.
    pub from: Option<String>,
    /// The last square.
    pub to: Option<String>,
    /// The user's own tour, to be verified: its squares in order, or the board with each square numbered.
    pub verify: Option<Text>,
}

impl TourQuestion {
    /// The question of an open tour, with its ends anywhere.
    pub fn new(piece: impl Into<String>, board: impl Into<Text>) -> Self {
        Self {
            piece: piece.into(),
            board: board.into(),
            remove: Vec::new(),
            closed: false,
            from: None,
            to: None,
            verify: None,
        }
    }

    pub(super) fn answer(self, options: &Options) -> Result<Answer, Error> {
        let piece = read_piece(&Source::new("the piece", &self.piece))?;
        let (board, note) = self.board.board_less(&self.remove)?;
        let square = |name: &str, text: Option<String>| {
            let source = text.map(|text| Source::new(name, text).plain().into_owned());
            source.map(|source| read_cell(&board, &source, source.text().trim())).transpose()
        };
        let (from, to) = (square("the first square", self.from)?, square("the last square", self.to)?);
        let puzzle = Puzzle { board, piece, closed: self.closed, from, to };
        if let Some(tour) = &self.verify {
            return Ok(verified(puzzle, &tour.source("the tour"))?.with_notes(note));
        }
        Ok(family::answer(puzzle, options, impasse_solve::tour::solve)?.with_notes(note))
    }
}

/// The answer that a user's own tour proves, or else an error with its first fault.
fn verified(puzzle: Puzzle, source: &Source) -> Result<Answer, Error> {
    puzzle.validate()?;
    let mut cells = read_tour(&puzzle.board, source)?;
    if puzzle.closed && cells.len() > 1 && cells.first() == cells.last() {
        cells.pop();
    }
    let outcome = Outcome::Found(Finding::new(Verdict::Possible, Proof::Path { cells }));
    let checked = impasse_check::check(Claim { puzzle: puzzle.into(), outcome }.into());
    let checked = checked
        .map_err(|fault| Error::new(ErrorKind::Rejected, format!("this is not a solution: {fault}")))?;
    Ok(Answer::new(checked).with_notes(["Your tour is right.".to_owned()]))
}
