"""A slow service is waited for, and a dead one is reported and tried again."""

import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ...helpers.driver import eventually
from .machines import GUEST_IP
from .world import BROKER, DIRECT, GUEST_PAGE, across_the_internet, show

SLOW = "The broker is slow to answer. Still waiting…"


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
    world.notebook.page.evaluate("isBeating = false")
    with ExitStack() as stack:
        yield lambda port: Proxy(stack, world, tmp_path / str(port), port)


def slowly(address):
    return address.replace(":9000", ":9001").replace(":8000", ":8001")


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


def test_the_host_waits_for_a_slow_broker_and_then_stays_there(world, slow):
    broker = slow(9000)
    host = invite(world, slowly(BROKER))
    broker.await_a_call()
    host.wait(24)
    expect(host.root).to_contain_text(SLOW)
    broker.release()
    host.link()
    expect(host.root).not_to_contain_text(SLOW)
    for _ in range(3):
        heard = host.page.evaluate("brokerMessages")
        host.wait(30)
        host.page.wait_for_function(f"brokerMessages > {heard}")
    assert calls(host) == 1

    broker.hold()  # as when it drops the page without a word
    host.wait(50)
    expect(host.root).to_contain_text(SLOW)
    assert calls(host) == 2
    broker.release()
    let_time_run(host)
    expect(host.root).to_contain_text("must paste this link")


def test_the_host_reports_a_dead_broker_and_gives_each_try_longer(world, slow):
    host = invite(world, slowly(BROKER))
    expect(host.root).to_contain_text("The broker does not answer")
    broker = slow(9000)
    host.wait(14)
    expect(host.root).to_contain_text(SLOW)
    host.wait(30)
    expect(host.root).to_contain_text("The broker does not answer")
    assert calls(host) == 3
    host.wait(34)
    broker.release()
    let_time_run(host)
    host.link()
    assert calls(host) == 3


def test_the_host_is_known_to_a_broker_that_still_holds_its_name(world, slow):
    host = invite(world, BROKER)
    host.link()
    link, token = world.notebook.value(
        "w._session.mode.wiring().link, w._session.mode.wiring().token"
    )
    name = link.partition("host=")[2][:32]
    stale = world.friend().new_page()
    world.notebook.run("None")
    stale.goto(GUEST_PAGE)
    stale.evaluate(
        "url => new Promise(open => { (window.socket = new WebSocket(url)).onopen = open; })",
        f"{BROKER}/peerjs?key=peerjs&id={name}&token={token}",
    )
    host = show(world.notebook, "w")
    host.page.wait_for_function("brokerCalls === 2")
    heard = host.page.evaluate("brokerMessages")
    let_time_run(host)
    host.page.wait_for_function(f"brokerMessages > {heard}")
    host.wait(20)
    expect(host.root).to_contain_text("must paste this link")
    assert calls(host) == 2


def test_a_slow_guest_page_is_waited_for_and_so_is_its_broker(world, slow):
    page, broker = slow(8000), slow(9000)
    host = invite(world, BROKER, slowly(GUEST_PAGE))
    page.await_a_call()
    host.wait(10)
    expect(host.root).to_contain_text("The guest page is slow to answer")
    page.release()
    host.button("Show the link anyway").click()

    friend = world.friend()
    friend.add_init_script(
        "Object.defineProperty(window, 'isBeating', {get: () => false, set() {}})"
    )
    guest = world.open(slowly(host.link()), friend)
    broker.await_a_call()
    guest.wait(24)
    expect(guest.status).to_have_text(SLOW)
    assert calls(guest) == 1
    guest.wait(56)
    expect(guest.status).to_contain_text("cannot reach the broker")
    broker.release()
    expect(guest.connection).to_have_text(DIRECT)
    assert calls(guest) == 2
