//! The question of the `game` family.

use impasse_read::game::read_number;
use serde::{Deserialize, Serialize};

use super::{Text, apart};
use crate::{Answer, Error, Game, Options};

/// Who wins, when each player in turn moves to a neighbour that has not been visited?
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GameQuestion {
    /// Where it is played.
    pub arena: Arena,
    /// The only openings that are allowed, such as `a,b,c`.
    pub allow: Option<Text>,
    /// The moves so far, such as `8,4,12`. The answer then has the winning moves.
    pub after: Option<Text>,
    /// Whether to list every winning opening.
    #[serde(default)]
    pub openings: bool,
    /// `matching`, `semiprime` or `prime-graph`, in place of the cheapest that applies.
    pub method: Option<String>,
}

/// Where a game is played. In JSON it is an object of one key, such as `{"blackboard": 12}`.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
#[non_exhaustive]
pub enum Arena {
    /// Open with an even number up to this, then multiply or divide by a prime.
    Blackboard(Text),
    /// Open with an even number up to this, then play any multiple or divisor.
    Juniper(Text),
    /// An undirected graph.
    Graph {
        /// An edge list, a matrix, GraphML, GML, DOT or another format that `impasse game graph` reads.
        edges: Text,
        /// Whether to pass over the first line of an edge list, whatever it says.
        #[serde(default)]
        header: bool,
        /// The format, such as `edge-list` or `metis`. With none, the text or its name must show it.
        format: Option<String>,
    },
    /// The moves of a chess piece.
    Board {
        /// A size or a drawing.
        board: Text,
        /// `knight`, `king`, `bishop`, `rook`, `queen` or `leaper:A,B`.
        piece: Text,
        /// Squares to take off the board, such as `a1,h8`.
        remove: Option<Text>,
    },
}

impl Arena {
    pub(crate) fn read(&self) -> Result<Game, Error> {
        match self {
            Self::Blackboard(n) => Game::blackboard(read_number(&n.source("N"))?),
            Self::Juniper(n) => Game::juniper(read_number(&n.source("N"))?),
            Self::Graph { edges, header, format } => {
                let format = format.as_deref().map(str::parse).transpose()?;
                Game::read_graph(&edges.source("the graph"), format, *header)
            }
            Self::Board { board, piece, remove } => {
                let remove = remove.as_ref().map(|squares| squares.source("the squares to remove"));
                Game::read_board(&board.source("the board"), remove.as_deref(), &piece.source("the piece"))
            }
        }
    }
}

impl GameQuestion {
    /// Who wins here, from the start?
    pub fn new(arena: Arena) -> Self {
        Self { arena, allow: None, after: None, openings: false, method: None }
    }

    /// It takes the question, so that the text of a large graph is freed before the solving.
    fn read(self) -> Result<Game, Error> {
        apart(("openings", self.openings), &[("after", self.after.is_some())])?;
        let mut game = self.arena.read()?;
        if let Some(openings) = &self.allow {
            game = game.read_allowed(&openings.source("the openings"))?;
        }
        if let Some(moves) = &self.after {
            game = game.read_after(&moves.source("the moves"))?;
        }
        if let Some(method) = &self.method {
            game = game.method(method)?;
        }
        Ok(if self.openings { game.openings() } else { game })
    }

    pub(super) fn answer(self, options: &Options) -> Result<Answer, Error> {
        self.read()?.solve(options)
    }
}
