"""What is shown and saved, and the command that comes with it."""

import json
import shutil
import signal
import subprocess
import sysconfig
import urllib.request
from html.parser import HTMLParser
from pathlib import Path

import pytest

import impasse

COMMAND = shutil.which("impasse", path=sysconfig.get_path("scripts"))
FORMS = ["svg", "png", "tex", "html", "json", "txt", "opb", "cnf", "dlx", "xmpuzzle"]


class Page(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.tags: set[str] = set()
        self.text = ""
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.tags.add(tag)

    def handle_data(self, data: str) -> None:
        self.text += data


@pytest.mark.parametrize("flags", [[], ["--question-only"], ["--hint", "2"]])
def test_save_writes_what_the_command_does(tmp_path: Path, flags: list[str]) -> None:
    answer = impasse.tile("6x6", "T4")
    shown = [answer, answer.question(), answer.hint(2)][len(flags)]
    forms = [form for form in FORMS if form != "json" or not flags]
    for form in forms:
        shown.save(tmp_path / f"ours.{form}")
    outs = [f"--out=its.{form}" for form in forms]
    printed = subprocess.check_output([COMMAND, "tile", "6x6", "--piece", "T4", *flags, *outs], cwd=tmp_path, text=True)
    ours, its = ({file.suffix: file.read_bytes() for file in tmp_path.glob(f"{who}.*")} for who in ["ours", "its"])
    assert ours == its
    assert (".pbp" in ours) == (not flags)
    assert printed == f"{shown}\n"


def test_a_saved_file_is_read_again(tmp_path: Path) -> None:
    answer = impasse.tile("3x3x3", "soma")
    answer.save(tmp_path / "soma.xmpuzzle")
    answer.save(str(tmp_path / "soma.json"))
    assert len(impasse.tile(tmp_path / "soma.xmpuzzle").placements) == 7
    for certificate in [tmp_path / "soma.json", answer.to_json().encode(), json.loads(answer.to_json())]:
        assert impasse.check(certificate).placements == answer.placements


def test_users_text_stays_text() -> None:
    name = "</svg></style><script>alert(1)</script><img src=x>"
    answers = [impasse.game([(name, "b")]), impasse.moves(f"# {name}\ncount x = 0\nmove x += 2\ngoal x = 1")]
    for html in [*(answer._repr_html_() for answer in answers), impasse.Sheet(answers).to_html()]:
        page = Page(html)
        assert "svg" in page.tags
        assert not page.tags & {"script", "img"}
        assert name in page.text


def test_a_sheet_holds_back_what_its_key_gives(tmp_path: Path) -> None:
    answers = [impasse.tile("8x8", remove="a1,h8"), impasse.reach("bishop", "a1", "a8")]
    for form in ["tex", "html", "txt"]:
        impasse.Sheet(answer.question() for answer in answers).save(tmp_path / f"sheet.{form}")
        impasse.Sheet(answers).save(tmp_path / f"key.{form}")
        sheet, key = ((tmp_path / f"{name}.{form}").read_text() for name in ["sheet", "key"])
        assert (sheet.count("Problem 2"), sheet.count("Checked"), key.count("Checked")) == (1, 0, 2)
    assert impasse.Sheet(answers).to_tex().count("{document}") == 2


def test_the_command_has_its_exit_statuses() -> None:
    ended = subprocess.run([COMMAND, "tile", "8x8", "--remove", "i8"], capture_output=True, text=True, check=False)
    assert (ended.returncode, ended.stdout) == (2, "")
    assert "i8 is off the 8x8 board" in ended.stderr
    assert subprocess.check_output([COMMAND, "--version"], text=True) == f"impasse {impasse.__version__}\n"


def test_the_command_serves_the_playground(tmp_path: Path) -> None:
    (tmp_path / "impasse.py").write_text("raise SystemExit('a file of the current folder was run')")
    with subprocess.Popen([COMMAND, "serve", "--port", "0"], cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            body = json.dumps({"question": {"family": "wreath", "n": 8}}).encode()
            request = urllib.request.Request(f"{address}api/answer", body, {"Content-Type": "application/json"})
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
                assert json.load(reply)["certificate"]["verdict"] == "impossible"
        finally:
            server.send_signal(signal.SIGTERM)
