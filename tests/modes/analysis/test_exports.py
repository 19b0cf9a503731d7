"""Whatever the analysis board hands out is of the line on the board."""

import base64

import ipywidgets
import pytest

import tiltfour_widget as t4
from tiltfour_widget import Game
from tiltfour_widget.modes import downloads
from tiltfour_widget.modes.analysis import share_files

from ...helpers.driver import Driver, eventually
from ..library.test_keeping_games import CORAL_WINS, second_column


@pytest.fixture(autouse=True)
def with_a_site(monkeypatch):
    monkeypatch.setenv("TILTFOUR_SITE", "https://a.example/")
    yield
    ipywidgets.Widget.close_all()


def won_retry():
    view = Driver(t4.Play(second_column))
    view.play("1357")
    view.send("review")
    view.send("tryAgain", index=2)
    view.play("111")
    view.send("share")
    return view


def played_from_here():
    view = Driver(t4.Analysis('[Coral "Ann"] [Result "0-1"] 1 2 7 7'))
    view.send("goTo", path="12")
    view.send("playFrom", opponent=None)
    view.play("12121")
    assert view.widget.game == Game(CORAL_WINS)
    view.send("share")
    return view


def walked_into_a_variation():
    view = Driver(t4.Analysis("1 2 7 (1 2 1 2 1) 7"))
    view.send("goTo", path="1212")
    view.send("setPane", pane="share")
    return view


def made(view, kind):
    view.send("makeFile", kind=kind, request=kind)
    eventually(lambda: view.screen["pane"]["pieces"])
    (file,) = view.screen["pane"]["pieces"]
    view.send("tookPiece", request=kind, number=0)
    return base64.b64decode(file["base64"])


@pytest.mark.parametrize("way", [won_retry, played_from_here, walked_into_a_variation])
def test_every_export_is_of_the_line_on_the_board(way, monkeypatch):
    draw, drawn = share_files.gif_of, []
    monkeypatch.setattr(
        share_files, "gif_of", lambda line, **_: drawn.append(line.text) or draw(line.first(1))
    )
    view = way()
    stored = [row.game for row in t4.my_games()]
    game, pane = view.widget.game, view.screen["pane"]
    assert game.moves == CORAL_WINS
    assert len(game.root.play(1).play(2).children) == 2  # the earlier game is a variation
    assert Game.parse(pane["game"]) == Game.load(pane["links"]["game"]) == game
    assert pane["svg"] == view.widget.position.to_svg()
    assert made(view, "html") == game.to_html().encode()
    assert (made(view, "gif")[:3], drawn) == (b"GIF", [CORAL_WINS])
    assert pane["learner"] == "coral"
    assert t4.Lesson.parse(made(view, "lesson")).steps[3].history.text == CORAL_WINS[:-1]
    assert "A variation is on the board" in view.notices
    assert [row.game for row in t4.my_games()] == stored


def test_two_files_travel_in_pieces_side_by_side(monkeypatch):
    monkeypatch.setattr(downloads, "_PIECE_BYTES", 5000)
    view, files = Driver(t4.Analysis(CORAL_WINS)), {"html": b"", "png": b""}
    view.send("setPane", pane="share")
    for kind in files:
        view.send("makeFile", kind=kind, request=kind)
    view.wait()
    assert [each["saveAs"] for each in view.screen["pane"]["pieces"]] == [None, None]
    while pieces := view.screen["pane"]["pieces"]:
        for piece in pieces:
            files[piece["request"]] += base64.b64decode(piece["base64"])
            view.send("tookPiece", request=piece["request"], number=piece["number"])
    game = view.widget.game
    assert files == {"html": game.to_html().encode(), "png": game.position.to_png()}


def test_a_game_played_from_here_is_not_credited_to_the_earlier_players():
    view = played_from_here()
    assert view.widget.game.tags == {}
    view.send("goTo", path="127")
    assert (view.widget.game.moves, view.widget.game.tags["Coral"]) == ("1277", "Ann")
    assert "variation" not in view.notices


def test_stepping_through_a_retry_stays_on_it():
    view = won_retry()
    view.send("step", to="first")
    assert view.widget.game.moves == CORAL_WINS
    for to, moves in ("forward", "1"), ("forward", "12"), ("forward", "121"), ("last", CORAL_WINS):
        view.send("step", to=to)
        assert view.widget.moves == moves


def test_the_editor_hides_no_comment_from_python():
    view = Driver(t4.Analysis("4 {Kept} 4"))
    view.send("edit")
    assert view.widget.game == Game.parse("4 {Kept} 4")
