"""With numba's compiler switched off, whatever needs the engine names the switch."""

import os
import subprocess
import sys

from ..conftest import ROOT, run_python

ADVICE = "NUMBA_DISABLE_JIT is set, and the engine only runs compiled. Unset it"


def test_python_raises_it():
    code = """
        import pytest, tiltfour_widget as t4
        position = t4.Position.from_moves("56R5443652744")
        for call in (
            lambda: t4.solve(position),
            lambda: t4.review("56R5443652744"),
            lambda: t4.opponent("owl")(position),
            lambda: t4.match("cat", "fox", games=2),
        ):
            print(pytest.raises(RuntimeError, call).value)
    """
    assert run_python(code, NUMBA_DISABLE_JIT=1).count(ADVICE) == 4


def test_the_command_prints_it_on_one_line():
    command = [sys.executable, "-m", "tiltfour_widget", "solve", "56R5443652744"]
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert line.startswith(f"tiltfour: the engine could not be loaded: {ADVICE}")
    assert done.returncode == 2


def test_widgets_show_it_and_two_people_can_still_play():
    code = """
        import tiltfour_widget as t4
        from tests.driver import Driver
        for widget in t4.Play("owl", color="gold"), t4.Watch("cat", "fox"), t4.Analysis("1LR7"):
            view = Driver(widget)
            view.wait()
            print(repr(view.notices))
        view = Driver(t4.Play(None))
        view.play("44L")
        print(view.widget.moves, view.notices)
    """
    *notices, friends = run_python(code, NUMBA_DISABLE_JIT=1).splitlines()
    assert [ADVICE in each for each in notices] == [True] * 3
    assert friends == "44L"
