"""The files that the Share pane makes, on their way to the browser."""

import re
from functools import partial
from importlib.util import find_spec
from typing import Literal

from ...game.animation import gif_of
from ...game.game import Game
from ...lessons.lesson import Lesson, LessonError
from ...rules.position import Position
from ...rules.terms import Color
from ...rules.tree import line_through
from ...support.data import Data
from ...support.host import IN_BROWSER
from ...support.steps import Steps
from ..jobs import Job
from ..notices import log
from ..protocol import Notice

FileKind = Literal["html", "gif", "png", "lesson"]

_TYPES = {"html": "text/html", "gif": "image/gif", "png": "image/png", "lesson": "application/toml"}
_LONGEST_NAME = 50  # in letters, each of up to 4 of the 255 bytes that file systems allow


class File(Data):
    request: str  # as the view that asked named it, so that no other view saves it
    name: str
    type: str
    base64: bytes


def has_raster() -> bool:
    """Outside a browser Pillow can always be had, and asking for a picture says how."""
    return not IN_BROWSER or find_spec("PIL") is not None


class Downloads:
    """A file is in the snapshot until its view has saved it, so that a lost push loses nothing."""

    def __init__(self, replies: list[Notice]) -> None:
        self._replies = replies
        self._wanted: dict[str, tuple[FileKind, Game, Position, Color | None]] = {}
        self._advice: dict[str, Notice | None] = {}  # what to say once each file is made
        self.ready: list[File] = []

    @property
    def making(self) -> list[FileKind]:
        return [kind for kind, *_ in self._wanted.values()]

    def ask(
        self,
        request: str,
        kind: FileKind,
        game: Game,
        position: Position,
        learner: Color | None,
        advice: Notice | None,
    ) -> None:
        self._wanted[request] = kind, game.copy(), position, learner
        self._advice[request] = advice

    def forget(self, request: str) -> None:
        self.ready = [each for each in self.ready if each.request != request]

    def clear(self) -> None:
        self._wanted, self._advice, self.ready = {}, {}, []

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

    def _take(self, request: str, made: tuple[str, bytes]) -> None:
        (kind, *_), (name, data) = self._wanted.pop(request), made
        self._replies += filter(None, [self._advice.pop(request)])
        self.ready = [*self.ready, File(request, name, _TYPES[kind], data)]

    def _fail(self, request: str, error: BaseException) -> None:
        del self._wanted[request], self._advice[request]
        # These two say what to do: install Pillow, or change the game.
        if not isinstance(error, ImportError | LessonError):
            log.error("A file could not be made", exc_info=error)
        self._replies.append(Notice("error", f"The file could not be made: {error}"))


def _make(
    kind: FileKind, game: Game, position: Position, learner: Color | None
) -> Steps[tuple[str, bytes]]:
    """The file's name and content."""
    match kind:
        case "html":
            return "game.html", game.to_html().encode()
        case "gif":
            return "game.gif", (yield from gif_of(line_through(game.root)))
        case "png":
            return "position.png", bytes(position.to_png())
        case "lesson":
            lesson = Lesson.from_game(game, color=learner)
            words = "-".join(re.findall(r"\w+", lesson.title.lower()))[:_LONGEST_NAME]
            return f"{words.strip('-') or 'lesson'}.toml", lesson.source.encode()
