"""Catch what one thread prints and no other, and make any text fit to show."""

import re
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

# Takes "stdout" or "stderr" and the text, and says whether it has dealt with it.
Catcher = Callable[[str, str], bool]

HALF_A_PAIR = re.compile("[\ud800-\udfff]")  # of surrogates, which UTF-8 cannot hold

KEPT_CHARACTERS = 10_000  # of what a bot prints

_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_STREAMS = ("stdout", "stderr")
_catcher: ContextVar[Catcher | None] = ContextVar("catcher", default=None)
_lock = threading.Lock()
_users = 0


class _Stream:
    """Stands in for `sys.stdout` or `sys.stderr`."""

    def __init__(self, name: str, real: Any) -> None:
        self._name = name
        self._real = real

    def write(self, text: str) -> int:
        catch = _catcher.get()
        if not (catch and isinstance(text, str) and catch(self._name, text)) and self._real:
            self._real.write(text)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)


# `print` holds no reference to its stream, so one that is freed under another thread crashes it.
_made: dict[tuple[str, int], _Stream] = {}


def is_caught() -> bool:
    return _catcher.get() is not None


def stand_in() -> None:
    """Take the streams' places, or take them again from a host that has swapped them."""
    with _lock:
        for name in _STREAMS if _users else ():
            if not isinstance(real := getattr(sys, name), _Stream):
                setattr(sys, name, _made.setdefault((name, id(real)), _Stream(name, real)))


@contextmanager
def caught(catcher: Catcher) -> Iterator[None]:
    """It also holds for a thread that runs in a copy of this context, as a bot's does."""
    global _users
    token = _catcher.set(catcher)
    with _lock:
        _users += 1
    stand_in()
    try:
        yield
    finally:
        _catcher.reset(token)
        with _lock:
            _users -= 1
            for name in () if _users else _STREAMS:
                if isinstance(stream := getattr(sys, name), _Stream):
                    setattr(sys, name, stream._real)


def printable(text: str) -> str:
    """Half a surrogate pair could be neither sent to a view nor saved."""
    return text.encode(errors="backslashreplace").decode()


def whole_lines(text: str, limit: int = KEPT_CHARACTERS) -> str:
    """Its end. A text that reaches the limit was cut, and half a path could not be found again."""
    return text if len(text) < limit else "…\n" + text[-limit:].partition("\n")[2]


def without_terminal_codes(text: str) -> str:
    return printable(_TERMINAL_CODE.sub("", text))
