"""Boards and games as data: JSON, printed lists and printed arrays."""

import re
from collections.abc import Iterable
from typing import Any

from ...rules.errors import NotationError
from ...rules.terms import WIDTH
from ..arrays import read_plane_lists
from ..common import cells, titles
from ..common.boards import Drawing, read_boards
from ..common.cells import is_heading
from ..common.source import Reading, Source, check_count, located
from ..text import Line, error_at
from . import objects
from .flat_boards import SIZES, is_flat_board, read_flat
from .literals import CALL, Value, grid_of, is_grid, read_value, words_in

_OPENS = re.compile(
    r"\s*+(?P<label>[^\[\](){}\"'\n]{1,60}?(?:\[\w{0,9}\]){0,2} ?[:=] {0,9})?(?=" + CALL + r"|"
    r"\[\s*+(?:[\[({\"'\]]|[-+]?[0-9.]|np\.|array\(|None|null|\S[ ,]\s*+\S(?![^\W\d]))|"
    r"\(\s*+\(?\s*+['\"]?-?\w['\"]?\s*+,|"
    r"\{\s*+(?:([\"'])[^\"'\n]{0,60}\2\s*+:|\w{1,30}\s*+:\s*+[\[{]|\{|-?[0-9]\s*+,)|"
    r"[\"'][^\n]{0,200}?\\n)"
)
_BOXES = re.compile(r"\[[^\[\]]{0,3}\] ?\[[^\[\]]{0,3}\] ?\[|(?:\[[\w:]{1,20}\] ?){5}")
_BETWEEN = re.compile(r"[ \t,;]*+")


def recognise(source: Source) -> bool:
    """Data opens the first line that is no title."""
    for line in source.filled_lines:
        if _OPENS.match(source.text, line.start) and not _BOXES.search(line.text[:100]):
            is_comment = line.text.lstrip().startswith("{") and re.search(r"\}\s*+[1-7]", line.text)
            return not is_comment
        if not titles.is_prose(line.text) or "{" in line.text:
            break
    return False


def read(source: Source, _: bool) -> list[Reading]:
    values = _values_in(source)
    rows = [value for _, value in values]
    if (
        len(rows) > 1
        and all(isinstance(row, list) and len(row) in (6, 7, 8) for row in rows)
        and is_grid(rows)
    ):
        return _read_grids(source, {"": rows})  # printed a row at a time
    if len(rows) == 1:
        return read_value_as_games(source, rows[0])
    return _read_items(source, rows, (f"line {line.number}" for line, _ in values))


def _values_in(source: Source) -> list[tuple[Line, Value]]:
    text, index = source.text, 0
    values: list[tuple[Line, Value]] = []
    for line in source.filled_lines:
        if line.start < index:
            continue
        if opening := _OPENS.match(text, line.start):
            source.left_out.leave_out(
                line._replace(text=re.sub(r"\[\w*\]", "", opening["label"] or ""))
            )
            value, index = read_value(text, opening.end())
            values.append((line, value))
            rest = _BETWEEN.match(text, index)
            if rest and text[rest.end() : rest.end() + 1].strip():
                raise error_at(text, rest.end(), "something follows the closing bracket")
        elif titles.is_prose(line.text):
            source.left_out.leave_out(line, is_above=not values)
        elif not is_heading(line.text):
            raise NotationError(f"line {line.number}: this is neither data nor a title")
    return values


def read_value_as_games(source: Source, value: Value) -> list[Reading]:
    if isinstance(value, str):
        return [source.read_part(value)]
    if isinstance(value, dict):
        return objects.read(source, value, read_value_as_games)
    if objects.are_steps(value):
        return objects.read(source, {"steps": value}, read_value_as_games)
    if objects.is_kaggle_state(value):
        return read_value_as_games(source, value[0])
    value = objects.moves_in(source, value) or value
    if is_grid(value):
        return _read_grids(source, {"": value})
    if board := _flat_board(value):
        return read_flat(source, {"": board})
    if (words := words_in(value)) is not None and (reading := _read_words(source, words)):
        return [reading]
    if _are_planes(value):
        rows, tilts, guesses = read_plane_lists(_as_numbers(value))
        reading = Reading.of_rows(rows, source.left_out.said.holders if tilts is None else tilts)
        reading.guesses[:0] = guesses
        return [reading]
    return _read_items(source, value, (f"item {number}" for number in range(1, len(value) + 1)))


def _read_items(source: Source, values: list[Value], places: Iterable[str]) -> list[Reading]:
    check_count(len(values))
    if values[1:]:
        source.left_out.forget_the_turn()
    items = dict(zip(places, values, strict=True))
    if all(isinstance(item, list) and is_grid(item) for item in values):
        return _read_grids(source, items)
    boards = {}
    for place, item in items.items():
        with located(place):
            if not (board := _flat_board(item)):
                break
        boards[place] = board
    else:
        return read_flat(source, boards)
    readings = []
    for place, item in items.items():
        with located(place):
            readings += read_value_as_games(source, item)
        check_count(len(readings))
    return readings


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


def _read_grids(source: Source, values: dict[str, Value]) -> list[Reading]:
    drawings = []
    for place, value in values.items():
        with located(place):
            drawings.append(Drawing(grid_of(value), place))
    return read_boards(drawings, source.left_out)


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
