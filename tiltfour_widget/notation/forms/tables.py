"""Tables with a header: a game in each row, a move in each row, or two as on a score sheet."""

import csv
import re
from itertools import groupby, islice
from typing import NamedTuple

from ...rules.errors import NotationError
from ...rules.terms import Variant
from ..common import titles
from ..common.cells import is_frame, row_in
from ..common.scanner import kinds_in
from ..common.source import Reading, Source, located
from ..game_writer import OWN_TAGS, TAG_NAME
from ..text import Line

_GAME_COLUMNS = ("moves", "move list", "sequence", "history", "position", "pos", "board")
# The first five can be nothing else. "Move" may also count the rows.
_MOVE_COLUMNS = ("column", "col", "square", "drop", "action", "move", "played", "moves")
_PLY_COLUMNS = ("ply", "move number", "move no", "turn", "step")
_NUMBER_COLUMNS = (*_PLY_COLUMNS, "move", "no", "number", "n", "round", "#", "")
_GAME_IDS = ("game", "game id", "game no", "episode", "match")
_PLAYER_COLUMNS = ("player", "color", "colour", "side", "who")
_SIDES = [("coral", "gold"), ("red", "yellow"), ("x", "o"), ("white", "black"), ("first", "second")]
_SIDES += [("player 1", "player 2"), ("player1", "player2"), ("p1", "p2")]
_KNOWN_COLUMNS = {*_GAME_COLUMNS, *_MOVE_COLUMNS, *_NUMBER_COLUMNS, *_GAME_IDS, *_PLAYER_COLUMNS}
_KNOWN_COLUMNS |= {"id", "score", *(name for pair in _SIDES for name in pair)}
_NOT_PLAYERS = {"time", "seconds", "row", "value", "eval", "comment", "note", "choice", "result"}
_TITLE_LINES = 50
_MOVE = re.compile(r"(?:(?:tilt |col(?:umn)? ?)?(?:[0-9lr]|left|right)|[a-g][0-9])[!?]{0,2}", re.I)
_MATCH_RECORDS = {"winner", "reason", "opening"}


Cells = list[str]
Rows = list[tuple[Line, Cells]]


class Header(NamedTuple):
    line: Line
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
        has_two_more = len(self.names) == 3 and self.names[0] in _NUMBER_COLUMNS
        is_plain = not {*self.names[1:]} & {*_GAME_COLUMNS, *_MOVE_COLUMNS, "game"}
        return [1, 2] if has_two_more and is_plain else None

    @property
    def doubt_about_sides(self) -> str | None:
        first, second = (self.names[column] for column in self.sides or ())
        is_usual = (first, second) in _SIDES
        are_names = self.mark != " " and not {first, second} & (_KNOWN_COLUMNS | _NOT_PLAYERS)
        if is_usual or are_names:
            return None
        return (
            f"line {self.line.number} was read as the header of a score sheet, with the first "
            f"player's moves under {first!r:.30} and the second's under {second!r:.30}"
        )

    def variant_in(self, cells: Cells) -> Variant | None:
        column = self.column(("variant",))
        is_named = column is not None and cells[column]
        return titles.variant_called(cells[column or 0]) if is_named else None


def _split(line: str, mark: str) -> Cells:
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


def _rows_below(source: Source, header: Line) -> list[Line]:
    return [
        line
        for line in source.filled_lines
        if line.number > header.number and not is_frame(line.text)
    ]


def recognise(source: Source) -> Header | None:
    """A header that names a column of moves, above a row with as many cells."""
    for line in islice(source.filled_lines, _TITLE_LINES):
        if is_frame(line.text) or titles.is_date(line.text):
            continue
        if len(line.text) > 2000 or not re.search(r"[^\W\d]", line.text):
            break
        mark = max(" |\t;,", key=lambda mark: 0.5 if mark == " " else line.text.count(mark))
        names = [re.sub(r"[_. ]+", " ", name.lower()).strip() for name in _split(line.text, mark)]
        while names and not names[-1]:
            names.pop()
        header = Header(line, mark, names)
        has_moves = (
            header.sides or header.column((*_GAME_COLUMNS, *_MOVE_COLUMNS, "game")) is not None
        )
        has_number = any(name.isdigit() for name in names)
        if (
            len(names) > 1
            and has_moves
            and not has_number
            and not row_in(line.text).is_whole
            and _fits(source, header)
        ):
            return header
    return None


def _fits(source: Source, header: Header) -> bool:
    rows = [line for line in _rows_below(source, header.line)[:2] if len(line.text) < 100_000]
    cells, *others = [_split(line.text, header.mark) for line in rows] or [[]]
    width, known = len(header.names), _KNOWN_COLUMNS.intersection(header.names)
    counts = [row[0].rstrip(".") for row in (cells, *others) if row]
    is_sheet = bool(header.sides) and width == 3 and counts[:1] == ["1"] and len(cells) in (2, 3)
    is_sheet = is_sheet and header.names[0] in _NUMBER_COLUMNS
    if header.mark != " ":
        has_moves = header.sides or header.column((*_GAME_COLUMNS, *_MOVE_COLUMNS)) is not None
        has_moves = has_moves or len("".join(cells[header.names.index("game") :][:1])) > 3
        return is_sheet or (bool(has_moves) and width <= len(cells) and not any(cells[width:]))
    # Words above moves are a title, unless they name columns.
    has_index = len(cells) == width + 1 and cells[0] == "0"  # as pandas prints it
    is_header = len(known) >= max(2, width - (width > 3))
    if is_sheet and (is_header or counts == ["1", "2"]):
        return True
    return is_header and (len(cells) == width or has_index)


