"""Graphs of Python's own objects, whose nodes get names for the question and come back in the answer."""

import json
from collections.abc import Hashable, Iterable, Mapping, Set
from typing import Any, TypeAlias

from ._arguments import File, items, plain, shown
from ._errors import bad

Graph: TypeAlias = str | File | Iterable[Any]
"""A list of edges, a dictionary of each node's neighbours, a networkx graph, or a file or its text."""


class Named:
    """A graph in which each node has a name that no other has: what `str` gives, as far as that will do."""

    def __init__(self, graph: Any) -> None:
        self.nodes: dict[str, Hashable] = {}
        self._names: dict[Hashable, str] = {}
        self._repeats = 1
        self._is_directed = False
        edges: Iterable[Any]
        if hasattr(graph, "is_directed") and hasattr(graph, "nodes"):
            self._is_directed = graph.is_directed()
            nodes, edges = graph.nodes, graph.edges()
        elif isinstance(graph, Mapping) and not isinstance(graph, Set):  # networkx's view of the edges is both.
            nodes, edges = graph, _adjacent(graph)
        else:
            listed = list(graph) if isinstance(graph, Mapping) else items("graph", graph, ordered=False)
            nodes, edges = (), [_ends(index, edge) for index, edge in enumerate(listed)]
        for node in nodes:
            self._add(node)
        self._edges = [{"source": self._add(one), "target": self._add(other)} for one, other in edges]

    def _add(self, node: Hashable) -> str:
        try:
            known = self._names.get(node)
        except TypeError:
            raise bad("graph", f"{shown(node)} cannot be a node, since it is not hashable") from None
        if known is not None:
            return known
        name = stem = _spelling(node)
        while name in self.nodes:
            self._repeats += 1
            name = f"{stem} ({self._repeats})"
        self._names[node], self.nodes[name] = name, node
        return name

    def arena(self) -> dict[str, str]:
        graph = {"directed": self._is_directed, "nodes": [{"id": name} for name in self.nodes], "edges": self._edges}
        return {"edges": json.dumps(graph), "format": "node-link"}

    def name(self, argument: str, node: Hashable) -> str:
        try:
            return self._names[node]
        except (KeyError, TypeError):
            raise bad(argument, f"the graph has no node {shown(node)}") from None


def _spelling(node: object) -> str:
    """A name that reads back from a list of moves: on one line, not empty, and with no opening quote."""
    name = " ".join("".join(letter if letter.isprintable() else " " for letter in str(node)).split())
    return name if name and not name.startswith('"') else f"'{name}'"


def _adjacent(graph: Mapping[Any, Any]) -> list[tuple[Any, Any]]:
    edges = []
    for node, others in graph.items():
        listed = others if isinstance(others, Mapping) else items(f"graph[{shown(node)}]", others, ordered=False)
        edges += [(node, other) for other in listed]
    is_keyed_by_pairs = all(isinstance(key, tuple) and isinstance(value, Mapping) for key, value in graph.items())
    if graph and is_keyed_by_pairs and not any(other in graph for _, other in edges):
        raise bad("graph", "the keys of this dictionary may be edges or nodes", "give a list of the edges")
    return edges


def _ends(index: int, edge: object) -> list[Any]:
    is_list = isinstance(edge, Iterable) and not isinstance(edge, str | bytes | Mapping)
    ends = items("graph", plain(edge), ordered=False) if is_list else []
    # A third number would let a 3x3 matrix pass for three edges.
    if len(ends) == 2 or (len(ends) == 3 and isinstance(ends[2], Mapping)):
        return ends[:2]
    raise bad(f"graph[{index}]", f"{shown(edge)} is not an edge", "give each edge as a pair of nodes")


def quoted(names: Iterable[str]) -> str:
    """A list of vertices, as `after` and `allow` are read."""
    return "".join('"' + name.replace('"', '""') + '",' for name in names)
