"""The progress file: its versions, and one transaction on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

_APPLICATION_ID = 0x54344734  # tells our file from another program's database
_LOCK_WAIT_SECONDS = 2.0
# Entry n takes a file from version n to n + 1. Never edit one that has been released.
_MIGRATIONS = (
    (
        "CREATE TABLE stars (opponent TEXT PRIMARY KEY, clean INTEGER NOT NULL)",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
    (
        "CREATE TABLE puzzles (day TEXT, number INTEGER, mark INTEGER NOT NULL, "
        "marked_on TEXT NOT NULL, PRIMARY KEY (day, number))",
        "CREATE TABLE lessons (lesson TEXT PRIMARY KEY, steps_done INTEGER NOT NULL)",
    ),
    (
        "CREATE TABLE steps (lesson TEXT, step TEXT, is_done INTEGER NOT NULL, "
        "PRIMARY KEY (lesson, step))",
        "CREATE TABLE lesson_files (lesson TEXT PRIMARY KEY, source TEXT NOT NULL)",
        # A count becomes a row for each step, by number. No lesson file can reach the limit.
        "INSERT INTO steps WITH RECURSIVE counted (lesson, step) AS ("
        "SELECT lesson, min(CAST(steps_done AS INTEGER), 100000) FROM lessons "
        "UNION ALL SELECT lesson, step - 1 FROM counted WHERE step > 1) "
        "SELECT lesson, step, 1 FROM counted WHERE step > 0",
        "DROP TABLE lessons",
    ),
)
SCHEMA_VERSION = len(_MIGRATIONS)


class UnusableFileError(Exception):
    pass


@contextmanager
def transaction(path: Path, writing: bool) -> Iterator[sqlite3.Connection | None]:
    """The database at today's version, or None if there is nothing in it to read."""
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None)
    with closing(connection) as database:
        database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
        version = _checked_version(database, path)
        if writing or version == SCHEMA_VERSION:
            if version < SCHEMA_VERSION:
                _migrate(database, version)
            yield database
            database.execute("COMMIT")
        elif version:  # through a copy, so that an old file opens even if it cannot be written
            with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
                database.backup(copy)
                _migrate(copy, version)
                yield copy
        else:
            yield None


def _checked_version(database: sqlite3.Connection, path: Path) -> int:
    def ask(query: str) -> object:
        return database.execute(query).fetchone()[0]

    version = int(str(ask("PRAGMA user_version")))
    if ask("PRAGMA application_id") != _APPLICATION_ID:
        if version or ask("SELECT count(*) FROM sqlite_master"):
            raise UnusableFileError("is not a Tilt Four progress file")
        if path.stat().st_size == 1:  # SQLite takes any one byte for an empty database
            raise UnusableFileError("is damaged")
    if version > SCHEMA_VERSION:
        raise UnusableFileError("was written by a newer release of Tilt Four")
    if version < 0 or ask("PRAGMA quick_check(1)") != "ok":
        raise UnusableFileError("is damaged")
    return version


def _migrate(database: sqlite3.Connection, version: int) -> None:
    for migration in _MIGRATIONS[version:]:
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
