"""The two ways to run `Steps` beside other work: on threads, or in slices on an event loop."""

import asyncio
import logging
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from contextvars import Context

from .steps import Delay, Steps

Cancel = Callable[[], None]

_SLICE_SECONDS = 0.01  # a turn of the loop costs more than most steps

log = logging.getLogger("tiltfour_widget")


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
    """It starts no thread. The loop handles everything else between two slices."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop

    def start(self, steps: Steps[None]) -> Cancel:
        cancelled = threading.Event()
        # In an empty context, as on a new thread.
        work = self._run(steps, cancelled)
        task = Context().run(asyncio.run_coroutine_threadsafe, work, self._loop)

        def cancel() -> None:
            cancelled.set()  # the task hears only on the loop's next turn
            task.cancel()

        return cancel

    @staticmethod
    async def _run(steps: Steps[None], cancelled: threading.Event) -> None:
        with _running(steps):
            began = time.monotonic()
            for delay in () if cancelled.is_set() else steps:
                if delay or time.monotonic() - began > _SLICE_SECONDS:
                    await asyncio.sleep(delay.seconds if delay else 0)
                    began = time.monotonic()
                if cancelled.is_set():
                    return


@contextmanager
def _running(steps: Steps[None]) -> Iterator[None]:
    """Nobody waits for the work, so an error in it would show nowhere."""
    try:
        with closing(steps):
            yield
    except Exception:
        log.exception("Background work failed")
