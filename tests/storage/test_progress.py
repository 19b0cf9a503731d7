import datetime
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import tiltfour_widget as t4
from tiltfour_widget.storage.database import Database
from tiltfour_widget.storage.mistakes import due_mistakes, standing
from tiltfour_widget.storage.progress import Mark, Progress
from tiltfour_widget.storage.schema import SCHEMA_VERSION
from tiltfour_widget.storage.store import Store
from tiltfour_widget.storage.tries import latest_tries

from ..conftest import ROOT, run_python
from ..helpers.driver import Driver

DAY = datetime.date(2027, 1, 1)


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


@pytest.mark.parametrize("version", range(1, SCHEMA_VERSION + 1))
def test_a_file_of_every_version_opens(home, version):
    home.mkdir()
    execute(home / "progress.sqlite3", (ROOT / f"tests/stored/progress-{version}.sql").read_text())
    progress = Progress()
    assert (progress.stars, progress.problem) == ({"robo": "clean", "owl": "won"}, None)
    assert progress.settings == {"tilt_preview": "off"}
    if version >= 2:
        assert [progress.mark_of(DAY, number) for number in (0, 1, 3)] == [4, 0, 2]
        assert (progress.steps["gaps"], progress.streak(DAY)) == ({"1": True, "2": True}, 1)
    tries = [(each.rating, each.grade) for each in latest_tries(Store(home).library, 9)]
    assert tries == [(1100, "failed")] * (version >= 6)
    before = dict(progress.steps.get("gaps", {}))
    progress.finish_step("gaps", "3")
    again = Progress()
    assert (again.steps["gaps"], again.stars) == (before | {"3": True}, progress.stars)
    assert again.mark_of(DAY, 3) == (Mark.SHOWN if version >= 2 else Mark.NONE)


def test_an_old_file_is_read_without_being_written(home):
    home.mkdir()
    path = home / "progress.sqlite3"
    execute(path, (ROOT / "tests/stored/progress-2.sql").read_text())
    before = path.read_bytes()
    assert (len(Progress().steps["gaps"]), path.read_bytes()) == (2, before)


def test_moving_to_another_file_forgets_all_that_was_read(tmp_path):
    progress = Progress()
    progress.award_star("robo", clean=True)
    progress.finish_step("gaps", "1")
    progress.keep_lesson_file("own:T", "text")
    progress.mark_puzzle(DAY, 0, Mark.CLEAN, DAY)
    progress.move_to(Database(tmp_path / "other.sqlite3"))
    assert (progress.stars, progress.steps, progress.lesson_files) == ({}, {}, {})
    assert progress.streak(DAY) == 0


def test_a_try_in_one_kernel_counts_in_another_and_a_final_mark_stays():
    first, second = Progress(), Progress()
    first.mark_puzzle(DAY, 0, Mark.TRIED, DAY)
    second.mark_puzzle(DAY, 0, Mark.CLEAN, DAY)
    first.mark_puzzle(DAY, 0, Mark.SHOWN, DAY)
    assert Progress().mark_of(DAY, 0) is Mark.SOLVED


def test_a_streak_counts_days_solved_on_the_day():
    progress, days = Progress(), [DAY + datetime.timedelta(days) for days in range(6)]
    progress.mark_puzzle(days[0], 0, Mark.CLEAN, today=days[1])  # from the archive
    for day in days[1:4]:
        progress.mark_puzzle(day, 2, Mark.CLEAN, day)
    progress.mark_puzzle(days[4], 0, Mark.SHOWN, days[4])
    assert [progress.streak(day) for day in days] == [0, 1, 2, 3, 3, 0]


def test_processes_writing_at_once_lose_nothing():
    code = """
        from tiltfour_widget.storage import database
        from tiltfour_widget.storage.progress import Progress

        database._LOCK_WAIT_SECONDS = 300  # however busy the machine is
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
    execute(path, "PRAGMA journal_mode = WAL; CREATE TABLE diary (entry)")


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
    assert progress.stars == {"robo": "clean", "cat": "clean"}
    assert progress.path.read_bytes() == before


def test_a_star_that_could_not_be_written_is_saved_later(home):
    home.write_text("a file where the folder should be")
    progress = Progress()
    progress.award_star("fox", clean=False)
    assert "cannot be written" in progress.problem
    home.unlink()
    progress.refresh()
    assert (progress.problem, Progress().stars) == (None, {"fox": "won"})


def test_the_stored_games_notes_and_mistakes_open(home):
    home.mkdir()
    execute(home / "progress.sqlite3", (ROOT / "tests/stored/progress-4.sql").read_text())
    assert [(row.kind, row.result, row.help, row.game) for row in t4.my_games()] == [
        ("analysis", "unfinished", "", t4.Game.parse("4 {Centre} 4 (3)")),
        (
            "computer",
            "loss",
            "hint",
            t4.Game("12325272", tags={"Coral": "You", "Gold": "Rookie Robo"}),
        ),
    ]
    board = Driver(t4.Analysis("44"))
    board.send("openNotes")
    assert board.widget.game == t4.my_games()[0].game
    library = Store(home).library
    assert standing(library, 1_800_000_000) == (1, 0, 600)
    assert [each.played for each in due_mistakes(library, 1_800_000_600, 5)] == ["7"]
