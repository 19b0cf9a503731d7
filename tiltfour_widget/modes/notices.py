"""Refusals, faults and warnings, and how they are put to the person."""

import logging
import re
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import msgspec

from ..players.bots.bot import BotError
from ..rules.errors import IllegalMoveError, LessonError, NotationError
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Variant
from ..support.printing import printable
from .protocol import Notice

log = logging.getLogger("tiltfour_widget")


class CommandError(ValueError):
    """A command that is malformed, or not allowed just now."""


# What a person's input may cause. Any other error is a fault of ours.
REFUSALS = (CommandError, NotationError, IllegalMoveError, LessonError)


@contextmanager
def reading_input() -> Iterator[None]:
    """Around code that only checks what a person gave, and raises `ValueError` over it."""
    try:
        yield
    except (ValueError, msgspec.ValidationError) as error:  # which in 0.19 is no `ValueError`
        raise CommandError(printable(f"{error!s:.300}")) from None


class JobFault(NamedTuple):
    """Why a job failed."""

    cause: str
    account: str  # with the code that makes its position, and where a bot was

    @classmethod
    def of(cls, what: str, history: History, error: BaseException) -> "JobFault":
        if isinstance(error, BotError):
            # The marks under a line point nowhere once the lines wrap.
            cause, trace = error.reason, re.sub(r"(?m)^ +[~^]+\n", "", error.trace)
        else:
            log.error("%s", what, exc_info=error)
            cause, trace = "".join(traceback.format_exception_only(error)).strip()[:1000], ""
        return cls(cause, f"{what}. {cause}\nThe position: {_as_code(history)}\n{trace}".rstrip())


def _as_code(history: History) -> str:
    start = history.start
    if start != Position(start.variant):
        return f"t4.{history.position!r}"
    variant = "" if start.variant is Variant.TILT else f", {start.variant!r}"
    return f"t4.Position.from_moves({history.text!r}{variant})"


def troubles(fault: JobFault | None, warning: str | None = None) -> list[Notice]:
    errors = [Notice("error", fault.account)] if fault else []
    return [*errors, Notice("warning", warning)] if warning else errors


def assumptions(guesses: Iterable[str]) -> list[Notice]:
    """What had to be assumed in reading a text."""
    return [Notice("warning", f"{each[0].upper()}{each[1:]}.") for each in guesses]
