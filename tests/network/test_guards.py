"""What the server and the seat refuse."""

import http.client
import json
import socket
from contextlib import ExitStack, closing, suppress

import psutil
import pytest
import websocket
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import tiltfour_widget as t4
from tiltfour_widget.network import room, server, sockets
from tiltfour_widget.network.invitation import GUEST_PAGE

from ..helpers.driver import eventually
from .parties import Guest, Host, take_turns

FULL = {"type": "bye", "reason": "full"}


def listening():
    found = psutil.Process().net_connections("tcp")
    return [each.laddr for each in found if each.status == psutil.CONN_LISTEN]


def fetch(host, path, method="GET"):
    with closing(http.client.HTTPConnection("127.0.0.1", host.port, timeout=30)) as connection:
        connection.request(method, path)
        response = connection.getresponse()
        return response.status, response.read()


def test_nothing_listens_before_an_invite_or_after_the_last_game():
    before = listening()
    first, second = Host(t4.Play(None)), Host(t4.Play(None))
    assert listening() == before
    first.invite(), second.invite()
    assert {*listening()} - {*before} == {("127.0.0.1", first.port)}
    first.widget.close()
    assert Guest(second).heard["type"] == "state"
    second.send("leave")
    eventually(lambda: listening() == before)


def test_the_server_serves_the_guest_page_and_nothing_else(host, caplog):
    assert fetch(host, "/") == (200, GUEST_PAGE.read_bytes())
    for path in "/guest.html", "/../progress.py", "/peerjs/peers", "/peerjs/id", "/play", "/peerjs":
        assert fetch(host, path)[0] == 404
    assert fetch(host, "/play?key=%ff")[0] == 404
    assert fetch(host, "/", "POST")[0] == 405
    with socket.create_connection(("127.0.0.1", host.port)) as stranger:
        stranger.sendall(b"nonsense\r\n\r\n")
        assert b"400" in stranger.recv(99)
    assert not caplog.records


@pytest.mark.parametrize("path", ["play", "peerjs"])
def test_no_socket_opens_without_the_secret(host, path):
    for key in "", "peerjs", host.secret[:-1], "0" * 32:
        with pytest.raises(websocket.WebSocketBadStatusException, match="404"):
            host.socket(path, key, id="a", token="b")


def test_one_games_secret_does_not_open_another(host):
    other = Host(t4.Play(None)).invite()
    assert Guest(host, secret=other.secret).heard == {"type": "bye", "reason": "secret"}


@pytest.mark.parametrize(
    ("hello", "reason"),
    [
        ({"secret": "é"}, "secret"),
        ({"secret": None}, "secret"),
        ({"seat": "short"}, "secret"),
        ({"version": 2}, "version"),
        ({"type": "move", "move": "4"}, "redial"),
    ],
)
def test_a_bad_hello_takes_no_seat(host, hello, reason):
    assert Guest(host, **hello).heard == {"type": "bye", "reason": reason}
    assert Guest(host).heard["type"] == "state"


def test_a_seat_is_kept_for_a_guest_who_is_there_or_has_played(host, guest):
    assert Guest(host).heard == FULL
    take_turns(host, guest, "44")
    guest.socket.close()
    eventually(lambda: host.screen["connection"]["state"] == "lost")
    assert Guest(host).heard == FULL
    assert Guest(host, guest.seat).heard["type"] == "state"


@pytest.mark.parametrize("has_played", [False, True])
def test_a_guest_can_move_from_the_page_to_a_notebook(host, guest, has_played):
    if has_played:
        take_turns(host, guest, "44")
        guest.say('{"type":"bye"}')
    guest.socket.close()
    eventually(lambda: host.screen["connection"]["state"] == "lost")
    take_turns(host, notebook := Guest(host), "55")
    assert Guest(host, guest.seat).heard == FULL
    notebook.socket.close()


def test_bad_moves_are_refused_and_the_game_goes_on(host, guest):
    assert "friend's turn" in guest.send("move", move="4")["refusal"]
    take_turns(host, guest, "1111111")
    for fields, cause in [
        ({"move": "1"}, "full"),
        ({"move": "9"}, "9"),
        ({"move": "22"}, "22"),
        ({"move": 2}, "Expected `str`"),
        ({"move": "2", "revision": 1}, "already changed"),
        ({"move": "2", "revision": None}, "Expected `int`"),
    ]:
        assert cause in guest.send("move", **fields)["refusal"]
    take_turns(host, guest, "2")
    assert (host.widget.moves, host.notices) == ("11111112", "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "must be JSON"),
        ("[" * 1024, "must be JSON"),
        ("[]", "an object"),
        ('{"type":"move"}', "needs an id"),
        ("x" * 1025, "at most 1024"),
    ],
    ids=range(5),
)
def test_a_malformed_message_is_refused_and_the_game_goes_on(host, guest, text, cause):
    assert cause in guest.say(text)["refusal"]
    take_turns(host, guest, "44")
    assert host.widget.moves == "44"


