"""Text as people type or save it, made ready for the readers."""

import codecs
import numbers
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..rules.errors import NotationError

MAX_TEXT_LENGTH = 1_000_000
MAX_COLLECTION_LENGTH = 20_000_000  # a file of many games
MOST_GAMES, MOST_LINES = 250_000, 500_000  # in such a file, as each costs memory, however short

_LESSON = re.compile(
    r"(?:[ \t]*+(?:(?:#|(?!step)\w++[ \t]*+=).*+)?\n)*+[ \t]*+"
    r"(?:\[\[ *+step *+\]\]|step *+= *+\[\s*+\{)"
)

# One character for one, so that an error still points at the right place.
_PLAIN_FORMS = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], ord("-")),
    # The last two make an emoji, or a keycap, of the character before them.
    **dict.fromkeys([0xA0, 0x200B, 0x3000, 0xFEFF, 0xFE0E, 0xFE0F, 0x20E3], ord(" ")),
    **dict.fromkeys([0xAB, 0xBB, *range(0x201C, 0x2020)], ord('"')),
    **dict.fromkeys(range(0x2018, 0x201C), ord("'")),
    0x3001: ord(","),
}


class Line(NamedTuple):
    number: int
    start: int  # its index in the whole text
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def each_line(text: str) -> Iterator[Line]:
    for number, found in enumerate(re.finditer("(?m)^.*", text), 1):
        yield Line(number, found.start(), found[0])


def lines_of(text: str) -> list[Line]:
    if len(text) > MAX_TEXT_LENGTH and text.count("\n") > MOST_LINES:
        raise NotationError(f"the text has more lines than the limit of {MOST_LINES:,}: split it")
    return [*each_line(text)]


def read_file(path: str | os.PathLike[str], limit: int = MAX_TEXT_LENGTH) -> bytes:
    """No more of it than `tidy` needs to refuse one that is too long."""
    with Path(path).expanduser().open("rb") as file:
        return file.read(limit + 1)


def decode(data: bytes) -> str:
    """Read UTF-8 or UTF-16, with or without a byte order mark."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in data[:64]:
        encoding = "utf-16-le" if data.index(b"\0") % 2 else "utf-16-be"
    else:
        encoding = "utf-8-sig"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise NotationError(f"byte {error.start + 1}: the text is not UTF-8 or UTF-16") from None


def tidy(text: str | bytes, limit: int = MAX_TEXT_LENGTH) -> str:
    """The text with one kind of line end, and no byte order mark."""
    if not isinstance(text, str | bytes):
        raise TypeError(f"expected text, not {type(text).__name__}{advise_quotes(text)}")
    if len(text) > limit:
        unit = "bytes" if isinstance(text, bytes) else "characters"
        raise NotationError(f"the text is longer than the limit of {limit:,} {unit}")
    if isinstance(text, bytes):
        text = decode(text)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def is_lesson(text: str) -> bool:
    """It has a step, with only settings and comments above."""
    return bool(_LESSON.match(text))


def refuse_a_lesson(text: str) -> None:
    if is_lesson(text):
        raise NotationError("this is a lesson, not a game: open it under Learn, or in t4.Tutorial")


def advise_quotes(value: object) -> str:
    """The end of an error about moves that were written as a number."""
    is_number = isinstance(value, numbers.Integral) and 0 < int(value) < 10**60
    return f': put them in quotes, as in "{value}"' if is_number and value is not True else ""


def plain(text: str) -> str:
    """The text with ASCII in place of full-width forms, typographic dashes and curly quotes."""
    return text.translate(_PLAIN_FORMS)


def place_of(text: str, index: int) -> str:
    line = text.count("\n", 0, index) + 1
    character = index - text.rfind("\n", 0, index)
    place = f"line {line}, character" if "\n" in text.rstrip() else "character"
    return f"{place} {character}"


def error_at(text: str, index: int, cause: str) -> NotationError:
    return NotationError(f"{place_of(text, index)}: {cause}")
