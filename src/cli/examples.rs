//! `impasse examples`: the classics that are built in.

use impasse_read::InputError;
use impasse_read::nearest;

use super::Status;
use super::question::run_with_flags;
use super::session::print;
use crate::Error;
use crate::classics::{Classic, classics};
use crate::playground::command_line;

fn named(name: &str) -> Result<Classic, InputError> {
    classics().into_iter().find(|classic| classic.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let help = match nearest(name, classics().iter().map(|classic| classic.name)) {
            Some(near) => format!("did you mean {near}?"),
            None => "`impasse examples` lists them".to_owned(),
        };
        InputError::new(format!("there is no example named {name}")).help(help)
    })
}

#[derive(clap::Args)]
#[command(after_help = "Try: impasse examples mutilated-chessboard --hint 1")]
pub(super) struct Arguments {
    /// The example to run [default: list them all]
    name: Option<String>,
    /// Print its file, or else its command, and do not run it
    #[arg(long, requires = "name", conflicts_with = "flags")]
    print: bool,
    /// More flags for its command, such as --out proof.svg
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    flags: Vec<String>,
}

impl Arguments {
    pub fn run(self) -> Result<Status, Error> {
        let Some(name) = &self.name else { return list() };
        let classic = named(name)?;
        if !self.print {
            return run_with_flags(classic.question, &self.flags);
        }
        match classic.file {
            Some((_, text)) => print(text)?,
            None => print(command_line(&classic.words) + "\n")?,
        }
        Ok(Status::ANSWERED)
    }
}

fn list() -> Result<Status, Error> {
    let classics = classics();
    let width = classics.iter().map(|classic| classic.name.len()).max().unwrap_or(0);
    let line =
        |classic: &Classic| format!("{:width$}  {:6}  {}\n", classic.name, classic.words[0], classic.about);
    let lines: String = classics.iter().map(line).collect();
    print(format_args!(
        "{lines}\n`impasse examples NAME` runs one, and --print shows its file or its command.\n"
    ))?;
    Ok(Status::ANSWERED)
}
