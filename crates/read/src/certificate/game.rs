//! The `puzzle` of a game.

use impasse_puzzle::Board;
use impasse_puzzle::game::{Arena, Graph, Name, Numbers, Puzzle, Rule};
use impasse_puzzle::reach::Piece;
use serde::{Deserialize, Deserializer, de};

use crate::InputError;

pub(super) fn puzzle<'de, D: Deserializer<'de>>(keys: D) -> Result<Puzzle, D::Error> {
    Stated::deserialize(keys)?.try_into().map_err(de::Error::custom)
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Blackboard,
    Juniper,
    Graph,
    Board,
}

/// The keys of all four games.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stated {
    game: Kind,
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
            (Kind::Blackboard, Some(n), (None, None), (None, None)) => numbers(Rule::Blackboard, n)?,
            (Kind::Juniper, Some(n), (None, None), (None, None)) => numbers(Rule::Juniper, n)?,
            (Kind::Graph, None, (Some(vertices), Some(edges)), (None, None)) => {
                Arena::Graph(graph(vertices, &edges)?)
            }
            (Kind::Board, None, (None, None), (Some(board), Some(piece))) => Arena::Board(board, piece),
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
