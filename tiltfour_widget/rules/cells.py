"""From a board's symbols to its discs: which is empty, who started, and which way is up."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from .errors import ImpossiblePositionError, NotationError
from .terms import WIDTH, Color, Variant

Grid = Sequence[Sequence[str]]

EMPTY = frozenset(
    ["", ".", "_", "-", "·", "∙", "•", "\u2796", "none", "null", "nan", "empty", "blank"]
)
# Discs in some boards and spaces in others. The likeliest space comes first.
_MAYBE_EMPTY = ("0", "b", "white", "black", "e", "*", "o", "-1", "#", "blue", "+")
_COLOURS = ("red", "orange", "yellow", "green", "blue", "purple", "brown", "black", "white")
# The first player's symbol and the second's, where custom has settled that.
_PAIRS = [("x", "o"), ("x", "0"), ("1", "2"), ("1", "-1"), ("0", "1"), ("x", "g"), ("c", "o")]
_OURS = {"c": "c", "coral": "c", "g": "g", "gold": "g"}
_LIKELY_FIRST = ("x", "1", "red", "r", "orange", "a", "black", "b", "blue")
_NUMBER = re.compile(r"\+?(-?[0-9])(?:\.0*)?(?:e\+00)?")
KNOWN = EMPTY | {*_MAYBE_EMPTY, *_COLOURS, *_OURS, *"xryw12@a"}
ASSUMED_TILTS = (
    "the board has 7 rows and does not say who has tilted, so it was read as no tilt spent"
)


class Board(NamedTuple):
    """`rows` are of "C", "G" and ".", from the top down."""

    rows: list[str]
    turn: Color | None
    guesses: list[str]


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
    return next((word for word in words if word in _COLOURS), _OURS.get(cell, cell))


def read_cells(
    grid: Grid,
    mover: str | None = None,
    floor_first: bool = False,
    tilts: frozenset[Color] | None = None,
    starter: str | None = None,
) -> Board:
    """`grid` holds symbols. `mover` and `starter` name a player by a colour or a symbol.

    `tilts` names who holds one, which changes how many discs each player has.
    """
    if len(grid) not in (variant.height for variant in Variant):
        raise ImpossiblePositionError(
            f"a board has 7 rows, or 6 in the classic game, not {len(grid)}"
        )
    guesses: list[str] = []
    counts = Counter(cell for row in grid for cell in row)
    empty = _empty_symbols(grid, counts, guesses)
    discs = {symbol: count for symbol, count in counts.items() if symbol not in empty}
    if starter and not mover and len(discs) == 2 and len(set(discs.values())) == 1:
        mover = starter if len(tilts or ()) != 1 else None  # with equal counts they are the same
    colors, turn = _colors(discs, mover, tilts or frozenset(), guesses)
    rows = ["".join(colors.get(cell, ".") for cell in row) for row in grid]
    return Board(upright(rows[::-1] if floor_first else rows, guesses), turn, guesses)


def upright(rows: list[str], guesses: list[str]) -> list[str]:
    if stands(rows, ".") or not stands(rows[::-1], "."):
        return rows
    guesses.append(
        "the discs hang from the top, so the board was read as upside down: row 0 is the floor"
    )
    return rows[::-1]


def stands(grid: Grid, empty: str) -> bool:
    """Whether no disc is above a space."""
    return not any(
        upper != empty and lower == empty
        for above, below in pairwise(grid)
        for upper, lower in zip(above, below, strict=True)
    )


def in_rows(cells: Sequence[str]) -> list[Sequence[str]]:
    return [cells[start : start + WIDTH] for start in range(0, len(cells), WIDTH)]


def _empty_symbols(grid: Grid, counts: Counter[str], guesses: list[str]) -> set[str]:
    if sure := EMPTY & counts.keys():
        if counts["0"] > len(grid) * WIDTH / 2 + 1:  # too many to be discs
            raise NotationError(f"{min(sure)!r} is not a disc or a space: the spaces are '0'")
        return set(sure)
    if len(counts) == 2 and max(counts.values()) - min(counts.values()) <= 2:
        return set()  # a full board
    likely = [symbol for symbol in _MAYBE_EMPTY if symbol in counts]
    commonest = counts.most_common(1)[0][0]
    candidates = likely or [commonest]

    def fits(empty: str) -> bool:
        discs = [count for symbol, count in counts.items() if symbol != empty]
        return max(discs) - min(discs) <= 2 and (stands(grid, empty) or stands(grid[::-1], empty))

    chosen = next(filter(fits, candidates), candidates[0]) if len(counts) > 2 else commonest
    is_usual = chosen in ("white", "black", *likely[:1]) and (len(counts) > 1 or chosen != "o")
    if not is_usual:
        guesses.append(f"{chosen!r:.20} was read as an empty space")
    return {chosen}


def _colors(
    discs: dict[str, int], mover: str | None, tilts: frozenset[Color], guesses: list[str]
) -> tuple[dict[str, str], Color | None]:
    """Each symbol's letter, and the colour of `mover`."""
    named = Color(mover) if mover in list(Color) else None
    if discs.keys() <= set("cgxo") and discs.keys() & set("cg"):
        colors = {symbol: "C" if symbol in "cx" else "G" for symbol in "cgxo"}
        return colors, named or _color_of(_symbol_named(mover, list(colors), guesses), colors)
    if len(discs) > 2:
        *usual, stray = sorted(discs, key=lambda symbol: (symbol not in KNOWN, -discs[symbol]))[:3]
        raise NotationError(
            f"{stray!r:.20} is not a disc: the board has {usual[0]!r:.20} and {usual[1]!r:.20}"
        )
    pair = next((pair for pair in _PAIRS if discs.keys() <= set(pair)), None)
    first, second = pair or [*sorted(discs, key=_likelihood), ""][:2]
    to_move = None if named else _symbol_named(mover, [first, second], guesses)
    lead = discs.get(first, 0) - discs.get(second, 0)
    if not pair and (strays := [each for each in discs if each not in KNOWN or each in "cgxo12"]):
        guesses.append(f"{strays[0]!r:.20} was read as a disc")
    if len(tilts) == 1:  # custom then holds, and other symbols go by the counts if they can
        leads = (1, 2) if Color.CORAL in tilts else (0, -1)
        is_swapped = not pair and lead not in leads and -lead in leads
    else:
        is_swapped = lead == -1 or (lead == 0 and to_move == second)
    if is_swapped:
        first, second = second, first
    if pair and is_swapped and lead and to_move != second:
        guesses.append(f"{first.upper()} has one disc more, so {first.upper()} started, as Coral")
    elif not pair and not lead and (len(tilts) == 1 or not to_move):
        guesses.append(f"the board does not show who started, so {first!r:.20} was read as Coral")
    colors = {first: "C", second: "G"}
    turn = named or _color_of(to_move, colors)
    return {symbol: letter for symbol, letter in colors.items() if symbol in discs}, turn


def _likelihood(symbol: str) -> tuple[int, str]:
    return (*_LIKELY_FIRST, symbol).index(symbol), symbol


def _symbol_named(mover: str | None, symbols: list[str], guesses: list[str]) -> str | None:
    if mover is None:
        return None
    name = symbol_of(mover)
    found = [each for each in symbols if each and each == name]
    found = found or [each for each in symbols if each in _COLOURS and each[0] == name]
    found = found or [each for each in symbols if name in _COLOURS and each == name[0]]
    if not found:
        guesses.append(f"the board has no {mover!r:.20} discs, so the turn follows from the counts")
    return found[0] if found else None


def _color_of(symbol: str | None, colors: dict[str, str]) -> Color | None:
    return None if symbol is None else Color.CORAL if colors[symbol] == "C" else Color.GOLD
