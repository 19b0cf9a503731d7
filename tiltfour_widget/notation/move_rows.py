"""Tables with one move in each row, or two as on a score sheet."""

import re
from itertools import groupby

from ..rules.errors import NotationError
from . import titles
from .move_tokens import kinds_in
from .source import Reading, Source, located
from .table_headers import GAME_IDS, NUMBER_COLUMNS, PLAYER_COLUMNS, HeadedTable, Rows
from .text import Line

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
