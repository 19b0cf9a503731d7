"""What passes between Python and the front end, whatever the screen.

Each mode declares its own screen and commands on these bases. `js/write_protocol.py` turns them
all into TypeScript.
"""

from typing import Annotated, Literal

from msgspec import Meta

from ..rules.terms import Move, Variant
from ..support.data import Data


class Screen(Data, tag_field="kind"):
    """All that one mode shows. Its tag names the panel that draws it."""


class Wiring(Data, tag_field="role"):
    """What the browser should keep connected, whatever is on show."""

    link: str

    def is_for(self, link: str) -> bool:
        from ..network.invitation import without_ending

        return self.link == without_ending(link)


class NoticeButton(Data):
    label: str
    command: Literal["showLatest", "openNotes"]


class Notice(Data):
    level: Literal["info", "busy", "warning", "error"]  # "busy" is a wait that will end
    text: str  # never markup; an error may be several lines long
    is_reply: bool = False  # it answers the latest command, and belongs beside its control
    button: NoticeButton | None = None


class Snapshot(Data):
    """The `snapshot` trait."""

    revision: int  # rises when the mode or its game changes; all else may change within one
    mode_since: int  # the revision at which this mode came on show
    ack: str | None  # the `id` of the latest command handled, even a refused one
    pending: bool  # Python will push again: poll meanwhile, as a push can be lost
    tab: str
    back: str | None  # the label of the way back to the screen that led here
    notices: list[Notice]
    screen: Screen
    wiring: Wiring | None
    address: str | None  # of the screen, on a site


class Tab(Data):
    id: str
    label: str


class Opponent(Data):
    id: str  # "custom" for a Python function
    name: str
    level: str
    description: str
    variants: list[Variant]  # whose picker offers it
    has_star: bool


class Catalog(Data):
    """The `catalog` trait: what never changes, and so need not be in each snapshot."""

    tabs: list[Tab]
    opponents: list[Opponent]
    has_visitors: bool = False  # a served app, which needs a key from each visitor's browser
    host: Literal["notebook", "site", "guest page"] = "notebook"


class Envelope(Data):
    """What every command carries beside its own fields."""

    id: Annotated[str, Meta(max_length=64)]
    revision: int  # of the snapshot that the person saw


def _tag(name: str) -> str:
    return name[0].lower() + name[1:]


class Command(Data, tag_field="type", tag=_tag):
    """Derive from one of the four kinds below, which say when a command is too old to obey."""

    def is_stale(self, seen: int, latest: int, last_asked: int) -> bool:
        """Given three revisions: the one seen, the latest, and the latest that a person caused."""
        raise NotImplementedError


class BoardCommand(Command):
    """It is about the board that the person saw, and is dropped if that has changed."""

    def is_stale(self, seen: int, latest: int, last_asked: int) -> bool:
        return seen != latest


class UndoCommand(Command):
    """It means the same whether or not the computer's reply has just landed."""

    def is_stale(self, seen: int, latest: int, last_asked: int) -> bool:
        return not last_asked <= seen <= latest


class AnyBoardCommand(Command):
    """It means the same on any board."""

    def is_stale(self, seen: int, latest: int, last_asked: int) -> bool:
        return False


class Report(AnyBoardCommand):
    """The browser sends it unasked. It clears no error, and also reaches modes not on show."""


class Poll(Report):
    """Asks for the snapshot again."""


class Refresh(Report):
    """Has the clock and the saved progress read again."""


class Attach(Report):
    view: str
    visitor: str | None = None


class Detach(Report):
    """Searches stop when the last view has gone, and go on when one comes back."""

    view: str


class SetTab(AnyBoardCommand):
    tab: str


class OpenLink(AnyBoardCommand):
    """From any screen."""

    link: str  # the whole address of the site's page


class Back(BoardCommand):
    pass


# These are shared by several modes.


class MakeMove(BoardCommand, tag="move"):
    move: Move


class Undo(UndoCommand):
    pass


class Redo(UndoCommand):
    pass


class NewGame(AnyBoardCommand):
    pass


class SetVariant(AnyBoardCommand):
    variant: Variant


class Hint(BoardCommand):
    pass


class Retry(BoardCommand):
    pass


class Next(BoardCommand):
    pass


class ShowLatest(BoardCommand):
    """Catches up with a game that has changed elsewhere."""


class ShowGames(AnyBoardCommand):
    """Opens My games at the unfinished ones, from any screen."""


class AskWhy(BoardCommand, tag="why"):
    path: str | None = None  # the line whose last move is meant, where a screen shows several


class FindBetter(BoardCommand):
    """Walks through the person's mistakes in the game on show."""


class OpenFile(AnyBoardCommand):
    base64: bytes
    from_zero: bool = False  # the file's columns count from 0
    is_classic: bool = False  # where the file does not show its variant
