"""A picture as SVG, kept short because every widget's output holds one."""

import math
import zlib
from base64 import b64encode
from html import escape
from itertools import count

from .figures import (
    Box,
    Circle,
    Figure,
    Illustration,
    Ink,
    Loop,
    Point,
    Polygon,
    Stamp,
    Text,
    ems,
    pixels_of,
)
from .pieces import PITCH


def svg(picture: Illustration) -> str:
    view, (width, height) = picture.view, pixels_of(picture.view, picture.size)
    parts = [f"<title>{escape(picture.title)}</title>"]
    if picture.description:
        parts.append(f"<desc>{escape(picture.description)}</desc>")
    parts += map(_element, picture.figures)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{_numbers(view.left, view.top, view.width, view.height)}" role="img" '
        'fill="none" stroke-linejoin="round" font-family="system-ui,sans-serif" '
        f'text-anchor="middle">{"".join(parts)}</svg>'
    )


def html_image(drawing: str, description: str) -> str:
    """An `<img>`, which untrusted notebooks show although they skip raw SVG."""
    data = b64encode(drawing.encode()).decode()
    return f'<img alt="{escape(description)}" src="data:image/svg+xml;base64,{data}">'


def _element(figure: Figure) -> str:
    match figure:
        case Circle((x, y), radius, paint):
            place = _attributes(cx=x or None, cy=y or None, r=radius)
            return f"<circle{place}{_paint(paint)}{_dashes(figure)}/>"
        case Box(left, top, width, height, radius, paint):
            place = _attributes(x=left, y=top, width=width, height=height, rx=radius)
            return f"<rect{place}{_paint(paint)}/>"
        case Loop():
            return f'<path d="{_loop(figure)}"{_paint(figure.paint)}/>'
        case Polygon():
            (first, *rest), paint, is_curved = figure
            numbers = _numbers(*(each for point in (*rest, first) for each in point))
            outline = f"M{_numbers(*first)}{'Q' if is_curved else 'L'}{numbers}z"
            return f'<path d="{outline}"{_paint(paint)}/>'
        case Text():
            return _text(figure)
        case Stamp():
            return _stamp(figure) if figure.points else ""


def _stamp(stamp: Stamp) -> str:
    """An id follows from what it names, so pictures in one page can share only equal things.

    Markers and patterns would be shorter, but vanish if the first picture with their id is hidden.
    """
    dots = [each for each in stamp.shapes if isinstance(each, Circle) and not each.paint.stroke]
    if len(dots) == len(stamp.shapes):
        return _dots(dots, stamp.points)
    shapes = "".join(map(_element, stamp.shapes))
    name = _id(shapes)[:4]  # there are few kinds of disc, and many uses of each
    uses = (
        f'<use href="#{name}"{_attributes(x=x or None, y=y or None)}/>' for x, y in stamp.points
    )
    return f'<defs><g id="{name}">{shapes}</g></defs>{"".join(uses)}'


def _dots(dots: list[Circle], points: tuple[Point, ...]) -> str:
    """Filled circles as the round ends of dashes with no length, up each run of a column."""
    runs = []
    for x, y in points:
        if (x, y + PITCH) not in points:
            length = next(up for up in count(PITCH, PITCH) if (x, y - up) not in points)
            runs.append(f"M{_numbers(x, y)}v{PITCH - length - 1}")
    name = _id(outline := "".join(runs))
    uses = (
        f'<use href="#{name}"{_attributes(x=x or None, y=y or None)}'
        f"{_paint(Ink(None, paint.fill, 2 * radius, paint.opacity))}/>"
        for (x, y), radius, paint, *_ in dots
    )
    return (
        f'<defs><path id="{name}" d="{outline}" stroke-dasharray="0 {PITCH}" '
        f'stroke-linecap="round"/></defs>{"".join(uses)}'
    )


def _id(content: str) -> str:
    return f"t{zlib.crc32(content.encode()):x}"


def _loop(loop: Loop) -> str:
    (x, y), (end_x, end_y), radius, _ = loop
    along_x, along_y = end_x - x, end_y - y
    scale = radius / math.hypot(along_x, along_y)
    out_x, out_y = int(along_y * scale), int(-along_x * scale)
    return (
        f"M{_numbers(x + out_x, y + out_y)}l{_numbers(along_x, along_y)}"
        # A radius that is too small grows until the arc is half a circle.
        f"a{_numbers(1, 1, 0, 0, 1, -2 * out_x, -2 * out_y)}l{_numbers(-along_x, -along_y)}"
        f"a{_numbers(1, 1, 0, 0, 1, 2 * out_x, 2 * out_y)}"
    )


def _text(text: Text) -> str:
    is_tight = text.size * ems(text.text, text.is_bold) > 0.99 * text.room
    settings = _attributes(
        x=text.centre[0] or None,
        y=text.baseline,
        fill=text.color,
        font_size=text.size,
        font_weight="bold" if text.is_bold else None,
        textLength=text.room if is_tight else None,
        lengthAdjust="spacingAndGlyphs" if is_tight else None,
    )
    return f"<text{settings}>{escape(text.text)}</text>"


def _dashes(circle: Circle) -> str:
    if not circle.dashes:
        return ""
    step = math.tau * circle.radius / circle.dashes
    dash = step * circle.dash_share
    return _attributes(stroke_dasharray=_numbers(dash, step - dash), stroke_dashoffset=dash / 2)


def _paint(paint: Ink) -> str:
    return _attributes(
        fill=paint.fill,
        stroke=paint.stroke,
        stroke_width=paint.width or None,
        opacity=paint.opacity if paint.opacity < 1 else None,
    )


def _attributes(**given: str | float | None) -> str:
    return "".join(
        f' {name.replace("_", "-")}="{value if isinstance(value, str) else _numbers(value)}"'
        for name, value in given.items()
        if value is not None
    )


def _numbers(*numbers: float) -> str:
    return " ".join(f"{round(each, 2):zg}" for each in numbers)
