"""The files that the Share pane makes."""

import re
from importlib.util import find_spec
from typing import Literal

from ...engine.engine import Engine
from ...lessons.lesson import lesson_of
from ...notation.endings import last_caption
from ...render.pictures.animation import gif_of
from ...rules.game import Game
from ...rules.position import Position
from ...rules.terms import Color
from ...rules.tree import line_through
from ...support.host import IN_BROWSER
from ...support.steps import Steps
from ..downloads import Download
from ..protocol import Notice

FileKind = Literal["html", "gif", "png", "lesson"]

_LONGEST_NAME = 50  # in letters, each of up to 4 of the 255 bytes that file systems allow
_LESSON_IS_SOUND = Notice(
    "info", "The answers are checked. To try the lesson, use Open file under Learn."
)


def has_raster() -> bool:
    """Outside a browser Pillow can always be had, and asking for a picture says how."""
    return not IN_BROWSER or find_spec("PIL") is not None


def make_file(
    kind: FileKind, game: Game, position: Position, learner: Color | None, engine: Engine
) -> Steps[Download]:
    match kind:
        case "html":
            return Download({"game.html": game.to_html().encode()})
        case "gif":
            ending = last_caption(game.root, game.tags)
            gif = yield from gif_of(line_through(game.root), ending=ending)
            return Download({"game.gif": gif})
        case "png":
            return Download({"position.png": bytes(position.to_png())})
        case "lesson":
            lesson, warning = yield from lesson_of(game, learner, None, engine)
            words = "-".join(re.findall(r"\w+", lesson.title.lower()))[:_LONGEST_NAME]
            advice = Notice("warning", warning) if warning else _LESSON_IS_SOUND
            name = f"{words.strip('-') or 'lesson'}.toml"
            return Download({name: lesson.source.encode()}, advice)
