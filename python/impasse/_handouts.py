"""What is shown and saved: an answer, a question with its hints, or a sheet of those."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from . import _native
from ._arguments import File, items, shown
from ._errors import bad


@cache
def _style() -> str:
    """The rules of a handout's page, nested so that they leave the rest of a notebook alone."""
    frame = "background: var(--paper); color: var(--ink); padding: 0.75rem 1rem; max-width: 64rem; text-align: left;"
    return f"<style>.impasse {{ {frame}\n{_native.style().replace(':root', '&')}}}</style>"


def _framed(html: str) -> str:
    # The further classes keep a notebook from setting a user's `$` as mathematics.
    return f'{_style()}\n<div class="impasse tex2jax_ignore mathjax_ignore">\n{html}</div>\n'


class Handout:
    """A question, with its answer or some hints or neither. A notebook shows it, and `print` gives it as text."""

    def __init__(self, reply: _native.Reply, hints: int | None = None) -> None:
        self._reply = reply
        self._hints = hints

    def save(self, path: str | File) -> None:
        """Writes the form that the extension names: .svg, .png, .tex, .html, .txt or .json; and for a tiling also
        .opb (with its .pbp), .cnf, .dlx or .xmpuzzle."""
        for file, content in self._reply.files(path, self._hints):
            file.write_bytes(content)

    def _form(self, extension: str) -> str:
        return self._reply.files(f"answer.{extension}", self._hints)[0][1].decode()

    def _element(self) -> str:
        return self._reply.html(self._hints)

    def to_svg(self) -> str:
        """The picture above a caption, as an SVG document."""
        return self._form("svg")

    def to_tex(self) -> str:
        """A LaTeX document, whose body needs only TikZ."""
        return self._form("tex")

    def to_html(self) -> str:
        """A web page that loads nothing."""
        return self._form("html")

    def _repr_html_(self) -> str:
        return _framed(self._element())

    def __str__(self) -> str:
        return self._form("txt").rstrip("\n")

    def __repr__(self) -> str:
        return f"<a question with {self._hints or 'no'} hint{'' if self._hints == 1 else 's'}>"


class Sheet:
    """Numbered problems in one document: questions or hints for the class, or answers for its key."""

    def __init__(self, problems: Iterable[Handout]) -> None:
        self._problems: list[Handout] = items("problems", problems)
        if not self._problems:
            raise bad("problems", "there is no problem")
        for index, problem in enumerate(self._problems):
            if not isinstance(problem, Handout):
                raise bad(f"problems[{index}]", f"{shown(problem)} is not an answer, a question or a hint")

    def save(self, path: str | File) -> None:
        """Writes the form that the extension names: .tex, .html or .txt."""
        forms = {".tex": self.to_tex, ".html": self.to_html, ".txt": self.__str__}
        form = forms.get(Path(path).suffix.lower())
        if form is None:
            raise bad(os.fspath(path), "a sheet has no such form", "end the name in one of " + ", ".join(forms))
        Path(path).write_bytes(form().rstrip("\n").encode() + b"\n")

    def to_tex(self) -> str:
        """A LaTeX document, whose body needs only TikZ."""
        begin, end = "\\begin{document}\n", "\\end{document}\n"
        documents = [problem.to_tex().partition(begin) for problem in self._problems]
        # A page ends between two problems, where it can.
        sections = (
            f"\\filbreak\n\\section*{{Problem {number}}}\n{body.removesuffix(end)}"
            for number, (_, _, body) in enumerate(documents, 1)
        )
        return documents[0][0] + begin + "".join(sections) + end

    def to_html(self) -> str:
        """A web page that loads nothing."""
        head = '<meta charset="utf-8">\n<meta name="viewport" content="width=device-width">\n<title>Problems</title>'
        return f'<!doctype html>\n<html lang="en">\n{head}\n{self._repr_html_()}</html>\n'

    def _repr_html_(self) -> str:
        sections = (
            f'<section style="break-inside: avoid">\n<h2>Problem {number}</h2>\n{problem._element()}</section>\n'
            for number, problem in enumerate(self._problems, 1)
        )
        return _framed("".join(sections))

    def __str__(self) -> str:
        return "\n\n".join(f"Problem {number}\n\n{problem}" for number, problem in enumerate(self._problems, 1))

    def __repr__(self) -> str:
        return f"<a sheet of {len(self._problems)} problem{'' if len(self._problems) == 1 else 's'}>"
