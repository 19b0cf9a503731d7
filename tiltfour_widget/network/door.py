"""Who holds the guest's seat, and which of their messages reach the game."""

import hmac
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, Protocol

from . import limits
from .messages import Message, decode, encode

VERSION = 1  # of the messages; a hosted guest page may be older than the host's package
Farewell = Literal["secret", "full", "version", "ended", "replaced", "flood", "redial"]
_SEAT = re.compile(r"[0-9a-f]{32}")
_PONG = encode({"type": "pong"})


class Line(Protocol):
    """One connection from a would-be guest. Neither method may block."""

    def send(self, text: str) -> None: ...

    def hang_up(self) -> None: ...


@dataclass
class _Caller:
    allowance: limits.Allowance = field(default_factory=limits.Allowance)
    seated: bool = False
    ack: str | None = None
    refusal: str | None = None
    last_told: str = ""


class Door:
    """`act` carries out a guest's command or raises `ValueError`; `describe` is what they see.

    Call every method under the game's lock.
    """

    def __init__(
        self, secret: str, act: Callable[[Message], None], describe: Callable[[], Message]
    ) -> None:
        self._secret = secret
        self._act = act
        self._describe = describe
        self._callers: dict[Line, _Caller] = {}
        self.has_left = False  # on purpose, rather than by losing the network
        self._seat: str | None = None
        self._last_done: str | None = None

    @property
    def is_taken(self) -> bool:
        return self._seat is not None

    def lines(self, seated: bool) -> list[Line]:
        """The oldest first."""
        return [line for line, caller in self._callers.items() if caller.seated is seated]

    def admit(self, line: Line) -> None:
        # The oldest goes, so that connections that say nothing cannot keep the guest out.
        self._callers[line] = _Caller()
        for old in self.lines(seated=False)[: -limits.WAITING_LINES]:
            self.turn_away(old, "redial")

    def forget(self, line: Line) -> None:
        self._callers.pop(line, None)

    def turn_away(self, line: Line, reason: Farewell) -> None:
        if self._callers.pop(line, None):
            line.send(encode({"type": "bye", "reason": reason}))
            line.hang_up()

    def shut(self) -> None:
        for line in list(self._callers):
            self.turn_away(line, "ended")

    def hear(self, line: Line, text: str | bytes) -> None:
        caller = self._callers.get(line)
        if not caller:
            return
        if not caller.allowance.spend():
            self.turn_away(line, "flood")
            return
        try:
            message = decode(text, limits.LARGEST_COMMAND)
            if message["type"] == "ping":
                line.send(_PONG)
            elif caller.seated and message["type"] == "bye":
                self.has_left = True
                self.turn_away(line, "ended")
            elif caller.seated:
                self._obey(caller, message)
            else:
                self._greet(line, message)
        except ValueError as error:
            if caller.seated:
                caller.refusal, caller.last_told = f"That was refused: {error}."[:200], ""
            else:
                self.turn_away(line, "redial")

    def tell_all(self) -> None:
        """Send the whole state to each of the guest's lines that lacks it."""
        state = self._describe()
        for line in self.lines(seated=True):
            caller = self._callers[line]
            text = encode({"type": "state", **state, "ack": caller.ack, "refusal": caller.refusal})
            if text != caller.last_told:
                caller.last_told = text
                line.send(text)

    def _greet(self, line: Line, hello: Message) -> None:
        seat = hello.get("seat")
        if hello["type"] != "hello":
            self.turn_away(line, "redial")
        elif not _matches(hello.get("secret"), self._secret):
            self.turn_away(line, "secret")
        elif hello.get("version") != VERSION:
            self.turn_away(line, "version")
        elif not isinstance(seat, str) or not _SEAT.fullmatch(seat):
            self.turn_away(line, "secret")
        elif self._seat and not _matches(seat, self._seat):
            self.turn_away(line, "full")
        else:
            self._seat, self._callers[line].seated, self.has_left = seat, True, False
            for old in self.lines(seated=True)[: -limits.SEATED_LINES]:
                self.turn_away(old, "replaced")

    def _obey(self, caller: _Caller, command: Message) -> None:
        name = command.get("id")
        if not isinstance(name, str) or len(name) > 64:
            raise ValueError("a command needs an id of at most 64 characters")
        caller.ack, caller.refusal, caller.last_told = name, None, ""
        # A guest that lost the answer asks again on its next line.
        if name != self._last_done:
            self._act(command)
            self._last_done = name


def _matches(given: object, expected: str) -> bool:
    return isinstance(given, str) and given.isascii() and hmac.compare_digest(given, expected)
