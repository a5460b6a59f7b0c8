//! From the words of a solving command to the library's [`Question`].

use clap::{Args, Parser, Subcommand};
use impasse_read::InputError;

use super::{Files, Flags, Session, Status, game, moves, reach, slide, tile, tour, wreath};
use crate::{Error, Question};

#[derive(Subcommand)]
pub(super) enum Solve {
    /// Tile a board or a box with any pieces: one size, every size, or the most that fit
    Tile(Solving<tile::Arguments>),
    /// Move a chess piece from one square to another
    Reach(Solving<reach::Arguments>),
    /// Take a chess piece to every square once
    Tour(Solving<tour::Arguments>),
    /// Solve a sliding puzzle, such as the fifteen puzzle
    Slide(Solving<slide::Arguments>),
    /// Answer a .puzzle file: a process, a game or an arrangement in a few lines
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

/// The arguments of a family's command.
pub(super) trait Command: Args {
    type Switches: Switches;

    /// The question that its positional arguments state, and its other flags.
    fn split(self, files: &Files) -> Result<(Asked<Self::Switches>, Self::Switches), Error>;
}

type Asked<S> = <S as Switches>::Question;

/// The flags of one family, which add to a question.
pub(super) trait Switches: Args {
    type Question: Into<Question>;
    /// Whether its questions are tilings, which more forms of `--out` can hold.
    const IS_TILING: bool = false;

    /// Adds what the flags say to a question.
    fn amend(&self, question: &mut Self::Question, files: &Files) -> Result<(), Error>;

    /// Refuses the flags that ask for no single answer, such as for a batch or a game to play.
    fn require_single(&self) -> Result<(), InputError> {
        Ok(())
    }

    /// Does all that the flags ask of the amended question.
    fn run(&self, question: Self::Question, session: &Session) -> Result<Status, Error> {
        session.ask(question)
    }
}

impl<C: Command> Solving<C> {
    fn run(self) -> Result<Status, Error> {
        let session = Session::new(self.flags, C::Switches::IS_TILING)?;
        let (question, switches) = self.arguments.split(&session.files)?;
        run(question, &switches, &session)
    }

    fn question(self, files: &Files) -> Result<(Question, Flags), Error> {
        let (mut question, switches) = self.arguments.split(files)?;
        switches.require_single()?;
        switches.amend(&mut question, files)?;
        Ok((question.into(), self.flags))
    }
}

fn run<S: Switches>(mut question: S::Question, switches: &S, session: &Session) -> Result<Status, Error> {
    switches.amend(&mut question, &session.files)?;
    switches.run(question, session).or_else(|error| session.criticise(error))
}

impl Solve {
    /// Does all that the command line asks.
    pub fn run(self) -> Result<Status, Error> {
        match self {
            Self::Tile(command) => command.run(),
            Self::Reach(command) => command.run(),
            Self::Tour(command) => command.run(),
            Self::Slide(command) => command.run(),
            Self::Moves(command) => command.run(),
            Self::Game(command) => command.run(),
            Self::Wreath(command) => command.run(),
        }
    }
}

/// Words that a user wrote, and that the shell did not hand to us as a command.
#[derive(Parser)]
#[command(name = "impasse", no_binary_name = true, disable_help_subcommand = true)]
struct Line {
    #[command(subcommand)]
    solve: Solve,
}

/// The same, where they are only flags.
#[derive(Parser)]
#[command(name = "impasse", no_binary_name = true)]
struct MoreFlags<S: Args> {
    #[command(flatten)]
    solving: Solving<S>,
}

fn parse<T: Parser>(words: &[String]) -> Result<T, InputError> {
    T::try_parse_from(words).map_err(|error| {
        let text = error.to_string();
        let Some(cause) = text.strip_prefix("error: ") else {
            return InputError::new("this asks no question")
                .help("give one, such as: tile 8x8 --remove a1,h8");
        };
        let cause = cause.split("\n\n").next().unwrap_or_default();
        InputError::new(cause.split_whitespace().collect::<Vec<_>>().join(" "))
    })
}

/// The one question in the words that would follow `impasse`, and their flags of output and effort.
pub(crate) fn read_words(words: &[String], files: &Files) -> Result<(Question, Flags), Error> {
    match parse::<Line>(words)?.solve {
        Solve::Tile(command) => command.question(files),
        Solve::Reach(command) => command.question(files),
        Solve::Tour(command) => command.question(files),
        Solve::Slide(command) => command.question(files),
        Solve::Moves(command) => command.question(files),
        Solve::Game(command) => command.question(files),
        Solve::Wreath(command) => command.question(files),
    }
}

/// Runs a question that is at hand, with any flags of its command.
pub(super) fn run_with_flags(question: Question, flags: &[String]) -> Result<Status, Error> {
    fn with<S: Switches>(question: S::Question, flags: &[String]) -> Result<Status, Error> {
        let Solving { arguments, flags } = parse::<MoreFlags<S>>(flags)?.solving;
        run(question, &arguments, &Session::new(flags, S::IS_TILING)?)
    }
    match question {
        Question::Tile(question) => with::<tile::TileFlags>(question, flags),
        Question::Reach(question) => with::<reach::ReachFlags>(question, flags),
        Question::Tour(question) => with::<tour::TourFlags>(question, flags),
        Question::Slide(question) => with::<slide::SlideFlags>(question, flags),
        Question::Moves(question) => with::<moves::MovesFlags>(question, flags),
        Question::Game(question) => with::<game::GraphFlags>(question, flags),
        Question::Wreath(question) => with::<wreath::WreathFlags>(question, flags),
    }
}
