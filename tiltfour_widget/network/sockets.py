"""The server's two WebSockets: the broker, and the game itself for when WebRTC fails."""

import asyncio
import hmac
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from .room import Received, Room, decode, encode

LARGEST_FRAME = 16_384  # bytes in a message; an offer to the broker takes about 1,000
PATIENCE_SECONDS = 5  # for a request, a hello or the answer to a ping
BROKER_PEERS = 8  # in one game, beside the host
_MESSAGES_A_SECOND, BURST = 10, 40
_HOST = "host"  # the host's name at this broker
_PASSED_ON = ("OFFER", "ANSWER", "CANDIDATE")


class _Allowance:
    """A token bucket, for one connection."""

    def __init__(self) -> None:
        self._left = float(BURST)
        self._counted_at = time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left = min(BURST, self._left + (now - self._counted_at) * _MESSAGES_A_SECOND)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class _RoomSocket(WebSocketHandler):
    """Without a game's secret as its `key`, it is a page that does not exist."""

    def initialize(self, rooms: Callable[[], list[Room]]) -> None:
        self._rooms = rooms
        self._loop = asyncio.get_running_loop()
        self._allowance = _Allowance()
        self._stream = self.request.connection.stream  # type: ignore[union-attr]

    def prepare(self) -> None:
        room = next((room for room in self._rooms() if self.was_given("key", room.secret)), None)
        if not room:
            raise HTTPError(404)
        self.room = room

    def was_given(self, name: str, expected: str) -> bool:
        given = self.request.query_arguments.get(name, [b""])[0]
        return hmac.compare_digest(given, expected.encode())

    def check_origin(self, origin: str) -> bool:
        return True  # notebooks connect from origins of their own; the secret is the guard

    def log_exception(self, *details: Any) -> None:
        if not isinstance(details[1], HTTPError):  # a stranger must not write into the notebook
            super().log_exception(*details)

    def on_ping(self, data: bytes) -> None:
        # Not `close`, after which tornado would go on answering them for some seconds.
        if not self._allowance.spend():
            self._stream.close()

    on_pong = on_ping

    def send(self, text: str) -> None:
        self._soon(partial(self._write, text))

    def disconnect(self) -> None:
        self._soon(self.close)

    def _soon(self, action: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(action)

    def _write(self, text: str) -> None:
        with suppress(WebSocketClosedError):
            # A write that fails later is a closed connection, which `on_close` hears of.
            self.write_message(text).add_done_callback(lambda it: it.cancelled() or it.exception())


class GameSocket(_RoomSocket):
    """A `Connection` straight to the kernel."""

    def open(self, *args: str, **kwargs: str) -> None:
        self._deadline = self._loop.call_later(PATIENCE_SECONDS, self._drop_if_mute)
        self.room.run(partial(self.room.admit, self))

    def on_message(self, message: str | bytes) -> None:
        if self._allowance.spend():
            self.room.run(partial(self.room.hear, self, message))
        else:
            self.room.run(partial(self.room.turn_away, self, "flood"))

    def on_close(self) -> None:
        if deadline := getattr(self, "_deadline", None):  # absent if the handshake failed
            deadline.cancel()
            self.room.run(partial(self.room.forget, self))

    def _drop_if_mute(self) -> None:
        def drop() -> None:
            if self in self.room.connections(seated=False):
                self.room.turn_away(self, "redial")

        self.room.run(drop)


class BrokerSocket(_RoomSocket):
    """The part of PeerServer's protocol that its client needs. Guests can reach the host alone."""

    _name = ""

    def open(self, *args: str, **kwargs: str) -> None:
        name = self.request.query_arguments.get("id", [b""])[0].decode("ascii", "replace")
        peers = self.room.peers
        if name == _HOST:
            is_free = self.was_given("token", self.room.host_token)
        else:
            is_free = 0 < len(name) <= 64 and name not in peers
        if not is_free:
            self._refuse({"type": "ID-TAKEN", "payload": {"msg": "ID is taken"}})
        elif name != _HOST and len(peers.keys() - {_HOST}) >= BROKER_PEERS:
            self._refuse({"type": "ERROR", "payload": {"msg": "Too many connections"}})
        else:
            # As at a PeerServer, the host's newest page gets the offers.
            self._name, peers[name] = name, self
            self.send(encode({"type": "OPEN"}))

    def on_message(self, message: str | bytes) -> None:
        if not self._name:
            return
        if self._name != _HOST and not self._allowance.spend():
            self.on_close()
            self._refuse({"type": "ERROR", "payload": {"msg": "Too many messages"}})
            return
        with suppress(ValueError, RecursionError):
            self._pass_on(decode(message, LARGEST_FRAME))

    def on_close(self) -> None:
        if self._name and self.room.peers.get(self._name) is self:
            del self.room.peers[self._name]
        self._name = ""

    def _pass_on(self, message: Received) -> None:
        kind, to, payload = message["type"], message.get("dst"), message.get("payload")
        if kind not in _PASSED_ON or not isinstance(to, str) or not isinstance(payload, dict):
            return
        peer = self.room.peers.get(to) if _HOST in (to, self._name) else None
        if peer:
            peer.send(encode({"type": kind, "src": self._name, "dst": to, "payload": payload}))
        elif kind == "OFFER":
            self.send(encode({"type": "EXPIRE", "src": to, "dst": self._name}))

    def _refuse(self, message: Received) -> None:
        self.send(encode(message))
        self.disconnect()
