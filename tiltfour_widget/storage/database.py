"""The progress file, and one transaction on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from .schema import MIGRATIONS, SCHEMA_VERSION

_APPLICATION_ID = 0x54344734  # tells our file from another program's database
_LOCK_WAIT_SECONDS = 2.0
_BRIEF_WAIT_SECONDS = 0.02  # once a lock has held up one move, it holds up no more
# Every connection has these from the start, as on Windows a journal that another program has open
# cannot be deleted. Each commit still waits for the disk. WAL would be quicker, but it fails on
# network drives, and cannot even be read on a full or read-only disk.
_SETTINGS = """
    PRAGMA journal_mode = PERSIST; PRAGMA journal_size_limit = 65536; PRAGMA synchronous = NORMAL
"""


class UnusableFileError(Exception):
    pass


class NewerReleaseError(UnusableFileError):
    def __str__(self) -> str:
        return "was written by a newer release of Tilt Four"


# The last is for a message of SQLite's that quotes damaged text.
FILE_ERRORS = (UnusableFileError, sqlite3.Error, OSError, UnicodeDecodeError)


class Database:
    """The file is open only within a transaction, as Windows cannot move a file that is open."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = str(path)  # in messages
        # A file is read and written within each transaction. These are for the browser's
        # storage, which answers later.
        self.cause: str | None = None  # why what is committed does not get there
        self.advice = ""  # for the person, while there is a cause
        self.is_loading = False
        self.loads = 0  # how often it has been read from the beginning
        self._is_checked = False  # searched for damage

    def catch_up(self) -> None:
        """Ask for what has been saved elsewhere. A file has it in the next transaction."""

    @contextmanager
    def transaction(
        self, writing: bool, is_patient: bool = True
    ) -> Iterator[sqlite3.Connection | None]:
        """The database at today's version, or None if there is nothing in it to read."""
        if writing:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        elif not self.path.exists():
            yield None
            return
        wait = _LOCK_WAIT_SECONDS if is_patient else _BRIEF_WAIT_SECONDS
        try:
            with closing(connect(self.path, wait)) as database:  # which rolls back
                yield from self._begin_and_end(database, writing)
        except FILE_ERRORS:
            self._is_checked = False
            raise

    def _begin_and_end(
        self, database: sqlite3.Connection, writing: bool
    ) -> Iterator[sqlite3.Connection | None]:
        # Leaving WAL would change the file, which may be another program's.
        if database.execute("PRAGMA journal_mode").fetchone() != ("wal",):
            database.executescript(_SETTINGS)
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

    def _checked_version(self, database: sqlite3.Connection) -> int:
        version = checked_version(database, thoroughly=not self._is_checked)
        # SQLite takes any one byte for an empty database.
        if not version and self.path.stat().st_size == 1:
            raise UnusableFileError("is damaged")
        self._is_checked = True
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
    def __del__(self) -> None:  # one in memory that is dropped is no cause for a warning
        self.close()


def connect(path: Path | str, wait: float = 0) -> sqlite3.Connection:
    database = sqlite3.connect(
        path, timeout=wait, isolation_level=None, check_same_thread=False, factory=_Connection
    )
    # Or one damaged letter would fail every query that meets it.
    database.text_factory = lambda data: data.decode(errors="replace")
    return database


def in_memory(version: int = SCHEMA_VERSION) -> sqlite3.Connection:
    """An empty database."""
    migrate(database := connect(":memory:"), 0, version)
    return database


def migrate(database: sqlite3.Connection, version: int, to: int = SCHEMA_VERSION) -> None:
    if version < to:
        for migration in MIGRATIONS[version:to]:
            for statement in migration:
                database.execute(statement)
        database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {to}")


def trouble(error: Exception) -> str:
    if isinstance(error, UnusableFileError):
        return str(error)
    if isinstance(error, UnicodeDecodeError):
        return "is damaged"
    if isinstance(error, OSError):
        return f"cannot be written ({error.strerror})"
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return "is locked by another program"
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR")):
        return f"cannot be written ({error})"
    return f"is damaged ({error})"
