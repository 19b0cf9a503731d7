"""What bad input raises, and what doubtful input warns of."""

import sys
import warnings
from collections.abc import Iterable

from ..support.pickling import stored

_PACKAGE = __name__.partition(".")[0]
_MOST_GUESSES = 5


@stored
class NotationError(ValueError):
    """Text that cannot be read as moves or as a board."""


@stored
class ImpossiblePositionError(NotationError):
    """A board that no game reaches."""


class UnknownFormError(NotationError):
    """Text of which nothing could be read, so that it may be in a form that has no reader."""


@stored
class IllegalMoveError(ValueError):
    """A move that the rules forbid where it was played."""

    def __init__(self, *args: object, reason: str = "") -> None:
        super().__init__(*args)
        self._reason = reason


@stored
class LessonError(ValueError):
    """A lesson that cannot be used. The message names the step."""


def reason_for(error: IllegalMoveError) -> str:
    """Why the move is illegal, without saying which move it was."""
    return error._reason or str(error)


@stored
class NotationWarning(UserWarning):
    """Something was assumed in reading a board or a game, and could change the position."""


def summarise(guesses: Iterable[str]) -> list[str]:
    """Each once, and not so many that nobody reads them."""
    distinct = list(dict.fromkeys(guesses))
    if len(distinct) <= _MOST_GUESSES:
        return distinct
    more = len(distinct) - _MOST_GUESSES + 1
    return [*distinct[: _MOST_GUESSES - 1], f"{more} more things were assumed"]


def warn(guesses: Iterable[str], prefix: str = "") -> None:
    """Each warning points at the user's own line."""
    for guess in summarise(guesses):
        frame, level = sys._getframe(), 1
        while frame.f_back and frame.f_globals.get("__name__", "").split(".")[0] == _PACKAGE:
            frame, level = frame.f_back, level + 1
        warnings.warn(prefix + guess, NotationWarning, level)
