"""A function for each family, which turns its arguments into a question and has that answered."""

import json
import os
from collections.abc import Callable, Hashable, Iterable, Mapping
from numbers import Real
from typing import Any, Literal, TypeAlias

from . import _boards, _native
from ._answer import Answer
from ._arguments import (
    File,
    Text,
    Whole,
    flag,
    is_text,
    items,
    number,
    one_of,
    parameters,
    read,
    shown,
    table,
    text,
    whole,
    word,
)
from ._boards import Board, Cell, Pieces, cell, cells
from ._errors import bad
from ._graphs import Graph, Named, quoted

Turns: TypeAlias = Literal["free", "rotate", "fixed"]
Grid: TypeAlias = Literal["square", "cube", "hex", "triangle"]
Wrap: TypeAlias = Literal["cylinder", "torus"]
Notation: TypeAlias = Literal["tiles", "tile-direction", "blank-direction"]
Cells: TypeAlias = Cell | Iterable[Any]
Table: TypeAlias = str | File | Iterable[Any]

MAX_THREADS = 1024


def _given(convert: Callable[..., object], argument: str, value: object, *more: object) -> object:
    """The field for an argument that may be left out."""
    return None if value is None else convert(argument, value, *more)


def _solve(question: Mapping[str, object], time_limit: float, seed: Whole, threads: Whole | None) -> _native.Reply:
    if not isinstance(time_limit, Real) or not float(time_limit) >= 0:
        raise bad("time_limit", f"{shown(time_limit)} is not a number of seconds")
    try:
        written = json.dumps({name: field for name, field in question.items() if field is not None})
    except (TypeError, ValueError) as error:
        raise bad("question", str(error)) from None
    most_threads = None if threads is None else whole("threads", threads, 1, MAX_THREADS)
    return _native.ask(written, float(time_limit), whole("seed", seed, 0, 2**64 - 1), most_threads)


def ask(
    question: Mapping[str, Any], *, time_limit: float = 60, seed: Whole = 0, threads: Whole | None = None
) -> Answer:
    """Answers a question of any family, given as the library's JSON: `{"family": "wreath", "n": 9}`."""
    if not isinstance(question, Mapping):
        raise bad("question", f"{shown(question)} is not a dictionary", "`examples()` has some")
    return Answer(_solve(question, time_limit, seed, threads))


def examples() -> dict[str, dict[str, Any]]:
    """The classics that are built in, by name, each as a question for `ask`."""
    return dict(json.loads(_native.examples()))


def check(certificate: str | bytes | File | Mapping[str, Any]) -> Answer:
    """Verifies a certificate with nothing else at hand, and raises `Rejected` unless it proves its verdict."""
    if isinstance(certificate, Mapping):
        return Answer(_native.check(json.dumps(certificate)))
    if isinstance(certificate, bytes):
        return Answer(_native.check(_native.decode("the certificate", certificate)))
    if isinstance(certificate, os.PathLike):
        return Answer(_native.check(read(certificate)["text"]))
    return Answer(_native.check(str(text("certificate", certificate))))


def _gaps(argument: str, gaps: object) -> object:
    return one_of(argument, gaps, Literal["any"]) if isinstance(gaps, str) else whole(argument, gaps, 0, 2**32 - 1)


def tile(
    board: Board,
    pieces: Pieces | None = None,
    *,
    remove: Cells | None = None,
    turns: Turns | None = None,
    grid: Grid | None = None,
    wrap: Wrap | None = None,
    gaps: Whole | Literal["any"] | None = None,
    count: bool = False,
    leftover: bool = False,
    attempt: Table | None = None,
    problem: Whole | str | None = None,
    time_limit: float = 60,
    seed: Whole = 0,
    threads: Whole | None = None,
) -> Answer:
    """Can the board be tiled? A size with letters, such as "mxn", asks for a theorem.

    Args:
        board: A size, a drawing, a list of rows, an array of 0 and 1, a set of cells, or a file.
        pieces: A list such as ["T4", "1x6", "##/#."], or counts such as {"O4": 1, "I4": "most"}. With none, dominoes.
        remove: Cells to take off the board, such as "a1,h8" or [(0, 0), (7, 7)].
        turns: Whether the pieces may be turned and flipped, only turned, or neither.
        grid: What the cells are.
        wrap: Which edges are joined.
        gaps: How many cells may stay bare.
        count: Whether to count the tilings.
        leftover: Whether to ask instead which one cell can stay bare.
        attempt: Your own colouring, to be tested as a proof.
        problem: Which problem of a BurrTools file.
    """
    if grid is None and _boards.is_solid(board):
        grid = "cube"
    question = {
        "family": "tile",
        "board": _boards.board("board", board),
        "pieces": _given(_boards.pieces, "pieces", pieces),
        "remove": _given(cells, "remove", remove),
        "turns": _given(one_of, "turns", turns, Turns),
        "grid": _given(one_of, "grid", grid, Grid),
        "wrap": _given(one_of, "wrap", wrap, Wrap),
        "gaps": _given(_gaps, "gaps", gaps),
        "count": flag("count", count),
        "leftover": flag("leftover", leftover),
        "try": _given(_boards.colouring, "attempt", attempt),
        "problem": _given(number, "problem", problem),
    }
    return Answer(_solve(question, time_limit, seed, threads))


