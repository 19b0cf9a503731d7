"""One game is one record on each side, however often either leaves and comes back."""

import pytest

import tiltfour_widget as t4
from tiltfour_widget.modes.library import recording
from tiltfour_widget.modes.online import host as hosting
from tiltfour_widget.storage import library
from tiltfour_widget.storage.saver import Watchers

from ..helpers.driver import eventually
from .parties import Guest, Host, server_threads, take_turns

ENDED = {"type": "bye", "reason": "ended"}
LINK = f"http://127.0.0.1:9/#secret={'a' * 32}"


@pytest.fixture(autouse=True)
def no_lingering(monkeypatch):
    monkeypatch.setattr(hosting, "_LINGER_SECONDS", 0)


def rows():
    return [(row.kind, row.moves, row.side, row.result, row.help) for row in t4.my_games()]


def resumed():
    """As after running the cell again."""
    again = Host(t4.Play(None))
    again.send("resume")
    return again


class Joined(Host):
    """A notebook guest, which is told of the game as its browser would."""

    def __init__(self, link=LINK, widget=None):
        super().__init__(widget or t4.Play(None))
        self.send("join", link=link)

    def sees(self, moves, identity=None, color="gold", winner=None):
        game = {"start": str(t4.Position()), "moves": moves, "identity": identity}
        phase = "over" if winner else "playing"
        self.send("guestGame", **game, phase=phase, color=color, winner=winner)
        assert not self.notices
        return self

    def follows(self, guest):
        state = guest.heard
        return self.sees(state["moves"], state["identity"], winner=state["game"]["winner"])


def test_the_host_keeps_each_game_with_its_result(host, guest):
    take_turns(host, guest, "445")
    host.send("offer", what="undo")
    guest.hear()
    guest.send("answer", what="undo", yes=True)
    host.send("resign")
    host.send("offer", what="rematch")
    guest.hear(), guest.hear()
    guest.send("answer", what="rematch", yes=True)
    host.wait()
    take_turns(host, guest, "1")
    first, second = ("44", "coral", "loss", "undo"), ("1", "gold", "unfinished", "")
    assert rows() == [("online", *second), ("online", *first)]
    host.send("leave")
    host.play("2")
    assert [row.moves for row in t4.my_games()] == ["12", "44"]


def test_a_guest_of_a_host_that_names_no_game_keeps_each_once_however_often_it_joins():
    Joined().sees("").sees("4")
    Joined().sees("445").sees("445", winner="gold")
    Joined().sees("445", winner="gold").sees("", color="coral").sees("4", color="coral")
    assert rows() == [
        ("online", "4", "coral", "unfinished", ""),
        ("online", "445", "gold", "win", ""),
    ]


def test_resuming_ends_the_live_game_and_tells_its_guest(host, guest):
    take_turns(host, guest, "1212")
    identity, again = guest.heard["identity"], resumed()
    assert guest.hear() == ENDED
    host.wait()
    assert (host.screen["kind"], host.widget.moves) == ("play", "1212")
    assert "resumed elsewhere" in host.screen["remark"]
    guest = Guest(again.invite())
    assert guest.heard["identity"] == identity
    take_turns(again, guest, "121")
    assert rows() == [("online", "1212121", "coral", "win", "")]


def test_a_guest_who_was_cut_off_at_the_resuming_is_told_when_it_dials(host, guest, monkeypatch):
    take_turns(host, guest, "12")
    later, url = [], (host.port, host.secret)
    scheduler = host.widget._session._context.scheduler
    monkeypatch.setattr(scheduler, "after", lambda _, action: later.append(action))
    resumed()
    later.pop()()
    assert host.screen["kind"] == "play"
    monkeypatch.setattr(Host, "link", "http://127.0.0.1:{}/#secret={}".format(*url))
    assert Guest(host, guest.seat).heard == ENDED
    later.pop()()
    eventually(lambda: not server_threads())


