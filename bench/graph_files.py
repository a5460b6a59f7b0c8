"""Has networkx, igraph, pandas and numpy write random graphs, each of which must read back as that graph.

python graph_files.py PATH_OF_IMPASSE
"""

import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import igraph
import networkx as nx
import numpy as np

ROUNDS = 12

Writer = Callable[[nx.Graph, str], object]


def in_igraph(graph: nx.Graph) -> igraph.Graph:
    copy = igraph.Graph()
    copy.add_vertices([str(vertex) for vertex in graph])
    copy.add_edges([(str(one), str(other)) for one, other in graph.edges])
    if nx.is_weighted(graph):
        copy.es["weight"] = [weight for _, _, weight in graph.edges(data="weight")]
    return copy


# By the file's name: the format that settles a doubt, whether it keeps vertices without edges, and its writer.
BY_NAME: dict[str, tuple[str, bool, Writer]] = {
    "nx.txt": ("edge-list", False, nx.write_edgelist),
    "nx.csv": ("edge-list", False, lambda graph, path: nx.write_edgelist(graph, path, delimiter=",")),
    "nx.tsv": ("edge-list", False, lambda graph, path: nx.write_weighted_edgelist(graph, path, delimiter="\t")),
    "nx-adjacency.txt": ("adjacency-list", True, nx.write_adjlist),
    "nx-bare.txt": ("adjacency-list", True, lambda g, path: Path(path).write_text("\n".join(nx.generate_adjlist(g)))),
    "nx-multiline.txt": ("multiline-list", True, nx.write_multiline_adjlist),
    "nx.gml": ("gml", True, nx.write_gml),
    "nx.graphml": ("graphml", True, nx.write_graphml),
    "nx.gexf": ("gexf", True, nx.write_gexf),
    "nx.net": ("pajek", True, nx.write_pajek),
    "nx.json": ("node-link", True, lambda graph, path: Path(path).write_text(json.dumps(nx.node_link_data(graph)))),
    "pandas.csv": ("edge-list", False, lambda graph, path: nx.to_pandas_edgelist(graph).to_csv(path)),
    "pandas.tsv": ("edge-list", False, lambda g, path: nx.to_pandas_edgelist(g).to_csv(path, sep="\t", index=False)),
    "pandas-matrix.csv": ("matrix", True, lambda graph, path: nx.to_pandas_adjacency(graph).to_csv(path)),
    "pandas-top.csv": ("matrix", True, lambda graph, path: nx.to_pandas_adjacency(graph).to_csv(path, index=False)),
    "igraph.ncol": ("edge-list", False, lambda graph, path: in_igraph(graph).write_ncol(path, weights=None)),
    "igraph.lgl": ("lgl", True, lambda graph, path: in_igraph(graph).write_lgl(path, weights=None)),
    "igraph.gml": ("gml", True, lambda graph, path: in_igraph(graph).write_gml(path)),
    "igraph.xml": ("graphml", True, lambda graph, path: in_igraph(graph).write_graphml(path)),
}
# These keep only the vertices' places, from 0.
BY_PLACE: dict[str, tuple[str, bool, Writer]] = {
    "igraph.txt": ("edge-list", False, lambda graph, path: in_igraph(graph).write_edgelist(path)),
    "igraph.dot": ("dot", True, lambda graph, path: in_igraph(graph).write_dot(path)),
    "igraph-matrix.txt": ("matrix", True, lambda graph, path: in_igraph(graph).write_adjacency(path)),
    "numpy.txt": ("matrix", True, lambda graph, path: np.savetxt(path, nx.to_numpy_array(graph))),
    "numpy-edges.txt": ("edge-list", False, lambda graph, path: np.savetxt(path, np.array(graph.edges))),
}


def random_graph(chance: random.Random) -> nx.Graph:
    size = chance.randint(3, 14)
    graph = nx.gnm_random_graph(size, chance.randint(2, 2 * size), seed=chance)
    if chance.random() < 0.5:
        nx.set_edge_attributes(graph, {edge: chance.choice([1, 2, 0.5]) for edge in graph.edges}, "weight")
    return graph


def reads_back(impasse: str, path: Path, graph: nx.Graph, form: str, keeps_lone: bool) -> bool:
    command = [impasse, "game", "graph", str(path), "--json"]
    ended = subprocess.run(command, capture_output=True, text=True, check=False)
    if ended.returncode == 2 and f"--format {form}" in ended.stderr:
        ended = subprocess.run([*command, "--format", form], capture_output=True, text=True, check=False)
    if ended.returncode != 0:
        print(ended.stderr, end="")
        return False
    puzzle = json.loads(ended.stdout)["puzzle"]
    vertices = {str(vertex) for vertex, degree in graph.degree if degree or keeps_lone}
    edges = {frozenset(map(str, edge)) for edge in graph.edges}
    return set(puzzle["vertices"]) == vertices and set(map(frozenset, puzzle["edges"])) == edges


def main(impasse: str, folder: Path) -> None:
    chance = random.Random(1)
    failures = 0
    for _ in range(ROUNDS):
        graph = random_graph(chance)
        named = nx.relabel_nodes(graph, {vertex: chance.choice(["E", "town", "R&D"]) + str(vertex) for vertex in graph})
        for written, writers in [(graph, BY_NAME | BY_PLACE), (named, BY_NAME)]:
            for name, (form, keeps_lone, write) in writers.items():
                write(written, str(folder / name))
                if not reads_back(impasse, folder / name, written, form, keeps_lone):
                    failures += 1
                    print(f"{name} is misread: {list(written.edges)}")
    sys.exit(failures > 0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
