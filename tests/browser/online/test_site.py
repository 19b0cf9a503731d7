"""Invitations to and from the site, which a plain static server gives under a sub-path."""

import gzip
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tiltfour_widget.site.builder import write_guest_page

from .. import needs
from ..overflow import overflows
from ..pyodide import lite
from ..pyodide.site_page import PHONE, SitePage, build
from .machines import GUEST_IP
from .world import (
    BROKER,
    DIRECT,
    GAME,
    GUEST_PAGE,
    RELEASED,
    OnlineView,
    across_the_internet,
    assert_all_show,
    play,
    show,
)

SITE = f"http://{GUEST_IP}:8100/class%207/tilt/"


class Visitor(SitePage, OnlineView):
    def assert_suits_a_site(self):
        assert (overflows(self), needs.violations(self.page.locator("html"))) == ([], [])
        assert not re.search(r"(?i)notebook|kernel|python|\bcell", self.root.inner_text())


@pytest.fixture(scope="module", autouse=True)
def site(shared_world, tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    build(root / "class 7/tilt", broker=f"ws://{GUEST_IP}:9100/app", ice_servers="")
    write_guest_page(root / "new")
    (root / "old.html").write_bytes(gzip.decompress(RELEASED.read_bytes()))
    with shared_world.static_host(root, 8100):
        yield root / "class 7/tilt/index.html"


def test_the_site_is_frozen_while_it_invites_the_released_page_and_a_reload_ends_the_game(world):
    host = Visitor(world.person(world.host_browser, **PHONE), SITE).ready()
    host.tab("vs Friend")
    host.button("Invite with a link").click()
    expect(host.root).to_contain_text(f"will contact {GUEST_IP}, which")
    expect(host.button("Same network").or_(host.root.get_by_label("Broker"))).to_be_hidden()
    host.assert_suits_a_site()
    assert host.page.evaluate("brokerCalls") == 0
    host.button("Make a link").dblclick()
    expect(host.root).to_contain_text("Are you online?")
    tools = host.page.context.new_cdp_session(host.page)
    tools.send("Debugger.enable")
    with world.peer_server(9100):
        host.wait(6)
        link = host.link()
        assert link.startswith(f"{SITE}#")
        host.assert_suits_a_site()
        tools.send("Debugger.pause")

    with world.peer_server(9100):  # which has forgotten the host, as one that is long silent
        guest = world.open(link.replace("class%207/tilt/#", "old.html#"))
        expect(guest.status).to_contain_text("does not answer")
        tools.send("Debugger.disable")
        expect(guest.connection).to_have_text(DIRECT)
        play("45L", host, guest)
        assert_all_show("45L", host, guest)
        assert host.link() == link

        friend = guest.page.context
        guest.page.close()
        guest = world.open(link.replace("class%207/tilt/#", "new/#"), friend)
        expect(guest.connection).to_have_text(DIRECT)
        host.page.on("dialog", lambda question: question.accept())
        host.reload()
        expect(host.root.get_by_text("Reloading ended your online game")).to_be_visible()
        expect(guest.connection).to_contain_text(re.compile("closed the game|if they have closed"))
    host.button("Resume").click()
    assert_all_show("45L", host)

    host.tab("Analyse")
    host.tab("Share")
    with host.page.expect_download() as download:
        host.button("Save PNG").click()
    with Image.open(download.value.path()) as picture:
        assert (picture.format, picture.width) == ("PNG", 720)
        assert len(picture.getcolors(1 << 24)) > 100
    expect(host.button("Save GIF")).to_be_hidden()
    host.assert_suits_a_site()
    assert [each for each in host.errors if "WebSocket connection" not in each] == []


def test_a_notebook_names_the_site_as_its_guest_page_and_then_shares_links_to_it(world, site):
    host = show(world.notebook, "t4.TiltFour()")
    host.root.get_by_role("tab", name="vs Friend").click()
    host.invite()
    open_to_all = {"Access-Control-Allow-Origin": "*"}  # as GitHub Pages is
    host.page.route(SITE, lambda route: route.fulfill(path=site, headers=open_to_all), times=1)
    across_the_internet(host, BROKER, SITE)
    guest = Visitor(world.friend(**PHONE), host.link())
    play(GAME[:2], host, guest)
    guest.page.reload()
    play(GAME[2:], host, guest)
    assert_all_show(GAME, host, guest.ready())
    guest.assert_suits_a_site()
    guest.button("Review").click()
    guest.button("Back to the game").click()
    guest.button("Rematch").click()
    host.button("Yes").click()
    play("45", guest, host)
    assert_all_show("45", host, guest)

    board = show(world.notebook, "t4.Analysis(t4.Game.parse('4 4 {<b>Bold</b>} 5 (6) 3 L'))")
    board.root.get_by_role("tab", name="Share").click()
    board.button("Copy link to game").click()
    guest.button("Leave").click()
    guest.button("Yes").click()
    expect(guest.page).to_have_url(re.compile(r"#friend&saved=\w+$"))
    guest.page.goto(board.root.get_by_label("Position or game").input_value())
    expect(guest.root).to_contain_text("<b>Bold</b>")
    assert_all_show("4453L", guest)
    assert guest.errors == []


def test_jupyterlite_invites_a_friend_to_the_site_around_it(world, tmp_path):
    lite.build(tmp_path / "web/tilt")
    # JupyterLite needs a secure context, which loopback is.
    site = lite.Site(tmp_path / "web/tilt", "http://127.0.0.1:8200/tilt/")
    with world.static_host(tmp_path / "web", 8200, world.host_machine):
        context = world.host_browser.new_context(reduced_motion="reduce")
        notebook = lite.LiteNotebook(context, site.notebook())
        host = show(notebook)
        host.button("Invite with a link").click()
        expect(host.root.get_by_label("Guest page")).to_have_value(site.url)
        host.button("Same network").click()
        expect(host.root).to_contain_text("cannot start a server on your network")
        across_the_internet(host, BROKER, site.url)
        assert host.link().startswith(f"{site.url}#")
        guest = world.open(host.link().replace(site.url, GUEST_PAGE))  # which loads no Python
        play("45", host, guest)
        assert_all_show("45", host, guest)
        assert (notebook.value("w.moves"), notebook.errors) == ("45", [])
