"""Wreaths: whole surveys beside a plain C++ recursion, and large colourings with their checks."""

import random
import subprocess
import tempfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from harness import PEERS, ROOT, Row, Run, Settings, apt_install, expect, impasse, run

RECURSION = PEERS / "gallai_survey"


def install() -> None:
    """Compiles the plain recursion."""
    apt_install("g++")
    PEERS.mkdir(parents=True, exist_ok=True)
    source = ROOT / "bench" / "peers" / "gallai_survey.cc"
    subprocess.run(["g++", "-O2", "-std=c++17", "-o", RECURSION, source], check=True)


def survey(colours: int, last: int) -> Row:
    """Every n up to the first with no impossible sequence. We start afresh for each, on one thread."""
    sizes = range(2, last + 1)
    peer = run([RECURSION, str(colours), str(last)])
    runs = [impasse("wreath", str(n), "--survey", str(colours), "--quiet", "--threads", "1") for n in sizes]
    counts = [f"{n} {len(one.output.splitlines())}" for n, one in zip(sizes, runs, strict=True)]
    expect(counts == peer.output.splitlines(), f"the survey of {colours} colours")
    ours = Run(sum(one.seconds for one in runs), max(one.megabytes for one in runs), "")
    work = f"wreath surveys, {colours} colours, n up to {last}"
    return Row(work, ours, "plain C++ recursion", peer.seconds, least_ratio=1, note="ours checks each proof")


def random_counts(n: int, colours: int) -> str:
    """Counts drawn uniformly from those that add up to the edges."""
    edges = n * (n - 1) // 2
    cuts = [0, *sorted(random.Random(n).sample(range(1, edges), colours - 1)), edges]
    return ",".join(str(end - start) for start, end in pairwise(cuts))


def possible(work: str, *arguments: str | Path) -> Row:
    """A command that must end in a checked colouring."""
    ours = impasse(*arguments, "--quiet")
    expect(ours.output == "possible\n", work)
    return Row(work, ours)


def compare(settings: Settings) -> Iterator[Row]:
    """The surveys; three sizes, to show the growth with the edges; and the contest's methods."""
    yield survey(6, 13)
    yield survey(7, 16)
    for n in (2000, 4000, 8000):
        yield possible(f"wreath, n = {n:,}, 20 random counts", "wreath", str(n), "--counts", random_counts(n, 20))
    yield possible("wreath, n = 4,999", "wreath", "4999")
    with tempfile.TemporaryDirectory() as folder:
        certificate = Path(folder) / "wreath.json"
        impasse("wreath", "4999", "--quiet", "--out", certificate, repeats=1)
        yield possible("wreath, n = 4,999, checking the certificate", "check", certificate)
    for method in ("dp", "random", "climb", "anneal"):
        yield possible(f"wreath, n = 49, by {method}", "wreath", "49", "--method", method)
