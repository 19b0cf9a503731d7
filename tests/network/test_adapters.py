"""Which address is offered first, given what other systems say of their adapters."""

import os
import platform
import socket
from types import SimpleNamespace

import psutil
import pytest

import tiltfour_widget as t4
from tiltfour_widget.modes.online import lobby
from tiltfour_widget.network.adapters import own_addresses
from tiltfour_widget.network.wsl import is_behind_wsl_nat

from .parties import Host

CARD = "3c:22:fb:01:02:03"
WSL_2 = "5.15.153.1-microsoft-standard-WSL2"


def pretend(monkeypatch, *adapters):
    def entries(ip, hardware, netmask="255.255.255.0"):
        yield SimpleNamespace(family=socket.AF_INET, address=ip, netmask=netmask)
        if hardware:
            yield SimpleNamespace(family=psutil.AF_LINK, address=hardware, netmask=None)

    table = {name: list(entries(*rest)) for name, *rest in adapters}
    states = {name: SimpleNamespace(isup=name != "down") for name in table}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: table)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)


@pytest.mark.parametrize(
    "other",
    [
        ("Ethernet 2", "192.168.99.7", "0A-00-27-00-00-0C"),
        ("Ethernet 3", "10.8.0.6", "00-FF-12-34-56-78"),
        ("Ethernet 4", "10.20.0.6", "00-05-9A-3C-7A-00"),
        ("Ethernet 5", "10.20.0.6", CARD, "255.255.255.255"),
        ("Ethernet 6", "169.254.3.4", CARD),
        ("Local Area Connection* 10", "192.168.137.1", CARD),
        ("office", "10.6.0.2", None),
        ("Radmin VPN", "26.1.2.3", "02-50-12-34-56-78"),
        ("vEthernet (Default Switch)", "172.20.16.1", "00-15-5D-01-02-03"),
        ("vEthernet (Lab)", "172.20.16.5", "00-15-5D-01-02-03"),
        ("VMware Network Adapter VMnet8", "192.168.80.1", "00-50-56-C0-00-08"),
        ("ZeroTier One [8056c2e21c000001]", "10.147.17.5", CARD),
        ("utun4", "100.101.1.2", None),
        ("bridge100", "10.211.55.2", CARD),
        ("feth1234", "10.147.17.5", CARD),
        ("tailscale0", "100.101.1.2", None),
        ("docker0", "172.17.0.1", "02:42:01:02:03:04"),
        ("br-0123456789ab", "172.18.0.1", "02:42:01:02:03:04"),
        ("mpqemubr0", "10.93.1.1", "52:54:00:01:02:03"),
        ("enp0s3", "10.0.2.15", "08:00:27:01:02:03"),
        ("lo", "10.255.255.254", "00:00:00:00:00:00"),
    ],
    ids=lambda other: other[0],
)
def test_the_real_network_comes_first_and_the_other_stays_on_offer(monkeypatch, other):
    for name in "Wi-Fi", "vEthernet (External)", "en0", "br0":
        for ip in "192.168.1.20", "131.111.5.20":  # a campus may give out public addresses
            pretend(monkeypatch, other, (name, ip, CARD))
            assert own_addresses() == [ip, other[1]]


def test_inside_a_virtual_machine_its_own_card_comes_first(monkeypatch):
    pretend(
        monkeypatch,
        ("lo", "127.0.0.1", None),
        ("down", "192.168.1.9", CARD),
        ("docker0", "172.17.0.1", CARD),
        ("tailscale0", "100.101.1.2", None),
        ("eth0", "192.168.1.20", "00:15:5d:01:02:03"),
    )
    assert own_addresses() == ["192.168.1.20", "172.17.0.1", "100.101.1.2"]


@pytest.fixture
def system(monkeypatch, tmp_path):
    if os.name == "nt":
        pytest.skip("The stand-in for wslinfo is a shell script.")

    def become(release, mode, *variables):
        monkeypatch.setattr(platform, "release", lambda: release)
        monkeypatch.setenv("PATH", str(tmp_path))
        for name in "WSL_DISTRO_NAME", "WSL_INTEROP":
            monkeypatch.delenv(name, raising=False)
        for name in variables:
            monkeypatch.setenv(name, "set")
        if mode:
            program = tmp_path / "wslinfo"
            program.write_text(f'#!/bin/sh\n[ "$1" = --networking-mode ] && echo {mode}\n')
            program.chmod(0o755)

    return become


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ((WSL_2, "nat"), True),
        ((WSL_2, "mirrored", "WSL_DISTRO_NAME"), False),
        ((WSL_2, None, "WSL_DISTRO_NAME"), True),
        ((WSL_2, None), False),  # a container of Docker Desktop
        (("6.6.0-custom", "nat", "WSL_INTEROP"), True),
        (("4.4.0-19041-Microsoft", None, "WSL_DISTRO_NAME", "WSL_INTEROP"), False),
        (("6.1.0-amd64", None), False),
    ],
)
def test_wsl_behind_nat_is_told_from_the_rest(system, facts, expected):
    system(*facts)
    assert is_behind_wsl_nat() == expected


@pytest.mark.parametrize("mode", ["nat", "mirrored"])
def test_the_host_is_told_what_to_do_about_wsl(system, monkeypatch, mode):
    system(WSL_2, mode)
    monkeypatch.setattr(lobby, "own_addresses", lambda: ["127.0.0.1"])  # to listen on loopback
    host = Host(t4.Play(None)).invite()
    invite = host.tried()
    assert invite["link"] == host.link
    assert ("networkingMode=mirrored" in invite["note"]) == invite["isTrouble"] == (mode == "nat")
    host.send("setAddress", address="localhost")
    assert "WSL" not in host.tried()["note"]
    host.send("setRoute", route="internet")
    assert not host.screen["invite"]["isTrouble"]
