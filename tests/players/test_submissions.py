"""A class's work, in the forms in which it arrives."""

import gc
import io
import json
import tarfile
import zipfile

import pytest

import tiltfour_widget as t4
from tiltfour_widget.cli.commands import main
from tiltfour_widget.players.bots import submissions

from ..conftest import ROOT

USES_HELPER = "from helpers import choose\ndef bot(position):\n    return choose(position)\n"
EVALUATES = "def evaluate(position):\n    return -position.rows()[-1].find('C')\n"


def plays(column, name="bot"):
    return f"def {name}(position):\n    return {column}\n"


def notebook(*cells):
    code = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    listed = [code | {"source": each} for each in cells]
    return json.dumps({"cells": listed, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def as_bytes(data):
    return data if isinstance(data, bytes) else data.encode()


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def tarred(files, link=None):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        if link:
            member = tarfile.TarInfo("link")
            member.type, member.linkname = tarfile.SYMTYPE, str(link)
            archive.addfile(member)
        for name, data in files.items():
            (member := tarfile.TarInfo(name)).size = len(as_bytes(data))
            archive.addfile(member, io.BytesIO(as_bytes(data)))
    return file.getvalue()


def written(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(data))
    return folder


def first_moves(source, **options):
    """Or the error."""
    bots = t4.load_bots(source, **options)
    found = {name: bot.error or str(bot(t4.Position())) for name, bot in bots.items()}
    for bot in bots.values():
        bot.end_idle_processes()
    return found


def chosen(folder):
    """Without a process: each student's file and its last line, or why there is none."""
    workspace, found = submissions.Workspace(), {}
    for name, paths in submissions.students_in(folder, workspace).items():
        try:
            script = submissions.script_in(paths, workspace)
            found[name] = script.path.name, script.source.decode().split()[-1]
        except ValueError as error:
            found[name] = str(error)
    return found


def test_a_zip_of_the_class_plays_with_each_students_own_helpers(tmp_path):
    files = {
        "lab/Zoë 王_11_assignsubmission_file_/bot.py": USES_HELPER,
        "lab/Zoë 王_11_assignsubmission_file_/helpers.py": plays(1, "choose"),
        "lab/amesann_LATE_12_900_bot-1.py": USES_HELPER,
        "lab/amesann_LATE_12_901_helpers-2.py": plays(2, "choose"),
        "lab/birch_13_902_work.zip": zipped(
            {"work\\mine.py": USES_HELPER, "work\\helpers.py": plays(3, "choose")}
        ),
        "lab/submission_501/deep/hw.ipynb": notebook("%pip install x\nimport os", plays(4)),
        "lab/submission_metadata.yml": "submission_501:\n  :submitters:\n  - :name: 'O''Dé'\n",
        "__MACOSX/lab/._x": "",
    }
    found = first_moves(written(tmp_path, {"class.ZIP": zipped(files)}) / "class.ZIP")
    assert found == {"Zoë 王": "1", "amesann": "2", "birch": "3", "O'Dé (submission_501)": "4"}
    gc.collect()
    assert [path.name for path in tmp_path.iterdir() if path.name != "home"] == ["class.ZIP"]


def test_a_kaggle_file_plays_by_its_last_callable_and_an_evaluation_through_the_search(tmp_path):
    files = {
        "two.py": "def first_agent(obs, config): return 0\ndef final(o, c): return 5\n",
        "helped.py": "def evaluate(board): return 0\ndef act(observation): return 1\n",
        "guesses.py": f"{EVALUATES}def count(row, cell): return 0\n",
        "misnamed.py": plays(1, "my_bot"),
    }
    best = t4.SearchTree("", depth=2, evaluate=lambda p: -p.rows()[-1].find("C")).best_move
    assert first_moves(written(tmp_path, files), depth=2) == {
        "guesses": best,
        "helped": "2",
        "misnamed": "It defines no bot(position), evaluate(position) or Kaggle agent. "
        "If my_bot should play, add the line: bot = my_bot",
        "two": "6",
    }


def test_the_file_that_plays_is_found_or_the_doubt_is_named(tmp_path):
    files = {
        "named/bot.py": plays(1),
        "named/old/bot.py": plays(2),
        "named/bot.ipynb": notebook(plays(3)),
        "runner/main.py": "import player\nprint(player)",
        "runner/player.py": plays(4),
        "runner/venv/pyvenv.cfg": "",
        "runner/venv/bot.py": plays(5),
        "imports/hw.py": "from base import bot  # 6",
        "imports/base.py": plays(7),
        "packed/report.py": "x = 1",
        "packed/all.zip": zipped({"submission.tar.gz": tarred({"./main.py": plays(2)})}),
        "torn/a.py": plays(1),
        "torn/b.py": plays(2),
        "essay/essay.pdf": "",
        "Li_1_assignsubmission_file_bot.py": plays(1),
        "Li_2_assignsubmission_file_bot.py": plays(2),
        "week_01_2_bot.py": plays(3),
        "_1005_50007_bot.py": plays(4),
    }
    assert chosen(written(tmp_path, files)) == {
        "1005": ("bot.py", "4"),
        "Li 1": ("bot.py", "1"),
        "Li 2": ("bot.py", "2"),
        "essay": "It has no .py file or notebook, only essay.pdf.",
        "imports": ("hw.py", "6"),
        "named": ("bot.py", "1"),
        "packed": ("main.py", "2"),
        "runner": ("player.py", "4"),
        "torn": "It is not clear which file should play (a.py, b.py): call that one bot.py.",
        "week_01_2_bot": ("week_01_2_bot.py", "3"),
    }


def test_a_bad_archive_costs_only_its_student_and_writes_nowhere_else(tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "_STUDENT_MEGABYTES", 1)
    outside = written(tmp_path / "outside", {"kept": ""})
    files = {
        "climbs.zip": zipped({f"{'../' * 20}{outside}/bot.py": plays(1)}),
        "rooted.tgz": tarred({f"{outside}/bot.py": plays(1)}),
        "links.tar.gz": tarred({"link/bot.py": plays(2)}, link=outside),
        "large.zip": zipped({"bot.py": plays(1), "zeros": bytes(10**6)}),
        "cut.zip": zipped({"bot.py": plays(1)})[:40],
        "noise.ipynb": notebook(None),
        "typo.ipynb": notebook("x = 1", "def bot(:"),
    }
    found = chosen(written(tmp_path / "class", files))
    assert found.pop("links") == ("bot.py", "2")
    causes = dict.fromkeys(["climbs", "rooted"], "would land outside its folder")
    causes |= {"large": "over 1 MB", "cut": "not a zip file", "noise": "cannot be read as a note"}
    causes |= {"typo": "Code cell 2 of typo.ipynb is not Python"}
    assert {name: causes[name] in error for name, error in found.items()} == dict.fromkeys(
        causes, True
    )
    assert [path.name for path in outside.iterdir()] == ["kept"]


def test_what_was_unpacked_lasts_as_long_as_its_bot(tmp_path):
    (bot,) = t4.load_bots(written(tmp_path, {"a.zip": zipped({"bot.py": plays(1)})})).values()
    bot.end_idle_processes()
    gc.collect()
    assert (path := bot.script.path).exists()
    del bot
    gc.collect()
    assert not path.exists()


def test_a_notebooks_trials_and_magics_are_not_run(tmp_path):
    cells = [
        "%%bash\nexit 1",
        "pip install y\n!pip install x\nimport tiltfour_widget as t4\nif True:\n    %time pass",
        "%%writefile bot.py\ncolumn = (12\n% 7)\ndef bot(position):\n    return column",
        "result = t4.match(bot, 'owl', 10**6)\nprint(result.score)\ndisplay(1)\nbot?",
    ]
    assert first_moves(written(tmp_path, {"a.ipynb": notebook(*cells)})) == {"a": "5"}


def test_a_trial_runs_only_if_the_bot_depends_on_it(tmp_path):
    cells = [
        "import tiltfour_widget as t4\nBEST, rates = 1, []\ndef bot(position):\n    return BEST",
        "report = t4.grade('random', ['121212'])\nBEST = 2 + len(report.records)",
        "for depth in 1, 2:\n    rates.append(t4.match(bot, 'owl', 10**6))\nrates[1]",
        "def trial():\n    return t4.match(bot, 'owl', 10**6)\ntrial()",
    ]
    assert first_moves(written(tmp_path, {"a.ipynb": notebook(*cells)})) == {"a": "3"}


def test_the_lab_notebook_is_ready_to_hand_in(capsys):
    assert main(["check", str(ROOT / "notebooks" / "6-bots.ipynb")]) == 0
    printed = capsys.readouterr().out
    assert "What plays is alphabeta(evaluate, depth=3)." in printed
    assert ("it won 6, drew 0 and lost 0" in printed, "flag" in printed) == (True, False)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("def bot(position)\n", ["could not be loaded", "SyntaxError"]),
        (plays(0), ["forfeited 6 of its 6", "columns count from 1", "t4.Position.from_moves('"]),
        ("def evaluate(position):\n    1 / 0", ["evaluate raised ZeroDivisionError", "line 2"]),
        ("def agent(obs, config):\n    assert len(obs.board) == 42", ["--variant classic"]),
        ("import helpers\n" + plays("helpers.time.sleep(9)"), ["helpers.py, so", "than 0.2 s"]),
    ],
)
def test_check_says_what_failed(tmp_path, capsys, source, said):
    written(tmp_path, {"mine.py": source, "helpers.py": "import time"})
    assert main(["check", str(tmp_path / "mine.py"), "--seconds", "0.2"]) == 1
    printed = capsys.readouterr().out
    assert [each for each in said if each not in printed] == []
