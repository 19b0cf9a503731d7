"""TURN logins and long lists, from the setting to the link."""

import base64
import io

import pytest
import zxingcpp
from PIL import Image

import tiltfour_widget as t4
from tiltfour_widget.network.ice import read_ice_servers
from tiltfour_widget.network.invitation import Invitation
from tiltfour_widget.network.services import Services

from .parties import Host

SHA_1 = "2jmj7l5rSw0yVb/vlWAYkK/YBwk="


def long_list(count):
    login = f"{'a1' * 48}:{'b2' * 48}"
    return ",".join(f"turn:{login}@turn.test:{3478 + n}?transport=tcp" for n in range(count))


def connect(host, ice, broker="wss://broker.test/"):
    host.send("setServices", connect=True, broker=broker, ice=ice, page="https://page.test/")


@pytest.mark.parametrize(
    ("login", "user", "password"),
    [
        ("1700000000:name:secret", "1700000000:name", "secret"),
        (f"1700000000:@me:chat.test:{SHA_1}", "1700000000:@me:chat.test", SHA_1),
        (f"4102444800:name:{SHA_1}", "4102444800:name", SHA_1),
        ("me@mail.test:secret", "me@mail.test", "secret"),
        ('"a:b":c:d', "a:b", "c:d"),
        ('"1700000000":c:d', "1700000000", "c:d"),
        (f"name:1700000000:{SHA_1}", "name:1700000000", SHA_1),
        (f"1700000000:{SHA_1}", "1700000000", SHA_1),
        (f"a:b:{SHA_1}", "a:b", SHA_1),
        ("me:pa:ss@word", "me", "pa:ss@word"),
        ("me:1700000000", "me", "1700000000"),
        ("m%3Ae:p%40ss", "m%3Ae", "p%40ss"),
        ('"me":secret', "me", "secret"),
    ],
)
def test_a_login_is_split_into_user_and_password(login, user, password):
    (server,) = read_ice_servers(f"turns:{login}@[::1]:5349?transport=tcp")
    assert (server.user, server.password, server.host) == (user, password, "[::1]")


@pytest.mark.parametrize(
    "server",
    [
        "turn:SECRET@turn.test",
        "turn:me:SECRET@",
        "turn:me:SEC,RET@turn.test",
        "turn::SECRET@turn.test",
        'turn:"me:SECRET@turn.test',
        "turn:me:SECRET@turn.test?transport=tls",
        "stun:me:SECRET@stun.test",
    ],
)
def test_a_refused_server_is_named_by_its_place_and_never_quoted(server):
    with pytest.raises(ValueError, match="ICE server 2 is not written like") as refusal:
        read_ice_servers(f"stun:stun.test, {server}")
    assert "SEC" not in str(refusal.value)


def test_a_link_with_plain_user_names_is_as_published_guest_pages_read_it():
    link = Invitation.through(Services(ice="stun:s.test, turn:m%e:p:w@t.test"), "0" * 32).link
    assert "&ice=stun:s.test,turn:m%25e:p:w%40t.test&host=" in link


@pytest.mark.parametrize(("count", "has_qr_code"), [(2, True), (6, True), (16, False)])
def test_a_long_list_reaches_the_link_the_qr_code_and_the_guest(host, count, has_qr_code):
    connect(host, f"turn:1700000000:name:{SHA_1}@turn.test,{long_list(count)}")
    invite = host.tried()
    assert invite["link"].count("b2" * 48) == count
    assert ("too long for a QR code" in invite["note"]) != has_qr_code
    if has_qr_code:
        image = Image.open(io.BytesIO(base64.b64decode(invite["qrCode"].partition(",")[2])))
        found = zxingcpp.read_barcode(
            image.convert("L").resize((3 * image.width,) * 2, 0),
            formats=zxingcpp.BarcodeFormat.QRCode,
        )
        assert found.text == invite["link"]
    else:
        assert invite["qrCode"] is None
    guest = Host(t4.Play(None))
    guest.send("join", link=f"Come and play: {invite['link']}.")
    assert guest.link == invite["link"]


@pytest.mark.parametrize("source", ["environment", "last time"])
def test_a_long_list_is_kept_as_it_was_written(host, monkeypatch, source):
    ice = f'turn:"a:b":c@turn.test {long_list(6)}'
    if source == "environment":
        monkeypatch.setenv("TILTFOUR_ICE_SERVERS", ice)
    else:
        connect(host, ice)
        monkeypatch.delenv("TILTFOUR_ICE_SERVERS")
    host = Host(t4.Play(None)).invite(https=True)
    assert host.screen["invite"]["services"]["ice"] == ice
    assert "turn.test" in host.screen["invite"]["note"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"ice": long_list(60)}, "ICE servers may have at most 4,000"),
        ({"ice": f"turn:me:{'&' * 2000}@turn.test"}, "name fewer ICE servers"),
        ({"ice": "", "broker": f"wss://{'b' * 300}.test/"}, "the broker may have at most 300"),
        ({"ice": "turn:me@turn.test"}, "USER:PASSWORD"),
    ],
)
def test_what_is_refused_is_named(host, settings, cause):
    connect(host, **settings)
    assert cause in host.screen["invite"]["note"]
    assert host.snapshot["wiring"] is None
