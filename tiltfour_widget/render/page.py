"""A game's replay as a web page, and as the output of a cell."""

from collections.abc import Mapping
from itertools import islice

from ..rules.game import VALUE_SECONDS
from ..rules.tree import Node, end_of_line, walk
from .embedding import Embedding
from .endings import last_caption
from .replay_script import ReplayScript, replay_script

_MOST_FRAMES_IN_A_CELL = 5000


def page_of(
    root: Node,
    tags: Mapping[str, str],
    *,
    values: bool = False,
    seconds: float | None = VALUE_SECONDS,
) -> str:
    """With `values` it searches for up to `seconds`, so do not hold a lock over that."""
    script = replay_script(root, tags, values, seconds)
    return _embedding(root, tags, script).page(script.title)


def cell_of(root: Node, tags: Mapping[str, str]) -> str:
    """A vast tree gets only the still picture, as nobody asked to wait for its frames."""
    if any(islice(walk(root), _MOST_FRAMES_IN_A_CELL, None)):
        return end_of_line(root).position._repr_mimebundle_()["text/html"]
    return _embedding(root, tags, replay_script(root, tags)).fragment()


def _embedding(root: Node, tags: Mapping[str, str], script: ReplayScript) -> Embedding:
    caption = f"{script.title}. {script.result}".strip()
    return Embedding(
        "game-page", script, end_of_line(root).position, caption, last_caption(root, tags)
    )
