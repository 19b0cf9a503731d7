"""One game's seat for a guest, and the JSON that passes between that guest and the game."""

import hmac
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal, Protocol

import msgspec

from .invitation import new_token

VERSION = 1  # of the messages; a hosted guest page may be older than the host's package
LARGEST_COMMAND = 1024  # characters; `js/src/online/wire.ts` has the browser's limits
SEATED_CONNECTIONS = 4  # the guest's tabs, and connections whose end nobody has noticed yet
WAITING_CONNECTIONS = 4  # that have not said hello
_SEAT = re.compile(r"[0-9a-f]{32}")

Received = dict[str, object]  # with a "type", and else unchecked
Farewell = Annotated[
    Literal["secret", "full", "version", "ended", "replaced", "flood", "redial"],
    msgspec.Meta(title="Farewell"),
]


class HostMessage(msgspec.Struct, tag_field="type", rename="camel"):
    """What a guest accepts from a host."""


class Pong(HostMessage, tag="pong"):
    pass


class Bye(HostMessage, tag="bye"):
    reason: Farewell


def encode(message: object) -> str:
    # Not msgspec's encoder, which refuses the half of a surrogate pair that a refusal may quote.
    return json.dumps(msgspec.to_builtins(message), separators=(",", ":"))


def decode(text: str | bytes, largest: int) -> Received:
    """An object with a `type`, or a `ValueError`."""
    if not isinstance(text, str):
        raise ValueError("a message must be text")
    if len(text) > largest:
        raise ValueError(f"a message may have at most {largest} characters")
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise ValueError("a message must be JSON") from None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise ValueError("a message must be an object with a type")
    return message


class Connection(Protocol):
    """From a would-be guest. It keeps them to the rate limit, and neither method may block."""

    def send(self, text: str) -> None: ...

    def disconnect(self) -> None: ...


@dataclass
class _Client:
    seated: bool = False
    ack: str | None = None
    refusal: str | None = None
    last_told: str = ""


class Room:
    """`welcome` is called when the first guest sits down.

    `act` carries out a guest's command or raises `ValueError`. `describe` makes the state that
    they see, given the id of their last command and why it was refused. Call every method under
    the game's lock, which `run` takes for other threads.
    """

    def __init__(
        self,
        run: Callable[[Callable[[], None]], None],
        welcome: Callable[[], None],
        act: Callable[[Received], None],
        describe: Callable[[str | None, str | None], HostMessage],
    ) -> None:
        self.secret, self.host_token = new_token(), new_token()
        self.peers: dict[str, Connection] = {}  # at the server's broker, by name
        self.run = run
        self._welcome = welcome
        self._act = act
        self._describe = describe
        self._clients: dict[Connection, _Client] = {}
        self.has_left = False  # on purpose, rather than by losing the network
        self._seat: str | None = None
        self._last_done: str | None = None
        self._is_closed = False

    @property
    def is_taken(self) -> bool:
        return self._seat is not None

    @property
    def _is_in_use(self) -> bool:
        """An empty seat is kept only for one who has played in it, and has not left on purpose."""
        is_kept = self._last_done is not None and not self.has_left
        return is_kept or bool(self.connections(seated=True))

    def connections(self, seated: bool) -> list[Connection]:
        """The oldest first."""
        return [
            connection for connection, client in self._clients.items() if client.seated is seated
        ]

    def admit(self, connection: Connection) -> None:
        # The oldest goes, so that connections that say nothing cannot keep the guest out.
        self._clients[connection] = _Client()
        if self._is_closed:
            self.turn_away(connection, "ended")
        for old in self.connections(seated=False)[:-WAITING_CONNECTIONS]:
            self.turn_away(old, "redial")

    def forget(self, connection: Connection) -> None:
        self._clients.pop(connection, None)

    def turn_away(self, connection: Connection, reason: Farewell) -> None:
        if self._clients.pop(connection, None):
            connection.send(encode(Bye(reason)))
            connection.disconnect()

    def close(self) -> None:
        self._is_closed = True
        for connection in list(self._clients):
            self.turn_away(connection, "ended")

    def hear(self, connection: Connection, text: str | bytes) -> None:
        client = self._clients.get(connection)
        if not client:
            return
        try:
            message = decode(text, LARGEST_COMMAND)
            if message["type"] == "ping":
                connection.send(encode(Pong()))
            elif client.seated and message["type"] == "bye":
                self.has_left = True
                self.turn_away(connection, "ended")
            elif client.seated:
                self._obey(client, message)
            else:
                self._greet(connection, message)
        except ValueError as error:
            if client.seated:
                client.refusal, client.last_told = f"That was refused: {error}."[:200], ""
            else:
                self.turn_away(connection, "redial")

    def tell_all(self) -> None:
        """Send the whole state to each of the guest's connections that lacks it."""
        for connection in self.connections(seated=True):
            client = self._clients[connection]
            text = encode(self._describe(client.ack, client.refusal))
            if text != client.last_told:
                client.last_told = text
                connection.send(text)

    def _greet(self, connection: Connection, hello: Received) -> None:
        seat = hello.get("seat")
        if hello["type"] != "hello":
            self.turn_away(connection, "redial")
        elif not _matches(hello.get("secret"), self.secret):
            self.turn_away(connection, "secret")
        elif hello.get("version") != VERSION:
            self.turn_away(connection, "version")
        elif not isinstance(seat, str) or not _SEAT.fullmatch(seat):
            self.turn_away(connection, "secret")
        elif self._seat and self._is_in_use and not _matches(seat, self._seat):
            self.turn_away(connection, "full")
        else:
            is_first = not self.is_taken
            self._seat, self._clients[connection].seated, self.has_left = seat, True, False
            for old in self.connections(seated=True)[:-SEATED_CONNECTIONS]:
                self.turn_away(old, "replaced")
            if is_first:
                self._welcome()

    def _obey(self, client: _Client, command: Received) -> None:
        name = command.get("id")
        if not isinstance(name, str) or len(name) > 64:
            raise ValueError("a command needs an id of at most 64 characters")
        client.ack, client.refusal, client.last_told = name, None, ""
        # A guest that lost the answer asks again on its next connection.
        if name != self._last_done:
            self._act(command)
            self._last_done, self.has_left = name, False


def _matches(given: object, expected: str) -> bool:
    return isinstance(given, str) and given.isascii() and hmac.compare_digest(given, expected)
