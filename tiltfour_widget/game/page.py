"""A game's replay as a web page, and as the output of a cell."""

from collections.abc import Mapping

from ..rules.tree import Node, end_of_line
from .embedding import Embedding
from .replay_script import VALUE_SECONDS, ReplayScript, replay_script


def page_of(
    root: Node,
    tags: Mapping[str, str],
    *,
    values: bool = False,
    seconds: float | None = VALUE_SECONDS,
) -> str:
    """With `values` it searches for up to `seconds`, so do not hold a lock over that."""
    script = replay_script(root, tags, values, seconds)
    return _embedding(root, script).page(script.title)


def cell_of(root: Node, tags: Mapping[str, str]) -> str:
    return _embedding(root, replay_script(root, tags)).fragment()


def _embedding(root: Node, script: ReplayScript) -> Embedding:
    caption = f"{script.title}. {script.result}".strip()
    return Embedding("game-page", script, end_of_line(root).position, caption)
