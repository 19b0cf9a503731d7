"""Slow work that pauses often, so that any scheduler can run it and stop it.

Such work is a generator. It yields None between two node budgets, or a `Delay` in place of
sleeping, and returns its result. `yield from` calls other such work, and closing it stops it.
"""

import time
from collections.abc import Generator
from threading import Event
from typing import NamedTuple, TypeVar

T = TypeVar("T")

# How long a step may wait for another thread. Unlike a `Delay`, such a wait ends with the answer.
LONGEST_WAIT_SECONDS = 0.004


class Delay(NamedTuple):
    seconds: float


Steps = Generator[Delay | None, None, T]


class StoppedError(Exception):
    """The work was stopped before it had an answer."""


def finish(steps: Steps[T], stop: Event | None = None) -> T:
    """Run the work here to its end. Raises `StoppedError` at the first pause after `stop`."""
    try:
        while True:
            delay = next(steps)
            if stop and stop.is_set():
                raise StoppedError
            if delay:
                time.sleep(delay.seconds)
    except StopIteration as end:
        result: T = end.value
        return result
    finally:
        steps.close()
