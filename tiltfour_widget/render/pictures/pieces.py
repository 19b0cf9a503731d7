"""The frame, the discs and the winning lines, as `js/src/board/` draws them.

A space is 100 units wide, and the origin is the middle of the 7x7 board, which a tilt turns about.
"""

from collections.abc import Iterable

from ...rules import bits
from ...rules.position import Position
from ...rules.terms import WIDTH, Color, Variant
from .figures import Box, Circle, Figure, Ink, Loop, Point, Polygon, Stamp
from .marks import COLORS

PITCH = 100
HOLE_RADIUS = 40
CORNER_RADIUS = 40
HALF = WIDTH * PITCH // 2 + 20  # of the frame's width
DEPTH = 9  # how far the back of the frame shows below its front

SURFACE, FRONT, BACK, RIM = "#f6f8fd", "#2a47a0", "#172a68", "#203983"
WHITE = COLORS["white"]
_EDGES = {Color.CORAL: "#d2423a", Color.GOLD: "#c78a06"}
_ORIGIN = (0, 0)
_STAR = (0, -25), (5, -5), (25, 0), (5, 5), (0, 25), (-5, 5), (-25, 0), (-5, -5)

# The top of the hole in the back shows through the hole in the front.
_HOLE = Circle(_ORIGIN, HOLE_RADIUS, Ink(BACK)), Circle((0, 2), 36.5, Ink(SURFACE))
_VEIL = Circle(_ORIGIN, HOLE_RADIUS - 2, Ink(SURFACE, opacity=0.45))


def centre_of(space: tuple[int, int]) -> Point:
    column, row = space
    return (column - 4) * PITCH, (4 - row) * PITCH


def centres_of(discs: int) -> tuple[Point, ...]:
    return tuple(map(centre_of, bits.spaces(discs)))


def frame(variant: Variant) -> Box:
    top = (WIDTH - variant.height) * PITCH - HALF
    return Box(-HALF, top, 2 * HALF, HALF - top, CORNER_RADIUS, Ink(FRONT))


def holes(position: Position) -> Stamp:
    return Stamp(_HOLE, centres_of(bits.BOARDS[position.variant] ^ position.occupied))


def disc(color: Color, scale: float = 1) -> tuple[Circle | Polygon, ...]:
    """Coral has a ring and Gold a star, so that colour is never the only difference."""

    def dot(radius: float, fill: str) -> Circle:
        return Circle(_ORIGIN, radius * scale, Ink(fill))

    plain = dot(39.5, _EDGES[color]), dot(34.5, COLORS[color])
    if color is Color.CORAL:
        return *plain, dot(20.5, "#ffe9e5"), dot(13.5, COLORS[color])
    star = tuple((x * scale, y * scale) for x, y in _STAR)
    return *plain, Polygon(star, Ink("#a86f00"), is_curved=True)


def discs(position: Position) -> list[Stamp]:
    return [Stamp(disc(color), centres_of(position.bitboard(color))) for color in Color]


def winning_lines(position: Position) -> Iterable[Figure]:
    """A glowing loop round each line, with all other discs dimmed."""
    lines = [(color, line) for color in Color for line in bits.lines(position.bitboard(color))]
    if not lines:
        return
    in_line = {space for _, line in lines for space in line}
    others = (space for space in bits.spaces(position.occupied) if space not in in_line)
    yield Stamp((_VEIL,), tuple(map(centre_of, others)))
    ends = [(color, centre_of(line[0]), centre_of(line[-1])) for color, line in lines]
    for color, start, end in ends:
        yield Loop(start, end, HOLE_RADIUS + 7, Ink(None, COLORS[color], 18, opacity=0.6))
    for _, start, end in ends:
        yield Loop(start, end, HOLE_RADIUS + 7, Ink(None, WHITE, 6))