def reach(
    piece: str,
    start: Cell,
    end: Cell,
    *,
    board: Board = "8x8",
    remove: Cells | None = None,
    moves: Whole | None = None,
    attempt: Table | None = None,
    time_limit: float = 60,
    seed: Whole = 0,
    threads: Whole | None = None,
) -> Answer:
    """Can a chess piece, alone on a board, get from one square to another?

    Args:
        piece: "bishop", "rook", "queen", "king", "knight" or "leaper:A,B".
        start: A square, such as "a1" or (7, 0).
        end: Another.
        board: As for `tile`.
        remove: Squares to take off the board.
        moves: The exact number of moves.
        attempt: Your own colouring, to be tested as a proof.
    """
    question = {
        "family": "reach",
        "piece": word("piece", piece),
        "from": cell("start", start),
        "to": cell("end", end),
        "board": _boards.board("board", board),
        "remove": _given(cells, "remove", remove),
        "moves": _given(whole, "moves", moves),
        "try": _given(_boards.colouring, "attempt", attempt),
    }
    return Answer(_solve(question, time_limit, seed, threads))


def _squares(argument: str, squares: object) -> Text:
    if is_text(squares):
        return text(argument, squares)
    return ",".join(cell(argument, square) for square in items(argument, squares))


def tour(
    piece: str,
    board: Board,
    *,
    closed: bool = False,
    start: Cell | None = None,
    end: Cell | None = None,
    remove: Cells | None = None,
    verify: str | File | Iterable[Cell] | None = None,
    time_limit: float = 60,
    seed: Whole = 0,
    threads: Whole | None = None,
) -> Answer:
    """Can a chess piece visit every square exactly once?

    Args:
        piece: As for `reach`.
        board: As for `tile`.
        closed: Whether one more move must lead back to the first square.
        start: The first square.
        end: The last square.
        remove: Squares to take off the board.
        verify: Your own tour, as its squares in order.
    """
    question = {
        "family": "tour",
        "piece": word("piece", piece),
        "board": _boards.board("board", board),
        "closed": flag("closed", closed),
        "from": _given(cell, "start", start),
        "to": _given(cell, "end", end),
        "remove": _given(cells, "remove", remove),
        "verify": _given(_squares, "verify", verify),
    }
    return Answer(_solve(question, time_limit, seed, threads))


def _position(argument: str, position: object) -> Text:
    if is_text(position):
        return text(argument, position)
    rows = items(argument, position)
    written = table(argument, rows)
    # A last `/` tells one row from a flat list.
    return f"{written}/" if len(rows) == 1 and isinstance(rows[0], Iterable) else written


def slide(
    start: Table | None = None,
    *,
    goal: Table | None = None,
    size: str | tuple[Whole, Whole] | None = None,
    shuffle: str | tuple[Whole, Whole] | None = None,
    shortest: bool = False,
    notation: Notation | None = None,
    verify: Table | None = None,
    time_limit: float = 60,
    seed: Whole = 0,
    threads: Whole | None = None,
) -> Answer:
    """Can the tiles of a sliding puzzle be slid into a goal?

    Args:
        start: Rows of numbers, with 0 or None for the blank; or a flat list; or a text such as "1 2/0 3".
        goal: A position, "blank-last" (the default), "blank-first" or "snail".
        size: The board that a flat list fills, unless it is square.
        shuffle: In place of `start`, the size of a solvable position that `seed` draws.
        shortest: Whether the solution must have the fewest moves.
        notation: How moves are written.
        verify: Your own solution, to be replayed.
    """
    question = {
        "family": "slide",
        "start": _given(_position, "start", start),
        "goal": _given(_position, "goal", goal),
        "size": _given(_boards.board, "size", size),
        "shuffle": _given(_boards.board, "shuffle", shuffle),
        "shortest": flag("shortest", shortest),
        "notation": _given(one_of, "notation", notation, Notation),
        "verify": _given(table, "verify", verify),
    }
    return Answer(_solve(question, time_limit, seed, threads))


def _played(argument: str, played: object) -> Text:
    if is_text(played):
        return text(argument, played)
    return "; ".join(number(argument, move) for move in items(argument, played))


