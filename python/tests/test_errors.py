"""Bad input raises an exception with the place and the cause."""

import pickle
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest

import impasse


def test_an_error_has_its_parts(tmp_path: Path) -> None:
    file = tmp_path / "mine.puzzle"
    file.write_text("count red = 1\nmove red += 1\ngoal rde = 5\n")
    with pytest.raises(ValueError, match="line 3, column 6") as raised:
        impasse.moves(file)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (type(error), error.source, error.line, error.column) == (impasse.InputError, str(file), 3, 6)
    assert "rde" in error.cause
    assert "red" in error.help


def test_a_missing_file_is_pythons_own_error(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError):
        impasse.tile(tmp_path / "none.txt")


REFUSED = {
    "column 4: i8 is off the 8x8 board": lambda: impasse.tile("8x8", remove="a1,i8"),
    "remove: -1 is not between": lambda: impasse.tile("8x8", remove=[(-1, 0)]),
    "remove: 3 is not a cell": lambda: impasse.tile("8x8", remove=[3, 4]),
    "line 2": lambda: impasse.tile([[1, 1, 1], [1, 1]]),
    "board: the entry at (1, 0) is 2": lambda: impasse.tile(np.array([[1, 1], [2, 1]])),
    "board: the entry at (0, 0) is nan": lambda: impasse.tile(np.full((2, 2), np.nan)),
    "board: 8 is not a row": lambda: impasse.tile([8, 8]),
    "board: None is not a list": lambda: impasse.tile(None),
    "board: row 1 is empty": lambda: impasse.tile([[1], [], [1]]),
    "give pathlib.Path('board.txt')": lambda: impasse.tile("board.txt"),
    "past the limit": lambda: impasse.tile((10**6, 10**6)),
    "pieces[0]: 1 is not a row": lambda: impasse.tile("8x8", np.ones((2, 2), int)),
    "may be cells or rows": lambda: impasse.tile("8x8", [[(0, 0), (0, 1), (1, 0)]]),
    "the rectangle around the cells is past": lambda: impasse.tile({(0, 0), (10**9, 10**9)}),
    "pieces: there is no piece": lambda: impasse.tile("8x8", []),
    "turns: 'flip' is not known": lambda: impasse.tile("8x8", turns="flip"),
    "count: 3 is neither True nor False": lambda: impasse.tile("8x8", count=3),
    "leave out `wrap`": lambda: impasse.tile("2x2x2", wrap="torus"),
    "`attempt` cannot go with `count`": lambda: impasse.tile("8x8", count=True, attempt="ab/ba"),
    "time_limit: nan": lambda: impasse.tile("8x8", time_limit=float("nan")),
    "threads: 0 is not between 1 and 1024": lambda: impasse.tile("8x8", threads=0),
    "has no letter": lambda: impasse.tile("8x8").at(n=1),
    "`m` has no value": lambda: impasse.tile("mxn").at(n=1),
    "n: 1.5 is not an integer": lambda: impasse.tile("2xn").at(n=1.5),
    "n: this number is not between": lambda: impasse.wreath(10**5000),
    "level: 4 is not between 1 and 3": lambda: impasse.tile("8x8").hint(4),
    "would hold the whole answer": lambda: impasse.tile("8x8").question().save("answer.json"),
    "does not say which form": lambda: impasse.tile("8x8").save("answer.pdf"),
    "lone surrogate": lambda: impasse.moves("\ud800"),
    "after: the graph has no node '1'": lambda: impasse.game([(1, 2)], after=["1"]),
    "after: a set has no order": lambda: impasse.game([(1, 2)], after={1, 2}),
    "'8x8' is not a graph": lambda: impasse.game("8x8"),
    "give exactly one of": lambda: impasse.game(blackboard=5, juniper=5),
    "unknown field `peices`": lambda: impasse.ask({"family": "tile", "board": "2x2", "peices": []}),
    "the certificate": lambda: impasse.check("{"),
    "problems[0]: 'a' is not an answer": lambda: impasse.Sheet(["a"]),
}


@pytest.mark.parametrize(("words", "call"), REFUSED.items(), ids=list(REFUSED))
def test_bad_input_is_refused(words: str, call: Callable[[], object]) -> None:
    with pytest.raises(impasse.InputError) as raised:
        call()
    assert words in str(raised.value)


def test_an_answer_is_no_truth_value() -> None:
    with pytest.raises(TypeError, match="verdict"):
        bool(impasse.tile("3x3"))
