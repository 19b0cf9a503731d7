"""What a picture is made of, whatever its format. y points down, and colours are #rrggbb."""

import unicodedata
from typing import NamedTuple

Point = tuple[float, float]

STAMP_REACH = 50


class Ink(NamedTuple):
    """The stroke is centred on the outline, and lies over the fill."""

    fill: str | None = None
    stroke: str | None = None
    width: float = 0
    opacity: float = 1  # for a fill or a stroke, but not both


class Circle(NamedTuple):
    centre: Point
    radius: float
    paint: Ink
    dashes: int = 0  # how many, if the stroke is broken
    dash_share: float = 0.5  # of the way from one dash to the next


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    radius: float
    paint: Ink


class Loop(NamedTuple):
    """All that is within `radius` of the line from `start` to `end`."""

    start: Point
    end: Point
    radius: float
    paint: Ink


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    paint: Ink
    is_curved: bool = False  # then every second point is a quadratic curve's control point


class Text(NamedTuple):
    """One line. It is squeezed to `room` if the font would make it wider."""

    centre: Point
    text: str
    size: float
    color: str
    room: float
    is_bold: bool = False

    @property
    def baseline(self) -> float:
        return self.centre[1] + 0.36 * self.size


class Stamp(NamedTuple):
    """Shapes within `STAMP_REACH` of the origin, repeated at each point."""

    shapes: tuple[Circle | Polygon, ...]
    points: tuple[Point, ...]


Figure = Circle | Box | Loop | Polygon | Text | Stamp


class Illustration(NamedTuple):
    view: Box  # the part of the plane on show
    size: int  # the width in pixels
    figures: list[Figure]  # from the back to the front
    title: str
    description: str


def pixels_of(view: Box, size: int) -> tuple[int, int]:
    return size, round(size * view.height / view.width)


def ems(text: str, is_bold: bool = False) -> float:
    """About the width of a text in a wide font, as the viewer's own cannot be measured."""

    def width(letter: str) -> float:
        if unicodedata.combining(letter):
            return 0
        if letter in "MWmw@%" or unicodedata.east_asian_width(letter) in "WF":
            return 1
        return 0.34 if letter in " .,:;!|'-()Ifijlrt" else 0.72 if letter.isupper() else 0.63

    return sum(map(width, text)) * (1.12 if is_bold else 1)
