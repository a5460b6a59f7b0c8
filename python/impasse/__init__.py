"""Solves a puzzle, or finds the reason that it cannot be solved.

>>> import impasse
>>> answer = impasse.tile("10x10", pieces=["T4"])
>>> answer.verdict
'impossible'
>>> impasse.check(answer.to_json())
<impossible: T-tetrominoes cannot tile the 10x10 board.>

There is a function for each family of puzzles. Each also takes `time_limit`, the seconds after which the verdict is
"unknown"; `seed`, for every random choice; and `threads`, which is one for each core unless given.
"""

from ._answer import Answer, Move, Placement
from ._boards import Piece
from ._errors import Error, InputError, InternalError, Rejected
from ._families import ask, check, examples, game, moves, reach, slide, tile, tour, wreath
from ._handouts import Handout, Sheet
from ._native import VERSION

__version__ = VERSION

__all__ = [
    "Answer",
    "Error",
    "Handout",
    "InputError",
    "InternalError",
    "Move",
    "Piece",
    "Placement",
    "Rejected",
    "Sheet",
    "ask",
    "check",
    "examples",
    "game",
    "moves",
    "reach",
    "slide",
    "tile",
    "tour",
    "wreath",
]
