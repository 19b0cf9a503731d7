"""Lends a bot the global random generators, seeded, so that `random.choice` repeats itself."""

import os
import random
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any

_lock = threading.Lock()
_is_borrower = ContextVar("is_borrower", default=False)
_generator = random.choice.__self__  # type: ignore[attr-defined]
_spare = random.Random()
_SOURCES = "random", "getrandbits"  # the generator's other methods draw through these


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
    """A Dask worker draws numbers as it works, which would take them from the bot's sequence.

    Only the generator is touched: numba knows the module's own functions by their identity.
    """
    stack.callback(_end_diversion)
    for name in _SOURCES:
        setattr(
            _generator, name, _for_the_borrower(getattr(_generator, name), getattr(_spare, name))
        )


def _end_diversion() -> None:
    for name in _SOURCES:
        vars(_generator).pop(name, None)


def _forget_the_parents_borrower() -> None:
    global _lock
    _lock = threading.Lock()
    _end_diversion()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_the_parents_borrower)


def _for_the_borrower(theirs: Callable[..., Any], others: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments: (theirs if _is_borrower.get() else others)(*arguments)
