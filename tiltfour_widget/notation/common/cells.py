"""The symbols that boards are drawn with, and how a drawn line splits into cells."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...rules.terms import WIDTH

Grid = Sequence[Sequence[str]]

EMPTY = frozenset(
    ["", ".", "_", "-", "·", "∙", "•", "\u2796", "none", "null", "nan", "empty", "blank"]
)
# Discs in some boards and spaces in others. The likeliest space comes first.
MAYBE_EMPTY = ("0", "b", "white", "black", "e", "*", "o", "-1", "#", "blue", "+")
COLOURS = ("red", "orange", "yellow", "green", "blue", "purple", "brown", "black", "white")
_OURS = {"c": "c", "coral": "c", "g": "g", "gold": "g"}
KNOWN = EMPTY | {*MAYBE_EMPTY, *COLOURS, *_OURS, *"xryw12@a"}

_NUMBER = re.compile(r"\+?(-?[0-9])(?:\.0*)?(?:e\+00)?")
_LONGEST_LINE = 400
_BARS = str.maketrans(dict.fromkeys("\u2502\u2503\u2551\u00a6", "|") | {"…": "..."})
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_SYMBOL = re.compile(r":[a-z0-9_+-]{1,40}:|\S")
_BOXED = re.compile(r"[\[(]([^\[\]()]{0,3}|[\w:]{4,20})[\])]")
_FRAME = re.compile(r"[\s|+=`:*#_~^/\\\u203e\u00af\u2500-\u259f-]*")
_FRAME_SYMBOLS = ("#", "*", "!", "blue", "black", "white")
_ROW_NUMBERS = tuple("01234567")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven")
_HEADINGS = [[*"1234567"], [*"0123456"], [*"abcdefg"], [*_NUMBERS]]


@lru_cache(1024)
def symbol_of(cell: str) -> str:
    """One spelling for each symbol. An emoji and its shortcode are their colour's name."""
    cell = cell.strip().strip("\"'").strip().lower()
    if number := _NUMBER.fullmatch(cell):
        return number[1].replace("-0", "0")
    if cell in EMPTY:
        return cell
    is_drawn = len(cell) == 1 and unicodedata.category(cell) == "So"
    name = unicodedata.name(cell, "").lower() if is_drawn else cell if cell[0] == ":" else ""
    if name in ("cross mark", ":x:", "heavy large circle", ":o:"):
        return "x" if name in ("cross mark", ":x:") else "o"
    words = [] if "arrow" in name else re.split("[ _:-]", name)
    return next((word for word in words if word in COLOURS), _OURS.get(cell, cell))


def in_rows(cells: Sequence[str]) -> list[Sequence[str]]:
    return [cells[start : start + WIDTH] for start in range(0, len(cells), WIDTH)]


class Row(NamedTuple):
    """`cells` are symbols. There are 7, unless the line is no row or has a slip in it."""

    cells: list[str]
    label: str = ""  # the row's number
    has_bars: bool = False

    @property
    def is_whole(self) -> bool:
        is_short = all(len(cell) <= 2 or cell in KNOWN or cell[0] == ":" for cell in self.cells)
        has_rule = any(
            cell in (",", ";") or (len(cell) > 1 and is_frame(cell)) for cell in self.cells
        )
        return len(self.cells) == WIDTH and len(set(self.cells)) <= 5 and is_short and not has_rule


def is_frame(line: str) -> bool:
    return bool(_FRAME.fullmatch(line))


def is_heading(line: str) -> bool:
    names = re.findall(
        r"[0-9]|[a-z]+", re.sub(r"col(?:umn)?|row|c(?=[0-9])", "", line[:_LONGEST_LINE].lower())
    )
    return names in _HEADINGS or names == ["abcdefg"]


def row_in(line: str) -> Row:
    if len(line) > _LONGEST_LINE:
        return Row([])
    line = _COLOUR_CODE.sub("", line).translate(_BARS).replace("`", " ")
    line = re.sub(r"\A\s*(?:>|//) ", "", line)
    line = re.sub(r"\A#([^#]{7}|[^#]{13,15})#\s*\Z", r"|\1|", line)
    if len(boxes := _BOXED.findall(line)) >= WIDTH - 2:
        return _labelled([*_BOXED.sub("", line).replace("|", "").split(), *boxes], True)
    if "|" in line:
        return _between_bars(line)
    mark = max(",;\t", key=line.count)
    if line.count(mark) >= WIDTH - 2:
        return _labelled(line.split(mark), False)
    return _labelled(_symbols(line.strip().rstrip(",;").strip("\"'")), False)


def _symbols(text: str) -> list[str]:
    words = text.split()
    is_spaced = WIDTH - 1 <= len(words) <= WIDTH + 2 and all(
        len(word) == 1 or symbol_of(word) in KNOWN for word in words
    )
    return words if is_spaced else _SYMBOL.findall(text)


def _between_bars(line: str) -> Row:
    before, *inner, after = line.split("|")
    if len(inner) == WIDTH - 2:  # no outer bars
        return _labelled([before, *inner, after], True)
    if len(inner) == 1:
        inner = _within_frame(inner[0])
    elif not inner:
        return _labelled(_symbols(f"{before} {after}"), True)
    return _labelled([*before.split(), *inner, *after.split()], True)


def _within_frame(text: str) -> list[str]:
    """Blanks are empty spaces, at every place or at every other one."""
    symbols = _symbols(text)
    if len(symbols) >= WIDTH:
        return symbols
    if len(text) == WIDTH:
        return list(text)
    for cells in text[::2], text[1::2]:
        if len(cells) == WIDTH and list(cells.replace(" ", "")) == symbols:
            return list(cells)
    return symbols


def _labelled(texts: list[str], has_bars: bool) -> Row:
    """Take a row's number off either end, and a spreadsheet's unused columns."""
    cells, label = [symbol_of(text) for text in texts], ""
    is_numbered = bool(cells) and cells[0] in _ROW_NUMBERS and "" in cells[1:WIDTH]
    while len(cells) > WIDTH + is_numbered and not cells[-1]:
        cells.pop()
    if len(cells) > WIDTH and cells[1] in (":", ")") and cells[0].isdigit():
        del cells[1]
    if len(cells) == WIDTH + 2 and cells[0] == cells[-1] and cells[0] in _FRAME_SYMBOLS:
        if len(set(cells)) == 1:
            return Row(cells)  # the frame's floor
        cells, has_bars = cells[1:-1], True
    if len(cells) > WIDTH and cells[0] in ("", "#", *_ROW_NUMBERS):
        label = cells.pop(0).strip("#")
    if len(cells) == WIDTH + 1 and cells[-1] in _ROW_NUMBERS:
        label = cells.pop()
    return Row(cells, label, has_bars)
