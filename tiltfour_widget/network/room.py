"""One game, as a server knows it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from .guest_connections import Connection, GuestConnections


@dataclass(eq=False, repr=False)
class Room:
    """`run` runs a function under the game's lock, and then shows what changed."""

    secret: str
    host_token: str
    guests: GuestConnections
    run: Callable[[Callable[[], None]], None]
    peers: dict[str, Connection] = field(default_factory=dict)  # at the broker, by name
