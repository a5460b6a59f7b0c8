"""Tours: a closed knight's tour beside CP-SAT, and large boards."""

from collections.abc import Iterator

from harness import PYTHON, ROOT, Row, Settings, expect, impasse, pip_install, run


def install() -> None:
    pip_install("ortools==9.15.6755")


def compare(settings: Settings) -> Iterator[Row]:
    ours = impasse("tour", "knight", "50x50", "--closed", repeats=11)
    status, seconds = run([PYTHON, ROOT / "bench" / "peers" / "tour.py", "50"]).output.split()
    expect(ours.output.startswith("Possible") and status != "INFEASIBLE", "the tour of 50x50")
    note = "the peer had no tour when it was stopped" if status == "UNKNOWN" else ""
    yield Row("a closed knight's tour of 50x50", ours, "CP-SAT 9.15", float(seconds), least_ratio=50, note=note)

    ours = impasse("tour", "knight", "1000x1000", "--closed")
    expect(ours.output.startswith("Possible"), "the tour of 1000x1000")
    yield Row("the same of 1000x1000", ours, most_megabytes=300)
