//! The matching against exhaustion on small graphs, and against its own barrier on large ones.

use std::time::Duration;

use super::*;

/// The size of a maximum matching within each set of vertices.
fn sizes_by_exhaustion(graph: &Graph) -> Vec<usize> {
    let mut sizes = vec![0; 1 << graph.vertices()];
    for set in 1..sizes.len() {
        let rest = set & (set - 1);
        let mates = graph.neighbours(set.trailing_zeros()).iter().filter(|&&mate| rest >> mate & 1 == 1);
        sizes[set] = mates.map(|mate| 1 + sizes[rest ^ 1 << mate]).fold(sizes[rest], usize::max);
    }
    sizes
}

/// The number of pairs, which must be edges with no vertex in common.
fn count_pairs(graph: &Graph, pairs: impl Iterator<Item = [u32; 2]>) -> usize {
    let mut used = vec![false; graph.vertices() as usize];
    let checked = pairs.inspect(|&[one, other]| {
        assert!(graph.neighbours(one).contains(&other));
        assert!(!used[one as usize] && !used[other as usize]);
        (used[one as usize], used[other as usize]) = (true, true);
    });
    checked.count()
}

/// Fails unless the matching meets the Tutte-Berge bound of its own barrier.
fn assert_maximum(graph: &Graph, matching: &Matching) {
    let mut seen: Vec<bool> = (0..graph.vertices()).map(|at| matching.class(at) == Class::Barrier).collect();
    let barrier = seen.iter().filter(|&&seen| seen).count();
    let mut odd = 0;
    for start in 0..graph.vertices() {
        let (mut stack, mut size) = (vec![start], 0);
        while let Some(vertex) = stack.pop() {
            if !std::mem::replace(&mut seen[vertex as usize], true) {
                size += 1;
                stack.extend(graph.neighbours(vertex));
            }
        }
        odd += size % 2;
    }
    assert_eq!(2 * count_pairs(graph, matching.pairs()) + odd, graph.vertices() as usize + barrier);
}

fn random_graph(random: &mut fastrand::Rng, vertices: u32) -> Graph {
    let edges = (0..random.u32(..3 * vertices)).map(|_| [random.u32(..vertices), random.u32(..vertices)]);
    Graph::from_edges(vertices, edges.collect::<Vec<_>>())
}

/// The matching as users get it, and as the search finds it with no greedy start.
fn both_ways(graph: &Graph) -> [Matching; 2] {
    let (budget, unmatched) = (Budget::default(), vec![NONE; graph.vertices() as usize]);
    [graph.maximum_matching(&budget), forest::complete(graph, unmatched, &mut budget.meter(""))]
        .map(Result::unwrap)
}

#[test]
fn sizes_and_missable_vertices_agree_with_exhaustion() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..4000 {
        let graph = random_graph(&mut random, 1 + round % 12);
        let sizes = sizes_by_exhaustion(&graph);
        let all = sizes.len() - 1;
        for matching in both_ways(&graph) {
            assert_eq!(count_pairs(&graph, matching.pairs()), sizes[all]);
            for vertex in 0..graph.vertices() {
                let pairs = matching.pairs_missing(vertex);
                assert_eq!(pairs.is_some(), sizes[all ^ 1 << vertex] == sizes[all]);
                if let Some(pairs) = pairs {
                    let others = pairs.filter(|pair| !pair.contains(&vertex));
                    assert_eq!(count_pairs(&graph, others), sizes[all]);
                }
            }
        }
    }
}

#[test]
fn larger_matchings_meet_their_barriers() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..600 {
        let graph = random_graph(&mut random, 20 + 3 * round);
        both_ways(&graph).iter().for_each(|matching| assert_maximum(&graph, matching));
    }
}

#[test]
fn a_path_through_deeply_nested_blossoms_needs_no_stack() {
    let size = 200_001;
    let strip = (2..size).flat_map(|at| [[at - 2, at], [at - 1, at]]);
    let graph = Graph::from_edges(size, strip);
    let matching = graph.maximum_matching(&Budget::default()).unwrap();
    for vertex in [0, size / 2, size - 1] {
        assert_eq!(count_pairs(&graph, matching.pairs_missing(vertex).unwrap()), 100_000);
    }
}

#[test]
fn a_spent_budget_stops_the_work() {
    let graph = Graph::from_edges(100_000, (1..100_000).map(|at| [at - 1, at]));
    assert!(graph.maximum_matching(&Budget::default().with_time_limit(Duration::ZERO)).is_err());
}
