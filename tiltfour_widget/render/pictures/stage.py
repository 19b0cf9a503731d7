"""The frames of a moving picture: a board with real holes, behind which discs fall."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from ...rules import bits
from ...rules.position import Position
from ...rules.terms import Color, Variant
from . import pieces
from .figures import Box, Circle, Ink, Point, Stamp, Text
from .pieces import BACK, CORNER_RADIUS, DEPTH, FRONT, HALF, HOLE_RADIUS, RIM, SURFACE, WHITE
from .raster import Painter

if TYPE_CHECKING:
    from PIL.Image import Image

_LANE, _MARGIN, _CAPTION_HEIGHT = 96, 30, 84
_INK = "#1b2340"
_RIM_RING = Circle((0, 0), HOLE_RADIUS, Ink(stroke=RIM, width=4))
_LAST_MOVE_RING = Circle((0, 0), HOLE_RADIUS + 3, Ink(stroke=WHITE, width=5))
_DISC_COLORS = {shape.paint.fill for side in Color for shape in pieces.disc(side)}
PALETTE = [SURFACE, FRONT, BACK, RIM, *sorted(filter(None, _DISC_COLORS)), WHITE, _INK]


class Stage:
    def __init__(self, variant: Variant, size: int) -> None:
        front = pieces.frame(variant)
        self._lane = front.top - _LANE / 2
        top, width = front.top - _LANE, 2 * (HALF + _MARGIN)
        view = Box(-width / 2, top, width, HALF + _CAPTION_HEIGHT - top, 0, Ink(SURFACE))
        self._painter = Painter(view, size)
        centres = pieces.centres_of(bits.BOARDS[variant])
        self._front = self._painter.paint(
            [Stamp((_RIM_RING,), centres)], self._pierced(front, centres)
        )
        back = front._replace(top=front.top + DEPTH, paint=Ink(BACK))
        self._back = self._pierced(back, tuple((x, y + DEPTH) for x, y in centres))
        self._blank = self._page = _filled(self._painter.pixels)
        self._behind = lru_cache(1)(self._all_behind)

    def lane_above(self, point: Point) -> Point:
        return point[0], self._lane

    def write(self, caption: str) -> None:
        """Under the board, in all frames from now on."""
        at = 0, HALF + _CAPTION_HEIGHT / 2 + 2
        text = Text(at, caption, 38, _INK, 2 * HALF, is_bold=True)
        self._page = self._painter.paint([text], self._blank)
        self._behind.cache_clear()

    def at_rest(self, position: Position, ringed: tuple[Point, ...] = ()) -> "Image":
        marks = [Stamp((_LAST_MOVE_RING,), ringed), *pieces.winning_lines(position)]
        return self._painter.paint(marks, self.in_motion(position, []))

    def in_motion(self, resting: Position, moving: Iterable[tuple[Color, Point]]) -> "Image":
        discs = [Stamp(pieces.disc(color), (point,)) for color, point in moving]
        image = self._painter.paint(discs, self._behind(resting))
        image.alpha_composite(self._front)
        return image

    def turned(self, position: Position, angle: float) -> "Image":
        """Clockwise, in radians. The back turns by itself, to keep the depth at the bottom."""
        rotor = self._painter.paint(pieces.discs(position))
        rotor.alpha_composite(self._front)
        image = self._page.copy()
        image.alpha_composite(self._rotated(self._back, angle, (0, DEPTH)))
        image.alpha_composite(self._rotated(rotor, angle, (0, 0)))
        return image

    def _all_behind(self, position: Position) -> "Image":
        image = self._page.copy()
        image.alpha_composite(self._back)
        return self._painter.paint(pieces.discs(position), image)

    def _pierced(self, side: Box, centres: tuple[Point, ...]) -> "Image":
        from PIL import ImageChops

        holes = self._painter.paint([Stamp((Circle((0, 0), HOLE_RADIUS, side.paint),), centres)])
        image = self._painter.paint([side])
        image.putalpha(ImageChops.subtract(image.getchannel("A"), holes.getchannel("A")))
        return image

    def _rotated(self, layer: "Image", angle: float, about: Point) -> "Image":
        from PIL import Image

        cos, sin = math.cos(angle), math.sin(angle)
        # Shrink just enough that the corners stay inside the board's own box.
        reach = ((HALF - CORNER_RADIUS) * (abs(cos) + abs(sin)) + CORNER_RADIUS) / HALF
        cos, sin, (x, y) = cos * reach, sin * reach, self._painter.pixel_at(about)
        source = cos, sin, x - cos * x - sin * y, -sin, cos, y + sin * x - cos * y
        return layer.transform(
            layer.size, Image.Transform.AFFINE, source, Image.Resampling.BILINEAR
        )


def _filled(pixels: tuple[int, int]) -> "Image":
    from PIL import Image

    return Image.new("RGBA", pixels, SURFACE)
