"""Theorems for all sizes, beside CP-SAT deciding the sizes up to 30x30 one by one."""

import json
from collections.abc import Iterator

from harness import PYTHON, ROOT, Row, Settings, expect, impasse, pip_install, run

PEER = ROOT / "bench" / "peers" / "tile.py"
# The peer is stopped once it has taken this many times as long as we did, and at least this many seconds.
FAR_ENOUGH = 40
LEAST_SECONDS = 10


def install() -> None:
    pip_install("ortools==9.15.6755")


def compare(settings: Settings) -> Iterator[Row]:
    for name, piece in [("L4", "###/#.."), ("T4", "###/.#."), ("the hook", "###/#.#/#..")]:
        ours = impasse("tile", "mxn", "--piece", piece)
        expect("exactly when" in ours.output, name)
        allowed = max(LEAST_SECONDS, FAR_ENOUGH * ours.seconds)
        question = json.dumps({"shape": piece.split("/"), "seconds": allowed})
        decided, seconds = run([PYTHON, PEER, "sizes", question]).output.split()
        note = "" if decided == "465" else f"the peer was stopped after {decided} of the 465 sizes"
        yield Row(f"{name} on m x n", ours, "CP-SAT 9.15, up to 30x30", float(seconds), 10, 500, note)
