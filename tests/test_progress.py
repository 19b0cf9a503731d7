import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tiltfour_widget.progress import SCHEMA_VERSION, Progress

from .conftest import ROOT, run_python


def execute(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def test_progress_survives_a_restart(home):
    first = Progress()
    first.award_star("robo", clean=False)
    first.award_star("cat", clean=True)
    first.award_star("cat", clean=False)
    first.change_setting("tilt_preview", "off")
    again = Progress()
    assert again.path.parent == home
    assert (again.stars, again.problem) == ({"robo": "won", "cat": "clean"}, None)
    assert again.settings == {"tilt_preview": "off"}


def test_looking_creates_no_file(home):
    assert Progress().stars == {}
    assert not home.exists()


def test_a_version_1_file_opens(home):
    home.mkdir()
    execute(home / "progress.sqlite3", (ROOT / "tests/stored/progress-1.sql").read_text())
    progress = Progress()
    assert (progress.stars, progress.problem) == ({"robo": "clean", "owl": "won"}, None)
    assert progress.settings == {"tilt_preview": "off"}


def test_processes_writing_at_once_lose_nothing():
    code = """
        from tiltfour_widget.progress import Progress
        progress = Progress()
        for number in range(30):
            progress.award_star(f"{}-{{number}}", clean=True)
        print(progress.problem)
    """
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(run_python, map(code.format, "abc"))) == ["None"] * 3
    assert len(Progress().stars) == 90


def _foreign(path):
    path.unlink()
    execute(path, "CREATE TABLE diary (entry)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"not a database" * 100), "is damaged"),
        (lambda path: path.write_bytes(b"x"), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "is damaged"),
        (
            lambda path: execute(path, f"PRAGMA user_version = {SCHEMA_VERSION + 1}"),
            "newer release",
        ),
        (_foreign, "is not a Tilt Four progress file"),
    ],
)
def test_an_unusable_file_is_reported_and_left_alone(spoil, cause):
    earlier = Progress()
    earlier.award_star("robo", clean=True)
    spoil(earlier.path)
    before = earlier.path.read_bytes()
    progress = Progress()
    progress.award_star("cat", clean=True)
    assert cause in progress.problem
    assert progress.stars == {"cat": "clean"}
    assert progress.path.read_bytes() == before


def test_a_star_that_could_not_be_written_is_saved_later(home):
    home.write_text("a file where the folder should be")
    progress = Progress()
    progress.award_star("fox", clean=False)
    assert "cannot be written" in progress.problem
    home.unlink()
    progress.refresh()
    assert (progress.problem, Progress().stars) == (None, {"fox": "won"})
