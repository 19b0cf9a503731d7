"""The data channels that end in the host's browser, as the kernel sees them."""

import time
from dataclasses import dataclass, field

from .guest_connections import GuestConnections

_FORGET_SECONDS = 8  # a page reports every two seconds, unless it has gone without a word


@dataclass(eq=False)
class Channel:
    """A `Connection`. Only the latest message matters, so it travels in the widget's snapshot."""

    text: str = ""
    is_closing: bool = False
    seen_at: float = field(default_factory=time.monotonic)

    def send(self, text: str) -> None:
        self.text = text

    def disconnect(self) -> None:
        self.is_closing = True


class Relay:
    """A channel's name is its page's name, a slash and a number."""

    def __init__(self, guests: GuestConnections) -> None:
        self._guests = guests
        self.channels: dict[str, Channel] = {}

    def hear(self, name: str, text: str) -> None:
        if name not in self.channels:
            self.channels[name] = Channel()
            self._guests.admit(self.channels[name])
        self._guests.hear(self.channels[name], text)

    def take_stock(self, page: str, open_names: list[str]) -> None:
        now = time.monotonic()
        for name, channel in list(self.channels.items()):
            if name in open_names:
                channel.seen_at = now
            elif name.startswith(f"{page}/") or now - channel.seen_at > _FORGET_SECONDS:
                self._guests.forget(self.channels.pop(name))
