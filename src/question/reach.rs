//! The question of the `reach` family.

use serde::{Deserialize, Serialize};

use super::Text;
use crate::family::attempt;
use crate::{Answer, Error, Options, Reach};

/// Can a chess piece, alone on a board, get from one square to another?
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ReachQuestion {
    /// `bishop`, `rook`, `queen`, `king`, `knight` or `leaper:A,B`.
    pub piece: String,
    /// The square that it starts on, such as `a1` or `r8c1`.
    pub from: String,
    /// The square that it must end on.
    pub to: String,
    /// A size or a drawing. It is `8x8` unless given.
    #[serde(default = "chessboard")]
    pub board: Text,
    /// Lists of squares to take off the board, such as `d4,e5`.
    #[serde(default)]
    pub remove: Vec<String>,
    /// The exact number of moves. A square may be visited again.
    pub moves: Option<u64>,
    /// The user's own colouring, to be tested as a proof. In JSON it is `try`.
    #[serde(rename = "try")]
    pub attempt: Option<Text>,
}

fn chessboard() -> Text {
    "8x8".into()
}

impl ReachQuestion {
    /// The question on a chessboard, in any number of moves.
    pub fn new(piece: impl Into<String>, from: impl Into<String>, to: impl Into<String>) -> Self {
        Self {
            piece: piece.into(),
            from: from.into(),
            to: to.into(),
            board: chessboard(),
            remove: Vec::new(),
            moves: None,
            attempt: None,
        }
    }

    pub(super) fn answer(self, options: &Options) -> Result<Answer, Error> {
        let (board, note) = self.board.board_less(&self.remove)?;
        let mut reach = Reach::on(board, &self.piece, &self.from, &self.to)?;
        if let Some(moves) = self.moves {
            reach = reach.exactly(moves);
        }
        let answer = match &self.attempt {
            Some(drawn) => attempt::reach(reach.puzzle(), &drawn.source("the colouring"), options),
            None => reach.solve(options),
        };
        Ok(answer?.with_notes(note))
    }
}
