"""What vs Computer and vs Friend show, and the commands that only they take."""

from typing import Annotated

from msgspec import Meta

from ...render import board_view
from ...render.pictures.overlay import Overlay
from ...rules.terms import Color, Move, Variant
from ...storage.progress import Star
from ..protocol import AnyBoardCommand, BoardCommand, Screen
from .key_moment import KeyMoment


class PlayScreen(board_view.Scene, Screen, tag="play"):
    variant: Variant
    opponent: str | None  # None for two people
    color: Color  # the person's, against the computer
    next_color: Color | None  # None swaps
    tilts: list[Color]  # who began with one
    thinking: bool
    has_fault: bool  # the opponent could not move, and a notice says why at some length
    can_hint: bool
    hint: Move | None
    overlay: Overlay
    moment: KeyMoment | None
    offer: str | None  # an unfinished game that can be resumed, in words
    offers_learn: bool  # beside the remark, which tells a newcomer the aim
    printed: str | None  # by the user's bot; None if none plays
    stars: dict[str, Annotated[Star, Meta(title="Star")]]  # those earned, by opponent
    tilt_preview: bool


class Resume(BoardCommand):
    pass


class HideOffer(BoardCommand):
    pass


class SetOpponent(AnyBoardCommand):
    opponent: str


class SetNextColor(AnyBoardCommand):
    color: Color | None


class SetHandicap(AnyBoardCommand):
    tilts: list[Color]


class SetTiltPreview(AnyBoardCommand):
    on: bool
