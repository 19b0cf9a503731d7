"""What My games takes. A game is named by its id, as the list may have changed meanwhile."""

from typing import Annotated, Literal

from msgspec import Meta

from ...storage.search import Outcome
from ..downloads import Request
from ..protocol import AnyBoardCommand

_Name = Annotated[str, Meta(pattern=r"^[-0-9a-z]{1,64}$")]
_Text = Annotated[str, Meta(max_length=300)]


class FilterGames(AnyBoardCommand):
    """What it leaves out stays as it is."""

    who: _Text | None = None
    outcome: Outcome | None = None
    variant: Literal["any", "tilt", "classic"] | None = None
    with_notes: bool | None = None
    deleted: bool | None = None
    text: _Text | None = None


class ClearFilter(AnyBoardCommand):
    pass


class SelectGame(AnyBoardCommand):
    game: _Name


class BrowseGames(AnyBoardCommand):
    to: Literal["first", "pageBack", "up", "down", "pageForward", "last"]


class ResumeGame(AnyBoardCommand):
    game: _Name


class ReviewGame(AnyBoardCommand):
    game: _Name


class DeleteGame(AnyBoardCommand):
    game: _Name


class RestoreGame(AnyBoardCommand):
    game: _Name


class ExportGames(AnyBoardCommand):
    request: Request
    game: _Name | None = None  # else all that the filter shows
    zone: Annotated[int, Meta(gt=-1440, lt=1440)] = 0  # minutes ahead of UTC, for the file's name


class BackUp(AnyBoardCommand):
    request: Request


class ImportPiece(AnyBoardCommand):
    """A file comes in pieces, as Jupyter limits the size of a message."""

    request: Request
    offset: int
    base64: bytes
    is_last: bool
