"""A game as a moving picture, with the motion of `js/src/board/animate.ts`."""

import math
import numbers
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from ...rules import bits
from ...rules.game import GIF_SIZE, PAUSE_SECONDS
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Color, Move
from ...support.steps import Steps
from .figures import Point
from .gif import Gif
from .layout import checked_size
from .pieces import PITCH, centres_of
from .stage import PALETTE, Stage

if TYPE_CHECKING:
    from PIL.Image import Image


_LARGEST, _LONGEST_PAUSE = 1200, 60
_FRAME_MS, _START_MS, _END_MS = 40, 700, 3000
_TURN_FRAME_MS = 50  # these frames make up most of a file
_BEFORE_TILT_MS = 500  # to read the caption, and see where the discs were
_TURN_MS, _HANG_MS, _ONE_ROW_FALL_MS, _BOUNCE_MS = 680, 110, 125, 130

_Frames = Iterator[tuple["Image", int]]  # each with its milliseconds


class _Fall(NamedTuple):
    color: Color
    start: Point
    end: Point

    @property
    def root_of_rows(self) -> float:
        return math.sqrt((self.end[1] - self.start[1]) / PITCH)

    @property
    def milliseconds(self) -> float:
        return _ONE_ROW_FALL_MS * self.root_of_rows + _BOUNCE_MS

    def at(self, time: float) -> Point:
        (x, top), (_, floor), landing = self.start, self.end, self.milliseconds - _BOUNCE_MS
        if time < landing:
            return x, top + (floor - top) * (time / landing) ** 2
        bounce = min(1, (time - landing) / _BOUNCE_MS)
        return x, floor - 6 * self.root_of_rows * 4 * bounce * (1 - bounce)


def gif_of(
    history: History, size: int = GIF_SIZE, pause: float = PAUSE_SECONDS, ending: str = ""
) -> Steps[bytes]:
    """It yields after each frame. `ending` replaces the last position's own caption."""
    size = checked_size(size, _LARGEST)
    if isinstance(pause, bool) or not isinstance(pause, numbers.Real):
        raise TypeError(f"pause must be a number of seconds, not {type(pause).__name__}")
    if not 0 <= pause <= _LONGEST_PAUSE:
        raise ValueError(f"pause must be from 0 to {_LONGEST_PAUSE} seconds, not {pause}")
    stage = Stage(history.start.variant, size)
    gif = Gif(PALETTE)
    pause_ms, ending = max(_FRAME_MS, round(1000 * pause)), ending or history.position.caption()
    for frame, milliseconds in _frames(stage, history, pause_ms, ending):
        gif.add(frame, milliseconds)
        yield None
    return gif.file()


def _frames(stage: Stage, history: History, pause_ms: int, ending: str) -> _Frames:
    stage.write(history.start.caption() if history.moves else ending)
    yield stage.at_rest(history.start), _START_MS if history.moves else _END_MS
    for count, move in enumerate(history.moves, 1):
        before, after = history.positions[count - 1 : count + 1]
        stage.write(f"{after.ply}. {before.turn.label}: {move.label}")
        landed = () if move.is_tilt else centres_of(before.occupied ^ after.occupied)
        if move.is_tilt:
            yield from _tilt(stage, before, move)
        else:
            drop = _Fall(before.turn, stage.lane_above(landed[0]), landed[0])
            yield from _falling(stage, before, [drop])
        if count < len(history.moves):
            yield stage.at_rest(after, landed), pause_ms
        else:
            stage.write(ending)
            yield stage.at_rest(after, () if after.fours() else landed), _END_MS


def _tilt(stage: Stage, before: Position, way: Move) -> _Frames:
    yield stage.at_rest(before), _BEFORE_TILT_MS
    side = -1 if way is Move.LEFT else 1
    for time in range(80, _TURN_MS - 80, _TURN_FRAME_MS):  # the ends hardly move
        yield stage.turned(before, side * _eased(time / _TURN_MS) * math.pi / 2), _TURN_FRAME_MS
    falls = []
    for old, new in bits.tilt_falls(before.occupied, way):
        color = Color.CORAL if before.bitboard(Color.CORAL) >> old & 1 else Color.GOLD
        (x, y), end = *centres_of(1 << old), *centres_of(1 << new)
        falls.append(_Fall(color, (-side * y, side * x), end))
    yield from _falling(stage, Position(), falls, _FRAME_MS + _HANG_MS)


def _falling(
    stage: Stage, resting: Position, falls: list[_Fall], hang_ms: int = _FRAME_MS
) -> _Frames:
    for time in range(0, math.ceil(max(fall.milliseconds for fall in falls)), _FRAME_MS):
        moving = [(fall.color, fall.at(time)) for fall in falls]
        yield stage.in_motion(resting, moving), _FRAME_MS if time else hang_ms


def _eased(time: float) -> float:
    """CSS's cubic-bezier(.5, 0, .3, 1)."""

    def curve(first: float, second: float, t: float) -> float:
        return 3 * t * (1 - t) * (first * (1 - t) + second * t) + t**3

    return curve(
        0, 1, min((n / 500 for n in range(501)), key=lambda t: abs(curve(0.5, 0.3, t) - time))
    )
