"""The list of entries that all tabs share."""

from asyncio import Future
from collections.abc import Callable
from typing import Protocol

# An entry's text, or a snapshot: the bytes of a progress file, which stand for all before them.
# None is anything else.
Value = str | bytes | None
Stored = list[tuple[int, Value]]

# Why a log must be left as it is.
NEWER = "a newer release of Tilt Four has saved in this browser"
DAMAGED = "some of what this browser has stored is damaged"


class StorageError(Exception):
    """Its text says why, as part of a sentence for the user."""


class Log(Protocol):
    """Each call starts at once, takes effect whole or not at all, and comes after all earlier
    calls. Its future fails with `StorageError`."""

    def open(self, on_news: Callable[[], None], on_closed: Callable[[], None]) -> Future[None]:
        """In place of any earlier opening. The log may have been cleared since that."""

    def append(self, text: str) -> Future[None]:
        """Under a key that is higher than all so far."""

    def read(self, after: int) -> Future[Stored]: ...

    def replace_up_to(self, key: int, snapshot: bytes) -> Future[None]: ...

    def announce(self) -> None:
        """Call `on_news` in the other tabs."""
