"""Tells a contest when a user's bot asks the engine."""

from collections.abc import Callable
from contextvars import ContextVar

# It is called on the asking thread, before each search and each look in a book.
listener: ContextVar[Callable[[], None]] = ContextVar("listener")
_process_listeners: list[Callable[[], None]] = []


def listen_in_this_process(callback: Callable[[], None]) -> None:
    """For every thread, where the whole process belongs to one bot."""
    _process_listeners.append(callback)


def announce() -> None:
    for callback in filter(None, [listener.get(None), *_process_listeners]):
        callback()
