"""In a served app each visitor has their own data. The browser tests have the real hosts."""

import pytest

import tiltfour_widget as t4

from ..helpers.bots import WIN_OVER_OWL
from ..helpers.driver import Driver


@pytest.fixture(autouse=True)
def served(monkeypatch):
    monkeypatch.setenv("VOILA_BASE_URL", "/")


def visit(widget, key):
    game = Driver(widget)
    game.send("attach", view="a", visitor=key)
    return game


def test_a_star_and_a_password_stay_with_their_visitor(home, monkeypatch):
    monkeypatch.delenv("TILTFOUR_ICE_SERVERS")  # it would override the saved one; no browser dials
    ann = visit(t4.Play("owl", seed=0), "ann")
    ann.play(WIN_OVER_OWL[::2])
    ann = visit(t4.Play(None), "ann")
    ann.send("invite")
    services = {"broker": "ws://127.0.0.1:9/", "ice": "turn:ann:secret@127.0.0.1:9", "page": ""}
    ann.send("setRoute", route="internet")
    ann.send("setServices", connect=True, **services)
    ann.widget.close()
    for key, is_ann in ("ann", True), ("../ann", False):
        game = visit(t4.TiltFour(), key)
        assert game.screen["stars"] == {"owl": "clean"} if is_ann else not game.screen["stars"]
        game.send("setTab", tab="friend")
        game.send("invite")
        game.send("setRoute", route="internet")
        assert ("ann:secret" in str(game.snapshot)) == is_ann
        game.widget.close()
    assert [path.name for path in home.iterdir()] == ["visitors"]


def test_a_visitor_comes_back_to_their_own_place():
    first = visit(t4.Puzzles("2026-12-02"), "ann")
    first.send("analyse")
    first.widget.close()
    assert visit(t4.Puzzles("2026-12-02"), "ann").screen["index"] == 1
    assert visit(t4.Puzzles("2026-12-02"), "bob").screen["index"] == 0


def test_the_deployers_own_data_shows_only_if_sharing_is_asked_for(monkeypatch):
    monkeypatch.delenv("VOILA_BASE_URL")
    Driver(t4.Play(None)).play("44")
    monkeypatch.setenv("VOILA_BASE_URL", "/")
    assert t4.Play(None).snapshot["screen"]["offer"] is None
    assert visit(t4.Play(None), "ann").screen["offer"] is None
    monkeypatch.setenv("TILTFOUR_SHARED", "1")
    assert "2 moves" in visit(t4.Play(None), "ann").screen["offer"]
    monkeypatch.setenv("TILTFOUR_SHARED", "maybe")
    with pytest.raises(ValueError, match="TILTFOUR_SHARED must be 1 or 0"):
        t4.Play(None)
