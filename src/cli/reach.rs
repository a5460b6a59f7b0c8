//! `impasse reach`.

use clap::Args;
use impasse_read::Source;
use impasse_read::board::{read_board, remove_cells};

use super::{Ask, Session, attempt};
use crate::{Answer, Error, Reach};

#[derive(Args)]
pub(super) struct Arguments {
    /// bishop, rook, queen, king, knight, or leaper:A,B
    piece: String,
    /// The square that it starts on, such as a1 or r8c1
    from: String,
    /// The square that it must end on
    to: String,
    /// A size (ROWSxCOLUMNS), rows of `#` and `.` joined by `/`, a file, or - for standard input
    #[arg(long, default_value = "8x8")]
    board: String,
    /// Squares to take off the board, such as d4,e5
    #[arg(long, value_name = "SQUARES")]
    remove: Vec<String>,
    /// Use exactly N moves; a square may be visited again
    #[arg(long = "in", value_name = "N")]
    moves: Option<u64>,
    /// Test your own colouring: a grid of symbols, such as ab/ba, or a file; a small one repeats
    #[arg(long = "try", value_name = "COLOURING", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["hint", "question_only"])]
    attempt: Option<String>,
}

impl Ask for Arguments {
    fn ask(&self, session: &Session) -> Result<Answer, Error> {
        let mut board = read_board(&session.source("the board", &self.board)?)?;
        self.remove.iter().try_for_each(|squares| {
            remove_cells(&mut board, &Source::new("the squares to remove", squares))
        })?;
        let reach = Reach::on(board, &self.piece, &self.from, &self.to)?;
        let reach = self.moves.into_iter().fold(reach, Reach::exactly);
        match &self.attempt {
            Some(drawn) => {
                attempt::reach(reach.puzzle(), &session.source("--try", drawn)?, &session.options())
            }
            None => reach.solve(&session.options()),
        }
    }
}
