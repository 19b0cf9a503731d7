"""Boards drawn in any usual symbols, and the one-line form that `str(position)` writes."""

import re
from collections import Counter
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from ...rules.errors import NotationError
from ...rules.terms import WIDTH, Variant
from ..common import cells, titles
from ..common.boards import Drawing, read_boards
from ..common.cells import Row, is_frame, is_heading, row_in
from ..common.source import Reading, Source, located
from ..common.statements import NOTHING, Said, said_in
from ..text import Line

# Rows parted by "/", as in str(position) and repr(position).
_ONE_LINE = re.compile(
    r"\s*+(?:(?:t4\.)?Position\.parse\(|[a-z ]{2,20}: )?['\"]?(?:(tilt|classic)[ \t]++)?"
    r"([^/]{1,200}+(?:/[^/'\")]{0,200}+){2,20}+)['\")\s]*+",
    re.IGNORECASE,
)
_LINE_SYMBOLS = ("", "-", "_", "=")  # an empty row of these may be a piece of the frame
_SPACES = cells.EMPTY | {"0", "white", "black"}
_MOVE_SYMBOLS = set("1234567lr-") | {""}


class _Entry(NamedTuple):
    line: Line  # less any words about the turn and the tilts
    row: Row
    said: Said = NOTHING
    variant: str = ""
    ends_board: bool = False


def recognise(source: Source) -> list[_Entry] | None:
    entries = [entry for line in source.lines for entry in _entries(line)]
    rows = [
        each.row.cells for each in entries if each.row.is_whole and not is_heading(each.line.text)
    ]
    unlike_moves = [row for row in rows if not set(row) <= _MOVE_SYMBOLS and _has_symbols(row)]
    spaced = [row for row in rows if set(row) <= _MOVE_SYMBOLS & cells.KNOWN]
    is_grid = (
        len(unlike_moves) >= 3
        or any(row.count(".") >= 4 or row.count("white") >= 4 for row in unlike_moves)
        or (unlike_moves and len(rows) >= 5)
        or len(spaced) >= Variant.CLASSIC.height
    )
    return entries if is_grid else None


def _has_symbols(row: list[str]) -> bool:
    """False for a word of seven letters, and for moves that count from 0."""
    kinds = set(row)
    return (kinds <= cells.KNOWN or len(kinds) <= 3) and not kinds & set("3456789=~")


def _entries(line: Line) -> list[_Entry]:
    if not line.text:
        return [_Entry(line, Row([]))]
    said, text = said_in(line.text)
    if "/" in text and (found := _ONE_LINE.fullmatch(text)):
        parts = [line._replace(text=part) for part in found[2].split("/") if part.strip()]
        entries = [_Entry(part, row_in(part.text)) for part in parts]
        if sum(each.row.is_whole for each in entries) >= 3:
            last = _Entry(*entries[-1][:2], said, (found[1] or "").lower(), len(parts) > 5)
            return [*entries[:-1], last]
    return [_Entry(line._replace(text=text), row_in(text), said)]


def read(source: Source, entries: list[_Entry]) -> list[Reading]:
    is_row = _find_rows(entries)
    boards = _split(entries, is_row)
    symbols = {
        cell
        for entry, flag in zip(entries, is_row, strict=True)
        if flag
        for cell in entry.row.cells
    }
    first_row = is_row.index(True) if True in is_row else len(entries)
    for index, entry in enumerate(entries):
        if not is_row[index]:
            _leave_out(source, entry, symbols, index < first_row)
    if not boards:
        raise NotationError("the board has a frame, but no rows")
    # Words about the turn stand above each board, or else below each.
    are_above = any(each.said.movers or each.said.tilts for each in entries[:first_row])
    edges = (
        [board[-1] + 1 for board in boards[:-1]]
        if are_above
        else [board[0] for board in boards[1:]]
    )
    spans = [entries[start:end] for start, end in pairwise([0, *edges, len(entries)])]
    numbers = [entries[board[0]].line.number for board in boards]
    places = [f"the board at line {number}" if boards[1:] else "" for number in numbers]
    drawings = []
    for board, span, place in zip(boards, spans, places, strict=True):
        with located(place):
            drawings.append(_drawing(span, [entries[index] for index in board], place))
    return read_boards(drawings, source.left_out)


def _find_rows(entries: list[_Entry]) -> list[bool]:
    """A line of seven marks is a row only if it is drawn as the board's other rows are."""
    whole = [
        each.row.is_whole and not is_heading(each.line.text) and _could_be_row(each)
        for each in entries
    ]
    rows = [each.row for each, flag in zip(entries, whole, strict=True) if flag]
    with_discs = [row for row in rows if len(set(row.cells)) > 1]
    styles = Counter((cell, row.has_bars) for row in with_discs for cell in set(row.cells))
    if not any(symbol in cells.EMPTY or symbol == "0" for symbol, _ in styles):
        plain = Counter((row.cells[0], row.has_bars) for row in rows if len(set(row.cells)) == 1)
        styles.update(
            style
            for style, _ in plain.most_common(1)
            if len(with_discs) < 6 and style[0] in cells.KNOWN
        )

    def is_row(entry: _Entry) -> bool:
        first, *others = entry.row.cells
        is_line = set(others) == {first} and (
            first in _LINE_SYMBOLS or is_frame(first) or first not in cells.KNOWN
        )
        return not is_line or (first, entry.row.has_bars) in styles

    return [flag and is_row(entry) for entry, flag in zip(entries, whole, strict=True)]


