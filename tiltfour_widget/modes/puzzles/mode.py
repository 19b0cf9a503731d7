"""Solo: which puzzle is on the board. It is a day's, for practice, a mistake or one from Python."""

import datetime
from collections.abc import Sequence

from ...notation.forms import links
from ...puzzles import coach
from ...puzzles.goal import Goal
from ...puzzles.puzzle import PER_DAY, daily_puzzles
from ...render import board_view
from ...render.pictures.overlay import overlay
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Variant
from ...storage.progress import Mark
from .. import addresses
from ..context import Context
from ..homework import HomeworkMode
from ..jobs import Job
from ..mode import Mode, handles, opened_by, opened_by_link, opened_by_tab
from ..notices import reading_input, troubles
from ..protocol import (
    Command,
    Hint,
    MakeMove,
    Next,
    Notice,
    Retry,
)
from .attempt import Attempt, NoPuzzle
from .daily import Daily, day, linked_day, marks_on, month
from .deck import Deck
from .my_mistakes import MyMistakes
from .position_set import PositionSet
from .practice import ANY, Practice
from .screen import (
    Analyse,
    Practise,
    PractiseTheme,
    PuzzleScreen,
    SetDate,
    SetMonth,
    SetPuzzle,
    ShowMistakes,
    Today,
)

_DAILY_LENGTH = 2


