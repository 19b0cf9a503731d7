"""The one moment that the end of a game shows."""

from typing import Literal

from ...coaching.moments import Moment
from ...render import board_view
from ...render.pictures.overlay import Overlay, overlay
from ...rules.history import History
from ...rules.terms import Color
from ...support.data import Data


class Rewound(Data):
    """It stands in for these parts of the screen."""

    board: board_view.BoardState
    overlay: Overlay
    remark: str


class KeyMoment(Data):
    index: int  # the number of moves before it
    number: int
    kind: Literal["mistake", "find"]
    shown: Rewound


def most_useful(moments: list[Moment], side: Color | None) -> Moment | None:
    return next((each for each in moments if side in (None, each.position.turn)), None)


def key_moment(history: History, moment: Moment, side: Color | None) -> KeyMoment:
    position = moment.position
    board = board_view.board(history.first(moment.index), False, False, None)
    board.turn = None  # the game is still over
    marks = overlay(position.variant, board_view.played_marks(position, moment.played))
    shown = Rewound(board, marks, f"Back at move {moment.number}. {moment.words(side)}")
    is_find = moment.kind == "find"
    return KeyMoment(moment.index, moment.number, "find" if is_find else "mistake", shown)
