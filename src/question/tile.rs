//! The question of the `tile` family.

use serde::{Deserialize, Serialize};

use super::{Text, apart};
use crate::family::attempt;
use crate::{Answer, Error, Options, Tile, Turns};

/// Can a board be tiled?
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TileQuestion {
    /// A size such as `8x8`, or a drawing in `#` and `.`.
    pub board: Text,
    /// Lists of cells to take off the board, such as `a1,h8`.
    #[serde(default)]
    pub remove: Vec<String>,
    /// The pieces. With none, they are dominoes.
    #[serde(default)]
    pub pieces: Vec<Piece>,
    /// How the pieces may be turned.
    #[serde(default)]
    pub turns: Turns,
    /// How many cells may stay bare.
    pub gaps: Option<u32>,
    /// Whether to count the tilings.
    #[serde(default)]
    pub count: bool,
    /// Whether to ask instead which one cell can stay bare.
    #[serde(default)]
    pub leftover: bool,
    /// The user's own colouring, to be tested as a proof. In JSON it is `try`.
    #[serde(rename = "try")]
    pub attempt: Option<Text>,
}

/// A piece or a set of pieces.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "a piece is a string, or an object with `drawing`")]
#[non_exhaustive]
pub enum Piece {
    /// Named or drawn, with its count if it has one: `T4`, `##/#.:2..5`, `pentominoes`.
    Typed(String),
    /// A drawing that is a text of its own, such as a file.
    Drawn {
        /// Its cells, drawn as a board is.
        drawing: Text,
        /// How many copies, such as `3` or `2..5`. With none, any number.
        count: Option<String>,
    },
}

impl From<&str> for Piece {
    fn from(typed: &str) -> Self {
        Self::Typed(typed.to_owned())
    }
}

impl TileQuestion {
    /// Can dominoes tile this board?
    pub fn new(board: impl Into<Text>) -> Self {
        Self {
            board: board.into(),
            remove: Vec::new(),
            pieces: Vec::new(),
            turns: Turns::default(),
            gaps: None,
            count: false,
            leftover: false,
            attempt: None,
        }
    }

    pub(crate) fn read(&self) -> Result<Tile, Error> {
        let mut tile = Tile::read(&self.board.source("the board"))?.turns(self.turns);
        for cells in &self.remove {
            tile = tile.remove(cells)?;
        }
        for piece in &self.pieces {
            tile = match piece {
                Piece::Typed(typed) => tile.piece(typed)?,
                Piece::Drawn { drawing, count } => {
                    tile.drawn_piece(&drawing.source("the piece"), count.as_deref())?
                }
            };
        }
        if let Some(most) = self.gaps {
            tile = tile.gaps(most);
        }
        if self.count {
            tile = tile.count();
        }
        Ok(if self.leftover { tile.leftover() } else { tile })
    }

    pub(super) fn answer(self, options: &Options) -> Result<Answer, Error> {
        apart(("try", self.attempt.is_some()), &[("count", self.count), ("leftover", self.leftover)])?;
        let tile = self.read()?;
        let answer = match &self.attempt {
            Some(drawn) => attempt::tile(tile.puzzle()?, &drawn.source("the colouring"), options),
            None => tile.solve(options),
        };
        Ok(answer?.with_notes(tile.notes))
    }
}