class PuzzleMode(HomeworkMode):
    tab = "solo"
    name = "the puzzle"

    def __init__(
        self, context: Context, date: datetime.date | None, positions: Sequence[Position] = ()
    ) -> None:
        """With no `date`, it follows today."""
        super().__init__(context)
        self._context, self._engine = context, context.engine
        self._progress, self._clock = context.store.progress, context.clock
        self._month: datetime.date | None = None  # that the archive shows
        self._refresh_in = self._clock.seconds_to_midnight()
        self._practice: tuple[Practice, Attempt] | None = None  # as it was left
        self._open_day(date)
        if positions:
            self._open_next_of(PositionSet(context, positions))

    @classmethod
    @opened_by_tab(1, "solo", "Solo")
    def _of_today(cls, context: Context, _: Mode) -> Mode:
        return cls(context, None)

    @classmethod
    @opened_by
    def _on_a_theme(cls, context: Context, _: Mode, command: PractiseTheme) -> Mode:
        mode = cls(context, None)
        mode._practise(Practise(topic=command.theme))
        return mode

    @classmethod
    @opened_by_link("puzzles", "solo")
    def _as_linked(cls, context: Context, _: Mode, link: str) -> Mode:
        parts, today = addresses.parts_in(link), context.clock.today()
        mode = cls(context, None if "solo" in parts else linked_day(link, today))
        numbers = [str(index + 1) for index in range(PER_DAY)]
        if parts.get("number") in numbers and parts.get("day", str(today)) == str(today):
            mode._open_daily(numbers.index(parts["number"]))
        with reading_input():
            match parts.get("pane"):
                case "archive":
                    mode._set_month(SetMonth(links.read_day(parts.get("month", str(today)))))
                case "mistakes":
                    mode._show_mistakes(ShowMistakes())
                case "practice":
                    choice = Variant(parts.get("variant", Variant.TILT)), parts.get("topic", ANY)
                    mode._open_next_of(Practice(context, *choice, parts.get("puzzle", "")))
        return mode

    @property
    def address(self) -> str:
        """Tomorrow, today's address leads to that day's puzzles."""
        first = "solo" if self._follows_today else f"puzzles={self._date}"
        if self._month:
            return addresses.written(first, pane="archive", month=self._month)
        if isinstance(deck := self._deck, Practice):
            variant, topic = deck.choice
            parts = {"variant": variant, "topic": topic, "puzzle": deck.moves_on_show}
            return addresses.written("solo", pane="practice", **parts)
        if not self._daily:
            return addresses.written("solo", pane=isinstance(deck, MyMistakes) and "mistakes")
        day = self._follows_today and self._date
        return addresses.written(first, day=day, number=self._daily.index + 1)

    @property
    def history(self) -> History:
        return self._attempt.history

    @property
    def shows_reviews(self) -> bool:
        return isinstance(self._deck, MyMistakes)

    def _open_day(self, date: datetime.date | None) -> None:
        self._progress.refresh()
        self._date, self._follows_today = date or self._clock.today(), date is None
        self._open_first_left(range(PER_DAY))

    def _open_first_left(self, order: Sequence[int]) -> None:
        marks = marks_on(self._progress, self._date)
        self._open_daily(next((n for n in order if marks[n] < Mark.SHOWN), order[0]))

    def _open_daily(self, index: int) -> None:
        daily = Daily(self._progress, self._clock, self._date, index)
        start = daily_puzzles(self._date)[index].position
        self._begin(Attempt(self._engine, start, Goal(_DAILY_LENGTH), daily.note), daily=daily)

    def _open_next_of(self, deck: Deck) -> None:
        self._begin(deck.next_attempt(), deck=deck)

    def _begin(
        self, attempt: Attempt, daily: Daily | None = None, deck: Deck | None = None
    ) -> None:
        self._attempt, self._daily, self._deck = attempt, daily, deck
        if isinstance(deck, Practice):
            self._practice = deck, attempt
        task = f"Daily {self._date}, puzzle {daily.index + 1}" if daily else deck and deck.task
        attempt.note_for_homework = self.homework.notes_on(task or "Own position")

    def _is_behind(self) -> bool:
        return self._follows_today and self._date != self._clock.today()

    def refresh(self) -> None:
        self._refresh_in = self._clock.seconds_to_midnight()
        if self._practice:
            self._practice[0].refresh()
        if isinstance(self._deck, MyMistakes) and self._deck.refresh():
            self._open_next_of(self._deck)
        if self._is_behind():
            if not self._daily:
                self._date = self._clock.today()
            elif not self._daily.is_in_use:
                self._open_day(None)

    def load(self, history: History) -> None:
        """Another start is a puzzle of one's own. A set goes on after it."""
        if history.start != self.history.start or isinstance(self._attempt, NoPuzzle):
            deck = self._deck if isinstance(self._deck, PositionSet) else None
            if deck:
                deck.put_aside()
            self._begin(Attempt(self._engine, history.start, None), deck=deck)
        self._attempt.load(history)

    def handle(self, command: Command) -> Mode | None:
        self._refresh_in = self._clock.seconds_to_midnight()
        return super().handle(command)

    @handles
    def _move(self, command: MakeMove) -> None:
        self._attempt.play(command.move)

    @handles
    def _retry(self, _: Retry) -> None:
        self._attempt.retry()

    @handles
    def _hint(self, _: Hint) -> None:
        self._attempt.hint()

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
    def _practise(self, command: Practise) -> None:
        deck, attempt = self._practice or (None, None)
        variant, topic = deck.choice if deck else (Variant.TILT, ANY)
        choice = command.variant or variant, command.topic or topic
        if deck and attempt and choice == deck.choice:
            self._attempt, self._daily, self._deck = attempt, None, deck
        else:
            self._open_next_of(Practice(self._context, *choice))
        self._month = None

    @handles
    def _show_mistakes(self, _: ShowMistakes) -> None:
        self._month = None
        if isinstance(self._deck, MyMistakes):
            self.refresh()
        else:
            self._open_next_of(MyMistakes(self._context))

    @handles
    def _analyse(self, _: Analyse) -> Mode:
        from ..analysis.mode import AnalysisMode  # which a puzzle need not wait for

        self._note_solution_seen()
        analysis = self._context.single(AnalysisMode)
        analysis.set_game(self.game())
        analysis.study.go_to(analysis.study.game.root)
        analysis.pane = "moves"
        return analysis

    def line_to_explain(self, path: str | None) -> History:
        if not (line := self._attempt.line_to_explain()):
            return super().line_to_explain(path)
        self._note_solution_seen()  # the account of a wrong move may name the right one
        return line

    def _note_solution_seen(self) -> None:
        goal = self._attempt.goal
        if self._analyse_costs() or (self._deck and not (goal and goal.obstacle)):
            self._attempt.note("shown")

    def _analyse_costs(self) -> bool:
        if isinstance(self._deck, Practice):
            return self._deck.is_at_stake
        return self._daily is not None and self._daily.mark < Mark.SHOWN

    @handles
    def _open_next(self, _: Next) -> None:
        if self._deck:
            self._open_next_of(self._deck)
        elif not self._daily:
            self._practise(Practise())
        elif self._is_behind():
            self._open_day(None)
        else:
            index = self._daily.index
            self._open_first_left([(index + step) % PER_DAY for step in range(1, PER_DAY)])

    def wanted_jobs(self) -> list[Job]:
        return self._attempt.jobs() + self.homework.downloads.jobs()

    def notices(self) -> list[Notice]:
        store = self._context.store
        problem = store.problem if self._deck else store.progress.problem
        return troubles(self._attempt.turn.error, problem) + self.homework.notices

    def screen(self) -> PuzzleScreen:
        attempt, solver = self._attempt, self.history.start.turn
        position, today, turn = self.history.position, self._clock.today(), attempt.turn
        wait = self._deck.wait if isinstance(self._deck, MyMistakes) else None
        return PuzzleScreen(
            board=board_view.board(self.history, attempt.is_open, False, solver),
            title=attempt.title(),
            seats=board_view.exercise_seats(position, solver),
            state=attempt.state,
            status=attempt.status(),
            remark=attempt.remark(),
            hint=attempt.shown_solution,
            overlay=overlay(
                position.variant, board_view.hint_marks(position, attempt.shown_solution)
            ),
            hint_label=coach.hint_label(turn.hint_step),
            can_hint=attempt.can_hint,
            can_retry=bool(self.history.moves),
            can_explain=attempt.line_to_explain() is not None,
            analyse_costs=self._analyse_costs(),
            index=self._daily.index if self._daily else None,
            day=day(self._progress, self._date, today, self._context.site_for_links().address),
            archive=month(self._progress, self._month, today) if self._month else None,
            deck=self._deck.view() if self._deck else None,
            has_results=bool(self.homework.rows),
            pieces=self.homework.downloads.pieces,
            refresh_in=min(self._refresh_in, wait or self._refresh_in),
        )
