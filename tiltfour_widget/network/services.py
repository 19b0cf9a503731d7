"""The outside services of a game across the internet."""

import os
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import NamedTuple
from urllib.parse import SplitResult, urlsplit

from .addresses import is_loopback
from .ice import IceServer, read_ice_servers

_LONGEST_URL = 300
_LONGEST_ICE_LIST = 4000
_VARIABLES = {
    "broker": "TILTFOUR_BROKER",
    "ice": "TILTFOUR_ICE_SERVERS",
    "page": "TILTFOUR_GUEST_PAGE",
}
_SITE_VARIABLE = "TILTFOUR_SITE"
SITE_SETTING = "site"  # a guest page that turned out to be a site


class KnownSite(NamedTuple):
    """The published site that links lead to. No request is made to learn of it."""

    address: str = ""
    problem: str = ""  # why the one that was named cannot be used

    @classmethod
    def configured(cls, saved: Mapping[str, str]) -> "KnownSite":
        """From the environment, or else as remembered."""
        address = os.environ.get(_SITE_VARIABLE, saved.get(SITE_SETTING, "")).strip()
        try:
            if address:
                _url(address, _SITE_VARIABLE, "https", "http")
        except ValueError as error:
            return cls(problem=str(error))
        return cls(address)


@dataclass(frozen=True, repr=False)
class Services:
    """As the user typed them; `hosts` checks them."""

    broker: str = "wss://0.peerjs.com/"
    ice: str = "stun:stun.cloudflare.com:3478"
    page: str = ""

    @classmethod
    def configured(cls, saved: Mapping[str, str]) -> "Services":
        """Each from the environment, or else as last used, or else the default.

        The default guest page is the known site.
        """
        if site := os.environ.get(_SITE_VARIABLE):
            saved = {**saved, "online_page": site}
        services = cls(
            **{
                name: os.environ.get(_VARIABLES[name], saved.get(f"online_{name}", default)).strip()
                for name, default in asdict(cls()).items()
            }
        )
        return replace(services, page=services.page or KnownSite.configured(saved).address)

    def to_save(self) -> dict[str, str]:
        return {f"online_{name}": value for name, value in asdict(self).items()}

    @property
    def ice_servers(self) -> list[IceServer]:
        return read_ice_servers(self.ice)

    def hosts(self) -> list[str]:
        """Every host that is contacted. Raises `ValueError` if no link could work."""
        if len(self.ice) > _LONGEST_ICE_LIST:
            raise ValueError(f"the ICE servers may have at most {_LONGEST_ICE_LIST:,} characters")
        urls = [_url(self.broker, "the broker", "wss", "ws")]
        if self.page:
            urls.append(_url(self.page, "the guest page", "https", "http"))
            if urls[1].scheme == "https" and self.is_broker_plain:
                raise ValueError("an https guest page can only use a wss:// broker")
        named = [*(url.hostname or "" for url in urls), *(each.host for each in self.ice_servers)]
        return list(dict.fromkeys(named))

    @property
    def is_broker_plain(self) -> bool:
        """Whether a page served over https would be forbidden to reach it."""
        url = urlsplit(self.broker)
        return url.scheme == "ws" and not is_loopback(url.hostname or "")


def _url(text: str, what: str, *schemes: str) -> SplitResult:
    """A refusal does not quote the text, which may hold a key."""
    if len(text) > _LONGEST_URL:
        raise ValueError(f"the address of {what} may have at most {_LONGEST_URL} characters")
    try:
        url = urlsplit(text)
        plain = text.isascii() and text.isprintable() and not re.search(r"[ #\\]", text)
        if (
            plain
            and "@" not in url.netloc
            and url.scheme in schemes
            and url.hostname
            and url.port != 0
        ):
            return url
    except ValueError:
        pass
    if not text:
        raise ValueError(f"the address of {what} is missing")
    raise ValueError(f"{what} must be an address like {schemes[0]}://example.org/")
