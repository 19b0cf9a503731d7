"""The data channels that end in the host's browser, as the kernel sees them."""

import time
from dataclasses import dataclass, field

from .door import Door
from .messages import Message

_FORGET_SECONDS = 8  # a page reports every two seconds, unless it has gone without a word


@dataclass(eq=False)
class Channel:
    """A `Line`. Only the latest message matters, so it travels in the widget's snapshot."""

    text: str = ""
    hung_up: bool = False
    seen_at: float = field(default_factory=time.monotonic)

    def send(self, text: str) -> None:
        self.text = text

    def hang_up(self) -> None:
        self.hung_up = True


class Relay:
    """A channel's name is its page's name, a slash and a number."""

    def __init__(self, door: Door) -> None:
        self._door = door
        self._channels: dict[str, Channel] = {}

    def hear(self, name: str, text: str) -> None:
        if name not in self._channels:
            self._channels[name] = Channel()
            self._door.admit(self._channels[name])
        self._door.hear(self._channels[name], text)

    def take_stock(self, page: str, open_names: list[object]) -> None:
        now = time.monotonic()
        for name, channel in list(self._channels.items()):
            if name in open_names:
                channel.seen_at = now
            elif name.startswith(f"{page}/") or now - channel.seen_at > _FORGET_SECONDS:
                self._door.forget(self._channels.pop(name))

    def outbox(self) -> Message:
        """The `channels` of `HostWiring` in `js/src/protocol.ts`."""
        return {
            name: {"text": channel.text, "hangUp": channel.hung_up}
            for name, channel in self._channels.items()
        }