def read(source: Source, header: Header) -> list[Reading]:
    rows = _rows_of(source, header)
    # Of two columns that could hold the games, the shorter counts their moves.
    columns = [header.names.index(name) for name in _GAME_COLUMNS if name in header.names]
    games = max(columns, key=lambda column: sum(len(row[column]) for _, row in rows), default=None)
    move = header.column(_MOVE_COLUMNS)
    others = [column for column, name in enumerate(header.names) if name not in _PLAYER_COLUMNS]
    if header.names[0] == "move" and len(others) == 2 and rows[1:] and _counts_rows(rows, 0):
        return _read_move_rows(source, header, others[1:], rows)
    is_counted = header.column((*_PLY_COLUMNS, *_PLAYER_COLUMNS)) is not None
    # The last row may hold a result.
    has_single_moves = move is not None and all(
        len(cells[move]) < 2 or _MOVE.fullmatch(cells[move]) for _, cells in rows[:-1] or rows
    )
    if games is not None and not (is_counted and has_single_moves):
        return [_read_game(source, header, games, *row) for row in rows]
    if header.sides and header.column(_MOVE_COLUMNS[:5]) is None:
        if doubt := header.doubt_about_sides:
            source.left_out.guesses.append(doubt)
        return _read_move_rows(source, header, header.sides, rows)
    if move is not None and (has_single_moves or is_counted):
        return _read_move_rows(source, header, [move], rows)
    games = move if move is not None else header.names.index("game")
    return [_read_game(source, header, games, *row) for row in rows]


def _rows_of(source: Source, header: Header) -> Rows:
    for line in source.filled_lines:
        if line.number < header.line.number:
            source.left_out.leave_out(line)
    rows: Rows = []
    width = len(header.names)
    for line in _rows_below(source, header.line):
        with located(f"line {line.number}"):
            cells = _split(line.text, header.mark)
        if header.mark == " " and len(cells) == width + 1 and cells[0] == str(len(rows)):
            cells = cells[1:]  # the index that pandas prints
        if _is_note(header, line, cells):
            source.left_out.leave_out(line, is_above=False)
        elif any(cells[width:]):
            raise NotationError(f"line {line.number}: the row has more cells than the header")
        elif any(cells):
            rows.append((line, cells + [""] * (width - len(cells))))
    if not rows:
        raise NotationError("the table has no rows")
    return rows


def _is_note(header: Header, line: Line, cells: Cells) -> bool:
    if titles.is_comment(line.text) and len(cells) != len(header.names):
        return True
    if header.mark == " " and all(
        kinds_in(cell) is None or titles.has_words(cell) for cell in cells
    ):
        return kinds_in(cells[-1]) is None
    return not any(cells[1:]) and titles.has_words(line.text)


def _read_game(source: Source, header: Header, column: int, line: Line, cells: Cells) -> Reading:
    named = dict(zip(header.names, cells, strict=False))
    with located(f"line {line.number}"):
        variant = header.variant_in(cells) or source.stated_variant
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
        if text and is_free and name != header.names[column]:
            reading.tags.setdefault(tag, text)
    reading.guesses += titles.doubts_about_names("column", filter(named.get, named))
    return reading


def _read_move_rows(
    source: Source, header: Header, columns: list[int], rows: Rows
) -> list[Reading]:
    game = header.column(_GAME_IDS)
    runs = groupby(rows, lambda row: "" if game is None else row[1][game])
    return [_read_one_game(source, header, columns, list(run)) for _, run in runs]


def _read_one_game(source: Source, header: Header, columns: list[int], rows: Rows) -> Reading:
    _check_order(header, columns, rows)
    moves = [(line, cells[column]) for line, cells in rows for column in columns]
    while moves and moves[-1][1] in ("", "-", "nan", "NaN"):
        moves.pop()
    if not moves:
        raise NotationError(f"line {rows[0][0].number}: the table's column of moves is empty")
    for line, text in moves:
        is_last = line is moves[-1][0] and "move" not in (kinds_in(text) or ["move"])
        if not _MOVE.fullmatch(text) and not (is_last and text):
            raise NotationError(f"line {line.number}: {text!r:.30} is not one move")
    with located(f"in the moves from line {rows[0][0].number}"):
        reading = source.read_part(
            " ".join(text for _, text in moves), header.variant_in(rows[0][1])
        )
    if _counts_rows(rows, columns[0]) and header.column(_NUMBER_COLUMNS, columns[0]) is None:
        name = header.names[columns[0]]
        reading.guesses.append(f"the column {name!r} was read as moves, but could count the rows")
    filled = (
        name
        for index, name in enumerate(header.names)
        if index not in columns and any(row[index] for _, row in rows)
    )
    reading.guesses += titles.doubts_about_names("column", filled)
    if header.names[columns[0]] == "action":
        reading.guesses += source.options.columns.doubts_about("action")
    return reading


def _counts_rows(rows: Rows, column: int) -> bool:
    return all(cells[column] == str(number) for number, (_, cells) in enumerate(rows, 1))


def _check_order(header: Header, columns: list[int], rows: Rows) -> None:
    """A table that has been sorted or filtered is not a game."""
    number, player = header.column(_NUMBER_COLUMNS, columns[0]), header.column(_PLAYER_COLUMNS)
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
