//! `impasse tables`.

use std::path::Path;

use impasse_algo::Budget;
use impasse_read::printable;
use impasse_solve::slide::{Unbuilt, build_large_tables};

use super::session::{print, remark};
use super::{Status, progress};
use crate::family::slide::cache::{Cache, Stored};
use crate::{Error, ErrorKind};

#[derive(clap::Args)]
#[command(after_help = "The tables are kept in IMPASSE_CACHE, or else in the platform's cache folder.")]
pub(super) struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Build the tables for 4x4 boards, unless they are there already
    Build {
        /// How many threads to use [default: one for each core]
        #[arg(long, value_parser = clap::value_parser!(u8).range(1..))]
        threads: Option<u8>,
    },
    /// Show the tables in the cache, and verify them
    List,
    /// Remove the tables from the cache
    Clear,
}

impl Arguments {
    pub fn run(self) -> Result<Status, Error> {
        let cache = Cache::locate()?;
        let budget =
            Budget::default().with_cancellation(progress::interrupted()).with_progress(progress::listener());
        match self.action {
            Action::Build { threads: Some(threads) } => {
                return build(&cache, &budget.with_threads(threads.into()));
            }
            Action::Build { threads: None } => return build(&cache, &budget),
            Action::List => list(&cache, &budget)?,
            Action::Clear => clear(&cache, &budget)?,
        }
        Ok(Status::ANSWERED)
    }
}

fn build(cache: &Cache, budget: &Budget) -> Result<Status, Error> {
    let built = cache.ensure(budget, || {
        build_large_tables(budget).map_err(|reason| match reason {
            Unbuilt::Stopped => Error::new(ErrorKind::Io, "the build was interrupted"),
            Unbuilt::NoMemory => Error::new(ErrorKind::Io, "there is not enough memory to build the tables"),
        })
    });
    if built.is_err() && budget.check().is_err() {
        remark("The build was interrupted, and nothing was kept.");
        return Ok(Status::UNKNOWN);
    }
    let lead = if built? { "Built" } else { "Already built" };
    print(format_args!("{lead}: {}\n", shown(&cache.path())))?;
    Ok(Status::ANSWERED)
}

fn list(cache: &Cache, budget: &Budget) -> Result<(), Error> {
    let folder = shown(&cache.folder);
    let files = cache.files().map_err(|error| Error::io(format_args!("read {folder}"), &error))?;
    if files.is_empty() {
        return print(format_args!("There are no tables in {folder}; `impasse tables build` makes them.\n"));
    }
    files.iter().try_for_each(|(path, bytes)| {
        let state = match (*path == cache.path()).then(|| cache.open(budget.threads())) {
            Some(Stored::Sound(_)) => "7-8 tables for 4x4 boards, checksum verified".to_owned(),
            Some(Stored::Unusable(fault)) => format!("{fault}; `impasse tables build` replaces it"),
            _ => "not used: unfinished, or of another version".to_owned(),
        };
        print(format_args!("{}  {}  {state}\n", shown(path), megabytes(*bytes)))
    })
}

fn clear(cache: &Cache, budget: &Budget) -> Result<(), Error> {
    let folder = shown(&cache.folder);
    let removed = cache.clear(budget).map_err(|error| Error::io(format_args!("clear {folder}"), &error))?;
    if removed.is_empty() {
        return print(format_args!("There are no tables in {folder}.\n"));
    }
    removed.iter().try_for_each(|(path, bytes)| {
        print(format_args!("Removed {} ({}).\n", shown(path), megabytes(*bytes)))
    })
}

fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}

fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(1_000_000))
}
