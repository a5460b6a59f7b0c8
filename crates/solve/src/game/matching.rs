//! The winner of any game whose moves can be listed, from one maximum matching.
//!
//! Among the unvisited vertices, a move wins exactly if some maximum matching misses it. Its player
//! then answers each vertex with its partner; an unmatched reply would end an augmenting path. The
//! Gallai-Edmonds decomposition gives all such moves at once, and the barrier that proves it.

use impasse_algo::Budget;
use impasse_algo::matching::{Class, Graph};
use impasse_puzzle::game::{Arena, Kind, Name, Position, Proof, Vertex};

use super::Strategy;

pub(super) fn strategy(arena: &Arena, position: &Position<'_>, budget: &Budget) -> Result<Strategy, String> {
    let places = arena.places().map_err(|_| "the game has too many moves to list")?;
    let matching = unvisited_graph(arena, position, places).maximum_matching(budget);
    let matching = matching.map_err(|_| "the time ran out")?;
    let class = |vertex: Vertex| matching.class(vertex.0 as u32);
    let name_pair = |pair: [u32; 2]| -> [Name; 2] { pair.map(|end| arena.name(end.into())) };

    let mut moves = position.moves();
    let opening = moves.iter().copied().find(|&vertex| class(vertex) == Class::Missable);
    let mut pairs = Vec::with_capacity(matching.size());
    match opening.and_then(|opening| matching.pairs_missing(opening.0 as u32)) {
        Some(missing) => {
            pairs.extend(missing.map(name_pair));
            moves.retain(|&vertex| class(vertex) == Class::Missable);
        }
        None => pairs.extend(matching.pairs().map(name_pair)),
    }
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
