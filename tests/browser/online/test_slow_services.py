"""A slow service is waited for, and a dead one is reported and tried again.

The pages count time in beats of two seconds. These tests give the beats, rather than wait for them.
"""

import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tiltfour_widget.site.builder import write_guest_page

from ...helpers.driver import eventually
from .machines import GUEST_IP
from .world import DIRECT, OnlineView, across_the_internet, show

SLOW = "The broker is slow to answer. Still waiting…"
_TAKE_OVER_THE_BEAT = """{
    const {setInterval: start, clearInterval: stop, WebSocket: Socket} = window, beats = new Map();
    window.setInterval = (action, ms, ...rest) => {
        const isBeat = ms === 2000 && /blob:|:8000/.test(new Error().stack);
        const id = start(isBeat ? () => window.isBeating && action() : action, ms, ...rest);
        if (isBeat) beats.set(id, action);
        return id;
    };
    window.clearInterval = id => { beats.delete(id); stop(id); };
    window.beat = () => beats.forEach(action => action());
    window.isBeating = false;
    window.brokerCalls = window.brokerMessages = 0;
    window.WebSocket = class extends Socket {
        constructor(url, ...rest) {
            super(url, ...rest);
            if (!String(url).includes("/peerjs?")) return;
            brokerCalls++;
            this.addEventListener("message", () => brokerMessages++);
        }
    };
    window.giveBack = () => {
        Object.assign(window, {setInterval: start, clearInterval: stop, WebSocket: Socket});
    };
}"""


class Proxy:
    """A server on the friend's machine, at the port after its own."""

    def __init__(self, stack, world, folder, port):
        folder.mkdir()
        self._hold, self._arrivals = folder / "hold", folder / "arrivals"
        self.hold()
        script = Path(__file__).with_name("proxy.py")
        command = map(str, [sys.executable, script, GUEST_IP, port + 1, port, folder])
        stack.enter_context(world.guest_machine.serving("Listening", *command))

    def hold(self):
        self._hold.touch()

    def release(self):
        self._hold.unlink()

    def await_a_call(self):
        eventually(self._arrivals.exists)


@pytest.fixture
def slow(world, tmp_path):
    page = world.notebook.page
    page.evaluate(f"() => {_TAKE_OVER_THE_BEAT}")
    with ExitStack() as stack:
        yield lambda port: Proxy(stack, world, tmp_path / str(port), port)
    page.evaluate("giveBack()")


@pytest.fixture
def site(world, tmp_path):
    write_guest_page(tmp_path / "site")
    with world.static_host(tmp_path / "site", 8000):
        yield f"http://{GUEST_IP}:8000/"


def slowly(address):
    return address.replace(":9000", ":9001").replace(":8000", ":8001")


def wait(view, seconds):
    view.page.evaluate("beats => { while (beats--) beat(); }", seconds // 2)


def let_time_run(view):
    view.page.evaluate("isBeating = true")


def calls(view):
    return view.page.evaluate("brokerCalls")


def invite(world, broker, page=""):
    host = show(world.notebook)
    host.invite()
    host.page.evaluate("brokerCalls = 0")
    across_the_internet(host, broker, page)
    return host


def test_the_host_waits_for_a_slow_broker_and_then_stays_there(world, peer_server, slow):
    broker = slow(9000)
    host = invite(world, slowly(peer_server))
    broker.await_a_call()
    wait(host, 24)
    expect(host.root).to_contain_text(SLOW)
    broker.release()
    host.link()
    expect(host.root).not_to_contain_text(SLOW)
    for _ in range(3):
        heard = host.page.evaluate("brokerMessages")
        wait(host, 30)
        host.page.wait_for_function(f"brokerMessages > {heard}")
    assert calls(host) == 1

    broker.hold()  # as when it drops the page without a word
    wait(host, 50)
    expect(host.root).to_contain_text(SLOW)
    assert calls(host) == 2
    broker.release()
    let_time_run(host)
    expect(host.root).to_contain_text("must paste this link")


def test_the_host_reports_a_dead_broker_and_gives_each_try_longer(world, peer_server, slow):
    host = invite(world, slowly(peer_server))
    expect(host.root).to_contain_text("The broker does not answer")
    broker = slow(9000)
    wait(host, 14)
    expect(host.root).to_contain_text(SLOW)
    wait(host, 30)
    expect(host.root).to_contain_text("The broker does not answer")
    assert calls(host) == 3
    wait(host, 34)
    broker.release()
    let_time_run(host)
    host.link()
    assert calls(host) == 3


def test_the_host_is_known_to_a_broker_that_still_holds_its_name(world, peer_server, slow):
    host = invite(world, peer_server)
    host.link()
    link, token = world.notebook.value(
        "w._session.mode.wiring().link, w._session.mode.wiring().token"
    )
    name = link.partition("host=")[2][:32]
    stale = world.friend().new_page()
    world.notebook.run("None")
    with world.static_host(Path(__file__).parent, 8000):
        stale.goto(f"http://{GUEST_IP}:8000/")
    stale.evaluate(
        "url => new Promise(open => { (window.socket = new WebSocket(url)).onopen = open; })",
        f"{peer_server}/peerjs?key=peerjs&id={name}&token={token}",
    )
    host = show(world.notebook, "w")
    host.page.wait_for_function("brokerCalls === 2")
    heard = host.page.evaluate("brokerMessages")
    let_time_run(host)
    host.page.wait_for_function(f"brokerMessages > {heard}")
    wait(host, 20)
    expect(host.root).to_contain_text("must paste this link")
    assert calls(host) == 2


def test_the_host_waits_for_a_slow_guest_page(world, peer_server, site, slow):
    page = slow(8000)
    host = invite(world, peer_server, slowly(site))
    page.await_a_call()
    wait(host, 10)
    expect(host.root).to_contain_text("The guest page is slow to answer")
    page.release()
    expect(host.root).to_contain_text("does not let a notebook check")


def test_a_guest_page_waits_for_a_slow_broker_and_retries_a_dead_one(
    world, peer_server, site, slow
):
    broker = slow(9000)
    host = invite(world, peer_server, site)
    host.button("Show the link anyway").click()
    friend = world.friend()
    friend.add_init_script(_TAKE_OVER_THE_BEAT)
    guest = world.open(host.link().replace(peer_server, slowly(peer_server)), friend)
    broker.await_a_call()
    wait(guest, 24)
    expect(guest.status).to_have_text(SLOW)
    assert calls(guest) == 1
    wait(guest, 56)
    expect(guest.status).to_contain_text("cannot reach the broker")
    broker.release()
    expect(guest.connection).to_have_text(DIRECT)
    assert calls(guest) == 2


def test_a_notebook_guest_waits_for_a_slow_broker(world, peer_server, slow):
    broker = slow(9000)
    host = show(world.notebook, "ipywidgets.VBox([t4.Play(None), t4.Play(None)])")
    guest = OnlineView(host.page.locator(".jp-Cell-outputArea .t4-app").last)
    host.invite()
    across_the_internet(host, peer_server)
    guest.join(slowly(host.link()))
    broker.await_a_call()
    wait(guest, 24)
    expect(guest.status).to_have_text(SLOW)
    broker.release()
    expect(guest.connection).to_have_text(DIRECT)