def test_a_huge_message_ends_the_line_but_not_the_game(host, guest):
    guest.socket.send("x" * (sockets.LARGEST_FRAME + 1))
    eventually(lambda: host.screen["connection"]["state"] == "lost")
    take_turns(host, Guest(host, guest.seat), "44")


def test_a_flood_ends_the_line_but_not_the_game(host, guest):
    ping = websocket.ABNF.create_frame('{"type":"ping"}', websocket.ABNF.OPCODE_TEXT).format()
    guest.socket.sock.sendall(ping * 1000)
    while guest.hear()["type"] == "pong":
        pass
    assert guest.heard == {"type": "bye", "reason": "flood"}
    take_turns(host, Guest(host, guest.seat), "44")


@pytest.mark.parametrize("path", ["play", "peerjs"])
def test_the_websockets_own_pings_count_towards_the_limit(host, path):
    line, pongs = host.socket(path, id="guest"), 0
    line.sock.sendall(websocket.ABNF.create_frame("", websocket.ABNF.OPCODE_PING).format() * 1000)
    with suppress(websocket.WebSocketConnectionClosedException, ConnectionError):
        while pongs < 1000:
            pongs += line.recv_frame().opcode == websocket.ABNF.OPCODE_PONG
    assert pongs < 2 * sockets.BURST
    take_turns(host, Guest(host), "44")


def test_idle_lines_do_not_keep_the_guest_out(host):
    idle = [host.socket("play") for _ in range(room.WAITING_CONNECTIONS)]
    first = Guest(host)
    assert json.loads(idle[0].recv())["reason"] == "redial"
    tabs = [Guest(host, first.seat) for _ in range(room.SEATED_CONNECTIONS)]
    assert first.hear()["reason"] == "replaced"
    take_turns(host, tabs[-1], "44")


def test_one_address_gets_only_so_many_sockets(host):
    with ExitStack() as stack:
        for _ in range(server.SOCKETS_AN_ADDRESS):
            stack.enter_context(socket.create_connection(("127.0.0.1", host.port)))
        with pytest.raises(ConnectionError):
            fetch(host, "/")


def test_the_broker_passes_offers_between_the_host_and_a_guest_alone(host):
    def peer(name, token="x"):
        line = host.socket("peerjs", id=name, token=token)
        return line, json.loads(line.recv())["type"]

    def offer(sender, to):
        sender.send(json.dumps({"type": "OFFER", "dst": to, "src": "forged", "payload": {}}))

    assert peer("host")[1] == "ID-TAKEN"
    (mine, _), (one, _) = peer("host", host.snapshot["wiring"]["token"]), peer("one")
    others = [peer(f"guest{number}") for number in range(sockets.BROKER_PEERS)]
    assert [answer for _, answer in others[-2:]] == ["OPEN", "ERROR"]
    one.send("not JSON")
    offer(one, "guest0")
    assert json.loads(one.recv())["type"] == "EXPIRE"
    offer(one, "host")
    assert json.loads(mine.recv()) == {"type": "OFFER", "src": "one", "dst": "host", "payload": {}}


_VALUES = st.none() | st.booleans() | st.integers(0, 3) | st.text(max_size=3) | st.just([{}])
_WORDS = st.sampled_from(["move", "offer", "answer", "undo", "rematch", "4", "L", "hello", "leave"])
_NAMES = ["type", "id", "revision", "move", "what", "yes"]


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.fixed_dictionaries(dict.fromkeys(_NAMES, _WORDS | _VALUES)), max_size=20))
def test_out_of_turn_no_message_on_a_data_channel_changes_the_game(host, commands):
    hello = {"type": "hello", "version": 1, "secret": host.secret, "seat": "a" * 32}
    host.send("openChannels", page="p", open=[])
    for message in hello, *commands:
        host.send("channelMessage", channel="p/1", text=json.dumps(message))
    assert host.screen["connection"]["text"] == "Connected, browser to browser."
    assert (host.widget.moves, host.notices) == ("", "")
