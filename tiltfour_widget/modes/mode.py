"""What a mode declares, and what a session asks of it."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from typing import Any, ClassVar, NamedTuple, TypeVar, get_args

from ..coaching.moments import Moment
from ..rules.game import Game
from ..rules.history import History
from ..rules.terms import Color, Move
from .jobs import Job
from .library.recording import Recording
from .notices import CommandError
from .opponents import Players
from .protocol import Command, Notice, Screen, Wiring

Method = TypeVar("Method", bound=Callable[..., Any])
Run = Callable[[Callable[[], None]], None]


class ModeTab(NamedTuple):
    place: int  # from the left
    id: str
    label: str


def handles(method: Method) -> Method:
    """Marks `method(self, command)` as carrying out the commands that its annotation names.

    It returns the mode that the command leads to, or None to stay. If it raises one of
    `REFUSALS`, it must have changed nothing.
    """
    return _mark(method, "handlers", _commands_of(method))


def opened_by(method: Method) -> Method:
    """Marks a class method `(cls, context, left, command)` as the way in from any mode `left`."""
    return _mark(method, "entrances", _commands_of(method))


def opened_by_tab(place: int, id: str, label: str) -> Callable[[Method], Method]:
    """Marks a class method `(cls, context, left)` as what a tab opens the first time."""
    return lambda method: _mark(method, "tabs", (ModeTab(place, id, label),))


def opened_by_link(*parts: str) -> Callable[[Method], Method]:
    """Marks a class method `(cls, context, left, link)` as what a link with such a part opens.

    A part is a name after the #. Anyone may have written the link.
    """
    return lambda method: _mark(method, "links", parts)


def _mark(method: Method, table: str, keys: tuple[object, ...]) -> Method:
    vars(method)["declares"] = table, keys
    return method


def _commands_of(method: Callable[..., Any]) -> tuple[type[Command], ...]:
    *_, last = inspect.signature(method).parameters.values()
    commands = get_args(last.annotation) or (last.annotation,)
    for each in commands:
        if getattr(each, "is_stale", Command.is_stale) is Command.is_stale:
            raise TypeError(f"{method.__qualname__} must take one of the four kinds of command")
    return commands


class Mode(ABC):
    """One screen's state. The session calls every method under its lock."""

    # Filled by the four decorators above.
    handlers: ClassVar[dict[type[Command], Callable[..., "Mode | None"]]]
    entrances: ClassVar[dict[type[Command], Callable[..., "Mode"]]]
    tabs: ClassVar[dict[ModeTab, Callable[..., "Mode"]]]
    links: ClassVar[dict[str, Callable[..., "Mode"]]]

    name = "the game"  # as in "Back to ..."
    is_game = False  # then the way back to it from another game is to "the earlier game"
    can_be_returned_to = True
    keeps_place = True  # its tab comes back to it
    # It stays at work while the way back leads to it. So it starts that way, and its tab takes it.
    runs_behind = False

    def __init_subclass__(cls) -> None:
        cls.handlers, cls.entrances, cls.tabs, cls.links = {}, {}, {}, {}
        for _, method in inspect.getmembers(cls, lambda member: hasattr(member, "declares")):
            table, keys = method.declares
            getattr(cls, table).update(dict.fromkeys(keys, method))

    @property
    @abstractmethod
    def history(self) -> History:
        """The game that the widget's traits show."""

    @property
    @abstractmethod
    def tab(self) -> str:
        """The id of the tab that it belongs under."""

    @property
    def address(self) -> str:
        """What follows the # on a site. Its first name needs an `opened_by_link`."""
        return self.tab

    @abstractmethod
    def screen(self) -> Screen:
        """All that its panel draws."""

    @abstractmethod
    def load(self, history: History) -> None:
        """Take a game assigned from Python."""

    def handle(self, command: Command) -> "Mode | None":
        if handler := self.handlers.get(type(command)):
            return handler(self, command)
        raise CommandError(f"this screen does not take {command.__struct_config__.tag!r}")

    def wanted_jobs(self) -> list[Job]:
        """The work that the present state calls for."""
        return []

    def notices(self) -> list[Notice]:
        """What stands in the way of this mode just now."""
        return []

    @property
    def shows_reviews(self) -> bool:
        """Then finished games are reviewed at once, and `refresh` follows each batch."""
        return False

    def refresh(self) -> None:  # noqa: B027
        """Catch up with the clock and with the store, which has just been read again."""

    def enter(self, left: "Mode") -> None:  # noqa: B027
        """Its tab has been chosen while `left` was on show."""

    # What other modes ask of the one that is being left.

    @property
    def subject(self) -> "Mode":
        """The mode that counts as left. One that only looks at another's game names that one."""
        return self

    @property
    def is_over(self) -> bool:
        """Whether there is a finished game to review."""
        return False

    @property
    def has_been_played(self) -> bool:
        """Whether a person's unfinished game should come along to the analysis board."""
        return False

    @property
    def color(self) -> Color:
        """The side of the person at this device."""
        return Color.CORAL

    def players(self) -> Players | None:
        """Who plays each side here."""
        return None

    @property
    def recording(self) -> Recording | None:
        """What keeps its game in the library."""
        return None

    def game(self) -> Game:
        return Game(self.history.moves, self.history.start)

    @property
    def learner(self) -> Color | None:
        """The side that is called "you". None unless just one was the person's."""
        return None

    def moments_to_practise(self) -> list[Moment]:
        """The person's mistakes that are known by now, the most useful first."""
        return []

    def line_to_explain(self, path: str | None) -> History:
        """Why? asks about its last move."""
        raise CommandError("there is no move to explain")

    @property
    def moves_taught(self) -> Collection[Move]:
        """What a lesson asks for in place of that move, whatever the solver thinks of them."""
        return ()

    # Mostly for a mode that `runs_behind`.

    def open(self, run: Run) -> None:  # noqa: B027
        """It is now on show or on the way back. With `run`, any thread can act under the lock."""

    def close(self) -> None:  # noqa: B027
        """It is neither any more, or the widget is closing. May be called twice."""

    def attend(self, has_view: bool) -> None:  # noqa: B027
        """Learn whether the widget is on show anywhere."""

    def successor(self) -> "Mode | None":
        """What takes its place, once it has ended."""
        return None

    @property
    def why_it_cannot_be_left(self) -> str | None:
        return None

    def news(self) -> list[Notice]:
        """Notices for while another mode is on show."""
        return []

    def wiring(self) -> Wiring | None:
        return None
