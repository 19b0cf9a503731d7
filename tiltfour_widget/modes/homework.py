"""What has been tried in one widget's puzzles and lessons, for a pupil to hand in."""

import datetime
from collections.abc import Callable
from typing import Literal

from ..rules.history import History
from ..storage.record import new_id, stamp
from ..storage.task_results import TaskResult, keep_result, results_since
from ..support.rows import Records
from ..support.spreadsheets import csv_file, spaced
from ..support.steps import Steps
from .context import Context
from .downloads import Download, Downloads, Request, TookPiece
from .mode import Mode, handles
from .protocol import AnyBoardCommand, Notice

# "shown" is a look at the solution. "right" is a move on the way to one.
Event = Literal["right", "wrong", "hint", "shown", "solved"]
Note = Callable[[Event, History, str], None]  # with the line from the task's start, and an option

_KEPT_ON_A_SITE = datetime.timedelta(days=30)
_OUTCOMES: dict[Event, str] = {"wrong": "failed", "solved": "solved"}


class Homework:
    def __init__(self, context: Context) -> None:
        self._clock, self._id = context.clock, new_id()
        self._library = context.store.library if context.site else None
        since = stamp(self._clock.now() - _KEPT_ON_A_SITE)
        self.rows = Records(results_since(self._library, since) if self._library else [])
        self.notices: list[Notice] = []  # from the widget
        self.downloads = Downloads[None](context.replies)

    def notes_on(self, task: str) -> Note:
        """For one showing of a task. Help that was given for one try counts for the later ones."""
        index, hints, saw_solution, is_solved = None, 0, False, False

        def note(event: Event, line: History, answer: str) -> None:
            nonlocal index, hints, saw_solution, is_solved
            hints, saw_solution = hints + (event == "hint"), saw_solution or event == "shown"
            if event == "shown" and index is None and (is_solved or line.moves):
                return  # a look back at a try that is over
            moves = line.text[: len(line.moves) - 1 | 1]  # up to the pupil's last
            if index is None or not moves.startswith(self.rows[index].moves):
                index = len(self.rows)
            time, outcome = stamp(self._clock.now()), _OUTCOMES.get(event, "unfinished")
            row = time, task, str(line.start), moves, answer, hints, saw_solution, outcome
            self.rows[index : index + 1] = [TaskResult(*row)]
            if self._library:
                keep_result(self._library, f"{self._id}-{index}", self.rows[index])
            if event in _OUTCOMES:
                index, is_solved = None, is_solved or event == "solved"

        return note


class SaveResults(AnyBoardCommand):
    request: Request


class HomeworkMode(Mode):
    """A screen that sets tasks. Its jobs and notices include those of its `homework`."""

    def __init__(self, context: Context) -> None:
        self.homework = context.single(Homework)

    @handles
    def _save_results(self, command: SaveResults) -> None:
        rows = [row._replace(moves=spaced(row.moves)) for row in self.homework.rows]

        def write() -> Steps[Download]:
            yield None
            return Download({"results.csv": csv_file(TaskResult._fields, rows)})

        self.homework.downloads.start(command.request, None, write)

    @handles
    def _took_piece(self, report: TookPiece) -> None:
        self.homework.downloads.forget(report)