def moves(
    puzzle: str | File,
    *,
    set: Mapping[str, Whole] | None = None,
    free: Mapping[str, Whole] | None = None,
    shortest: bool = False,
    attempt: str | None = None,
    verify: Table | None = None,
    after: str | Iterable[str | Whole] | None = None,
    openings: bool = False,
    method: str | None = None,
    time_limit: float = 60,
    seed: Whole = 0,
    threads: Whole | None = None,
) -> Answer:
    """Answers a `.puzzle`: can it be done, for which n, what is left, must it stop, who wins, or what is the best.

    Args:
        puzzle: Its text, or its file.
        set: Other values for its parameters, such as {"n": 9}.
        free: Parameters that become letters, each with its least value. The answer is then a theorem.
        shortest: Whether the solution must have the fewest moves.
        attempt: Your own invariant or monovariant, or the losing positions of a game, to be tested as a proof.
        verify: Your own arrangement, with a number for each open cell.
        after: The moves of a game so far, such as ["take 3", "take 1"].
        openings: Whether to list the winning moves of a game.
        method: The one kind of argument to use for a game.
    """
    question = {
        "family": "moves",
        "puzzle": text("puzzle", puzzle),
        "set": _given(parameters, "set", set),
        "free": _given(parameters, "free", free),
        "shortest": flag("shortest", shortest),
        "try": _given(word, "attempt", attempt),
        "verify": _given(table, "verify", verify),
        "after": _given(_played, "after", after),
        "openings": flag("openings", openings),
        "method": _given(word, "method", method),
    }
    return Answer(_solve(question, time_limit, seed, threads))


def game(
    graph: Graph | None = None,
    *,
    blackboard: Whole | str | None = None,
    juniper: Whole | None = None,
    board: Board | None = None,
    piece: str | None = None,
    remove: Cells | None = None,
    format: str | None = None,
    header: bool = False,
    allow: Iterable[Hashable] | None = None,
    after: Iterable[Hashable] | None = None,
    openings: bool = False,
    method: str | None = None,
    time_limit: float = 60,
    seed: Whole = 0,
    threads: Whole | None = None,
) -> Answer:
    """Who wins, when each player in turn moves to a neighbour that has not been visited? Give one of the first four.

    Args:
        graph: A list of edges, a dictionary of neighbours, a networkx graph, or a file. Its own nodes come back.
        blackboard: Open with an even number up to this, then multiply or divide by a prime. "n" asks for a theorem.
        juniper: Open with an even number up to this, then play any multiple or divisor.
        board: As for `tile`. Its squares come back by name.
        piece: What moves on that board. It is a knight unless given.
        remove: Squares to take off that board.
        format: The format of a graph's file, where that does not show.
        header: Whether to pass over that file's first line.
        allow: The only openings that are allowed.
        after: The moves so far.
        openings: Whether to list every winning opening.
        method: "matching", "semiprime" or "prime-graph", in place of the cheapest that applies.
    """
    arenas = {"graph": graph, "blackboard": blackboard, "juniper": juniper, "board": board}
    if sum(given is not None for given in arenas.values()) != 1:
        raise bad("game", "it is played in one place", "give exactly one of " + ", ".join(arenas))
    if board is None and (piece is not None or remove is not None):
        raise bad("game", "`piece` and `remove` go only with `board`")
    if not is_text(graph) and (format is not None or header):
        raise bad("game", "`format` and `header` go only with a graph's file or text")
    if isinstance(graph, str) and len(graph.split()) == 1 and format is None:
        text("graph", graph)
        raise bad("graph", f"{shown(graph)} is not a graph", 'other games have keywords: blackboard=12, board="8x8"')

    named = None if graph is None or is_text(graph) else Named(graph)
    arena: dict[str, object]
    if named is not None:
        arena = {"graph": named.arena()}
    elif graph is not None:
        its_format = _given(word, "format", format)
        arena = {"graph": {"edges": text("graph", graph), "format": its_format, "header": flag("header", header)}}
    elif board is not None:
        removed = None if remove is None else ",".join(cells("remove", remove)) or None
        its_piece = word("piece", "knight" if piece is None else piece)
        arena = {"board": {"board": _boards.board("board", board), "piece": its_piece, "remove": removed}}
    else:
        arena = {name: number(name, n) for name, n in arenas.items() if n is not None}

    def vertices(argument: str, listed: object) -> Text:
        if is_text(listed):
            return text(argument, listed)
        name = named.name if named is not None else number if board is None else cell
        return quoted(name(argument, node) for node in items(argument, listed, ordered=argument == "after"))

    question = {
        "family": "game",
        "arena": arena,
        "allow": _given(vertices, "allow", allow),
        "after": _given(vertices, "after", after),
        "openings": flag("openings", openings),
        "method": _given(word, "method", method),
    }
    return Answer(_solve(question, time_limit, seed, threads), None if named is None else named.nodes)


def wreath(
    n: Whole | str,
    *,
    counts: Table | None = None,
    colours: Whole | None = None,
    method: str | None = None,
    verify: Table | None = None,
    time_limit: float = 60,
    seed: Whole = 0,
    threads: Whole | None = None,
) -> Answer:
    """Can the edges between n vertices be coloured, so many in each colour, with no triangle in three colours?

    Args:
        n: The number of vertices. A letter asks for a theorem.
        counts: How many edges get each colour. With none, three colours share them equally.
        colours: In place of `counts`, so many colours with counts as equal as can be.
        method: "construct", "dp", "random", "climb" or "anneal", to colour in that way alone.
        verify: Your own colouring, in rows as `Answer.colouring` has them.
    """
    question = {
        "family": "wreath",
        "n": number("n", n),
        "counts": _given(table, "counts", counts),
        "colours": _given(whole, "colours", colours),
        "method": _given(word, "method", method),
        "verify": _given(table, "verify", verify),
    }
    return Answer(_solve(question, time_limit, seed, threads))
