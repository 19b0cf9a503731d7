"""What was acknowledged outlives a killed kernel, a full disk and other kernels' writes."""

import shutil
import sqlite3
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

import tiltfour_widget as t4
from tiltfour_widget.storage import database, saver
from tiltfour_widget.storage.library import Library

from ..conftest import ROOT, run_python
from ..helpers.driver import Driver, eventually
from ..modes.library.test_keeping_games import kept, left_after

# Its last write overflows SQLite's cache, so a part of it is in the file when it stops.
WRITER = """
    import sys
    from tiltfour_widget.storage.location import data_folder
    from tiltfour_widget.storage.record import Record
    from tiltfour_widget.storage.store import Store

    def stop_in_mid_write(database):
        database.execute("UPDATE games SET notes = ?", ["half done" * 200_000])
        print("stopped", flush=True)
        sys.stdin.read()

    library = Store(data_folder()).library
    for id in "abc":
        library.add([Record(id=id, kind="analysis", began="", notes=id * 20_000)])
    library.write(stop_in_mid_write)
"""


def in_file(home, query):
    with closing(sqlite3.connect(home / "progress.sqlite3")) as file:
        return file.execute(query).fetchall()


def test_killing_a_writer_in_mid_write_loses_nothing_acknowledged(home):
    command, pipe = [sys.executable, "-c", textwrap.dedent(WRITER)], subprocess.PIPE
    with subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True) as writer:
        said = writer.stdout.readline()
        writer.kill()
    assert said == "stopped\n"
    assert b"half done" in (home / "progress.sqlite3").read_bytes()
    left_after("44")
    assert in_file(home, "PRAGMA integrity_check") == [("ok",)]
    notes = dict(in_file(home, "SELECT id, notes FROM games WHERE kind = 'analysis'"))
    assert notes == {id: id * 20_000 for id in "abc"}
    assert in_file(home, "SELECT moves FROM games WHERE kind = 'friend'") == [("44",)]


def test_several_kernels_on_one_game_lose_no_comment():
    Driver(t4.Analysis("1212121")).send("comment", path="", text="Start")
    code = """
        import tiltfour_widget as t4
        from tests.helpers.driver import Driver
        from tiltfour_widget.storage import database

        database._LOCK_WAIT_SECONDS = 300  # however busy the machine is
        for number in range(15):
            board = Driver(t4.Analysis("1212121"))
            board.send("openNotes")
            for path in "1", "12":
                old = board.widget._board.study.find(path).comment
                board.send("comment", path=path, text=f"{{old}} {}-{{number}}-{{path}};")
            board.send("refresh")
            assert "not being saved" not in board.notices
            board.widget.close()
    """
    with ThreadPoolExecutor() as pool:
        list(pool.map(run_python, map(code.format, "abc")))
    games = [str(row.game) for row in t4.my_games()]
    wanted = [f"{who}-{n}-{path};" for who in "abc" for n in range(15) for path in ("1", "12")]
    assert [each for each in wanted if each not in " ".join(games)] == []
    assert all("Start" in each for each in games)


@pytest.mark.parametrize("elsewhere", ["moves = '447'", "is_deleted = 1", "help = 'hint'"])
def test_a_change_between_reading_and_saving_is_not_overwritten(home, monkeypatch, elsewhere):
    game, save = Driver(t4.Play(None)), Library.save
    game.play("44")

    def save_second(library, old, new):
        monkeypatch.setattr(Library, "save", save)
        with closing(sqlite3.connect(home / "progress.sqlite3", isolation_level=None)) as other:
            other.execute(f"UPDATE games SET {elsewhere}")
        return save(library, old, new)

    monkeypatch.setattr(Library, "save", save_second)
    game.play("1")
    assert ("now a copy" in game.notices) == ("447" in elsewhere)
    game.play("2")
    others = [("447", "")] * ("447" in elsewhere)
    assert kept("help") == [("4412", "hint" * ("hint" in elsewhere)), *others]


def can_mount():
    command = ["unshare", "-rm", "mount", "-t", "tmpfs", "none", "/tmp"]
    return shutil.which("unshare") and not subprocess.run(command, capture_output=True).returncode


