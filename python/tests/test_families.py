"""Each family's function, with its values tested against the puzzle's own rules."""

import itertools
import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import impasse

TAKE_AWAY = "param n >= 0\ncount stones = n\nmove for k in 1, 3, 4: stones -= k\nplay normal"
SLOW = {"trominoes", "hooks", "walkup"}
KINGS = 'param n = 3\ngrid n x n of bit king = any\nrequire for S in attacks(king, "king"): sum(S) <= 1\nmost sum(king)'


def covered(answer: impasse.Answer) -> list[tuple[int, ...]]:
    return sorted(cell for placement in answer.placements for cell in placement.cells)


def test_an_answer_is_checked_again_and_a_forged_one_is_rejected() -> None:
    answer = impasse.tile("10x10", pieces=["T4"])
    assert (answer.verdict, answer.is_complete, answer.placements) == ("impossible", True, None)
    assert impasse.check(answer.to_json()).statement == "T-tetrominoes cannot tile the 10x10 board."
    with pytest.raises(impasse.Rejected, match="does not prove"):
        impasse.check(answer.to_json().replace('"modulus":8', '"modulus":4'))


def test_counts_are_integers() -> None:
    answer = impasse.tile((3, 20), "pentominoes", count=True)
    assert (answer.count, answer.count_up_to_symmetry) == (8, 2)
    shorter, longer = 1, 1
    for _ in range(119):
        shorter, longer = longer, shorter + longer
    assert impasse.tile((2, 120), count=True).count == longer > 2**64


@pytest.mark.parametrize("dtype", [bool, int, np.uint8, float])
def test_an_array_is_a_board_whose_indices_come_back(dtype: type) -> None:
    board = np.zeros((5, 6), dtype)
    board[1:3, 2:6] = board[3:5, 3] = 1
    assert covered(impasse.tile(board)) == sorted(map(tuple, np.argwhere(board).tolist()))


def test_a_solid_has_three_indices() -> None:
    solid = np.ones((2, 3, 4), bool)
    answer = impasse.tile(solid, remove=[(1, 2, 3), (0, 2, 3)])
    solid[:, 2, 3] = False
    assert covered(answer) == sorted(map(tuple, np.argwhere(solid).tolist()))
    assert covered(impasse.tile(set(covered(answer)))) == covered(answer)
    assert covered(impasse.tile(solid[:1, :2])) == list(itertools.product([0], range(2), range(4)))


def test_every_spelling_of_a_board_asks_the_same(tmp_path: Path) -> None:
    file = tmp_path / "board.txt"
    file.write_text("##.\r\n###\r\n", encoding="utf-16")
    boards = ["##./###", "\n    ##.\n    ###\n    ", ["##.", "###"], [[1, 1, 0], [1, 1, 1]], [list("##."), "###"], file]
    cells = [(0, 0), (0, 1), (1, 0), (1, 1), (1, 2)]
    boards += [cells, set(cells)]
    answers = [impasse.tile(board) for board in boards]
    answers += [impasse.tile((2, 3), remove=cells) for cells in ["c2", (0, 2), [(0, 2)], {"r1c3"}, np.array([[0, 2]])]]
    assert len({answer.to_json() for answer in answers}) == 1


def test_every_spelling_of_pieces_asks_the_same() -> None:
    square = np.ones((2, 2), int)
    spellings = [
        ["##/##:1", "1x4:2..15"],
        {"2x2": 1, (1, 4): range(2, 16)},
        [impasse.Piece(square, 1), impasse.Piece([[1, 1, 1, 1]], "2..15")],
    ]
    assert len({impasse.tile("8x8", pieces).to_json() for pieces in spellings}) == 1


def test_the_leftover_cells_and_the_best() -> None:
    assert sorted(impasse.tile("8x8", "I3", leftover=True).leftover) == [(2, 2), (2, 5), (5, 2), (5, 5)]
    answer = impasse.tile("10x10", {"I4": "most"}, gaps="any")
    assert answer.best == sum(piece == 0 for piece, _ in answer.placements) == 24


def test_a_colouring_of_ones_own_is_tested() -> None:
    rows, columns = np.indices((4, 4))
    assert impasse.tile("10x10", "I4", attempt=(rows + columns) % 4).verdict == "impossible"
    assert impasse.tile("10x10", "L4", attempt=[[10], [11]]).verdict == "impossible"
    chequered = np.indices((2, 2, 2)).sum(0) % 2
    assert impasse.tile((2, 2, 4), remove=[(0, 0, 0), (1, 1, 0)], attempt=chequered).verdict == "impossible"
    with pytest.raises(impasse.Rejected, match='covers 2 of "a"'):
        impasse.tile("10x10", "I4", attempt=["ab", "ba"])


def test_a_theorem_is_read_at_any_size() -> None:
    theorem = impasse.check(impasse.tile("mxn", ["L4"]).to_json())
    assert (theorem.verdict, theorem.letters, theorem.count) == ("depends", ("m", "n"), None)
    for m, n in itertools.product([*range(1, 10), 10**18], repeat=2):
        assert (theorem.verdict_at(m=m, n=n) == "possible") == (m * n % 8 == 0 and min(m, n) > 1)
    assert covered(theorem.at(m=6, n=np.int64(12))) == list(itertools.product(range(6), range(12)))
    assert impasse.tile("nxn", remove=[(0, 0), ("n-1", "n-1")]).verdict == "impossible"
    assert impasse.tile((3, "n"), remove=(0, "n-1")).verdict_at(n=5) == "possible"


