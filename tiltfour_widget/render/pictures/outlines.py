"""Shapes as plain polygons, for what can fill nothing else."""

import math
from collections.abc import Iterator
from itertools import pairwise

from .figures import Box, Circle, Loop, Point, Polygon

Shape = Circle | Box | Loop | Polygon


def patches_of(shape: Shape) -> Iterator[tuple[str, list[list[Point]]]]:
    """The fill and then the stroke: a colour, and the polygons that it covers."""
    if shape.paint.fill:
        yield shape.paint.fill, [_outline(shape)]
    if shape.paint.stroke:
        yield shape.paint.stroke, _stroke(shape)


def _stroke(shape: Shape) -> list[list[Point]]:
    half = shape.paint.width / 2
    if isinstance(shape, Polygon):
        sides = pairwise([*shape.points, shape.points[0]])
        return [_outline(Loop(start, end, half, shape.paint)) for start, end in sides]
    if isinstance(shape, Circle) and shape.dashes:
        step, (centre, radius) = math.tau / shape.dashes, shape[:2]
        turn = step * shape.dash_share
        starts = (index * step - turn / 2 for index in range(shape.dashes))
        return [
            _arc(centre, radius + half, start, turn)
            + _arc(centre, radius - half, start, turn)[::-1]
            for start in starts
        ]
    outer, inner = _outline(shape, half), _outline(shape, -half)
    return [[*outer, outer[0], inner[0], *reversed(inner)]]


def _outline(shape: Shape, grown: float = 0) -> list[Point]:
    if isinstance(shape, Polygon):
        return _curves(shape.points) if shape.is_curved else [*shape.points]
    radius = max(0, shape.radius + grown)
    if isinstance(shape, Circle):
        return _arc(shape.centre, radius, 0, math.tau)
    if isinstance(shape, Loop):
        (x, y), (end_x, end_y) = shape.start, shape.end
        side = math.atan2(end_y - y, end_x - x) + math.pi / 2
        return _arc(shape.start, radius, side, math.pi) + _arc(
            shape.end, radius, side + math.pi, math.pi
        )
    left, top = shape.left + shape.radius, shape.top + shape.radius
    right, bottom = left + shape.width - 2 * shape.radius, top + shape.height - 2 * shape.radius
    corners = enumerate([(right, bottom), (left, bottom), (left, top), (right, top)])
    return [
        at for n, corner in corners for at in _arc(corner, radius, n * math.pi / 2, math.pi / 2)
    ]


def _arc(centre: Point, radius: float, start: float, turn: float) -> list[Point]:
    steps = math.ceil(turn * 10)
    angles = (start + turn * step / steps for step in range(steps + 1))
    return [(centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in angles]


def _curves(points: tuple[Point, ...]) -> list[Point]:
    ends, controls = [*points[::2], points[0]], points[1::2]
    blends = [((1 - t) ** 2, 2 * t * (1 - t), t**2) for t in (step / 12 for step in range(12))]
    return [
        (a * start[0] + b * control[0] + c * end[0], a * start[1] + b * control[1] + c * end[1])
        for (start, end), control in zip(pairwise(ends), controls, strict=True)
        for a, b, c in blends
    ]
