"""What a student gives a search, checked: an evaluation function, and an order of moves."""

import math
import numbers
from collections.abc import Callable, Iterable
from functools import partial

from ...rules.position import MoveLike, Position, as_move
from ...rules.terms import Move
from ...support.arguments import as_plain
from ...support.printing import printable
from .minimax import WIN, Evaluate, Order, centre

DEPTH = 3
OrderLike = Iterable[MoveLike] | Callable[[Position], Iterable[MoveLike]]

_LARGEST = WIN / 10


def checked_order(order: OrderLike | None) -> Order:
    """Illegal moves are passed over, and moves that it leaves out come last."""

    def listed(moves: object) -> list[Move]:
        if not isinstance(moves, Iterable):
            raise TypeError(f'order must give moves, such as "4352617", not {moves!r:.40}')
        return [as_move(each) for each in moves if each not in (" ", ",")]

    fixed = [] if order is None or callable(order) else listed(order)

    def in_order(position: Position) -> list[Move]:
        first, legal = listed(order(position)) if callable(order) else fixed, position.legal_moves
        return [move for move in dict.fromkeys([*first, *legal]) if move in legal]

    return in_order


def checked_evaluation(evaluate: Evaluate | None) -> Evaluate:
    if evaluate is not None and not callable(evaluate):
        raise TypeError(
            "evaluate must be a function from a Position to a number, "
            f"not {type(evaluate).__name__}"
        )
    return partial(_checked_value, centre if evaluate is None else evaluate)


def _checked_value(evaluate: Evaluate, position: Position) -> float:
    """A fault in a student's function names the position, so that they can repeat it."""

    def fault(what: str) -> str:
        return printable(f"evaluate {what} for t4.{position!r}")

    try:
        value: object = evaluate(position)
    except Exception as error:
        raise ValueError(fault(f"raised {type(error).__name__} ({error!s:.200})")) from error
    value = as_plain(value)
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        advice = ". Is a return missing?" if value is None else ""
        raise TypeError(fault(f"returned {value!r:.40}, not a number,") + advice)
    if not abs(value) <= _LARGEST:  # type: ignore[operator]
        allowed = f"a number from {-_LARGEST:.0e} to {_LARGEST:.0e}".replace("+", "")
        advice = ". The search scores wins itself." if abs(value) == math.inf else ""
        raise ValueError(fault(f"returned {value!r:.40}, not {allowed},") + advice)
    return float(value)
