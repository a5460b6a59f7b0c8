"""Builds the targets in fuzz/ on stable Rust, seeds them from the examples, the manual and the tests, and runs each.

    python3 bench/fuzz.py MINUTES [TARGET...]

A target goes on after a finding until its time is spent. The input of each finding is left in fuzz/artifacts/TARGET.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
FUZZ = ROOT / "fuzz"
FAMILIES = ("tile", "reach", "tour", "slide", "moves", "game", "wreath")
COVERAGE = (
    "--cfg fuzzing -Ccodegen-units=1 -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 "
    "-Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table"
)
LIMITS = ["-max_len=8192", "-timeout=20", "-rss_limit_mb=2048"]
GRAPHS = [
    "a b\nb c\nc d|a,b",
    'graph { a -- {b c}; "d e" -- a [x=1] }|a',
    ",a,b\na,0,1\nb,1,0",
    "p edge 3 2\ne 1 2\ne 2 3",
    "*Vertices 2\n1 a\n*Edges\n1 2",
    "%%MatrixMarket matrix coordinate pattern symmetric\n2 2 1\n2 1",
    'graph [ node [ id 1 label "a" ] node [ id 2 ] edge [ source 1 target 2 ] ]',
    "<graphml><graph><node id='a'/><node id='b'/><edge source='a' target='b'/></graph></graphml>",
    '{"nodes": [{"id": 1}, {"id": "2"}], "links": [{"source": 1, "target": "2"}]}',
]
WORD = re.compile(r"[-#]*[A-Za-z][-a-z_]{1,20}|[-+*<>=!:.]{2,3}")


def files(pattern: str) -> list[str]:
    return [path.read_text() for path in sorted(ROOT.glob(pattern))]


def cases() -> list[dict[str, Any]]:
    return [json.loads(line) for text in files("tests/cases/*.jsonl") for line in text.splitlines()]


def saved(command: str) -> list[str]:
    """The files, as editors and spreadsheets save them, that the tests give to a command."""
    groups = [case["files"] for case in cases() if "files" in case and case["args"][0] == command]
    return [text for group in groups for text in group.values() if isinstance(text, str)]


def uncommented(puzzle: str) -> str:
    """A puzzle without its story, and with numbers short enough for the targets to solve it."""
    return re.sub(r"(\d\d)\d+", r"\1", re.sub(r"(?m)^#.*\n", "", puzzle))


def commands() -> Iterator[list[str]]:
    """The questions of the manual and of the tests, with each example file in place of its name."""
    lines = re.findall(r"(?m)^\$ impasse ([^|<>&\n]*)$", "".join(files("docs/**/*.md")))
    for words in [shlex.split(line, comments=True) for line in lines] + [case.get("args") for case in cases()]:
        if words and words[0] in FAMILIES:
            yield [inlined(word) for word in words]


def inlined(word: str) -> str:
    if not word.startswith("examples/"):
        return word
    text = (ROOT / word).read_text()
    return uncommented(text) if word.endswith(".puzzle") else text


def flag(words: list[str], name: str) -> list[str]:
    return [value for word, value in zip(words, words[1:], strict=False) if word == name]


def puzzles() -> Iterator[str]:
    texts = files("examples/*.puzzle") + [case["puzzle"] for case in cases() if "puzzle" in case]
    for number, text in enumerate(map(uncommented, texts)):
        name = re.findall(r"(?m)^(?:count|int) (\w+)|$", text)[0] or "sum(bag)"
        yield text
        if "\nplay " in text:
            yield text + ["#openings", f"#try {name} mod 3 = 0", "#after take 1"][number % 3]
        elif "\nmove" in text:
            yield text + ["#shortest", f"#try {name} mod 2"][number % 2]
    for words in commands():
        if words[0] == "moves" and "\n" in words[1]:
            text = words[1]
            for setting in flag(words, "--set"):
                name, _, value = setting.partition("=")
                text = re.sub(rf"param {re.escape(name)} = \d+", f"param {name} = {value}", text)
            for name in ("try", "verify", "after"):
                yield from (f"{text}#{name} {value}" for value in flag(words, f"--{name}"))


def questions() -> Iterator[dict[str, Any]]:
    for words in commands():
        values = {word[2:]: value for word, value in zip(words, words[1:], strict=False) if word.startswith("--")}
        question: dict[str, Any] = {"family": words[0], "remove": flag(words, "--remove")}
        question |= {name: values[name] for name in ("grid", "wrap", "try", "verify", "from", "to") if name in values}
        question |= {name: True for name in ("count", "leftover", "closed") if f"--{name}" in words}
        if words[0] == "tile":
            gaps = {"gaps": "any"} if "gaps" in values else {}
            yield question | {"board": words[1], "pieces": flag(words, "--piece")} | gaps
        elif words[0] == "tour":
            yield question | {"piece": words[1], "board": words[2]}
        elif words[0] == "reach":
            yield question | {"piece": words[1], "from": words[2], "to": words[3], "board": values.get("board", "8x8")}


def requests() -> Iterator[dict[str, Any]]:
    texts = [uncommented(text) for text in files("examples/*.puzzle")]
    others: list[dict[str, Any]] = [
        {"family": "slide", "start": "1 2 3/0 5 6/4 7 8"},
        {"family": "wreath", "n": 6},
        {"family": "game", "arena": {"blackboard": 12}},
        *({"family": "moves", "puzzle": text} for text in texts),
    ]
    yield from questions()
    yield from others
    for question in others:
        if question["family"] == "game" or "\nplay " in question.get("puzzle", ""):
            wanted = {"subject": {"question": question}, "seconds": 1, "at": {"n": 9}, "play": {"moves": ["2"]}}
            yield {"answer": wanted}
            yield {"read": wanted}
    for form in ("opb", "cnf", "dlx", "xmpuzzle"):
        tiling = {"family": "tile", "board": "3x4", "pieces": ["L3:2..4"]}
        yield {"file": [{"subject": {"question": tiling}, "seconds": 1}, form]}
    for text in files("examples/*.txt") + files("examples/*.csv"):
        yield {"open": {"name": "a.txt", "bytes": text}}


def seeds(target: str) -> Iterator[str]:
    if target == "certificate":
        yield from files("tests/certificates/*.json") + files("tests/released/certificates/*.json")
    elif target == "language":
        yield from puzzles()
    elif target == "question":
        yield from map(json.dumps, requests())
    elif target == "command":
        yield from map("|".join, commands())
        yield from ["judge|4|4\nRRB\nRW\nB", "judge|2 5 12|Second\nFirst 2", "sweep|{n}x{2*m+1}|n=2..8:2|m=1,3"]
    elif target == "pieces":
        for tile in (question for question in questions() if question["family"] == "tile"):
            words = [tile.get("grid", ""), tile.get("wrap", ""), *({"count", "leftover", "gaps"} & tile.keys())]
            parts = [" ".join(sorted(words)), tile["board"], ",".join(tile["remove"]), *[*tile["pieces"], "", ""][:2]]
            yield re.sub(r"\d+(\d)x", r"\1x", re.sub(r"x\d+(\d)", r"x\1", "|".join([*parts, tile.get("try", "")])))
        yield from (f"count|4x4||{text}" for text in saved("tile"))
        yield from (f"|{text}" for text in re.findall(r'(?s)r#"(<\?xml.*?)"#', files("tests/cli/tile/burr.rs")[0]))
    elif target == "board":
        for walk in (question for question in questions() if question["family"] != "tile"):
            parts = [walk.get(name, "") for name in ("board", "piece", "from", "to")]
            own = walk.get("try", walk.get("verify", ""))
            yield "|".join(["closed" if "closed" in walk else walk["family"], *parts, own])
        yield from (f"tour|{text}|king" for text in files("examples/cross.txt"))
    elif target == "position":
        yield from files("examples/eight-puzzle.txt") + saved("slide")
        yield from ["1 2 3/0 5 6/4 7 8||UL2", "1 2 3/0 5 6/4 7 8||4 7 8", "1,2\n3,_|3 1/0 2", "[[1,2,3],[5,4,0]]"]
    elif target == "graph":
        yield from files("examples/islands.csv")
        yield from [*GRAPHS, *saved("game")]
    elif target == "colouring":
        yield from (f"5,5,5|{text}" for text in files("examples/wreath.txt"))
        yield from ["3,2,1|RRB\nRW\nB", "2,2,2", "10 5 3 3"]


def build() -> Path:
    """Compiles the targets, and returns their folder. Naming the host keeps the coverage out of build scripts."""
    host = subprocess.check_output(["rustc", "--print", "host-tuple"], text=True).strip()
    (FUZZ / "Cargo.lock").write_bytes((ROOT / "Cargo.lock").read_bytes())
    settings = os.environ | {"RUSTFLAGS": COVERAGE}
    subprocess.run(["cargo", "build", "--bins", "--target", host], cwd=FUZZ, env=settings, check=True)
    return FUZZ / "target" / host / "debug"


def run(binary: Path, seconds: float) -> int:
    """Fuzzes one target, and returns the number of its findings."""
    corpus, found = FUZZ / "corpus" / binary.name, FUZZ / "artifacts" / binary.name
    for folder in (corpus, found):
        folder.mkdir(parents=True, exist_ok=True)
    texts = list(seeds(binary.name))
    for number, text in enumerate(texts):
        (corpus / f"seed-{number}").write_text(text)
    words = sorted({word for text in texts for word in WORD.findall(text)} | {"\\x0a"})
    end, executions, findings = time.monotonic() + seconds, 0, 0
    with tempfile.TemporaryDirectory() as scratch:
        dictionary = Path(scratch, "words")
        dictionary.write_text("".join(f'"{word}"\n' for word in words))
        while (left := round(end - time.monotonic())) > 0:
            flags = [f"-max_total_time={left}", f"-dict={dictionary}", f"-artifact_prefix={found}/", *LIMITS]
            done = subprocess.run(
                [binary, *flags, "-print_final_stats=1", corpus],
                env=os.environ | {"XDG_CACHE_HOME": scratch},
                capture_output=True,
                text=True,
                errors="replace",
            )
            executions += sum(map(int, re.findall(r"number_of_executed_units: (\d+)", done.stderr)))
            if done.returncode and "written to" not in done.stderr:
                sys.exit(f"{binary.name} did not run:\n{done.stderr[-2000:]}")
            if done.returncode:
                findings += 1
                print(
                    *re.findall(r".*(?:panicked.*\n|ERROR|overflowed|written to).*", done.stderr), sep="\n", flush=True
                )
                # A seed that fails would stop every run at its start.
                failed = {path.read_bytes() for path in found.iterdir()}
                for path in [path for path in corpus.iterdir() if path.read_bytes() in failed]:
                    path.unlink()
    print(f"{binary.name}: {len(texts)} seeds, {executions} executions, {findings} findings", flush=True)
    return findings


def main() -> int:
    minutes, folder = float(sys.argv[1]), build()
    targets = sys.argv[2:] or sorted(path.stem for path in FUZZ.glob("targets/*.rs") if path.stem != "lib")
    return int(sum(run(folder / target, 60 * minutes) for target in targets) > 0)


if __name__ == "__main__":
    sys.exit(main())
