"""Stars, puzzle marks, lessons and settings, kept in SQLite in the user's data folder."""

import datetime
import sqlite3
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from enum import IntEnum
from pathlib import Path
from typing import Literal

from .location import PROGRESS_FILE, data_folder

Star = Literal["won", "clean"]


class Mark(IntEnum):
    """How a daily puzzle went. The numbers are stored. From SHOWN up, a mark is final."""

    NONE = 0
    TRIED = 1  # a wrong move or a hint, and not solved yet
    SHOWN = 2  # the solution was looked at
    SOLVED = 3
    CLEAN = 4  # at the first try, with no hint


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
)
SCHEMA_VERSION = len(_MIGRATIONS)


class _UnusableFileError(Exception):
    pass


_watchers: list[tuple["weakref.ref[Progress]", weakref.WeakMethod[Callable[[], None]]]] = []
_watchers_lock = threading.Lock()


class Progress:
    """Never raises over its file: it carries on in memory and explains in `problem`.

    Each change is one short transaction on a fresh connection, so kernels can share the file.
    """

    def __init__(self, path: Path | None = None) -> None:
        self._unsaved: list[tuple[str, tuple[object, ...]]] = []
        self.move_to(path or data_folder() / PROGRESS_FILE)

    def move_to(self, path: Path) -> None:
        """Use another file from now on, and forget what was read from this one."""
        self.path = path
        self.stars: dict[str, Star] = {}
        self.settings: dict[str, str] = {}
        self.lessons: dict[str, int] = {}  # the steps done in each
        self._puzzles: dict[tuple[str, int], tuple[Mark, str]] = {}  # with the day of the mark
        self.problem: str | None = None
        self.refresh()

    def watch(self, method: Callable[[], None]) -> None:
        """Call a method, while its object lives, when another `Progress` here saves to the file."""
        with _watchers_lock:
            _watchers[:] = [each for each in _watchers if each[0]() and each[1]()]
            _watchers.append((weakref.ref(self), weakref.WeakMethod(method)))

    def award_star(self, opponent: str, clean: bool) -> None:
        self._note_star(opponent, clean)
        self._save(
            "INSERT INTO stars VALUES (?, ?) "
            "ON CONFLICT (opponent) DO UPDATE SET clean = max(clean, excluded.clean)",
            (opponent, clean),
        )

    def change_setting(self, name: str, value: str) -> None:
        self.settings[name] = value
        self._save("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))

    def finish_step(self, lesson: str, steps_done: int) -> None:
        self.lessons[lesson] = max(steps_done, self.lessons.get(lesson, 0))
        self._save(
            "INSERT INTO lessons VALUES (?, ?) "
            "ON CONFLICT (lesson) DO UPDATE SET steps_done = max(steps_done, excluded.steps_done)",
            (lesson, steps_done),
        )

    def mark_puzzle(
        self, day: datetime.date, number: int, mark: Mark, today: datetime.date
    ) -> None:
        """CLEAN counts as SOLVED if the puzzle has been tried before, here or in another kernel."""
        self.refresh()
        before = self.mark_of(day, number)
        if before < min(mark, Mark.SHOWN):
            mark = Mark.SOLVED if before is Mark.TRIED and mark is Mark.CLEAN else mark
            self._puzzles[str(day), number] = mark, str(today)
            self._save(
                "INSERT INTO puzzles VALUES (?, ?, ?, ?) ON CONFLICT (day, number) "
                "DO UPDATE SET mark = excluded.mark, marked_on = excluded.marked_on WHERE mark < ?",
                (str(day), number, int(mark), str(today), int(Mark.SHOWN)),
            )

    def mark_of(self, day: datetime.date, number: int) -> Mark:
        return self._puzzles.get((str(day), number), (Mark.NONE, ""))[0]

    def streak(self, today: datetime.date) -> int:
        """The days in a row, up to today or yesterday, with a puzzle solved on its own day."""
        marks = self._puzzles.items()
        kept = {day for (day, _), (mark, when) in marks if mark >= Mark.SOLVED and when == day}
        last, length = today - datetime.timedelta(days=str(today) not in kept), 0
        while str(last - datetime.timedelta(days=length)) in kept:
            length += 1
        return length

    def refresh(self) -> None:
        """Write what is still unsaved, and read what other kernels have written."""
        try:
            if self._unsaved or self.path.exists():
                with self._transaction(writing=bool(self._unsaved)) as database:
                    if database:
                        self._exchange(database)
        except (_UnusableFileError, sqlite3.Error, OSError) as error:
            self.problem = (
                f"Progress is not being saved: {self.path} {_trouble(error)}. "
                "You can play on, and the file is left as it is."
            )
        else:
            self._unsaved.clear()
            self.problem = None

    def _save(self, statement: str, values: tuple[object, ...]) -> None:
        self._unsaved.append((statement, values))
        self.refresh()
        with _watchers_lock:
            watchers = [(progress(), method()) for progress, method in _watchers]
        for other, method in watchers:
            if method and other and other is not self and other.path == self.path:
                method()

    def _exchange(self, database: sqlite3.Connection) -> None:
        for statement, values in self._unsaved:
            database.execute(statement, values)
        for opponent, clean in database.execute("SELECT opponent, clean FROM stars"):
            self._note_star(str(opponent), bool(clean))
        self.settings.update(database.execute("SELECT name, value FROM settings"))
        try:
            for lesson, steps_done in database.execute("SELECT lesson, steps_done FROM lessons"):
                self.lessons[lesson] = max(int(steps_done), 0)
            for day, number, mark, marked_on in database.execute("SELECT * FROM puzzles"):
                self._puzzles[day, number] = Mark(mark), marked_on
        except ValueError:
            raise _UnusableFileError("is damaged") from None

    def _note_star(self, opponent: str, clean: bool) -> None:
        if self.stars.get(opponent) != "clean":
            self.stars[opponent] = "clean" if clean else "won"

    @contextmanager
    def _transaction(self, writing: bool) -> Iterator[sqlite3.Connection | None]:
        """The database at today's version, or None if there is nothing in it to read."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(self.path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None)
        with closing(connection) as database:
            database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            version = _checked_version(database, self.path)
            if not version and not writing:
                yield None
                return
            if version < SCHEMA_VERSION:
                _migrate(database, version)
            yield database
            database.execute("COMMIT")


def _checked_version(database: sqlite3.Connection, path: Path) -> int:
    def ask(query: str) -> object:
        return database.execute(query).fetchone()[0]

    version = int(str(ask("PRAGMA user_version")))
    if ask("PRAGMA application_id") != _APPLICATION_ID:
        if version or ask("SELECT count(*) FROM sqlite_master"):
            raise _UnusableFileError("is not a Tilt Four progress file")
        if path.stat().st_size == 1:  # SQLite takes any one byte for an empty database
            raise _UnusableFileError("is damaged")
    if version > SCHEMA_VERSION:
        raise _UnusableFileError("was written by a newer release of Tilt Four")
    if version < 0 or ask("PRAGMA quick_check(1)") != "ok":
        raise _UnusableFileError("is damaged")
    return version


def _migrate(database: sqlite3.Connection, version: int) -> None:
    for migration in _MIGRATIONS[version:]:
        for statement in migration:
            database.execute(statement)
    database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def _trouble(error: Exception) -> str:
    if isinstance(error, _UnusableFileError):
        return str(error)
    if isinstance(error, OSError):
        return f"cannot be written ({error.strerror})"
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return "is locked by another program"
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR")):
        return f"cannot be written ({error})"
    return f"is damaged ({error})"
