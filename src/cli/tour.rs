//! `impasse tour`.

use clap::Args;

use super::Files;
use super::question::{Command, Switches};
use crate::Error;
use crate::question::TourQuestion;

#[derive(Args)]
pub(super) struct Arguments {
    /// bishop, rook, queen, king, knight, or leaper:A,B
    piece: String,
    /// A size (ROWSxCOLUMNS), rows of `#` and `.` joined by `/`, a file, or - for standard input
    board: String,
    #[command(flatten)]
    switches: TourFlags,
}

#[derive(Args)]
pub(super) struct TourFlags {
    /// Come back to the first square with one more move
    #[arg(long)]
    closed: bool,
    /// The first square, such as a1 or r8c1
    #[arg(long, value_name = "SQUARE")]
    from: Option<String>,
    /// The last square
    #[arg(long, value_name = "SQUARE")]
    to: Option<String>,
    /// Squares to take off the board, such as d4,e5
    #[arg(long, value_name = "SQUARES")]
    remove: Vec<String>,
    /// Check your own tour: its squares in order, the board numbered, or a file; exit 1 with its first fault
    #[arg(long, value_name = "TOUR")]
    verify: Option<String>,
}

impl Command for Arguments {
    type Switches = TourFlags;

    fn split(self, files: &Files) -> Result<(TourQuestion, TourFlags), Error> {
        Ok((TourQuestion::new(self.piece, files.text("the board", &self.board)?), self.switches))
    }
}

impl Switches for TourFlags {
    type Question = TourQuestion;

    fn amend(&self, question: &mut TourQuestion, files: &Files) -> Result<(), Error> {
        question.verify = files.of_flag("--verify", self.verify.as_deref())?;
        question.closed |= self.closed;
        question.from = self.from.clone().or(question.from.take());
        question.to = self.to.clone().or(question.to.take());
        question.remove.extend_from_slice(&self.remove);
        Ok(())
    }
}
