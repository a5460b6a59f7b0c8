"""One of a few processes as Horn clauses, for z3's Spacer. It prints whether the bad position can be reached."""

import sys
from collections.abc import Callable

import z3

Numbers = list[z3.ArithRef]
# The cells, the starts, each move as its condition and its result, and the position that the answer rules out.
Process = tuple[
    int,
    Callable[[Numbers], z3.BoolRef],
    list[Callable[[Numbers], tuple[z3.BoolRef, Numbers]]],
    Callable[[Numbers], z3.BoolRef],
]


def adding(*changes: int) -> Callable[[Numbers], tuple[z3.BoolRef, Numbers]]:
    """A move that adds to counts, none of which may fall below 0."""

    def move(cells: Numbers) -> tuple[z3.BoolRef, Numbers]:
        after = [cell + change for cell, change in zip(cells, changes, strict=True)]
        return z3.And([cell >= 0 for cell in after]), after

    return move


def exactly(*values: int) -> Callable[[Numbers], z3.BoolRef]:
    return lambda cells: z3.And([cell == value for cell, value in zip(cells, values, strict=True)])


MEETINGS = [adding(-1, -1, 2), adding(-1, 2, -1), adding(2, -1, -1)]
MERGERS = [adding(-1, -1, 1), adding(-1, 1, -1), adding(1, -1, -1)]
PROCESSES: dict[str, Process] = {
    "last-amoeba": (3, exactly(20, 21, 22), MERGERS, lambda x: z3.And(z3.Sum(x) == 1, x[1] != 1)),
    "chameleons-which-colour": (
        3,
        exactly(20, 25, 31),
        MEETINGS,
        lambda x: z3.And(x[0] == 0, z3.Or(x[1] == 0, x[2] == 0)),
    ),
    "boxes-in-boxes": (
        4,
        exactly(11, 0, 0, 0),
        [adding(-1, 8, 0, 1), adding(0, -1, 8, 1)],
        lambda x: z3.And(z3.Sum(x[:3]) == 102, z3.Sum(x) != 115),
    ),
    "how-many-tears": (
        2,
        exactly(1, 0),
        [adding(3, 1), adding(5, 1)],
        lambda x: z3.And(x[0] == 61, *[x[1] != moves for moves in range(12, 21, 2)]),
    ),
    "chameleons-all-blue": (
        3,
        lambda x: z3.And(*[cell >= 0 for cell in x], (x[0] - x[1]) % 3 != 0),
        MEETINGS,
        lambda x: z3.And(x[0] == 0, x[1] == 0),
    ),
    "one-and-two": (
        2,
        lambda x: z3.And(x[0] >= 0, x[1] >= 0, z3.Or((x[0] + x[1]) % 3 != 0, x[0] > 2 * x[1], x[1] > 2 * x[0])),
        [adding(-1, -2), adding(-2, -1)],
        exactly(0, 0),
    ),
    "five-for-one": (
        2,
        lambda x: z3.And(x[0] >= 1, x[0] % 6 != 0, x[1] == 0),
        [adding(-1, 5), adding(5, -1)],
        lambda x: x[0] == x[1],
    ),
}


def main() -> None:
    size, start, moves, is_bad = PROCESSES[sys.argv[1]]
    cells = z3.IntVector("x", size)
    reached = z3.Function("reached", *[z3.IntSort()] * size, z3.BoolSort())
    solver = z3.SolverFor("HORN")
    solver.set(timeout=10_000)
    solver.add(z3.ForAll(cells, z3.Implies(start(cells), reached(*cells))))
    for allowed, after in (move(cells) for move in moves):
        solver.add(z3.ForAll(cells, z3.Implies(z3.And(reached(*cells), allowed), reached(*after))))
    solver.add(z3.ForAll(cells, z3.Implies(z3.And(reached(*cells), is_bad(cells)), False)))
    print({"sat": "never", "unsat": "reached"}.get(str(solver.check()), "unknown"))


main()
