//! The command line: its commands, and how each ends.

mod at;
mod check;
mod conversation;
mod examples;
mod files;
mod flags;
mod game;
mod guard;
mod input;
mod judge;
mod manual;
mod moves;
mod out;
mod progress;
pub(crate) mod question;
mod reach;
pub mod readers;
mod serve;
mod session;
mod slide;
mod sweep;
mod tables;
mod tile;
mod tour;
mod wreath;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::reply::Shown;
use crate::{Error, ErrorKind};
pub(crate) use files::Files;
use flags::Flags;
use session::Session;

/// Solves a puzzle, or finds the reason that it cannot be solved.
#[derive(Parser)]
#[command(name = "impasse", version, max_term_width = 100)]
#[command(
    after_help = "Try: impasse tile 8x8 --remove a1,h8\n     impasse tile mxn --piece L4\n     impasse examples"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Solve(Box<question::Solve>),
    /// List the classic puzzles that are built in, or run or print one
    Examples(examples::Arguments),
    /// Ask one question for many values of one or two parameters
    Sweep(sweep::Arguments),
    /// Start the playground, a page for the browser on this machine
    Serve(serve::Arguments),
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

    fn of_answer(answer: &dyn Shown) -> Self {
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

/// The command line. A testlib checker has a syntax and a status for a usage error of its own.
fn parse(arguments: Vec<OsString>) -> Cli {
    if !judge::testlib::is_called(&arguments) {
        return Cli::parse_from(arguments);
    }
    Cli::try_parse_from(judge::testlib::normalised(arguments)).unwrap_or_else(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        session::remark(format_args!("FAIL {error}"));
        std::process::exit(judge::testlib::JURY_FAULT.0.into())
    })
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    ExitCode::from(run(None, std::env::args_os().collect()))
}

/// Runs a command line, whose first word is the program's name, and gives its exit status. `launcher` is the words
/// that start the program again, where this process is another's, such as Python's.
pub fn run(launcher: Option<Vec<OsString>>, arguments: Vec<OsString>) -> u8 {
    let ended = match parse(arguments).command {
        Command::Solve(command) => command.run(),
        Command::Examples(command) => command.run(),
        Command::Sweep(command) => command.run(),
        Command::Serve(command) => command.run(launcher),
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
    status
}

#[cfg(test)]
mod tests {
    use impasse_puzzle::wreath::{Proof, Puzzle};
    use impasse_puzzle::{Finding, Outcome, Verdict};

    use super::Status;
    use crate::{Options, family};

    #[test]
    fn a_solver_that_lies_or_panics_gives_no_answer_and_status_70() {
        let (puzzle, options) = (|| Puzzle::contest(6), Options::default());
        let lie = |_: &Puzzle, _: &_| Outcome::Found(Finding::new(Verdict::Impossible, Proof::Divisibility));
        let lied = family::answer(puzzle(), &options, lie).unwrap_err();
        assert!(lied.to_string().contains("failed its own check"), "{lied}");
        let stopped = family::answer(puzzle(), &options, |_: &Puzzle, _| panic!("a fault")).unwrap_err();
        assert_eq!([lied, stopped].map(|error| Status::of_error(&error).0), [70, 70]);
    }
}
