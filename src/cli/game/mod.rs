//! `impasse game`.

mod play;

use clap::{Args, Subcommand};
use impasse_puzzle::InputError;
use impasse_read::Source;
use impasse_read::game::read_number;

use super::{Ask, Session, Status};
use crate::{Answer, Error, Game};

#[derive(Args)]
pub(super) struct Arguments {
    #[command(subcommand)]
    arena: Arena,
}

#[derive(Subcommand)]
enum Arena {
    /// Open with an even number up to N, then multiply or divide by a prime
    Blackboard(OnNumbers),
    /// Juniper Green: open with an even number up to N, then play any multiple or divisor
    Juniper(OnNumbers),
    /// Pick a vertex of an undirected graph, then move along its edges
    Graph {
        /// An edge list, CSV, TSV, DIMACS, Matrix Market or DOT file, or - for standard input
        file: String,
        /// Pass over the first line of an edge list, whatever it says
        #[arg(long)]
        header: bool,
        #[command(flatten)]
        question: Question,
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
        question: Question,
    },
}

#[derive(Args)]
struct OnNumbers {
    /// The largest number, up to 10^18
    #[arg(allow_negative_numbers = true)]
    n: String,
    #[command(flatten)]
    question: Question,
}

/// What may be asked of any game.
#[derive(Args)]
struct Question {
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

impl Arguments {
    fn question(&self) -> &Question {
        match &self.arena {
            Arena::Blackboard(OnNumbers { question, .. })
            | Arena::Juniper(OnNumbers { question, .. })
            | Arena::Graph { question, .. }
            | Arena::Board { question, .. } => question,
        }
    }

    fn game(&self, session: &Session) -> Result<Game, Error> {
        let n = |numbers: &OnNumbers| read_number(&Source::new("N", &numbers.n));
        let mut game = match &self.arena {
            Arena::Blackboard(numbers) => Game::blackboard(n(numbers)?)?,
            Arena::Juniper(numbers) => Game::juniper(n(numbers)?)?,
            Arena::Graph { file, header, .. } => Game::read_graph(&session.file(file)?, *header)?,
            Arena::Board { board, piece, remove, .. } => Game::read_board(
                &session.source("the board", board)?,
                remove.as_ref().map(|squares| Source::new("--remove", squares)).as_ref(),
                &Source::new("--piece", piece),
            )?,
        };
        let question = self.question();
        if let Some(opening) = &question.opening {
            game = game.read_allowed(&Source::new("--opening", opening))?;
        }
        if let Some(list) = &question.allow {
            // Names of vertices, such as example.org, may look like the name of a file.
            let names = Source::new("--allow", list);
            let are_names = game.names_vertices(&names);
            game = game.read_allowed(&if are_names { names } else { session.source("--allow", list)? })?;
        }
        if let Some(moves) = &question.after {
            game = game.read_after(&Source::new("--after", moves))?;
        }
        if let Some(method) = &question.method {
            game = game.method(method)?;
        }
        Ok(if question.openings { game.openings() } else { game })
    }

    /// Refuses what cannot go with a game in the terminal.
    fn allow_play(&self, session: &Session) -> Result<(), InputError> {
        let flags = &session.flags;
        if flags.json || flags.quiet || flags.question_only || flags.hint.is_some() || !flags.out.is_empty() {
            return Err(InputError::new("--play is a conversation, and has no other form of output")
                .help("for advice that a program can read, use --after with --json"));
        }
        if matches!(&self.arena, Arena::Graph { file: input, .. } | Arena::Board { board: input, .. } if input == "-")
        {
            return Err(InputError::new("--play reads your moves from standard input")
                .help("give the game in a file"));
        }
        Ok(())
    }
}

impl Ask for Arguments {
    fn ask(&self, session: &Session) -> Result<Answer, Error> {
        if self.question().play {
            return Err(InputError::new("--play needs a terminal")
                .help("use --after for advice on a position")
                .into());
        }
        self.game(session)?.solve(&session.options())
    }

    fn run(&self, session: &Session) -> Result<Status, Error> {
        if !self.question().play {
            return session.report(&self.ask(session)?);
        }
        self.allow_play(session)?;
        let answer = self.game(session)?.solve(&session.options())?;
        play::against(&answer).unwrap_or_else(|| session.report(&answer))
    }
}
