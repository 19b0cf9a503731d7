"""A looping GIF, written a frame at a time so that a long game needs no more memory."""

import math
import struct
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

_LEAST_DIFFERENCE = 26  # between a blend and any other colour; more shades would only add bytes


class Gif:
    """Each frame holds only what changed. `colors` stay exact, and edges get their blends."""

    def __init__(self, colors: Sequence[str]) -> None:
        from PIL.Image import new

        self._colors = _with_blends(tuple(colors))
        self._palette = new("P", (1, 1))
        self._palette.putpalette(self._colors)
        self._shown: Image | None = None
        self._parts: list[bytes] = []

    def add(self, frame: "Image", milliseconds: int) -> None:
        from PIL import GifImagePlugin, Image, ImageChops

        frame, clear = frame.convert("RGB"), len(self._colors) // 3
        if self._shown:
            change = ImageChops.difference(frame, self._shown)
            box = change.getbbox() or (0, 0, 1, 1)
        else:
            box = 0, 0, *frame.size
        patch = frame.crop(box).quantize(palette=self._palette, dither=Image.Dither.NONE)
        if self._shown:
            red, green, blue = change.crop(box).split()
            most = ImageChops.lighter(red, ImageChops.lighter(green, blue))
            patch.paste(clear, mask=most.point([255] + [0] * 255))
        else:
            self._parts.append(self._header(*frame.size))
        self._parts += GifImagePlugin.getdata(
            patch, box[:2], duration=milliseconds, transparency=clear, disposal=1
        )
        self._shown = frame

    def file(self) -> bytes:
        return b"".join([*self._parts, b";"])

    def _header(self, width: int, height: int) -> bytes:
        screen = struct.pack("<HHBBB", width, height, 0xF7, 0, 0)  # 256 colours follow
        loop_for_ever = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
        return b"GIF89a" + screen + self._colors.ljust(3 * 256, b"\0") + loop_for_ever


@cache
def _with_blends(colors: tuple[str, ...]) -> bytes:
    """At most 255 colours, as one index must mean "unchanged"."""
    found = [bytes.fromhex(color[1:]) for color in colors]
    for first, second in [*combinations(found, 2)]:
        for share in 0.5, 0.25, 0.75:
            blend = bytes(round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
            if all(math.dist(blend, each) >= _LEAST_DIFFERENCE for each in found):
                found.append(blend)
    return b"".join(found[:255])
