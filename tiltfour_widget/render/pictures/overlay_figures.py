"""How an overlay's shapes, shades and bars look."""

import math
from collections.abc import Iterable

from ...rules.terms import Color, Move
from .figures import Box, Circle, Figure, Ink, Point, Polygon, Stamp, Text, ems
from .marks import COLORS
from .overlay import Bar, MarkShape, Shade
from .pieces import FRONT, HALF, PITCH, WHITE, centre_of, disc

DROP_BARS_HEIGHT, TILT_BARS_HEIGHT = 150, 64

_DARK, _BAR = COLORS["black"], COLORS["green"]
_DASHES = 10


def shade(given: Shade) -> Box:
    x, y = centre_of(given.space)
    return Box(x - 47, y - 47, 94, 94, 16, Ink(given.color, opacity=0.85 * given.strength))


def shape(given: MarkShape) -> Iterable[Figure]:
    draw = {"disc": _small_disc, "arrow": _arrow, "label": _label}.get(given.kind, _ring)
    return draw(given)


def drop_bar(bar: Bar, floor: float) -> Iterable[Figure]:
    x, _ = centre_of((int(bar.move), 1))
    height = 4 + 92 * bar.share
    top = floor - 6 - height
    yield Box(x - 28, top, 56, height, min(6, height / 2), Ink(_BAR))
    yield fitted((x, top - 22), bar.text, 32, WHITE, PITCH - 6)


def tilt_bar(bar: Bar, top: float) -> Iterable[Figure]:
    """It grows from the middle, the way that the board would turn."""
    side, longest, y = -1 if bar.move is Move.LEFT else 1, 170, top + TILT_BARS_HEIGHT / 2
    for length, color in (longest, FRONT), (4 + (longest - 4) * bar.share, _BAR):
        left = min(6 * side, (6 + length) * side)
        yield Box(left, y - 16, length, 32, min(6, length / 2), Ink(color))
    words = f"{bar.move.name.capitalize()} {bar.text}"
    yield fitted((side * (HALF - 104), y), words, 32, WHITE, 164)


def fitted(centre: Point, text: str, size: float, color: str, room: float) -> Text:
    """Bold, and as much smaller than `size` as it must be."""
    size = min(size, room / (ems(text, is_bold=True) or 1))
    return Text(centre, text, size, color, room, is_bold=True)


def _ring(ring: MarkShape) -> Iterable[Figure]:
    centre, radius = centre_of(ring.spaces[0]), max(43 - 11 * ring.place, 7)
    dashes = _DASHES if ring.kind == "dashed" else 0
    if ring.kind == "filled":
        yield Circle(centre, radius, Ink(ring.color, opacity=0.25))
    yield Circle(centre, radius, Ink(stroke=_DARK, width=13), dashes, 0.75)
    yield Circle(centre, radius, Ink(stroke=ring.color, width=8), dashes, 0.58)


def _small_disc(mark: MarkShape) -> Iterable[Figure]:
    x, y = centre_of(mark.spaces[0])
    step = 76 / mark.count
    aside = step * (mark.place - (mark.count - 1) / 2)
    yield Stamp(disc(Color(mark.color), min(0.58, step / 80)), ((x + aside, y),))


def _arrow(arrow: MarkShape) -> Iterable[Figure]:
    (x, y), (end_x, end_y) = map(centre_of, arrow.spaces)
    length = math.hypot(end_x - x, end_y - y)
    cos, sin = (end_x - x) / length, (end_y - y) / length
    aside = 24 * (arrow.place - (arrow.count - 1) / 2)
    side = [(0, 7), (length - 40, 7), (length - 40, 23)]
    outline = [*side, (length, 0), *((along, -across) for along, across in reversed(side))]
    points = tuple(
        (x + along * cos - (across + aside) * sin, y + along * sin + (across + aside) * cos)
        for along, across in outline
    )
    yield Polygon(points, Ink(stroke=_DARK, width=6))
    yield Polygon(points, Ink(arrow.color))


def _label(label: MarkShape) -> Iterable[Figure]:
    x, y = centre_of(label.spaces[0])
    share = 96 / label.count
    x += share * (label.place - (label.count - 1) / 2)
    text = fitted((x, y), label.text, min(40, 0.7 * share), label.ink, 0.85 * share)
    height = 1.3 * text.size
    width = min(share, max(height, text.size * (ems(label.text, is_bold=True) + 0.5)))
    paint = Ink(label.color, _DARK, 2.5)
    yield Box(x - width / 2, y - height / 2, width, height, min(10, height / 2), paint)
    yield text
