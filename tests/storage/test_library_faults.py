"""What was acknowledged outlives a killed kernel, a full disk and other kernels' writes."""

import shutil
import sqlite3
import subprocess
import sys
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

import tiltfour_widget as t4
from tiltfour_widget.storage import database, saver

from ..conftest import ROOT, run_python
from ..helpers.driver import Driver, eventually
from ..modes.library.test_keeping_games import kept, left_after

# The comments are long, so that most of the time goes in writing.
WRITER = """
    import itertools, sys
    from tiltfour_widget.storage.location import data_folder
    from tiltfour_widget.storage.record import Record
    from tiltfour_widget.storage.store import Store

    library = Store(data_folder()).library
    for number in itertools.count():
        id = f"{sys.argv[1]}-{number}"
        library.add([Record(id=id, kind="analysis", began="", notes=id * 20_000)])
        if not library.problem:
            print(id, flush=True)
"""


def test_killing_a_writer_in_mid_write_loses_nothing_acknowledged(home):
    journal, acknowledged, cut_short = home / "progress.sqlite3-journal", set(), 0

    def is_in_mid_write():
        with journal.open("rb") as file:
            return any(file.read(8))  # between two writes its header is blank

    for attempt in range(30):
        command = [sys.executable, "-c", textwrap.dedent(WRITER), str(attempt)]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as writer:
            acknowledged |= {writer.stdout.readline().strip() for _ in range(3)}
            give_up = time.monotonic() + 0.5
            while not is_in_mid_write() and time.monotonic() < give_up:
                pass
            writer.kill()
            acknowledged |= {line.strip() for line in writer.stdout}
        cut_short += is_in_mid_write()
        if cut_short == 3:
            break
    assert cut_short == 3
    left_after("44")
    with closing(sqlite3.connect(home / "progress.sqlite3")) as file:
        assert file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        notes = dict(file.execute("SELECT id, notes FROM games WHERE kind = 'analysis'"))
    assert acknowledged <= notes.keys()
    assert all(text == id * 20_000 for id, text in notes.items())


def test_several_kernels_on_one_game_lose_no_comment():
    Driver(t4.Analysis("1212121")).send("comment", path="", text="Start")
    code = """
        import tiltfour_widget as t4
        from tests.helpers.driver import Driver
        for number in range(15):
            board = Driver(t4.Analysis("1212121"))
            for path in "1", "12":
                old = board.widget._board.study.find(path).comment
                board.send("comment", path=path, text=f"{{old}} {}-{{number}}-{{path}};")
            board.send("refresh")
            assert "not being saved" not in board.notices
            board.widget.close()
    """
    with ThreadPoolExecutor() as pool:
        list(pool.map(run_python, map(code.format, "abc")))
    everything = " ".join(str(row.game) for row in t4.my_games())
    wanted = [f"{who}-{n}-{path};" for who in "abc" for n in range(15) for path in ("1", "12")]
    assert [each for each in wanted if each not in everything] == []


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
        assert "Games are not being saved" in home.notices and "full" in home.notices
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


def in_file(home, query):
    with closing(sqlite3.connect(home / "progress.sqlite3")) as file:
        return file.execute(query).fetchall()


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
    for _ in range(3):
        Driver(t4.Play(None)).play("4")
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
