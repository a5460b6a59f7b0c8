//! The vertices of a game, and the moves between them.

use rustc_hash::FxHashSet;

use super::{Graph, MAX_EDGES, MAX_VERTICES, Name, Numbers};
use crate::grid::Grid;
use crate::reach::Piece;
use crate::{Board, Cell, Invalid};

/// A number of a game on numbers, the index of a vertex of a graph, or the place of a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vertex(pub u64);

impl Vertex {
    /// Its place in a table of [`Arena::places`] entries.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<u32> for Vertex {
    #[inline]
    fn from(place: u32) -> Self {
        Self(place.into())
    }
}

/// Where a game is played.
#[derive(Debug, Clone)]
pub enum Arena {
    /// The blackboard game or Juniper Green.
    Numbers(Numbers),
    /// Any undirected graph.
    Graph(Graph),
    /// The cells of a board, joined by the moves of a piece. Visited cells do not block its way.
    Board(Board, Piece),
}

impl Arena {
    /// One more than the largest vertex, unless there are too many moves to list.
    pub fn places(&self) -> Result<u32, Invalid> {
        match self {
            Self::Numbers(numbers) if numbers.n > numbers.most_listed() => {
                Err(Invalid::past_limit("for a maximum matching, n", numbers.n, numbers.most_listed()))
            }
            Self::Numbers(numbers) => Ok(numbers.n as u32 + 1),
            Self::Graph(graph) => Ok(graph.names().len() as u32),
            Self::Board(board, _) => Ok(board.places() as u32),
        }
    }

    /// The number of vertices.
    pub fn size(&self) -> u64 {
        match self {
            Self::Numbers(numbers) => numbers.n,
            Self::Graph(graph) => graph.names().len() as u64,
            Self::Board(board, _) => board.area() as u64,
        }
    }

    /// The vertices in order; none if there are too many moves to list.
    pub fn vertices(&self) -> impl Iterator<Item = Vertex> + '_ {
        (0..self.places().unwrap_or(0)).map(Vertex::from).filter(move |vertex| match self {
            Self::Numbers(_) => vertex.0 > 0,
            Self::Graph(_) => true,
            Self::Board(board, _) => board.contains(board.cell_at(vertex.index())),
        })
    }

    /// The vertex with exactly this name.
    #[inline]
    pub fn find(&self, name: &Name) -> Option<Vertex> {
        match self {
            Self::Numbers(numbers) => name.number().filter(|at| (1..=numbers.n).contains(at)).map(Vertex),
            Self::Graph(graph) => graph.find(name).map(Vertex::from),
            Self::Board(board, _) => Some(Vertex(board.index(board.cell_named(&name.to_string())?)? as u64)),
        }
    }

    /// The name of a vertex of this arena.
    #[inline]
    pub fn name(&self, vertex: Vertex) -> Name {
        match self {
            Self::Numbers(_) => vertex.0.into(),
            Self::Graph(graph) => graph.names().get(vertex.index()).cloned().unwrap_or(vertex.0.into()),
            Self::Board(board, _) => board.name(board.cell_at(vertex.index())).as_str().into(),
        }
    }

    /// Visits every edge, in one direction; none if there are too many to list.
    #[inline]
    pub fn for_each_edge(&self, mut visit: impl FnMut(u32, u32)) {
        match self {
            Self::Numbers(_) if self.places().is_err() => {}
            Self::Numbers(numbers) => numbers.for_each_edge(visit),
            Self::Graph(graph) => graph.edges().iter().for_each(|&[one, other]| visit(one, other)),
            Self::Board(board, piece) => {
                board_edges(board, *piece).for_each(|[one, other]| visit(one, other))
            }
        }
    }

    /// The index of the first vertex of a walk that is not a neighbour of the one before it.
    pub(super) fn first_leap(&self, walk: &[Vertex]) -> Option<usize> {
        let mut steps = walk.iter().copied().zip(walk.iter().copied().skip(1));
        let leap = match self {
            _ if walk.len() < 2 => None,
            Self::Numbers(numbers) => steps.position(|(from, to)| !numbers.joins(from.0, to.0)),
            _ => {
                let mut unseen: FxHashSet<(Vertex, Vertex)> = steps.clone().collect();
                self.for_each_edge(|one, other| {
                    unseen.remove(&(one.into(), other.into()));
                    unseen.remove(&(other.into(), one.into()));
                });
                steps.position(|step| unseen.contains(&step))
            }
        };
        leap.map(|step| step + 1)
    }

    /// Refuses an arena that is empty or past a limit.
    pub fn validate(&self) -> Result<(), Invalid> {
        match self {
            Self::Numbers(numbers) => numbers.validate(),
            _ if self.size() == 0 => Err(Invalid::new("the game has no vertices")),
            Self::Graph(_) => Ok(()),
            Self::Board(board, _) if board.grid() != Grid::Square => board.require_squares(),
            Self::Board(board, _) if board.area() > MAX_VERTICES => {
                Err(Invalid::past_limit("the number of cells in a game", board.area(), MAX_VERTICES))
            }
            Self::Board(board, piece)
                if piece.slides() && board_edges(board, *piece).nth(MAX_EDGES).is_some() =>
            {
                Err(Invalid::new(format!("the number of moves is past the limit of {MAX_EDGES}"))
                    .help("take a smaller board"))
            }
            Self::Board(_, piece) => piece.validate(),
        }
    }
}

/// The moves that go forward in reading order, which are all the edges.
fn board_edges(board: &Board, piece: Piece) -> impl Iterator<Item = [u32; 2]> {
    let range = if piece.slides() { usize::MAX } else { 1 };
    piece.steps().into_iter().filter(|&step| step > (0, 0)).flat_map(move |(down, right)| {
        let next = move |cell: &Cell| cell.shifted(down, right).filter(|&next| board.contains(next));
        board.cells().flat_map(move |from| {
            let line = std::iter::successors(next(&from), next).take(range);
            line.filter_map(move |to| Some([board.index(from)? as u32, board.index(to)? as u32]))
        })
    })
}
