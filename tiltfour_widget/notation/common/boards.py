"""From a board's symbols to its position: which is empty, which way is up, and who started.

Every form of board comes here. Those of one file are read together, so that one that shows an
answer gives it for the rest.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, pairwise
from typing import NamedTuple

from ...rules import setup
from ...rules.errors import ImpossiblePositionError, NotationError, UnknownFormError
from ...rules.terms import WIDTH, Color, Variant
from .cells import COLOURS, EMPTY, KNOWN, MAYBE_EMPTY, Grid, symbol_of
from .source import Reading, located
from .statements import NOTHING, Said
from .titles import Titles

SAMPLE = 1000  # the first boards of a file, which show how all are drawn

# The first player's symbol and the second's, where custom has settled that.
_PAIRS = [("x", "o"), ("x", "0"), ("1", "2"), ("1", "-1"), ("0", "1"), ("x", "g"), ("c", "o")]
_LIKELY_FIRST = ("x", "1", "red", "r", "orange", "a", "black", "b", "blue")
_UPSIDE_DOWN = (
    "the discs hang from the top, so the board was read as upside down: row 0 is the floor"
)


class Drawing(NamedTuple):
    """`place` is for errors, and `said` is what the text says of this board alone."""

    grid: Grid
    place: str = ""
    said: Said = NOTHING


def read_boards(drawings: Sequence[Drawing], left_out: Titles) -> list[Reading]:
    """What the lines that were left out say is said of each board too."""
    if drawings[1:]:
        left_out.forget_the_turn()
    space = _usual_space(sample := [each.grid for each in drawings[:SAMPLE]])
    standing, hanging = _count_standing(sample, space)
    way = -1 if hanging > standing else 1
    drawings = [
        Drawing(grid[::way], place, said.and_also(left_out.said)) for grid, place, said in drawings
    ]
    shown = [_shown_starter(each, space) for each in drawings]
    starters, readings = set(filter(None, shown)), []
    for (grid, place, said), starter in zip(drawings, shown, strict=True):
        with located(place):
            if len(grid) not in (variant.height for variant in Variant):
                raise ImpossiblePositionError(
                    f"a board has 7 rows, or 6 in the classic game, not {len(grid)}"
                )
            guesses = [_UPSIDE_DOWN] * (way < 0)
            discs = _discs(grid, space, guesses)
            letters, turn = _letters(discs, said, starter, starters & discs.keys(), guesses)
            rows = [
                "".join(letters[cell] if cell in discs else "." for cell in row) for row in grid
            ]
            reading = Reading.of_rows(rows, said.holders, turn)
        reading.guesses = [*guesses, *reading.guesses, *_unread_turns(discs, said, left_out)]
        readings.append(reading)
    return readings


def count_standing(grids: Sequence[Grid]) -> int:
    """How many have no floating disc, with all of them the same way up."""
    return max(_count_standing(grids, _usual_space(grids)))


def upright(rows: list[str], guesses: list[str]) -> list[str]:
    """For one board whose spaces are known."""
    if _stands(rows, ".") or not _stands(rows[::-1], "."):
        return rows
    guesses.append(_UPSIDE_DOWN)
    return rows[::-1]


def _stands(grid: Grid, empty: str) -> bool:
    """Whether no disc is above a space."""
    return not any(
        upper != empty and lower == empty
        for above, below in pairwise(grid)
        for upper, lower in zip(above, below, strict=True)
    )


def _count_standing(grids: Sequence[Grid], space: str | None) -> tuple[int, int]:
    upright = hanging = 0
    for grid in grids:
        with suppress(NotationError):
            discs = _discs(grid, space, [])
            rows = [["C" if cell in discs else "." for cell in row] for row in grid]
            upright, hanging = upright + _stands(rows, "."), hanging + _stands(rows[::-1], ".")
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
    likely = [symbol for symbol in MAYBE_EMPTY if symbol in counts]
    commonest = counts.most_common(1)[0][0]
    candidates = likely or [commonest]

    def fits(empty: str) -> bool:
        discs = [count for symbol, count in counts.items() if symbol != empty]
        return max(discs) - min(discs) <= 2 and (_stands(grid, empty) or _stands(grid[::-1], empty))

    chosen = next(filter(fits, candidates), candidates[0]) if len(counts) > 2 else commonest
    chosen = usual if usual is not None and usual in counts else chosen
    is_usual = chosen in ("white", "black", *likely[:1]) and (len(counts) > 1 or chosen != "o")
    if not is_usual:
        guesses.append(f"{chosen!r:.20} was read as an empty space")
    return {chosen}


def _shown_starter(drawing: Drawing, space: str | None) -> str | None:
    """The symbol of the only side that can have started. A tilt hides that."""
    grid, _, said = drawing
    with suppress(NotationError):
        may_have_tilted = len(grid) == Variant.TILT.height and said.holders != frozenset(Color)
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


def _letters(
    discs: dict[str, int], said: Said, shown: str | None, others: set[str], guesses: list[str]
) -> tuple[dict[str, str], Color | None]:
    """The letter for each side's symbol, and the mover's colour if it is said.

    `shown` is who started by this board, and `others` by all the boards of its file.
    """
    mover, tilts = said.mover, said.holders or frozenset()
    if not mover and len(discs) == 2 and len(set(discs.values())) == 1 and len(tilts) != 1:
        mover = said.starter  # with equal counts they are the same
    named = Color(mover) if mover in list(Color) else None
    if discs.keys() <= set("cgxo") and discs.keys() & set("cg"):
        letters = {symbol: "C" if symbol in "cx" else "G" for symbol in "cgxo"}
        return letters, named or _color_of(_symbol_named(mover, [*letters], guesses), letters)
    sides = _sides(discs, guesses)
    to_move = None if named else _symbol_named(mover, sides, guesses)
    if (starter := symbol_of(said.starter or "")) not in filter(None, sides):
        starter = _starter(sides, discs, tilts, to_move, shown, others, guesses)
    letters = {symbol: "C" if symbol == starter else "G" for symbol in sides}
    return letters, named or _color_of(to_move, letters)


def _sides(discs: dict[str, int], guesses: list[str]) -> tuple[str, str]:
    """The two symbols, with the likelier starter first. One that is not known yet is ""."""
    if len(discs) > 2:
        *usual, stray = sorted(discs, key=lambda symbol: (symbol not in KNOWN, -discs[symbol]))[:3]
        raise NotationError(
            f"{stray!r:.20} is not a disc: the board has {usual[0]!r:.20} and {usual[1]!r:.20}"
        )
    if len(discs) == 1 and sum(discs.values()) > 2:
        raise UnknownFormError("the discs are all drawn alike, but each side needs its own symbol")
    if pair := next((pair for pair in _PAIRS if discs.keys() <= set(pair)), None):
        return pair
    if strays := [each for each in discs if each not in KNOWN or each in "cgxo12"]:
        guesses.append(f"{strays[0]!r:.20} was read as a disc")
    first, second, *_ = *sorted(discs, key=_likelihood), ""
    return first, second


def _starter(
    sides: tuple[str, str],
    discs: dict[str, int],
    tilts: frozenset[Color],
    to_move: str | None,
    shown: str | None,
    others: set[str],
    guesses: list[str],
) -> str:
    """Where the text names none. The first rule that gives an answer decides."""
    first, second = sides
    lead, is_custom = discs.get(first, 0) - discs.get(second, 0), sides in _PAIRS
    name = second.upper()
    if len(tilts) == 1:  # the counts are shifted, so custom holds, or else the counts if they can
        leads = (1, 2) if Color.CORAL in tilts else (0, -1)
        if lead:
            return second if not is_custom and lead not in leads and -lead in leads else first
    elif lead:
        if lead == -1 and is_custom and to_move != first:
            guesses.append(f"{name} has one disc more, so {name} started, as Coral")
        return second if lead == -1 else first
    elif to_move:
        return to_move
    elif shown == second or (not shown and others == {second}):
        if is_custom:
            board = "the board" if shown else "another board"
            guesses.append(f"{board} shows that {name} started, so {name} was read as Coral")
        first = second
    if not shown and (not is_custom or len(others) > 1):
        guesses.append(f"the board does not show who started, so {first!r:.20} was read as Coral")
    return first


def _unread_turns(discs: dict[str, int], said: Said, left_out: Titles) -> list[str]:
    """With equal counts, words that were not understood could say that the other side started."""
    if said.movers or said.starters or sum(discs.values()) % 2:
        return []
    symbols = (discs.keys() - {"c", "g"}) & left_out.about_turns.keys()
    return [
        f"line {number} may say who started or is to move, but was left out: write 'O to move'"
        for number in sorted({left_out.about_turns[symbol] for symbol in symbols})
    ]


def _likelihood(symbol: str) -> tuple[int, str]:
    return (*_LIKELY_FIRST, symbol).index(symbol), symbol


def _symbol_named(mover: str | None, symbols: Sequence[str], guesses: list[str]) -> str | None:
    if mover is None:
        return None
    name = symbol_of(mover)
    found = [each for each in symbols if each and each == name]
    found = found or [each for each in symbols if each in COLOURS and each[0] == name]
    found = found or [each for each in symbols if name in COLOURS and each == name[0]]
    if not found:
        guesses.append(f"the board has no {mover!r:.20} discs, so the turn follows from the counts")
    return found[0] if found else None


def _color_of(symbol: str | None, letters: dict[str, str]) -> Color | None:
    return None if symbol is None else Color.CORAL if letters[symbol] == "C" else Color.GOLD
