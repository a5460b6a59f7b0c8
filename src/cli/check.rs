//! `impasse check`: verify a certificate.

use std::path::PathBuf;

use clap::Args;
use impasse_puzzle::Certificate;
use impasse_show::{Medium, Reveal, explain, render};

use super::out::OutFile;
use super::session::{ink, print};
use super::{Status, input};
use crate::answer::check_source;
use crate::{Error, Verdict};

#[derive(Args)]
pub(super) struct Arguments {
    /// The certificate, as --json printed it, or - for standard input
    file: PathBuf,
    /// Print the whole argument and its picture too
    #[arg(long)]
    explain: bool,
    /// Print the verdict word alone
    #[arg(long, short, conflicts_with = "explain")]
    quiet: bool,
    /// Also write the checked answer to FILE, in the form that its extension names; repeatable
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Result<Status, Error> {
        let answer = check_source(&input::read(&self.file)?)?;
        let is_tiling = matches!(answer.certificate(), Certificate::Tile(_));
        let files: Vec<OutFile> = self
            .out
            .iter()
            .map(|path| OutFile::new(path, is_tiling, Reveal::Answer))
            .collect::<Result<_, _>>()?;
        files.iter().try_for_each(|file| file.write(&answer, Reveal::Answer))?;
        if self.quiet {
            print(format_args!("{}\n", answer.verdict()))?;
        } else {
            let question = explain(answer.checked(), Reveal::Question, Medium::Terminal);
            let explanation = explain(answer.checked(), Reveal::Answer, Medium::Terminal);
            print(render::receipt(&question, &explanation, self.explain, ink()))?;
        }
        Ok(if answer.verdict() == Verdict::Unknown { Status::UNKNOWN } else { Status::ANSWERED })
    }
}
