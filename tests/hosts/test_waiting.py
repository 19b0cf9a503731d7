"""What has to wait for the first compile says so, and a shell command does not wait."""

import os
import signal
import subprocess
import sys

import pytest

from ..conftest import ROOT
from .kernel import printed, started

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="this system does not fork")

# numba compiles under one lock, so the compile cannot end until the test creates a file.
HOLD_THE_COMPILE = """
    import multiprocessing, os, subprocess, threading, time
    from numba.core.compiler_lock import global_compiler_lock
    import tiltfour_widget as t4
    from tiltfour_widget.engine import loader

    def hold():
        with global_compiler_lock:
            loader.warm_up()
            while not os.path.exists("go-on"):
                time.sleep(0.01)

    threading.Thread(target=hold, daemon=True).start()
    while not loader.is_compiling():
        time.sleep(0.01)
"""
SOLVE_IN_A_CHILD = """
    with multiprocessing.get_context("fork").Pool(1) as pool:
        try:
            print(pool.apply(t4.solve, [t4.Position.from_moves("56R5443652744")]).plies)
        except RuntimeError as error:
            print(error)
"""
WAITING = "finishing the engine's one-time compile before"


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TILTFOUR_CACHE", str(tmp_path / "cache"))


def says_that_it_waits(cell):
    return any(WAITING in content.get("text", "") for _, content in cell)


@pytest.mark.slow
def test_forks_in_a_kernel_while_the_engine_compiles(tmp_path):
    with started(tmp_path) as kernel:
        kernel.run(HOLD_THE_COMPILE)
        for command in (
            "!touch {}",
            "subprocess.run(['touch', '{}'], preexec_fn=os.getpid)",
            "os.spawnlp(os.P_WAIT, 'touch', 'touch', '{}')",
        ):
            assert not says_that_it_waits(kernel.start(command.format("made")))
            (tmp_path / "made").unlink()

        assert kernel.run("print(loader.is_loading(), repr(loader._failure))") == "True None"
        cell = kernel.start(SOLVE_IN_A_CHILD)
        assert says_that_it_waits(cell)
        kernel.interrupt()
        assert "forked before its parent had loaded it" in printed(cell)

        cell = kernel.start(SOLVE_IN_A_CHILD)
        assert says_that_it_waits(cell)
        (tmp_path / "go-on").touch()
        assert printed(cell).endswith("11")

        assert not says_that_it_waits(kernel.start(SOLVE_IN_A_CHILD))


def test_the_command_says_that_it_compiles_and_why_an_interrupt_waits():
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "tiltfour_widget", "solve", "4453L", "--no-book"]
    process = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=theirs)
    os.close(theirs)
    with process, os.fdopen(ours) as terminal:
        try:
            assert "preparing the engine" in terminal.readline()
            process.send_signal(signal.SIGINT)
            assert f"{WAITING} exiting" in terminal.readline()
        finally:
            process.kill()
