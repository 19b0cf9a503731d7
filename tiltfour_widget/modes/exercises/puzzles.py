"""Solo: the daily five, the archive and practice."""

import datetime
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from msgspec import Meta

from ...game import board_view
from ...game.game import Game
from ...puzzles import coach
from ...puzzles.finder import practice_puzzle
from ...puzzles.goal import Goal, find_goal, title_of
from ...puzzles.puzzle import PER_DAY, Puzzle, daily_puzzles
from ...puzzles.tactics import has_won, short_wins
from ...rules.history import History
from ...rules.pictures.overlay import overlay
from ...rules.position import Position
from ...rules.terms import Move
from ...storage.progress import Mark
from ..context import Context
from ..jobs import Job
from ..mode import Mode, handles, opened_by_tab
from ..notices import CommandError, Fault, troubles
from ..protocol import (
    AnyBoardCommand,
    BoardCommand,
    Command,
    Hint,
    MakeMove,
    Next,
    Notice,
    Retry,
    Screen,
)
from ..studying.analysis import AnalysisMode
from .daily import Daily, Day, Month, day, marks_on, month

_SHORTEST_PRACTICE, _LONGEST_PRACTICE = 2, 5
_DAILY_LENGTH = 2


class PuzzleScreen(board_view.Exercise, Screen, tag="puzzle"):
    title: str
    state: Literal["open", "solved", "failed"]
    remark: str
    hint_label: str
    analyse_costs: bool  # Analyse would mark this daily puzzle as shown
    refresh_in: int  # the seconds until the day changes
    practice: int | None  # the length of the practice puzzle
    index: int | None  # of the day's puzzle
    day: Day
    archive: Month | None


class SetPuzzle(AnyBoardCommand):
    index: Annotated[int, Meta(ge=0, lt=PER_DAY)]


class Today(AnyBoardCommand):
    pass


class SetDate(AnyBoardCommand):
    date: datetime.date


class SetMonth(AnyBoardCommand):
    date: datetime.date


class Practise(AnyBoardCommand):
    moves: Annotated[int, Meta(ge=_SHORTEST_PRACTICE, le=_LONGEST_PRACTICE)]


class Analyse(BoardCommand):
    pass


@dataclass
class _Attempt:
    """What belongs to the position on the board."""

    awaits_reply: bool = False
    fault: str = ""
    hint_step: int = 0
    solution: Move | None = None
    error: Fault | None = None


