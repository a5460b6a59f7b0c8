//! `impasse moves`.

mod play;

use clap::Args;
use impasse_read::InputError;
use impasse_show::{Block, Scene, render};

use super::question::{Command, Switches};
use super::{Files, Session, Status, session};
use crate::Error;
use crate::question::{MovesQuestion, Text};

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
    /// Give a `param` of the puzzle another value, or make it a letter, as in 'n>=4'; repeatable
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting, value_delimiter = ',')]
    set: Vec<Setting>,
    /// Find a solution with the fewest moves
    #[arg(long)]
    shortest: bool,
    /// List the independent invariants and the classes that they make; no goal is needed
    #[arg(long, conflicts_with_all = ["shortest", "formula", "out", "quiet", "hint", "question_only"])]
    invariants: bool,
    /// Test your own invariant, such as '(red - green) mod 3'; or the losing positions of a game, such as 'x mod 4 = 0'; exit 1 unless it is a proof
    #[arg(long = "try", value_name = "FORMULA", allow_hyphen_values = true, conflicts_with = "shortest")]
    formula: Option<String>,
    /// Check your own arrangement: a number for each open cell, or a file; exit 1 with the first condition that it breaks
    #[arg(long, value_name = "NUMBERS", allow_hyphen_values = true, conflicts_with_all = ["invariants", "play"])]
    verify: Option<String>,
    /// List every winning move of a game
    #[arg(long, conflicts_with = "invariants")]
    openings: bool,
    /// Who wins a game after these moves, such as 'take 3; take 1'
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true, conflicts_with = "invariants")]
    after: Option<String>,
    /// Use this argument for a game, not the simplest that applies
    #[arg(long, value_parser = Vec::from_iter(impasse_solve::play::methods()), conflicts_with = "invariants")]
    method: Option<String>,
    /// Play a game against the winning strategy, a move on each line of standard input
    #[arg(long, conflicts_with_all = ["openings", "invariants", "json", "quiet", "question_only", "hint", "out"])]
    play: bool,
}

/// A parameter with its value, or with its least value if it becomes a letter.
#[derive(Clone)]
struct Setting {
    name: String,
    value: i64,
    is_letter: bool,
}

fn setting(text: &str) -> Result<Setting, String> {
    let setting = text.split_once('=').and_then(|(left, value)| {
        let name = left.strip_suffix('>').unwrap_or(left);
        Some(Setting {
            name: name.trim().to_owned(),
            value: value.trim().parse().ok()?,
            is_letter: name != left,
        })
    });
    setting.ok_or_else(|| "give a name and a whole number, such as n=7 or 'n>=4'".to_owned())
}

impl Command for Arguments {
    type Switches = MovesFlags;

    fn split(self, files: &Files) -> Result<(MovesQuestion, MovesFlags), Error> {
        if self.switches.play && self.puzzle == "-" {
            return Err(InputError::new("--play reads your moves from standard input")
                .help("give the game in a file")
                .into());
        }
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

    fn amend(&self, question: &mut MovesQuestion, files: &Files) -> Result<(), Error> {
        for Setting { name, value, is_letter } in &self.set {
            let (own, other) = if *is_letter {
                (&mut question.free, &mut question.set)
            } else {
                (&mut question.set, &mut question.free)
            };
            other.remove(name);
            own.insert(name.clone(), *value);
        }
        question.after = self.after.as_ref().map(|moves| Text::named("--after", moves));
        question.verify = files.of_flag("--verify", self.verify.as_deref())?;
        question.openings |= self.openings;
        question.method.clone_from(&self.method);
        question.shortest |= self.shortest;
        question.attempt.clone_from(&self.formula);
        Ok(())
    }

    fn require_single(&self) -> Result<(), InputError> {
        if self.invariants {
            return Err(InputError::new("--invariants does not ask for a verdict"));
        }
        if self.play {
            return Err(
                InputError::new("--play needs a terminal").help("use --after for advice on a position")
            );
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
        if self.play {
            return play::against(question, session);
        }
        session.ask(question)
    }
}
