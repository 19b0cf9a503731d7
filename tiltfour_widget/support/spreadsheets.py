"""Rows as a CSV file that a spreadsheet opens rightly."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from .printing import printable

# Where a semicolon parts the columns, a formula could also begin after one.
_FORMULA = re.compile(r"(?:^|(?<=;))(?=\s*[-=+@])")
_RESHAPED = re.compile(r"0\d+|\d{12,}|\d+(?:[-/:.,eE]\d+)+")  # it would become a number or a date


def csv_file(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Without the byte order mark, Excel would not read it as UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([heading, *([*map(_cell, row)] for row in rows)])
    return text.getvalue().encode("utf-8-sig")


def spaced(moves: str) -> str:
    """As one word, moves would be taken for a number, and lose their last digits."""
    return " ".join(moves)


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 4)
    if not isinstance(value, str):
        return value
    return "'" * bool(_RESHAPED.fullmatch(value)) + _FORMULA.sub("'", printable(value))
