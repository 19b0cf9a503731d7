"""A picture as pixels. Pillow is imported only once one is asked for."""

import math
import unicodedata
from collections.abc import Iterable
from io import BytesIO
from itertools import chain
from typing import TYPE_CHECKING

from ...notation.text import plain
from ...support.host import IN_BROWSER
from ...support.pickling import stored
from .figures import STAMP_REACH, Box, Figure, Illustration, Point, Stamp, Text, pixels_of
from .outlines import Shape, patches_of

if TYPE_CHECKING:
    from PIL.Image import Image

_FINE = 4  # Pillow does not smooth edges, so shapes are drawn this much larger and then reduced
_NO_PILLOW = (
    "PNG and GIF pictures need Pillow 10.1 or later, which is the extra `pictures`: "
    'run `pip install pillow --upgrade`, or `pip install ".[pictures]"` in a copy of the project'
)
_NO_PILLOW_IN_BROWSER = (
    "PNG and GIF pictures need Pillow. A self-contained site has none, so use an SVG picture or a "
    "web page there. On other sites, run `%pip install pillow`"
)


@stored
class Png(bytes):
    """A PNG file's bytes, which show as the picture when alone in a cell."""

    def _repr_png_(self) -> bytes:
        return bytes(self)

    def __repr__(self) -> str:
        return f"<PNG of {len(self):,} bytes>"


def require_pillow() -> None:
    try:
        import PIL
    except ImportError as error:
        raise ImportError(
            _NO_PILLOW_IN_BROWSER if IN_BROWSER else _NO_PILLOW, name="PIL"
        ) from error
    if tuple(map(int, PIL.__version__.split(".")[:2])) < (10, 1):
        raise ImportError(f"Pillow {PIL.__version__} is too old. {_NO_PILLOW}", name="PIL")


def png(picture: Illustration) -> Png:
    file = BytesIO()
    Painter(picture.view, picture.size).paint(picture.figures).save(file, "PNG")
    return Png(file.getvalue())


class Painter:
    """Makes RGBA images of one view, `size` pixels wide."""

    def __init__(self, view: Box, size: int) -> None:
        require_pillow()
        self.pixels = pixels_of(view, size)
        self._view, self._scale = view, size / view.width
        self._sprites: dict[object, Image] = {}

    def pixel_at(self, point: Point) -> Point:
        x, y = point
        return (x - self._view.left) * self._scale, (y - self._view.top) * self._scale

    def paint(self, figures: Iterable[Figure], over: "Image | None" = None) -> "Image":
        from PIL import Image

        image = over.copy() if over else Image.new("RGBA", self.pixels)
        for figure in figures:
            if isinstance(figure, Stamp):
                self._stamp(image, figure)
            elif isinstance(figure, Text):
                self._write(image, figure)
            else:
                _draw(image, figure, self.pixel_at((0, 0)), self._scale)
        return image

    def _stamp(self, image: "Image", stamp: Stamp) -> None:
        from PIL import Image

        reach = math.ceil(STAMP_REACH * self._scale) + 1
        for point in stamp.points:
            (x, part_x), (y, part_y) = (
                divmod(round(n * _FINE), _FINE) for n in self.pixel_at(point)
            )
            key = stamp.shapes, part_x, part_y
            if key not in self._sprites:
                self._sprites[key] = Image.new("RGBA", (2 * reach, 2 * reach))
                origin = reach + part_x / _FINE, reach + part_y / _FINE
                for shape in stamp.shapes:
                    _draw(self._sprites[key], shape, origin, self._scale)
            image.alpha_composite(self._sprites[key], (x - reach, y - reach))

    def _write(self, image: "Image", text: Text) -> None:
        from PIL import Image, ImageDraw, ImageFont

        letters, scale = _in_ascii(text.text), self._scale * _FINE
        font = ImageFont.load_default(max(1, text.size * scale))
        # The font has one weight, and is narrower and lighter than a system's.
        weight = round(text.size * scale * (0.035 if text.is_bold else 0.01))
        length = font.getlength(letters) + 2 * weight + _FINE
        height = math.ceil(text.size * self._scale) + 1
        x, y = self.pixel_at((text.centre[0], text.baseline))
        mask = Image.new("L", (math.ceil(length), 2 * height * _FINE))
        at = length / 2, (height + y % 1) * _FINE
        ImageDraw.Draw(mask).text(at, letters, 255, font, "ms", stroke_width=weight)
        width = math.ceil(min(length, text.room * scale) / _FINE)
        mask = mask.resize((width, 2 * height), Image.Resampling.BOX)
        _cover(image, mask, (round(x - width / 2), math.floor(y) - height), text.color)


def _in_ascii(text: str) -> str:
    """Pillow's own font has little else."""
    letters = unicodedata.normalize("NFKD", plain(text))
    kept = (each for each in letters if unicodedata.category(each) not in ("Mn", "Cf"))
    return "".join(kept).encode("ascii", "replace").decode()


def _draw(image: "Image", shape: Shape, origin: Point, scale: float) -> None:
    from PIL import Image, ImageDraw

    for color, patches in patches_of(shape):
        placed = [[(origin[0] + x * scale, origin[1] + y * scale) for x, y in p] for p in patches]
        across, down = zip(*chain(*placed), strict=True)
        left, top = math.floor(min(across)), math.floor(min(down))
        width, height = math.floor(max(across)) + 1 - left, math.floor(max(down)) + 1 - top
        mask = Image.new("L", (width * _FINE, height * _FINE))
        for patch in placed:
            fine = [((x - left) * _FINE, (y - top) * _FINE) for x, y in patch]
            ImageDraw.Draw(mask).polygon(fine, round(255 * shape.paint.opacity))
        _cover(image, mask.reduce(_FINE), (left, top), color)


def _cover(image: "Image", mask: "Image", corner: tuple[int, int], color: str) -> None:
    from PIL import Image

    layer = Image.new("RGBA", mask.size, color)
    layer.putalpha(mask)
    image.alpha_composite(layer, corner)
