"""What is left, and for which numbers, beside z3's Spacer, which is told the answer and proves its negative half."""

import json
import tempfile
from collections.abc import Iterator

from harness import PYTHON, ROOT, Row, Settings, expect, impasse, pip_install, run

STATED = [
    "last-amoeba",
    "chameleons-which-colour",
    "boxes-in-boxes",
    "how-many-tears",
    "chameleons-all-blue",
    "one-and-two",
    "five-for-one",
]


def install() -> None:
    pip_install("z3-solver==4.15.3.0")


def compare(settings: Settings) -> Iterator[Row]:
    lines = (ROOT / "tests" / "cases" / "processes.jsonl").read_text().splitlines()
    puzzles = {case["id"]: case["puzzle"] for case in map(json.loads, lines)}
    for name in STATED:
        with tempfile.NamedTemporaryFile("w", suffix=".puzzle") as file:
            file.write(puzzles[name])
            file.flush()
            ours = impasse("moves", file.name, "--quiet")
        peer = run([PYTHON, ROOT / "bench" / "peers" / "spacer.py", name])
        expect(ours.output.strip() in ("possible", "depends") and peer.output.strip() != "reached", name)
        note = "the peer had no answer when it was stopped" if peer.output.strip() == "unknown" else ""
        yield Row(name, ours, "Spacer 4.15, whole process", peer.seconds, None, 500, note or "the aim is 10x")
