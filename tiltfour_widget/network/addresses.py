"""Where this machine can be reached."""

import ipaddress
import re
from dataclasses import dataclass

from .adapters import own_addresses

LOOPBACK = "127.0.0.1"
_ADDRESS = re.compile(
    r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9][a-z0-9.-]{0,252}))(?::(?P<port>[0-9]{1,5}))?"
)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _is_mistyped(host: str) -> bool:
    """A browser takes a host that ends in a number for an IP address."""
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return bool(re.search(r":|(^|\.)([0-9]+|0x[0-9a-f]*)\.?$|\.\.", host))
    return False


@dataclass(frozen=True)
class Address:
    """What a link names. Port 0 is any free one."""

    host: str
    port: int = 0

    @classmethod
    def parse(cls, text: str) -> "Address":
        found = _ADDRESS.fullmatch(text.strip().lower())
        if (
            not found
            or int(found["port"] or 0) > 65_535
            or _is_mistyped(found["v6"] or found["name"])
        ):
            raise ValueError(
                f"{text!r:.60} is not an address like 192.168.1.20, or one with a port like "
                "my-laptop.local:8400"
            )
        if found["name"] == "0.0.0.0" or found["v6"] == "::":
            raise ValueError(f"{text.strip()} names no machine, so a link cannot use it")
        return cls(found["v6"] or found["name"], int(found["port"] or 0))

    @property
    def interface(self) -> str:
        """What to listen on. A name or a forwarded address may lead to any interface."""
        if is_loopback(self.host):
            return LOOPBACK if self.host == "localhost" else self.host
        return self.host if self.host in own_addresses() else ""

    def url(self, port: int) -> str:
        return (
            f"http://[{self.host}]:{port}/" if ":" in self.host else f"http://{self.host}:{port}/"
        )