@pytest.mark.parametrize("who", ["host", "guest"])
def test_a_game_that_has_gone_on_in_another_kernel_takes_no_second_result(
    host, guest, who, monkeypatch
):
    take_turns(host, guest, "1212")
    monkeypatch.setattr(recording, "_watchers", Watchers())
    monkeypatch.setattr(library, "_watchers", Watchers())
    again = resumed().invite()
    take_turns(again, Guest(again), "121")
    if who == "host":
        host.send("resign")
    else:
        guest.socket.send(f'{{"type":"resign","id":"a","revision":{guest.heard["revision"]}}}')
    assert guest.hear() == ENDED
    assert rows() == [("online", "1212121", "coral", "win", "")]


def test_a_game_from_one_device_keeps_the_identity_that_its_first_guest_was_given():
    host = Host(t4.Play(None))
    host.play("445")
    identity = Guest(host.invite()).heard["identity"]
    host.widget.close()
    assert Guest(resumed().invite()).heard["identity"] == identity
    assert rows() == [("online", "445", "coral", "unfinished", "")]


def test_a_resigned_game_stays_over_after_leave_and_the_next_is_new(host, guest):
    take_turns(host, guest, "445")
    first = guest.send("resign")["identity"]
    joined = Joined().follows(guest)
    for side in host, joined:
        side.send("leave")
        side.send("move", move="1")
        assert "the game is over" in side.notices
        assert (side.screen["status"], side.widget.moves) == ("Coral wins: Gold resigned.", "445")
        assert (side.screen["board"]["legal"], side.screen["winner"]) == ([], "coral")
        assert side.widget.game.tags["Resigned"] == "gold"
    state = Guest(host.invite()).heard
    assert (state["moves"], state["identity"] == first) == ("", False)
    joined.send("undo")
    joined.play("6")
    assert sorted(row[1:4] for row in rows()) == [("445", "coral", "win"), ("445", "gold", "loss")]


def test_a_notebook_guest_keeps_one_record_when_the_host_restarts(
    host, guest, monkeypatch, tmp_path
):
    with monkeypatch.context() as patch:
        patch.setenv("TILTFOUR_HOME", str(tmp_path / "guest"))
        first, second = t4.Play(None), t4.Play(None)
    take_turns(host, guest, "1212")
    Joined(host.link, first).follows(guest)
    host.widget.close()
    again = resumed().invite()
    take_turns(again, guest := Guest(again), "121")
    Joined(again.link, second).follows(guest)
    monkeypatch.setenv("TILTFOUR_HOME", str(tmp_path / "guest"))
    assert rows() == [("online", "1212121", "gold", "loss", "")]


@pytest.mark.parametrize(
    ("moves", "winner", "result"),
    [("445", None, "unfinished"), ("44577", None, "unfinished"), ("445", "gold", "win")],
)
@pytest.mark.parametrize("identity", [None, "b" * 32])
def test_a_notebook_guest_follows_an_undo_that_it_missed(identity, moves, winner, result):
    Joined().sees("44536", identity)
    Joined().sees(moves, identity, winner=winner)
    assert rows() == [("online", moves, "gold", result, "undo")]


def test_the_guest_may_host_the_rest_of_the_game():
    Joined().sees("445", "b" * 32).widget.close()
    state = Guest(resumed().invite()).heard
    assert (state["identity"], state["game"]["seats"]["coral"]["name"]) == ("b" * 32, "You")


def test_a_link_that_leads_nowhere_gives_back_the_game_with_its_record():
    board = Host(t4.Play(None))
    board.play("44")
    Joined(widget=board.widget).send("leave")
    board.play("5")
    assert [row.moves for row in t4.my_games()] == ["445"]


def test_no_identity_lets_a_host_change_another_game(host, guest):
    take_turns(host, guest, "4453")
    Joined().sees("4453", "b" * 32, winner="gold")
    Joined().sees("445366", "c" * 32)
    Joined().sees("4453", "d" * 32)
    resumed().play("1")
    Host(t4.Analysis("4453")).send("comment", path="4453", text="Mine")
    games = host.widget._session._context.store.library
    before = games.find()
    assert len(before) == 5
    for record in before:
        for identity in record.origin, record.id * 2:
            Joined().sees("447", identity).sees("4453", identity, winner="coral")
    assert [games.get(record.id) for record in before] == before

    joined = Joined()
    joined.send("guestGame", start=str(t4.Position()), moves="44", phase="playing", identity="")
    assert "refused" in joined.notices
