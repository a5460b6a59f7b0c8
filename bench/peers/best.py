"""Solves one case of tests/cases/best.jsonl with CP-SAT; prints its answer and the solving time."""

import sys
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import combinations, product

from ortools.sat.python import cp_model

Cell = tuple[int, int]
Reach = Callable[[int, int], bool]

model = cp_model.CpModel()
REACH: dict[str, Reach] = {
    "side": lambda down, across: down + across == 1,
    "king": lambda down, across: max(down, across) == 1,
    "knight": lambda down, across: down * across == 2,
    "rook": lambda down, across: down * across == 0,
    "bishop": lambda down, across: down == across,
    "queen": lambda down, across: down * across == 0 or down == across,
}


def bits(side: int) -> dict[Cell, cp_model.IntVar]:
    return {cell: model.new_bool_var("") for cell in rectangle(side, side)}


def rectangle(rows: int, columns: int) -> list[Cell]:
    return [(row, column) for row in range(rows) for column in range(columns)]


def attacks(piece: str, one: Cell, other: Cell) -> bool:
    return one != other and REACH[piece](abs(one[0] - other[0]), abs(one[1] - other[1]))


def placements(shape: Sequence[Cell], board: Iterable[Cell]) -> list[tuple[Cell, ...]]:
    cells, found = set(board), set()
    for down, across, is_swapped in product((1, -1), (1, -1), (False, True)):
        way = [(across * column, down * row) if is_swapped else (down * row, across * column) for row, column in shape]
        for top, left in cells:
            found.add(tuple(sorted((top + row - way[0][0], left + column - way[0][1]) for row, column in way)))
    return sorted(laid for laid in found if cells.issuperset(laid))


def independent(piece: str, side: int) -> None:
    man = bits(side)
    for one, other in combinations(man, 2):
        if attacks(piece, one, other):
            model.add(man[one] + man[other] <= 1)
    model.maximize(sum(man.values()))


def covering(piece: str, side: int, own: int = 1, times: int = 1) -> None:
    man = bits(side)
    for one in man:
        model.add(own * man[one] + sum(man[other] for other in man if attacks(piece, one, other)) >= times)
    model.minimize(sum(man.values()))


def corners() -> None:
    mark = bits(8)
    for laid in placements([(0, 0), (0, 1), (1, 0)], mark):
        model.add(sum(mark[cell] for cell in laid) >= 1)
    model.minimize(sum(mark.values()))


def diagonals() -> None:
    ends = [{(row + 1, column), (row, column + 1)} for row, column in rectangle(5, 5)]
    ends += [{(row, column), (row + 1, column + 1)} for row, column in rectangle(5, 5)]
    apart(50, lambda one, other: other - one == 25 or bool(ends[one - 1] & ends[other - 1]))


def apart(count: int, clash: Callable[[int, int], bool]) -> None:
    pick = {number: model.new_bool_var("") for number in range(1, count + 1)}
    for one, other in combinations(pick, 2):
        if clash(one, other):
            model.add(pick[one] + pick[other] <= 1)
    model.maximize(sum(pick.values()))


def packing(board: Sequence[Cell], shapes: Sequence[Sequence[Cell]], counts_bare: bool = False) -> None:
    used = {laid: model.new_bool_var("") for shape in shapes for laid in placements(shape, board)}
    for cell in board:
        model.add_at_most_one(bit for laid, bit in used.items() if cell in laid)
    if counts_bare:
        model.minimize(len(board) - sum(len(laid) * bit for laid, bit in used.items()))
    else:
        model.maximize(sum(used.values()))


def table() -> None:
    entry = {cell: model.new_int_var(-1000, 1000, "") for cell in rectangle(5, 6)}
    for row in range(5):
        model.add(sum(entry[row, column] for column in range(6)) == 20)
    for column in range(6):
        model.add(sum(entry[row, column] for row in range(5)) == 16)


def equal_sums(count: int, lines: Sequence[Sequence[int]], first: int | None = None) -> None:
    numbers = [model.new_int_var(1, count, "") for _ in range(count)]
    model.add_all_different(numbers)
    total = model.new_int_var(0, 1000, "")
    for line in lines:
        model.add(sum(numbers[place] for place in line) == total)
    if first is not None:
        model.add(numbers[0] == first)


MAGIC = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
CORNERS = [(ring + edge, ring + (edge + 1) % 4, 8 + edge) for ring in (0, 4) for edge in range(4)]
CASES: dict[str, Callable[[], None]] = {
    "kings-9x9": partial(independent, "king", 9),
    "rooks-8x8": partial(independent, "rook", 8),
    "queens-8x8": partial(independent, "queen", 8),
    "knights-cover-8x8": partial(covering, "knight", 8),
    "rooks-cover-8x8": partial(covering, "rook", 8),
    "corner-in-8x8": corners,
    "marked-neighbour-8x8": partial(covering, "side", 8, own=0),
    "bishop-sees-two-15x15": partial(covering, "bishop", 15, times=2),
    "diagonals-5x5": diagonals,
    "none-twice-another": partial(apart, 100, lambda one, other: other == 2 * one),
    "no-sum-divisible-by-7": partial(apart, 50, lambda one, other: (one + other) % 7 == 0),
    "unit-squares-in-23x23": partial(packing, rectangle(23, 23), [rectangle(2, 2), rectangle(3, 3)], counts_bare=True),
    "t-shapes-in-10x10": partial(packing, rectangle(10, 10), [[(0, 0), (0, 1), (0, 2), (1, 1)]]),
    "dominoes-without-corners": partial(packing, rectangle(8, 8)[1:-1], [rectangle(1, 2)]),
    "blanks-from-22x15": partial(packing, rectangle(22, 15), [rectangle(3, 5)]),
    "table-row-and-column-sums": table,
    "magic-square-one-in-corner": partial(equal_sums, 9, MAGIC, first=1),
    "cube-edges-equal-sums": partial(equal_sums, 12, CORNERS),
}

CASES[sys.argv[1]]()
solver = cp_model.CpSolver()
solver.parameters.num_workers = 8
solver.parameters.max_time_in_seconds = 10
start = time.perf_counter()
status = solver.solve(model)
seconds = time.perf_counter() - start
if status == cp_model.OPTIMAL:
    print(round(solver.objective_value), seconds)
else:
    print("impossible" if status == cp_model.INFEASIBLE else "unfinished", seconds)
