"""The Python of the manual prints what is shown, and the notebook makes its sheet."""

import doctest
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import impasse

REPOSITORY = Path(__file__).parents[2]
PAGES = [REPOSITORY / "README.md", REPOSITORY / "python/README.md", *sorted(REPOSITORY.glob("docs/**/*.md"))]
SESSIONS = {
    str(page.relative_to(REPOSITORY)): "\n".join(blocks)
    for page in PAGES
    if (blocks := re.findall(r"```pycon\n(.*?)```", page.read_text(), re.DOTALL))
}


@pytest.mark.parametrize("page", [*SESSIONS, "help(impasse)"])
def test_a_page_prints_what_is_shown(page: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    shutil.copytree(REPOSITORY / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    session = doctest.DocTestParser().get_doctest(SESSIONS.get(page, impasse.__doc__), {}, page, page, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session)
    assert results.failed == 0 < results.attempted


def test_the_notebook_makes_a_sheet_and_its_key(tmp_path: Path) -> None:
    notebook = nbformat.read(REPOSITORY / "examples/problem-sheet.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("<svg" in output.get("data", {}).get("text/html", "") for output in outputs)
    sheet, key = ((tmp_path / name).read_text() for name in ["sheet.tex", "key.tex"])
    assert "Checked" not in sheet
    assert sheet.count("{Problem ") == key.count("{Problem ") == key.count("Checked:") > 0


def test_the_stubs_describe_the_native_module(tmp_path: Path) -> None:
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "impasse._native"], cwd=tmp_path, check=True)


def test_neither_numpy_nor_networkx_is_needed() -> None:
    use = "import impasse, sys; impasse.tile([[1, 1]]); impasse.game([(1, 2)]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-I", "-c", use], text=True).split()
    assert not {"numpy", "networkx"} & {*modules}
