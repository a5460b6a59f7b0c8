"""Runs questions at their usual size, at ten times that, and at and past their limits, in 2 GiB of address space.

    python3 bench/limits.py BINARY [WORD...]

A run fails if it aborts, if its exit status is not the one expected, or if it overstays its time limit by more than a
second beyond what reading the question takes. Its time is the lesser of the clock's and the processor's, so that a busy
machine is not blamed on it. With words, only the rows whose names have one of them are run.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass

MEMORY = 2 << 30
SECONDS = 3


@dataclass
class Row:
    name: str
    words: str
    text: str = ""
    is_refused: bool = False


def command(words: str, *, is_refused: bool = False) -> Row:
    return Row(words[:70], words, is_refused=is_refused)


def puzzles(name: str, text: str, sizes: list[int], flags: str = "", past: int | None = None) -> list[Row]:
    """A row for each size that `N` takes in a text, in which `; ` ends a line."""
    return [
        Row(f"{name} {size}", f"moves - {flags}", text.replace("N", str(size)).replace("; ", "\n"), size == past)
        for size in sizes + ([past] if past else [])
    ]


def commands(words: str, sizes: list[int], past: int | None = None) -> list[Row]:
    sizes = sizes + ([past] if past else [])
    return [command(words.replace("@", str(size)), is_refused=size == past) for size in sizes]


KINGS = 'grid N x N of bit k = any; require for S in attacks(k, "king"): sum(S) <= 1; most sum(k)'
QUEENS = 'grid N x N of bit k = any; require for S in attacks(k, "queen"): sum(S) <= 1; most sum(k)'
MARKS = "grid N x N of bit m = any; require for (r, c) in m: sum(neighbours(m, r, c)) >= 1; least sum(m)"
MAGIC = (
    "grid N x N of int m in 1..N*N = any; require all different m; "
    "require for S in rows(m), columns(m): 2*sum(S) = N*(N*N + 1)"
)
PRODUCTS = "row N of int a in 0..9 = any; require sum(a) <= N; most sum(a[i]*a[i+1] for i in 0..N-2)"
SORTING = "row N of int a = N..1; move for i in 0..N-2: swap a[i], a[i+1]"
CUPS = "row N of bit cup = 0; move for S in runs(cup, 2): flip S; goal all cup = 1"
PENTAGON = (
    "ring N of int x = any; require sum(x) > 0; move for i in x if x[i] < 0: x[i] *= -1, x[i-1] += x[i], x[i+1] += x[i]"
)
KAYLES = "row N of bit p = 1; move for S in runs(p, 1), runs(p, 2) if all S = 1: S := 0; play normal"
CHOMP = "grid N x N of bit c = 1; move for (r, k) in c if c[r, k] = 1: c[r..N-1, k..N-1] := 0; play misere"
WYTHOFF = (
    "count x = N, y = 2*N; move for k in 1..x: x -= k; move for k in 1..y: y -= k; "
    "move for k in 1..x: x -= k, y -= k; play normal"
)
BIRDS = (
    "param n >= N; ring n of count b = 1; move for i in b for j in b: b[i] + b[j] -> b[i+1] + b[j-1]; goal some b = n"
)
LINES = "param n >= N; grid n x n of bit g; start g[0,0] = 1; move for S in rows(g), columns(g): flip S; goal all g = 0"
HOLES = ",".join(f"[{row},0]" for row in range(5))

ROWS = [
    *commands("tour knight @x@ --closed", [100, 316, 1580], past=1582),
    *commands("tour knight @x@ --from a1 --to b1", [100, 316, 1580]),
    *commands("tour knight 4x@ --closed", [50, 500, 625_000]),
    *commands("tour knight 3x@ --closed", [50, 500, 833_332]),
    *commands("tour leaper:1,4 @x@ --closed", [44, 140, 1580]),
    *commands("tour leaper:0,1 @x@ --remove b2,c5", [44, 140, 1580]),
    *commands("tour king @x@ --closed", [1580]),
    *commands("tour queen @x@ --closed", [8, 26, 170], past=172),
    *commands("tile @x@ --piece I4:most --gaps any", [10, 34, 498], past=502),
    *commands("tile @x@ --piece T4:most --gaps any", [10, 34, 250, 498]),
    *commands("tile @x@ --piece X5:most --gaps any", [10, 34, 100, 500]),
    *commands("tile @x@ --piece 2x2 --piece 3x3 --piece #:least", [23, 73, 499]),
    *commands("tile @x@x@ --piece 1x2x4:most --gaps any", [7, 15, 62], past=63),
    *commands("tile @x@x@ --piece 1x2x4", [6, 14, 250], past=254),
    *commands("tile @x@x@", [10, 22, 250]),
    *commands("tile hexagon:@ --grid triangle --piece lozenge --count", [4, 13, 130]),
    *commands("tile hexagon:@ --grid triangle --piece lozenge", [1400]),
    *commands("tile triangle:@ --grid hex --piece triangle:2", [9, 29, 300, 3999]),
    *commands("tile @x@ --piece I4 --wrap torus", [10, 34, 3998]),
    *commands("tile @x@ --piece L3 --wrap cylinder --count", [6, 21, 300]),
    *commands("tile mxn --piece 1x@", [4, 40, 100], past=101),
    *commands("tile mxn --piece @x@ --piece 1x7", [3, 10]),
    *commands("tile @n+200x@m+199 --piece L4", [12], past=13),
    *commands("tile lxmxn --piece 1x8x@", [64], past=65),
    *commands("tile lxmxn --piece 12x13x@", [64]),
    command("tile mxn --remove [a,b],[c,d],[0,0],[m-1,n-1]"),
    command(f"tile mxn --remove {HOLES}", is_refused=True),
    command("tile mxn" + "".join(f" --piece {2 + size // 10}x{6 + size % 10}" for size in range(40))),
    *puzzles("kings", KINGS, [8, 26, 80, 220], past=501),
    *puzzles("queens", QUEENS, [8, 26, 48]),
    *puzzles("marked cells", MARKS, [10, 32, 100], past=300),
    *puzzles("magic square", MAGIC, [3, 10, 30]),
    *puzzles("products", PRODUCTS, [10, 100, 10_000, 250_000]),
    *puzzles("every value", "int x in 0..N = any; find 2*x", [100, 999, 10_000, 10**15]),
    *puzzles(
        "last number", "bag 1..N; move take a, b put a + b - 1; find sum(bag) when size = 1", [100, 1000, 250_000]
    ),
    *puzzles(
        "products left", "bag 1..N; move take a, b put a*b + a + b; find sum(bag) when size = 1", [20, 200, 250_000]
    ),
    *puzzles("differences", "bag 1..N; move take a, b put abs(a - b); find sum(bag) when size = 1", [20, 200, 250_000]),
    *puzzles(
        "fractions",
        "bag of fractions 1/k for k in 1..N; move take a, b put a*b/(a + b); find sum(bag) when size = 1",
        [100, 1000, 250_000],
    ),
    *puzzles("squaring", "count x = N; move x := x*x; move x += 1; most x when moves = 40", [2, 10**9]),
    *puzzles("pentagon", f"{PENTAGON}; goal forever", [5, 50, 5000, 200_000]),
    *puzzles(
        "open bits", "row N of bit a = any; move for i in a if a[i] = 1: flip a[i]; most moves", [5, 17, 50, 100_000]
    ),
    *puzzles("least sorting", f"{SORTING}; least moves when a = 1..N", [6, 60, 6000]),
    *puzzles("shortest sorting", f"{SORTING}; goal a = 1..N", [6, 20, 60], "--shortest"),
    *puzzles("shortest cups", CUPS, [10, 100, 10_000, 200_000], "--shortest"),
    *puzzles("shortest walk", "int x; move x += 1; move x += 3; goal x = N", [100, 1000, 2_999_999], "--shortest"),
    *puzzles("doubling", "count x; move x *= 2; move x += 1; least moves when x = N", [1000, 10_000, 10**18]),
    *puzzles("subtraction", "count s = 10^18; move for k in 1, 7, N: s -= k; play normal", [20, 200, 10**7, 10**12]),
    *puzzles(
        "nim",
        "row N of count h = 1..N; move for i in h for k in 1..h[i]: h[i] -= k; play normal",
        [5, 50, 5000, 200_000],
    ),
    *puzzles("nim in a bag", "bag 1..N; move for k in 1..h: take h put h - k; play misere", [5, 50, 250_000]),
    *puzzles("kayles", KAYLES, [100, 1000, 100_000]),
    *puzzles("chomp", CHOMP, [4, 13, 40]),
    *puzzles("wythoff", WYTHOFF, [100, 1000, 10**9], "--openings"),
    *puzzles(
        "splitting", "bag N; move for k in 1..h if 2*k < h: take h put k, h - k; play normal", [1000, 10_000, 10**9]
    ),
    *puzzles("birds", BIRDS, [3, 30, 400]),
    *puzzles("lines", LINES, [2, 20, 480]),
    *puzzles("runs", "param n >= N; row n of bit c; move for S in runs(c, N): flip S; goal all c = 1", [2, 12, 120]),
    *puzzles("coins", "param n >= 0; count x = n; move x -= N; move x -= N + 2; goal x = 0", [5, 51, 10**6 + 1]),
    *puzzles("every heap", "param n >= 1; count s = n; move for k in 1, 4, N: s -= k; play normal", [10, 100, 10**6]),
]


def run(binary: str, words: list[str], text: str) -> tuple[int, float, float, float, str]:
    """The exit status, the seconds on the clock and of processor time, the megabytes, and the last words."""
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as told:
        given.write(text)
        given.seek(0)

        def confine() -> None:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            resource.setrlimit(resource.RLIMIT_CPU, (20 * SECONDS, 20 * SECONDS))

        began = time.monotonic()
        child = subprocess.Popen([binary, *words], stdin=given, stdout=told, stderr=told, preexec_fn=confine)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        seconds = time.monotonic() - began
        told.seek(0)
        lines = told.read().splitlines()
    verdicts = ("Possible", "Impossible", "First", "Second", "Depends", "Unknown", "error", "memory")
    said = next((line for line in lines if line.startswith(verdicts)), "")
    return child.returncode, seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, said


def main() -> int:
    binary, wanted, failed = sys.argv[1], sys.argv[2:], 0
    for row in ROWS:
        if wanted and not any(word in row.name for word in wanted):
            continue
        words = row.words.split()
        status, seconds, processor, megabytes, said = run(binary, [*words, "--time-limit", str(SECONDS)], row.text)
        is_late = min(seconds, processor) > SECONDS + 1
        if is_late:
            reading = min(run(binary, [*words, "--time-limit", "0", "--quiet"], row.text)[1:3])
            is_late = min(seconds, processor) > SECONDS + 1 + reading
        is_sound = status == 2 if row.is_refused else status in (0, 3)
        failed += is_late or not is_sound
        mark = "FAILED" if not is_sound else "LATE" if is_late else ""
        cost = f"{seconds:5.1f} s {processor:5.1f} cpu {megabytes:5.0f} MB"
        print(f"{mark:6} {row.name:58} exit {status:3} {cost}  {said[:90]}", flush=True)
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
