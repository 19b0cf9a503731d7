"""What a user's function gave for a position: a move, weights, or a fault."""

import inspect
import math
import numbers
from collections.abc import Callable
from typing import Any

from ...rules.errors import IllegalMoveError, reason_for
from ...rules.position import Position, as_move
from ...rules.terms import WIDTH, Move
from ...support.arguments import as_plain
from ..player import Choice
from .bot import Bot, BotError, raised

NO_COLUMN = "A bot returns a column, not a score as an evaluation function does."


def takes(function: Callable[..., Any], count: int) -> bool:
    """Whether it can be called with that many arguments."""
    try:
        inspect.signature(function).bind(*[None] * count)
    except TypeError:
        return False
    except ValueError:  # it is written in C, and does not say
        pass
    return True


def ask(bot: Bot, position: Position) -> Choice | BotError:
    """Reading the answer runs the bot's code too, so the time limit has to cover all of this."""
    try:
        answer = bot(position)
        try:
            return read_answer(answer, position)
        except IllegalMoveError as error:
            return BotError(f"It made an illegal move: {reason_for(error)}.{_advice(answer)}")
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # noqa: BLE001 - a bot may raise anything
        return raised(error)


def read_answer(answer: Any, position: Position) -> Choice:
    """Of weights, the highest legal one counts, and of equal ones the first."""
    given = _listed_weights(answer)
    if given is None:
        position.play(answer)
        return Choice(as_move(answer))
    weights = {move: given[move] for move in position.legal_moves if move in given}
    if not weights:
        raise IllegalMoveError("no legal move has a weight (NaN counts as none)")
    return Choice(max(weights, key=weights.__getitem__), weights=_drawable(weights))


def _listed_weights(answer: Any) -> dict[Move, float] | None:
    """None if the answer is meant as one move."""
    if hasattr(answer, "items"):
        pairs = [(as_move(key), value) for key, value in answer.items()]
    else:
        listed = as_plain(answer)
        if not isinstance(listed, list | tuple):
            return None
        if len(listed) == 1 and isinstance(listed[0], list):  # a network's batch of one
            listed = listed[0]
        if len(listed) not in (WIDTH, len(Move)):
            raise IllegalMoveError(f"a list must hold 7 or 9 weights, not {len(listed)}")
        pairs = [*zip(Move, listed, strict=False)]
    weights = {move: _weight(move, as_plain(value)) for move, value in pairs if value is not None}
    return {move: weight for move, weight in weights.items() if not math.isnan(weight)}


def _weight(move: Move, value: object) -> float:
    if not isinstance(value, numbers.Real):
        kind = type(value).__name__
        raise IllegalMoveError(f"the weight of {move.label} must be a number, not {kind}")
    return float(value)


def _drawable(weights: dict[Move, float]) -> dict[Move, float]:
    """A bar has no negative or endless length, so such scores become their softmax."""
    if all(0 <= each < math.inf for each in weights.values()):
        return weights
    best = max(weights.values())
    shares = {move: 1 if each == best else math.exp(each - best) for move, each in weights.items()}
    return {move: each / sum(shares.values()) for move, each in shares.items()}


def _advice(answer: object) -> str:
    if answer is None:
        return " Is a return missing?"
    number = as_plain(answer)
    if isinstance(number, str) and number.isdecimal():
        number = int(number[:9])
    if (type(number) is int and 1 <= number <= WIDTH) or not isinstance(number, numbers.Real):
        return ""
    from_0 = " If it counts from 0, all its moves are one off: add 1, or see t4.from_policy."
    return f" {NO_COLUMN}{from_0 * (number == 0)}"
