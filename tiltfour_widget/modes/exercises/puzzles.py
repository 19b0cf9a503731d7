"""Solo: the daily five, the archive and practice."""

import datetime
import secrets
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from ...puzzles import coach
from ...puzzles import puzzle as calendar
from ...puzzles.finder import practice_puzzle
from ...puzzles.goal import Goal, find_goal, title_of
from ...puzzles.puzzle import PER_DAY, Puzzle, as_date, daily_puzzles
from ...puzzles.tactics import has_won, wins_in_time
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Move
from ...storage.progress import Mark, Progress
from ...support.stop import Stop
from .. import board_view, wording
from ..mode import (
    Command,
    CommandError,
    Job,
    Json,
    Mode,
    describe_fault,
    field,
    reading_input,
    troubles,
)
from . import puzzle_view
from .daily import Daily

PRACTICE_LENGTHS = range(2, 6)
_DAILY_LENGTH = 2

T = TypeVar("T")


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

    def __init__(self, progress: Progress, date: datetime.date | None) -> None:
        """With no `date`, it follows today."""
        self._progress = progress
        self._month: datetime.date | None = None  # that the archive shows
        self._refresh_in = calendar.seconds_to_midnight()
        self._open_day(date)

    @property
    def history(self) -> History:
        return self._history

    def _open_day(self, date: datetime.date | None) -> None:
        self._progress.refresh()
        self._date, self._follows_today = date or calendar.today(), date is None
        self._open_first_left(range(PER_DAY))

    def _open_first_left(self, order: Sequence[int]) -> None:
        marks = puzzle_view.marks_on(self._progress, self._date)
        self._open_daily(next((n for n in order if marks[n] < Mark.SHOWN), order[0]))

    def _open_daily(self, index: int) -> None:
        daily = Daily(self._progress, self._date, index)
        self._begin(daily_puzzles(self._date)[index].position, Goal(_DAILY_LENGTH), daily=daily)

    def _practise(self, length: int) -> None:
        self._month = None
        self._begin(Position(), Goal(length), practice=length)
        self._wanted_seed: int | None = secrets.randbits(32)

    def _begin(
        self,
        start: Position,
        goal: Goal | None,
        daily: Daily | None = None,
        practice: int | None = None,
    ) -> None:
        """With no `goal`, a job looks for it."""
        self._goal, self._daily, self._practice, self._wanted_seed = goal, daily, practice, None
        self._show(History.of(start))

    def _show(self, history: History) -> None:
        self._history, self._attempt = history, _Attempt()

    def _is_behind(self) -> bool:
        return self._follows_today and self._date != calendar.today()

    def refresh(self) -> None:
        self._refresh_in = calendar.seconds_to_midnight()
        if self._is_behind():
            if not self._daily:
                self._date = calendar.today()
            elif not self._daily.is_in_use:
                self._open_day(None)

    def load(self, history: History) -> None:
        """The next move is a try. Another start is a puzzle of one's own."""
        if history.start != self.history.start:
            self._begin(history.start, None)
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
                self._follows_today &= not self._is_behind()  # a past day's, and chosen as such
                self._open_daily(index)
            case "today":
                if not (self._daily and self._date == calendar.today()):
                    self._open_day(None)
                self._follows_today, self._month = True, None
            case "setDate":
                date = _date_in(command)
                self._open_day(None if date == calendar.today() else date)
                self._month = None
            case "setMonth":
                self._month = _date_in(command).replace(day=1)
            case "practise":
                if (length := field(command, "moves", int)) not in PRACTICE_LENGTHS:
                    raise CommandError(f"there is no practice at win in {length}")
                self._practise(length)
            case unknown:
                raise CommandError(f"there is no command {unknown!r:.40}")
        self._refresh_in = calendar.seconds_to_midnight()

    def _open_next(self) -> None:
        if not self._daily:
            self._practise(self._practice or PRACTICE_LENGTHS[0])
        elif self._is_behind():
            self._open_day(None)
        else:
            index = self._daily.index
            self._open_first_left([(index + step) % PER_DAY for step in range(1, PER_DAY)])

    def _obstacle(self) -> str:
        return self._goal.obstacle if self._goal else ""

    def _is_open(self) -> bool:
        """Whether the person is to move."""
        attempt = self._attempt
        is_waiting = attempt.awaits_reply or self._wanted_seed is not None
        is_over = attempt.fault or self._obstacle() or self.history.position.outcome
        return not (is_waiting or is_over)

    def _is_solved(self) -> bool:
        history = self.history
        was_played = bool(history.moves) and not self._attempt.fault
        return was_played and has_won(history.position, history.start)

    def _moves_left(self) -> int:
        assert self._goal
        return self._goal.moves - len(self.history.moves) // 2

    def _try(self, move: str) -> None:
        before = self.history.position
        self._show(self.history.play(move))
        if self._is_solved():
            self._mark(Mark.CLEAN)
            return
        self._attempt.awaits_reply = True
        if self._daily:  # judged here, as the reply may wait for the engine and never be shown
            is_right = wins_in_time(before, self.history.moves[-1], self._moves_left())
            self._mark(Mark.NONE if is_right else Mark.TRIED)

    def _mark(self, mark: Mark) -> None:
        if self._daily:
            self._daily.note(mark)

    def _analyse_costs(self) -> bool:
        return self._daily is not None and self._daily.mark < Mark.SHOWN

    def look_up(self) -> None:
        """The analysis board shows the solution."""
        if self._analyse_costs():
            self._mark(Mark.SHOWN)

    def wanted_jobs(self) -> list[Job]:
        attempt, history = self._attempt, self.history
        if attempt.error or self._obstacle():
            return []
        if not self._goal:
            return self._job(history.start, partial(find_goal, history.start), self._take_goal)
        if self._wanted_seed is not None:
            make = partial(practice_puzzle, self._goal.moves, self._wanted_seed)
            return self._job(self._wanted_seed, make, self._take_puzzle)
        if attempt.awaits_reply:
            answer = partial(
                coach.respond, history.positions[-2], history.moves[-1], self._moves_left()
            )
            return self._job(history, answer, self._take_response)
        if attempt.hint_step and not attempt.solution:
            solve = partial(coach.solution, history.position, self._moves_left())
            return self._job(history, solve, self._take_solution)
        return []

    def _job(
        self, key: Hashable, find: Callable[[Stop], T], take: Callable[[T], None]
    ) -> list[Job]:
        return [Job((self, key), lambda stop: [find(stop)], take, self._fail)]

    def _take_goal(self, goal: Goal) -> None:
        self._goal = goal

    def _take_puzzle(self, puzzle: Puzzle) -> None:
        self._begin(puzzle.position, self._goal, practice=self._practice)

    def _take_response(self, response: coach.Response) -> None:
        self._show(self.history.play(response.reply) if response.reply else self.history)
        self._attempt.fault = response.fault
        if self._is_solved():
            self._mark(Mark.CLEAN)

    def _take_solution(self, move: Move) -> None:
        self._attempt.solution = move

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
            "title": title_of(self.history.start, self._goal),
            "seats": board_view.seats(self.history.position, solver),
            "state": state,
            "status": self._status(),
            "remark": attempt.fault or self._obstacle() or hint,
            "hint": str(attempt.solution) if is_revealed and attempt.solution else None,
            "hintLabel": "Solution" if attempt.hint_step >= coach.HINT_STEPS - 1 else "Hint",
            "canHint": self._is_open() and not is_revealed,
            "canRetry": bool(self.history.moves),
            "analyseCosts": self._analyse_costs(),
            "practice": self._practice,
            "index": self._daily.index if self._daily else None,
            "day": puzzle_view.day(self._progress, self._date),
            "archive": puzzle_view.month(self._progress, self._month) if self._month else None,
            "refreshIn": self._refresh_in,
        }

    def _status(self) -> str:
        outcome, solver = self.history.position.outcome, self.history.start.turn
        if self._wanted_seed is not None:
            return "Finding a puzzle…"
        if outcome and self._is_solved():
            return f"Solved. {wording.result(solver, {}, wording.why_it_ended(self.history))}"
        if self._attempt.fault:
            return "Not this time."
        if not self._goal:
            return f"Looking for {solver.label}'s quickest win…"
        if self._obstacle():
            return "There is no puzzle here."
        if self._attempt.awaits_reply:
            return f"{solver.other.label} is thinking…"
        if not self.history.moves:
            return f"{solver.label} to move."
        left = self._moves_left()
        return "Good. Now finish it." if left == 1 else f"Good. {left} moves left."


def _date_in(command: Command) -> datetime.date:
    with reading_input():
        return as_date(field(command, "date", str))
