"""A game that was forfeited or resigned says so at its end, wherever it is shown."""

from dataclasses import replace

import pytest

import tiltfour_widget as t4
from tiltfour_widget.render.pictures.stage import Stage

from ..helpers.driver import Driver
from ..helpers.sample_library import fill, record
from ..modes.analysis.test_exports import made


def ends(game):
    script = t4.Replay(game).snapshot["script"]
    frames = {frame["path"]: (frame["status"], frame["winner"]) for frame in script["frames"]}
    return script["result"], frames


@pytest.fixture
def forfeited():
    return t4.match("random", lambda _: 9, 1, openings=["443"], progress=False).games[0]


def test_a_forfeit_ends_the_replay_and_every_still_picture(forfeited):
    result, frames = ends(t4.Game.parse(str(forfeited)))
    assert (result, "coral") == frames["443"] == ("Coral wins: Gold forfeited.", "coral")
    assert t4.Replay(forfeited).snapshot["script"]["frames"][-1]["board"]["turn"] is None
    assert frames["4"] == ("Gold to move.", None)
    still = t4.Replay(forfeited)._still_picture()["text/html"]
    for html in still, forfeited.to_html(), t4.gallery([forfeited])._repr_html_():
        assert ("Gold forfeited" in html, "Gold to move" in html) == (True, False)


def test_moves_that_an_analysis_adds_do_not_move_the_forfeit(forfeited):
    forfeited.root.play(4).play(4).play(3).play(2).play(5)
    result, frames = ends(forfeited)
    assert (result, frames["44325"][0]) == ("", "Gold to move.")
    assert frames["443"][0] == "Coral wins: Gold forfeited."


@pytest.mark.parametrize(
    ("tags", "result"),
    [
        ({"Resigned": "coral"}, "Gold wins: Coral resigned."),
        ({"Termination": "Gold resigns"}, "Coral wins: Gold resigned."),
        ({"Termination": "ann resigned", "Coral": "Ann"}, "Gold wins: Coral resigned."),
        ({"Termination": "resigns"}, "A player resigned."),
        ({"Termination": "adjourned"}, ""),
        ({"Resigned": "coral", "Played": "77"}, ""),
    ],
)
def test_a_resignation_ends_the_replay(tags, result):
    assert ends(t4.Game("443", tags=tags))[0] == result


@pytest.fixture
def captions(monkeypatch):
    """Those that a GIF is given."""
    written, write = [], Stage.write
    monkeypatch.setattr(Stage, "write", lambda it, text: written.append(text) or write(it, text))
    return written


def test_a_forfeit_ends_its_gif(forfeited, captions, tmp_path):
    forfeited.to_gif(tmp_path / "game.gif", size=60)
    assert captions[-1] == "Gold forfeited"


def test_a_stored_resignation_is_shared(home, captions):
    (resigned,) = fill(home, [replace(record("443", kind="online"), ending="coral")])
    view = Driver(t4.TiltFour())
    view.send("setTab", tab="games")
    view.send("reviewGame", game=resigned.id)
    view.send("setPane", pane="share")
    for game in view.widget.game, t4.my_games()[0].game:
        assert ends(game)[0] == "Coral wins: Gold resigned."
    made(view, "gif")
    assert captions[-1] == "Gold resigned"


def test_a_shared_variation_does_not_end_in_the_main_lines_resignation():
    view = Driver(t4.Analysis('[Resigned "gold"] 4 4 3 (5)'))
    view.send("goTo", path="445")
    result, frames = ends(view.widget.game)
    assert (result, frames["443"][0]) == ("", "Coral wins: Gold resigned.")


def test_four_in_a_row_counts_before_any_tag():
    assert ends(t4.Game("1212121", tags={"Forfeit": "x"}))[0] == "Coral wins: four up column 1."
