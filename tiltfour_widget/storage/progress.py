"""Stars, puzzle marks, lessons and settings, kept in SQLite in the user's data folder."""

import datetime
import sqlite3
from collections.abc import Callable, Mapping
from enum import IntEnum
from typing import Literal

from .database import FILE_ERRORS, Database, UnusableFileError, trouble
from .location import data_folder, database_in
from .watchers import Watchers

Star = Literal["won", "clean"]
_Change = tuple[str, tuple[object, ...]]  # a statement and its values


class Mark(IntEnum):
    """How a daily puzzle went. The numbers are stored. From SHOWN up, a mark is final."""

    NONE = 0
    TRIED = 1  # a wrong move or a hint, and not solved yet
    SHOWN = 2  # the solution was looked at
    SOLVED = 3
    CLEAN = 4  # at the first try, with no hint


_watchers: Watchers["Progress"] = Watchers()


class Progress:
    """Never raises over its file: it carries on in memory and explains in `problem`.

    Each change is one short transaction, so kernels can share the file.
    """

    def __init__(self, database: Database | None = None) -> None:
        self._unsaved: list[_Change] = []
        self.move_to(database or database_in(data_folder()))

    def move_to(self, database: Database) -> None:
        """Use another file from now on, and forget what was read from this one."""
        self._database, self.path = database, database.path
        self.stars: dict[str, Star] = {}
        self.settings: dict[str, str] = {}
        self.steps: dict[str, dict[str, bool]] = {}  # by lesson: True if done, False if reset
        self.lesson_files: dict[str, str] = {}  # the text of each, in the order first opened
        self._puzzles: dict[tuple[str, int], tuple[Mark, str]] = {}  # with the day of the mark
        self._problem: str | None = None
        self.refresh()

    @property
    def problem(self) -> str | None:
        return self._problem or self._database.problem

    def watch(self, method: Callable[[], None]) -> None:
        """Call a method, while its object lives, when another `Progress` here saves to the file."""
        _watchers.add(self, method)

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

    def finish_step(self, lesson: str, step: str) -> None:
        self.steps.setdefault(lesson, {})[step] = True
        self._save("INSERT OR REPLACE INTO steps VALUES (?, ?, 1)", (lesson, step))

    def rename_steps(self, lesson: str, names: Mapping[str, str]) -> None:
        steps = self.steps.get(lesson, {})
        self.steps[lesson] = {names.get(step, step): done for step, done in steps.items()}
        rename = "UPDATE OR REPLACE steps SET step = ? WHERE lesson = ? AND step = ?"
        self._save_all([(rename, (new, lesson, old)) for old, new in names.items()])

    def reset_lesson(self, lesson: str) -> None:
        """The steps that were done are remembered for `restore_lesson`, until the next reset."""
        steps = self.steps.get(lesson, {})
        self.steps[lesson] = {step: False for step, done in steps.items() if done}
        self._save_all(
            [
                ("DELETE FROM steps WHERE lesson = ? AND NOT is_done", (lesson,)),
                ("UPDATE steps SET is_done = 0 WHERE lesson = ?", (lesson,)),
            ]
        )

    def restore_lesson(self, lesson: str) -> None:
        self.steps[lesson] = dict.fromkeys(self.steps.get(lesson, {}), True)
        self._save("UPDATE steps SET is_done = 1 WHERE lesson = ?", (lesson,))

    def keep_lesson_file(self, lesson: str, source: str) -> None:
        self.lesson_files[lesson] = source
        self._save(
            "INSERT INTO lesson_files VALUES (?, ?) "
            "ON CONFLICT (lesson) DO UPDATE SET source = excluded.source",
            (lesson, source),
        )

    def forget_lesson_file(self, lesson: str) -> None:
        """Its steps stay, for when the file is opened again."""
        self.lesson_files.pop(lesson, None)
        self._save("DELETE FROM lesson_files WHERE lesson = ?", (lesson,))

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
        """The days in a row, up to today or yesterday, with a puzzle solved by its own day."""
        marks = self._puzzles.items()
        kept = {day for (day, _), (mark, when) in marks if mark >= Mark.SOLVED and when <= day}
        last, length = today - datetime.timedelta(days=str(today) not in kept), 0
        while str(last - datetime.timedelta(days=length)) in kept:
            length += 1
        return length

    def refresh(self) -> None:
        """Write what is still unsaved, and read what other kernels have written."""
        try:
            with self._database.transaction(writing=bool(self._unsaved)) as database:
                if database:
                    self._exchange(database)
        except FILE_ERRORS as error:
            self._problem = (
                f"Progress is not being saved: {self._database.name} {trouble(error)}. "
                f"You can play on, and {self._database.short_name} is left as it is."
            )
        else:
            self._unsaved.clear()
            self._problem = None

    def _save(self, statement: str, values: tuple[object, ...]) -> None:
        self._save_all([(statement, values)])

    def _save_all(self, changes: list[_Change]) -> None:
        self._unsaved += changes
        self.refresh()
        _watchers.tell(lambda other: other is not self and other.path == self.path)

    def _exchange(self, database: sqlite3.Connection) -> None:
        for statement, values in self._unsaved:
            database.execute(statement, values)
        for opponent, clean in database.execute("SELECT opponent, clean FROM stars"):
            self._note_star(str(opponent), bool(clean))
        self.settings.update(database.execute("SELECT name, value FROM settings"))
        # These two are replaced whole, as another widget may have taken rows away.
        self.lesson_files = dict(database.execute("SELECT * FROM lesson_files ORDER BY rowid"))
        self.steps = {}
        for lesson, step, is_done in database.execute("SELECT * FROM steps"):
            self.steps.setdefault(lesson, {})[step] = bool(is_done)
        try:
            for day, number, mark, marked_on in database.execute("SELECT * FROM puzzles"):
                self._puzzles[day, number] = Mark(mark), str(marked_on)
        except ValueError:
            raise UnusableFileError("is damaged") from None

    def _note_star(self, opponent: str, clean: bool) -> None:
        if self.stars.get(opponent) != "clean":
            self.stars[opponent] = "clean" if clean else "won"
