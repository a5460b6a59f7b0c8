"""Tilings: counting beside xcover, refuting beside CP-SAT, and large boards."""

import json
import tempfile
from collections.abc import Iterator

from harness import PYTHON, ROOT, Row, Settings, expect, impasse, pip_install, run

PEER = ROOT / "bench" / "peers" / "tile.py"


def install() -> None:
    pip_install("xcover==0.2.6", "ortools==9.15.6755")


def peer(solver: str, *question: str) -> tuple[str, float]:
    """A peer's answer to a question of ours, and its solving time."""
    puzzle = json.dumps(json.loads(impasse("tile", *question, "--json", repeats=1).output)["puzzle"])
    answer, seconds = run([PYTHON, PEER, solver, puzzle]).output.split()
    return answer, float(seconds)


def compare(settings: Settings) -> Iterator[Row]:
    question = ["6x10", "--piece", "pentominoes"]
    ours = impasse("tile", *question, "--count", repeats=11)
    count, seconds = peer("xcover", *question)
    expect(count == "2339" and "9356 tilings, or 2339" in ours.output, "the pentomino count")
    yield Row("count the pentominoes on 6x10", ours, "xcover 0.2.6", seconds, least_ratio=20, most_megabytes=100)

    ours = impasse("tile", "3x4x5", "--piece", "pentominoes", "--count")
    expect("31520 tilings, or 3940" in ours.output, "the count in 3x4x5")
    yield Row("count them in 3x4x5", ours, "xcover on 6x10", seconds, least_ratio=1 / 1.5, most_megabytes=100)

    for work, question in [
        ("count the Soma cubes", ["3x3x3", "--piece", "soma"]),
        ("count the hexiamonds on 6x6", ["6x6", "--grid", "triangle", "--piece", "hexiamonds"]),
    ]:
        ours = impasse("tile", *question, "--count", repeats=11)
        with tempfile.TemporaryDirectory() as folder:
            impasse("tile", *question, "--out", f"{folder}/cover.dlx", repeats=1)
            count, took = run([PYTHON, PEER, "dlx", json.dumps(f"{folder}/cover.dlx")]).output.split()
        expect(f"{count} tilings" in ours.output, work)
        yield Row(work, ours, "xcover 0.2.6", float(took), least_ratio=20, most_megabytes=100)

    for work, question in [
        ("mutilated 50x50", ["50x50", "--remove", "r1c1,r50c50"]),
        ("1x4 bars on 30x30", ["30x30", "--piece", "I4"]),
        ("T on 30x30", ["30x30", "--piece", "T4"]),
    ]:
        ours = impasse("tile", *question, repeats=11)
        verdict, seconds = peer("cp-sat", *question)
        expect(verdict == "INFEASIBLE" and ours.output.startswith("Impossible"), work)
        yield Row(work, ours, "CP-SAT 9.15", seconds, least_ratio=50, most_megabytes=100)

    for work, verdict, question in [
        ("1x4 bars on 1002x1002", "Impossible", ["1002x1002", "--piece", "I4"]),
        ("T on 1002x1002", "Impossible", ["1002x1002", "--piece", "T4"]),
        ("T on 3170x3170, ten times the area", "Impossible", ["3170x3170", "--piece", "T4"]),
        ("T on 100x100", "Possible", ["100x100", "--piece", "T4"]),
        ("L3 on 64x64 less a cell", "Possible", ["64x64", "--piece", "L3", "--remove", "r17c40"]),
        ("Y5 on 30x30", "Possible", ["30x30", "--piece", "Y5"]),
        ("count the dominoes on 32x32", "Possible", ["32x32", "--count"]),
    ]:
        ours = impasse("tile", *question)
        expect(ours.output.startswith(verdict), work)
        yield Row(work, ours)
