"""A host in JupyterLab on one machine, and a friend's browser on another."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext, expect

import tiltfour_widget as t4

from .. import launch, needs
from ..notebook import PATIENCE_MS, Notebook
from ..view import View
from .machines import GUEST_IP, Machine, two_machines

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DIRECT = "Connected, browser to browser."
BROKER, GUEST_PAGE = f"ws://{GUEST_IP}:9000/app", f"http://{GUEST_IP}:8000/"
GAME = "77473RL14"  # both tilt
PROBE = Path(__file__).with_name("probe.js").read_text(encoding="utf-8")
# The first release's page. Copies of it stay on people's sites, so never change this one.
RELEASED = Path(__file__).parent / "released/guest-1.html.gz"


class OnlineView(View):
    @property
    def connection(self):
        return self.root.locator(".t4-connection")

    @property
    def link_field(self):
        return self.root.get_by_role("textbox", name="Invite link")

    def link(self) -> str:
        expect(self.link_field).to_be_visible()
        return self.link_field.input_value()

    def invite(self) -> str:
        self.button("Invite with a link").click()
        return self.link()

    def join(self, link: str) -> None:
        self.root.get_by_role("textbox", name="A friend's link").fill(link)
        self.button("Join").click()

    def wait(self, seconds: int) -> None:
        """At once. A page counts its time in beats of two seconds."""
        self.page.evaluate("beats => { while (beats--) beat(); }", seconds // 2)


def play(moves: str, first: View, second: View) -> None:
    """The two take turns. A click waits until its button is enabled."""
    for index, move in enumerate(moves):
        (second if index % 2 else first).play(move)


def assert_all_show(moves: str, *views: View) -> None:
    position = t4.Position.from_moves(moves)
    for view in views:
        expect(view.discs).to_have_count(position.occupied.bit_count())
        assert view.diagram() == position.diagram()


def show(notebook: Notebook, expression: str = "t4.Play(None)") -> OnlineView:
    view = OnlineView(notebook.run(f"w = {expression}\nw").locator(".t4-app").first)
    view.status.wait_for()
    return view


def across_the_internet(host: View, broker: str, page: str = "", ice: str = "") -> None:
    host.button("Across the internet").click()
    host.root.get_by_label("Broker").fill(broker)
    host.root.get_by_label("ICE servers").fill(ice)
    host.root.get_by_label("Guest page").fill(page)
    host.button("Contact them and make a link").click()


@dataclass
class World:
    host_machine: Machine
    guest_machine: Machine
    notebook: Notebook
    host_browser: Browser
    guest_browser: Browser
    errors: list[str] = field(default_factory=list)

    def friend(self, **options) -> BrowserContext:
        """A person with a browser of their own."""
        return self.person(self.guest_browser, **options)

    def person(self, browser: Browser, **options) -> BrowserContext:
        context = browser.new_context(**{"reduced_motion": "reduce", **options})
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(PROBE)
        context.on("weberror", lambda event: self.errors.append(str(event.error)))
        return context

    def open(self, link: str, friend: BrowserContext | None = None) -> OnlineView:
        page = (friend or self.friend()).new_page()
        page.goto(link)
        return OnlineView(page.locator(".t4-app"))

    def static_host(self, folder: Path, port: int, machine: Machine | None = None):
        command = [sys.executable, "-um", "http.server", "-d", str(folder), str(port)]
        return (machine or self.guest_machine).serving("Serving", *command)

    def peer_server(self, port: int):
        """The real one, on the friend's machine."""
        program = needs.NODE_MODULES / "peer/dist/bin/peerjs.js"
        if not program.exists():
            needs.lacking("PeerServer: run `npm ci` in js/")
        command = ["node", str(program), "--host", GUEST_IP, "--port", str(port), "--path", "/app"]
        return self.guest_machine.serving("Started PeerServer", *command)


@contextmanager
def world(folder: Path, chromium: str) -> Iterator[World]:
    with (
        two_machines() as (host, guest),
        launch.jupyterlab(folder, prefix=host.prefix) as server,
        launch.chromiums(
            host.wrap(chromium, folder / "host-browser"),
            guest.wrap(chromium, folder / "guest-browser"),
        ) as (host_browser, guest_browser),
    ):
        notebook = Notebook(host_browser, server)
        notebook.page.add_init_script(PROBE)
        notebook.page.evaluate(f"() => {{ {PROBE} }}")
        notebook.execute(
            "import os, ipywidgets, tiltfour_widget as t4; os.environ.pop('TILTFOUR_ADDRESS', None)"
        )
        yield World(host, guest, notebook, host_browser, guest_browser)
