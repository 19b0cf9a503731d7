"""Rings, arrows and labels, to draw on a board."""

import numbers
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from itertools import islice
from typing import Literal, get_args

from ...rules.terms import WIDTH, Color, Space, Variant
from ...support.pickling import stored

COLORS = {
    "green": "#3df0a8",
    "blue": "#7fe3ff",
    "red": "#ff4545",
    "orange": "#ff9f2e",
    "yellow": "#fff35c",
    "purple": "#c58cff",
    "pink": "#ff8fd0",
    "white": "#ffffff",
    "grey": "#aab2c5",
    "gray": "#aab2c5",
    "black": "#10131c",
    "coral": "#ff6f61",
    "gold": "#ffc93c",
}
RingStyle = Literal["solid", "dashed", "filled", "disc"]
MOST_MARKS = 1000

_HEX = re.compile(r"#([0-9a-f]{3}){1,2}")
_LONGEST_LABEL, _LONGEST_DESCRIPTION = 12, 200


@stored
@dataclass(frozen=True)
class Ring:
    """A ring round a space. With the `style` "disc" it is a small disc of coral or gold."""

    space: tuple[int, int]
    color: str = "green"
    style: RingStyle = "solid"
    _: KW_ONLY
    description: str = ""  # for screen readers, in place of the shape and the colour

    def __post_init__(self) -> None:
        _settle(self, space=_space(self.space))
        if self.style not in get_args(RingStyle):
            choices = ", ".join(get_args(RingStyle))
            raise ValueError(f"a ring's style must be one of {choices}, not {self.style!r:.40}")
        if self.style == "disc" and self.color not in [*Color]:
            raise ValueError(f"a disc must be coral or gold, not {self.color}")


@stored
@dataclass(frozen=True)
class Arrow:
    """An arrow from one space to another."""

    start: tuple[int, int]
    end: tuple[int, int]
    color: str = "green"
    _: KW_ONLY
    description: str = ""

    def __post_init__(self) -> None:
        _settle(self, start=_space(self.start), end=_space(self.end))
        if self.start == self.end:
            raise ValueError(f"an arrow needs two different spaces, but both are {(*self.end,)}")


@stored
@dataclass(frozen=True)
class Label:
    """Up to 12 characters on a space. The colour is the background's."""

    space: tuple[int, int]
    text: str
    color: str = "white"
    _: KW_ONLY
    description: str = ""

    def __post_init__(self) -> None:
        given = str(self.text) if isinstance(self.text, numbers.Real) else self.text
        _settle(self, space=_space(self.space), text=checked_text("a label", given, _LONGEST_LABEL))
        if not self.text.strip():
            raise ValueError("a label needs some text")


Mark = Ring | Arrow | Label


def spaces_of(mark: Mark) -> list[Space]:
    ends = [mark.start, mark.end] if isinstance(mark, Arrow) else [mark.space]
    return [Space(*each) for each in ends]


def hex_of(color: str) -> str:
    """As #rrggbb."""
    code = COLORS.get(color, color)
    return code if len(code) == len("#rrggbb") else "#" + "".join(2 * each for each in code[1:])


def checked_marks(marks: Iterable[Mark] | None, variant: Variant) -> list[Mark]:
    if marks is None:
        return []
    if isinstance(marks, str | bytes) or not isinstance(marks, Iterable):
        raise TypeError(f"marks must be a list of marks, not one {type(marks).__name__}")
    listed = list(islice(marks, MOST_MARKS + 1))
    if len(listed) > MOST_MARKS:
        raise ValueError(f"a board takes at most {MOST_MARKS:,} marks")
    for index, mark in enumerate(listed):
        if not isinstance(mark, Mark):
            kind = type(mark).__name__
            raise TypeError(f"marks[{index}] must be a Ring, an Arrow or a Label, not {kind}")
        if any(row > variant.height for _, row in spaces_of(mark)):
            raise ValueError(f"marks[{index}] is in row 7, but the classic board has 6 rows")
    return listed


def _settle(mark: Mark, **fields: object) -> None:
    """Check what every mark has, and keep each field in its plain form."""
    if not isinstance(mark.color, str):
        raise TypeError(f"a colour must be a str, not {type(mark.color).__name__}")
    color = str(mark.color).strip().lower()
    if color not in COLORS and not _HEX.fullmatch(color):
        choices = ", ".join(COLORS)
        raise ValueError(f"there is no colour {mark.color!r:.40}: use #rrggbb or one of {choices}")
    description = checked_text("a description", mark.description, _LONGEST_DESCRIPTION)
    vars(mark).update(fields, color=color, description=description)


def _space(given: object) -> Space:
    pair = (
        [*islice(given, 3)]
        if isinstance(given, Iterable) and not isinstance(given, str | bytes)
        else []
    )
    is_whole = all(isinstance(n, numbers.Integral) and not isinstance(n, bool) for n in pair)
    if len(pair) != 2 or not is_whole:
        raise TypeError(f"a space must be (column, row), two whole numbers, not {given!r:.40}")
    column, row = map(int, pair)
    if not (1 <= column <= WIDTH and 1 <= row <= Variant.TILT.height):
        raise ValueError(
            f"({column}, {row}) is off the board: columns and rows count from 1 to 7, "
            "from the bottom left"
        )
    return Space(column, row)


def checked_text(what: str, given: object, longest: int) -> str:
    if not isinstance(given, str):
        raise TypeError(f"{what} must be a str, not {type(given).__name__}")
    if len(given) > longest:
        raise ValueError(f"{what} may have at most {longest} characters, not {len(given)}")
    for letter in given:  # an SVG file could not hold these
        if unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff":
            raise ValueError(f"{what} cannot hold the character {letter!r}")
    return str(given)
