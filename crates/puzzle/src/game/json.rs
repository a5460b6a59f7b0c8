//! The JSON form of a game.

use serde::de::IgnoredAny;
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use super::{Arena, Graph, Name, Numbers, Puzzle, Rule};
use crate::reach::Piece;
use crate::{Board, InputError};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Game {
    Blackboard,
    Juniper,
    Graph,
    Board,
}

/// The keys of all four games.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stated {
    #[serde(default, rename = "family")]
    _family: IgnoredAny,
    game: Game,
    n: Option<Name>,
    vertices: Option<Vec<Name>>,
    edges: Option<Vec<[Name; 2]>>,
    board: Option<Board>,
    piece: Option<Piece>,
    allowed: Option<Vec<Name>>,
    #[serde(default)]
    after: Vec<Name>,
}

impl TryFrom<Stated> for Puzzle {
    type Error = InputError;

    fn try_from(stated: Stated) -> Result<Self, InputError> {
        let Stated { game, n, vertices, edges, board, piece, allowed, after, .. } = stated;
        let numbers = |rule, n: Name| match n.number() {
            Some(n) => Ok(Arena::Numbers(Numbers { rule, n })),
            None => Err(InputError::new(format!("n is `{n}`, not a number in decimal digits up to 10^18"))),
        };
        let arena = match (game, n, (vertices, edges), (board, piece)) {
            (Game::Blackboard, Some(n), (None, None), (None, None)) => numbers(Rule::Blackboard, n)?,
            (Game::Juniper, Some(n), (None, None), (None, None)) => numbers(Rule::Juniper, n)?,
            (Game::Graph, None, (Some(vertices), Some(edges)), (None, None)) => {
                Arena::Graph(graph(vertices, &edges)?)
            }
            (Game::Board, None, (None, None), (Some(board), Some(piece))) => Arena::Board(board, piece),
            _ => {
                return Err(InputError::new(
                    "a game has `n` if it is on numbers, `vertices` and `edges` if on a graph, \
                     or `board` and `piece` if on a board, and none of the others",
                ));
            }
        };
        Ok(Self { arena, allowed, after })
    }
}

fn graph(vertices: Vec<Name>, edges: &[[Name; 2]]) -> Result<Graph, InputError> {
    let mut graph = Graph::default();
    for name in vertices {
        if graph.find(&name).is_some() {
            return Err(InputError::new(format!("`{name}` is in `vertices` twice")));
        }
        graph.vertex(name)?;
    }
    for [one, other] in edges {
        let find = |name| {
            graph
                .find(name)
                .ok_or_else(|| InputError::new(format!("`{name}` is in an edge but not in `vertices`")))
        };
        graph.join(find(one)?, find(other)?)?;
    }
    Ok(graph)
}

/// The edges of a graph, by the names of their ends.
struct NamedEdges<'a>(&'a Graph);

impl Serialize for NamedEdges<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(graph) = self;
        serializer
            .collect_seq(graph.edges().iter().map(|edge| edge.map(|end| graph.names().get(end as usize))))
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_map(None)?;
        match &self.arena {
            Arena::Numbers(Numbers { rule, n }) => {
                let game = if *rule == Rule::Blackboard { Game::Blackboard } else { Game::Juniper };
                keys.serialize_entry("game", &game)?;
                keys.serialize_entry("n", &Name::from(*n))?;
            }
            Arena::Graph(graph) => {
                keys.serialize_entry("game", &Game::Graph)?;
                keys.serialize_entry("vertices", graph.names())?;
                keys.serialize_entry("edges", &NamedEdges(graph))?;
            }
            Arena::Board(board, piece) => {
                keys.serialize_entry("game", &Game::Board)?;
                keys.serialize_entry("board", board)?;
                keys.serialize_entry("piece", piece)?;
            }
        }
        if let Some(allowed) = &self.allowed {
            keys.serialize_entry("allowed", allowed)?;
        }
        if !self.after.is_empty() {
            keys.serialize_entry("after", &self.after)?;
        }
        keys.end()
    }
}
