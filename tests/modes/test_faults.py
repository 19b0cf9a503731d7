"""A fault of our own is logged and shown as ours, and the widget goes on."""

import threading

import pytest

import tiltfour_widget as t4
from tiltfour_widget.engine.engine import Engine
from tiltfour_widget.modes.play.game import LiveGame
from tiltfour_widget.modes.play.mode import PlayMode

from ..conftest import run_python
from ..helpers.driver import Driver


def fail(*_, **__):
    raise ValueError("a slip")


@pytest.mark.parametrize("method", ["screen", "notices", "wanted_jobs"])
def test_a_mode_that_raises_is_not_blamed_on_an_observer(monkeypatch, caplog, method):
    game, seen = Driver(t4.Play(None)), []
    game.widget.observe(lambda change: seen.append(change.new), "moves")
    with monkeypatch.context() as patch:
        patch.setattr(PlayMode, method, fail)
        game.send("move", move="4")
        assert "Tilt Four failed" in game.notices
        assert "observer" not in game.notices
        game.send("poll", id="later")
        assert (game.widget.snapshot["ack"], seen) == ("later", ["4"])
    assert "a slip" in caplog.text
    game.send("poll")
    game.play("3")
    assert (game.notices, game.screen["board"]["rows"][-1]) == ("", "..GC...")


def test_no_move_is_made_on_a_board_that_is_out_of_date(monkeypatch):
    game = Driver(t4.Play(None))
    monkeypatch.setattr(PlayMode, "screen", fail)
    game.play("44")
    assert game.widget.moves == "4"


def test_an_internal_value_error_is_logged_and_a_refusal_is_not(monkeypatch, caplog):
    game = Driver(t4.Play(None))
    for kind, fields in [
        ("move", {"move": "9"}),
        ("setVariant", {"variant": "round"}),
        ("setOpponent", {"opponent": "nobody"}),
        ("join", {"link": "x"}),
    ]:
        game.send(kind, **fields)
        assert game.notices.startswith("That was refused")
    assert caplog.records == []
    monkeypatch.setattr(LiveGame, "advance", fail)
    game.play("4")
    assert game.notices == "That failed: ValueError('a slip')"
    assert "a slip" in caplog.text


def test_an_observer_of_the_snapshot_that_always_raises_stops_nothing():
    game = Driver(t4.Play(None))
    game.widget.observe(fail, "snapshot")
    game.play("44")
    assert "An observer of this widget raised" in game.notices
    assert game.screen["board"]["rows"] == t4.Position.from_moves("44").rows()


@pytest.mark.parametrize(
    "make",
    [
        lambda: t4.Play("robo", color="gold"),
        lambda: t4.Watch("robo", "cat"),
        lambda: t4.Analysis("4453"),
    ],
)
def test_a_thread_that_cannot_start_ends_the_thinking(monkeypatch, make):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    game = Driver(make())
    assert (game.screen["thinking"], game.widget.snapshot["pending"]) == (False, False)
    assert "can't start new thread" in game.notices


@pytest.mark.parametrize(
    ("name", "value"),
    [("position", t4.Position.from_moves("44")), ("moves", "3"), ("game", t4.Game("44"))],
)
@pytest.mark.filterwarnings("ignore::tiltfour_widget.NotationWarning")
def test_an_assignment_clears_the_analysis_boards_warning_and_fault(monkeypatch, name, value):
    with monkeypatch.context() as patch:
        patch.setattr(Engine, "analyse", fail)
        view = Driver(t4.Analysis(t4.Position.from_moves("4").diagram()))
        view.wait()
    assert len(view.widget.snapshot["notices"]) == 2
    setattr(view.widget, name, value)
    view.wait()
    assert (view.notices, len(view.screen["values"])) == ("", 9)


def test_the_engine_loads_once_its_thread_can_start():
    code = """
        from unittest.mock import patch
        import pytest, tiltfour_widget as t4
        with patch("threading.Thread.start", side_effect=RuntimeError), pytest.raises(RuntimeError):
            t4.solve(t4.Position.from_moves("4453L"), book=False)
        print(t4.solve(t4.Position.from_moves("4453L"), book=False).plies)
    """
    assert run_python(code) == "19"


def test_python_exits_although_a_thread_holds_a_widgets_lock():
    code = """
        import threading
        import tiltfour_widget as t4

        widget = t4.Play(None)
        widget.close()
        holder = threading.Thread(target=widget._session.lock.acquire)
        holder.start()
        holder.join()
        print("leaving")
    """
    assert run_python(code) == "leaving"
