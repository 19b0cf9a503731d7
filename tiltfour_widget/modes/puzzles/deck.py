"""What Practice, My mistakes and a set of positions share: puzzles that come back."""

from abc import ABC, abstractmethod
from functools import partial
from typing import Literal

from ...coaching.repetition import after_try
from ...render.wording import counted
from ...rules.position import Position
from ...rules.terms import Variant
from ...storage.cards import card_name, update_card
from ...storage.tries import Grade
from ...support.data import Data
from ..context import Context
from ..homework import Event
from .attempt import Attempt

_UNITS = {"day": 86_400, "hour": 3_600, "minute": 60}


class SourceGame(Data):
    rival: str
    began: str  # in UTC: the browser knows the person's zone


class Topics(Data):
    variant: Variant
    chosen: str
    choices: list[str]


class DeckView(Data):
    kind: Literal["mistakes", "practice", "set"]
    heading: str
    count: str
    about: str  # the puzzle on the board
    outlook: str  # what is still to come
    is_empty: bool  # there is no puzzle on the board
    source: SourceGame | None = None
    topics: Topics | None = None


class Showing:
    """One time that a puzzle is set. Only the first try counts."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.grade: Grade | None = None
        self.had_hint = False
        self.wait = 0  # the seconds from that try until it is due again

    def comes_back(self) -> str:
        return f"This puzzle is due again {in_time(self.wait)}." if self.grade else ""


class Deck(ABC):
    def __init__(self, context: Context) -> None:
        self._context, self._library = context, context.store.library

    @property
    @abstractmethod
    def task(self) -> str:
        """What the widget's results call the puzzle on the board."""

    @abstractmethod
    def next_attempt(self) -> Attempt:
        """Leave the puzzle on the board, if there is one, for the next."""

    @abstractmethod
    def view(self) -> DeckView:
        """For the pane."""

    def _now(self) -> int:
        return int(self._context.clock.now().timestamp())

    def _note(self, showing: Showing, event: Event) -> None:
        showing.had_hint |= event == "hint"
        if showing.grade or event in ("right", "hint"):
            return
        showing.grade = (
            "failed" if event != "solved" else "hinted" if showing.had_hint else "solved"
        )
        self._keep(showing, showing.grade)

    def _keep(self, showing: Showing, grade: Grade) -> None:
        schedule = partial(after_try, grade=grade, now=self._now())
        card = update_card(self._library, card_name(showing.position), schedule)
        showing.wait = card.due - card.tried


def in_time(seconds: int) -> str:
    """Such as "in 2 days"."""
    unit = next((name for name, size in _UNITS.items() if seconds >= 0.95 * size), "minute")
    count = max(round(seconds / _UNITS[unit]), 1)
    return f"in {counted(count, unit)}"
