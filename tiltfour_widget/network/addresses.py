"""Where this machine can be reached. No packet is sent to find out."""

import os
import platform
import re
import socket
import subprocess
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, ip_address

LOOPBACK = "127.0.0.1"
_ADDRESS = re.compile(
    r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9][a-z0-9.-]{0,252}))(?::(?P<port>[0-9]{1,5}))?"
)
_HOME_NETWORKS = IPv4Network("192.168.0.0/16")
_WSL_ANSWER_SECONDS = 2


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _is_mistyped(host: str) -> bool:
    """A browser takes a host that ends in a number for an IP address."""
    try:
        ip_address(host)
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


def own_addresses() -> list[str]:
    """The IPv4 addresses that others may reach, the likeliest first."""
    import psutil

    states, found = psutil.net_if_stats(), []
    for name, entries in psutil.net_if_addrs().items():
        if name in states and states[name].isup:
            hardware = next((each.address for each in entries if each.family == psutil.AF_LINK), "")
            found += [
                (IPv4Address(each.address), each.netmask, hardware)
                for each in entries
                if each.family == socket.AF_INET
            ]
    found.sort(key=lambda each: _doubts(*each))
    return [str(ip) for ip, _, _ in found if not ip.is_loopback]


def _doubts(ip: IPv4Address, netmask: str | None, hardware: str) -> tuple[bool, ...]:
    """Signs that a phone on the same Wi-Fi cannot reach an address, the surest first.

    The default route is no guide, as a VPN usually takes it.
    """
    return (
        ip.is_link_local,  # no router has answered
        not hardware.strip("0:-") or netmask == "255.255.255.255",  # a point-to-point tunnel
        ip.packed[-1] == 1,  # the router of a network that this machine made
        ip not in _HOME_NETWORKS,
        bool(int(hardware[:2] or "0", 16) & 2),  # software made up the hardware address
        not ip.is_private,
    )


def is_behind_wsl_nat() -> bool:
    """Whether this is Linux under Windows, on a network that only Windows itself can reach."""
    is_wsl_2 = "microsoft-standard" in platform.release()  # WSL 1 has Windows' own addresses
    if not is_wsl_2 and "WSL_INTEROP" not in os.environ:  # the variable shows a custom kernel
        return False
    try:
        mode = subprocess.check_output(
            ["wslinfo", "--networking-mode"],
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=_WSL_ANSWER_SECONDS,
        )
    except (OSError, subprocess.SubprocessError):
        # A WSL older than `wslinfo` has NAT. Docker's containers share the kernel, but no name.
        return is_wsl_2 and "WSL_DISTRO_NAME" in os.environ
    return mode.strip() == b"nat"
