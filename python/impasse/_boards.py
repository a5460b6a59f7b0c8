"""Boards, pieces and cells, as the fields of a question."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from ._arguments import File, Text, Whole, is_text, is_whole, items, number, plain, shown, text, whole, word
from ._errors import bad

Board: TypeAlias = str | File | Iterable[Any]
"""A size, as "8x8" or (8, 8); a drawing, as one string or a list of rows; an array of 0 and 1; or a file."""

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


def _is_size(value: object) -> bool:
    return isinstance(value, tuple) and len(value) in (2, 3) and all(map(is_whole, value))


def _is_entry(value: object) -> bool:
    return isinstance(value, str) or not isinstance(value, Iterable)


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
    if not isinstance(value, list | tuple):
        return False
    return any(not _is_entry(row) or (isinstance(row, str) and len(row) > 1) for row in value)


def is_solid(value: object) -> bool:
    """Whether a board is an array of layers. It may be of just one, which its drawing does not show."""
    return getattr(value, "ndim", None) == 3 or (isinstance(value, list | tuple) and any(map(_is_layer, value)))


def board(argument: str, value: Any) -> Text:
    if is_text(value):
        return text(argument, value)
    if _is_size(value):
        return "x".join(str(whole(argument, side)) for side in value)
    rows = [plain(row) for row in items(argument, value)]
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
    if isinstance(value, str) or _is_size(value):
        return [_removed(argument, value)]
    return [_removed(argument, one) for one in items(argument, value, ordered=False)]
