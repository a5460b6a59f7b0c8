"""Impossible move puzzles as Horn clauses for z3's Spacer. Prints its verdict and its solving seconds."""

import sys
import time
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

import z3

SECONDS = 10

Cells = list[Any]
# The start; the moves, each a guard and the new cells; and the goal.
Puzzle = tuple[list[int], Callable[[Cells], list[tuple[Any, Cells]]], Callable[[Cells], Any]]


def added(cells: Cells, steps: Sequence[int]) -> Cells:
    """The cells after a step."""
    return [cell + step for cell, step in zip(cells, steps, strict=True)]


def counters(start: list[int], steps: Sequence[Sequence[int]], goal: Callable[[Cells], Any]) -> Puzzle:
    """Constant steps on cells that are never below 0."""

    def moves(cells: Cells) -> list[tuple[Any, Cells]]:
        return [(z3.And([cell >= 0 for cell in added(cells, step)]), added(cells, step)) for step in steps]

    return start, moves, goal


def flips(start: list[int], sets: Sequence[Sequence[int]], end: int) -> Puzzle:
    """Bits that are flipped in sets, until all are `end`."""

    def moves(cells: Cells) -> list[tuple[Any, Cells]]:
        return [(True, [1 - cell if place in one else cell for place, cell in enumerate(cells)]) for one in sets]

    return start, moves, lambda cells: z3.And([cell == end for cell in cells])


def lines(side: int, keys: Sequence[Callable[[int, int], int]]) -> list[list[int]]:
    """The cells of a square grid that share a value of one of the keys."""
    places = range(side * side)
    return [[p for p in places if key(*divmod(p, side)) == value] for key in keys for value in range(-side, 2 * side)]


def dragon(cells: Cells) -> list[tuple[Any, Cells]]:
    """The blows, and the last blows."""
    blows = [(15, 24), (17, 2), (20, 14), (5, 17)]
    return [(cells[0] > cut, [cells[0] + grow - cut]) for cut, grow in blows] + [(cells[0] == c, [0]) for c, _ in blows]


def jugs(cells: Cells) -> list[tuple[Any, Cells]]:
    """Filling, emptying and pouring jugs of 9 and 3."""
    big, small = cells
    both = big + small
    pours = [(both <= 3, [0, both]), (both > 3, [both - 3, 3]), (both <= 9, [both, 0]), (both > 9, [9, both - 9])]
    return [(True, [0, small]), (True, [9, small]), (True, [big, 0]), (True, [big, 3]), *pours]


PUZZLES: dict[str, Puzzle] = {
    "chameleons": counters(
        [13, 15, 17],
        [(-1, -1, 2), (-1, 2, -1), (2, -1, -1)],
        lambda c: z3.Or([one + other == 0 for one, other in combinations(c, 2)]),
    ),
    "sectors": counters(
        [1, 0, 1, 0, 0, 0],
        [[int(place in (first, (first + 1) % 6)) for place in range(6)] for first in range(6)],
        lambda c: z3.And([cell == c[0] for cell in c]),
    ),
    "cube-div3": counters(
        [1, 0, 0, 0, 0, 0, 0, 0],
        [[int(p in (i, i + step)) for p in range(8)] for i in range(8) for step in (1, 2, 4) if not i & step],
        lambda c: z3.And([cell % 3 == 0 for cell in c]),
    ),
    "petri-parity": counters([1], [[2], [-2]], lambda c: c[0] == 0),
    "robot-mod3": (
        [0, 0],
        lambda c: [(True, added(c, step)) for step in [(2, -1), (1, -2), (1, 1), (-3, 0)]],
        lambda c: z3.And(c[0] == 0, c[1] == 2),
    ),
    "dragon": ([100], dragon, lambda c: c[0] == 0),
    "jugs-9-3": ([0, 0], jugs, lambda c: c[0] == 4),
    "mu": ([1], lambda c: [(True, [2 * c[0]]), (c[0] >= 3, [c[0] - 3])], lambda c: c[0] == 0),
    "digits": (
        [1, 0, 1, 0, 1, 0],
        lambda c: [(True, [*c[1:], z3.Sum(c) % 10])],
        lambda c: z3.And([cell == place % 2 for place, cell in enumerate(c)]),
    ),
    "cups-7-4": flips([0] * 7, list(combinations(range(7), 4)), 1),
    "signs4": flips(
        [0, 1] + [0] * 14,
        [one for one in lines(4, [lambda r, _: r, lambda _, c: c, lambda r, c: r + c, lambda r, c: r - c]) if one],
        0,
    ),
    "lights-corner": flips(
        [1] + [0] * 24,
        [[q for q in range(25) if abs(p // 5 - q // 5) + abs(p % 5 - q % 5) <= 1] for p in range(25)],
        0,
    ),
}


def main() -> None:
    """Solves the puzzle that the one argument names."""
    start, moves, goal = PUZZLES[sys.argv[1]]
    cells = [z3.Int(f"c{place}") for place in range(len(start))]
    reached = z3.Function("reached", *[z3.IntSort()] * len(cells), z3.BoolSort())
    z3.set_param("fp.spacer.global", True)
    solver = z3.SolverFor("HORN")
    solver.set("timeout", SECONDS * 1000)
    solver.add(reached(*start))
    for guard, after in moves(cells):
        solver.add(z3.ForAll(cells, z3.Implies(z3.And(reached(*cells), guard), reached(*after))))
    solver.add(z3.ForAll(cells, z3.Implies(z3.And(reached(*cells), goal(cells)), False)))
    began = time.perf_counter()
    verdict = {"sat": "impossible", "unsat": "possible"}.get(str(solver.check()), "unknown")
    print(verdict, time.perf_counter() - began)


if __name__ == "__main__":
    main()
