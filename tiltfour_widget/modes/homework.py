"""What has been tried in one widget's puzzles and lessons, for a pupil to hand in."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from ..rules.history import History
from ..storage.record import stamp
from ..support.pickling import stored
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

_OUTCOMES: dict[Event, str] = {"wrong": "failed", "solved": "solved"}


@stored
class TaskResult(NamedTuple):
    """One try. `moves` has the replies too, and `answer` is an option that was chosen."""

    time: str  # of its last move or hint, in UTC
    task: str
    position: str
    moves: str
    answer: str
    hints: int
    saw_solution: bool
    outcome: str  # "solved", "failed" or "unfinished"


class Homework:
    def __init__(self, context: Context) -> None:
        self._clock = context.clock
        self.rows = Records[TaskResult]()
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
