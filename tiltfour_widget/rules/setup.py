"""Check a board that was set up rather than played."""

from collections.abc import Sequence

from . import bits
from .errors import ImpossiblePositionError
from .terms import WIDTH, Color, Space, Variant

_LONGEST_SEARCH = 300  # boards, after which a side has the benefit of the doubt


def variant_with(height: int) -> Variant:
    for variant in Variant:
        if variant.height == height:
            return variant
    raise ImpossiblePositionError(f"a board has 7 rows, or 6 in the classic game, not {height}")


def discs_in(rows: Sequence[str]) -> dict[Color, int]:
    """Each colour's discs, given rows of "C", "G" and "." from the top down."""
    discs = dict.fromkeys(Color, 0)
    for row, cells in enumerate(reversed(rows), 1):
        if len(cells) != WIDTH or set(cells) - set("CG."):
            raise ImpossiblePositionError(f"row {row} must be {WIDTH} of 'C', 'G' and '.'")
        for column, cell in enumerate(cells, 1):
            if cell != ".":
                discs[Color.CORAL if cell == "C" else Color.GOLD] |= bits.bit(Space(column, row))
    occupied = sum(discs.values())
    if floating := next(bits.spaces(occupied & ~(occupied << 1 | bits.FLOOR)), None):
        raise ImpossiblePositionError(
            f"the disc in column {floating.column}, row {floating.row} is floating: "
            "the space below it is empty"
        )
    return discs


def who_tilted(
    discs: dict[Color, int], lacking: frozenset[Color], turn: Color | None
) -> frozenset[Color]:
    """All who are `lacking` a tilt, unless the turn or an empty board shows a handicap."""
    if not discs[Color.CORAL]:
        return frozenset()
    choices = lacking, *(frozenset({color}) for color in lacking), frozenset[Color]()
    return next((each for each in choices if _turn_after(discs, each) is turn is not None), lacking)


def _turn_after(discs: dict[Color, int], spent: frozenset[Color]) -> Color | None:
    """Every move adds a disc or spends a tilt."""
    coral, gold = (discs[color].bit_count() + (color in spent) for color in Color)
    return {0: Color.CORAL, 1: Color.GOLD}.get(coral - gold)


def whose_turn(
    discs: dict[Color, int],
    spent: frozenset[Color],
    variant: Variant,
    advice: str = "write tilts={holder}",
) -> Color:
    """By the counts. `advice` tells how to say that one player alone holds a tilt."""
    if turn := _turn_after(discs, spent):
        return turn
    coral, gold = (discs[color].bit_count() for color in Color)
    counts = f"{coral} Coral and {gold} Gold discs"
    if variant is Variant.CLASSIC or not coral or coral - gold not in (-1, 0, 1, 2):
        raise ImpossiblePositionError(f"no game reaches {counts}")
    if coral - gold in (0, 1):
        (tilter,) = spent
        raise ImpossiblePositionError(
            f"no game reaches {counts} if only {tilter.label} has tilted; "
            f"if {tilter.label} began without a tilt, say that it is "
            f"{(Color.GOLD if coral > gold else Color.CORAL).label}'s turn"
        )
    holder = Color.GOLD if coral < gold else Color.CORAL
    raise ImpossiblePositionError(
        f"{counts} need a spent tilt: {holder.other.label} must have tilted and "
        f"{holder.label} not ({advice.format(holder=holder)})"
    )


def could_start(starter: int, other: int) -> bool:
    """Whether equal numbers of discs could have been dropped by turns, with `starter`'s first."""
    if bits.fours(starter) or not starter & bits.FLOOR:
        return False
    waiting, seen = [starter | other], set[int]()
    while waiting and len(seen) < _LONGEST_SEARCH:
        if not (occupied := waiting.pop()):
            return True
        last = starter if occupied.bit_count() % 2 else other
        for top in bits.indices(occupied & last & ~(occupied >> 1)):
            before = occupied ^ 1 << top
            if before not in seen and not bits.fours(before & other):
                seen.add(before)
                waiting.append(before)
    return bool(waiting)


def check_fours(discs: dict[Color, int], spent: frozenset[Color], turn: Color) -> None:
    """A four ends the game, so the last move must have made every one on the board."""
    mover, occupied = turn.other, sum(discs.values())
    heights = bits.heights(occupied)
    if mover in spent and sorted(heights) in (heights, heights[::-1]):
        return  # the outline that a tilt leaves, and a tilt can make any fours
    if bits.fours(discs[turn]):
        raise ImpossiblePositionError(
            f"{turn.label} has four and is to move: only a tilt by {mover.label} could end so"
        )
    own = discs[mover]
    tops = bits.indices(own & ~(occupied >> 1))
    if bits.fours(own) and all(bits.fours(own ^ 1 << top) for top in tops):
        raise ImpossiblePositionError(f"{mover.label} had four before the last move")
