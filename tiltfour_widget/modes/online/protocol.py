"""The screen, the commands and the reports of an online game."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from ...network.room import HostMessage
from ...network.services import Services
from ...render.board_view import Scene
from ...rules.terms import Color
from ...support.data import Data
from ..protocol import AnyBoardCommand, BoardCommand, MakeMove, Report, Screen, Snapshot, Wiring

Request = Literal["undo", "rematch"]  # what needs the other player's consent
# A game's name on both sides, for as long as it lasts. Each keeps it as its record's `origin`.
Identity = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}$")]
Route = Literal["network", "internet"]
# Why a link may not work. "unread" is a guest page that the browser may not look into, and
# "blocked" a guest who called through the broker, but whose channel never opened.
Trouble = Annotated[
    Literal["broker", "page", "unread", "webrtc", "blocked"] | None, Meta(title="Trouble")
]


class OnlineGame(Scene):
    """An online game as one of its two players sees it."""

    asked: Request | None  # what the other player is waiting for an answer to
    can_rematch: bool


class Invite(Data):
    route: Route
    link: str | None  # None until it is known to work
    qr_code: str | None  # a data URI, with one pixel for each module
    note: str  # who can come by the link, or what is missing
    is_trouble: bool
    can_overrule: bool  # the link can be shown, although this browser did not get through by it
    address: str
    addresses: list[str]  # empty where no server can run
    services: Services | None  # None unless their form is on show


class ConnectionStatus(Data):
    state: Literal["inviting", "connected", "lost", "closed"]  # after "closed" nothing is tried
    text: str


class OnlineScreen(Screen, tag="online"):
    game: OnlineGame | None  # None for a guest who has no seat
    connection: ConnectionStatus
    invite: Invite | None  # None for a guest


def without_secrets(snapshot: Snapshot) -> Snapshot | None:
    """What a notebook may save in its place, if it is of an online game: little but the board."""
    screen = snapshot.screen
    if isinstance(screen, OnlineScreen):
        screen = OnlineScreen(screen.game, ConnectionStatus("lost", "Not connected."), None)
    elif not snapshot.wiring:
        return None
    return replace(snapshot, ack=None, notices=[], screen=screen, wiring=None)


class Outgoing(Data):
    text: str
    hang_up: bool


class HostWiring(Wiring, tag="host"):
    attempt: int  # rises when the broker should be tried anew
    token: str  # proves to the broker that this is the host
    ends_with_page: bool  # Python runs in this page, so a reload ends the game
    channels: dict[str, Outgoing]  # the latest message for each data channel


class GuestWiring(Wiring, tag="guest"):
    pass


class State(HostMessage, tag="state"):
    """All that a guest sees. Published guest pages read it, so no field may change or go."""

    revision: int
    ack: Annotated[str, Meta(max_length=64)] | None
    refusal: Annotated[str, Meta(max_length=400)] | None
    start: Annotated[str, Meta(max_length=200)]
    moves: Annotated[str, Meta(pattern=r"^[1-7LR]{0,51}$")]
    host_is_away: bool
    game: OnlineGame
    identity: Identity | None = None  # an older host sends none


class SendInvite(BoardCommand, tag="invite"):
    https: bool = False  # how the notebook is served


class Join(AnyBoardCommand):
    link: str


class Leave(AnyBoardCommand):
    pass


class SetRoute(AnyBoardCommand):
    route: Route


class SetAddress(AnyBoardCommand):
    address: str


class SetServices(AnyBoardCommand):
    broker: str
    ice: str
    page: str
    connect: bool = False


class ShowLink(AnyBoardCommand):
    pass


class Resign(BoardCommand):
    pass


class Offer(BoardCommand):
    what: Request


class AnswerOffer(BoardCommand, tag="answer"):
    what: Request
    yes: bool


LobbyCommand = SetRoute | SetAddress | SetServices | ShowLink
GameCommand = MakeMove | Resign | Offer | AnswerOffer  # a guest may send these too


class ChannelMessage(Report):
    channel: str
    text: str


class OpenChannels(Report):
    page: str
    open: list[str]


class TriedLink(Report):
    link: str
    trouble: Trouble
    is_site: bool | None = None  # None unless the guest page has been read


class GuestGame(Report):
    start: str
    moves: str
    phase: Literal["playing", "over", "out"]
    color: Color = Color.GOLD  # the guest's
    winner: Color | None = None
    identity: Identity | None = None
