"""Two plain rules that name most of the repertoire's moves. The first that applies decides.

There is no third: the next best, the tallest column, kept the win no more often than chance.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..rules import bits
from ..rules.position import Position
from ..rules.terms import Move, Space

RATES_FILE = "rates.txt"  # a line for each rule, with the fields of its `Rate`

_CENTRE = 4
_HIGHEST_ROW = 5


class Rule(NamedTuple):
    name: str
    words: str
    merit: Callable[[Position, Space], int]  # of a drop that lands there; 0 if it does not fit

    def moves(self, position: Position) -> tuple[Move, ...]:
        """The drop that fits best. Of several, the one nearest the centre, or two as near."""
        merits = {
            Move(str(column)): (merit, -abs(column - _CENTRE))
            for column, height in enumerate(bits.heights(position.occupied), 1)
            if height < _HIGHEST_ROW and (merit := self.merit(position, Space(column, height + 1)))
        }
        return tuple(move for move in merits if merits[move] == max(merits.values()))


def _in_the_centre(_: Position, space: Space) -> int:
    return space.column == _CENTRE and space.row <= 4


def _on_a_low_rival(position: Position, space: Space) -> int:
    covers = position.bitboard(position.turn.other) & bits.bit(space) >> 1
    return _HIGHEST_ROW + 1 - space.row if covers else 0


RULES = (
    Rule("Build the centre", "Drop in column 4 until it has four discs.", _in_the_centre),
    Rule(
        "Cover Gold",
        "Drop on the lowest uncovered Gold disc in rows 1 to 4. Of two, go nearer the centre.",
        _on_a_low_rival,
    ),
)


class Advice(NamedTuple):
    rule: Rule
    moves: tuple[Move, ...]


def advice(position: Position) -> Advice | None:
    """For Coral."""
    return next((Advice(rule, moves) for rule in RULES if (moves := rule.moves(position))), None)


def rule_behind(position: Position, move: Move) -> Rule | None:
    """None for an exception, which has to be remembered."""
    advised = advice(position)
    return advised.rule if advised and move in advised.moves else None


class Rate(NamedTuple):
    """In the first 8 moves of characters' games, where Coral wins and the rule is the advice."""

    positions: int
    kept: int  # in how many its move keeps the win
    kept_by_chance: int  # and in how many a random drop does


@cache
def rates() -> dict[Rule, Rate]:
    lines = Path(__file__).with_name(RATES_FILE).read_text(encoding="utf-8").splitlines()
    return {rule: Rate(*map(int, line.split())) for rule, line in zip(RULES, lines, strict=True)}
