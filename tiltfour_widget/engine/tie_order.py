"""Which of several equally good moves the engine names: the most central, and tilts last."""

from ..rules.position import Position
from ..rules.terms import Move

_TIE_ORDER = tuple(map(Move, "4352617LR"))


def in_tie_order(position: Position) -> list[Move]:
    legal = position.legal_moves
    return [move for move in _TIE_ORDER if move in legal]