def test_a_full_disk_is_reported_and_the_games_are_saved_once_there_is_room(tmp_path):
    if not can_mount():
        pytest.skip("it needs a mount namespace for a small disk")
    code = f"""
        import contextlib, os, pathlib, subprocess
        import tiltfour_widget as t4
        from tests.helpers.driver import Driver

        disk = pathlib.Path({str(tmp_path)!r})
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=400k", "none", disk], check=True)
        home = Driver(t4.TiltFour())
        home.send("setTab", tab="friend")
        home.play("121212")
        with contextlib.suppress(OSError):
            (disk / "filler").write_bytes(bytes(10**6))
        home.play("1")
        home.send("review")
        home.send("comment", path="1", text="x" * 90_000)
        assert "Games and progress are not being saved" in home.notices and "full" in home.notices
        home.send("setTab", tab="friend")
        home.send("newGame")
        home.play("77")
        assert t4.my_games()[-1].moves.startswith("121212")
        (disk / "filler").unlink()
        home.play("7")
        assert home.notices == ""
        print([(row.moves, len(row.game.root.children[0].comment)) for row in t4.my_games()])
        os._exit(0)
    """
    printed = run_python(code, prefix=["unshare", "-rm"], PYTHONUNBUFFERED=1)
    assert printed == str([("777", 0), ("1212121", 90_000)])


@pytest.fixture
def lock_file(home, monkeypatch):
    monkeypatch.setattr(database, "_LOCK_WAIT_SECONDS", 0.01)
    monkeypatch.setattr(saver, "RETRY_SECONDS", 0.01)

    def lock():
        other = sqlite3.connect(home / "progress.sqlite3")
        other.execute("BEGIN EXCLUSIVE")
        return closing(other)

    return lock


def test_moves_made_while_the_file_is_locked_join_their_game(lock_file):
    game = Driver(t4.Play(None))
    game.play("44")
    with lock_file():
        game.play("55")
        assert "is locked" in game.notices
        with pytest.raises(OSError, match=r"cannot be read: .* is locked"):
            t4.my_games()
    game.widget.close()
    assert kept() == ["4455"]


def test_all_that_waits_for_a_lock_is_saved_with_no_further_click(home, lock_file, clock):
    clock.set("2027-03-01")
    Driver(t4.Puzzles(positions=["121212"])).play("1")
    ((first_stability,),) = in_file(home, "SELECT stability FROM cards")
    clock.set("2027-04-01")
    game, puzzle = Driver(t4.Play(None)), Driver(t4.Puzzles(positions=["121212"]))
    game.play("343434")
    puzzle.wait()
    with lock_file():
        game.play("3")
        game.send("setTiltPreview", on=False)
        puzzle.play("1")
        assert ("is locked" in game.notices, game.screen["tiltPreview"]) == (True, False)
    eventually(lambda: not game.notices)
    assert in_file(home, "SELECT ending FROM games WHERE moves = '3434343'") == [("coral",)]
    assert in_file(home, "SELECT value FROM settings") == [("off",)]
    ((stability,),) = in_file(home, "SELECT stability FROM cards")
    assert stability > 2 * first_stability  # the second try builds on the first


def test_what_still_waits_is_saved_as_python_exits(home):
    run_python("""
        import os, sqlite3
        import tiltfour_widget as t4
        from tests.helpers.driver import Driver
        from tiltfour_widget.storage import database, saver

        database._LOCK_WAIT_SECONDS, saver.RETRY_SECONDS = 0.01, 600
        game = Driver(t4.Play(None))
        game.play("121212")
        other = sqlite3.connect(os.path.join(os.environ["TILTFOUR_HOME"], "progress.sqlite3"))
        other.execute("BEGIN EXCLUSIVE")
        game.play("1")
        game.widget.close()
        del game
        other.close()
    """)
    assert kept("result") == [("1212121", "coral wins")]


def test_unsaved_moves_do_not_overwrite_those_made_elsewhere_meanwhile(lock_file):
    game = Driver(t4.Play(None))
    game.play("44")
    with lock_file() as other:
        game.play("12")
        other.execute("UPDATE games SET moves = '447'")
        other.commit()
    assert sorted(kept()) == ["4412", "447"]


@pytest.mark.skipif(sys.platform != "linux", reason="it counts the files in /proc")
def test_no_widget_keeps_the_file_open(home):
    games = [Driver(t4.Play(None)) for _ in range(3)]
    for game in games:
        game.play("4")
    with saver._savers[home / "progress.sqlite3"].lock:  # so no transaction is under way
        files = [each.resolve() for each in Path("/proc/self/fd").iterdir()]
    assert (len(kept()), [each for each in files if each.parent == home]) == (3, [])


def test_a_damaged_file_is_left_alone_and_its_replacement_gets_the_games(home):
    home.mkdir()
    path = home / "progress.sqlite3"
    path.write_bytes(b"not a database" * 100)
    game = Driver(t4.Play(None))
    game.play("44")
    assert "is damaged" in game.notices
    assert path.read_bytes() == b"not a database" * 100
    path.rename(home / "damaged")
    game.send("refresh")
    assert (kept(), game.notices) == (["44"], "")
