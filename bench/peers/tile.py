"""Runs xcover or CP-SAT on the `puzzle` of a tiling certificate; prints the answer and the solving time."""

import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Cell = tuple[int, int]
Shape = frozenset[Cell]


def cells(drawing: list[str]) -> Shape:
    return frozenset((r, c) for r, row in enumerate(drawing) for c, mark in enumerate(row) if mark == "#")


def placements(board: Shape, shape: Shape) -> Iterator[list[Cell]]:
    ways = set()
    for turn in range(8):
        shape = frozenset((c, r) if turn == 4 else (c, -r) for r, c in shape)
        top, left = min(shape)
        ways.add(tuple(sorted((r - top, c - left) for r, c in shape)))
    for way in sorted(ways):
        for top, left in sorted(board):
            moved = [(top + r, left + c) for r, c in way]
            if board.issuperset(moved):
                yield moved


def with_xcover(board: Shape, shapes: list[Shape]) -> tuple[int, float]:
    """Counts with one copy of each piece, and the most symmetric piece kept to one quadrant."""
    import xcover

    rows, columns = (max(cell[axis] for cell in board) for axis in (0, 1))
    found = [list(placements(board, shape)) for shape in shapes]
    cross = min(range(len(shapes)), key=lambda piece: len(found[piece]))
    found[cross] = [way for way in found[cross] if 2 * way[2][0] < rows and 2 * way[2][1] < columns]
    options = [[f"p{piece}", *(f"r{r}c{c}" for r, c in way)] for piece, ways in enumerate(found) for way in ways]
    next(xcover.covers(options))  # Compiles it.
    start = time.perf_counter()
    count = sum(1 for _ in xcover.covers(options))
    return count, time.perf_counter() - start


def with_xcover_on(dlx: str) -> tuple[int, float]:
    """Counts every exact cover of a file for Knuth's programs."""
    import xcover

    options = [line.split() for line in dlx.splitlines() if line.strip() and not line.startswith("|")][1:]
    next(xcover.covers(options))  # Compiles it.
    start = time.perf_counter()
    count = sum(1 for _ in xcover.covers(options))
    return count, time.perf_counter() - start


def with_cp_sat(board: Shape, shapes: list[Shape], seconds: float = 60) -> tuple[str, float]:
    """Decides with any number of each piece."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    covering: dict[Cell, list[Any]] = {cell: [] for cell in sorted(board)}
    for way in (way for shape in shapes for way in placements(board, shape)):
        chosen = model.new_bool_var("")
        for cell in way:
            covering[cell].append(chosen)
    for choices in covering.values():
        model.add_exactly_one(choices)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 8
    solver.parameters.max_time_in_seconds = seconds
    start = time.perf_counter()
    status = solver.solve(model)
    return solver.status_name(status), time.perf_counter() - start


def each_size(shape: Shape, seconds: float) -> tuple[int, float]:
    """Decides the boards up to 30x30, the smallest first, for so long. Returns how many it decided."""
    sizes = [(rows, columns) for rows in range(1, 31) for columns in range(rows, 31)]
    spent = 0.0
    for decided, (rows, columns) in enumerate(sorted(sizes, key=lambda size: size[0] * size[1])):
        status, took = with_cp_sat(cells(["#" * columns] * rows), [shape], max(0.0, seconds - spent))
        spent += took
        if status == "UNKNOWN":
            return decided, spent
    return len(sizes), spent


if __name__ == "__main__":
    puzzle = json.loads(sys.argv[2])
    if sys.argv[1] == "sizes":
        print(*each_size(cells(puzzle["shape"]), puzzle["seconds"]))
    elif sys.argv[1] == "dlx":
        print(*with_xcover_on(Path(puzzle).read_text()))
    else:
        question = cells(puzzle["board"]), [cells(piece["shape"]) for piece in puzzle["pieces"]]
        print(*(with_xcover(*question) if sys.argv[1] == "xcover" else with_cp_sat(*question)))
