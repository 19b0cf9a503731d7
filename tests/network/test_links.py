"""Which link is handed out, and what is said where there is none."""

import base64
import io
import socket

import pytest
import zxingcpp
from PIL import Image

import tiltfour_widget as t4
from tiltfour_widget.cli.commands import main
from tiltfour_widget.modes.online import lobby
from tiltfour_widget.network.invitation import GUEST_PAGE
from tiltfour_widget.network.services import Services

from ..conftest import ROOT
from ..helpers.driver import eventually
from .parties import Guest, Host, server_threads

SERVICES = {
    "broker": "wss://broker.test/path?key=k",
    "ice": "stun:stun.test:3478, turn:me:p&ss@turn.test:3478?transport=tcp",
    "page": "https://page.test/tilt/",
}


def test_the_link_waits_for_the_browsers_check_and_its_qr_code_reads_back(host):
    assert host.screen["invite"]["link"] is None
    invite = host.tried()
    assert invite["link"] == f"http://127.0.0.1:{host.port}/#secret={host.secret}"
    assert len(bytes.fromhex(host.secret)) == 16
    image = Image.open(io.BytesIO(base64.b64decode(invite["qrCode"].partition(",")[2])))
    found = zxingcpp.read_barcode(
        image.convert("L").resize((400, 400), Image.NEAREST), formats=zxingcpp.BarcodeFormat.QRCode
    )
    assert found.text == invite["link"]


def test_an_address_that_the_browser_cannot_reach_gives_no_link_unless_overruled(host):
    invite = host.tried("broker")
    assert invite["link"] is None
    assert "cannot reach the kernel" in invite["note"]
    host.send("showLink")
    assert host.screen["invite"]["link"] == host.link


def test_a_machine_on_no_network_says_so(monkeypatch):
    monkeypatch.delenv("TILTFOUR_ADDRESS")
    monkeypatch.setattr(lobby, "own_addresses", list)
    host = Host(t4.Play(None)).invite()
    assert "on no network" in host.screen["invite"]["note"]
    assert not server_threads()


def test_an_address_may_name_a_port_and_a_busy_one_is_reported(host):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        host.send("setAddress", address=f"localhost:{port}")
        assert f"Cannot listen at localhost:{port}" in host.screen["invite"]["note"]
    for _ in range(2):
        host.send("setAddress", address=f"localhost:{port}")
        assert host.link.startswith(f"http://localhost:{port}/#")
    assert Guest(host).heard["type"] == "state"
    host.send("setAddress", address="127.0.0.1")
    assert "already come" in host.notices


@pytest.mark.parametrize(
    "address", ["a b", "a/b", "<b>", "a:99999", "0.0.0.0", "é", "10.0.0.300", "[:1]"]
)
def test_a_bad_address_is_named(host, address):
    host.send("setAddress", address=address)
    assert address in host.screen["invite"]["note"]
    assert host.snapshot["wiring"] is None


def test_the_internet_names_its_services_and_contacts_none_until_asked(host):
    host.send("setServices", connect=False, **SERVICES)
    assert "broker.test, page.test, stun.test and turn.test" in host.screen["invite"]["note"]
    assert host.snapshot["wiring"] is None
    eventually(lambda: not server_threads())

    host.send("setServices", connect=True, **SERVICES)
    assert host.tried("broker")["canOverrule"] is False
    assert host.tried()["link"].startswith("https://page.test/tilt/#broker=wss://broker.test/path")
    assert "stopped answering" in host.tried("broker")["note"]
    guest = Host(t4.Play(None))
    guest.send("join", link=host.link)
    assert guest.link == host.link


def test_services_come_from_the_environment_then_from_last_time(host, monkeypatch):
    host.send("setServices", connect=True, **SERVICES)
    monkeypatch.delenv("TILTFOUR_GUEST_PAGE")
    host = Host(t4.Play(None)).invite()
    assert host.screen["invite"]["services"] is None
    host.send("setRoute", route="internet")
    services = host.screen["invite"]["services"]
    assert services == {"broker": "ws://127.0.0.1:9/", "ice": "", "page": SERVICES["page"]}
    assert Services().hosts() == ["0.peerjs.com", "stun.cloudflare.com"]


def test_with_no_guest_page_the_link_is_for_notebooks_and_says_so(host):
    host.send("setServices", connect=True, **SERVICES | {"page": ""})
    invite = host.tried()
    assert invite["link"].startswith("tiltfour:join#")
    assert "a guest page is missing" in invite["note"]
    assert invite["qrCode"] is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"broker": ""}, "address of the broker is missing"),
        ({"broker": "broker.test"}, "like wss://"),
        ({"broker": "wss://broker.test:port"}, "like wss://"),
        ({"broker": "ws://broker.test"}, "https guest page can only use a wss://"),
        ({"page": "javascript:alert(1)"}, "like https://"),
        ({"page": "https://page.test/#x"}, "like https://"),
        ({"ice": "stun.test:3478"}, "stun:HOST:PORT"),
    ],
)
def test_services_that_cannot_work_give_no_link(host, change, cause):
    host.send("setServices", connect=True, **SERVICES | change)
    assert cause in host.screen["invite"]["note"]
    assert host.snapshot["wiring"] is None


def test_a_notebook_served_over_https_starts_no_server_and_needs_a_secure_broker():
    host = Host(t4.Play(None)).invite(https=True)
    assert (host.screen["invite"]["route"], server_threads()) == ("internet", [])
    host.send("setServices", connect=True, broker="ws://broker.test", ice="", page="")
    assert "can only use a wss://" in host.screen["invite"]["note"]


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("", "not an invite link"),
        ("http://10.0.0.1:80/", "not an invite link"),
        (f"javascript:1#secret={'a' * 32}", "not an invite link"),
        (f"http://10.0.0.1:80/#secret={'a' * 31}", "cut short"),
        (f"tiltfour:join#secret={'a' * 32}", "names no machine"),
        (f"http://[/#secret={'a' * 32}", "names no machine"),
        (f"tiltfour:join#broker=file:///&host={'a' * 32}&secret={'a' * 32}", "or changed"),
    ],
)
def test_a_bad_link_is_refused_and_the_game_stays(link, cause):
    guest = Host(t4.Play(None, moves="44"))
    guest.send("join", link=link)
    assert cause in guest.notices
    assert (guest.screen["kind"], guest.widget.moves) == ("play", "44")


@pytest.mark.parametrize("ending", [".", ")", ").", "%29", "\u201d", "\u3002", ".Come!", "](x)"])
def test_a_link_may_end_a_sentence(host, ending):
    guest = Host(t4.Play(None))
    guest.send("join", link=f"Play me (at {host.link}{ending}")
    assert guest.link == host.link


def test_the_guest_page_is_written_over_nothing_but_itself(tmp_path, capsys):
    page = tmp_path / "site/index.html"
    assert [main(["guest-page", str(page.parent)]) for _ in range(2)] == [0, 0]
    assert page.read_bytes() == GUEST_PAGE.read_bytes()
    page.write_text("mine")
    assert main(["guest-page", str(page.parent)]) == 2
    assert "not a guest page" in capsys.readouterr().err
    assert page.read_text() == "mine"


def test_the_peerjs_client_keeps_its_licence_and_stays_out_of_the_widgets_bundle():
    static = ROOT / "tiltfour_widget/static"
    for name in "online.js", "guest.html":
        assert "Michelle Bu and Eric Zhang" in (static / name).read_text("utf-8")
        assert "stun.l.google.com" not in (static / name).read_text("utf-8")
    assert "RTCPeerConnection" not in (static / "widget.js").read_text("utf-8")
