"""What a session asks of each mode."""

import binascii
import logging
import re
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal, TypeVar

from ..lessons.lesson import LessonError
from ..players.bot import BotError
from ..players.roster import Opponent
from ..rules.errors import IllegalMoveError, NotationError
from ..rules.game import Game
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Color, Variant
from ..support.stop import Stop

Json = dict[str, Any]
Command = Mapping[str, object]
Players = Mapping[Color, Opponent | None]  # None is a person at this device
T = TypeVar("T")
Word = TypeVar("Word", bound=StrEnum)

log = logging.getLogger("tiltfour_widget")


class CommandError(ValueError):
    """A command that is malformed, or not allowed just now."""


# What a person's input may cause. Any other error is a fault of ours.
REFUSALS = (CommandError, NotationError, IllegalMoveError, LessonError)


def field(command: Command, name: str, kind: type[T]) -> T:
    value = command.get(name)
    if not isinstance(value, kind):
        raise CommandError(f"the command's {name!r} must be a {kind.__name__}, not {value!r:.40}")
    return value


@contextmanager
def reading_input() -> Iterator[None]:
    """Around code that only checks what a person gave, and raises `ValueError` over it."""
    try:
        yield
    except ValueError as error:
        raise CommandError(f"{error!s:.300}") from None


def one_of(command: Command, name: str, kind: type[Word]) -> Word:
    with reading_input():
        return kind(field(command, name, str))


def file_in(command: Command) -> bytes:
    try:
        return binascii.a2b_base64(field(command, "base64", str), strict_mode=True)
    except ValueError:
        raise CommandError("the file did not arrive whole") from None


def notice(level: Literal["busy", "warning", "error"], text: str, is_reply: bool = False) -> Json:
    """A reply to the latest command is shown beside the control that sent it."""
    return {"level": level, "text": text, "isReply": is_reply}


def troubles(error: str | None, warning: str | None) -> list[Json]:
    errors = [notice("error", error)] if error else []
    return [*errors, notice("warning", warning)] if warning else errors


def assumptions(guesses: Iterable[str]) -> list[Json]:
    """What had to be assumed in reading a text."""
    return [notice("warning", f"{each[0].upper()}{each[1:]}.", is_reply=True) for each in guesses]


def describe_fault(what: str, history: History, error: BaseException) -> str:
    """A job's error in words, with the code that makes its position."""
    if isinstance(error, BotError):
        # The marks under a line point nowhere once the lines wrap.
        reason, trace = error.reason, re.sub(r"(?m)^ +[~^]+\n", "", error.trace)
    else:
        log.error("%s", what, exc_info=error)
        reason, trace = "".join(traceback.format_exception_only(error)).strip()[:1000], ""
    return f"{what}. {reason}\nThe position: {_as_code(history)}\n{trace}".rstrip()


def _as_code(history: History) -> str:
    start = history.start
    if start != Position(start.variant):
        return f"t4.{history.position!r}"
    variant = "" if start.variant is Variant.TILT else f", {start.variant!r}"
    return f"t4.Position.from_moves({history.text!r}{variant})"


@dataclass(frozen=True)
class Job:
    """Slow work for a worker thread.

    `work` runs without the lock, so it must not touch the mode. Each result that it yields goes
    to `take` with the lock, as long as the mode wants a job with this `key`. After the last
    result, and after `failed`, the mode must no longer want it.
    """

    key: Hashable
    work: Callable[[Stop], Iterable[Any]]
    take: Callable[[Any], None]
    failed: Callable[[BaseException], None]


class Mode(ABC):
    """One screen's state. The session calls every method under its lock."""

    name: str  # as in "Back to ..."
    can_be_returned_to = True

    @property
    @abstractmethod
    def history(self) -> History:
        """The game that the widget's traits show."""

    @property
    @abstractmethod
    def tab(self) -> str:
        """The id of the tab that it belongs under."""

    def as_game(self) -> Game:
        """To take to the analysis board."""
        return Game(self.history.moves, self.history.start)

    def players(self) -> Players | None:
        """Who plays each side here."""
        return None

    def refresh(self) -> None:  # noqa: B027 - most modes show nothing that is stored
        """Catch up with the clock and with the progress, which has just been read again."""

    @abstractmethod
    def handle(self, command: Command) -> None:
        """Carry out a command, or raise one of `REFUSALS` and change nothing."""

    @abstractmethod
    def load(self, history: History) -> None:
        """Take a game assigned from Python."""

    @abstractmethod
    def screen(self) -> Json:
        """A `Screen` of `js/src/protocol.ts`."""

    @abstractmethod
    def wanted_jobs(self) -> list[Job]:
        """The work that the present state calls for."""

    @abstractmethod
    def notices(self) -> list[Json]:
        """What stands in the way of this mode just now."""

    @property
    @abstractmethod
    def uses_engine(self) -> bool:
        """Whether the engine is worth loading before the first job asks for it."""