class PuzzleMode(Mode):
    tab = "solo"
    name = "the puzzle"
    uses_engine = True

    def __init__(self, context: Context, date: datetime.date | None) -> None:
        """With no `date`, it follows today."""
        self._context = context
        self._progress, self._clock = context.store.progress, context.clock
        self._month: datetime.date | None = None  # that the archive shows
        self._refresh_in = self._clock.seconds_to_midnight()
        self._open_day(date)

    @classmethod
    @opened_by_tab(1, "solo", "Solo")
    def _of_today(cls, context: Context, _: Mode) -> Mode:
        return cls(context, None)

    @property
    def history(self) -> History:
        return self._history

    def _open_day(self, date: datetime.date | None) -> None:
        self._progress.refresh()
        self._date, self._follows_today = date or self._clock.today(), date is None
        self._open_first_left(range(PER_DAY))

    def _open_first_left(self, order: Sequence[int]) -> None:
        marks = marks_on(self._progress, self._date)
        self._open_daily(next((n for n in order if marks[n] < Mark.SHOWN), order[0]))

    def _open_daily(self, index: int) -> None:
        daily = Daily(self._progress, self._clock, self._date, index)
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
        return self._follows_today and self._date != self._clock.today()

    def refresh(self) -> None:
        self._refresh_in = self._clock.seconds_to_midnight()
        if self._is_behind():
            if not self._daily:
                self._date = self._clock.today()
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

    def handle(self, command: Command) -> Mode | None:
        self._refresh_in = self._clock.seconds_to_midnight()
        return super().handle(command)

    @handles
    def _move(self, command: MakeMove) -> None:
        if not self._is_open():
            raise CommandError("it is not your turn")
        self._try(command.move)

    @handles
    def _retry(self, _: Retry) -> None:
        if self._wanted_seed is None:
            self._show(self.history.first(0))

    @handles
    def _hint(self, _: Hint) -> None:
        if self._is_open():
            self._attempt.hint_step = min(self._attempt.hint_step + 1, coach.HINT_STEPS)
            self._mark(Mark.SHOWN if self._attempt.hint_step == coach.HINT_STEPS else Mark.TRIED)

    @handles
    def _set_puzzle(self, command: SetPuzzle) -> None:
        self._follows_today &= not self._is_behind()  # a past day's, and chosen as such
        self._open_daily(command.index)

    @handles
    def _go_to_today(self, _: Today) -> None:
        if not (self._daily and self._date == self._clock.today()):
            self._open_day(None)
        self._follows_today, self._month = True, None

    @handles
    def _set_date(self, command: SetDate) -> None:
        self._open_day(None if command.date == self._clock.today() else command.date)
        self._month = None

    @handles
    def _set_month(self, command: SetMonth) -> None:
        self._month = command.date.replace(day=1)

    @handles
    def _set_practice(self, command: Practise) -> None:
        self._practise(command.moves)

    @handles
    def _analyse(self, _: Analyse) -> Mode:
        if self._analyse_costs():  # the analysis board shows the solution
            self._mark(Mark.SHOWN)
        analysis = self._context.single(AnalysisMode)
        analysis.set_game(Game(self.history.moves, self.history.start))
        analysis.study.go_to(analysis.study.game.root)
        analysis.pane = "moves"
        return analysis

    @handles
    def _open_next(self, _: Next) -> None:
        if not self._daily:
            self._practise(self._practice or _SHORTEST_PRACTICE)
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

    def _try(self, move: Move) -> None:
        before = self.history.position
        self._show(self.history.play(move))
        if self._is_solved():
            self._mark(Mark.CLEAN)
            return
        self._attempt.awaits_reply = True
        if self._daily:  # judged here, as the reply may wait for the engine and never be shown
            is_right = move in short_wins(before, self._moves_left())
            self._mark(Mark.NONE if is_right else Mark.TRIED)

    def _mark(self, mark: Mark) -> None:
        if self._daily:
            self._daily.note(mark)

    def _analyse_costs(self) -> bool:
        return self._daily is not None and self._daily.mark < Mark.SHOWN

    def wanted_jobs(self) -> list[Job]:
        attempt, history, engine = self._attempt, self.history, self._context.engine
        if attempt.error or self._obstacle():
            return []
        if not self._goal:
            find = partial(find_goal, engine, history.start)
            return [Job((self, history.start), find, self._take_goal, self._fail)]
        if self._wanted_seed is not None:
            make = partial(practice_puzzle, engine, self._goal.moves, self._wanted_seed)
            return [Job((self, self._wanted_seed), make, self._take_puzzle, self._fail)]
        if attempt.awaits_reply:
            before, move = history.positions[-2], history.moves[-1]
            answer = partial(coach.respond, engine, before, move, self._moves_left())
            return [Job((self, history), answer, self._take_response, self._fail)]
        if attempt.hint_step and not attempt.solution:
            solve = partial(coach.solution, engine, history.position, self._moves_left())
            return [Job((self, history), solve, self._take_solution, self._fail)]
        return []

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
        self._attempt.error = Fault.of("The puzzle could not go on", self.history, error)

    def notices(self) -> list[Notice]:
        return troubles(self._attempt.error, self._progress.problem)

    def screen(self) -> PuzzleScreen:
        attempt, solver = self._attempt, self.history.start.turn
        hint = coach.hint(attempt.solution, attempt.hint_step) if attempt.solution else ""
        is_revealed = attempt.hint_step == coach.HINT_STEPS
        solution = attempt.solution if is_revealed else None
        position, today = self.history.position, self._clock.today()
        return PuzzleScreen(
            board=board_view.board(self.history, self._is_open(), False, solver),
            title=title_of(self.history.start, self._goal),
            seats=board_view.exercise_seats(position, solver),
            state="solved" if self._is_solved() else "failed" if attempt.fault else "open",
            status=self._status(),
            remark=attempt.fault or self._obstacle() or hint,
            hint=solution,
            overlay=overlay(position.variant, board_view.hint_marks(position, solution)),
            hint_label=coach.hint_label(attempt.hint_step),
            can_hint=self._is_open() and not is_revealed,
            can_retry=bool(self.history.moves),
            analyse_costs=self._analyse_costs(),
            practice=self._practice,
            index=self._daily.index if self._daily else None,
            day=day(self._progress, self._date, today),
            archive=month(self._progress, self._month, today) if self._month else None,
            refresh_in=self._refresh_in,
        )

    def _status(self) -> str:
        outcome, solver = self.history.position.outcome, self.history.start.turn
        if self._wanted_seed is not None:
            return "Finding a puzzle…"
        if outcome and self._is_solved():
            return coach.status(self.history, 0)
        if self._attempt.fault:
            return coach.FAILED
        if not self._goal:
            return f"Looking for {solver.label}'s quickest win…"
        if self._obstacle():
            return "There is no puzzle here."
        if self._attempt.awaits_reply:
            return f"{solver.other.label} is thinking…"
        return coach.status(self.history, self._moves_left())
