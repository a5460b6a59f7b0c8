"""Installs the peers, runs every comparison beside them, and prints ratios and peak memory."""

import argparse
import importlib
import subprocess
from pathlib import Path

from harness import PEERS, ROOT, Row, Settings, apt_install

# Each is a module `compare_NAME` with `install()` and `compare(settings)`, which yields rows.
FAMILIES = ["tile", "theorem", "tour", "best", "moves", "process", "play", "game", "slide", "wreath", "site"]


def figure(value: float) -> str:
    """Two or three significant digits, without an exponent."""
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2g}"


def line(row: Row) -> str:
    """A row of the Markdown table, which says so where a target is missed."""
    ratio = None if row.peer_seconds is None else row.peer_seconds / row.ours.seconds
    targets = []
    if row.least_ratio is not None and ratio is not None:
        targets.append(f"{row.least_ratio:g}x {'met' if ratio >= row.least_ratio else '**missed**'}")
    if row.most_megabytes is not None:
        targets.append(
            f"{row.most_megabytes:g} MB {'met' if row.ours.megabytes <= row.most_megabytes else '**missed**'}"
        )
    cells = [
        row.work,
        figure(row.ours.seconds),
        f"{row.ours.megabytes:.0f}",
        row.peer,
        "" if row.peer_seconds is None else figure(row.peer_seconds),
        "" if ratio is None else f"{figure(ratio)}x",
        "; ".join([*targets, *filter(None, [row.note])]),
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", metavar="FAMILY", help=f"any of {', '.join(FAMILIES)} (default: all)")
    parser.add_argument("--korf", type=Path, help="Korf's 100 instances, as a file of id, position and length")
    parser.add_argument("--only-peers", action="store_true", help="leave out the rows of `game` that have no peer")
    arguments = parser.parse_args()
    if unknown := set(arguments.families) - set(FAMILIES):
        parser.error(f"there is no comparison for {', '.join(sorted(unknown))}")
    modules = {name: importlib.import_module(f"compare_{name}") for name in arguments.families or FAMILIES}
    PEERS.mkdir(exist_ok=True)
    apt_install("time")
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    for module in modules.values():
        module.install()
    for name, module in modules.items():
        print(f"\n### {name}\n\n| work | seconds | MB | peer | its seconds | ratio | target |\n|{'---|' * 7}")
        for row in module.compare(Settings(korf=arguments.korf, only_peers=arguments.only_peers)):
            print(line(row), flush=True)


if __name__ == "__main__":
    main()
