"""What a user's function gave for a position: a move, weights, or a fault."""

import inspect
import math
import numbers
import sysconfig
import traceback
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from ...rules.errors import IllegalMoveError, reason_for
from ...rules.position import MoveLike, Position, as_move
from ...rules.terms import WIDTH, Move
from ...support.arguments import as_plain
from ...support.printing import printable
from ..player import Choice

BotChoice = MoveLike | Mapping[Any, float] | Iterable[float]
Bot = Callable[[Position], BotChoice]

BOT_SECONDS = 10.0
NO_COLUMN = "A bot returns a column, not a score as an evaluation function does."

_DEEPEST_TRACE = 20
_LONGEST_REASON = 1000
_PACKAGE = str(Path(__file__).parents[2])
_LIBRARIES = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]


class BotError(Exception):
    """A bot gave no legal move in time. `trace` shows where it was, if it was anywhere."""

    def __init__(self, reason: str, trace: str = "") -> None:
        self.reason, self.trace = printable(reason)[:_LONGEST_REASON], printable(trace)
        super().__init__(self.reason)


def limit_of(seconds: float | None) -> float:
    return math.inf if seconds is None else seconds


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


def late(seconds: float, frames: Iterable[traceback.FrameSummary] = ()) -> BotError:
    """`frames` is where the bot was, from the outermost call."""
    theirs = _from_their_code(frames)
    trace = "".join(["It was here:\n", *traceback.format_list(theirs)]) if theirs else ""
    return BotError(f"It took more than {seconds:g} s.", trace)


def raised(error: BaseException) -> BotError:
    try:
        report = traceback.TracebackException.from_exception(error, lookup_lines=False)
        report.stack[:] = _from_their_code(report.stack)
        what = [*report.format_exception_only()]
        what = what[-1:] if isinstance(error, SyntaxError) else what  # after its line of source
        return BotError(f"It raised {''.join(what).strip()}", "".join(report.format())[-20_000:])
    except Exception:  # noqa: BLE001 - the error's own attributes may raise
        return BotError(f"It raised {type(error).__name__}")


def is_ours(filename: str) -> bool:
    return Path(filename).is_relative_to(_PACKAGE)


def is_library(filename: str) -> bool:
    is_frozen = filename.startswith("<frozen")
    return is_frozen or any(map(Path(filename).is_relative_to, _LIBRARIES))


def _from_their_code(frames: Iterable[traceback.FrameSummary]) -> list[traceback.FrameSummary]:
    """Without the calls that lead to this package and from it to the bot."""
    rest = [*frames]
    for wanted in True, False:
        while rest and is_ours(rest[0].filename) != wanted:
            del rest[0]
    return rest[-_DEEPEST_TRACE:]
