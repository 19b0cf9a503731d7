"""Puzzles from positions that Python has given."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ...coaching.rated_puzzles import defence_goal
from ...puzzles.goal import Goal
from ...render.wording import counted
from ...rules.position import Position
from ...storage.cards import card_name, waits
from ...storage.tries import Grade
from ..context import Context
from .attempt import Attempt, NoPuzzle
from .deck import Deck, DeckView, Showing, in_time

_PUZZLES_BETWEEN = 3  # a failed one and its return, so that its answer is not simply remembered


class _OnShow(NamedTuple):
    number: int
    showing: Showing
    attempt: Attempt


class PositionSet(Deck):
    """A round sets every position, and each failed one again until it is solved or skipped."""

    def __init__(self, context: Context, positions: Sequence[Position]) -> None:
        super().__init__(context)
        self._positions, self._cards = positions, [*map(card_name, positions)]
        self._goals: dict[int, Goal | None] = {}
        self._on_show: _OnShow | None = None
        self._begin_round()

    @property
    def task(self) -> str:
        return f"Puzzle {self._on_show.number + 1}" if self._on_show else ""

    def _begin_round(self) -> None:
        """Those that are due come first, then the untried, and last those that could wait."""
        known = waits(self._library, self._now())
        groups = [1 if card not in known else 2 if known[card] else 0 for card in self._cards]
        self._queue = deque(sorted(range(len(groups)), key=groups.__getitem__))
        self._first_grades: dict[int, Grade | None] = {}
        self._ending: str | None = None  # when the next is due, once the round is over

    def put_aside(self) -> None:
        """The board is wanted for something else, and an untried puzzle keeps its turn."""
        if self._on_show and not self._on_show.showing.grade:
            self._queue.appendleft(self._on_show.number)
            self._on_show = None
        self._leave()

    def _leave(self) -> None:
        if self._on_show:
            number, showing, attempt = self._on_show
            self._goals[number], self._on_show = attempt.goal, None
            if not _is_no_puzzle(attempt):
                self._first_grades.setdefault(number, showing.grade)
                if showing.grade == "failed":
                    self._queue.insert(_PUZZLES_BETWEEN, number)

    def next_attempt(self) -> Attempt:
        self._leave()
        if self._ending is not None:
            self._begin_round()
        if not self._queue:
            return self._end_round()
        number = self._queue.popleft()
        showing = Showing(self._positions[number])
        goal = self._goals.get(number) or defence_goal(showing.position)
        note = partial(self._note, showing)
        attempt = Attempt(self._context.engine, showing.position, goal, note)
        self._on_show = _OnShow(number, showing, attempt)
        return attempt

    def _end_round(self) -> Attempt:
        known = waits(self._library, self._now())
        wait = min((known[card] for card in self._cards if card in known), default=None)
        self._ending = (
            "" if wait is None else f"The next is due {in_time(wait) if wait else 'now'}."
        )
        grades = [*self._first_grades.values()]
        score = f"{grades.count('solved'):,} of {len(grades):,} solved at the first try, unaided."
        status = score if grades else "None of these positions is a puzzle."
        return NoPuzzle(self._context.engine, "End of the set", status)

    def view(self) -> DeckView:
        total, left, about = len(self._positions), len(self._queue), "Next goes back to the set."
        heading = counted(total, "position")
        if self._on_show:
            number, showing, attempt = self._on_show
            heading = f"Puzzle {number + 1:,} of {total:,}"
            about = "" if showing.grade else "Next skips a puzzle. One that you fail comes back."
            if showing.grade == "failed" and not _is_no_puzzle(attempt):
                left, about = left + 1, "This puzzle comes back before the set ends."
            elif number in self._first_grades and not showing.grade:
                about = "Here is one that you missed, for another try."
        is_over = self._ending is not None
        return DeckView(
            kind="set",
            heading=heading,
            count="Finished" if is_over else f"{left:,} to come" if left else "The last",
            about="Again starts a new round, with those that are due first." if is_over else about,
            outlook=self._ending or "",
            is_empty=is_over,
        )


def _is_no_puzzle(attempt: Attempt) -> bool:
    return bool(attempt.goal and attempt.goal.obstacle)
