"""Reads a table: a game in each row, or else its moves."""

import re
from itertools import groupby

from ...rules.errors import NotationError
from ...rules.terms import Variant
from ..common import titles
from ..common.scanner import kinds_in
from ..common.source import Reading, Source, located
from ..game_writer import OWN_TAGS, TAG_NAME
from ..text import Line
from .table_headers import (
    GAME_COLUMNS,
    GAME_IDS,
    MOVE_COLUMNS,
    NUMBER_COLUMNS,
    PLAYER_COLUMNS,
    PLY_COLUMNS,
    Cells,
    HeadedTable,
    Rows,
    rows_below,
    split,
)

MOVE = re.compile(r"(?:(?:tilt |col(?:umn)? ?)?(?:[0-9lr]|left|right)|[a-g][0-9])[!?]{0,2}", re.I)
_NUMBERED_ROW = re.compile(r"\s*+([0-9]{1,2})((?:[ \t,;]++[0-9LR]){1,2})[\s,;]*+", re.IGNORECASE)


def read_move_rows(
    source: Source, table: HeadedTable, columns: list[int], rows: Rows
) -> list[Reading]:
    game = table.column(GAME_IDS)
    runs = groupby(rows, lambda row: "" if game is None else row[1][game])
    return [_read_one_game(source, table, columns, list(run)) for _, run in runs]


def _read_one_game(source: Source, table: HeadedTable, columns: list[int], rows: Rows) -> Reading:
    _check_order(table, columns, rows)
    moves = [(line, cells[column]) for line, cells in rows for column in columns]
    while moves and moves[-1][1] in ("", "-", "nan", "NaN"):
        moves.pop()
    if not moves:
        raise NotationError(f"line {rows[0][0].number}: the table's column of moves is empty")
    for line, text in moves:
        is_last = line is moves[-1][0] and "move" not in (kinds_in(text) or ["move"])
        if not MOVE.fullmatch(text) and not (is_last and text):
            raise NotationError(f"line {line.number}: {text!r:.30} is not one move")
    with located(f"in the moves from line {rows[0][0].number}"):
        reading = source.read_part(
            " ".join(text for _, text in moves), table.variant_in(rows[0][1])
        )
    if counts_rows(rows, columns[0]) and table.column(NUMBER_COLUMNS, columns[0]) is None:
        name = table.names[columns[0]]
        reading.guesses.append(f"the column {name!r} was read as moves, but could count the rows")
    filled = (
        name
        for index, name in enumerate(table.names)
        if index not in columns and any(row[index] for _, row in rows)
    )
    reading.guesses += titles.doubts_about_names("column", filled)
    if table.names[columns[0]] == "action":
        reading.guesses += source.options.columns.doubts_about("action")
    return reading


def counts_rows(rows: Rows, column: int) -> bool:
    return all(cells[column] == str(number) for number, (_, cells) in enumerate(rows, 1))


def _check_order(table: HeadedTable, columns: list[int], rows: Rows) -> None:
    """A table that has been sorted or filtered is not a game."""
    number, player = table.column(NUMBER_COLUMNS, columns[0]), table.column(PLAYER_COLUMNS)
    numbers = [] if number is None else [cells[number].rstrip(".)") for _, cells in rows]
    if numbers and all(each.isdecimal() for each in numbers):
        first = "0" if numbers[0] == "0" else "1"
        step = 2 if numbers[1:2] == numbers[:1] and len(columns) == 1 else 1
        for index, ((line, _), found) in enumerate(zip(rows, numbers, strict=True)):
            if found.lstrip("0") != (expected := str(int(first) + index // step)).lstrip("0"):
                raise NotationError(
                    f"line {line.number}: this row is number {found:.20}, not {expected}"
                )
    if player is not None and len(columns) == 1:
        names = [cells[player].lower() for _, cells in rows]
        for index, (line, _) in enumerate(rows):
            if (
                names[index] != names[index % 2]
                or (index == 1 and names[0] == names[1])
                or names[0] == "gold"
            ):
                raise NotationError(f"line {line.number}: it is not {names[index]!r:.20} to move")


def recognise_numbered_rows(source: Source) -> list[Line] | None:
    """A table with no header, whose first cells count 1, 2, 3."""
    rows = [line for line in source.filled_lines if not titles.is_prose(line.text)]
    found = [_NUMBERED_ROW.fullmatch(line.text) for line in rows]
    counts = [match and int(match[1]) for match in found] == [*range(1, len(rows) + 1)]
    return rows if counts and len(rows) > 2 else None


def read_numbered_rows(source: Source, rows: list[Line]) -> list[Reading]:
    numbers = {line.number for line in rows}
    for line in source.filled_lines:
        if line.number not in numbers:
            source.left_out.leave_out(line, line.number < rows[0].number)
    moves = " ".join(re.sub("[0-9]+", "", line.text, count=1) for line in rows)
    reading = source.read_part(moves)
    reading.guesses.append("the first number in each line was read as its count, not as a move")
    return [reading]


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
