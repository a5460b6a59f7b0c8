"""Move puzzles: impossible cases beside z3's Spacer, and the memory of the largest."""

from collections.abc import Iterator

from harness import PYTHON, ROOT, Row, Run, Settings, expect, impasse, pip_install, run

Z3 = "4.15.3.0"
SPACER = "z3 4.15.3 Spacer, whole process"
CASES = "chameleons sectors cube-div3 petri-parity robot-mod3 dragon jugs-9-3 mu digits cups-7-4 signs4 lights-corner"


def install() -> None:
    """Installs z3."""
    pip_install(f"z3-solver=={Z3}")


def ours(case: str, verdict: str, *flags: str) -> Run:
    """Our run on an example."""
    answer = impasse("moves", ROOT / "examples" / f"{case}.puzzle", "--quiet", *flags)
    expect(answer.output.strip() == verdict, case)
    return answer


def compare(settings: Settings) -> Iterator[Row]:
    """Every row."""
    for case in CASES.split():
        peer = run([PYTHON, ROOT / "bench" / "peers" / "spacer_moves.py", case])
        verdict, seconds = peer.output.split()
        expect(verdict != "possible", f"Spacer's verdict on {case}")
        if verdict == "impossible":
            note = f"{float(seconds):.3f} s of the peer's time is solving"
            yield Row(case, ours(case, verdict), SPACER, peer.seconds, 10, note=note)
        else:
            yield Row(case, ours(case, "impossible"), note="Spacer has no proof in 10 s")
    for case in ["table50", "birds-44"]:
        yield Row(case, ours(case, "impossible"), most_megabytes=200)
    yield Row("English peg solitaire", ours("peg-english", "possible", "--shortest"))
    yield Row("Lights Out, 100x100", ours("lights-all", "possible", "--set", "n=100"))
