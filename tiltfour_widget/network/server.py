"""The small server for games on one network. It runs on a thread, beside any cell."""

import asyncio
import logging
import socket
import threading
import time
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler

from .addresses import Address
from .invitation import GUEST_PAGE
from .room import Room
from .sockets import LARGEST_FRAME, PATIENCE_SECONDS, BrokerSocket, GameSocket

_SOCKETS, SOCKETS_AN_ADDRESS = 64, 24
_THREAD_NAME = "tiltfour-server"
_FAREWELL_SECONDS = 0.1  # for the last messages to leave

_lock = threading.Lock()
_servers: dict[tuple[str, int], "_Server"] = {}


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Tornado logs each malformed request, which would let a stranger write into the notebook."""
    return record.threadName != _THREAD_NAME


logging.getLogger("tornado.general").addFilter(_is_worth_logging)


class Listing:
    """A room's place on a server. Rooms at one address share it, and it stops with the last."""

    def __init__(self, address: Address, room: Room) -> None:
        self._key, self._room = (address.interface, address.port), room
        with _lock:
            if self._key not in _servers:
                _servers[self._key] = _Server(*self._key)
            self._server = _servers[self._key]
            self._server.rooms.append(room)
        self.url = address.url(self._server.port)

    def close(self) -> None:
        with _lock:
            self._server.rooms.remove(self._room)
            self._server.send_away(self._room)
            if not self._server.rooms:
                _servers.pop(self._key).stop()


class _Server:
    def __init__(self, interface: str, port: int) -> None:
        self.rooms: list[Room] = []
        listeners = _bind(port, interface)
        self.port: int = listeners[0].getsockname()[1]
        # Tornado needs a selector, which Windows' default loop lacks.
        self._loop = asyncio.SelectorEventLoop()
        self._stopped = asyncio.Event()
        threading.Thread(None, self._run, _THREAD_NAME, (listeners,), daemon=True).start()

    def send_away(self, room: Room) -> None:
        def disconnect() -> None:
            for peer in list(room.peers.values()):
                peer.disconnect()

        self._loop.call_soon_threadsafe(disconnect)

    def stop(self) -> None:
        """Does not wait: the thread may be waiting for a lock that the caller holds."""
        self._loop.call_soon_threadsafe(self._stopped.set)

    def _run(self, listeners: list[socket.socket]) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listeners))

    async def _serve(self, listeners: list[socket.socket]) -> None:
        rooms = {"rooms": self.rooms.copy}
        application = Application(
            [("/", _Page), ("/peerjs", BrokerSocket, rooms), ("/play", GameSocket, rooms)],
            log_function=lambda _: None,  # the addresses hold secrets
            websocket_max_message_size=LARGEST_FRAME,
            websocket_ping_interval=PATIENCE_SECONDS,
            websocket_ping_timeout=PATIENCE_SECONDS,
        )
        server = _BoundedServer(
            application,
            max_header_size=LARGEST_FRAME,
            max_body_size=1,
            max_buffer_size=16 * LARGEST_FRAME,
            idle_connection_timeout=PATIENCE_SECONDS,
            body_timeout=PATIENCE_SECONDS,
        )
        server.add_sockets(listeners)
        await self._stopped.wait()
        server.stop()
        await asyncio.sleep(_FAREWELL_SECONDS)
        for stream in server.streams:
            stream.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(server.close_all_connections(), PATIENCE_SECONDS)
        await asyncio.sleep(_FAREWELL_SECONDS)  # for the WebSockets' readers to see the end


def _bind(port: int, interface: str) -> list[socket.socket]:
    """A server that has just been told to stop may hold the port a moment longer."""
    for _ in range(10):
        with suppress(OSError):
            return bind_sockets(port, interface)
        time.sleep(0.02)
    return bind_sockets(port, interface)


class _BoundedServer(HTTPServer):
    def initialize(self, *args: Any, **kwargs: Any) -> None:
        super().initialize(*args, **kwargs)
        self.streams: dict[IOStream, str] = {}

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self.streams = {each: ip for each, ip in self.streams.items() if not each.closed()}
        from_there = list(self.streams.values()).count(address[0])
        if len(self.streams) >= _SOCKETS or from_there >= SOCKETS_AN_ADDRESS:
            stream.close()
        else:
            self.streams[stream] = address[0]
            super().handle_stream(stream, address)


class _Page(RequestHandler):
    def get(self) -> None:
        self.set_header("Cache-Control", "no-cache")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("X-Frame-Options", "DENY")
        self.set_header("Connection", "close")  # one page a connection bounds what is buffered
        self.write(GUEST_PAGE.read_bytes())
