"""What the analysis board can be asked."""

from typing import Literal

from ...rules.terms import Color
from ..downloads import Request
from ..protocol import AnyBoardCommand, BoardCommand
from .screen import PaneKind
from .share_files import FileKind


class Review(BoardCommand):
    """Brings a finished game from any screen."""


class Share(BoardCommand):
    """As `Review`, but to the Share pane."""


class GoTo(BoardCommand):
    path: str


class PlayLine(BoardCommand):
    """As `GoTo`, but it adds the moves that the game lacks."""

    path: str


class StepThrough(BoardCommand, tag="step"):
    to: Literal["first", "back", "forward", "last"]

    def along(self, line: str, count: int) -> str:
        """The moves that it leads to, from `count` moves into a line."""
        counts = {"first": 0, "back": max(count - 1, 0), "forward": count + 1, "last": len(line)}
        return line[: counts[self.to]]


class Comment(AnyBoardCommand):
    path: str
    text: str
    edit: int = 0  # what is typed in one edit is undone together


class Promote(BoardCommand):
    pass


class Delete(BoardCommand):
    pass


class Paste(AnyBoardCommand):
    text: str
    from_zero: bool = False
    is_classic: bool = False  # where the text does not show its variant


class PickGame(AnyBoardCommand):
    index: int


class MakeFile(AnyBoardCommand):
    kind: FileKind
    request: Request
    learner: Color | None = None  # for a lesson


class KeepThinking(BoardCommand):
    pass


class KeepReviewing(BoardCommand):
    pass


class SetThreats(AnyBoardCommand):
    on: bool


class SetPane(AnyBoardCommand):
    pane: PaneKind


class PlayFrom(BoardCommand):
    opponent: str | None  # None for two people


class TryAgain(BoardCommand):
    """From the analysis board, or from any screen with a finished game."""

    index: int  # the number of moves to keep


class ReturnToGame(BoardCommand):
    pass


class OpenNotes(BoardCommand):
    pass
