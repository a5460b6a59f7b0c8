//! `impasse check`: verify a certificate.

use std::path::PathBuf;

use clap::Args;
use impasse_puzzle::Certificate;
use impasse_puzzle::theorem::Conclusion;
use impasse_read::InputError;
use impasse_show::{Medium, Reveal, render};

use super::at::{self, Given};
use super::out::OutFile;
use super::session::{ink, print, print_with};
use super::{Status, input};
use crate::output::Form;
use crate::reply::Shown;
use crate::{Error, Reply, Verdict};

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
    /// Read a theorem at a value of a letter (n=6), or over a range (n=1..30); give one for each letter
    #[arg(long, value_name = "LETTER=VALUES")]
    at: Vec<String>,
    /// With --at, print a line of CSV for each choice of values, as ranges do anyway
    #[arg(long, requires = "at", conflicts_with_all = ["explain", "quiet", "out"])]
    csv: bool,
    /// Print the checked certificate; with --at, that of the one instance
    #[arg(long, conflicts_with_all = ["explain", "quiet", "csv"])]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<Status, Error> {
        let given: Vec<Given> =
            self.at.iter().map(|argument| Given::read(argument)).collect::<Result<_, _>>()?;
        let reply = Reply::check_source(&input::read(&self.file)?)?;
        if given.is_empty() {
            return self.report(reply.shown());
        }
        let Reply::Theorem(theorem) = reply else {
            return Err(InputError::new("--at reads a theorem, and this certificate has no letters").into());
        };
        let single = if self.csv { None } else { at::single(&given) };
        match single {
            Some(values) if self.json || self.explain || !self.out.is_empty() => {
                self.report(&theorem.at(&values)?)
            }
            Some(values) => {
                let verdict = theorem.verdict_at(&values)?;
                if self.quiet {
                    print(format_args!("{verdict}\n"))?;
                } else {
                    let at = impasse_show::words::list(
                        values.iter().map(|(letter, value)| format!("{letter} = {value}")),
                        "and",
                    );
                    let lines = [theorem.statement(), format!("At {at}: {verdict}.")]
                        .map(impasse_show::Block::Paragraph);
                    print(format_args!("{}\nChecked: the whole theorem.\n", render::prose(&lines)))?;
                }
                Ok(if verdict == Verdict::Unknown { Status::UNKNOWN } else { Status::ANSWERED })
            }
            None if self.json || self.explain || self.quiet || !self.out.is_empty() => {
                Err(InputError::new("a range gives a table, which has no other form than CSV")
                    .help("give each letter one value")
                    .into())
            }
            None => at::table(&theorem, &given),
        }
    }

    fn report(&self, checked: &dyn Shown) -> Result<Status, Error> {
        let is_tiling = matches!(checked.instance(), Some(Certificate::Tile(_)));
        let files: Vec<OutFile> = self
            .out
            .iter()
            .map(|path| OutFile::new(path, is_tiling, Reveal::Answer))
            .collect::<Result<_, _>>()?;
        files.iter().try_for_each(|file| file.write(checked, Reveal::Answer))?;
        if self.json {
            print_with(|out| Form::Json.write(checked, Reveal::Answer, out))?;
        } else if self.quiet {
            print(format_args!("{}\n", checked.conclusion()))?;
        } else {
            let [question, explanation] =
                [Reveal::Question, Reveal::Answer].map(|reveal| checked.explain(reveal, Medium::Terminal));
            print(render::receipt(&question, &explanation, self.explain, ink()))?;
        }
        let is_open = match checked.instance() {
            Some(_) => checked.conclusion() == Conclusion::All(Verdict::Unknown),
            None => !checked.is_complete(),
        };
        Ok(if is_open { Status::UNKNOWN } else { Status::ANSWERED })
    }
}
