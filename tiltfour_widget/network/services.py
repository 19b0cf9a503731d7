"""The outside services of a game across the internet."""

import os
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from urllib.parse import SplitResult, urlsplit

from .addresses import is_loopback

_LONGEST_SETTING = 300
_ICE_SERVER = re.compile(
    r"(?P<scheme>stuns?|turns?):(?P<login>[^:@]+:.+@)?(?P<host>[A-Za-z0-9.-]+|\[[0-9a-fA-F:]+\])"
    r"(:(?P<port>[0-9]{1,5}))?(?P<transport>\?transport=(udp|tcp))?"
)
_VARIABLES = {
    "broker": "TILTFOUR_BROKER",
    "ice": "TILTFOUR_ICE_SERVERS",
    "page": "TILTFOUR_GUEST_PAGE",
}


@dataclass(frozen=True)
class Services:
    """As the user typed them; `hosts` checks them."""

    broker: str = "wss://0.peerjs.com/"
    ice: str = "stun:stun.cloudflare.com:3478"
    page: str = ""

    @classmethod
    def configured(cls, saved: Mapping[str, str]) -> "Services":
        """Each from the environment, or else as last used, or else the default."""
        return cls(
            **{
                name: os.environ.get(_VARIABLES[name], saved.get(f"online_{name}", default)).strip()
                for name, default in asdict(cls()).items()
            }
        )

    def to_save(self) -> dict[str, str]:
        return {f"online_{name}": value for name, value in asdict(self).items()}

    @property
    def ice_servers(self) -> list[str]:
        return self.ice.replace(",", " ").split()

    def hosts(self) -> list[str]:
        """Every host that is contacted. Raises `ValueError` if no link could work."""
        if max(map(len, asdict(self).values())) > _LONGEST_SETTING:
            raise ValueError(f"a setting may have at most {_LONGEST_SETTING} characters")
        urls = [_url(self.broker, "the broker", "wss", "ws")]
        if self.page:
            urls.append(_url(self.page, "the guest page", "https", "http"))
            if urls[1].scheme == "https" and self.is_broker_plain:
                raise ValueError("an https guest page can only use a wss:// broker")
        named = [*(url.hostname or "" for url in urls), *map(_ice_host, self.ice_servers)]
        return list(dict.fromkeys(named))

    @property
    def is_broker_plain(self) -> bool:
        """Whether a page served over https would be forbidden to reach it."""
        url = urlsplit(self.broker)
        return url.scheme == "ws" and not is_loopback(url.hostname or "")


def _url(text: str, what: str, *schemes: str) -> SplitResult:
    try:
        url = urlsplit(text)
        plain = text.isascii() and text.isprintable() and not re.search(r"[ #@\\]", text)
        if plain and url.scheme in schemes and url.hostname and url.port != 0:
            return url
    except ValueError:
        pass
    if not text:
        raise ValueError(f"the address of {what} is missing")
    raise ValueError(
        f"{what} must be an address like {schemes[0]}://example.org/, not {text!r:.60}"
    )


def _ice_host(server: str) -> str:
    found = _ICE_SERVER.fullmatch(server)
    if found and server.isascii() and 0 < int(found["port"] or 1) <= 65_535:
        is_turn = found["scheme"].startswith("turn")
        if found["login"] if is_turn else not (found["login"] or found["transport"]):
            return found["host"]
    raise ValueError(
        f"{server!r:.60} is not written like stun:HOST:PORT or turn:USER:PASSWORD@HOST:PORT"
    )
