"""Fixtures that hand the widgets another scheduler or another clock."""

import asyncio
import dataclasses
import datetime
import threading
import time

import ipywidgets
import pytest

from tiltfour_widget.engine.engine import Engine
from tiltfour_widget.storage import saver
from tiltfour_widget.support.host import Clock
from tiltfour_widget.support.scheduler import LoopScheduler
from tiltfour_widget.widgets import platforms

# For a test of each kind of job. What a mode does between its jobs is the same under both.
both_schedulers = pytest.mark.usefixtures("scheduler")

_loops = []


def let_work_run(seconds):
    if not _loops:
        time.sleep(seconds)
        return
    # Playwright leaves a loop of its own marked as running in this thread.
    other = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    try:
        _loops[0].run_until_complete(asyncio.sleep(seconds))
    finally:
        asyncio._set_running_loop(other)


def forbid_threads(monkeypatch):
    def refuse(thread):
        raise AssertionError(f"{thread.name} was started")

    monkeypatch.setattr(threading.Thread, "start", refuse)


def _pass_in(monkeypatch, **parts):
    usual = platforms.new_platform
    monkeypatch.setattr(platforms, "new_platform", lambda: dataclasses.replace(usual(), **parts))


@pytest.fixture(params=["threads", "loop"])
def scheduler(request, monkeypatch):
    """On the loop, work runs only within `let_work_run`, and no thread may start."""
    if request.param == "threads":
        yield
        return
    ipywidgets.Widget.close_all()  # an earlier test's might yet start a thread
    loop, started = asyncio.new_event_loop(), []
    _loops.append(loop)
    _pass_in(monkeypatch, scheduler=LoopScheduler(loop), engine=Engine(has_threads=False))
    start = threading.Thread.start

    def note_start(thread):
        if (
            asyncio._get_running_loop() is loop or thread.name == "tiltfour-worker"
        ):  # a test itself may solve
            started.append(thread.name)
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", note_start)
    yield
    ipywidgets.Widget.close_all()
    for _ in range(20):  # a cancelled task takes several turns of the loop to end
        let_work_run(0)
    _loops.clear()
    left = asyncio.all_tasks(loop)
    loop.close()
    assert (started, left) == ([], set())


@pytest.fixture(autouse=True)
def _no_retries_afterwards():
    """A test may leave its file unusable for good."""
    yield
    for each in [*saver._savers.values()]:
        with each.lock:
            each._unsaved.clear()


class _SetClock(Clock):
    def set(self, text):
        self._time = datetime.datetime.fromisoformat(text).replace(tzinfo=datetime.UTC)

    def now(self):
        return self._time


@pytest.fixture
def clock(monkeypatch):
    """It stands still at the time that the test sets."""
    clock = _SetClock()
    _pass_in(monkeypatch, clock=clock)
    return clock
