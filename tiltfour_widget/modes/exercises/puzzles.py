"""Solo: the daily five, the archive and practice."""

import datetime
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from ...puzzles import coach
from ...puzzles import puzzle as calendar
from ...puzzles.finder import practice_puzzle
from ...puzzles.puzzle import PER_DAY, Puzzle, as_date, daily_puzzles
from ...puzzles.tactics import has_won, quickest_wins
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Move
from ...storage.progress import Mark, Progress
from ...support.stop import Stop
from .. import board_view, wording
from ..mode import Command, CommandError, Job, Json, Mode, describe_fault, field, troubles
from . import puzzle_view

PRACTICE_LENGTHS = range(2, 6)
_DAILY_LENGTH = 2


@dataclass
class _Attempt:
    """What belongs to the position on the board."""

    awaits_reply: bool = False
    fault: str = ""
    hint_step: int = 0
    solution: Move | None = None
    error: str | None = None


class PuzzleMode(Mode):
    tab = "solo"
    name = "the puzzle"
    uses_engine = True

    def __init__(self, progress: Progress, date: datetime.date) -> None:
        self._progress = progress
        self._shows_archive = False
        self._open_day(date)

    @property
    def history(self) -> History:
        return self._history

    def _open_day(self, date: datetime.date) -> None:
        self._progress.refresh()
        self._date, self._month, self._puzzles = date, date.replace(day=1), daily_puzzles(date)
        marks = puzzle_view.marks_on(self._progress, date)
        self._open_daily(next((n for n in range(PER_DAY) if marks[n] < Mark.SHOWN), 0))

    def _open_daily(self, index: int) -> None:
        self._index: int | None = index
        self._begin(self._puzzles[index].position, _DAILY_LENGTH)

    def _practise(self, length: int) -> None:
        self._index, self._shows_archive = None, False
        self._begin(Position(), length)
        self._wanted_seed: int | None = secrets.randbits(32)

    def _begin(self, start: Position, length: int) -> None:
        self._length, self._wanted_seed = length, None
        self._show(History.of(start))

    def _show(self, history: History) -> None:
        self._history, self._attempt = history, _Attempt()

    def load(self, history: History) -> None:
        """The next move is a try. Another start is a puzzle of one's own."""
        if history.start != self.history.start:
            self._index = None
            self._begin(history.start, self._length)
        if history.is_one_move_after(self.history) and self._is_open():
            self._try(history.moves[-1])
        else:
            self._show(history)
            self._attempt.fault = "These moves came from Python." if history.moves else ""

    def handle(self, command: Command) -> None:
        match command["type"]:
            case "move":
                if not self._is_open():
                    raise CommandError("it is not your turn")
                self._try(field(command, "move", str))
            case "retry":
                if self._wanted_seed is None:
                    self._show(self.history.first(0))
            case "hint":
                if self._is_open():
                    self._attempt.hint_step = min(self._attempt.hint_step + 1, coach.HINT_STEPS)
                    shown = self._attempt.hint_step == coach.HINT_STEPS
                    self._mark(Mark.SHOWN if shown else Mark.TRIED)
            case "next":
                self._open_next()
            case "setPuzzle":
                if (index := field(command, "index", int)) not in range(PER_DAY):
                    raise CommandError(f"there is no puzzle {index}")
                self._open_daily(index)
            case "setDate":
                self._open_day(as_date(field(command, "date", str)))
                self._shows_archive = False
            case "setMonth":
                self._month = as_date(field(command, "date", str)).replace(day=1)
                self._shows_archive = True
            case "practise":
                if (length := field(command, "moves", int)) not in PRACTICE_LENGTHS:
                    raise CommandError(f"there is no practice at win in {length}")
                self._practise(length)
            case unknown:
                raise CommandError(f"there is no command {unknown!r:.40}")

    def _open_next(self) -> None:
        if self._index is None:
            self._practise(self._length)
        else:
            marks = puzzle_view.marks_on(self._progress, self._date)
            others = [(self._index + step) % PER_DAY for step in range(1, PER_DAY)]
            self._open_daily(next((n for n in others if marks[n] < Mark.SHOWN), others[0]))

    def _is_open(self) -> bool:
        """Whether the person is to move."""
        attempt = self._attempt
        is_waiting = attempt.awaits_reply or self._wanted_seed is not None
        return not (is_waiting or attempt.fault or self.history.position.outcome)

    def _is_solved(self) -> bool:
        return has_won(self.history.position, self.history.start) and not self._attempt.fault

    def _moves_left(self) -> int:
        return self._length - len(self.history.moves) // 2

    def _try(self, move: str) -> None:
        self._show(self.history.play(move))
        if self._is_solved():
            self._mark(Mark.CLEAN)
        else:
            self._attempt.awaits_reply = True

    def _mark(self, mark: Mark) -> None:
        if self._index is not None:
            self._progress.mark_puzzle(self._date, self._index, mark, calendar.today())

    def look_up(self) -> None:
        """The analysis board shows the solution."""
        self._mark(Mark.SHOWN)

    def wanted_jobs(self) -> list[Job]:
        attempt, history = self._attempt, self.history
        if attempt.error:
            return []
        if self._wanted_seed is not None:
            make = partial(practice_puzzle, self._length, self._wanted_seed)
            return [
                Job(self._wanted_seed, lambda stop: [make(stop)], self._take_puzzle, self._fail)
            ]
        if attempt.awaits_reply:
            answer = partial(
                coach.respond, history.positions[-2], history.moves[-1], self._moves_left()
            )
            return [
                Job((self, history), lambda stop: [answer(stop)], self._take_response, self._fail)
            ]
        if attempt.hint_step and not attempt.solution:
            work = partial(_solution, history.position, self._moves_left())
            return [Job((self, history), work, self._take_solution, self._fail)]
        return []

    def _take_puzzle(self, puzzle: Puzzle) -> None:
        self._begin(puzzle.position, self._length)

    def _take_response(self, response: coach.Response) -> None:
        self._show(self.history.play(response.reply) if response.reply else self.history)
        self._attempt.fault = response.fault
        if response.fault or self._is_solved():
            self._mark(Mark.TRIED if response.fault else Mark.CLEAN)

    def _take_solution(self, move: Move | None) -> None:
        self._attempt.solution = move
        self._attempt.fault = "" if move else f"There is no win in {self._length} here."
        self._attempt.hint_step *= bool(move)

    def _fail(self, error: BaseException) -> None:
        self._attempt.error = describe_fault("The puzzle could not go on", self.history, error)

    def notices(self) -> list[Json]:
        return troubles(self._attempt.error, self._progress.problem)

    def screen(self) -> Json:
        attempt, solver = self._attempt, self.history.start.turn
        hint = coach.hint(attempt.solution, attempt.hint_step) if attempt.solution else ""
        is_revealed = attempt.hint_step == coach.HINT_STEPS
        state = "solved" if self._is_solved() else "failed" if attempt.fault else "open"
        return {
            "kind": "puzzle",
            "board": board_view.board(self.history, self._is_open(), False, solver),
            "title": f"Win in {self._length} (tilts allowed)",
            "seats": board_view.seats(self.history.position, solver),
            "state": state,
            "status": self._status(),
            "remark": attempt.fault or hint,
            "hint": str(attempt.solution) if is_revealed and attempt.solution else None,
            "hintLabel": "Solution" if attempt.hint_step >= coach.HINT_STEPS - 1 else "Hint",
            "canHint": self._is_open() and not is_revealed,
            "canRetry": bool(self.history.moves),
            "practice": self._length if self._index is None else None,
            "index": self._index,
            "day": puzzle_view.day(self._progress, self._date),
            "archive": puzzle_view.month(self._progress, self._month)
            if self._shows_archive
            else None,
        }

    def _status(self) -> str:
        outcome, solver = self.history.position.outcome, self.history.start.turn
        if self._wanted_seed is not None:
            return "Finding a puzzle…"
        if outcome and self._is_solved():
            return f"Solved: {wording.why_it_ended(outcome)}."
        if self._attempt.fault:
            return "Not this time."
        if self._attempt.awaits_reply:
            return f"{solver.other.label} is thinking…"
        if not self.history.moves:
            return f"{solver.label} to move."
        return (
            "Good. Now finish it."
            if self._moves_left() == 1
            else f"Good. {self._moves_left()} moves left."
        )


def _solution(position: Position, moves: int, stop: Stop) -> Iterator[Move | None]:
    yield next(iter(quickest_wins(position, moves, stop)[1]), None)
