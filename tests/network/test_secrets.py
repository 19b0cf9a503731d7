"""No secret is in anything that a notebook saves of a widget."""

import json

import pytest
from ipywidgets.embed import embed_data

import tiltfour_widget as t4

from .parties import Guest, Host, take_turns

SERVICES = {
    "broker": "wss://broker.test/?key=SECRET1",
    "ice": "turn:me:SECRET2@turn.test",
    "page": "https://page.test/",
}


class Watched(Host):
    """Keeps all that could have been saved at any moment."""

    def __init__(self, widget):
        super().__init__(widget)
        self.saved = ""
        widget.observe(self._save, "snapshot")

    def _save(self, _):
        widget = self.widget
        self.saved += json.dumps([embed_data([widget]), widget._repr_mimebundle_(), repr(widget)])

    def leaks(self, *secrets):
        assert '"snapshot"' in self.saved
        return [each for each in ("SECRET", "data:image/png", *secrets) if each in self.saved]


def test_remembered_services_and_their_link_are_shown_but_never_saved(monkeypatch):
    Host(t4.Play(None)).invite().send("setServices", connect=True, **SERVICES)
    monkeypatch.delenv("TILTFOUR_ICE_SERVERS")
    host = Watched(t4.Play(None)).invite(https=True)
    assert host.screen["invite"]["services"]["ice"] == SERVICES["ice"]
    host.send("setServices", connect=True, **SERVICES | {"ice": "turn:me:SECRET3@"})
    host.send("setServices", connect=True, **SERVICES)
    assert host.tried()["qrCode"]
    assert host.leaks(host.secret, host.snapshot["wiring"]["token"]) == []

    guest = Watched(t4.Play(None))
    for damaged in host.link.replace("turn.test", ""), host.link.replace("wss:", "ws"):
        guest.send("join", link=damaged)
        assert "cut short or changed" in guest.notices
    guest.send("join", link=host.link)
    assert guest.link == host.link
    assert guest.leaks(host.secret) == []


def test_the_board_is_saved_without_the_link_in_play_and_in_review():
    host = Watched(t4.TiltFour())
    host.send("setTab", tab="friend")
    host.invite().tried()
    secrets = host.secret, host.snapshot["wiring"]["token"]
    guest = Guest(host)
    take_turns(host, guest, "1212121")
    assert host.widget.snapshot["screen"]["game"] == host.screen["game"]
    host.send("review")
    assert host.secret in host.link
    host.send("back")
    host.send("leave")
    assert host.leaks(*secrets, guest.seat) == []


@pytest.mark.parametrize("page", ["https://page.test/", ""])
@pytest.mark.parametrize("words", ["{}", "Play me at {}."])
def test_a_link_that_is_pasted_in_the_wrong_place_is_not_quoted(host, page, words):
    host.send("setServices", connect=True, **SERVICES | {"page": page})
    board = Watched(t4.Analysis())
    board.send("paste", text=words.format(host.link))
    assert "Invalid value" not in board.notices
    assert board.leaks(host.secret) == []
