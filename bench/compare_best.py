"""Best values and arrangements: each case that has no moves, beside CP-SAT."""

import json
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import PYTHON, ROOT, Row, Run, Settings, expect, impasse, pip_install, run


def install() -> None:
    pip_install("ortools==9.15.6755")


def compare(settings: Settings) -> Iterator[Row]:
    cases = [json.loads(line) for line in (ROOT / "tests" / "cases" / "best.jsonl").read_text().splitlines()]
    runs, peers = [], []
    for case in cases:
        if "\nmove " in case.get("puzzle", ""):
            continue
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "case.puzzle"
            file.write_text(case.get("puzzle", ""))
            ours = impasse(*case.get("args", ["moves", file]), "--json", repeats=5)
        answer, known = json.loads(ours.output), case.get("best", case.get("verdict"))
        expect(answer.get("best", answer["verdict"]) == known, case["id"])
        found, seconds = run([PYTHON, ROOT / "bench" / "peers" / "best.py", case["id"]]).output.split()
        expect(found in (known, "unfinished"), f"CP-SAT on {case['id']}")
        runs.append(ours)
        peers.append(float(seconds))
        note = "the peer had no proof when it was stopped" if found == "unfinished" else ""
        yield Row(case["id"], ours, "CP-SAT 9.15", float(seconds), most_megabytes=500, note=note)
    mean = Run(statistics.geometric_mean(one.seconds for one in runs), max(one.megabytes for one in runs), "")
    note = "our whole process, against the peer's solving alone"
    yield Row("the geometric mean", mean, "CP-SAT 9.15", statistics.geometric_mean(peers), least_ratio=2, note=note)
