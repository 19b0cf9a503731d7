"""A whole board in one row of 42 or 49 values, as in the UCI data set."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice

from ...rules.errors import NotationError
from ...rules.terms import WIDTH
from ..common import cells, titles
from ..common.boards import SAMPLE, Drawing, count_standing, read_boards
from ..common.source import Reading, Source, located
from ..text import Line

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
    if len(line) > _LONGEST_LINE or line.count("/") > 2 or "|" in line:
        return []
    mark = max(",;\t", key=line.count)
    values = line.split(mark) if line.count(mark) > WIDTH else line.split()
    if len(values) <= 2 and values and len(values[0].strip("\"',;")) in SIZES:
        values = [*values[0].strip("\"',;"), *values[1:]]
    while len(values) > SIZES[0] and len(values) not in SIZES and not values[-1].strip():
        values.pop()
    return [cells.symbol_of(value) for value in values]


def read(source: Source, rows: dict[Line, list[str]]) -> list[Reading]:
    boards: dict[str, list[str]] = {}
    labels, header = [], None
    for line, values in rows.items():
        if len(set(values)) >= SIZES[0] and not (header or boards):
            header = values
        elif titles.is_prose(line.text) and (len(values) < 20 or _is_padded_title(values)):
            source.left_out.leave_out(line, is_above=not boards)
        else:
            with located(place := f"line {line.number}"):
                boards[place], label = _split_row(values, header)
            labels.append(label)
    names = [name for name in header or () if _SQUARE.fullmatch(name)]
    if len(names) in SIZES:
        by_columns = names[:2] == ["a1", "a2"]
    else:  # as the UCI set has it
        by_columns = any("b" in board and "x" in board for board in boards.values())
    readings = read_flat(source, boards, by_columns)
    for reading, label in zip(readings, labels, strict=True):
        if label is not None:
            reading.tags["Value"] = label
            if not header and label not in _RESULTS:
                reading.guesses.append("the last value was read as a result, and not as a space")
    return readings


def _is_padded_title(values: list[str]) -> bool:
    filled = [value for value in values if value]
    return (
        len(filled) < 20
        and any(len(value) > 1 and value not in cells.KNOWN for value in filled)
        and not set(filled) & set("xo12")
    )


def _split_row(values: list[str], header: list[str] | None) -> tuple[list[str], str | None]:
    """The board, and the value after it."""
    if header and header[0] in ("", "id", "index", "game"):
        values = values[1:]
    if len(values) > SIZES[0] and values[SIZES[0]] in _RESULTS:
        values = values[: SIZES[0] + 1]  # what follows the result is no space
    size = next((size for size in SIZES if len(values) - size in (0, 1)), None)
    if not size:
        raise NotationError(f"a board in one row has 42 or 49 values, not {len(values)}")
    return values[:size], next(iter(values[size:]), None)


def read_flat(
    source: Source, boards: Mapping[str, Sequence[str]], by_columns: bool = False
) -> list[Reading]:
    """`boards` are by their places. All have one layout: the one in which the most stand."""
    usual, other = (_in_columns, cells.in_rows)[:: 1 if by_columns else -1]
    sample = [*islice(boards.values(), SAMPLE)]
    standing = count_standing([*map(usual, sample)])
    if standing < len(sample) and count_standing([*map(other, sample)]) > standing:
        usual, way = other, "row by row" if by_columns else "column by column, from the floor"
        source.left_out.guesses.append(f"the values make a board only when read {way}")
    drawings = [Drawing(usual(symbols), place) for place, symbols in boards.items()]
    return read_boards(drawings, source.left_out)


def _in_columns(symbols: Sequence[str]) -> list[Sequence[str]]:
    height = len(symbols) // WIDTH
    return [symbols[row::height] for row in reversed(range(height))]
