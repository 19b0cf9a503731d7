"""The two ways to run `Steps` beside other work: on threads, or in slices on an event loop."""

import asyncio
import logging
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from contextvars import Context
from weakref import WeakValueDictionary

from .host import IN_BROWSER
from .steps import Delay, Steps

Cancel = Callable[[], None]

_SLICE_SECONDS = 0.01  # a turn of the loop costs more than most steps

log = logging.getLogger("tiltfour_widget")

_turns: WeakValueDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakValueDictionary()


class Scheduler(ABC):
    """Any thread may call it. Work never begins inside the call that starts it."""

    @abstractmethod
    def start(self, steps: Steps[None]) -> Cancel:
        """The function that it returns closes the work at its next pause.

        Raises `RuntimeError` if the system cannot run it.
        """

    def after(self, seconds: float, action: Callable[[], None]) -> Cancel:
        def wait_and_act() -> Steps[None]:
            yield Delay(seconds)
            action()

        return self.start(wait_and_act())


class ThreadScheduler(Scheduler):
    """A thread for each piece of work."""

    def start(self, steps: Steps[None]) -> Cancel:
        cancelled = threading.Event()
        arguments = steps, cancelled
        threading.Thread(None, self._run, "tiltfour-worker", arguments, daemon=True).start()
        return cancelled.set

    @staticmethod
    def _run(steps: Steps[None], cancelled: threading.Event) -> None:
        with _running(steps):
            for delay in steps:
                if cancelled.wait(delay.seconds) if delay else cancelled.is_set():
                    return


class LoopScheduler(Scheduler):
    """It starts no thread. The loop handles everything else between two slices.

    A loop runs all that is ready before it looks for messages. So all the work on one loop, of
    every widget, takes turns, and a click waits for one slice however much work there is.
    """

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._turn = _turns.setdefault(loop, asyncio.Lock())

    def start(self, steps: Steps[None]) -> Cancel:
        cancelled = threading.Event()
        # In an empty context, as on a new thread.
        work = self._run(steps, cancelled)
        task = Context().run(asyncio.run_coroutine_threadsafe, work, self._loop)

        def cancel() -> None:
            cancelled.set()  # the task hears only on the loop's next turn
            task.cancel()

        return cancel

    async def _run(self, steps: Steps[None], cancelled: threading.Event) -> None:
        with _running(steps):
            while True:
                async with self._turn:
                    await _let_messages_in()
                    pause = _run_a_slice(steps, cancelled)
                if pause is None:
                    return
                if pause.seconds:
                    await asyncio.sleep(pause.seconds)


async def _let_messages_in() -> None:
    if not IN_BROWSER:
        return await asyncio.sleep(0)
    # Pyodide's `sleep(0)` posts to one channel, and Chromium reads a channel for as long as it has
    # messages, which keeps clicks out for seconds. A timer would waste a few milliseconds.
    from pyodide.ffi import create_proxy

    import js

    channel, has_arrived = js.MessageChannel.new(), asyncio.Event()
    channel.port1.onmessage = listener = create_proxy(lambda _: has_arrived.set())
    try:
        channel.port2.postMessage(0)
        await has_arrived.wait()
    finally:
        channel.port1.onmessage = None
        channel.port1.close()
        listener.destroy()


def _run_a_slice(steps: Steps[None], cancelled: threading.Event) -> Delay | None:
    """The pause before the next slice, or None if the work has ended."""
    began = time.monotonic()
    for delay in () if cancelled.is_set() else steps:
        if cancelled.is_set():
            break
        if delay or time.monotonic() - began > _SLICE_SECONDS:
            return delay or Delay(0)
    return None


@contextmanager
def _running(steps: Steps[None]) -> Iterator[None]:
    """Nobody waits for the work, so an error in it would show nowhere."""
    try:
        with closing(steps):
            yield
    except Exception:
        log.exception("Background work failed")
