//! `impasse completions` and `impasse man`, both made from the definition of the command line.

use std::path::PathBuf;

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::session::print_with;
use super::{Cli, Status};
use crate::Error;

#[derive(Args)]
pub(super) struct Completions {
    /// The shell that is to read the script
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<Status, Error> {
        // The generator panics on a failed write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "impasse", &mut script);
        print_with(|out| out.write_all(&script)).map(|()| Status::ANSWERED)
    }
}

#[derive(Args)]
pub(super) struct Man {
    /// Write a page for each command into this folder, instead of printing the main one
    #[arg(long, value_name = "FOLDER")]
    into: Option<PathBuf>,
}

impl Man {
    pub fn run(self) -> Result<Status, Error> {
        match self.into {
            Some(folder) => std::fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder))
                .map_err(|error| Error::io(format_args!("write to {}", folder.display()), &error))?,
            None => print_with(|out| clap_mangen::Man::new(Cli::command()).render(out))?,
        }
        Ok(Status::ANSWERED)
    }
}
