"""What can go wrong."""

import json
import re


class Error(Exception):
    """A failure, whose text names the place and the cause.

    `source` is the argument or the file that it is in, and `line` and `column` count from 1. `help` says what would be
    right. Each of those is None where the error has none.
    """

    __module__ = "impasse"

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.cause: str = text
        self.help: str | None = None
        self.source: str | None = None
        self.line: int | None = None
        self.column: int | None = None


class InputError(Error, ValueError):
    """The question is malformed or past a limit, or a certificate does not parse."""

    __module__ = "impasse"


class Rejected(Error):
    """A certificate, or a solution or an invariant of your own, was read and does not hold."""

    __module__ = "impasse"


class InternalError(Error):
    """A fault in impasse, such as an answer that failed its own check."""

    __module__ = "impasse"


def bad(argument: str, cause: str, help: str | None = None) -> InputError:
    """The refusal of an argument."""
    error = InputError(f"{argument}: {cause}" + (f"\n  help: {help}" if help else ""))
    error.source, error.cause, error.help = argument, cause, help
    return error


# The library's sentences name the flags of the command. Earlier rows take precedence.
_KEYWORDS = [
    (r"--set (\w+)=(\d+)", r'set={"\1": \2}'),
    (r"--(grid|format|goal|notation|size) ([\w-]+)", r'\1="\2"'),
    (r"--(header|openings|closed)\b", r"\1=True"),
    (r"--try\b|`try`", "`attempt`"),
    (r"--to\b", "`end`"),
    (r"--(set|verify|wrap|problem|count|leftover)\b", r"`\1`"),
    (r", --all\b|, or list what never changes with --invariants", ""),
    (r"a --piece of its own", "a place of its own in `pieces`"),
    (r"a solving command prints with --json", "`to_json` gives"),
    (r"`impasse check --at`", "`at`"),
]


def _with_keywords(sentence: str) -> str:
    for flag, keyword in _KEYWORDS:
        sentence = re.sub(flag, keyword, sentence)
    return sentence


def of(fault: str) -> Error:
    """The exception for a fault that the native module reports."""
    parts = json.loads(fault)
    cause, help = _with_keywords(parts["cause"]), parts["help"] and _with_keywords(parts["help"])
    text = parts["text"].replace(parts["cause"], cause, 1)
    if help:
        text = text.replace(f"help: {parts['help']}", f"help: {help}")
    if parts["reasons"]:
        text += "\n\n" + parts["reasons"].rstrip()
    # The native module touches no file, so its `Io` is an answer that cannot take the form that was asked.
    error = {"Input": InputError, "Io": InputError, "Rejected": Rejected}.get(parts["kind"], InternalError)(text)
    error.cause, error.help, error.source = cause, help, parts["source"]
    error.line, error.column = parts["position"] or (None, None)
    return error