def _could_be_row(entry: _Entry) -> bool:
    """Not a title of seven letters, nor a frame's corners and joints."""
    kinds = set(entry.row.cells)
    is_word = entry.line.text.strip().isalpha() or titles.has_words(entry.line.text)
    if (is_word and len(kinds - cells.KNOWN) > 1) or titles.is_date(entry.line.text):
        return False
    return not (len(kinds) > 1 and is_frame(entry.line.text) and not kinds & {"#", "*"})


def _split(entries: list[_Entry], is_row: list[bool]) -> list[list[int]]:
    """The indices of each board's rows."""
    indices = [index for index, flag in enumerate(is_row) if flag]
    if len(indices) < 2 * Variant.CLASSIC.height:
        return [indices] if indices else []
    boards: list[list[int]] = [[]]
    for before, index in pairwise([indices[0], *indices]):
        between = [each.line.text for each in entries[before + 1 : index]]
        is_parted = any(not text.strip() or not is_frame(text) for text in between)
        if len(boards[-1]) >= Variant.CLASSIC.height and (is_parted or entries[before].ends_board):
            boards.append([])
        boards[-1].append(index)
    return boards


def _leave_out(source: Source, entry: _Entry, symbols: set[str], is_above: bool) -> None:
    line, found = entry.line, entry.row.cells
    has_spaces = sum(cell in symbols and cell in _SPACES for cell in found if cell) >= 2
    own = [
        cell
        for cell in found
        if cell and cell in (cells.KNOWN | symbols if has_spaces else symbols)
    ]
    is_lid = len(found) >= WIDTH and len(set(found)) == 1 and found[0] not in symbols
    if (
        is_lid
        or is_heading(line.text)
        or (is_frame(line.text) and not {"#", "*"} & symbols & set(found))
    ):
        return
    has_few_strays = len(own) >= 4 and len(found) - len(own) <= 1 + found.count("")
    if has_few_strays or (not titles.is_prose(line.text) and not titles.is_blank(line.text)):
        strays = [cell for cell in found if cell not in symbols and cell not in cells.KNOWN]
        if strays:
            raise NotationError(f"line {line.number}: {strays[0]!r:.20} is not a disc or a space")
        raise NotationError(f"line {line.number}: a row has {WIDTH} spaces, not {len(found)}")
    # What it says goes to the board beside it, and not to the whole text.
    source.left_out.take(source.lines[line.number - 1] if entry.said.tilts else line, is_above)


def _drawing(entries: list[_Entry], rows: list[_Entry], place: str) -> Drawing:
    said = reduce(Said.and_also, (each.said for each in entries))
    rows = _without_lids(entries, rows, bool(said.tilts))
    _check_labels(rows)
    if (named := rows[-1].variant) and len(rows) != Variant(named).height:
        raise NotationError(f"a {named} board has {Variant(named).height} rows, not {len(rows)}")
    return Drawing([each.row.cells for each in rows], place, said)


def _without_lids(entries: list[_Entry], rows: list[_Entry], says_tilts: bool) -> list[_Entry]:
    """Drop a Markdown table's empty header, and a lid or a floor drawn like an empty row."""

    def is_line(entry: _Entry) -> bool:
        return len(set(entry.row.cells)) == 1 and entry.row.cells[0] in _LINE_SYMBOLS

    numbers = {each.line.number for each in rows}
    inside = range(rows[0].line.number, rows[-1].line.number)
    rules = [
        each.line.number
        for each in entries
        if each.line.number in inside and each.line.number not in numbers and "-" in each.line.text
    ]
    is_header = rules == [rows[0].line.number + 1] and not any(rows[0].row.cells)
    if is_header and len(rows) > Variant.CLASSIC.height + says_tilts:
        rows = rows[1:]
    has_discs = not all(map(is_line, rows))
    while (
        has_discs and len(rows) > Variant.CLASSIC.height and is_line(rows[0]) and is_line(rows[-1])
    ):
        rows = rows[:-1]
    return rows[1:] if len(rows) == Variant.TILT.height + 1 and is_line(rows[0]) else rows


def _check_labels(rows: list[_Entry]) -> None:
    """In a board of digits, an eighth digit is a row's number only if they count the rows."""
    labels = "".join(each.row.label for each in rows)
    has_digits = any(cell.isdigit() for each in rows for cell in each.row.cells)
    counts_rows = len(labels) == len(rows) and (labels in "01234567" or labels in "76543210")
    if labels and has_digits and not counts_rows:
        number = next(each.line.number for each in rows if each.row.label)
        raise NotationError(f"line {number}: a row has {WIDTH} spaces, not {WIDTH + 1}")
