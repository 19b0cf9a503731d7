"""Recognises a table by its header, and knows what its columns hold."""

import csv
import re
from itertools import islice
from typing import NamedTuple

from ...rules.errors import NotationError
from ...rules.terms import Variant
from ..common import titles
from ..common.grid_lines import is_frame, row_in
from ..common.source import Source
from ..text import Line

GAME_COLUMNS = ("moves", "move list", "sequence", "history", "position", "pos", "board")
# The first five can be nothing else. "Move" may also count the rows.
MOVE_COLUMNS = ("column", "col", "square", "drop", "action", "move", "played", "moves")
PLY_COLUMNS = ("ply", "move number", "move no", "turn", "step")
NUMBER_COLUMNS = (*PLY_COLUMNS, "move", "no", "number", "n", "round", "#", "")
GAME_IDS = ("game", "game id", "game no", "episode", "match")
PLAYER_COLUMNS = ("player", "color", "colour", "side", "who")
_SIDES = [("coral", "gold"), ("red", "yellow"), ("x", "o"), ("white", "black"), ("first", "second")]
_SIDES += [("player 1", "player 2"), ("player1", "player2"), ("p1", "p2")]
KNOWN_COLUMNS = {*GAME_COLUMNS, *MOVE_COLUMNS, *NUMBER_COLUMNS, *GAME_IDS, *PLAYER_COLUMNS}
KNOWN_COLUMNS |= {"id", "score", *(name for pair in _SIDES for name in pair)}
_NOT_PLAYERS = {"time", "seconds", "row", "value", "eval", "comment", "note", "choice", "result"}
_TITLE_LINES = 50

Cells = list[str]
Rows = list[tuple[Line, Cells]]


class HeadedTable(NamedTuple):
    header: Line
    mark: str
    names: list[str]

    def column(self, wanted: tuple[str, ...], besides: int | None = None) -> int | None:
        found = (self.names.index(name) for name in wanted if name in self.names)
        return next((index for index in found if index != besides), None)

    @property
    def sides(self) -> list[int] | None:
        """The players' columns on a score sheet."""
        for pair in _SIDES:
            if set(pair) <= set(self.names):
                return sorted(self.names.index(name) for name in pair)
        has_two_more = len(self.names) == 3 and self.names[0] in NUMBER_COLUMNS
        is_plain = not {*self.names[1:]} & {*GAME_COLUMNS, *MOVE_COLUMNS, "game"}
        return [1, 2] if has_two_more and is_plain else None

    @property
    def doubt_about_sides(self) -> str | None:
        first, second = (self.names[column] for column in self.sides or ())
        is_usual = (first, second) in _SIDES
        are_names = self.mark != " " and not {first, second} & (KNOWN_COLUMNS | _NOT_PLAYERS)
        if is_usual or are_names:
            return None
        return (
            f"line {self.header.number} was read as the header of a score sheet, with the first "
            f"player's moves under {first!r:.30} and the second's under {second!r:.30}"
        )

    def variant_in(self, cells: Cells) -> Variant | None:
        column = self.column(("variant",))
        is_named = column is not None and cells[column]
        return titles.variant_called(cells[column or 0]) if is_named else None


def split(line: str, mark: str) -> Cells:
    if mark == "|":
        return [
            cell.strip(" *`")
            for cell in line.strip().removeprefix("|").removesuffix("|").split("|")
        ]
    try:
        cells = (
            line.split()
            if mark == " "
            else next(csv.reader([line], delimiter=mark, skipinitialspace=True))
        )
    except csv.Error as error:
        raise NotationError(f"the row cannot be split into cells: {error}") from None
    # A spreadsheet may write a number as 4453.0, '4453 or ="4453".
    return [re.sub(r"\A(?:'|=\")?([0-9]+)(?:\"|\.0+)?\Z", r"\1", cell.strip()) for cell in cells]


def rows_below(source: Source, header: Line) -> list[Line]:
    return [
        line
        for line in source.filled_lines
        if line.number > header.number and not is_frame(line.text)
    ]


def recognise(source: Source) -> HeadedTable | None:
    """A header that names a column of moves, above a row with as many cells."""
    for line in islice(source.filled_lines, _TITLE_LINES):
        if is_frame(line.text) or titles.is_date(line.text):
            continue
        if len(line.text) > 2000 or not re.search(r"[^\W\d]", line.text):
            break
        mark = max(" |\t;,", key=lambda mark: 0.5 if mark == " " else line.text.count(mark))
        names = [re.sub(r"[_. ]+", " ", name.lower()).strip() for name in split(line.text, mark)]
        while names and not names[-1]:
            names.pop()
        table = HeadedTable(line, mark, names)
        has_moves = table.sides or table.column((*GAME_COLUMNS, *MOVE_COLUMNS, "game")) is not None
        has_number = any(name.isdigit() for name in names)
        if (
            len(names) > 1
            and has_moves
            and not has_number
            and not row_in(line.text).is_whole
            and _fits(source, table)
        ):
            return table
    return None


def _fits(source: Source, table: HeadedTable) -> bool:
    rows = [line for line in rows_below(source, table.header)[:2] if len(line.text) < 100_000]
    cells, *others = [split(line.text, table.mark) for line in rows] or [[]]
    width, known = len(table.names), KNOWN_COLUMNS.intersection(table.names)
    counts = [row[0].rstrip(".") for row in (cells, *others) if row]
    is_sheet = bool(table.sides) and width == 3 and counts[:1] == ["1"] and len(cells) in (2, 3)
    is_sheet = is_sheet and table.names[0] in NUMBER_COLUMNS
    if table.mark != " ":
        has_moves = table.sides or table.column((*GAME_COLUMNS, *MOVE_COLUMNS)) is not None
        has_moves = has_moves or len("".join(cells[table.names.index("game") :][:1])) > 3
        return is_sheet or (bool(has_moves) and width <= len(cells) and not any(cells[width:]))
    # Words above moves are a title, unless they name columns.
    has_index = len(cells) == width + 1 and cells[0] == "0"  # as pandas prints it
    is_header = len(known) >= max(2, width - (width > 3))
    if is_sheet and (is_header or counts == ["1", "2"]):
        return True
    return is_header and (len(cells) == width or has_index)
