//! `impasse game`.

mod play;

use clap::builder::PossibleValuesParser;
use clap::{Args, Subcommand};
use impasse_read::InputError;
use impasse_read::Source;
use impasse_read::game::Format;

use super::question::{Command, Switches};
use super::{Files, Session, Status};
use crate::Error;
use crate::question::{Arena, GameQuestion, Text};

#[derive(Args)]
pub(super) struct Arguments {
    #[command(subcommand)]
    game: Game,
}

#[derive(Subcommand)]
enum Game {
    /// Open with an even number up to N, then multiply or divide by a prime
    Blackboard(OnNumbers),
    /// Juniper Green: open with an even number up to N, then play any multiple or divisor
    Juniper(OnNumbers),
    /// Pick a vertex of an undirected graph, then move along its edges
    Graph {
        /// A file in one of the formats of --format, CSV among them, or - for standard input
        file: String,
        #[command(flatten)]
        switches: GraphFlags,
    },
    /// Place a chess piece on a board, then move it
    Board {
        /// A size such as 8x8, rows joined by /, a file, or - for standard input
        board: String,
        /// knight, king, bishop, rook, queen or leaper:A,B
        #[arg(long, default_value = "knight")]
        piece: String,
        /// Squares to take off the board, such as a1,h8
        #[arg(long, value_name = "SQUARES")]
        remove: Option<String>,
        #[command(flatten)]
        switches: GameFlags,
    },
}

#[derive(Args)]
struct OnNumbers {
    /// The largest number, up to 10^18; for the blackboard, a letter asks for a theorem
    #[arg(allow_negative_numbers = true)]
    n: String,
    #[command(flatten)]
    switches: GameFlags,
}

#[derive(Args)]
pub(super) struct GraphFlags {
    /// Pass over the first line of an edge list, whatever it says
    #[arg(long)]
    header: bool,
    /// Read the file in this format [default: the one that it or its extension shows]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Format::words()))]
    format: Option<String>,
    #[command(flatten)]
    game: GameFlags,
}

/// What may be asked of any game.
#[derive(Args)]
struct GameFlags {
    /// List every winning opening
    #[arg(long, conflicts_with = "after")]
    openings: bool,
    /// Ask whether this one opening wins
    #[arg(long, value_name = "V", conflicts_with = "allow", allow_negative_numbers = true)]
    opening: Option<String>,
    /// Allow only these openings: a list such as a,b,c, or a file of them
    #[arg(long, value_name = "LIST")]
    allow: Option<String>,
    /// Who wins after these moves, such as 8,4,12, and by which moves
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,
    /// Use this method, not the cheapest that applies
    #[arg(long, value_parser = ["matching", "semiprime", "prime-graph"])]
    method: Option<String>,
    /// Play against the winning strategy, a move on each line of standard input
    #[arg(long, conflicts_with = "openings")]
    play: bool,
}

impl Command for Arguments {
    type Switches = GraphFlags;

    fn split(self, files: &Files) -> Result<(GameQuestion, GraphFlags), Error> {
        let no_graph = |game| GraphFlags { header: false, format: None, game };
        let (arena, switches) = match self.game {
            Game::Blackboard(OnNumbers { n, switches }) => (Arena::Blackboard(n.into()), no_graph(switches)),
            Game::Juniper(OnNumbers { n, switches }) => (Arena::Juniper(n.into()), no_graph(switches)),
            Game::Graph { file, switches } => {
                switches.game.allow_input(&file)?;
                (Arena::Graph { edges: files.read(&file)?, header: false, format: None }, switches)
            }
            Game::Board { board, piece, remove, switches } => {
                switches.allow_input(&board)?;
                let arena = Arena::Board {
                    board: files.text("the board", &board)?,
                    piece: Text::named("--piece", piece),
                    remove: remove.map(|squares| Text::named("--remove", squares)),
                };
                (arena, no_graph(switches))
            }
        };
        Ok((GameQuestion::new(arena), switches))
    }
}

impl GameFlags {
    /// Refuses to read both the game and the moves from standard input.
    fn allow_input(&self, argument: &str) -> Result<(), InputError> {
        if self.play && argument == "-" {
            return Err(InputError::new("--play reads your moves from standard input")
                .help("give the game in a file"));
        }
        Ok(())
    }
}

/// The openings of `--allow`. Names of vertices, such as example.org, may look like the name of a file.
fn allowed(list: &str, arena: &Arena, files: &Files) -> Result<Text, Error> {
    let names = Source::new("--allow", list);
    if files.is_named_by(list) && !arena.read()?.names_vertices(&names) {
        return files.read(list);
    }
    Ok(Text::of(names))
}

impl Switches for GraphFlags {
    type Question = GameQuestion;

    fn amend(&self, question: &mut GameQuestion, files: &Files) -> Result<(), Error> {
        match &mut question.arena {
            Arena::Graph { header, format, .. } => {
                *header |= self.header;
                format.clone_from(&self.format);
            }
            _ if self.header => return Err(InputError::new("--header is for a game on a graph").into()),
            _ if self.format.is_some() => {
                return Err(InputError::new("--format is for a game on a graph").into());
            }
            _ => {}
        }
        let flags = &self.game;
        question.allow = match &flags.allow {
            Some(list) => Some(allowed(list, &question.arena, files)?),
            None => flags.opening.as_ref().map(|opening| Text::named("--opening", opening)),
        };
        question.after = flags.after.as_ref().map(|moves| Text::named("--after", moves));
        question.openings = flags.openings;
        question.method.clone_from(&flags.method);
        Ok(())
    }

    fn require_single(&self) -> Result<(), InputError> {
        if self.game.play {
            return Err(
                InputError::new("--play needs a terminal").help("use --after for advice on a position")
            );
        }
        Ok(())
    }

    fn run(&self, question: GameQuestion, session: &Session) -> Result<Status, Error> {
        if !self.game.play {
            return session.ask(question);
        }
        let flags = &session.flags;
        if flags.json || flags.quiet || flags.question_only || flags.hint.is_some() || !flags.out.is_empty() {
            return Err(InputError::new("--play is a conversation, and has no other form of output")
                .help("for advice that a program can read, use --after with --json")
                .into());
        }
        let answer = crate::answer(question, &flags.options())?;
        play::against(&answer).unwrap_or_else(|| session.report(&answer))
    }
}
