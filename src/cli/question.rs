//! A question of any family as its command line states it, whether typed, built in, swept or posted.

use clap::{Args, Parser, Subcommand};
use impasse_puzzle::InputError;

use super::{Flags, Session, Shelf, Status, game, moves, reach, slide, tile, wreath};
use crate::{Answer, Error};

#[derive(Subcommand)]
pub(super) enum Question {
    /// Tile a board with dominoes or any polyominoes
    Tile(Solving<tile::Arguments>),
    /// Move a chess piece from one square to another
    Reach(Solving<reach::Arguments>),
    /// Solve a sliding puzzle, such as the fifteen puzzle
    Slide(Solving<slide::Arguments>),
    /// Solve a move puzzle described in a .puzzle file
    Moves(Solving<moves::Arguments>),
    /// Find who wins a game of moving to an unvisited neighbour
    Game(Solving<game::Arguments>),
    /// Colour the edges of a complete graph with no triangle in three colours
    Wreath(Solving<wreath::Arguments>),
}

/// A family's own arguments, with the flags that every solving command takes.
#[derive(Args)]
pub(super) struct Solving<A: Args> {
    #[command(flatten)]
    arguments: A,
    #[command(flatten)]
    flags: Flags,
}

/// The arguments of a solving command.
pub(super) trait Ask {
    /// Whether its questions are tilings, which more forms of `--out` can hold.
    fn is_tiling(&self) -> bool {
        false
    }

    /// Answers the one question that the arguments state. It prints nothing, and reads files only
    /// through the session. Arguments that state no single question (a batch, a game to play) are
    /// an error here, and are handled in [`Ask::run`].
    fn ask(&self, session: &Session) -> Result<Answer, Error>;

    /// Does all that the command line asks.
    fn run(&self, session: &Session) -> Result<Status, Error> {
        session.report(&self.ask(session)?)
    }
}

impl<A: Args + Ask + 'static> Solving<A> {
    fn open(self, shelf: Shelf) -> Result<(Box<dyn Ask>, Session), Error> {
        let session = Session::new(self.flags, self.arguments.is_tiling(), shelf)?;
        Ok((Box::new(self.arguments), session))
    }
}

/// A command line that can only be a question.
#[derive(Parser)]
#[command(name = "impasse", no_binary_name = true, disable_help_subcommand = true)]
struct Line {
    #[command(subcommand)]
    question: Question,
}

impl Question {
    /// Reads the words that would follow `impasse`.
    pub fn parse(words: &[String]) -> Result<Self, InputError> {
        Line::try_parse_from(words).map(|line| line.question).map_err(|error| {
            let text = error.to_string();
            let Some(cause) = text.strip_prefix("error: ") else {
                return InputError::new("this asks no question")
                    .help("give one, such as: tile 8x8 --remove a1,h8");
            };
            let cause = cause.split("\n\n").next().unwrap_or_default();
            InputError::new(cause.split_whitespace().collect::<Vec<_>>().join(" "))
        })
    }

    /// Its arguments, and the session to ask them in.
    pub fn open(self, shelf: Shelf) -> Result<(Box<dyn Ask>, Session), Error> {
        match self {
            Self::Tile(command) => command.open(shelf),
            Self::Reach(command) => command.open(shelf),
            Self::Slide(command) => command.open(shelf),
            Self::Moves(command) => command.open(shelf),
            Self::Game(command) => command.open(shelf),
            Self::Wreath(command) => command.open(shelf),
        }
    }

    /// Does all that the command line asks.
    pub fn run(self, shelf: Shelf) -> Result<Status, Error> {
        let (arguments, session) = self.open(shelf)?;
        arguments.run(&session).or_else(|error| session.criticise(error))
    }
}

/// The command that asks these words, quoted for a POSIX shell.
pub(super) fn command_line(words: &[String]) -> String {
    let quoted = |word: &String| {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_.,:=/+".contains(letter);
        if !word.is_empty() && word.chars().all(is_plain) {
            format!(" {word}")
        } else {
            format!(" '{}'", word.replace('\'', r"'\''"))
        }
    };
    "impasse".to_owned() + &words.iter().map(quoted).collect::<String>()
}
