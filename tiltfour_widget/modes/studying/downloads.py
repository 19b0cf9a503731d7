"""The files that the Share pane makes, on their way to the browser."""

from functools import partial
from typing import Literal

from ...game.animation import gif_of
from ...game.game import Game
from ...rules.position import Position
from ...rules.tree import line_through
from ...support.data import Data
from ...support.steps import Steps
from ..jobs import Job
from ..notices import log
from ..protocol import Notice

FileKind = Literal["html", "gif", "png"]

_NAMES_AND_TYPES = {
    "html": ("game.html", "text/html"),
    "gif": ("game.gif", "image/gif"),
    "png": ("position.png", "image/png"),
}


class File(Data):
    request: str  # as the view that asked named it, so that no other view saves it
    name: str
    type: str
    base64: bytes


class Downloads:
    """A file is in the snapshot until its view has saved it, so that a lost push loses nothing."""

    def __init__(self) -> None:
        self._wanted: dict[str, tuple[FileKind, Game, Position]] = {}
        self._problem: str | None = None
        self.ready: list[File] = []

    @property
    def making(self) -> list[FileKind]:
        return [kind for kind, _, _ in self._wanted.values()]

    def ask(self, request: str, kind: FileKind, game: Game, position: Position) -> None:
        self._wanted[request], self._problem = (kind, game.copy(), position), None

    def forget(self, request: str) -> None:
        self.ready = [each for each in self.ready if each.request != request]

    def clear(self) -> None:
        self._wanted, self._problem, self.ready = {}, None, []

    def jobs(self) -> list[Job]:
        return [
            Job(
                (self, name),
                partial(_make, *what),
                partial(self._take, name),
                partial(self._fail, name),
            )
            for name, what in self._wanted.items()
        ]

    def notices(self) -> list[Notice]:
        return [Notice("error", self._problem, is_reply=True)] if self._problem else []

    def _take(self, request: str, data: bytes) -> None:
        kind, _, _ = self._wanted.pop(request)
        self.ready = [*self.ready, File(request, *_NAMES_AND_TYPES[kind], data)]

    def _fail(self, request: str, error: BaseException) -> None:
        del self._wanted[request]
        if not isinstance(error, ImportError):  # which says how to install Pillow
            log.error("A file could not be made", exc_info=error)
        self._problem = f"The file could not be made: {error}"


def _make(kind: FileKind, game: Game, position: Position) -> Steps[bytes]:
    if kind == "gif":
        return (yield from gif_of(line_through(game.root)))
    return game.to_html().encode() if kind == "html" else bytes(position.to_png())
