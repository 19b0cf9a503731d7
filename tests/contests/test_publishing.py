"""What a results site may hold, who can read it, and what cannot cost the command its results."""

import base64
import io
import os
import re
import sys
import zlib
from pathlib import Path

import pytest

import tiltfour_widget as t4
from tiltfour_widget.cli.commands import main
from tiltfour_widget.contests.results_site import without_paths

from ..helpers.bots import write

LEAKS = """
    import os, pathlib, sys, numpy
    print(__file__, os.getcwd(), sys.path, pathlib.Path.home(), sep="\\n")

    def bot(position):
        print(f"{__file__}\\n" * 500 + "x" * (position.ply - 3))
        print(position)
        numpy.load(os.path.abspath("weights.npy"))
"""


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ('File "/srv/Dr. Who/week 3/Ada L.py", line 3', 'File "…/Ada L.py", line 3'),
        (r'File "D:\Dr. Who\week 3\ada.py", line 3', 'File "…/ada.py", line 3'),
        (r"No such file: 'C:\\Users\\\u0141ucja\\w.npy'", "No such file: '…/w.npy'"),
        (r"in 'C:\Users\O'Neil\bots' now", "in '…' now"),
        (r"['\\\\school\\staff\\who', '/opt/lib']", "['…', '…']"),
        (r"\\school\staff\who\ada.py:3: UserWarning", "…/ada.py:3: UserWarning"),
        (r"\\?\C:\Users\who\ada.py", "…/ada.py"),
        ("WindowsPath('c:/Users/who')", "WindowsPath('…')"),
        ("cannot import 'x' from 'y' (/opt/who/y.py)", "cannot import 'x' from 'y' (…/y.py)"),
        ("I am in /srv/week 3\nnext", "I am in …\nnext"),
        ("no model in /srv/Doe, Jo/a, so run train.py", "no model in …, so run train.py"),
        ("/srv/week 3/a.py loaded; win/loss 3/4", "…/a.py loaded; win/loss 3/4"),
        ("in '/My class/a.py'", "in '…/a.py'"),
        ("folder:/srv/who/a.py", "folder:…/a.py"),
        ("file:///srv/week%203/a.py", "…/a.py"),
        ("~/teaching/a.py", "…/a.py"),
        (f"home{Path.home()}", "home…"),
        (f"at {Path.home()}", "at …"),
    ],
)
def test_a_path_loses_its_folders(text, public):
    assert without_paths(text) == public


@pytest.mark.parametrize(
    "text",
    [
        str(t4.Position.from_moves("4453L")),
        "won 3/4, 1 / 0, n // 2, (a)/b, x[0]/y, win/draw/loss",
        "return 10 /len([]) + 1  # wins /games = 3 /4",
        "<b>see https://example.org/a/b.html</b>",
        r'print("board:\n", "\\n") in data/w.npy',
    ],
)
def test_other_text_stays(text):
    assert without_paths(text) == text


def test_a_site_holds_no_path_of_this_machine(tmp_path):
    broken = "import os\nopen(os.path.abspath('model.pickle'))"
    bots = t4.load_bots(write(tmp_path / "secret class", leaks=LEAKS, broken=broken))
    result = t4.tournament(bots | {str(tmp_path / "cat.py"): "random"}, 2, progress=False)
    assert "secret class" in result.tracebacks[0]
    site = result.to_site(tmp_path / "site").parent
    text = "".join(path.read_text("utf-8") for path in site.rglob("*.*") if path.suffix != ".js")
    for script in re.findall('data-script="(.*?)"', text):
        text += zlib.decompress(base64.b64decode(script)).decode()
    for private in "t class", tmp_path.name, "site-packages", f"{Path.home()}{os.sep}", sys.prefix:
        assert private not in text
    for useful in "…/leaks.py&quot;, line 8", "…/weights.npy", "…/model.pickle", "turn=coral":
        assert useful in text


def test_no_file_of_a_site_has_been_in_a_private_folder(tmp_path, monkeypatch):
    """On Windows, a file would keep that folder's rights."""
    modes, mkdir = [], os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode=0o777: modes.append(mode) or mkdir(path))
    t4.match("random", "random", 2, progress=False).to_site(tmp_path)
    assert set(modes) == {0o777}
    assert not list(tmp_path.glob(".*"))


def test_the_site_is_written_though_nothing_can_be_printed(tmp_path, monkeypatch):
    (tmp_path / "notes.txt").touch()
    (closed := io.StringIO()).close()
    monkeypatch.setattr(sys, "stdout", closed)
    options = ["--with", "random", "--with", "minimax", "--games", "1"]
    assert main(["tournament", str(tmp_path), *options, "--site", str(tmp_path / "_site")]) == 2
    assert len(t4.Game.load_all(tmp_path / "_site/games.t4")) == 1


@pytest.mark.parametrize("options", [[], ["--with", "random"]])
def test_with_no_game_the_command_fails_and_says_why(tmp_path, monkeypatch, capsys, options):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ada.zip").touch()
    assert main(["tournament", ".", *options]) == 2
    assert re.search(
        "no game was played.*\nada: ada.zip cannot be unpacked", capsys.readouterr().err
    )
    assert [path.name for path in tmp_path.iterdir()] == ["ada.zip"]


def test_a_file_in_the_sites_way_is_found_before_any_game(tmp_path, capsys):
    (tmp_path / "games.t4").write_text("mine")
    assert main(["tournament", "nowhere", "--site", str(tmp_path)]) == 2
    assert "games.t4 is not from a contest's results" in capsys.readouterr().err
