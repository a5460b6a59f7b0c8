//! `impasse sweep`: one question for many values of its parameters.

pub(super) mod parameter;
mod pattern;
mod table;

use std::io;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::Duration;

use impasse_puzzle::with_claim;
use impasse_read::InputError;
use serde::Serialize;

use super::out::write_whole;
use super::question::read_words;
use super::session::{print, print_with, remark};
use super::{Files, Status, flags, progress};
use crate::playground::command_line;
use crate::{Answer, Error, ErrorKind, Verdict};
use parameter::Parameter;

/// The most questions in one sweep.
const MAX_CASES: usize = 100_000;

#[derive(clap::Args)]
#[command(after_help = "Try: impasse sweep n=2..20 -- tile '{n}x{n}' --piece T4")]
pub(super) struct Arguments {
    /// One or two parameters, each with a range (n=2..40), a range and a step (n=2..40:2) or a list (p=T4,L4)
    #[arg(required = true, value_name = "NAME=VALUES")]
    parameters: Vec<String>,
    /// Print a line of CSV for each question
    #[arg(long)]
    csv: bool,
    /// Also write the CSV to FILE.csv
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Answer each question `unknown` after this long [default: the question's own, 60]
    #[arg(long, value_name = "SECONDS", value_parser = flags::seconds)]
    time_limit: Option<Duration>,
    /// The question, where {n} stands for a parameter, and {2*n+1} for a sum
    #[arg(last = true, required = true, value_name = "QUESTION")]
    question: Vec<String>,
}

/// One question of a sweep, and how it ended.
struct Case {
    /// The value of each parameter.
    values: Vec<String>,
    ending: Result<Summary, Error>,
}

struct Summary {
    verdict: Verdict,
    /// The kind of proof, as its certificate names it.
    kind: String,
    /// The value of each of [`Summary::COMPUTED`], or nothing.
    computed: [String; 2],
    /// The best value, which is proved; or its two ends, as in `5..7`; or nothing.
    best: String,
    status: Status,
}

impl Summary {
    const COMPUTED: [&str; 2] = ["count", "shortest"];

    fn of(answer: &Answer) -> Self {
        let kind =
            with_claim!(answer.certificate(), claim => claim.finding().map(|found| kind_of(&found.proof)));
        let count = answer.count().map(|count| count.to_string());
        let shortest = answer.shortest().map(|length| length.to_string());
        Self {
            verdict: answer.verdict(),
            kind: kind.unwrap_or_default(),
            computed: [count, shortest].map(Option::unwrap_or_default),
            best: match (answer.best(), answer.at_least(), answer.at_most()) {
                (best, None, None) => best.unwrap_or_default().to_owned(),
                (_, least, most) => format!("{}..{}", least.unwrap_or_default(), most.unwrap_or_default()),
            },
            status: Status::of_answer(answer),
        }
    }
}

/// A proof's JSON opens with `{"kind":"KIND"`, so only its first bytes are written.
fn kind_of(proof: &impl Serialize) -> String {
    let mut opening = [0; 64];
    serde_json::to_writer(&mut opening[..], proof).ok();
    String::from_utf8_lossy(&opening).split('"').nth(3).unwrap_or_default().to_owned()
}

impl Case {
    fn status(&self) -> Status {
        self.ending.as_ref().map_or_else(Status::of_error, |summary| summary.status)
    }

    /// The verdict, or why there is none.
    fn word(&self) -> String {
        match &self.ending {
            Ok(summary) => summary.verdict.to_string(),
            Err(error) if error.kind() == ErrorKind::Rejected => "rejected".to_owned(),
            Err(_) => "error".to_owned(),
        }
    }
}

impl Arguments {
    pub fn run(self) -> Result<Status, Error> {
        if self
            .out
            .as_ref()
            .is_some_and(|path| !path.extension().is_some_and(|end| end.eq_ignore_ascii_case("csv")))
        {
            return Err(InputError::new("a sweep writes only CSV").help("end the name in .csv").into());
        }
        self.out.as_deref().map_or(Ok(()), super::guard::writing)?;
        let parameters = Parameter::read_all(&self.parameters, &self.question)?;
        let all = parameter::combinations(&parameters);
        let (total, listener) = (all.len(), progress::listener());
        let budget = impasse_algo::Budget::default().with_progress(listener);
        let mut cases = Vec::new();
        for values in all.into_iter().take_while(|_| !progress::interrupted().load(Ordering::Relaxed)) {
            budget.report("sweeping", cases.len() as u64, Some(total as u64));
            let words = self.question.iter().map(|word| parameter::fill(word, &parameters, &values));
            let ending = self.ask(&words.collect::<Result<Vec<_>, _>>()?);
            super::guard::require_apart()?;
            cases.push(Case { values, ending });
        }
        if cases.iter().all(|case| case.status() == Status::BAD_INPUT)
            && let Some(Case { ending: Err(error), .. }) = cases.first()
        {
            return Err(error.clone());
        }
        let csv = |to: &mut dyn io::Write| table::csv(&parameters, &cases, to);
        let written = self.out.iter().try_for_each(|path| write_whole(path, csv));
        if self.csv {
            print_with(csv)?;
        } else {
            print(table::plain(&parameters, &cases))?;
            if let Some(command) = self.theorem(&parameters) {
                print(format_args!("\nFor a proof about every value, ask: {command}\n"))?;
            }
        }
        written?;
        let mut status = cases.iter().map(Case::status).max().unwrap_or(Status::ANSWERED);
        if cases.len() < total {
            remark(format_args!("The sweep was interrupted after {} of {total} questions.", cases.len()));
            status = status.max(Status::UNKNOWN);
        }
        Ok(status)
    }

    /// The command that has letters in place of the parameters, if that asks for a theorem.
    fn theorem(&self, parameters: &[Parameter]) -> Option<String> {
        let is_a_letter = |parameter: &Parameter| {
            parameter.name.len() == 1 && parameter.values.iter().all(|value| value.parse::<u64>().is_ok())
        };
        let words: Vec<String> = self.question.iter().map(|word| word.replace(['{', '}'], "")).collect();
        if !parameters.iter().all(is_a_letter) {
            return None;
        }
        let (question, _) = read_words(&words, &Files::Disk).ok()?;
        question.with_letters().ok()?.validate().ok()?;
        Some(command_line(&words))
    }

    fn ask(&self, words: &[String]) -> Result<Summary, Error> {
        if words.iter().any(|word| word == "-") {
            return Err(InputError::new("a sweep cannot read standard input again and again")
                .help("give a file")
                .into());
        }
        let (question, mut flags) = read_words(words, &Files::Disk)?;
        if flags.json || flags.hint.is_some() || flags.question_only || !flags.out.is_empty() {
            return Err(InputError::new(
                "a sweep gives only verdicts, so its question takes no form of output",
            )
            .help("for a file, put --out FILE.csv before the --")
            .into());
        }
        flags.time_limit = self.time_limit.unwrap_or(flags.time_limit);
        Ok(Summary::of(&crate::answer(question, &flags.options())?))
    }
}
