"""Lends a bot the global random generators, seeded, so that `random.choice` repeats itself."""

import random
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any

_lock = threading.Lock()
_is_borrower = ContextVar("is_borrower", default=False)
_spare = random.Random()


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """For one borrower at a time, and any thread that runs in a copy of its context."""
    import numpy as np

    with ExitStack() as stack:
        if not _is_borrower.get():  # else a bot is running a match of its own
            stack.enter_context(_lock)
            stack.callback(_is_borrower.reset, _is_borrower.set(True))
            _divert_other_threads(stack)
        stack.callback(random.setstate, random.getstate())
        stack.callback(np.random.set_state, np.random.get_state())
        random.seed(seed)
        np.random.seed(seed)
        yield


def _divert_other_threads(stack: ExitStack) -> None:
    """A Dask worker draws numbers as it works, which would take them from the bot's sequence."""
    generator = random.choice.__self__  # type: ignore[attr-defined]
    for name in "random", "getrandbits":  # every other function draws through these two
        usual = getattr(random, name)
        diverted = _for_the_borrower(usual, getattr(_spare, name))
        stack.callback(setattr, random, name, usual)
        stack.callback(vars(generator).pop, name, None)
        setattr(random, name, diverted)
        setattr(generator, name, diverted)


def _for_the_borrower(theirs: Callable[..., Any], others: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments: (theirs if _is_borrower.get() else others)(*arguments)
