//! The winner of any game whose moves can be listed, from one maximum matching.
//!
//! Among the unvisited vertices, a move wins exactly if some maximum matching misses it. Its player
//! then answers each vertex with its partner; an unmatched reply would end an augmenting path. The
//! Gallai-Edmonds decomposition gives all such moves at once, and the barrier that proves it.

use impasse_algo::matching::{Class, Graph, Matching};
use impasse_algo::{Budget, Stopped};
use impasse_puzzle::game::{Arena, Kind, Name, Numbers, Position, Proof, Rule, Vertex};

use super::Strategy;
use super::by_largest_prime::Order;

/// From here on, the blackboard's graph is too large for the cache in the order of its numbers.
const LARGE: u64 = 50_000;

/// A maximum matching of a graph whose places may be the game's vertices in another order.
struct Matched {
    matching: Matching,
    /// The vertex at each place, unless each is at its own.
    vertices: Option<Vec<u32>>,
}

impl Matched {
    fn of(arena: &Arena, position: &Position<'_>, places: u32, budget: &Budget) -> Result<Self, Stopped> {
        if let Arena::Numbers(Numbers { rule: Rule::Blackboard, n: n @ LARGE.. }) = *arena
            && position.played().is_empty()
        {
            let order = Order::up_to(n as u32);
            let matching = order.graph().maximum_matching(budget)?;
            return Ok(Self { matching, vertices: Some(order.numbers()) });
        }
        Ok(Self {
            matching: unvisited_graph(arena, position, places).maximum_matching(budget)?,
            vertices: None,
        })
    }

    fn vertex(&self, place: u32) -> u32 {
        self.vertices.as_ref().map_or(place, |vertices| vertices[place as usize])
    }

    /// The class of each vertex.
    fn classes(&self, places: u32) -> Vec<Class> {
        let mut classes = vec![Class::Covered; places as usize];
        (0..places).for_each(|place| classes[self.vertex(place) as usize] = self.matching.class(place));
        classes
    }

    /// For each vertex its mate if that is larger, and else 0, in a maximum matching without `missed`.
    fn larger_mates(self, places: u32, missed: Option<Vertex>) -> Vec<u32> {
        let mut mates = vec![0; places as usize];
        let record = |pair: [u32; 2]| {
            let [one, other] = pair.map(|place| self.vertex(place));
            mates[one.min(other) as usize] = one.max(other);
        };
        let missed =
            missed.and_then(|missed| (0..places).find(|&place| Vertex::from(self.vertex(place)) == missed));
        match missed.and_then(|place| self.matching.pairs_missing(place)) {
            Some(pairs) => pairs.for_each(record),
            None => self.matching.pairs().for_each(record),
        }
        mates
    }
}

pub(super) fn strategy(arena: &Arena, position: &Position<'_>, budget: &Budget) -> Result<Strategy, String> {
    let places = arena.places().map_err(|_| "the game has too many moves to list")?;
    let matched = Matched::of(arena, position, places, budget).map_err(|_| "the time ran out")?;
    let classes = matched.classes(places);
    let class = |vertex: Vertex| classes[vertex.index()];

    let mut moves = position.moves();
    let opening = moves.iter().copied().find(|&vertex| class(vertex) == Class::Missable);
    if opening.is_some() {
        moves.retain(|&vertex| class(vertex) == Class::Missable);
        moves.shrink_to_fit();
    }
    let size = matched.matching.size();
    let mates = (0..).zip(matched.larger_mates(places, opening)).filter(|&(_, mate)| mate != 0);
    let mut pairs: Vec<[Name; 2]> = Vec::with_capacity(size);
    pairs.extend(mates.map(|(vertex, mate)| [vertex, mate].map(|end| arena.name(end.into()))));
    let barrier = arena.vertices().filter(|&vertex| class(vertex) == Class::Barrier);
    let proof = Proof {
        kind: Kind::Pairing,
        opening: opening.map(|vertex| arena.name(vertex)),
        pairs,
        barrier: Some(barrier.map(|vertex| arena.name(vertex)).collect()),
    };
    Ok(Strategy { proof, moves, complete: true })
}

/// The graph of the game, with no edges at the vertices that have been played.
fn unvisited_graph(arena: &Arena, position: &Position<'_>, places: u32) -> Graph {
    if position.played().is_empty() {
        return Graph::from_listing(places, |edges| arena.for_each_edge(|one, other| edges.add(one, other)));
    }
    let mut visited = vec![false; places as usize];
    position.played().iter().for_each(|vertex| visited[vertex.index()] = true);
    Graph::from_listing(places, |edges| {
        arena.for_each_edge(|one, other| {
            if !visited[one as usize] && !visited[other as usize] {
                edges.add(one, other);
            }
        });
    })
}
