"""Which address is offered first, given what other systems say of their adapters."""

import os
import platform
import socket
from types import SimpleNamespace

import psutil
import pytest

import tiltfour_widget as t4
from tiltfour_widget.modes.online import lobby
from tiltfour_widget.network.addresses import is_behind_wsl_nat, own_addresses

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


UNREACHABLE = [
    ("no router", "169.254.3.4", CARD),
    ("a tunnel", "192.168.6.2", None),
    ("a tunnel with an empty hardware address", "10.255.255.254", "00:00:00:00:00:00"),
    ("no neighbours", "192.168.7.6", CARD, "255.255.255.255"),
    ("a hotspot", "192.168.137.1", CARD),
    ("the host of containers", "172.17.0.1", "02:42:01:02:03:04"),
    ("the host of virtual machines", "192.168.56.1", "0A-00-27-00-00-0C"),
    ("a VPN with a made-up hardware address", "10.147.17.5", "A6-01-02-03-04-05"),
]


@pytest.mark.parametrize("other", UNREACHABLE, ids=lambda other: other[0])
def test_the_real_network_comes_first_and_the_other_stays_on_offer(monkeypatch, other):
    for ip in "192.168.1.20", "10.1.2.20", "131.111.5.20":  # a campus may give out public ones
        pretend(monkeypatch, other, ("real", ip, CARD))
        assert own_addresses() == [ip, other[1]]


def test_of_adapters_that_look_real_a_homes_comes_first_and_a_public_one_last(monkeypatch):
    pretend(
        monkeypatch,
        ("public", "131.111.5.20", CARD),
        ("a VPN with a maker's hardware address", "10.8.0.6", "00-05-9A-3C-7A-00"),
        ("Wi-Fi with a random hardware address", "192.168.1.20", "a6:01:02:03:04:05"),
    )
    assert own_addresses() == ["192.168.1.20", "10.8.0.6", "131.111.5.20"]


def test_inside_a_virtual_machine_its_own_card_comes_first(monkeypatch):
    pretend(
        monkeypatch,
        ("lo", "127.0.0.1", None),
        ("down", "192.168.1.9", CARD),
        ("docker0", "172.17.0.1", CARD),
        ("tailscale0", "100.101.1.2", None),
        ("eth0", "10.0.5.20", "52:54:00:01:02:03"),
    )
    assert own_addresses() == ["10.0.5.20", "172.17.0.1", "100.101.1.2"]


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
