"""Sliding puzzles: Korf's 100 beside slidy, and the lengths of good solutions on large boards."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import PEERS, ROOT, Row, Run, Settings, expect, impasse, run

SLIDY = "slidy 0.7.0"
# slidy's licence keeps it out of the workspace: it is built apart, and run as a program.
CRATE = PEERS / "slidy"
MANIFEST = """\
[package]
name = "slidy-korf"
version = "0.0.0"
edition = "2024"

[dependencies]
slidy = "=0.7.0"

[workspace]
"""


def install() -> None:
    """Builds the slidy driver. It uses unstable features, which RUSTC_BOOTSTRAP allows."""
    (CRATE / "src").mkdir(parents=True, exist_ok=True)
    (CRATE / "Cargo.toml").write_text(MANIFEST)
    shutil.copy(ROOT / "bench" / "peers" / "slidy_korf.rs", CRATE / "src" / "main.rs")
    build = ["cargo", "build", "--release", "--quiet", "--target-dir", "target"]
    unstable = {"RUSTC_BOOTSTRAP": "1", "RUSTFLAGS": "-Zcrate-attr=feature(isolate_most_least_significant_one)"}
    subprocess.run(build, cwd=CRATE, env={**os.environ, **unstable}, check=True)


def half_turned(position: str) -> str:
    """The same puzzle for slidy, whose goal has the blank last: turned half round, and renumbered."""
    tiles = [str(-int(tile) % 16) for tile in reversed(position.split())]
    return "/".join(" ".join(tiles[start : start + 4]) for start in range(0, 16, 4))


def lengths(answers: Run) -> list[int]:
    """The number of moves in each answer of a batch."""
    return [len(json.loads(line)["proof"]["moves"]) for line in answers.output.splitlines()]


def korf(instances: Path, folder: Path) -> Iterator[Row]:
    """Shortest solutions with an empty cache, the building of the large tables, and with those."""
    rows = [line.split("\t") for line in instances.read_text().splitlines()[1:]]
    shortest = [int(row[2]) for row in rows]
    ours, theirs = folder / "korf.txt", folder / "korf-turned.txt"
    ours.write_text("".join(f"{row[1]}\n" for row in rows))
    theirs.write_text("".join(f"{half_turned(row[1])}\n" for row in rows))
    peer = run([CRATE / "target" / "release" / "slidy-korf", theirs])
    expect(list(map(int, peer.output.split())) == shortest, "slidy's lengths for Korf's 100")
    cache = {"IMPASSE_CACHE": str(folder / "cache")}

    def solve(work: str, least_ratio: float, repeats: int) -> Row:
        batch = ["--batch", str(ours), "--goal", "blank-first", "--shortest", "--json"]
        answers = impasse("slide", *batch, repeats=repeats, env=cache)
        expect(lengths(answers) == shortest, work)
        return Row(work, answers, SLIDY, peer.seconds, least_ratio)

    yield solve("Korf's 100, shortest, empty cache", 2, repeats=3)
    built = impasse("tables", "build", repeats=1, env=cache)
    on_disk = sum(file.stat().st_size for file in (folder / "cache").iterdir()) / 1e6
    note = f"{on_disk:.0f} MB on disk"
    yield Row("building the large tables", built, f"{SLIDY}, Korf's 100", peer.seconds, 0.5, 1500, note)
    yield solve("Korf's 100, shortest, large tables cached", 40, repeats=7)


def shuffles(side: int, boards: int, folder: Path) -> Path:
    """A batch of seeded random boards."""
    drawn = (impasse("slide", "--shuffle", f"{side}x{side}", "--seed", str(seed), repeats=1) for seed in range(boards))
    batch = folder / f"{side}.txt"
    batch.write_text("".join(position.output for position in drawn))
    return batch


def good(folder: Path) -> Iterator[Row]:
    """The default solver's lengths against their targets, and its time and memory at 200x200."""
    for side, boards, name, most in [(10, 100, "mean", 2000), (50, 10, "most", 300_000)]:
        answers = impasse("slide", "--batch", shuffles(side, boards, folder), "--json", repeats=1)
        moves = statistics.fmean(lengths(answers)) if name == "mean" else max(lengths(answers))
        note = f"{name} {moves:,.0f} moves, {most:,} {'met' if moves <= most else '**missed**'}"
        yield Row(f"{boards} random {side}x{side} boards", answers, note=note)
    answer = impasse("slide", shuffles(200, 1, folder), "--json", repeats=1)
    yield Row("a random 200x200 board", answer, note=f"{lengths(answer)[0]:,} moves")


def compare(settings: Settings) -> Iterator[Row]:
    """Every row; those on Korf's instances only if their file was named."""
    with tempfile.TemporaryDirectory(dir=PEERS) as folder:
        if settings.korf is None:
            print("Korf's 100 are skipped: name their file with --korf.", file=sys.stderr)
        else:
            yield from korf(settings.korf, Path(folder))
        yield from good(Path(folder))
