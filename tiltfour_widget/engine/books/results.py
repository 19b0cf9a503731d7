"""The book of results just after a second tilt, where exact values are out of reach.

It is a text file with a line for each position or its mirror image, fewest discs first:
`key within column`. The key is the sum of Coral's discs and all discs, in hexadecimal. `within`
bounds the distance: odd for a win, even for a loss, and 0 for a draw. The drop in `column` keeps
that result; a lost position has a 0 there.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from ...rules import bits
from ...rules.position import Position
from ...rules.terms import WIDTH, Color, Variant
from ..search.bounds import LOSS, NEVER, WIN

PATH = Path(__file__).with_name("second-tilt.txt")
MOST_DISCS = 12  # of any position in it


class ResultBook:
    """It answers questions as `bounds` defines them, about its positions and those after them.

    Those asked about must be of Tilt Four, with both tilts spent.
    """

    def __init__(self, lines: Iterable[str] = ()) -> None:
        self._entries = dict(line.split(" ", 1) for line in lines)

    def __contains__(self, position: Position) -> bool:
        return self._entry(position.bitboard(Color.CORAL), position.occupied) is not None

    def answer(self, position: Position, plies: int) -> int | None:
        for about, distance in self._facts(position):
            if about == plies % 2 and (distance == NEVER or distance <= plies):
                return distance
        return None

    def _facts(self, position: Position) -> Iterator[tuple[int, int]]:
        """WIN or LOSS, with an upper bound on its distance, or NEVER if it is ruled out."""
        coral, occupied = position.bitboard(Color.CORAL), position.occupied
        if entry := self._entry(coral, occupied):
            within, _ = entry
            for about in LOSS, WIN:
                yield about, within if within and within % 2 == about else NEVER
        tops = position.bitboard(position.turn.other) & ~(occupied >> 1)
        for index in bits.indices(tops):
            if entry := self._entry(coral & ~(1 << index), occupied ^ 1 << index):
                yield from _facts_after(entry[0], is_its_move=entry[1] == index // 8 + 1)

    def _entry(self, coral: int, occupied: int) -> tuple[int, int] | None:
        for is_mirrored, key in enumerate([coral + occupied, bits.mirror(coral + occupied)]):
            if text := self._entries.get(f"{key:x}"):
                within, column = map(int, text.split())
                return within, WIDTH + 1 - column if is_mirrored else column
        return None


def _facts_after(within: int, is_its_move: bool) -> Iterator[tuple[int, int]]:
    """For the next player. No move betters a result, and the book's move keeps it."""
    is_won, is_lost = within % 2 == WIN, within and within % 2 == LOSS
    if not is_won:
        yield LOSS, NEVER
    if is_lost:
        yield WIN, within - 1
    elif is_its_move:
        yield WIN, NEVER
        if is_won:
            yield LOSS, within - 1


def line_for(position: Position, within: int, column: int) -> str:
    return f"{position.bitboard(Color.CORAL) + position.occupied:x} {within} {column}"


def known_answer(position: Position, plies: int) -> int | None:
    """From the shipped book, for any position."""
    if position.tilts or position.variant is not Variant.TILT or not position.is_turn_implied:
        return None
    if position.occupied.bit_count() > MOST_DISCS + 1:
        return None
    return shipped_results().answer(position, plies)


@cache
def shipped_results() -> ResultBook:
    return ResultBook(PATH.read_text(encoding="utf-8").splitlines())
