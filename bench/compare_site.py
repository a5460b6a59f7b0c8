"""The static site in Chromium: its size, the time to its first answer, and its solves beside the command's."""

import gzip
import json
import shutil
import subprocess
import sys
from collections.abc import Iterator

from harness import ROOT, Row, Run, Settings, apt_install, expect, impasse

BROWSER = ROOT / "tests" / "browser"
MOST_SECONDS = 2
MOST_MEGABYTES = 2.5
MOST_SLOWDOWN = 3
PEGS = 'board "__ooo__/__ooo__/ooooooo/ooo.ooo/ooooooo/__ooo__/__ooo__"\nmove "oo." -> "..o" in any direction\n'
PEGS += 'goal count("o") = 1'

# What the work is called, the command's words, and the same as a question. None is over in a moment.
SOLVES: list[tuple[str, list[str], dict[str, object]]] = [
    (
        "count the L-tetromino tilings of 12x12",
        ["tile", "12x12", "--piece", "L4", "--count"],
        {"family": "tile", "board": "12x12", "pieces": ["L4"], "count": True},
    ),
    (
        "the theorem of trominoes",
        ["tile", "nxn", "--remove", "[a,b]", "--piece", "L3"],
        {"family": "tile", "board": "nxn", "remove": ["[a,b]"], "pieces": ["L3"]},
    ),
    (
        "a knight's tour of 700x700",
        ["tour", "knight", "700x700"],
        {"family": "tour", "piece": "knight", "board": "700x700"},
    ),
    (
        "a shortest fifteen puzzle",
        ["slide", "--shuffle", "4x4", "--seed", "0", "--shortest"],
        {"family": "slide", "shuffle": "4x4", "shortest": True},
    ),
    ("peg solitaire", ["moves", PEGS], {"family": "moves", "puzzle": PEGS}),
    (
        "Juniper Green to 400,000 by a matching",
        ["game", "juniper", "400000", "--method", "matching"],
        {"family": "game", "arena": {"juniper": 400000}, "method": "matching"},
    ),
    ("wreath, n = 4,999", ["wreath", "4999"], {"family": "wreath", "n": 4999}),
]


def install() -> None:
    """Builds the site, and installs the browser and its driver."""
    apt_install("chromium", *([] if shutil.which("npm") else ["nodejs", "npm"]))
    npm = ["npm", "install", "--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"]
    subprocess.run(npm, cwd=BROWSER, check=True, stdout=sys.stderr)
    subprocess.run([ROOT / "web" / "build"], check=True, stdout=sys.stderr)


def verdict(target: str, is_met: bool) -> str:
    """A target in the words of the table."""
    return f"{target} {'met' if is_met else '**missed**'}"


def compare(settings: Settings) -> Iterator[Row]:
    """Each time is the median of three fresh profiles. A page's memory is not measured, and shows as 0."""
    files = [path for path in (ROOT / "web" / "dist").rglob("*") if path.is_file()]
    megabytes = sum(len(gzip.compress(path.read_bytes())) for path in files) / 1e6
    questions = [json.dumps(question) for _, _, question in SOLVES]
    timed = json.loads(
        subprocess.run(["node", BROWSER / "timing.js", *questions], check=True, stdout=subprocess.PIPE).stdout
    )
    targets = [
        verdict(f"{MOST_SECONDS} s", timed["first"] <= MOST_SECONDS),
        verdict(f"{megabytes:.2f} MB compressed, {MOST_MEGABYTES} MB", megabytes < MOST_MEGABYTES),
    ]
    yield Row("site, from opening it to the first answer", Run(timed["first"], 0, ""), note="; ".join(targets))
    # The site has no stored tables, so the command gets none.
    no_tables = {"IMPASSE_CACHE": str(ROOT / "web" / "dist")}
    for (work, words, _), site in zip(SOLVES, timed["solves"], strict=True):
        native = impasse(*words, "--json", "--threads", "1", env=no_tables)
        expect(json.loads(native.output)["verdict"] == site["verdict"] != "unknown", work)
        target = verdict(f"within {MOST_SLOWDOWN}x", site["seconds"] <= MOST_SLOWDOWN * native.seconds)
        yield Row(f"site, {work}", Run(site["seconds"], 0, ""), "the command, one thread", native.seconds, note=target)
