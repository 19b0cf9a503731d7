"""This machine's addresses, ranked by what the system says of its adapters. No packet is sent.

The default route is no guide: a VPN usually takes it.
"""

import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

# Containers, virtual machines and tunnels, which a phone on the same Wi-Fi cannot reach.
_VIRTUAL_NAME = re.compile(
    r"^(br-[0-9a-f]{12}|bridge1\d\d|veth(?!ernet)|virbr|lx[cd]br|incusbr|cni|flannel|cali|vnic"
    r"|u?tun|tap|wg|ppp|ipsec|zt|feth|gpd|cscotun|vethernet \((default switch|wsl|nat\)))"
    r"|docker|podman|vmnet|vmware|vbox|virtualbox|vpn|wireguard|tailscale|zerotier|hamachi"
    r"|nordlynx|mullvad|warp|loopback|bluetooth",
    re.I,
)
# Windows calls many of them just "Ethernet 2", but their hardware addresses name the maker.
_VIRTUAL_HARDWARE = (
    "0a:00:27",  # VirtualBox
    "00:50:56:c0",  # VMware
    "00:15:5d",  # Hyper-V
    "00:1c:42:00:00",  # Parallels
    "00:ff",  # OpenVPN's TAP driver
    "00:05:9a",  # Cisco AnyConnect
    "00:09:0f",  # FortiClient
    "02:50:41",  # GlobalProtect
)
_VIRTUAL_NETWORKS = (
    IPv4Network("192.168.56.0/24"),  # VirtualBox's host-only network
    IPv4Network("10.0.2.15/32"),  # inside a virtual machine behind VirtualBox's or QEMU's NAT
)


@dataclass(frozen=True)
class _Adapter:
    name: str
    hardware: str
    ip: IPv4Address
    netmask: str | None

    def doubts(self) -> tuple[bool, ...]:
        """The surest first. Inside a virtual machine, the real network shows the later ones too."""
        return (
            bool(_VIRTUAL_NAME.search(self.name)),
            self.ip.is_link_local,
            not self.hardware.strip("0:"),  # a tunnel
            self.netmask == "255.255.255.255",  # it has no neighbours
            any(self.ip in network for network in _VIRTUAL_NETWORKS),
            self.hardware.startswith(_VIRTUAL_HARDWARE),
            self.ip.packed[-1] == 1,  # the router of a network that this machine made
            not self.ip.is_private,
        )


def own_addresses() -> list[str]:
    """The IPv4 addresses that others may reach, the likeliest first."""
    import psutil

    states = psutil.net_if_stats()
    adapters = []
    for name, entries in psutil.net_if_addrs().items():
        if name in states and states[name].isup:
            hardware = next((each.address for each in entries if each.family == psutil.AF_LINK), "")
            hardware = hardware.lower().replace("-", ":")
            adapters += [
                _Adapter(name, hardware, IPv4Address(each.address), each.netmask)
                for each in entries
                if each.family == socket.AF_INET
            ]
    ranked = sorted(adapters, key=_Adapter.doubts)
    return [str(each.ip) for each in ranked if not each.ip.is_loopback]
