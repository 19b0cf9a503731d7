"""Inviting from a site or from JupyterLite, and a guest page that is a site."""

import dataclasses
import re

import pytest

import tiltfour_widget as t4
from tiltfour_widget.modes.online import lobby
from tiltfour_widget.widgets import platforms

from ..helpers.driver import Driver
from .parties import Host, server_threads

SITE = "https://site.test/tilt@1/"
SERVICES = {"broker": "wss://broker.test/", "ice": "stun:stun.test:3478"}


@pytest.fixture
def no_adapters(monkeypatch):
    monkeypatch.setattr(lobby, "own_addresses", lambda: pytest.fail("it looked for addresses"))


@pytest.fixture
def site_host(monkeypatch, no_adapters):
    usual = platforms.new_platform
    monkeypatch.setattr(platforms, "new_platform", lambda: dataclasses.replace(usual(), site=SITE))
    host = Host(t4.TiltFour())
    host.send("setTab", tab="friend")
    return host.invite()


def shared_link():
    driver = Driver(t4.Analysis("44"))
    driver.send("setPane", pane="share")
    links = driver.screen["pane"]["links"]
    driver.widget.close()
    return links and links["game"]


def test_a_site_names_whom_it_will_contact_and_is_its_own_guest_page(site_host):
    host = site_host
    host.send("setServices", connect=False, page="https://other.test/", **SERVICES)
    assert "will contact broker.test and stun.test, which" in host.screen["invite"]["note"]
    assert (host.snapshot["wiring"], server_threads()) == (None, [])
    host.send("setServices", connect=True, page="", **SERVICES)
    assert host.tried()["link"].startswith(f"{SITE}#broker=wss://broker.test/")


@pytest.mark.parametrize("has_link", [False, True])
def test_a_site_never_speaks_of_what_its_visitor_does_not_have(site_host, has_link):
    for trouble in None, "broker", "page", "unread", "webrtc", "blocked":
        site_host.send("setServices", connect=True, page="", **SERVICES)
        if has_link:
            site_host.tried()
        note = site_host.tried(trouble)["note"]
        assert not re.search("(?i)notebook|kernel|cell|python|jupyter|guest.page|broker", note)


def test_a_sites_link_outlasts_a_page_that_is_long_frozen(site_host, monkeypatch):
    site_host.send("setServices", connect=True, page="", **SERVICES)
    timers = []
    monkeypatch.setattr(site_host.widget._session._context.scheduler, "after", timers.append)
    site_host.send("attach", view="a")
    site_host.send("detach", view="a")
    assert (timers, site_host.notices) == ([], "")


def test_jupyterlite_goes_across_the_internet_and_says_why(monkeypatch, no_adapters):
    monkeypatch.setattr(lobby, "IN_BROWSER", True)
    host = Host(t4.Play(None)).invite()
    assert host.screen["invite"]["route"] == "internet"
    for kind, fields in (
        ("setRoute", {"route": "network"}),
        ("setAddress", {"address": "localhost"}),
    ):
        host.send(kind, **fields)
        assert "cannot start a server on your network" in host.screen["invite"]["note"]
        assert (host.snapshot["wiring"], server_threads()) == (None, [])


def test_a_guest_page_that_is_a_site_is_remembered_until_it_is_one_no_more(host):
    def check(page, is_site):
        host.send("setServices", connect=True, page=page, **SERVICES)
        host.send("triedLink", link=host.link, trouble=None, isSite=is_site)

    check(SITE, False)
    assert shared_link() is None
    check(SITE, True)
    check("https://plain.test/", False)
    check(SITE, None)
    assert shared_link() == f"{SITE}#game=44"
    check(SITE, False)
    assert shared_link() is None


def test_a_known_site_is_the_default_guest_page(host, monkeypatch):
    def default_page():
        return Host(t4.Play(None)).invite(https=True).screen["invite"]["services"]["page"]

    host.send("setServices", connect=True, page="https://earlier.test/", **SERVICES)
    monkeypatch.delenv("TILTFOUR_GUEST_PAGE")
    monkeypatch.setenv("TILTFOUR_SITE", SITE)
    assert default_page() == SITE
    monkeypatch.setenv("TILTFOUR_GUEST_PAGE", "https://named.test/")
    assert default_page() == "https://named.test/"


def test_a_known_site_need_not_let_the_notebook_read_it(host, monkeypatch):
    monkeypatch.setenv("TILTFOUR_SITE", SITE)
    host.send("setServices", connect=True, page=SITE, **SERVICES)
    assert host.tried("page")["link"] is None
    assert host.tried("unread")["link"] == host.link


def test_a_link_to_a_game_is_no_invitation():
    guest = Host(t4.Play(None))
    guest.send("join", link=f"{SITE}#game=44")
    assert "not an invite link" in guest.notices
