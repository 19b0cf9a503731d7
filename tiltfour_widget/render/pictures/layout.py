"""Where everything goes in a still picture, for SVG and PNG alike."""

import os
import textwrap
from collections.abc import Iterable

from ...rules.position import Position
from ...rules.terms import WIDTH
from ...support.arguments import whole_number
from . import overlay_figures, pieces
from .figures import Box, Figure, Illustration, Ink, Text, ems
from .marks import Mark, checked_marks, checked_text
from .overlay import checked_heat, checked_weights, overlay
from .pieces import BACK, CORNER_RADIUS, DEPTH, HALF, WHITE, centre_of

_SIZE, _SMALLEST, _LARGEST = 300, 32, 2400
_LONGEST_CAPTION = 200
_CAPTION_SIZE, _CAPTION_ROOM, _CAPTION_LEADING = 34, 690, 44
_NUMBERS_ROOM, _NUMBERS_COLOR = 46, "#c9d4f5"


def checked_size(size: object, largest: int = _LARGEST) -> int:
    return whole_number("size", size, _SMALLEST, largest)


def checked_caption(caption: str) -> str:
    return checked_text("a caption", " ".join(caption.split()), _LONGEST_CAPTION)


def still(
    position: Position,
    state: str,
    size: int | None,
    coordinates: bool,
    caption: bool | str,
    marks: Iterable[Mark] | None,
    heat: object,
    weights: object,
) -> Illustration:
    """From the arguments of `Position.to_svg`. `state` is the position's own caption."""
    if isinstance(size, str | os.PathLike):
        raise TypeError("the first argument is the size, not a path: write the result to a file")
    size = _SIZE if size is None else checked_size(size)
    if coordinates not in (True, False):
        raise TypeError(f"coordinates must be True or False, not {coordinates!r:.40}")
    if not isinstance(caption, bool | str):
        raise TypeError(f"caption must be True, False or a str, not {type(caption).__name__}")
    words = checked_caption(caption) if isinstance(caption, str) else state if caption else ""
    variant = position.variant
    extras = overlay(
        variant,
        checked_marks(marks, variant),
        checked_heat(heat, variant),
        checked_weights(weights, variant),
    )

    front = pieces.frame(variant)
    figures: list[Figure] = [front, pieces.holes(position)]
    figures += [overlay_figures.shade(each) for each in extras.shades if each.strength]
    figures += [*pieces.discs(position), *pieces.winning_lines(position)]
    figures += [figure for each in extras.shapes for figure in overlay_figures.shape(each)]

    # All else stands on the frame's back, so that it can be read on a light or a dark page.
    left, top, bottom = -HALF, front.top, HALF
    if coordinates:
        figures += _numbers(variant.height)
        left, bottom = left - _NUMBERS_ROOM, bottom + _NUMBERS_ROOM
    if drops := [bar for bar in extras.bars if not bar.move.is_tilt]:
        figures += [figure for bar in drops for figure in overlay_figures.drop_bar(bar, top)]
        top -= overlay_figures.DROP_BARS_HEIGHT
    if tilts := [bar for bar in extras.bars if bar.move.is_tilt]:
        figures += [figure for bar in tilts for figure in overlay_figures.tilt_bar(bar, bottom)]
        bottom += overlay_figures.TILT_BARS_HEIGHT
    for line in _wrapped(words):
        figures.append(Text((0, bottom + 29), line, _CAPTION_SIZE, WHITE, _CAPTION_ROOM))
        bottom += _CAPTION_LEADING
    bottom += 16 if words else DEPTH
    back = Box(left, top, HALF - left, bottom - top, CORNER_RADIUS, Ink(BACK))
    return Illustration(back, size, [back, *figures], words or state, extras.words)


def _numbers(height: int) -> list[Text]:
    beside = HALF + _NUMBERS_ROOM / 2
    places = [(n, (centre_of((n, 1))[0], beside + 2)) for n in range(1, WIDTH + 1)]
    places += [(n, (-beside, centre_of((1, n))[1])) for n in range(1, height + 1)]
    return [overlay_figures.fitted(at, str(n), 34, _NUMBERS_COLOR, 34) for n, at in places]


def _wrapped(words: str) -> list[str]:
    """In lines as long as will fit."""
    letters = len(words) or 1
    while True:
        lines = textwrap.wrap(words, letters)
        if all(ems(line) * _CAPTION_SIZE <= _CAPTION_ROOM for line in lines):
            return lines
        letters = max(map(len, lines)) - 1
