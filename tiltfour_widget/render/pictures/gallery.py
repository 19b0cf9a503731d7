"""Several positions as a captioned row of still pictures."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

from ...notation.arguments import GameLike, VariantLike, as_positions, held_by, is_several
from ...notation.endings import last_caption
from ...rules.game import Game
from ...rules.position import Position
from ...support.pickling import stored
from .layout import checked_caption, checked_size
from .svg import html_image


@stored
@dataclass(frozen=True, repr=False)
class Gallery:
    """It shows when alone in a cell, and prints as diagrams."""

    entries: tuple[tuple[str, Position], ...]
    size: int

    def _repr_html_(self) -> str:
        # Only tags and styles that an untrusted notebook keeps.
        style = (
            f"display:inline-block;vertical-align:top;width:{self.size}px;max-width:100%;"
            "margin:0 12px 12px 0;text-align:center;overflow-wrap:break-word"
        )
        cells = (
            f'<div style="{style}">'
            f"{html_image(position.to_svg(self.size, caption=False), str(position))}"
            f"<div>{escape(caption)}</div></div>"
            for caption, position in self.entries
        )
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(cells)}</div>'

    def __repr__(self) -> str:
        diagrams = (f"{caption}\n{position.diagram()}" for caption, position in self.entries)
        return "\n\n".join(diagrams) or "No positions"


def gallery(
    positions: Iterable[GameLike] | Mapping[Any, GameLike],
    captions: Iterable[object] | None = None,
    *,
    size: int = 160,
    variant: VariantLike = None,
) -> Gallery:
    """A wrapping row of pictures, each `size` pixels wide.

    `positions` is a list, or maps captions to positions. Without captions, each
    picture has its position's own.
    """
    size = checked_size(size)
    if isinstance(positions, Mapping):
        if captions is not None:
            raise TypeError("pass captions or a dict whose keys are the captions, not both")
        captions, positions = positions.keys(), positions.values()
    given = [*map(held_by, positions)] if is_several(positions) else positions
    boards = as_positions(given, variant)
    if captions is None:
        captions = [
            last_caption(each.root, each.tags) if isinstance(each, Game) else board.caption()
            for each, board in zip(given, boards, strict=True)
        ]
    if isinstance(captions, str | bytes) or not isinstance(captions, Iterable):
        raise TypeError(f"captions must be a list, not one {type(captions).__name__}")
    texts = [checked_caption(str(each)) for each in captions]
    if len(texts) != len(boards):
        raise ValueError(
            f"there must be a caption for each position: {len(boards)}, not {len(texts)}"
        )
    return Gallery(tuple(zip(texts, boards, strict=True)), size)
