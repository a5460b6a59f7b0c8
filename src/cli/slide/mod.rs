//! `impasse slide`.

mod batch;

use clap::ValueEnum;
use impasse_puzzle::InputError;
use impasse_puzzle::slide::{self, Size};
use impasse_read::Source;
use impasse_read::slide::read_size;
use impasse_show::Reveal;

use super::session::{print, remark};
use super::{Ask, Session, Status};
use crate::{Answer, Error, Slide};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("start").required(true).args(["position", "batch", "shuffle"]))]
#[command(after_help = "Try: impasse slide '1 2 3/4 5 6/8 7 0'")]
pub(super) struct Arguments {
    /// The start: rows joined by /, a flat list, a file, or - for standard input; the blank is 0, _, x or .
    position: Vec<String>,
    /// The goal: a position, a file, blank-last, blank-first or snail [default: blank-last]
    #[arg(long)]
    goal: Option<String>,
    /// The board that a flat list fills
    #[arg(long, value_name = "ROWSxCOLUMNS", conflicts_with = "shuffle")]
    size: Option<String>,
    /// Find a solution of the fewest moves
    #[arg(long)]
    shortest: bool,
    /// How moves are written [default: tiles; --verify reads letters as tile-direction]
    #[arg(long, ignore_case = true)]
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

impl Arguments {
    fn size(&self) -> Result<Option<Size>, InputError> {
        self.size.as_ref().map(|size| read_size(&Source::new("--size", size))).transpose()
    }

    fn goal(&self, session: &Session) -> Result<Option<Source>, Error> {
        self.goal.as_ref().map(|goal| session.source("--goal", goal)).transpose()
    }

    /// Gives a question the goal, and what is asked besides.
    fn complete(&self, question: Slide, goal: Option<&Source>) -> Result<Slide, Error> {
        let notation = self.notation.map(|notation| match notation {
            Notation::Tiles => slide::Notation::Tiles,
            Notation::TileDirection => slide::Notation::TileDirection,
            Notation::BlankDirection => slide::Notation::BlankDirection,
        });
        let question = if self.shortest { question.shortest() } else { question }.notation(notation);
        match goal {
            Some(goal) => question.read_goal(goal),
            None => Ok(question),
        }
    }

    fn shuffled(&self, size: &str, seed: u64, session: &Session) -> Result<Slide, Error> {
        let size = read_size(&Source::new("--shuffle", size))?;
        self.complete(Slide::drawn(size, self.goal(session)?.as_ref(), seed)?, None)
    }
}

impl Ask for Arguments {
    fn ask(&self, session: &Session) -> Result<Answer, Error> {
        if self.batch.is_some() {
            return Err(InputError::new("a batch is not one question").help("give one position").into());
        }
        if let Some(size) = &self.shuffle {
            return self.shuffled(size, session.flags.seed.unwrap_or(0), session)?.solve(&session.options());
        }
        let source = session.source("the position", &self.position.join(" "))?;
        let source = source.plain();
        let question = Slide::read(&source, source.text(), self.size()?)?;
        let question = self.complete(question, self.goal(session)?.as_ref())?;
        match &self.verify {
            Some(moves) => question.verify_source(&session.source("--verify", moves)?, &session.options()),
            None => question.solve(&session.options()),
        }
    }

    fn run(&self, session: &Session) -> Result<Status, Error> {
        let flags = &session.flags;
        if let Some(file) = &self.batch {
            return batch::run(self, file, session);
        }
        let Some(size) = &self.shuffle else { return session.report(&self.ask(session)?) };
        let seed = flags.seed.unwrap_or_else(|| fastrand::u32(..).into());
        let question = self.shuffled(size, seed, session)?;
        if flags.seed.is_none() && !flags.quiet {
            remark(format_args!("--seed {seed} repeats this shuffle."));
        }
        if self.shortest
            || self.notation.is_some()
            || flags.json
            || !flags.out.is_empty()
            || flags.reveal() != Reveal::Answer
        {
            return session.report(&question.solve(&session.options())?);
        }
        print(format_args!("{question}\n"))?;
        Ok(Status::ANSWERED)
    }
}
