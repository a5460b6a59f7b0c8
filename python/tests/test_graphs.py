"""Games on graphs of Python's own objects, against a search of every play."""

import pickle
import random
from collections.abc import Hashable
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import impasse

AWKWARD = [
    *[1, "1", "1 (2)", "01", -1, 2.5, 1j, (0, 1), "(0, 1)", frozenset({1}), b"1", 10**30],
    *["", " ", "''", "a", "A", " a", "a b", "a  b", "a\nb", "a\tb", "a,b", "a;b", "b"],
    *['"', '"a"', '"a",', "#", ",", "```", " {", "é", "a\u00a0b", "“a”", "\u200b", "\x1a", "\ud800", "<b>&"],
]


def wins(graph: nx.Graph, played: list[Hashable]) -> bool:
    """Whether the last move wins."""
    return not any(wins(graph, [*played, node]) for node in graph[played[-1]] if node not in played)


@pytest.mark.parametrize("seed", range(60))
def test_the_graphs_own_nodes_come_back(seed: int) -> None:
    chance = random.Random(seed)
    graph = nx.relabel_nodes(nx.gnp_random_graph(7, 0.35, seed), dict(enumerate(chance.sample(AWKWARD, 7))))
    answer = impasse.game(graph, openings=True)
    assert set(answer.winning_moves) == {node for node in graph if wins(graph, [node])}
    assert all(graph.has_edge(*pair) for pair in answer.pairs)
    assert pickle.loads(pickle.dumps(answer)).pairs == answer.pairs
    for node in graph:
        later = impasse.game(graph, after=[node])
        assert set(later.winning_moves) == {reply for reply in graph[node] if wins(graph, [node, reply])}


def test_no_two_nodes_are_taken_for_one() -> None:
    path = list(zip(AWKWARD, AWKWARD[1:], strict=False))
    assert set(impasse.game(path, openings=True).winning_moves) == set(AWKWARD[::2])
    assert impasse.game(path, after=AWKWARD[:-1]).winning_moves == AWKWARD[-1:]


def test_every_spelling_of_a_graph_has_the_same_openings(tmp_path: Path) -> None:
    path = nx.path_graph(5)
    spellings = [path, path.to_directed(), nx.MultiGraph(path), path.edges, path.edges(data=True), path.adj]
    spellings += [np.array(path.edges), nx.to_dict_of_lists(path), {frozenset(edge) for edge in path.edges}]
    for graph in spellings:
        assert sorted(impasse.game(graph, openings=True).winning_moves) == [0, 2, 4]
    nx.write_graphml(path, tmp_path / "path.graphml")
    assert impasse.game(tmp_path / "path.graphml", openings=True).winning_moves == ["0", "2", "4"]


def test_what_is_no_undirected_graph_is_refused() -> None:
    with pytest.raises(impasse.InputError, match="a leads to b but not back"):
        impasse.game(nx.DiGraph([("a", "b")]))
    with pytest.raises(impasse.InputError, match="may be edges or nodes"):
        impasse.game({(1, 2): {"weight": 3}})
    with pytest.raises(impasse.InputError, match=r"graph\[0\]: .* is not an edge"):
        impasse.game(np.ones((3, 3), int))
