"""A whole board in one row of 42 or 49 values, as in the UCI data set."""

import re
from collections.abc import Sequence

from .. import cells, titles
from ..errors import NotationError
from ..terms import WIDTH
from ..text import Line
from .source import Reading, Source, located

SIZES = (42, 49)
_LONGEST_LINE = 2000
_SQUARE = re.compile(r"[a-g][1-7]")
_RESULTS = ("win", "loss", "draw")


def is_flat_board(symbols: Sequence[str]) -> bool:
    """No game of that length is played in only three columns."""
    kinds = set(symbols)
    return len(kinds) <= 3 and kinds <= cells.KNOWN and not kinds <= {"", "-", "_", "*", "#", "+"}


def recognise(source: Source) -> dict[Line, list[str]] | None:
    rows = {line: _values(line.text) for line in source.filled_lines}
    # One that is a value short, or has a slip in it, still gets this form's error.
    is_found = any(
        36 <= len(values) <= 52
        and (is_flat_board(values[1:19]) or is_flat_board(values[-20:-2]))
        and len(set(values)) <= 6
        for values in rows.values()
    )
    return rows if is_found else None


def _values(line: str) -> list[str]:
    if len(line) > _LONGEST_LINE or "/" in line or "|" in line:
        return []
    mark = max(",;\t", key=line.count)
    values = line.split(mark) if line.count(mark) > WIDTH else line.split()
    if len(values) <= 2 and values and len(values[0].strip("\"',;")) in SIZES:
        values = [*values[0].strip("\"',;"), *values[1:]]
    while len(values) > SIZES[0] and len(values) not in SIZES and not values[-1].strip():
        values.pop()
    return [cells.symbol_of(value) for value in values]


def read(source: Source, rows: dict[Line, list[str]]) -> list[Reading]:
    readings: list[Reading] = []
    header = None
    for line, values in rows.items():
        if len(set(values)) >= SIZES[0] and not (header or readings):
            header = values
        elif titles.is_prose(line.text) and (len(values) < 20 or _is_padded_title(values)):
            source.left_out.leave_out(line, is_above=not readings)
        else:
            with located(f"line {line.number}"):
                readings.append(_read_row(values, header))
    return readings


def _is_padded_title(values: list[str]) -> bool:
    filled = [value for value in values if value]
    return (
        len(filled) < 20
        and any(len(value) > 1 and value not in cells.KNOWN for value in filled)
        and not set(filled) & set("xo12")
    )


def _read_row(values: list[str], header: list[str] | None) -> Reading:
    if header and header[0] in ("", "id", "index", "game"):
        header, values = header[1:], values[1:]
    if len(values) > SIZES[0] and values[SIZES[0]] in _RESULTS:
        values = values[: SIZES[0] + 1]  # what follows the result is no space
    size = next((size for size in SIZES if len(values) - size in (0, 1)), None)
    if not size:
        raise NotationError(f"a board in one row has 42 or 49 values, not {len(values)}")
    board, label = values[:size], values[size:]
    names = header[:2] if header and all(map(_SQUARE.fullmatch, header[:size])) else None
    reading = read_flat(
        board, by_columns=names == ["a1", "a2"] if names else "b" in board and "x" in board
    )
    if label:
        reading.tags["Value"] = label[0]
        if not header and label[0] not in _RESULTS:
            reading.guesses.append("the last value was read as a result, and not as a space")
    return reading


def read_flat(
    symbols: Sequence[str], mover: str | None = None, by_columns: bool = False
) -> Reading:
    """Row by row from the top, or else column by column from the floor."""
    height = len(symbols) // WIDTH
    columns = [symbols[row::height] for row in reversed(range(height))]
    layouts = [columns, cells.in_rows(symbols)][:: 1 if by_columns else -1]
    try:
        return Reading.of_board(cells.read_cells(layouts[0], mover))
    except NotationError as error:
        try:
            reading = Reading.of_board(cells.read_cells(layouts[1], mover))
        except NotationError:
            raise error from None
    way = "row by row" if by_columns else "column by column, from the floor"
    reading.guesses.append(f"the values make a board only when read {way}")
    return reading
