"""Tables of two games, with their check, beside a plain memoised search in C++ that is written for each."""

import subprocess
import tempfile
from collections.abc import Iterator

from harness import PEERS, ROOT, Row, Settings, apt_install, expect, impasse, run

SEARCH = PEERS / "memoised_games"
GAMES = [
    (
        "Domineering on 5x5",
        "domineering",
        'board "...../...../...../...../....."\nmove by first ".." -> "##"\nmove by second "./." -> "#/#"\n',
    ),
    (
        "take 2, 5, 7, 11 or 13 from 10^7 stones",
        "subtraction",
        "count stones = 10000000\nmove for k in 2, 5, 7, 11, 13: stones -= k\n",
    ),
]


def install() -> None:
    apt_install("g++")
    SEARCH.parent.mkdir(parents=True, exist_ok=True)
    source = ROOT / "bench" / "peers" / "memoised_games.cc"
    subprocess.run(["g++", "-O2", "-std=c++17", "-o", SEARCH, source], check=True)


def compare(settings: Settings) -> Iterator[Row]:
    for work, name, rules in GAMES:
        with tempfile.NamedTemporaryFile("w", suffix=".puzzle") as file:
            file.write(rules + "play normal\n")
            file.flush()
            ours = impasse("moves", file.name, "--method", "table", "--quiet")
        peer = run([SEARCH, name])
        expect(ours.output.strip() == peer.output.strip(), work)
        yield Row(work, ours, "a memoised search in C++, whole process", peer.seconds, None, 500, "the aim is 1x")
