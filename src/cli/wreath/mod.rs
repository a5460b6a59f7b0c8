//! `impasse wreath`.

mod survey;

use clap::builder::PossibleValuesParser;
use impasse_puzzle::InputError;
use impasse_read::Source;
use impasse_read::wreath::{Table, read_counts, read_number};
use impasse_show::render;

use super::session::{ink, print};
use super::{Ask, Session, Status};
use crate::{Answer, Error, Wreath};

#[derive(clap::Args)]
#[command(after_help = "Try: impasse wreath 9 --counts 17,10,3,2,2,2")]
pub(super) struct Arguments {
    /// The number of vertices
    #[arg(allow_negative_numbers = true)]
    n: String,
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

impl Arguments {
    fn vertices(&self) -> Result<u64, InputError> {
        let source = Source::new("N", &self.n);
        read_number(&source, source.text().trim(), "the number of vertices")
    }

    fn question(&self, session: &Session) -> Result<Wreath, Error> {
        let mut wreath = Wreath::new(self.vertices()?)?;
        if let Some(counts) = &self.counts {
            wreath = wreath.counts(read_counts(&session.source("--counts", counts)?)?)?;
        }
        let wreath = self.colours.into_iter().try_fold(wreath, Wreath::colours)?;
        self.method.iter().try_fold(wreath, |wreath, name| wreath.method(name))
    }

    /// The question, and the colouring in `file`.
    fn submitted(&self, file: &str, session: &Session) -> Result<(Wreath, Table), Error> {
        let wreath = self.question(session)?;
        let table = wreath.read(&session.file(file)?)?;
        Ok((wreath, table))
    }
}

impl Ask for Arguments {
    fn ask(&self, session: &Session) -> Result<Answer, Error> {
        if self.survey.is_some() {
            return Err(InputError::new("a survey is not one question").help("give --counts").into());
        }
        let Some(file) = &self.verify else { return self.question(session)?.solve(&session.options()) };
        let (wreath, table) = self.submitted(file, session)?;
        Ok(wreath.test(table)?)
    }

    fn run(&self, session: &Session) -> Result<Status, Error> {
        if let Some(colours) = self.survey {
            return survey::run(self.vertices()?, colours, session);
        }
        let Some(file) = &self.verify else { return session.report(&self.ask(session)?) };
        let (wreath, table) = self.submitted(file, session)?;
        match wreath.test(table) {
            Ok(answer) => session.report(&answer),
            Err(flaw) => {
                if let Some(scene) =
                    flaw.picture.as_ref().filter(|_| !session.flags.json && !session.flags.quiet)
                {
                    print(format_args!(
                        "A triangle in three colours:\n\n{}\n",
                        render::picture(scene, ink())
                    ))?;
                }
                Err(flaw.into())
            }
        }
    }
}
