//! `impasse slide`.

mod batch;

use clap::ValueEnum;
use impasse_read::InputError;
use impasse_show::Reveal;

use super::question::{Command, Switches};
use super::session::{print, remark};
use super::{Files, Session, Status};
use crate::Error;
use crate::question::{self, SlideQuestion, Text};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("start").required(true).args(["position", "batch", "shuffle"]))]
#[command(after_help = "Try: impasse slide '1 2 3/4 5 6/8 7 0'")]
pub(super) struct Arguments {
    /// The start: rows joined by /, a flat list, a file, or - for standard input; the blank is 0, _, x or .
    position: Vec<String>,
    #[command(flatten)]
    switches: SlideFlags,
}

#[derive(clap::Args)]
pub(super) struct SlideFlags {
    /// The goal: a position, a file, blank-last, blank-first or snail [default: blank-last]
    #[arg(long)]
    goal: Option<String>,
    /// The board that a flat list fills
    #[arg(long, value_name = "ROWSxCOLUMNS", conflicts_with = "shuffle")]
    size: Option<String>,
    /// Find a solution of the fewest moves
    #[arg(long)]
    shortest: bool,
    /// How moves are written: tiles (12 11 15), tile-direction (R2U) or blank-direction (L2D) [default: tiles; --verify reads letters as tile-direction]
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    notation: Option<Notation>,
    /// Replay your own solution, given here or in a file, and name its first bad move
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["batch", "shuffle"])]
    verify: Option<String>,
    /// Print a uniformly random solvable position; with --shortest, --json or --out, solve it
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    shuffle: Option<String>,
    /// Solve the position on each line of FILE, or of standard input for -
    #[arg(long, value_name = "FILE")]
    batch: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Notation {
    /// The number of each tile moved: 12 11 15
    Tiles,
    /// The way that each tile goes: R2U2LD
    TileDirection,
    /// The way that the blank goes: L2D2RU for the same moves
    BlankDirection,
}

impl Command for Arguments {
    type Switches = SlideFlags;

    fn split(self, files: &Files) -> Result<(SlideQuestion, SlideFlags), Error> {
        let question = if self.position.is_empty() {
            SlideQuestion::default()
        } else {
            SlideQuestion::new(files.text("the position", &self.position.join(" "))?)
        };
        Ok((question, self.switches))
    }
}

impl Switches for SlideFlags {
    type Question = SlideQuestion;

    fn amend(&self, question: &mut SlideQuestion, files: &Files) -> Result<(), Error> {
        if self.batch.is_some() && question.start.is_some() {
            return Err(InputError::new("--batch cannot go with a position").into());
        }
        question.shuffle = self.shuffle.as_ref().map(|size| Text::named("--shuffle", size));
        question.size = self.size.as_ref().map(|size| Text::named("--size", size));
        question.goal = files.of_flag("--goal", self.goal.as_deref())?;
        question.shortest |= self.shortest;
        question.notation = self.notation.map(|notation| match notation {
            Notation::Tiles => question::Notation::Tiles,
            Notation::TileDirection => question::Notation::TileDirection,
            Notation::BlankDirection => question::Notation::BlankDirection,
        });
        question.verify = files.of_flag("--verify", self.verify.as_deref())?;
        Ok(())
    }

    fn require_single(&self) -> Result<(), InputError> {
        if self.batch.is_some() {
            return Err(InputError::new("a batch is not one question").help("give one position"));
        }
        Ok(())
    }

    fn run(&self, question: SlideQuestion, session: &Session) -> Result<Status, Error> {
        match &self.batch {
            Some(file) => batch::run(&question, file, session),
            None if question.shuffle.is_some() => shuffle(question, session),
            None => session.ask(question),
        }
    }
}

/// Prints a shuffled position, or solves it if any flag is about a solution.
fn shuffle(question: SlideQuestion, session: &Session) -> Result<Status, Error> {
    let flags = &session.flags;
    let seed = flags.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let position = question.read(seed)?;
    if flags.seed.is_none() && !flags.quiet {
        remark(format_args!("--seed {seed} repeats this shuffle."));
    }
    let shapes_output = flags.json || !flags.out.is_empty() || flags.reveal() != Reveal::Answer;
    if question.shortest || question.notation.is_some() || shapes_output {
        return session.report(&crate::answer(question, &flags.options().seed(seed))?);
    }
    print(format_args!("{position}\n"))?;
    Ok(Status::ANSWERED)
}
