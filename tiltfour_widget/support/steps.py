"""Slow work that pauses often, so that any scheduler can run it and stop it.

Such work is a generator. It yields None between two node budgets, or a `Delay` in place of
sleeping, and returns its result. `yield from` calls other such work, and closing it stops it.
"""

import time
from collections.abc import Generator
from contextlib import closing
from typing import NamedTuple, TypeVar

from .stop import Stop

T = TypeVar("T")


class Delay(NamedTuple):
    seconds: float


Steps = Generator[Delay | None, None, T]


def finish(steps: Steps[T], stop: Stop | None = None) -> T:
    """Run the work here to its end. Raises `StoppedError` at the first pause after `stop`."""
    with closing(steps):
        while True:
            try:
                delay = next(steps)
            except StopIteration as end:
                result: T = end.value
                return result
            if stop:
                stop.check()
            if delay:
                time.sleep(delay.seconds)
