"""What every comparison shares: installing peers, timing whole processes, and the rows of results."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PEERS = ROOT / "bench" / ".peers"
IMPASSE = ROOT / "target" / "release" / "impasse"
PYTHON = PEERS / "venv" / "bin" / "python"

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Settings:
    """What the benchmark was started with."""

    korf: Path | None
    only_peers: bool


@dataclass(frozen=True)
class Run:
    """One whole process: wall-clock seconds, peak resident megabytes, and its standard output."""

    seconds: float
    megabytes: float
    output: str


@dataclass(frozen=True)
class Row:
    """One line of the results. A row with no peer only records our time and memory."""

    work: str
    ours: Run
    peer: str = ""
    peer_seconds: float | None = None
    least_ratio: float | None = None
    most_megabytes: float | None = None
    note: str = ""


def run(command: Command, env: Mapping[str, str] | None = None, statuses: Sequence[int] = (0,)) -> Run:
    """Runs a process to its end, and fails unless it exits with one of `statuses`."""
    with tempfile.NamedTemporaryFile("r") as usage:
        # GNU time starts the process, because a child of this one would inherit its peak memory.
        timed: Command = ["/usr/bin/time", "--quiet", "--format=%M", "--output", usage.name, *command]
        start = time.perf_counter()
        ended = subprocess.run(timed, stdout=subprocess.PIPE, env={**os.environ, **(env or {})}, check=False)
        seconds = time.perf_counter() - start
        if ended.returncode not in statuses:
            raise SystemExit(f"{' '.join(map(str, command))} exited with {ended.returncode}")
        return Run(seconds, int(usage.read()) * 1024 / 1e6, ended.stdout.decode())


def impasse(*arguments: str | Path, repeats: int = 3, env: Mapping[str, str] | None = None) -> Run:
    """Our whole process: its memory in one run, and the median time of that and some more."""
    first = run([IMPASSE, *arguments], env)
    times = [first.seconds]
    for _ in range(repeats - 1):
        start = time.perf_counter()
        subprocess.run([IMPASSE, *arguments], stdout=subprocess.PIPE, env={**os.environ, **(env or {})}, check=True)
        times.append(time.perf_counter() - start)
    return Run(statistics.median(times), first.megabytes, first.output)


def expect(agreed: bool, what: str) -> None:
    """Stops the benchmark where an answer is not the expected one: its time would mean nothing."""
    if not agreed:
        raise SystemExit(f"wrong result: {what}")


def pip_install(*packages: str) -> None:
    """Installs pinned Python packages into the peers' own environment, which PYTHON runs."""
    if not PYTHON.exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS / "venv"], check=True)
    subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *packages], check=True)


def apt_install(*packages: str) -> None:
    """Installs Debian packages, unless they are there already."""
    if subprocess.run(["dpkg", "--status", *packages], capture_output=True, check=False).returncode != 0:
        as_root = [] if os.geteuid() == 0 else ["sudo"]
        subprocess.run([*as_root, "apt-get", "update", "-qq"], check=True, stdout=sys.stderr)
        subprocess.run([*as_root, "apt-get", "install", "-qq", "-y", *packages], check=True, stdout=sys.stderr)
