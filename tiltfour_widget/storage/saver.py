"""Reads and writes a database that may fail, and keeps the queue of what it has not taken yet."""

import atexit
import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Generic, Protocol, TypeVar
from weakref import WeakMethod, WeakValueDictionary, ref

from .database import FILE_ERRORS, Database, in_memory, trouble

T = TypeVar("T")
Owner = TypeVar("Owner")
Action = Callable[[sqlite3.Connection], object]

RETRY_SECONDS = 2.0
_KEEPS_TRYING = "You can play on. Tilt Four keeps trying, and saves them when it can."


class Watchers(Generic[Owner]):
    """Tells the widgets of one process what the others have saved. It keeps none of them alive."""

    def __init__(self) -> None:
        self._all: list[tuple[ref[Owner], WeakMethod[Callable[[], None]]]] = []
        self._lock = threading.Lock()

    def add(self, owner: Owner, method: Callable[[], None]) -> None:
        with self._lock:
            self._all = [each for each in self._all if each[0]() and each[1]()]
            self._all.append((ref(owner), WeakMethod(method)))

    def tell(self, is_concerned: Callable[[Owner], bool]) -> None:
        with self._lock:
            alive = [(owner(), method()) for owner, method in self._all]
        for owner, method in alive:
            if owner and method and is_concerned(owner):
                method()


class _Reader(Protocol):
    path: Path


watchers: Watchers[_Reader] = Watchers()
_savers: WeakValueDictionary[Path, "Saver"] = WeakValueDictionary()
_savers_lock = threading.Lock()


def announce(path: Path, by: _Reader | None = None) -> None:
    """Have the widgets on a file read it again, and see whether it has a problem."""
    watchers.tell(lambda each: each is not by and each.path == path)


class Saver:
    """Never raises over its file. While that fails it works on a copy in memory, and gives the
    `cause`. It tries again at each write, on a timer, and as Python exits.

    Any thread may use it.
    """

    def __init__(self, database: Database) -> None:
        self.database = database
        self.lock = threading.RLock()
        self.cause: str | None = None
        # These put rows that were last seen into the copy, if the file cannot even be read.
        self.last_seen: dict[Hashable, Action] = {}
        self.is_partial = False  # then the copy has only those
        self._copy: sqlite3.Connection | None = None
        self._unsaved: list[Action] = []
        self._is_retrying = False

    @classmethod
    def of(cls, database: Database) -> "Saver":
        """A process has one for each file."""
        with _savers_lock:
            saver = _savers.setdefault(database.path, cls(database))
        saver.database = database  # so each new widget has the file searched for damage
        return saver

    @property
    def problem(self) -> str | None:
        """For a notice."""
        cause = self.cause or self.database.cause
        advice = _KEEPS_TRYING if self.cause else self.database.advice
        return cause and f"Games and progress are not being saved: {cause}. {advice}"

    def read(self, action: Callable[[sqlite3.Connection], T], nothing: T) -> T:
        with self.lock:
            if not self._unsaved:
                try:
                    with self.database.transaction(False, not self.cause) as database:
                        found = action(database) if database else nothing
                except FILE_ERRORS as error:
                    self._fail(error)
                else:
                    self._copy = None
                    return found
            assert self._copy
            return action(self._copy)

    def write(self, action: Callable[[sqlite3.Connection], T]) -> T:
        """If the file fails, the action is done to the copy, and queued to be done again.

        So it may run later and on any thread, and must use only values that never change.
        """
        with self.lock:
            try:
                return self._save(action, is_patient=not self.cause)
            except FILE_ERRORS as error:
                self._fail(error)
            assert self._copy
            result = action(self._copy)
            self._unsaved.append(action)
            self._keep_retrying()
            return result

    def retry(self, is_patient: bool = False) -> None:
        with self.lock:
            if not self._unsaved:
                self.cause = None  # until a read fails again
                return
            try:
                self._save(lambda _: None, is_patient)
            except FILE_ERRORS as error:
                self._fail(error)

    def _save(self, action: Callable[[sqlite3.Connection], T], is_patient: bool) -> T:
        with self.database.transaction(True, is_patient) as database:
            assert database
            for each in self._unsaved:
                each(database)
            result = action(database)
        had_failed = self.cause
        self._copy, self._unsaved, self.cause = None, [], None
        if had_failed:
            announce(self.database.path)
        return result

    def _fail(self, error: Exception) -> None:
        self.cause = f"{self.database.name} {trouble(error)}"
        self._copy = self._copy or self._copy_of_file()

    def _copy_of_file(self) -> sqlite3.Connection:
        """Row by row, as the file's own tables may be what is damaged."""
        with suppress(*FILE_ERRORS), self.database.transaction(False, False) as database:
            if database:
                copy = in_memory()
                tables = "SELECT name FROM sqlite_master WHERE type = 'table'"
                for (table,) in copy.execute(tables).fetchall():
                    put_rows(copy, table, database.execute(f"SELECT * FROM {table}"))
                self.is_partial = False
                return copy
        copy = in_memory()
        for put in self.last_seen.values():
            put(copy)
        self.is_partial = True
        return copy

    def _keep_retrying(self) -> None:
        """The thread also keeps the queue alive when its widgets have gone."""
        if self._unsaved and not self._is_retrying:
            with suppress(RuntimeError):  # with no thread to be had, the next write tries
                threading.Thread(
                    None, self._retry_until_saved, "tiltfour-saver", daemon=True
                ).start()
                self._is_retrying = True

    def _retry_until_saved(self) -> None:
        while True:
            time.sleep(RETRY_SECONDS)
            with self.lock:
                if self._unsaved:
                    self.retry()
                if not self._unsaved:
                    self._is_retrying = False
                    return


def put_rows(database: sqlite3.Connection, table: str, rows: Iterable[Sequence[object]]) -> None:
    for row in rows:
        database.execute(f"INSERT OR IGNORE INTO {table} VALUES (?{', ?' * (len(row) - 1)})", row)


@atexit.register
def _save_at_exit() -> None:
    for saver in [*_savers.values()]:
        saver.retry(is_patient=True)
        if saver.cause:
            logging.getLogger("tiltfour_widget").warning("Some work was not saved: %s", saver.cause)
