"""An online game, with the guest on the kernel's WebSocket."""

import json

import pytest

import tiltfour_widget as t4
from tiltfour_widget.modes.online import connected
from tiltfour_widget.network import sockets

from ..helpers.driver import eventually
from .parties import Guest, Host, server_threads, take_turns


def test_a_game_a_review_and_a_rematch_with_the_colours_swapped(host, guest):
    take_turns(host, guest, "11335577L")
    assert host.screen["game"]["status"].startswith("You win as Coral")
    assert guest.heard["game"]["status"].startswith("Your friend wins as Coral")

    host.send("offer", what="rematch")
    host.send("review")
    assert (host.screen["kind"], host.widget.moves) == ("analysis", "11335577L")
    assert guest.hear()["game"]["asked"] == "rematch"
    guest.send("answer", what="rematch", yes=True)
    host.wait()
    assert host.screen["game"]["status"] == "Your friend's turn (Coral)."
    take_turns(host, guest, "45")
    assert host.widget.moves == "45"


def test_the_whole_state_of_a_full_board_is_a_small_message():
    moves = "5553447654751561773335231317267411466273624224612"
    guest = Guest(Host(t4.Play(None, moves=moves[:-2])).invite())
    assert len(json.dumps(guest.heard)) < sockets.LARGEST_FRAME / 4


def test_two_offers_of_a_rematch_agree(host, guest):
    guest.send("resign")
    host.wait()
    assert host.screen["game"]["status"] == "You win as Coral: your friend resigned."
    guest.send("offer", what="rematch")
    host.wait()
    host.send("offer", what="rematch")
    assert guest.hear()["game"]["status"] == "Your turn (Coral)."


def test_undo_needs_consent_and_is_not_asked_twice(host, guest):
    take_turns(host, guest, "445")
    guest.send("offer", what="undo")
    assert "not asking" in guest.send("answer", what="undo", yes=True)["refusal"]
    host.send("answer", what="undo", yes=False)
    assert "cannot ask" in guest.send("offer", what="undo")["refusal"]
    assert host.widget.moves == "445"

    take_turns(host, guest, "5L")
    guest.send("offer", what="undo")
    host.send("answer", what="undo", yes=True)
    assert host.widget.moves == "445"


def test_a_move_ends_a_request(host, guest):
    take_turns(host, guest, "44")
    guest.send("offer", what="undo")
    host.send("move", move="1")
    host.send("answer", what="undo", yes=True)
    assert host.widget.moves == "441"


@pytest.mark.parametrize("command", ["hint", "review", "undo", "newGame", "playFrom", "edit"])
def test_there_is_no_help_until_the_end(host, guest, command):
    take_turns(host, guest, "44")
    host.send(command)
    assert "refused" in host.notices
    host.send("setTab", tab="analyse")
    assert "finish or leave" in host.notices
    assert f"Invalid value {command!r}" in guest.send(command)["refusal"]
    assert (host.screen["kind"], host.widget.moves) == ("online", "44")


def test_python_may_add_the_hosts_move_and_nothing_else(host, guest):
    host.widget.moves = "4"
    assert guest.hear()["moves"] == "4"
    with pytest.raises(ValueError, match="your friend's turn"):
        host.widget.moves = "44"
    with pytest.raises(ValueError, match="only add your own next move"):
        host.widget.moves = ""
    assert host.widget.moves == "4"


def test_the_game_on_the_board_goes_online_and_comes_back():
    host = Host(t4.Play(None, variant="classic", moves="445", color="gold")).invite()
    guest = Guest(host)
    assert guest.heard["game"]["status"] == "Your friend's turn (Gold)."
    assert not guest.heard["game"]["canUndo"]
    take_turns(host, guest, "12")
    host.send("leave")
    assert guest.hear() == {"type": "bye", "reason": "ended"}
    assert (host.screen["kind"], host.widget.moves) == ("play", "44512")
    assert host.invite().screen["game"]["seats"]["gold"]["name"] == "You"


def test_an_offer_shows_during_a_review_and_the_friends_tab_leads_back(host, guest):
    host.send("setTab", tab="solo")
    guest.send("resign")
    host.wait()
    assert host.notices == ""
    host.send("review")
    guest.send("offer", what="rematch")
    host.wait()
    assert "offers a rematch" in host.notices
    host.send("setTab", tab="friend")
    assert host.screen["game"]["asked"] == "rematch"


def test_a_page_that_goes_without_a_word_is_missed_in_time(host, guest, monkeypatch):
    monkeypatch.setattr(connected, "_SILENT_SECONDS", 0.01)
    monkeypatch.setattr(connected, "_ABANDONED_SECONDS", 0.01)
    host.send("attach", view="a")
    assert guest.hear()["hostIsAway"]
    assert guest.hear() == {"type": "bye", "reason": "ended"}


def test_a_command_sent_again_on_a_new_line_is_done_once(host, guest):
    take_turns(host, guest, "4")
    seen = guest.heard["revision"]
    guest.send("move", move="5", id="mine")
    guest.socket.close()
    eventually(lambda: host.screen["connection"]["state"] == "lost")
    host.send("move", move="6")
    answer = Guest(host, guest.seat).send("move", move="5", id="mine", revision=seen)
    assert (answer["moves"], answer["refusal"]) == ("456", None)


def test_a_game_outlasts_its_last_view_for_a_while(host, guest, monkeypatch):
    host.send("attach", view="a")
    host.send("detach", view="a")
    assert guest.hear()["hostIsAway"]
    host.send("attach", view="b")
    assert not guest.hear()["hostIsAway"]
    take_turns(host, guest, "45")

    monkeypatch.setattr(connected, "_ABANDONED_SECONDS", 0)
    host.send("detach", view="b")
    eventually(lambda: not server_threads())
    assert (host.screen["kind"], host.widget.moves) == ("play", "45")


def test_a_notebook_guest_keeps_only_games_that_obey_the_rules(host):
    guest = Host(t4.Play(None))
    guest.send("join", link=f"Come and play: <{host.link}>!")
    assert guest.link == host.link
    report = {"start": str(t4.Position()), "phase": "playing"}
    guest.send("guestGame", moves="44L", **report)
    guest.send("guestGame", moves="44L1L", **report)
    assert guest.widget.moves == "44L"
    assert "breaks the rules" in guest.notices
    with pytest.raises(ValueError, match="hosts this game"):
        guest.widget.moves = "1"
