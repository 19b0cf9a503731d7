"""A request to stop, which compiled code can watch too."""

import ctypes


class StoppedError(Exception):
    """The work was stopped before it had an answer."""


class Stop:
    def __init__(self) -> None:
        self._flag = ctypes.c_int64(0)

    @property
    def address(self) -> int:
        """Of a word that turns non-zero on `set()`; valid as long as this object lives."""
        return ctypes.addressof(self._flag)

    @property
    def is_set(self) -> bool:
        return bool(self._flag.value)

    def set(self) -> None:
        self._flag.value = 1

    def check(self) -> None:
        if self.is_set:
            raise StoppedError