def test_a_journey_and_a_tour_are_made_of_moves() -> None:
    def is_by_knight(path: list[tuple[int, ...]]) -> bool:
        return all(abs((a - c) * (b - d)) == 2 for (a, b), (c, d) in itertools.pairwise(path))

    journey = impasse.reach("knight", "a1", (0, 7), moves=10)
    assert (journey.path[0], journey.path[-1]) == ((7, 0), (0, 7))
    assert is_by_knight(journey.path)
    assert len(journey.path) - 1 + 2 * journey.repeats == 10
    tour = impasse.tour("knight", (5, 6), closed=True).path
    assert is_by_knight([*tour, tour[0]])
    assert sorted(tour) == list(itertools.product(range(5), range(6)))
    assert impasse.tour("knight", (5, 6), closed=True, verify=tour[::-1]).verdict == "possible"
    with pytest.raises(impasse.Rejected, match="not visited"):
        impasse.tour("knight", (5, 6), verify=tour[1:])


def test_slides_lead_to_the_goal() -> None:
    start = np.array([[3, 8, 1], [6, 5, 4], [0, 2, 7]])
    answer = impasse.slide(start, shortest=True)
    tiles = start.flatten().tolist()
    for tile in answer.slides:
        blank, place = tiles.index(0), tiles.index(tile)
        assert math.dist(divmod(blank, 3), divmod(place, 3)) == 1
        tiles[blank], tiles[place] = tile, 0
    assert tiles == [*range(1, 9), 0]
    assert answer.shortest == len(answer.slides)
    assert impasse.slide(start.flatten(), verify=answer.slides).verdict == "possible"
    assert impasse.slide([[2, 1], [3, None]]).verdict == "impossible"
    assert impasse.slide([[1, 0, 2, 3]]).slides == [2, 3]
    assert impasse.slide([[1], [0], [2], [3]]).slides == [2, 3]
    first, second = (impasse.slide(shuffle=(3, 3), seed=seed).certificate["puzzle"]["start"] for seed in (1, 2))
    assert first != second


def test_values_are_exact() -> None:
    left = impasse.moves("bag 1..30\nmove take a, b put a + b + a*b\nfind sum(bag) when size = 1").values
    assert left == [math.factorial(31) - 1]
    assert type(left[0]) is int
    joined = impasse.moves("bag of fractions 1..6\nmove take a, b put a*b/(a + b)\nfind sum(bag) when size = 1")
    assert joined.values == [1 / sum(Fraction(1, k) for k in range(1, 7))]
    squared = impasse.moves("count x = 20\nmove x *= x\nmost x when moves = 12", time_limit=20)
    assert 20**4096 in (squared.best, squared.at_least)


def test_moves_arrangements_and_letters() -> None:
    steps = "param n = 11\ncount x = 0\nmove for k in 3, 5: x += k\ngoal x = n"
    assert sorted(move.values[0] for move in impasse.moves(steps).moves) == [3, 3, 5]
    assert impasse.moves(steps, set={"n": 7}).verdict == "impossible"
    assert impasse.moves(steps, free={"n": 8}).verdict_at(n=10**15) == "possible"
    assert impasse.moves(KINGS).arrangement == [1, 0, 1, 0, 0, 0, 1, 0, 1]
    with pytest.raises(impasse.Rejected):
        impasse.moves(KINGS, verify=np.eye(3, dtype=bool))


def test_a_game_in_the_language() -> None:
    assert [move.values for move in impasse.moves(TAKE_AWAY, set={"n": 10}, openings=True).winning_moves] == [[1], [3]]
    assert impasse.moves(TAKE_AWAY, set={"n": 10}, after=[1, "take 3"]).verdict == "first"
    assert impasse.moves(TAKE_AWAY, set={"n": 10}, after=[4]).verdict == "second"


def test_games_on_numbers_and_boards() -> None:
    assert impasse.game(blackboard=12, openings=True).winning_moves == [2, 8, 12]
    assert impasse.game(blackboard=6, after=[2]).winning_move == 4
    assert impasse.game(blackboard=12, after=[]).winning_moves == [2, 8, 12]
    assert impasse.game(blackboard=12, allow={4, 6}).verdict == "second"
    assert impasse.game(juniper=10**18).winning_move % 2 == 0
    line = impasse.game(board=(1, 5), piece="king", remove=[(0, 0)], after=[(0, 1)])
    assert (line.verdict, line.winning_move) == ("second", "c1")


def test_a_wreath_has_its_counts_and_no_triangle_in_three_colours() -> None:
    counts = [17, 10, 3, 2, 2, 2]
    rows = impasse.wreath(9, counts=counts).colouring
    assert np.bincount(sum(rows, [])).tolist() == counts
    for a, b, c in itertools.combinations(range(9), 3):
        assert len({rows[a][b - a - 1], rows[a][c - a - 1], rows[b][c - b - 1]}) < 3
    assert impasse.wreath(9, counts=counts, verify=rows).verdict == "possible"
    assert impasse.wreath("n").verdict_at(n=8) == "impossible"


@pytest.mark.parametrize("name", [name for name in impasse.examples() if name not in SLOW])
def test_each_classic_has_all_its_parts_and_is_shown(name: str) -> None:
    answer = impasse.ask(impasse.examples()[name])
    parts = {part: getattr(answer, part) for part in dir(answer) if not part.startswith("_")}
    assert parts["is_complete"]
    assert f'class="verdict {answer.verdict}"' in answer._repr_html_()
    assert 'class="verdict' not in answer.hint(3)._repr_html_()
