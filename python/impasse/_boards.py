"""Boards, pieces and cells, as the fields of a question."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from ._arguments import File, Text, Whole, is_text, is_whole, items, number, plain, shown, text, whole, word
from ._errors import bad

Board: TypeAlias = str | File | Iterable[Any]
"""A size, as "8x8" or (8, 8); a drawing, or a list of its rows; an array of 0 and 1; a set of cells; or a file."""

Cell: TypeAlias = str | tuple[Whole | str, ...]
"""A name such as "a1"; or (row, column), from 0 at the top left; or in a solid, (layer, row, column)."""

Count: TypeAlias = Whole | range | str
"""So many copies, a range of them, or "any", "most" or "least"."""


@dataclass(frozen=True)
class Piece:
    """A shape, given as a board is or by its name, with how many copies there are."""

    shape: Board
    count: Count | None = None


Pieces: TypeAlias = str | File | Piece | Iterable[Board | Piece] | Mapping[Any, Count]

MAX_PLACES = 16_000_000


def _is_coordinates(value: object) -> bool:
    """Whether it is a size or a cell, in which some numbers may be sums with letters."""
    if not isinstance(value, tuple) or len(value) not in (2, 3):
        return False
    return any(map(is_whole, value)) and all(is_whole(part) or isinstance(part, str) for part in value)


def _mark(argument: str, entry: object, place: tuple[int, ...]) -> str:
    if isinstance(entry, str) and len(entry) == 1:
        return entry
    if entry in (0, 1):
        return "#" if entry else "."
    raise bad(argument, f"the entry at {place} is {shown(entry)}", "a cell is 1 or True, and a hole is 0 or False")


def _row(argument: str, row: object, place: tuple[int, ...]) -> str:
    if isinstance(row, str):
        return row
    if not isinstance(row, Iterable):
        raise bad(argument, f"{shown(row)} is not a row", "give a list of rows, or a size as a tuple such as (8, 8)")
    return "".join(_mark(argument, entry, (*place, column)) for column, entry in enumerate(items(argument, row)))


def _is_layer(value: object) -> bool:
    """Whether an item of a board holds rows, and so is no row itself."""
    match value:
        case [str(first), *_]:
            return len(first) > 1
        case [first, *_]:
            return isinstance(first, Iterable)
    return False


def _is_cells(argument: str, value: object) -> bool:
    """Whether a board is given by the coordinates of its cells."""
    if not isinstance(value, list | set | frozenset) or not value or not all(map(_is_coordinates, value)):
        return False
    if not isinstance(value, list) or any(index not in (0, 1) for cell in value for index in cell):
        return True
    if len(set(value)) == len(value):
        raise bad(argument, f"{shown(value)} may be cells or rows", "give a set of cells, or each row as a list")
    return False


def _filled(argument: str, cells: Iterable[tuple[object, ...]]) -> list[Any]:
    """The array that has just these cells."""
    places = [[whole(argument, index) for index in cell] for cell in cells]
    if len({len(place) for place in places}) > 1:
        raise bad(argument, "some cells have two coordinates, and some three")
    sides = [max(indices) + 1 for indices in zip(*places, strict=True)]
    if math.prod(sides) > MAX_PLACES:
        raise bad(argument, f"the rectangle around the cells is past the limit of {MAX_PLACES} places")
    layers = [[[0] * sides[-1] for _ in range(sides[-2])] for _ in range(math.prod(sides[:-2]))]
    for *layer, row, column in places:
        layers[sum(layer)][row][column] = 1
    return layers if len(sides) == 3 else layers[0]


def is_solid(value: Any) -> bool:
    """Whether a board is an array of layers. It may be of just one, which its drawing does not show."""
    if _is_cells("board", value):
        return all(len(cell) == 3 for cell in value)
    return getattr(value, "ndim", None) == 3 or (isinstance(value, list | tuple) and any(map(_is_layer, value)))


def board(argument: str, value: Any) -> Text:
    if is_text(value):
        return text(argument, value)
    if _is_coordinates(value):
        return "x".join(number(argument, side) for side in value)
    rows = _filled(argument, value) if _is_cells(argument, value) else [plain(row) for row in items(argument, value)]
    if any(map(_is_layer, rows)):
        layers = [
            "/".join(_row(argument, row, (layer, index)) for index, row in enumerate(items(argument, its_rows)))
            for layer, its_rows in enumerate(rows)
        ]
        return word(argument, "|".join(layers))
    drawn = [_row(argument, row, (index,)) for index, row in enumerate(rows)]
    if "" in drawn:
        raise bad(argument, f"row {drawn.index('')} is empty")
    return word(argument, "\n".join(drawn))


def _count(argument: str, count: object) -> str:
    if not isinstance(count, range):
        return number(argument, count)
    if count.step != 1 or not count:
        raise bad(argument, f"{count} is not a run of counts", "give one such as range(2, 6)")
    return f"{count.start}..{count.stop - 1}"


def _piece(argument: str, piece: Piece) -> object:
    shape = board(argument, piece.shape)
    count = None if piece.count is None else _count(argument, piece.count)
    if isinstance(shape, str) and "\n" not in shape:
        return shape if count is None else f"{shape}:{count}"
    return {"drawing": shape, "count": count}


def pieces(argument: str, value: object) -> list[object]:
    if isinstance(value, Mapping):
        listed = [Piece(shape, count) for shape, count in value.items()]
    elif is_text(value) or isinstance(value, Piece):
        listed = [value]  # type: ignore[list-item]
    else:
        listed = items(argument, value, ordered=False)
    if not listed:
        raise bad(argument, "there is no piece", "leave it out for dominoes")
    return [
        _piece(f"{argument}[{index}]", piece if isinstance(piece, Piece) else Piece(piece))
        for index, piece in enumerate(listed)
    ]


def cell(argument: str, value: object) -> str:
    if isinstance(value, str):
        return word(argument, value)
    place = items(argument, value) if isinstance(value, Iterable) else []
    if len(place) not in (2, 3):
        raise bad(argument, f"{shown(value)} is not a cell", 'give a name such as "a1", or (row, column)')
    return "".join(
        f"{axis}{whole(argument, index) + 1}" for axis, index in zip("lrc"[-len(place) :], place, strict=True)
    )


def _removed(argument: str, value: object) -> str:
    """A cell in the form that a theorem takes too, where its row and column may have letters."""
    match plain(value):
        case [_, _] as place:
            row, column = (word(argument, at) if isinstance(at, str) else whole(argument, at) for at in place)
            return f"[{row},{column}]"
    return cell(argument, value)


def cells(argument: str, value: object) -> list[str]:
    """Several cells, or one."""
    if isinstance(value, str) or _is_coordinates(value):
        return [_removed(argument, value)]
    return [_removed(argument, one) for one in items(argument, value, ordered=False)]


def colouring(argument: str, value: object) -> Text:
    """A text, or an array with a colour for each cell."""
    if is_text(value):
        return text(argument, value)

    def drawn(rows: object) -> str:
        # The commas keep a row of one colour, such as 12, from being read as two.
        return "/".join(
            row if isinstance(row, str) else ",".join(map(str, items(argument, row))) + ","
            for row in items(argument, rows)
        )

    rows = items(argument, value)
    is_in_layers = any(_is_layer(row) and not isinstance(row[0], str) for row in rows)
    return word(argument, "|".join(map(drawn, rows)) if is_in_layers else drawn(rows))
