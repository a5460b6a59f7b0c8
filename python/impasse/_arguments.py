"""Numbers, words, lists and files, as the fields of a question. Each function is told which argument it reads."""

import os
import re
import reprlib
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any, SupportsIndex, TypeAlias, get_args

from . import _native
from ._errors import bad

File: TypeAlias = os.PathLike[str]
Whole: TypeAlias = SupportsIndex
# A text in the JSON of a question: by itself, or with the name of its file.
Text: TypeAlias = str | dict[str, str]

MAX_FILE_BYTES = 1 << 29
MAX_INTEGER = 2**63 - 1


def shown(value: object) -> str:
    """A value as an error quotes it."""
    return "this number" if isinstance(value, int) and value.bit_length() > 200 else reprlib.repr(value)


def is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def whole(argument: str, value: Any, least: int = 0, most: int = MAX_INTEGER) -> int:
    if not is_whole(value):
        raise bad(argument, f"{shown(value)} is not an integer")
    if not least <= int(value) <= most:
        raise bad(argument, f"{shown(value)} is not between {least} and {most}")
    return int(value)


def integer(argument: str, value: object) -> int:
    return whole(argument, value, -MAX_INTEGER - 1)


def number(argument: str, value: object) -> str:
    """A number, or a string that spells one or holds a letter."""
    return word(argument, value) if isinstance(value, str) else str(integer(argument, value))


def flag(argument: str, value: object) -> bool:
    if plain(value) not in (True, False):
        raise bad(argument, f"{shown(value)} is neither True nor False")
    return bool(value)


def word(argument: str, value: object) -> str:
    if not isinstance(value, str):
        raise bad(argument, f"{shown(value)} is not a string")
    if re.search("[\ud800-\udfff]", value):
        raise bad(argument, "the string has a lone surrogate, which is no character")
    return str(value)


def one_of(argument: str, value: object, literal: object) -> str:
    words = get_args(literal)
    if word(argument, value).lower() not in words:
        raise bad(argument, f"{shown(value)} is not known", "give one of " + ", ".join(words))
    return str(value).lower()


def read(file: File) -> dict[str, str]:
    """A file in any encoding that the command reads."""
    name = os.fsdecode(file).encode(errors="replace").decode()
    with open(file, "rb") as opened:
        is_large = os.fstat(opened.fileno()).st_size >= MAX_FILE_BYTES
        content = b"" if is_large else opened.read(MAX_FILE_BYTES)
    if is_large or len(content) == MAX_FILE_BYTES:
        raise bad(name, f"the file is past the limit of {MAX_FILE_BYTES >> 20} MiB")
    return {"name": name, "text": _native.decode(name, content)}


def is_text(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def text(argument: str, value: object) -> Text:
    """A string is the text itself, and only a path is a file."""
    if isinstance(value, os.PathLike):
        return read(value)
    typed = word(argument, value)
    if re.fullmatch(r"[^\n]*\w\.[a-z]{3,8}", typed):
        raise bad(argument, f"{shown(typed)} looks like the name of a file", f"give pathlib.Path({typed!r})")
    return typed


def plain(value: Any) -> Any:
    """An array of NumPy or pandas as nested lists, and anything else as it is."""
    array = value.to_numpy() if hasattr(value, "to_numpy") else value
    return array.tolist() if hasattr(array, "tolist") else array


def items(argument: str, value: object, *, ordered: bool = True) -> list[Any]:
    listed = plain(value)
    if isinstance(listed, str | bytes | Mapping) or not isinstance(listed, Iterable):
        raise bad(argument, f"{shown(value)} is not a list")
    if ordered and isinstance(listed, set | frozenset):
        raise bad(argument, "a set has no order", "give a list")
    # The same question must give the same answer in every run.
    return sorted(listed, key=repr) if isinstance(listed, set | frozenset) else list(listed)


def table(argument: str, value: object) -> Text:
    """A text; or a list, or rows, of numbers and words. None stands for a blank."""
    if is_text(value):
        return text(argument, value)

    def entry(item: object) -> str:
        return "_" if item is None else number(argument, int(item) if isinstance(item, bool) else item)

    rows = items(argument, value)
    if all(isinstance(row, str) for row in rows) and any(len(row) > 1 for row in rows):
        return word(argument, "\n".join(rows))
    if all(isinstance(row, str) or not isinstance(row, Iterable) for row in rows):
        return " ".join(map(entry, rows))
    return "\n".join(" ".join(map(entry, items(argument, row))) for row in rows)


def parameters(argument: str, value: object) -> dict[str, int]:
    if not isinstance(value, Mapping):
        raise bad(argument, f"{shown(value)} is not a dictionary", f'write it as {argument}={{"n": 8}}')
    return {word(argument, name): integer(f"{argument}[{name!r}]", given) for name, given in value.items()}
