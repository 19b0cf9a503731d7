"""The position that `tiltfour solve` is given, as text or in a file."""

import os
import re
from collections.abc import Sequence

from ..notation.common.scanner import Columns
from ..notation.common.source import Options, located
from ..notation.reader import as_one, as_several, read_path, read_text
from ..notation.text import MAX_COLLECTION_LENGTH
from ..rules.errors import warn
from ..rules.position import Position
from ..rules.terms import Variant

_PLAIN_MOVES = re.compile(r"[0-9LRlr-]*")
_FILE_NAME = re.compile(
    r"(?!https?:)[^\n?]*\w\.(?:t4|txt|csv|tsv|jsonl?|md|pgn|data)", re.IGNORECASE
)


def read_position(
    words: Sequence[str], variant: str | None, first_column: int, number: int | None
) -> Position:
    """`number` picks one of several games."""
    columns = Columns(first_column, "pass --first-column 0")
    options = Options(Variant(variant) if variant else None, columns=columns)
    text = " ".join(words)
    if _is_path(text):
        with located(text):
            readings = read_path(text, options, MAX_COLLECTION_LENGTH)
    else:
        readings = read_text(text, options)
    if number is None:
        reading = as_one(readings, "pick one with --game N")
    elif number <= len(several := as_several(readings)):
        reading = several[number - 1]
    else:
        raise ValueError(f"there is no game {number}: the last is {len(several)}")
    warn(reading.guesses)
    return reading.end


def _is_path(text: str) -> bool:
    """Moves stay moves, even if a file has that name."""
    if _PLAIN_MOVES.fullmatch(text):
        return False
    return os.path.exists(text) or bool(_FILE_NAME.fullmatch(text))  # noqa: PTH110 - never raises
