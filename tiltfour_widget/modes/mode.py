"""What a session asks of each mode."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from ..rules.history import History
from ..stop import Stop

Json = dict[str, Any]
Command = Mapping[str, object]
T = TypeVar("T")


class CommandError(ValueError):
    """A command that is malformed, or not allowed just now."""


def field(command: Command, name: str, kind: type[T]) -> T:
    value = command.get(name)
    if not isinstance(value, kind):
        raise CommandError(f"the command's {name!r} must be a {kind.__name__}, not {value!r:.40}")
    return value


def notice(level: Literal["busy", "warning", "error"], text: str) -> Json:
    return {"level": level, "text": text}


@dataclass(frozen=True)
class Job:
    """Slow work for the worker thread.

    `work` runs without the lock, so it must not touch the mode. Then `done` or `failed` runs
    with the lock, but only if the mode still wants a job with this `key`.
    """

    key: Hashable
    work: Callable[[Stop], Any]
    done: Callable[[Any], None]
    failed: Callable[[BaseException], None]


class Mode(ABC):
    """One screen's state. The session calls every method under its lock."""

    history: History

    @abstractmethod
    def handle(self, command: Command) -> None:
        """Carry out a command, or raise `ValueError` and change nothing."""

    @abstractmethod
    def load(self, history: History) -> None:
        """Take a game assigned from Python."""

    @abstractmethod
    def screen(self) -> Json:
        """A `Screen` of `js/src/protocol.ts`."""

    @abstractmethod
    def wanted_job(self) -> Job | None:
        """The work that the present state calls for."""

    @abstractmethod
    def notices(self) -> list[Json]:
        """What stands in the way of this mode just now."""

    @property
    @abstractmethod
    def uses_engine(self) -> bool:
        """Whether the engine is worth loading before the first job asks for it."""
