"""A student's evaluation function, with a clear account of its faults."""

import math
import numbers

from ..players.bots.bot import name_of
from ..players.textbook.scoring import WIN, Evaluate, centre
from ..rules.position import Position
from ..support.arguments import as_plain
from ..support.printing import printable

_LARGEST = WIN / 10


class CheckedEvaluation:
    def __init__(self, evaluate: Evaluate | None) -> None:
        if evaluate is not None and not callable(evaluate):
            raise TypeError(
                "evaluate must be a function from a Position to a number, "
                f"not {type(evaluate).__name__}"
            )
        self._evaluate = centre if evaluate is None else evaluate
        is_nameless = getattr(evaluate, "__name__", "") == "<lambda>"
        self.name = "evaluate" if is_nameless else name_of(self._evaluate)
        if evaluate is None:
            self.name = "the default evaluation"

    def __call__(self, position: Position) -> float:
        try:
            value: object = self._evaluate(position)
        except Exception as error:
            raise ValueError(
                _fault(f"raised {type(error).__name__} ({error!s:.200})", position)
            ) from error
        value = as_plain(value)
        if isinstance(value, bool) or not isinstance(value, numbers.Real):
            advice = ". Is a return missing?" if value is None else ""
            raise TypeError(_fault(f"returned {value!r:.40}, not a number,", position) + advice)
        if not abs(value) <= _LARGEST:  # type: ignore[operator]
            allowed = f"a number from {-_LARGEST:.0e} to {_LARGEST:.0e}".replace("+", "")
            advice = ". The search scores wins itself." if abs(value) == math.inf else ""
            raise ValueError(_fault(f"returned {value!r:.40}, not {allowed},", position) + advice)
        return float(value)


def _fault(what: str, position: Position) -> str:
    return printable(f"evaluate {what} for t4.{position!r}")
