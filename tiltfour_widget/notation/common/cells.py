"""From a board's symbols to its discs: which is empty, who started, and which way is up.

The boards of one file are read together, so that one that shows an answer gives it for the rest.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from ...rules import setup
from ...rules.errors import ImpossiblePositionError, NotationError, UnknownFormError
from ...rules.terms import WIDTH, Color, Variant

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
_UPSIDE_DOWN = (
    "the discs hang from the top, so the board was read as upside down: row 0 is the floor"
)
SAMPLE = 1000  # the first boards of a file, which show how all are drawn


class Drawing(NamedTuple):
    """`grid` holds symbols. `mover` and `starter` name a player by a colour or a symbol.

    `tilts` names who holds one, which changes how many discs each player has.
    """

    grid: Grid
    mover: str | None = None
    starter: str | None = None
    tilts: frozenset[Color] | None = None


class ReadBoard(NamedTuple):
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


def read_cells(drawing: Drawing) -> ReadBoard:
    return next(read_drawings([drawing]))


def read_drawings(drawings: Sequence[Drawing]) -> Iterator[ReadBoard]:
    """An error is raised when its board is reached."""
    space = _usual_space(sample := [each.grid for each in drawings[:SAMPLE]])
    upright, hanging = _count_standing(sample, space)
    way = -1 if hanging > upright else 1
    shown = [_shown_starter(each, way, space) for each in drawings]
    starters = set(filter(None, shown))
    for drawing, starter in zip(drawings, shown, strict=True):
        grid, guesses = drawing.grid[::way], [_UPSIDE_DOWN] * (way < 0)
        if len(grid) not in (variant.height for variant in Variant):
            raise ImpossiblePositionError(
                f"a board has 7 rows, or 6 in the classic game, not {len(grid)}"
            )
        discs = _discs(grid, space, guesses)
        colors, turn = _colors(discs, drawing, starter, starters & discs.keys(), guesses)
        yield ReadBoard(
            ["".join(colors.get(cell, ".") for cell in row) for row in grid], turn, guesses
        )


def count_standing(grids: Sequence[Grid]) -> int:
    """How many have no floating disc, with all of them the same way up."""
    return max(_count_standing(grids, _usual_space(grids)))


def _count_standing(grids: Sequence[Grid], space: str | None) -> tuple[int, int]:
    upright = hanging = 0
    for grid in grids:
        with suppress(NotationError):
            discs = _discs(grid, space, [])
            rows = [["C" if cell in discs else "." for cell in row] for row in grid]
            upright, hanging = upright + stands(rows, "."), hanging + stands(rows[::-1], ".")
    return upright, hanging


def _usual_space(grids: Sequence[Grid]) -> str | None:
    votes: Counter[str] = Counter()
    for grid in grids if grids[1:] else ():
        with suppress(NotationError):
            votes.update(_empty_symbols(grid, Counter(chain(*grid)), None, []))
    return max(votes, key=votes.__getitem__, default=None)


def _discs(grid: Grid, space: str | None, guesses: list[str]) -> dict[str, int]:
    counts = Counter(chain(*grid))
    empty = _empty_symbols(grid, counts, space, guesses) if counts else set()
    return {symbol: count for symbol, count in counts.items() if symbol not in empty}


def _shown_starter(drawing: Drawing, way: int, space: str | None) -> str | None:
    """The symbol of the only side that can have started. A tilt hides that."""
    grid = drawing.grid[::way]
    may_have_tilted = len(grid) == Variant.TILT.height and drawing.tilts != frozenset(Color)
    with suppress(NotationError):
        discs = _discs(grid, space, [])
        if may_have_tilted or len(discs) not in (1, 2) or discs.keys() & set("cg"):
            return None
        more, fewer = [*sorted(discs, key=discs.__getitem__, reverse=True), ""][:2]
        if lead := discs[more] - discs.get(fewer, 0):
            return more if lead == 1 else None
        letters = {more: "C", fewer: "G"}
        rows = ["".join(letters.get(cell, ".") for cell in row) for row in grid]
        one, other = setup.discs_in(rows).values()
        if (could := setup.could_start(one, other)) != setup.could_start(other, one):
            return more if could else fewer
    return None


def upright(rows: list[str], guesses: list[str]) -> list[str]:
    if stands(rows, ".") or not stands(rows[::-1], "."):
        return rows
    guesses.append(_UPSIDE_DOWN)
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


def _empty_symbols(
    grid: Grid, counts: Counter[str], usual: str | None, guesses: list[str]
) -> set[str]:
    if usual is not None and usual not in counts and len(counts) == 1:  # a rule, or a row of units
        raise NotationError(f"there is only {min(counts)!r:.20}, but the spaces are {usual!r:.20}")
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
    chosen = usual if usual is not None and usual in counts else chosen
    is_usual = chosen in ("white", "black", *likely[:1]) and (len(counts) > 1 or chosen != "o")
    if not is_usual:
        guesses.append(f"{chosen!r:.20} was read as an empty space")
    return {chosen}


def _colors(
    discs: dict[str, int], drawing: Drawing, shown: str | None, others: set[str], guesses: list[str]
) -> tuple[dict[str, str], Color | None]:
    """Each symbol's letter, and the mover's colour.

    `shown` is who started by this board, and `others` by all the boards of its file.
    """
    _, mover, starter, tilts = drawing
    tilts = tilts or frozenset()
    if not mover and len(discs) == 2 and len(set(discs.values())) == 1 and len(tilts) != 1:
        mover = starter  # with equal counts they are the same
    named = Color(mover) if mover in list(Color) else None
    if discs.keys() <= set("cgxo") and discs.keys() & set("cg"):
        colors = {symbol: "C" if symbol in "cx" else "G" for symbol in "cgxo"}
        return colors, named or _color_of(_symbol_named(mover, list(colors), guesses), colors)
    if len(discs) > 2:
        *usual, stray = sorted(discs, key=lambda symbol: (symbol not in KNOWN, -discs[symbol]))[:3]
        raise NotationError(
            f"{stray!r:.20} is not a disc: the board has {usual[0]!r:.20} and {usual[1]!r:.20}"
        )
    if len(discs) == 1 and sum(discs.values()) > 2:
        raise UnknownFormError("the discs are all drawn alike, but each side needs its own symbol")
    pair = next((pair for pair in _PAIRS if discs.keys() <= set(pair)), None)
    first, second = pair or [*sorted(discs, key=_likelihood), ""][:2]
    to_move = None if named else _symbol_named(mover, [first, second], guesses)
    lead = discs.get(first, 0) - discs.get(second, 0)
    if not pair and (strays := [each for each in discs if each not in KNOWN or each in "cgxo12"]):
        guesses.append(f"{strays[0]!r:.20} was read as a disc")
    said = symbol_of(starter or "")
    is_open = not lead and not to_move and len(tilts) != 1
    if said and said in (first, second):
        is_swapped = said == second
    elif len(tilts) == 1:  # custom then holds, and other symbols go by the counts if they can
        leads = (1, 2) if Color.CORAL in tilts else (0, -1)
        is_swapped = not pair and lead not in leads and -lead in leads
    elif is_open:
        is_swapped = ({shown} if shown else others) == {second}
    else:
        is_swapped = lead == -1 or (lead == 0 and to_move == second)
    if is_swapped:
        first, second = second, first
    name = first.upper()
    if said and said == first:
        pass
    elif pair and is_swapped and lead and to_move != second:
        guesses.append(f"{name} has one disc more, so {name} started, as Coral")
    elif pair and is_swapped and is_open:
        board = "the board" if shown else "another board"
        guesses.append(f"{board} shows that {name} started, so {name} was read as Coral")
    elif (
        not lead
        and not shown
        and (len(tilts) == 1 or not to_move)
        and (not pair or others > {first})
    ):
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
