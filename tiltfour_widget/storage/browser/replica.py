"""One tab's copy of the data: what the log holds, and on top of it what is not there yet."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from ..database import FILE_ERRORS, NewerReleaseError, checked_version, connect, in_memory, migrate
from .changes import apply, forget_noted, start_noting, take_noted
from .entry import Entry, read_entry, tables

# An entry's text, or a snapshot: the bytes of a progress file, which stand for all before them.
# None is anything else.
Value = str | bytes | None
Stored = list[tuple[int, Value]]

# Why a log must be left as it is.
NEWER = "a newer release of Tilt Four has saved in this browser"
DAMAGED = "some of what this browser has stored is damaged"

_CHARACTERS_PER_CHANGE = 10_000  # so that long notes count for more


class Replica:
    def __init__(self) -> None:
        self.pending: list[Entry] = []
        self._local = connect(":memory:")  # what the widgets use
        self._confirmed = in_memory()  # the log up to `seen`
        self.seen = 0  # the last key that has been read
        self.fault: str | None = None  # why the log must be left as it is
        self.backlog = 0  # the changes since the last snapshot
        self._confirmed.backup(self._local)
        start_noting(self._local)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._local as database:
            database.execute("BEGIN")
            before = database.total_changes
            yield database
            entry = take_noted(database) if database.total_changes != before else None
        if entry:
            self.pending.append(entry)

    def take(self, stored: Stored, saved: int, afresh: bool = False) -> bool:
        """Read on in the log, which has the first `saved` pending entries. Says if any is news."""
        own = [entry.text() for entry in self.pending[:saved]]
        del self.pending[:saved]
        if afresh:
            self._start_from(in_memory())
            self.seen = 0
        for self.seen, value in stored:
            try:
                self._read(value)
            except NewerReleaseError:
                self.fault = NEWER
            except (*FILE_ERRORS, OverflowError):  # the rest is still read, and can be exported
                self.fault = self.fault or DAMAGED
        has_news = afresh or own != [value for _, value in stored]
        if has_news:
            self._rebuild()
            forget_noted(self._local)
        return has_news

    def join_pending(self) -> None:
        """Make one entry of them, which leaves out whatever the log already has."""
        if self.pending:
            self._rebuild()
            self.pending = [entry] if (entry := take_noted(self._local)) else []
            self._rebuild()  # rows that are added in another order get other numbers
            forget_noted(self._local)

    def snapshot(self) -> bytes:
        """It stands for the log up to `seen`."""
        self.backlog = 0
        return self._confirmed.serialize()

    def _start_from(self, database: sqlite3.Connection) -> None:
        self._confirmed, self.fault, self.backlog = database, None, 0

    def _read(self, value: Value) -> None:
        if isinstance(value, bytes):
            self._start_from(_opened(value))
            return
        entry = read_entry(text := value or "")
        with self._confirmed as database:
            database.execute("BEGIN")
            apply(database, entry)
        self.backlog += len(entry.changes) + len(text) // _CHARACTERS_PER_CHANGE

    def _rebuild(self) -> None:
        self._confirmed.backup(self._local)
        with self._local as database:
            database.execute("BEGIN")
            for entry in self.pending:
                apply(database, entry)


def _opened(snapshot: bytes) -> sqlite3.Connection:
    database = connect(":memory:")
    if snapshot:
        database.deserialize(snapshot)
    if not (version := checked_version(database, thoroughly=True)):
        raise sqlite3.DatabaseError("the snapshot is empty")
    migrate(database, version)
    for table in tables().values():
        table.rows(database, where="0")  # raises if the table or a column is missing
    return database
