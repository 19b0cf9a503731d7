"""Where this machine can be reached."""

import ipaddress
import re
import socket
from dataclasses import dataclass

import psutil

LOOPBACK = "127.0.0.1"
# Containers, virtual machines and tunnels, which a phone on the same Wi-Fi cannot reach.
_VIRTUAL = re.compile(r"docker|br-|bridge|veth|virbr|vmnet|vmware|vbox|virtual|u?tun|tap|wg", re.I)
_ADDRESS = re.compile(
    r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9][a-z0-9.-]{0,252}))(?::(?P<port>[0-9]{1,5}))?"
)


def own_addresses() -> list[str]:
    """The IPv4 addresses that others may reach, the likeliest first."""
    found = []
    states = psutil.net_if_stats()
    for interface, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if entry.family == socket.AF_INET and interface in states and states[interface].isup:
                ip = ipaddress.ip_address(entry.address)
                if not ip.is_loopback:
                    rank = bool(_VIRTUAL.match(interface)), ip.is_link_local, not ip.is_private
                    found.append((rank, entry.address))
    return [address for _, address in sorted(found, key=lambda each: each[0])]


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
