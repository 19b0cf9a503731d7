"""Stands in for the progress file, and keeps a replica in step with the log."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import Protocol, TypeVar

from ..database import Database
from ..saver import announce
from .replica import DAMAGED, NEWER, Replica, Stored

T = TypeVar("T")

WAIT_SECONDS = 3.0
# Patience is counted in ticks, so that a long cell, which holds up the answer, uses just one.
TICK_SECONDS, PATIENT_TICKS = 1.0, 5
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 1.0, 30.0
SNAPSHOT_AFTER_CHANGES = 300
_NO_ANSWER = "this browser's storage does not answer"
_PLAY_ON = "You can play on, but what you do now may be lost when this tab is closed."
_ADVICE = {
    NEWER: " To save again, reload the page.",
    DAMAGED: " To save again, press Back up in My games, clear this site's data, and import it.",
}


class StorageError(Exception):
    """Its text says why, as part of a sentence for the user."""


class Log(Protocol):
    """The list of entries that all tabs share.

    Each call starts at once, takes effect whole or not at all, and comes after all earlier calls.
    Its future fails with `StorageError`.
    """

    def open(
        self, on_news: Callable[[], None], on_closed: Callable[[], None]
    ) -> asyncio.Future[None]:
        """In place of any earlier opening. The log may have been cleared since that."""

    def append(self, text: str) -> asyncio.Future[None]:
        """Under a key that is higher than all so far."""

    def read(self, after: int) -> asyncio.Future[Stored]: ...

    def replace_up_to(self, key: int, snapshot: bytes) -> asyncio.Future[None]: ...

    def announce(self) -> None:
        """Call `on_news` in the other tabs."""


class BrowserDatabase(Database):
    """A transaction works in memory, and its entry is on its way to the log before it returns."""

    def __init__(self, path: Path, log: Log, loop: asyncio.AbstractEventLoop) -> None:
        super().__init__(path)
        self.name = "the data in this browser"
        self.is_loading = True
        self._log, self._loop, self._replica = log, loop, Replica()
        self._is_open = False
        self._is_sending = False  # then every pending entry has been sent
        self._writes: list[asyncio.Future[None]] = []  # those sent since the last read began
        self._work: asyncio.Task[None] | None = None
        self._is_wanted = False  # whether the work must go round once more
        self._retry: asyncio.TimerHandle | None = None
        self._retry_seconds = FIRST_RETRY_SECONDS
        self.catch_up()

    @contextmanager
    def transaction(
        self, writing: bool, is_patient: bool = True
    ) -> Iterator[sqlite3.Connection | None]:
        before = len(self._replica.pending)
        with self._replica.transaction() as database:
            yield database
        if len(self._replica.pending) > before:
            if self._is_sending:
                self._writes.append(self._log.append(self._replica.pending[-1].text()))
            self.catch_up()

    def catch_up(self) -> None:
        self._is_wanted = True
        if not self._work or self._work.done():
            self._work = self._loop.create_task(self._keep_in_step())

    async def wait(self) -> None:
        self.catch_up()
        assert self._work
        await asyncio.wait([self._work], timeout=WAIT_SECONDS)

    async def _keep_in_step(self) -> None:
        while self._is_wanted:
            self._is_wanted = False
            try:
                await (self._exchange() if self._is_open else self._load())
                self._go_on()
            except StorageError as error:
                self._fail(str(error))
            except Exception as error:
                logging.getLogger("tiltfour_widget").exception("The browser's storage failed")
                self._is_open = False
                self._fail(f"Tilt Four failed with {error!r}")

    async def _load(self) -> None:
        """It writes nothing, as the log may be one that must be left as it is."""
        self._stop_sending()
        opening = self._log.open(self.catch_up, self._on_closed)
        if not await _comes_in_time(opening):
            opening.cancel()
            raise StorageError(_NO_ANSWER)
        opening.result()
        self._is_open = True
        try:
            stored = await self._answer(self._log.read(0))
        except StorageError:
            self._is_open = False
            raise
        self._replica.take(stored, 0, afresh=True)
        self.loads, self.is_loading = self.loads + 1, False
        self._log.announce()  # a reload may have cut off the news of this tab's last entry
        announce(self.path)

    async def _exchange(self) -> None:
        """The read comes after just these writes, so it finds them and no later ones."""
        writes, self._writes = self._writes, []
        reading = self._log.read(self._replica.seen)
        await self._answer(asyncio.gather(*writes, reading, return_exceptions=True))
        # Those behind one that has failed are sent again with it, so that the latest wins.
        saved = len([*takewhile(lambda write: not write.exception(), writes)])
        if saved:
            self._log.announce()
        if reading.exception():
            self._is_open = False
        if self._replica.take(reading.result(), saved):
            announce(self.path)
        for write in writes:
            write.result()
        if saved:
            self._report(self._replica.fault)
            await self._shorten_log()

    def _go_on(self) -> None:
        """After a good read: send what has had to wait, unless it is too soon to try again."""
        if self._replica.fault:
            self._stop_sending()
            self._report(self._replica.fault)
        elif self._is_open and not self._is_sending and not self._retry:
            self._replica.join_pending()
            self._writes = [self._log.append(each.text()) for each in self._replica.pending]
            self._is_sending = True
            self._is_wanted |= bool(self._writes)
        if self._is_sending and not self._replica.pending:
            self._retry_seconds = FIRST_RETRY_SECONDS
            self._report(None)

    async def _shorten_log(self) -> None:
        replica = self._replica
        if self._is_open and not replica.fault and replica.backlog >= SNAPSHOT_AFTER_CHANGES:
            with suppress(StorageError):  # the entries stay, so nothing is lost
                await self._answer(self._log.replace_up_to(replica.seen, replica.snapshot()))

    async def _answer(self, future: asyncio.Future[T]) -> T:
        if not await _comes_in_time(future):
            self._report(_NO_ANSWER)
        return await future

    def _on_closed(self) -> None:
        self._is_open = self._is_sending = False
        self.catch_up()

    def _stop_sending(self) -> None:
        """Entries that are on their way stay pending, however they fare."""
        for write in self._writes:
            write.cancel()
        self._writes, self._is_sending = [], False

    def _fail(self, cause: str) -> None:
        self._stop_sending()
        self._report(cause)
        if not self._retry:
            self._retry = self._loop.call_later(self._retry_seconds, self._try_again)
            self._retry_seconds = min(2 * self._retry_seconds, LONGEST_RETRY_SECONDS)

    def _try_again(self) -> None:
        self._retry = None
        self.catch_up()

    def _report(self, cause: str | None) -> None:
        if cause != self.cause:
            self.cause, self.is_loading = cause, False
            self.advice = _PLAY_ON + _ADVICE.get(cause or "", "")
            announce(self.path)


async def _comes_in_time(future: asyncio.Future[T]) -> bool:
    for _ in range(PATIENT_TICKS):
        if not future.done():
            await asyncio.wait([future], timeout=TICK_SECONDS)
    return future.done()
