"""The lists within data that hold a board or moves, and no further text or object."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ...rules.errors import NotationError
from ...rules.terms import WIDTH
from ..arrays import read_plane_lists
from ..common import cells
from ..common.boards import Drawing, read_boards
from ..common.literals import Value
from ..common.source import Reading, Source, located
from .flat_boards import SIZES, is_flat_board, read_flat


def read_one(source: Source, value: list[Value]) -> list[Reading]:
    """A board, moves or an observation's planes. Nothing if the items may be whole games."""
    if boards := read_as_boards(source, {"": value}):
        return boards
    if (words := words_in(value)) is not None and (reading := _read_words(source, words)):
        return [reading]
    if not _are_planes(value):
        return []
    rows, tilts, guesses, _ = read_plane_lists(_as_numbers(value))
    reading = Reading.of_rows(rows, source.left_out.said.holders if tilts is None else tilts)
    reading.guesses[:0] = guesses
    return [reading]


def read_as_boards(source: Source, values: Mapping[str, Value]) -> list[Reading]:
    """`values` are by their places. Nothing unless all are boards by rows, or all are flat."""
    if all(isinstance(each, list) and is_grid(each) for each in values.values()):
        drawings = []
        for place, value in values.items():
            with located(place):
                drawings.append(Drawing(grid_of(value), place))
        return read_boards(drawings, source.left_out)
    boards = {}
    for place, value in values.items():
        with located(place):
            if not (board := _flat_board(value)):
                return []
        boards[place] = board
    return read_flat(source, boards)


def words_in(value: Value) -> list[str] | None:
    if not isinstance(value, list):
        return None
    words = [item for item in value if isinstance(item, str)]
    return words if len(words) == len(value) else None


def is_grid(value: Sequence[Value]) -> bool:
    """Rows of few symbols, whether or not they make a board."""
    rows = [_cells(row) for row in value]
    if len(rows) < 4 or len(rows) > 9 or any(row is None or len(row) > 9 for row in rows):
        return False
    symbols = [cell for row in rows for cell in row or ()]
    are_lists = all(isinstance(row, list) for row in value)
    has_rows = (len(rows) == WIDTH and are_lists) or all(len(row or ()) > 4 for row in rows)
    return has_rows and len(set(symbols)) <= 4 and not set(symbols) & set("3456789")


def _cells(row: Value) -> list[str] | None:
    words = cells.row_in(row).cells if isinstance(row, str) else words_in(row)
    return None if words is None else [cells.symbol_of(word) for word in words]


def grid_of(value: Value) -> cells.Grid:
    """The rows of a board that is given flat, or by rows."""
    if (words := words_in(value)) is not None and len(words) in SIZES:
        return cells.in_rows([cells.symbol_of(word) for word in words])
    if not isinstance(value, list) or not is_grid(value):
        raise NotationError("a board is 6 or 7 rows of 7 spaces, or those 42 or 49 in one list")
    rows = [_cells(row) or [] for row in value]
    for number, row in enumerate(rows, 1):
        if len(row) != WIDTH:
            raise NotationError(f"row {number} has {len(row)} spaces, not {WIDTH}")
    return rows


def _flat_board(value: Value) -> list[str] | None:
    symbols = [*map(cells.symbol_of, words_in(value) or ())]
    if len(symbols) <= 3 * WIDTH or not is_flat_board(symbols[: 2 * WIDTH]) or len({*symbols}) > 4:
        return None
    if len(symbols) not in SIZES:
        raise NotationError(f"a board has 42 or 49 spaces, not {len(symbols)}")
    return symbols


def _read_words(source: Source, words: list[str]) -> Reading | None:
    """A move in each item. None if the items are whole games."""
    symbols = [cells.symbol_of(word) for word in words]
    is_move = [bool(re.fullmatch(r"\w|[a-g][0-9]|left|right", each)) for each in symbols]
    if all(is_move):
        return source.read_part(" ".join(symbols))
    if sum(is_move) > 1 or any(re.fullmatch(r"-?[0-9]{1,2}|\W*", each) for each in symbols):
        raise NotationError(f"{words[is_move.index(False)]!r:.30} in the list is not a move")
    return None


def _are_planes(value: list[Value]) -> bool:
    innermost = [words_in(cell) for row in value if isinstance(row, list) for cell in row]
    are_rows = all(isinstance(row, list) for row in value)
    if not (innermost and are_rows) or len(value) > WIDTH or None in innermost:
        return False
    return all(
        cells.symbol_of(word) in ("0", "1", "2", "-1")
        for words in innermost
        for word in words or ()
    )


def _as_numbers(value: Value) -> Any:
    return int(cells.symbol_of(value)) if isinstance(value, str) else [*map(_as_numbers, value)]
