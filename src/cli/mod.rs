//! The command line: its commands, and how each ends.

mod check;
mod flags;
mod game;
mod input;
mod judge;
mod manual;
mod moves;
mod progress;
mod reach;
mod session;
mod slide;
mod tables;
mod tile;
mod wreath;

use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::{Answer, Error, ErrorKind};
use flags::Flags;
use session::Session;

/// Solves a puzzle, or finds the reason that it cannot be solved.
#[derive(Parser)]
#[command(name = "impasse", version, max_term_width = 100)]
#[command(after_help = "Try: impasse tile 8x8 --remove a1,h8")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Tile a board with dominoes or any polyominoes
    Tile(Solving<tile::Arguments>),
    /// Move a chess piece from one square to another
    Reach(Solving<reach::Arguments>),
    /// Solve a sliding puzzle, such as the fifteen puzzle
    Slide(Solving<slide::Arguments>),
    /// Solve a move puzzle described in a .puzzle file
    Moves(Solving<moves::Arguments>),
    /// Find who wins a game of moving to an unvisited neighbour
    Game(Solving<game::Arguments>),
    /// Colour the edges of a complete graph with no triangle in three colours
    Wreath(Solving<wreath::Arguments>),
    /// Verify a certificate, with nothing else at hand
    Check(check::Arguments),
    /// Answer a contest problem in its own format, or validate a contestant's output
    Judge(judge::Arguments),
    /// Build, list or clear the large tables for shortest sliding solutions
    Tables(tables::Arguments),
    /// Print a completion script for a shell
    Completions(manual::Completions),
    /// Print the man page
    Man(manual::Man),
}

/// A family's own arguments, with the flags that every solving command takes.
#[derive(Args)]
struct Solving<A: Args> {
    #[command(flatten)]
    arguments: A,
    #[command(flatten)]
    flags: Flags,
}

/// The arguments of a solving command.
trait Ask {
    /// Whether its questions are tilings, which more forms of `--out` can hold.
    const IS_TILING: bool = false;

    /// Answers the one question that the arguments state. It prints nothing, and reads files only
    /// through the session. Arguments that state no single question (a batch, a game to play) are
    /// an error here, and are handled in [`Ask::run`].
    fn ask(&self, session: &Session) -> Result<Answer, Error>;

    /// Does all that the command line asks.
    fn run(&self, session: &Session) -> Result<Status, Error> {
        session.report(&self.ask(session)?)
    }
}

impl<A: Args + Ask> Solving<A> {
    fn run(self) -> Result<Status, Error> {
        self.arguments.run(&Session::new(self.flags, A::IS_TILING)?)
    }
}

/// How a command ends. A batch ends with the greatest status of its lines.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Status(u8);

impl Status {
    const ANSWERED: Self = Self(0);
    /// A certificate, or a user's own solution, was read and does not hold.
    const REJECTED: Self = Self(1);
    const BAD_INPUT: Self = Self(2);
    const UNKNOWN: Self = Self(3);
    const FAULT: Self = Self(70);

    fn of_answer(answer: &Answer) -> Self {
        if answer.is_complete() { Self::ANSWERED } else { Self::UNKNOWN }
    }

    fn of_error(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::Rejected => Self::REJECTED,
            ErrorKind::Input | ErrorKind::Io => Self::BAD_INPUT,
            ErrorKind::Internal => Self::FAULT,
        }
    }
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let ended = match Cli::parse().command {
        Command::Tile(command) => command.run(),
        Command::Reach(command) => command.run(),
        Command::Slide(command) => command.run(),
        Command::Moves(command) => command.run(),
        Command::Game(command) => command.run(),
        Command::Wreath(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Judge(command) => command.run(),
        Command::Tables(command) => command.run(),
        Command::Completions(command) => command.run(),
        Command::Man(command) => command.run(),
    };
    let Status(status) = ended.unwrap_or_else(|error| {
        session::complain(&error);
        Status::of_error(&error)
    });
    ExitCode::from(status)
}
