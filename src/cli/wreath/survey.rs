//! `impasse wreath --survey`: every impossible sequence of counts, each one checked.

use std::fmt::Write;

use impasse_puzzle::wreath::Puzzle;
use impasse_puzzle::{Certificate, Family};
use impasse_read::InputError;
use impasse_show::Reveal;
use impasse_show::words::count;
use impasse_show::wreath::reason;
use impasse_solve::wreath::{Unfinished, survey};

use crate::cli::session::{print, remark};
use crate::cli::{Session, Status};
use crate::family::checked;
use crate::{Answer, Error};

/// How much output is gathered before it is printed.
const BUFFER_BYTES: usize = 1 << 16;

enum Halt {
    Unfinished(Unfinished),
    Failed(Error),
}

impl From<Unfinished> for Halt {
    fn from(why: Unfinished) -> Self {
        Self::Unfinished(why)
    }
}

pub(super) fn run(n: u64, colours: u64, session: &Session) -> Result<Status, Error> {
    let flags = &session.flags;
    if !flags.out.is_empty() || flags.reveal() != Reveal::Answer {
        return Err(InputError::new("--out, --hint and --question-only are for one question, not a survey")
            .help("to keep a survey's proofs, use --json and redirect the output")
            .into());
    }
    Puzzle::balanced(n, colours)?.validate()?;
    let (mut output, mut listed) = (String::new(), 0u64);
    let ended = survey(n as u32, colours as usize, &flags.options().budget(), |claim| {
        let answer = checked(claim).map_err(Halt::Failed)?;
        let line = if flags.json { answer.to_json() } else { line(&answer, flags.quiet) };
        listed += 1;
        writeln!(output, "{line}").ok();
        if output.len() >= BUFFER_BYTES {
            print(std::mem::take(&mut output)).map_err(Halt::Failed)?;
        }
        Ok(())
    });
    print(output)?;
    let sequences =
        format!("{} of {}", count(listed, "impossible sequence"), count(colours, "positive count"));
    match ended {
        Ok(()) if flags.json || flags.quiet => {}
        Ok(()) => print(format_args!(
            "{}A wreath of {} has {sequences}.\nComputed: every other sequence that adds up to the edges is possible.\n\
             Checked: {}\n",
            if listed == 0 { "" } else { "\n" },
            count(n, "vertex"),
            if listed == 0 {
                "nothing, since none is listed."
            } else {
                "the proof of each one listed; they rest on Gallai's theorem."
            }
        ))?,
        Err(Halt::Failed(error)) => return Err(error),
        Err(Halt::Unfinished(why)) => {
            let why = match why {
                Unfinished::Undecided => "the time ran out, or a sequence was too hard",
                Unfinished::TooMany => "there are too many sequences to hold",
            };
            remark(format_args!("unknown: the survey stopped after {sequences}: {why}"));
            return Ok(Status::UNKNOWN);
        }
    }
    Ok(Status::ANSWERED)
}

/// The counts as `--counts` takes them, and unless `bare` why they are impossible.
fn line(answer: &Answer, bare: bool) -> String {
    let Certificate::Wreath(claim) = answer.certificate() else { return String::new() };
    let counts = Vec::from_iter(claim.puzzle.counts.iter().flatten().map(u64::to_string)).join(",");
    match claim.finding() {
        Some(finding) if !bare => format!("{counts}: {}", reason(&claim.puzzle, &finding.proof)),
        _ => counts,
    }
}
