//! `impasse wreath`.

mod survey;

use clap::builder::PossibleValuesParser;
use impasse_read::InputError;

use super::question::{Command, Switches};
use super::{Files, Session, Status};
use crate::question::WreathQuestion;
use crate::{Error, Wreath};

#[derive(clap::Args)]
#[command(after_help = "Try: impasse wreath 9 --counts 17,10,3,2,2,2")]
pub(super) struct Arguments {
    /// The number of vertices, or a letter for a theorem
    #[arg(allow_negative_numbers = true)]
    n: String,
    #[command(flatten)]
    switches: WreathFlags,
}

#[derive(clap::Args)]
pub(super) struct WreathFlags {
    /// How many edges get each colour, such as 12,12,12, or a file [default: three equal counts]
    #[arg(long, allow_hyphen_values = true)]
    counts: Option<String>,
    /// Use K colours, with counts as equal as can be
    #[arg(long, alias = "colors", value_name = "K", conflicts_with = "counts")]
    colours: Option<u64>,
    /// Colour in this way alone [default: construct, and then every other kind of split]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Wreath::METHODS.map(|(name, _)| name)))]
    method: Option<String>,
    /// List every impossible sequence of K positive counts; with --json, a certificate a line
    #[arg(long, value_name = "K", conflicts_with_all = ["counts", "colours", "method", "verify"])]
    survey: Option<u64>,
    /// Test your own colouring in FILE, or on standard input for -
    #[arg(long, value_name = "FILE", conflicts_with = "method")]
    verify: Option<String>,
}

impl Command for Arguments {
    type Switches = WreathFlags;

    fn split(self, _: &Files) -> Result<(WreathQuestion, WreathFlags), Error> {
        Ok((WreathQuestion::new(self.n), self.switches))
    }
}

impl Switches for WreathFlags {
    type Question = WreathQuestion;

    fn amend(&self, question: &mut WreathQuestion, files: &Files) -> Result<(), Error> {
        if let Some(counts) = &self.counts {
            question.counts = Some(files.text("--counts", counts)?);
        }
        question.colours = self.colours;
        question.method.clone_from(&self.method);
        question.verify = self.verify.as_ref().map(|file| files.read(file)).transpose()?;
        Ok(())
    }

    fn require_single(&self) -> Result<(), InputError> {
        if self.survey.is_some() {
            return Err(InputError::new("a survey is not one question").help("give --counts"));
        }
        Ok(())
    }

    fn run(&self, question: WreathQuestion, session: &Session) -> Result<Status, Error> {
        match self.survey {
            Some(_) if question.counts.is_some() => {
                Err(InputError::new("--survey cannot go with counts").into())
            }
            Some(colours) => survey::run(question.vertices()?, colours, session),
            None => session.ask(question),
        }
    }
}
