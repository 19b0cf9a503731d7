"""Both schedulers keep the same promises."""

import asyncio
import contextvars

import pytest

import tiltfour_widget as t4
from tiltfour_widget.support import scheduler as schedulers
from tiltfour_widget.support.steps import Delay
from tiltfour_widget.widgets import platforms

from ..helpers.driver import eventually


@pytest.fixture
def start(scheduler):
    return platforms.new_platform().scheduler.start


@pytest.mark.parametrize("pause", [None, Delay(3600)])
def test_cancelled_work_is_closed_in_its_own_context(start, pause):
    variable, events = contextvars.ContextVar("variable", default="unset"), []

    def work():
        events.append(variable.get())
        token = variable.set("the work's")
        try:
            while True:
                yield pause
        finally:
            variable.reset(token)  # raises in any other context
            events.append("closed")

    variable.set("the caller's")
    cancel = start(work())
    eventually(lambda: events)
    cancel()
    eventually(lambda: events == ["unset", "closed"])


def test_endless_work_leaves_room_for_other_work(start):
    done = []

    def endless():
        while not done:
            yield None
        done.append("endless")

    def short():
        yield Delay(0.001)
        done.append("short")

    start(endless())
    start(short())
    eventually(lambda: done == ["short", "endless"])


def test_an_error_in_the_work_is_logged(start, caplog):
    def work():
        yield None
        raise ValueError("a slip")

    start(work())
    eventually(lambda: "a slip" in caplog.text)


@pytest.mark.parametrize("scheduler", ["loop"], indirect=True)
def test_a_loop_runs_one_slice_in_a_turn_however_many_widgets_have_work(scheduler, monkeypatch):
    monkeypatch.setattr(schedulers, "_SLICE_SECONDS", -1)
    loop, events = platforms.new_platform().scheduler._loop, []

    def work(name):
        for _ in range(5):
            events.append(name)
            yield None

    async def mark_turns():
        while events.count("c") < 5:
            events.append(" ")
            await asyncio.sleep(0)

    marking = loop.create_task(mark_turns())
    for name in "abc":
        schedulers.LoopScheduler(loop).start(work(name))
    eventually(marking.done)
    assert "".join(events).split() == list("abc" * 5)


def test_news_of_the_engine_starts_no_work_for_a_closed_widget(monkeypatch):
    session, started = (widget := t4.Play(None))._session, []
    monkeypatch.setattr(session._context.scheduler, "after", lambda *given: started.append(given))
    session._catch_up_soon()
    assert len(started) == 1
    widget.close()
    session._catch_up_soon()
    assert len(started) == 1
