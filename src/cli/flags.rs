//! The flags that every solving command takes.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use impasse_show::Reveal;

use super::progress;
use crate::Options;

/// The most threads that may be asked for.
const MAX_THREADS: i64 = 1024;

#[derive(Args, Debug, Clone)]
#[command(next_help_heading = "Output and effort")]
pub(crate) struct Flags {
    /// Print the answer as one JSON object, which is also its certificate
    #[arg(long, global = true)]
    pub json: bool,
    /// Also write the answer to FILE, in the form that its extension names; repeatable
    #[arg(long, global = true, value_name = "FILE")]
    pub out: Vec<PathBuf>,
    /// Print the verdict word alone, still checked
    #[arg(long, short, global = true, conflicts_with = "json")]
    pub quiet: bool,
    /// Leave out the answer, for a handout
    #[arg(long, global = true, conflicts_with_all = ["json", "quiet"])]
    pub question_only: bool,
    /// Give hints and not the answer: 1 the kind of argument, 2 its modulus or period, 3 its weights
    #[arg(long, global = true, value_name = "1|2|3", value_parser = clap::value_parser!(u8).range(1..=3))]
    #[arg(conflicts_with_all = ["json", "quiet", "question_only"])]
    pub hint: Option<u8>,
    /// Answer `unknown` after this long
    #[arg(long, global = true, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub time_limit: Duration,
    /// The seed of every random choice [default: 0, or a fresh one for a shuffle]
    #[arg(long, global = true)]
    pub seed: Option<u64>,
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Option<u16>,
}

impl Flags {
    /// The options of one solve.
    pub fn options(&self) -> Options {
        let options = Options::default()
            .time_limit(self.time_limit)
            .seed(self.seed.unwrap_or(0))
            .cancel_on(progress::interrupted())
            .on_progress(progress::listener());
        match self.threads {
            Some(threads) => options.threads(threads.into()),
            None => options,
        }
    }

    pub fn reveal(&self) -> Reveal {
        match self.hint {
            Some(level) => Reveal::Hints(level.into()),
            None if self.question_only => Reveal::Question,
            None => Reveal::Answer,
        }
    }
}

pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    match text.trim().parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        _ => Err("give a number of seconds, such as 60 or 0.5".to_owned()),
    }
}
