"""The puzzle screen and its commands."""

import datetime
from typing import Annotated, Literal

from msgspec import Meta

from ...puzzles.puzzle import PER_DAY
from ...render import board_view
from ..protocol import AnyBoardCommand, BoardCommand, Screen
from .daily import Day, Month
from .deck import DeckView

SHORTEST_PRACTICE, LONGEST_PRACTICE = 2, 5


class PuzzleScreen(board_view.Exercise, Screen, tag="puzzle"):
    title: str
    state: Literal["open", "solved", "failed"]
    remark: str
    hint_label: str
    can_explain: bool
    analyse_costs: bool  # Analyse, or Why?, would mark this daily puzzle as shown
    refresh_in: int  # the seconds until the day changes or another mistake is due
    practice: int | None  # the length of the practice puzzle
    index: int | None  # of the day's puzzle
    day: Day
    archive: Month | None
    deck: DeckView | None


class SetPuzzle(AnyBoardCommand):
    index: Annotated[int, Meta(ge=0, lt=PER_DAY)]


class Today(AnyBoardCommand):
    pass


class SetDate(AnyBoardCommand):
    date: datetime.date


class SetMonth(AnyBoardCommand):
    date: datetime.date


class Practise(AnyBoardCommand):
    moves: Annotated[int, Meta(ge=SHORTEST_PRACTICE, le=LONGEST_PRACTICE)]


class ShowMistakes(AnyBoardCommand):
    pass


class Analyse(BoardCommand):
    pass
