//! A walk on a graph is won by a maximum matching of the free places, or of those less the first one entered.

use impasse_algo::matching::Graph;
use impasse_check::play::unpaired;
use impasse_puzzle::play::{Pairing, Proof, Walk};

use super::Solver;

pub(super) fn find(solver: &Solver<'_>) -> Option<Proof> {
    let walk = Walk::of(solver.system, solver.puzzle?.position())?;
    let is_edge = |from: u32, to: u32| walk.edges.get(&from).is_some_and(|ends| ends.contains(&to));
    let steps = walk.edges.iter().flat_map(|(&from, ends)| ends.iter().map(move |&to| [from, to]));
    let edges: Vec<[u32; 2]> = steps.filter(|&[from, to]| from < to && is_edge(to, from)).collect();
    let graph = Graph::from_edges(walk.array.cells().count() as u32, edges.iter().copied());
    let matching = graph.maximum_matching(solver.budget).ok()?;
    let opened =
        walk.first.iter().filter_map(|&place| Some((Some(place), matching.pairs_missing(place)?.collect())));
    let pairings = [(None, matching.pairs().collect())].into_iter().chain(opened);
    let mut pairings = pairings.map(|(opening, pairs)| Pairing { opening, pairs });
    pairings.find(|pairing| unpaired(&walk, pairing).is_none()).map(Proof::Pairing)
}
