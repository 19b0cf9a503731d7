"""`tiltfour tournament` with bots that print, from a console and with its output redirected."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest

import tiltfour_widget as t4

pytestmark = pytest.mark.slow

BOT = """
import sys

print("loading")

def bot(position):
    print("żółw at", position.ply)
    print("thinking", file=sys.stderr)
    return position.legal_moves[0]
"""
# It proves that the run has a console, as redirected output hides what goes wrong with one.
WITH_A_CONSOLE = """
import os, runpy
assert os.isatty(1) and os.isatty(2)
runpy.run_module("tiltfour_widget", run_name="__main__")
"""
ARGUMENTS = ["tournament", "bots", "--games", "2", "--seconds", "60", "--site", "wyniki ł"]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "bots").mkdir()
    for name in "ada", "Łukasz":
        (tmp_path / "bots" / f"{name}.py").write_text(BOT, encoding="utf-8")
    return tmp_path


def assert_all_was_played_and_kept(site):
    games = t4.Game.load_all(site / "games.t4")
    assert sorted(game.tags["Coral"] for game in games) == ["ada", "Łukasz"]
    assert all(game.position.outcome for game in games)  # so nobody forfeited
    pages = [path.read_bytes().decode() for path in site.rglob("*.html")]
    assert sum("żółw at 6\nthinking\n" in page.replace(os.linesep, "\n") for page in pages) == 2


def test_from_a_console(folder):
    command = [sys.executable, "-c", WITH_A_CONSOLE, *ARGUMENTS]
    if sys.platform == "win32":
        hidden = subprocess.CREATE_NO_WINDOW  # a console of its own, which nobody sees
        assert (
            subprocess.run(command, cwd=folder, creationflags=hidden, timeout=300).returncode == 0
        )
    else:
        screen, terminal = os.openpty()
        with subprocess.Popen(command, cwd=folder, stdout=terminal, stderr=terminal) as program:
            os.close(terminal)
            with os.fdopen(screen, "rb") as shown, suppress(OSError):  # how Linux ends it
                shown.read()
        assert program.returncode == 0
    assert_all_was_played_and_kept(folder / "wyniki ł")


def test_with_redirected_output(folder):
    command = [sys.executable, "-m", "tiltfour_widget", *ARGUMENTS]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}  # as on most Windows machines
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert "\nŁukasz " in done.stdout.decode()
    assert_all_was_played_and_kept(folder / "wyniki ł")
