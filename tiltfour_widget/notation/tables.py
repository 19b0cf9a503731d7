"""Reads a table: a game in each row, or else its moves."""

import re

from ..rules.errors import NotationError
from ..rules.terms import Variant
from . import titles
from .move_rows import MOVE, counts_rows, read_move_rows
from .move_tokens import kinds_in
from .source import Reading, Source, located
from .table_headers import (
    GAME_COLUMNS,
    MOVE_COLUMNS,
    PLAYER_COLUMNS,
    PLY_COLUMNS,
    Cells,
    HeadedTable,
    Rows,
    rows_below,
    split,
)
from .tags import OWN_TAGS, TAG_NAME
from .text import Line

_MATCH_RECORDS = {"winner", "reason", "opening"}


def read(source: Source, table: HeadedTable) -> list[Reading]:
    rows = _rows_of(source, table)
    # Of two columns that could hold the games, the shorter counts their moves.
    columns = [table.names.index(name) for name in GAME_COLUMNS if name in table.names]
    games = max(columns, key=lambda column: sum(len(row[column]) for _, row in rows), default=None)
    move = table.column(MOVE_COLUMNS)
    others = [column for column, name in enumerate(table.names) if name not in PLAYER_COLUMNS]
    if table.names[0] == "move" and len(others) == 2 and rows[1:] and counts_rows(rows, 0):
        return read_move_rows(source, table, others[1:], rows)
    is_counted = table.column((*PLY_COLUMNS, *PLAYER_COLUMNS)) is not None
    # The last row may hold a result.
    has_single_moves = move is not None and all(
        len(cells[move]) < 2 or MOVE.fullmatch(cells[move]) for _, cells in rows[:-1] or rows
    )
    if games is not None and not (is_counted and has_single_moves):
        return [_read_game(source, table, games, *row) for row in rows]
    if table.sides and table.column(MOVE_COLUMNS[:5]) is None:
        if doubt := table.doubt_about_sides:
            source.left_out.guesses.append(doubt)
        return read_move_rows(source, table, table.sides, rows)
    if move is not None and (has_single_moves or is_counted):
        return read_move_rows(source, table, [move], rows)
    games = move if move is not None else table.names.index("game")
    return [_read_game(source, table, games, *row) for row in rows]


def _rows_of(source: Source, table: HeadedTable) -> Rows:
    for line in source.filled_lines:
        if line.number < table.header.number:
            source.left_out.leave_out(line)
    rows: Rows = []
    width = len(table.names)
    for line in rows_below(source, table.header):
        with located(f"line {line.number}"):
            cells = split(line.text, table.mark)
        if table.mark == " " and len(cells) == width + 1 and cells[0] == str(len(rows)):
            cells = cells[1:]  # the index that pandas prints
        if _is_note(table, line, cells):
            source.left_out.leave_out(line, is_above=False)
        elif any(cells[width:]):
            raise NotationError(f"line {line.number}: the row has more cells than the header")
        elif any(cells):
            rows.append((line, cells + [""] * (width - len(cells))))
    if not rows:
        raise NotationError("the table has no rows")
    return rows


def _is_note(table: HeadedTable, line: Line, cells: Cells) -> bool:
    if titles.is_comment(line.text) and len(cells) != len(table.names):
        return True
    if table.mark == " " and all(
        kinds_in(cell) is None or titles.has_words(cell) for cell in cells
    ):
        return kinds_in(cells[-1]) is None
    return not any(cells[1:]) and titles.has_words(line.text)


def _read_game(
    source: Source, table: HeadedTable, column: int, line: Line, cells: Cells
) -> Reading:
    named = dict(zip(table.names, cells, strict=False))
    with located(f"line {line.number}"):
        variant = table.variant_in(cells) or source.stated_variant
        could_be_classic = not variant and cells[column].isdigit()
        is_scored = could_be_classic and re.fullmatch("-?[0-9]{1,2}", named.get("score", ""))
        reading = source.read_part(cells[column], Variant.CLASSIC if is_scored else variant)
    if not cells[column].strip("-"):
        reading.guesses.append(f"line {line.number} has no moves, so it was read as an empty board")
    if is_scored:
        reading.guesses.append("the table has scores and no variant, so it was read as classic")
    elif could_be_classic and named.keys() >= _MATCH_RECORDS and source.variant is Variant.TILT:
        reading.guesses.append(
            "a match's records do not name their variant: it was read as Tilt Four"
        )
    for name, text in named.items():
        tag = name.title().replace(" ", "")
        is_free = re.fullmatch(TAG_NAME, tag) and tag.lower() not in OWN_TAGS
        if text and is_free and name != table.names[column]:
            reading.tags.setdefault(tag, text)
    reading.guesses += titles.doubts_about_names("column", filter(named.get, named))
    return reading
