"""The opening books: exact values that would take a while to search.

A book is a text file with a line for each position or its mirror image:
`key moves distance best-move best-move-in-the-mirror-image`. The empty board's moves are "-".
The key follows from the moves, and is written out so that a book opens without replaying them.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...rules import bits
from ...rules.position import Position
from ...rules.terms import Color, Move, Variant

_MIRRORED = {ord(move): ord(move.mirror()) for move in Move}


class BookEntry(NamedTuple):
    distance: int  # odd for a win, even for a loss, and 0 for a draw
    best_move: Move


class Book:
    def __init__(self, lines: Iterable[str] = ()) -> None:
        self._lines = {line.partition(" ")[0]: line for line in lines}

    def get(self, position: Position) -> BookEntry | None:
        for column, key in enumerate(keys(position)):
            if line := self._lines.get(key):
                _, _, distance, *best_moves = line.split()
                return BookEntry(int(distance), Move(best_moves[column]))
        return None


def keys(position: Position) -> tuple[str, str]:
    """Of the position and of its mirror image."""
    discs = position.bitboard(Color.CORAL) + position.occupied
    tilts = (Color.CORAL in position.tilts) + 2 * (Color.GOLD in position.tilts)
    tilts += 4 * (not position.is_turn_implied)
    return f"{tilts}{discs:x}", f"{tilts}{bits.mirror(discs):x}"


def mirrored(moves: str) -> str:
    return moves.translate(_MIRRORED)


def path_of(variant: Variant) -> Path:
    return Path(__file__).with_name(f"{variant}.txt")


@cache
def shipped_book(variant: Variant) -> Book:
    return Book(path_of(variant).read_text(encoding="utf-8").splitlines())
