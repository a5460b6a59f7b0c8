"""Prints the most dominoes that fit on a drawn board, and the seconds that OR-Tools' maximum flow takes."""

import sys
import time
from pathlib import Path

import numpy
from ortools.graph.python import max_flow


def main() -> None:
    cells = numpy.array([[mark == "#" for mark in row] for row in Path(sys.argv[1]).read_text().split()])
    index = numpy.arange(cells.size).reshape(cells.shape)
    dark = numpy.indices(cells.shape).sum(axis=0) % 2 == 0
    source, sink = cells.size, cells.size + 1
    darks, lights = index[cells & dark], index[cells & ~dark]
    tails, heads = [numpy.full(darks.size, source), lights], [darks, numpy.full(lights.size, sink)]
    for one, other in [(numpy.s_[:, :-1], numpy.s_[:, 1:]), (numpy.s_[:-1], numpy.s_[1:])]:
        for start, end in [(one, other), (other, one)]:
            joined = cells[start] & cells[end] & dark[start]
            tails.append(index[start][joined])
            heads.append(index[end][joined])
    flow = max_flow.SimpleMaxFlow()
    all_tails = numpy.concatenate(tails)
    flow.add_arcs_with_capacity(all_tails, numpy.concatenate(heads), numpy.ones_like(all_tails))
    began = time.perf_counter()
    flow.solve(source, sink)
    print(flow.optimal_flow(), time.perf_counter() - began)


if __name__ == "__main__":
    main()
