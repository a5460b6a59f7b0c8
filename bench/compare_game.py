"""Maximum matching: our whole process, checking included, against the solving time alone of each peer."""

import json
import random
import subprocess
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from harness import PEERS, PYTHON, ROOT, Command, Row, Settings, apt_install, expect, impasse, pip_install, run

PROGRAMS = ROOT / "bench" / "peers"
LEMON = PEERS / "lemon_matching"
MILLION = 1_000_000

Edges = list[tuple[int, int]]


def install() -> None:
    pip_install("igraph==1.0.0", "ortools==9.15.6755")
    apt_install("g++", "liblemon-dev")
    subprocess.run(["g++", "-O3", "-DNDEBUG", "-w", PROGRAMS / "lemon_matching.cc", "-llemon", "-o", LEMON], check=True)


def saved(name: str, lines: Callable[[], Iterable[str]]) -> Path:
    """A seeded input, which is written the first time that it is needed."""
    path = PEERS / name
    if not path.exists():
        path.write_text("".join(f"{line}\n" for line in lines()))
    return path


def edge_list(name: str, edges: Callable[[int], Edges], vertices: int) -> Path:
    """A graph with its vertex numbers and the order of its edges shuffled."""

    def lines() -> Iterator[str]:
        chance = random.Random(1)
        names = chance.sample(range(vertices), vertices)
        listed = edges(vertices)
        chance.shuffle(listed)
        return (f"{names[one]} {names[other]}" for one, other in listed)

    return saved(f"{name}-{vertices}.txt", lines)


def random_graph(vertices: int) -> Edges:
    chance = random.Random(2)
    return [(chance.randrange(vertices), chance.randrange(vertices)) for _ in range(2 * vertices)]


def long_path(vertices: int) -> Edges:
    return [(vertex - 1, vertex) for vertex in range(1, vertices)]


def nested_blossoms(vertices: int) -> Edges:
    """A triangle wrapped again and again in an ear of two vertices, so that each blossom holds the last."""
    ears = range(3, vertices - 1, 2)
    return [(0, 1), (1, 2), (2, 0)] + [e for at in ears for e in [(at - 2, at), (at, at + 1), (at + 1, at - 1)]]


def grid(vertices: int) -> Edges:
    side = round(vertices**0.5)
    across = [(at - 1, at) for at in range(vertices) if at % side]
    return across + [(at - side, at) for at in range(side, vertices)]


def holed_board(side: int) -> list[str]:
    """A square less 1% of its cells, taken away as dominoes."""
    chance = random.Random(3)
    rows = [["#"] * side for _ in range(side)]
    left = side * side // 200
    while left:
        row, column = chance.randrange(side), chance.randrange(side)
        below, beside = chance.choice([(row + 1, column), (row, column + 1)])
        if max(below, beside) < side and rows[row][column] == rows[below][beside] == "#":
            rows[row][column] = rows[below][beside] = "."
            left -= 1
    return ["".join(row) for row in rows]


def maze(side: int) -> list[str]:
    """Winding corridors two cells wide, with one cell in 50 taken out."""
    chance = random.Random(4)
    rows = [["."] * side for _ in range(side)]
    trail, seen = [(0, 0)], {(0, 0)}
    while trail:
        row, column = trail[-1]
        steps = [(row + 3, column), (row - 3, column), (row, column + 3), (row, column - 3)]
        if not (onward := [step for step in steps if step not in seen and min(step) >= 0 and max(step) < side - 1]):
            trail.pop()
            continue
        to_row, to_column = chance.choice(onward)
        for dug in rows[min(row, to_row) : max(row, to_row) + 2]:
            dug[min(column, to_column) : max(column, to_column) + 2] = "#" * (abs(column - to_column) + 2)
        trail.append((to_row, to_column))
        seen.add((to_row, to_column))
    return ["".join("." if chance.random() < 0.02 else mark for mark in row) for row in rows]


def peer(command: Command) -> tuple[int, float]:
    """The size of a peer's matching, and its solving time."""
    size, seconds = run(command).output.split()
    return int(size), float(seconds)


def pairs(*arguments: str | Path) -> int:
    """The size of our matching."""
    proof = impasse("game", *arguments, "--json", repeats=1).output.rpartition('"pairs":')[2]
    return len(json.JSONDecoder().raw_decode(proof)[0])


def blackboard() -> Iterator[Row]:
    for power, most_megabytes in [(6, 63), (7, 564)]:
        game = ["blackboard", str(10**power), "--method", "matching"]
        size, seconds = peer([PYTHON, PROGRAMS / "igraph_matching.py", str(10**power)])
        expect(pairs(*game) == size, f"the size of the matching at 10^{power}")
        ours = impasse("game", *game, "--quiet")
        yield Row(f"blackboard game, n = 10^{power}", ours, "igraph", seconds, 5, most_megabytes, f"{size:,} pairs")


def general() -> Row:
    file = edge_list("random", random_graph, MILLION)
    size, seconds = peer([LEMON, file, str(MILLION)])
    expect(pairs("graph", file) == size, "the size of the matching of the random graph")
    ours = impasse("game", "graph", file, "--quiet")
    return Row("random graph, 10^6 vertices, 2 x 10^6 edges", ours, "LEMON", seconds, 20, 95, f"{size:,} pairs")


def dominoes() -> Row:
    file = saved("holed-1000.txt", lambda: holed_board(1000))
    size, seconds = peer([PYTHON, PROGRAMS / "ortools_dominoes.py", file])
    ours = impasse("tile", file, "--quiet")
    expect((ours.output.strip() == "possible") == (2 * size == file.read_text().count("#")), "the domino verdict")
    return Row("dominoes on 1000x1000 less 5,000 dominoes", ours, "OR-Tools max flow", seconds, 10, 73)


def growth(work: str, command: Callable[[int], list[str | Path]]) -> Row:
    """The time on a 1000x1000 case beside that on one a quarter the size: 4x is linear, and 16x quadratic."""
    small, large = (impasse(*command(side), "--quiet") for side in [500, 1000])
    return Row(work, large, note=f"{large.seconds / small.seconds:.1f}x the time of a quarter the size")


def hard_graph(edges: Callable[[int], Edges]) -> Row:
    work = f"{edges.__name__.replace('_', ' ')}, 10^6 vertices, shuffled"
    return growth(work, lambda side: ["game", "graph", edge_list(edges.__name__, edges, side * side)])


def compare(settings: Settings) -> Iterator[Row]:
    yield from blackboard()
    yield general()
    yield dominoes()
    if settings.only_peers:
        return
    yield from map(hard_graph, [long_path, nested_blossoms, grid])
    # This leaper moves as a domino lies, and its game needs the whole matching whatever the colours count.
    yield growth(
        "maze, 1000x1000",
        lambda side: ["game", "board", saved(f"maze-{side}.txt", lambda: maze(side)), "--piece", "leaper:0,1"],
    )
