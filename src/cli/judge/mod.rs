//! `impasse judge`: contest problems in their own formats, and validators for their setters.

mod blackboard;
pub(super) mod testlib;
mod wreath;

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum};
use impasse_read::Source;

use super::out::write_whole;
use super::session::{print, remark};
use super::{Status, guard, input};
use crate::{Error, ErrorKind, Options};

#[derive(Args)]
pub(super) struct Arguments {
    /// wreath (AtCoder ARC131 E) or blackboard (ICPC World Finals 2025, B); its input is read from standard input
    #[arg(hide_possible_values = true)]
    problem: Problem,
    /// Validate the output on standard input as a Kattis validator does: exit 42 or 43
    #[arg(long, num_args = 3.., value_names = ["INPUT", "ANSWER", "FEEDBACK_DIR"])]
    kattis: Option<Vec<PathBuf>>,
    /// Validate as a testlib checker does: exit 0 accepted, 1 wrong, 2 malformed, 3 the jury's fault
    #[arg(long, num_args = 3, value_names = ["INPUT", "OUTPUT", "ANSWER"], conflicts_with = "kattis")]
    testlib: Option<Vec<PathBuf>>,
    /// With --testlib, also write the reason to this file
    #[arg(requires = "testlib")]
    report: Option<PathBuf>,
    /// Write the report as testlib's XML; -appes is the same
    #[arg(long, requires = "report")]
    appes: bool,
    /// Accepted for testlib; every test is ruled on alike
    #[arg(long, value_name = "NAME", requires = "testlib")]
    testset: Option<String>,
    /// Accepted for testlib; every test is ruled on alike
    #[arg(long, value_name = "NAME", requires = "testlib")]
    group: Option<String>,
    /// Give up after this long; a validator that gives up reports its own failure, never a wrong answer
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = super::flags::seconds)]
    time_limit: Duration,
}

#[derive(Clone, Copy, ValueEnum)]
enum Problem {
    /// Christmas Wreath, AtCoder ARC131 E
    Wreath,
    /// Blackboard Game, ICPC World Finals 2025, B
    Blackboard,
}

/// The problems, in the order of [`Problem`].
pub(super) const CONTESTS: [&dyn Contest; 2] = [&wreath::Wreath, &blackboard::Blackboard];

/// One contest problem.
pub(super) trait Contest {
    /// The output for this input, or `None` if the time ran out.
    fn solve(&self, input: &Source, options: &Options) -> Result<Option<String>, Error>;

    /// Rules on one output. An error means that the input is bad or that no ruling was reached.
    fn validate(&self, input: &Source, output: &Source, options: &Options) -> Result<Ruling, Error>;
}

/// What a validator makes of an output, with the reason.
pub(super) enum Ruling {
    Accepted(String),
    Wrong(String),
    Malformed(String),
    /// The fault is not the contestant's.
    Failed(String),
}

impl Arguments {
    pub fn run(self) -> Result<Status, Error> {
        let contest = CONTESTS[self.problem as usize];
        let options = Options::default().time_limit(self.time_limit);
        let standard_input = Path::new("-");
        if let Some([input, answer, feedback, ..]) = self.kattis.as_deref() {
            let (status, reason) = match rule(contest, [input, standard_input, answer], &options) {
                Ruling::Accepted(reason) => (Status(42), reason),
                Ruling::Wrong(reason) | Ruling::Malformed(reason) => (Status(43), reason),
                Ruling::Failed(reason) => {
                    remark(format_args!("error: {reason}"));
                    (Status::BAD_INPUT, reason)
                }
            };
            write_whole(&feedback.join("judgemessage.txt"), |file| writeln!(file, "{reason}"))?;
            return Ok(status);
        }
        if let Some([input, output, answer]) = self.testlib.as_deref() {
            let ruling = rule(contest, [input, output, answer], &options);
            let report = self.report.as_deref();
            return Ok(match report.map_or(Ok(()), guard::writing) {
                Ok(()) => testlib::announce(ruling, report, self.appes),
                Err(error) => testlib::announce(Ruling::Failed(error.to_string()), None, false),
            });
        }
        let Some(output) = contest.solve(&input::read(standard_input)?, &options)? else {
            remark("unknown: the time ran out");
            return Ok(Status::UNKNOWN);
        };
        print(output)?;
        Ok(Status::ANSWERED)
    }
}

/// Rules on the jury's answer, and then on the contestant's output. An empty answer file is allowed:
/// the validator needs none.
fn rule(contest: &dyn Contest, [input, output, answer]: [&Path; 3], options: &Options) -> Ruling {
    let ruling = || {
        let (input, answer) = (input::read(input)?, input::read(answer)?);
        if !answer.text().trim().is_empty()
            && let Ruling::Wrong(reason) | Ruling::Malformed(reason) | Ruling::Failed(reason) =
                contest.validate(&input, &answer, options)?
        {
            return Ok(Ruling::Failed(format!("the jury's answer: {reason}")));
        }
        match contestants_output(output) {
            Ok(output) => contest.validate(&input, &output, options),
            Err(error) => Ok(Ruling::Malformed(error.to_string())),
        }
    };
    ruling().unwrap_or_else(|error: Error| Ruling::Failed(error.to_string()))
}

/// A contestant's output, which is ASCII and is taken just as it is. testlib passes over one UTF-8 byte-order mark.
fn contestants_output(path: &Path) -> Result<Source, Error> {
    let (name, bytes) = input::read_bytes(path)?;
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes);
    if let Some(byte) = bytes.iter().find(|byte| !byte.is_ascii_graphic() && !b" \t\r\n".contains(byte)) {
        return Err(Error::new(
            ErrorKind::Input,
            format!("the output has the byte {byte:#04x}, and is not plain ASCII"),
        ));
    }
    Ok(Source::verbatim(name, String::from_utf8_lossy(bytes).into_owned()))
}
