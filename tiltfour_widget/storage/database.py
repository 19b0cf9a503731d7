"""The progress file, and one transaction on it."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from .schema import MIGRATIONS, SCHEMA_VERSION

_APPLICATION_ID = 0x54344734  # tells our file from another program's database
_LOCK_WAIT_SECONDS = 2.0
# Each commit still waits for the disk. WAL would be quicker yet, but it fails on network drives,
# and cannot even be read on a full or read-only disk.
_QUICKER_WRITES = """
    PRAGMA journal_mode = PERSIST; PRAGMA journal_size_limit = 65536; PRAGMA synchronous = NORMAL
"""


class UnusableFileError(Exception):
    pass


class NewerReleaseError(UnusableFileError):
    def __str__(self) -> str:
        return "was written by a newer release of Tilt Four"


FILE_ERRORS = (UnusableFileError, sqlite3.Error, OSError)


class Database:
    """Any thread may use it. It holds no lock on the file between two transactions."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name, self.short_name = str(path), "the file"  # in messages
        # A file is read and written within each transaction. These are for the browser's
        # storage, which answers later.
        self.cause: str | None = None  # why what is committed does not get there
        self.is_loading = False
        self.loads = 0  # how often it has been read from the beginning
        self.lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._is_tuned = False
        self._file: object = None  # which one the connection is to
        self._checked: object = None  # which one has been searched for damage

    @property
    def problem(self) -> str | None:
        """The `cause`, as a notice."""
        return None

    def watch(self, method: Callable[[], None]) -> None:
        """Call a method when data arrives or the `problem` changes. A file does neither."""

    def catch_up(self) -> None:
        """Ask for what has been saved elsewhere. A file has it in the next transaction."""

    @contextmanager
    def transaction(self, writing: bool) -> Iterator[sqlite3.Connection | None]:
        """The database at today's version, or None if there is nothing in it to read."""
        with self.lock:
            if not writing and not self.path.exists():
                yield None
                return
            try:
                yield from self._begin_and_end(self._connect(), writing)
            except BaseException:
                self._checked = None
                self.close()  # which rolls back
                raise

    def close(self) -> None:
        """The next transaction opens the file again."""
        with self.lock:
            if self._connection:
                self._connection.close()
                self._connection = None

    def _connect(self) -> sqlite3.Connection:
        """The connection is kept, as opening one would take a third of a move's save."""
        if self._connection and self._file == _identity(self.path):
            return self._connection
        self.close()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._connection = connect(self.path)
        self._file, self._is_tuned = _identity(self.path), False
        return self._connection

    def _begin_and_end(
        self, database: sqlite3.Connection, writing: bool
    ) -> Iterator[sqlite3.Connection | None]:
        database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
        version = self._checked_version(database)
        if writing or version == SCHEMA_VERSION:
            migrate(database, version)
            yield database
        elif version:  # through a copy, so that an old file opens even if it cannot be written
            with closing(connect(":memory:")) as copy:
                database.backup(copy)
                migrate(copy, version)
                yield copy
        else:
            yield None
        database.execute("COMMIT")
        if writing and not self._is_tuned:  # only now is the file known to be ours
            database.executescript(_QUICKER_WRITES)
            self._is_tuned = True

    def _checked_version(self, database: sqlite3.Connection) -> int:
        version = checked_version(database, thoroughly=self._checked != self._file)
        # SQLite takes any one byte for an empty database.
        if not version and self.path.stat().st_size == 1:
            raise UnusableFileError("is damaged")
        self._checked = self._file
        return version


def checked_version(database: sqlite3.Connection, thoroughly: bool) -> int:
    def ask(query: str) -> object:
        return database.execute(query).fetchone()[0]

    version = int(str(ask("PRAGMA user_version")))
    is_ours = ask("PRAGMA application_id") == _APPLICATION_ID
    if not is_ours and (version or ask("SELECT count(*) FROM sqlite_master")):
        raise UnusableFileError("is not a Tilt Four progress file")
    if version > SCHEMA_VERSION:
        raise NewerReleaseError
    if version < 0 or (thoroughly and ask("PRAGMA quick_check(1)") != "ok"):
        raise UnusableFileError("is damaged")
    return version


class _Connection(sqlite3.Connection):
    def __del__(self) -> None:  # a widget that is dropped unclosed is no cause for a warning
        self.close()


def connect(path: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(
        path,
        timeout=_LOCK_WAIT_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        factory=_Connection,
    )


def _identity(path: Path) -> object:
    """It changes when the file is moved away or replaced."""
    with suppress(OSError):
        found = path.stat()
        return path, found.st_dev, found.st_ino
    return object()


def migrate(database: sqlite3.Connection, version: int) -> None:
    if version < SCHEMA_VERSION:
        for migration in MIGRATIONS[version:]:
            for statement in migration:
                database.execute(statement)
        database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def trouble(error: Exception) -> str:
    if isinstance(error, UnusableFileError):
        return str(error)
    if isinstance(error, OSError):
        return f"cannot be written ({error.strerror})"
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return "is locked by another program"
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR")):
        return f"cannot be written ({error})"
    return f"is damaged ({error})"
