"""Stars, puzzle marks, lessons and settings, kept in SQLite in the user's data folder."""

import datetime
import sqlite3
from collections.abc import Callable, Mapping
from enum import IntEnum
from functools import partial
from typing import Any, Literal

from .database import Database
from .location import data_folder, database_in
from .saver import Saver, announce, put_rows, watchers

PREVIEW_SETTING = "tilt_preview"

Star = Literal["won", "clean"]
_Change = tuple[str, tuple[object, ...]]  # a statement and its values
_Rows = dict[str, list[Any]]  # by table

_TABLES = {
    "stars": (str, int),
    "settings": (str, str),
    "lesson_files": (str, str),
    "steps": (str, str, int),
    "puzzles": (str, int, int, str),
}


class Mark(IntEnum):
    """How a daily puzzle went. The numbers are stored. From SHOWN up, a mark is final."""

    NONE = 0
    TRIED = 1  # a wrong move or a hint, and not solved yet
    SHOWN = 2  # the solution was looked at
    SOLVED = 3
    CLEAN = 4  # at the first try, with no hint


class Progress:
    """Never raises over its file, but explains in `problem`.

    Each change is one short transaction, so kernels can share the file.
    """

    def __init__(self, database: Database | None = None) -> None:
        self.move_to(database or database_in(data_folder()))

    def move_to(self, database: Database) -> None:
        self._saver, self.path = Saver.of(database), database.path
        self.refresh()

    @property
    def problem(self) -> str | None:
        return self._saver.problem

    @property
    def is_blank(self) -> bool:
        """Whether nothing has been won, tried or learnt. Settings do not count."""
        return not (self.stars or self.steps or self.lesson_files or self._puzzles)

    def watch(self, method: Callable[[], None]) -> None:
        """Call a method, while its object lives, when its file is announced: see `announce`."""
        watchers.add(self, method)

    def award_star(self, opponent: str, clean: bool) -> None:
        self._save(
            "INSERT INTO stars VALUES (?, ?) "
            "ON CONFLICT (opponent) DO UPDATE SET clean = max(clean, excluded.clean)",
            (opponent, clean),
        )

    def change_setting(self, name: str, value: str) -> None:
        self._save("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))

    def finish_step(self, lesson: str, step: str) -> None:
        self._save("INSERT OR REPLACE INTO steps VALUES (?, ?, 1)", (lesson, step))

    def rename_steps(self, lesson: str, names: Mapping[str, str]) -> None:
        rename = "UPDATE OR REPLACE steps SET step = ? WHERE lesson = ? AND step = ?"
        self._save_all([(rename, (new, lesson, old)) for old, new in names.items()])

    def reset_lesson(self, lesson: str) -> None:
        """The steps that were done are remembered for `restore_lesson`, until the next reset."""
        self._save_all(
            [
                ("DELETE FROM steps WHERE lesson = ? AND NOT is_done", (lesson,)),
                ("UPDATE steps SET is_done = 0 WHERE lesson = ?", (lesson,)),
            ]
        )

    def restore_lesson(self, lesson: str) -> None:
        self._save("UPDATE steps SET is_done = 1 WHERE lesson = ?", (lesson,))

    def keep_lesson_file(self, lesson: str, source: str) -> None:
        self._save(
            "INSERT INTO lesson_files VALUES (?, ?) "
            "ON CONFLICT (lesson) DO UPDATE SET source = excluded.source",
            (lesson, source),
        )

    def forget_lesson_file(self, lesson: str) -> None:
        """Its steps stay, for when the file is opened again."""
        self._save("DELETE FROM lesson_files WHERE lesson = ?", (lesson,))

    def mark_puzzle(
        self, day: datetime.date, number: int, mark: Mark, today: datetime.date
    ) -> None:
        """CLEAN counts as SOLVED if the puzzle has been tried before, here or in another kernel."""
        self.refresh()
        before = self.mark_of(day, number)
        if before < min(mark, Mark.SHOWN):
            mark = Mark.SOLVED if before is Mark.TRIED and mark is Mark.CLEAN else mark
            self._save(
                "INSERT INTO puzzles VALUES (?, ?, ?, ?) ON CONFLICT (day, number) "
                "DO UPDATE SET mark = excluded.mark, marked_on = excluded.marked_on WHERE mark < ?",
                (str(day), number, int(mark), str(today), int(Mark.SHOWN)),
            )

    def mark_of(self, day: datetime.date, number: int) -> Mark:
        return self._puzzles.get((str(day), number), (Mark.NONE, ""))[0]

    def streak(self, today: datetime.date) -> int:
        """The days in a row, up to today or yesterday, with a puzzle solved by its own day."""
        marks = self._puzzles.items()
        kept = {day for (day, _), (mark, when) in marks if mark >= Mark.SOLVED and when <= day}
        last, length = today - datetime.timedelta(days=str(today) not in kept), 0
        while str(last - datetime.timedelta(days=length)) in kept:
            length += 1
        return length

    def refresh(self) -> None:
        """Write what is still unsaved, and read what other kernels have written."""
        with self._saver.lock:
            self._saver.retry()
            rows: _Rows = self._saver.read(_all_rows, {table: [] for table in _TABLES})
            for table in _TABLES:
                self._saver.last_seen[Progress, table] = partial(
                    put_rows, table=table, rows=rows[table]
                )
        self.stars: dict[str, Star] = {
            opponent: "clean" if clean else "won" for opponent, clean in rows["stars"]
        }
        self.settings: dict[str, str] = dict(rows["settings"])
        self.lesson_files: dict[str, str] = dict(rows["lesson_files"])  # in the order first opened
        self.steps: dict[str, dict[str, bool]] = {}  # by lesson: True if done, False if reset
        for lesson, step, is_done in rows["steps"]:
            self.steps.setdefault(lesson, {})[step] = bool(is_done)
        self._puzzles: dict[tuple[str, int], tuple[Mark, str]] = {  # with the day of the mark
            (day, number): (Mark(mark), when)
            for day, number, mark, when in rows["puzzles"]
            if Mark.NONE <= mark <= Mark.CLEAN
        }

    def _save(self, statement: str, values: tuple[object, ...]) -> None:
        self._save_all([(statement, values)])

    def _save_all(self, changes: list[_Change]) -> None:
        self._saver.write(lambda database: [database.execute(*each) for each in changes])
        self.refresh()
        announce(self.path, by=self)


def _all_rows(database: sqlite3.Connection) -> _Rows:
    """Without those in which damage has changed a value's type."""
    return {
        table: [
            row
            for row in database.execute(f"SELECT * FROM {table} ORDER BY rowid")
            if (*map(type, row),) == types
        ]
        for table, types in _TABLES.items()
    }
