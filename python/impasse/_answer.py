"""A checked answer, and its parts as Python's own values."""

import json
from collections.abc import Hashable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NamedTuple, NoReturn, TypeAlias

from . import _native
from ._arguments import Whole, integer, whole
from ._handouts import Handout

Verdict: TypeAlias = Literal["possible", "impossible", "first", "second", "depends", "unknown"]
Place: TypeAlias = tuple[int, ...]
"""(row, column), from 0 at the top left; or in a solid, (layer, row, column)."""


class Placement(NamedTuple):
    """One copy of a piece. The pieces count from 0 in the order of the question, with each member of a set, and bare
    cells are copies of one more piece after those."""

    piece: int
    cells: list[Place]


class Move(NamedTuple):
    """One move of a `.puzzle`: which `move` line, from 0; the values of its binders; and what it chooses in the
    position, such as numbers from a bag."""

    statement: int
    values: list[int]
    choices: list[int]


def _integer(digits: str) -> int:
    # `int` refuses a string of more than 4,300 digits.
    return int(Decimal(digits))


def _exact(number: str) -> int | Fraction:
    above, _, below = number.partition("/")
    return Fraction(_integer(above), _integer(below)) if below else _integer(above)


class Answer(Handout):
    """A verdict with a proof that the checker has accepted, or "unknown". If the question had letters, it is a theorem
    about all their values. Each part that this answer does not have is None."""

    def __init__(self, reply: _native.Reply, nodes: Mapping[str, Hashable] | None = None) -> None:
        super().__init__(reply)
        self._nodes = nodes
        self._verdict, self._is_complete, self._letters = reply.summary()

    @property
    def verdict(self) -> Verdict:
        """What was proved. Only a theorem has "depends"."""
        return self._verdict

    @property
    def is_complete(self) -> bool:
        """Whether all that was asked is settled: the verdict, any count or best value, every case of a theorem."""
        return self._is_complete

    @cached_property
    def statement(self) -> str:
        """The answer in one sentence."""
        return self._reply.headline()

    def to_json(self) -> str:
        """The certificate, which `check` reads with nothing else at hand."""
        return self._form("json").rstrip("\n")

    def question(self) -> Handout:
        """The question and its picture, with the answer held back."""
        return Handout(self._reply, 0)

    def hint(self, level: Whole = 1) -> Handout:
        """The question with the first 1, 2 or 3 hints."""
        return Handout(self._reply, whole("level", level, 1, 3))

    @property
    def letters(self) -> tuple[str, ...]:
        """The letters of a theorem. Any other answer has none."""
        return tuple(self._letters)

    def at(self, /, **values: Whole) -> "Answer":
        """One instance of a theorem, with a proof of its own that is built from the theorem's."""
        return Answer(self._reply.at([(letter, integer(letter, value)) for letter, value in values.items()]))

    def verdict_at(self, /, **values: Whole) -> Verdict:
        """The verdict alone, read off a theorem. The values may be as large as 10**18."""
        return self._reply.verdict_at([(letter, integer(letter, value)) for letter, value in values.items()])

    @cached_property
    def _details(self) -> dict[str, Any]:
        return dict(json.loads(self._reply.details()))

    @cached_property
    def certificate(self) -> dict[str, Any]:
        """The same as `to_json`, as a dictionary. Its "puzzle" is the question as it was read."""
        return dict(json.loads(self.to_json(), parse_int=_integer))

    def _count(self, name: str) -> int | None:
        digits = self._details.get(name)
        return None if digits is None else _integer(digits)

    def _value(self, name: str) -> int | Fraction | None:
        number = self._details.get(name)
        return None if number is None else _exact(number)

    @cached_property
    def _rows_in_a_layer(self) -> int | None:
        match self.certificate["puzzle"]:
            case {"board": {"grid": {"cube": {"layers": int(layers)}}, "rows": rows}}:
                return len(rows) // layers
        return None

    def _places(self, cells: list[list[int]]) -> list[Place]:
        if self._rows_in_a_layer is None:
            return [tuple(cell) for cell in cells]
        return [(*divmod(row, self._rows_in_a_layer), column) for row, column in cells]

    def _node(self, name: str) -> Any:
        if self._nodes is not None:
            return self._nodes[name]
        return int(name) if "n" in self.certificate["puzzle"] else name

    @property
    def count(self) -> int | None:
        """The number of tilings. It is computed, not proved."""
        return self._count("count")

    @property
    def count_up_to_symmetry(self) -> int | None:
        """The same, taking as one the tilings that a symmetry of the question maps to each other."""
        return self._count("count_up_to_symmetry")

    @cached_property
    def placements(self) -> list[Placement] | None:
        """The pieces of a tiling."""
        placed = self._details.get("placements")
        return None if placed is None else [Placement(piece, self._places(cells)) for piece, cells in placed]

    @cached_property
    def leftover(self) -> list[Place] | None:
        """Each cell that can be the single bare one."""
        cells = self._details.get("leftover")
        return None if cells is None else self._places(cells)

    @cached_property
    def values(self) -> list[int | Fraction] | None:
        """Every value that `find` asks for, in rising order."""
        numbers = self._details.get("values")
        return None if numbers is None else [_exact(number) for number in numbers]

    @property
    def best(self) -> int | Fraction | None:
        """The most or the least that was asked for, if an example and a bound have met."""
        return self._value("best")

    @property
    def at_least(self) -> int | Fraction | None:
        """If they have not met, what the best value is proved to be at least."""
        return self._value("at_least")

    @property
    def at_most(self) -> int | Fraction | None:
        """If they have not met, what the best value is proved to be at most."""
        return self._value("at_most")

    @property
    def arrangement(self) -> list[int] | None:
        """The numbers in the open cells of a `.puzzle`, in the order that they are declared and row by row."""
        return self._details.get("arrangement")

    @cached_property
    def path(self) -> list[Place] | None:
        """The squares of a journey, both ends included; or of a tour, whose first square is not repeated."""
        journey = self._details.get("journey")
        cells = journey[0] if journey else self._details.get("tour")
        return None if cells is None else [tuple(cell) for cell in cells]

    @property
    def repeats(self) -> int | None:
        """How many more times a journey's first move is taken back and made again, to use up its moves."""
        journey = self._details.get("journey")
        return int(journey[1]) if journey else None

    @property
    def slides(self) -> list[int] | None:
        """The number of each tile that the solution of a sliding puzzle moves."""
        return self._details.get("slides")

    @cached_property
    def moves(self) -> list[Move] | None:
        """The solution of a `.puzzle`."""
        played = self._details.get("moves")
        return None if played is None else [Move(*move) for move in played]

    @property
    def shortest(self) -> int | None:
        """The fewest moves, if a search has found that."""
        return self._details.get("shortest")

    @property
    def winning_move(self) -> Any:
        """The node that the proof of a `game` gives to the player to move, if that player wins."""
        name = self._details.get("winning_move")
        return None if name is None else self._node(name)

    @cached_property
    def winning_moves(self) -> list[Any] | None:
        """Every winning opening, with `openings`; or those found to win next, with `after`. They are nodes of a `game`,
        and each a `Move` in a `.puzzle`."""
        if (names := self._details.get("winning_moves")) is not None:
            return [self._node(name) for name in names]
        if (played := self.certificate.get("openings")) is not None:
            return [Move(move["move"], move.get("with", []), move.get("choose", [])) for move in played]
        return None

    @cached_property
    def pairs(self) -> list[tuple[Any, Any]] | None:
        """The winner's strategy in a `game`: each node is answered by its partner."""
        match self.certificate:
            case {"puzzle": {"family": "game"}, "proof": {"pairs": pairs}}:
                return [(self._node(one), self._node(other)) for one, other in pairs]
        return None

    @property
    def colouring(self) -> list[list[int]] | None:
        """The colouring of a wreath. Row i has the colour, from 0, of the edge from i to each later vertex."""
        return self._details.get("colouring")

    def __bool__(self) -> NoReturn:
        raise TypeError('an answer is neither true nor false: test its verdict, as in `answer.verdict == "possible"`')

    def __repr__(self) -> str:
        return f"<{self.verdict}: {self.statement}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _checked_again, (self.to_json(), self._nodes)


def _checked_again(certificate: str, nodes: Mapping[str, Hashable] | None) -> Answer:
    return Answer(_native.check(certificate), nodes)
