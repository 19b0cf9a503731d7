"""The files that the Share pane makes, on their way to the browser."""

import re
from functools import partial
from importlib.util import find_spec
from typing import Literal, NamedTuple

from ...engine.interface import Engine
from ...lessons.lesson import LessonError, lesson_of
from ...render.endings import last_caption
from ...render.pictures.animation import gif_of
from ...rules.game import Game
from ...rules.position import Position
from ...rules.terms import Color
from ...rules.tree import line_through
from ...support.data import Data
from ...support.host import IN_BROWSER
from ...support.steps import Steps
from ..context import Context
from ..jobs import Job
from ..notices import log
from ..protocol import Notice

FileKind = Literal["html", "gif", "png", "lesson"]

_TYPES = {"html": "text/html", "gif": "image/gif", "png": "image/png", "lesson": "application/toml"}
_LONGEST_NAME = 50  # in letters, each of up to 4 of the 255 bytes that file systems allow
_LESSON_IS_SOUND = Notice(
    "info", "The answers are checked. To try the lesson, use Open file under Learn."
)


class File(Data):
    request: str  # as the view that asked named it, so that no other view saves it
    name: str
    type: str
    base64: bytes


class _Order(NamedTuple):
    kind: FileKind
    game: Game
    position: Position
    learner: Color | None


class _Made(NamedTuple):
    name: str
    data: bytes
    advice: Notice | None = None


def has_raster() -> bool:
    """Outside a browser Pillow can always be had, and asking for a picture says how."""
    return not IN_BROWSER or find_spec("PIL") is not None


class Downloads:
    """A file is in the snapshot until its view has saved it, so that a lost push loses nothing."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._wanted: dict[str, _Order] = {}
        self.ready: list[File] = []

    @property
    def making(self) -> list[FileKind]:
        return [each.kind for each in self._wanted.values()]

    def ask(
        self, request: str, kind: FileKind, game: Game, position: Position, learner: Color | None
    ) -> None:
        self._wanted[request] = _Order(kind, game.copy(), position, learner)

    def forget(self, request: str) -> None:
        self.ready = [each for each in self.ready if each.request != request]

    def clear(self) -> None:
        self._wanted, self.ready = {}, []

    def jobs(self) -> list[Job]:
        return [
            Job(
                (self, name),
                partial(_make, order, self._context.engine),
                partial(self._take, name),
                partial(self._fail, name),
            )
            for name, order in self._wanted.items()
        ]

    def _take(self, request: str, made: _Made) -> None:
        kind = self._wanted.pop(request).kind
        self.ready = [*self.ready, File(request, made.name, _TYPES[kind], made.data)]
        if made.advice:
            self._context.replies.append(made.advice)

    def _fail(self, request: str, error: BaseException) -> None:
        del self._wanted[request]
        # These two say what to do: install Pillow, or change the game.
        if not isinstance(error, ImportError | LessonError):
            log.error("A file could not be made", exc_info=error)
        self._context.replies.append(Notice("error", f"The file could not be made: {error}"))


def _make(order: _Order, engine: Engine) -> Steps[_Made]:
    match order.kind:
        case "html":
            return _Made("game.html", order.game.to_html().encode())
        case "gif":
            root, tags = order.game.root, order.game.tags
            gif = yield from gif_of(line_through(root), ending=last_caption(root, tags))
            return _Made("game.gif", gif)
        case "png":
            return _Made("position.png", bytes(order.position.to_png()))
        case "lesson":
            lesson, warning = yield from lesson_of(order.game, order.learner, None, engine)
            words = "-".join(re.findall(r"\w+", lesson.title.lower()))[:_LONGEST_NAME]
            advice = Notice("warning", warning) if warning else _LESSON_IS_SOUND
            return _Made(f"{words.strip('-') or 'lesson'}.toml", lesson.source.encode(), advice)
