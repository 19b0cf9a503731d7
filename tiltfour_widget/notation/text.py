"""Text as people type or save it, made ready for the readers."""

import math
import numbers
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..rules.errors import NotationError, warn

MAX_TEXT_LENGTH = 1_000_000
MAX_COLLECTION_LENGTH = 20_000_000  # a file of many games
MOST_GAMES, MOST_LINES = 250_000, 500_000  # in such a file, as each costs memory, however short

_ENCODINGS = ["utf_16", "utf_8", "cp1252"]  # UTF-16 only after its byte order mark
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


def tidy(
    text: str | bytes, limit: int = MAX_TEXT_LENGTH, say: Callable[[list[str]], None] = warn
) -> str:
    """The text with one kind of line end, and no byte order mark. `say` is told of any guess."""
    if not isinstance(text, str | bytes):
        raise TypeError(f"expected text, not {type(text).__name__}{advise_quotes(text)}")
    check_length(text, limit)
    if isinstance(text, bytes):
        text = _decode(text, say)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def check_length(text: str | bytes, limit: int = MAX_TEXT_LENGTH) -> None:
    if len(text) > limit:
        unit = "bytes" if isinstance(text, bytes) else "characters"
        raise NotationError(f"the text is longer than the limit of {limit:,} {unit}")


def _decode(data: bytes, say: Callable[[list[str]], None]) -> str:
    from charset_normalizer import from_bytes

    # The library's threshold and ranking are made for prose: `best()` garbles some valid UTF-8.
    fits = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    first = min(fits, key=lambda fit: _ENCODINGS.index(fit.encoding), default=None)
    if first is None or "\0" in str(first):
        raise NotationError("the text is not UTF-8, Windows-1252, or UTF-16 with a byte order mark")
    if first.encoding == "cp1252":
        say(["the text is not UTF-8, so it was read as Windows-1252"])
    return str(first)


def refuse_a_lesson(text: str) -> None:
    """A lesson has a step, with only settings and comments above."""
    if _LESSON.match(text):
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
