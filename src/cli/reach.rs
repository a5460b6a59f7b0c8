//! `impasse reach`.

use clap::Args;

use super::Files;
use super::question::{Command, Switches};
use crate::Error;
use crate::question::ReachQuestion;

#[derive(Args)]
pub(super) struct Arguments {
    /// bishop, rook, queen, king, knight, or leaper:A,B
    piece: String,
    /// The square that it starts on, such as a1 or r8c1
    from: String,
    /// The square that it must end on
    to: String,
    #[command(flatten)]
    switches: ReachFlags,
}

#[derive(Args)]
pub(super) struct ReachFlags {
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

impl Command for Arguments {
    type Switches = ReachFlags;

    fn split(self, _: &Files) -> Result<(ReachQuestion, ReachFlags), Error> {
        Ok((ReachQuestion::new(self.piece, self.from, self.to), self.switches))
    }
}

impl Switches for ReachFlags {
    type Question = ReachQuestion;

    fn amend(&self, question: &mut ReachQuestion, files: &Files) -> Result<(), Error> {
        question.board = files.text("the board", &self.board)?;
        question.remove.extend_from_slice(&self.remove);
        question.moves = self.moves.or(question.moves);
        question.attempt = files.of_flag("--try", self.attempt.as_deref())?;
        Ok(())
    }
}
