"""What Solo shows, and the commands that only it takes."""

import datetime
from typing import Annotated

from msgspec import Meta

from ...puzzles.puzzle import PER_DAY
from ...render import board_view
from ...rules.terms import Variant
from ..downloads import Piece
from ..protocol import AnyBoardCommand, BoardCommand, Screen
from .attempt import State
from .daily import Day, Month
from .deck import DeckView


class PuzzleScreen(board_view.Exercise, Screen, tag="puzzle"):
    title: str
    state: State
    remark: str
    hint_label: str
    can_explain: bool
    analyse_costs: bool  # Analyse, or Why?, would count against this daily or rated puzzle
    refresh_in: int  # the seconds until the day changes or another mistake is due
    index: int | None  # of the day's puzzle
    day: Day
    archive: Month | None
    deck: DeckView | None
    has_results: bool
    pieces: list[Piece]


class SetPuzzle(AnyBoardCommand):
    index: Annotated[int, Meta(ge=0, lt=PER_DAY)]


class Today(AnyBoardCommand):
    pass


class SetDate(AnyBoardCommand):
    date: datetime.date


class SetMonth(AnyBoardCommand):
    date: datetime.date


class Practise(AnyBoardCommand):
    """What is left out stays as it was."""

    variant: Variant | None = None
    topic: str | None = None


class PractiseTheme(AnyBoardCommand):
    theme: str


class ShowMistakes(AnyBoardCommand):
    pass


class Analyse(BoardCommand):
    pass
