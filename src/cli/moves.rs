//! `impasse moves`.

use clap::Args;
use impasse_read::InputError;
use impasse_show::{Block, Scene, render};

use super::question::{Command, Switches};
use super::{Files, Session, Status, session};
use crate::Error;
use crate::question::MovesQuestion;

/// Prose, and a picture that may be empty.
type Report = (Vec<Block>, Scene);

#[derive(Args)]
pub(super) struct Arguments {
    /// A .puzzle file, or - for standard input
    puzzle: String,
    #[command(flatten)]
    switches: MovesFlags,
}

#[derive(Args)]
pub(super) struct MovesFlags {
    /// Give a `param` of the puzzle another value; repeatable
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting, value_delimiter = ',')]
    set: Vec<(String, i64)>,
    /// Find a solution with the fewest moves
    #[arg(long)]
    shortest: bool,
    /// List the independent invariants and the classes that they make; no goal is needed
    #[arg(long, conflicts_with_all = ["shortest", "formula", "out", "quiet", "hint", "question_only"])]
    invariants: bool,
    /// Test your own invariant, such as '(red - green) mod 3'; exit 1 unless it proves the goal impossible
    #[arg(long = "try", value_name = "FORMULA", allow_hyphen_values = true, conflicts_with = "shortest")]
    formula: Option<String>,
}

fn setting(text: &str) -> Result<(String, i64), String> {
    let parts = text
        .split_once('=')
        .and_then(|(name, value)| Some((name.trim().to_owned(), value.trim().parse().ok()?)));
    parts.ok_or_else(|| "give a name and a whole number, such as n=7".to_owned())
}

impl Command for Arguments {
    type Switches = MovesFlags;

    fn split(self, files: &Files) -> Result<(MovesQuestion, MovesFlags), Error> {
        // One word is never a whole puzzle, so it is the name of a file, which may be missing.
        let is_path = !self.puzzle.contains(char::is_whitespace) && !self.puzzle.is_empty();
        let text =
            if is_path { files.read(&self.puzzle)? } else { files.text("the puzzle", &self.puzzle)? };
        Ok((MovesQuestion::new(text), self.switches))
    }
}

fn prose((blocks, scene): &Report) -> String {
    let picture = render::picture(scene, session::ink());
    if picture.is_empty() { render::prose(blocks) } else { format!("{}\n{picture}", render::prose(blocks)) }
}

impl Switches for MovesFlags {
    type Question = MovesQuestion;

    fn amend(&self, question: &mut MovesQuestion, _: &Files) -> Result<(), Error> {
        question.set.extend(self.set.iter().cloned());
        question.shortest |= self.shortest;
        question.attempt.clone_from(&self.formula);
        Ok(())
    }

    fn require_single(&self) -> Result<(), InputError> {
        if self.invariants {
            return Err(InputError::new("--invariants does not ask for a verdict"));
        }
        Ok(())
    }

    fn run(&self, question: MovesQuestion, session: &Session) -> Result<Status, Error> {
        if self.invariants {
            let Some((json, report)) = question.read()?.invariants(&session.flags.options())? else {
                session::remark("The invariants could not be listed within the limits of time and size.");
                return Ok(Status::UNKNOWN);
            };
            let checked = "\nChecked: that no move changes any of them.\n";
            session::print(if session.flags.json { json + "\n" } else { prose(&report) + checked })?;
            return Ok(Status::ANSWERED);
        }
        session.ask(question)
    }
}
