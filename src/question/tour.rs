//! The question of the `tour` family.

use impasse_puzzle::tour::Puzzle;
use impasse_read::Source;
use impasse_read::board::{read_cell, read_noted_board, remove_cells};
use impasse_read::reach::read_piece;
use serde::{Deserialize, Serialize};

use super::Text;
use crate::{Answer, Error, Options, family};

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
        }
    }

    pub(super) fn answer(self, options: &Options) -> Result<Answer, Error> {
        let piece = read_piece(&Source::new("the piece", &self.piece))?;
        let (mut board, note) = read_noted_board(&self.board.source("the board"))?;
        for squares in &self.remove {
            remove_cells(&mut board, &Source::new("the squares to remove", squares))?;
        }
        let square = |name: &str, text: Option<String>| {
            let source = text.map(|text| Source::new(name, text).plain().into_owned());
            source.map(|source| read_cell(&board, &source, source.text().trim())).transpose()
        };
        let (from, to) = (square("the first square", self.from)?, square("the last square", self.to)?);
        let puzzle = Puzzle { board, piece, closed: self.closed, from, to };
        Ok(family::answer(puzzle, options, impasse_solve::tour::solve)?.with_notes(note))
    }
}
