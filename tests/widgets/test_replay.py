"""`t4.Replay`: its frames, and its place as Python and a browser change it."""

import json

import ipywidgets
import pytest
import traitlets

import tiltfour_widget as t4
from tiltfour_widget.rules.tree import walk

from ..conftest import run_python
from ..helpers import games
from ..helpers.games import ANNOTATED, MAIN_LINE
from ..oracle import reference


@pytest.fixture
def replay():
    return t4.Replay(ANNOTATED)


@pytest.fixture
def updates(replay, monkeypatch):
    """The states that the kernel sends, other than echoes."""
    sent = []

    def note(message, buffers=None):
        if message["method"] == "update":
            sent.append(message["state"])

    monkeypatch.setattr(replay, "_send", note)
    return sent


def frames_of(replay):
    return {frame["path"]: frame for frame in replay.snapshot["script"]["frames"]}


@pytest.mark.parametrize(
    "game", [t4.Game.parse(ANNOTATED), games.large(), t4.Game("1212121", variant="classic")]
)
def test_every_frame_follows_the_rules(game):
    frames = frames_of(t4.Replay(game))
    assert [(path, frame["comment"]) for path, frame in frames.items()] == [
        (node.moves, node.comment) for node in walk(game.root)
    ]
    for path, frame in frames.items():
        state, board = reference.replay(path, game.start.variant), frame["board"]
        assert "\n".join(board["rows"]) == reference.diagram(state)
        assert frame["winner"] == {"C": "coral", "G": "gold"}.get(state.result)
        assert bool(frame["seats"]["gold"]["holdsTilt"]) == ("G" in state.tilts)
        if path:
            assert board["last"]["from"] == frames[path[:-1]]["board"]["id"]


def test_it_starts_at_the_first_position_of_any_form_of_game():
    row = t4.match(lambda p: 1, lambda p: 2, games=2, variant="classic").games[0]
    position = t4.Position.from_moves("44L")
    for source, start, moves in [
        ("4453", t4.Position(), "4453"),
        (t4.Game("12", position), position, "12"),
        (position, position, ""),
        (row, t4.Position("classic"), row.moves),
    ]:
        replay = t4.Replay(source)
        assert (replay.moves, replay.ply, replay.value) == ("", 0, start)
        assert replay.game.moves == moves


def test_the_traits_move_together_along_the_current_line(replay):
    seen = []
    replay.observe(lambda _: seen.append((replay.moves, replay.position.ply)), "ply")
    replay.ply = 5
    replay.moves = "4456"
    replay.ply = 5
    assert seen == [("4453L", 5), ("4456", 4), ("44563", 5)]
    replay.position = t4.Position.from_moves("4451")
    assert (replay.moves, replay.ply, replay.value) == ("4451", 4, replay.position)
    assert t4.Replay(ANNOTATED, ply=2).moves == "44"


@pytest.mark.parametrize(
    ("name", "value", "error", "words"),
    [
        ("moves", "447", ValueError, "no line '447'"),
        ("moves", 44, TypeError, "in quotes"),
        ("ply", 15, ValueError, "from 0 to 14, not 15"),
        ("ply", -1, ValueError, "from 0 to 14"),
        ("ply", 1.5, TypeError, "whole number"),
        ("position", t4.Position.from_moves("7"), ValueError, "does not reach"),
        ("game", 3, TypeError, "expected moves"),
        ("size", 50, traitlets.TraitError, "120"),
    ],
)
def test_a_bad_value_raises_and_changes_nothing(replay, name, value, error, words):
    replay.ply = 3
    before = replay.get_state()
    with pytest.raises(error, match=words):
        setattr(replay, name, value)
    assert replay.get_state() == before


def test_the_game_is_a_copy_and_a_new_one_arrives_with_its_place(replay, updates):
    replay.game.root.play(7)
    assert replay.game == t4.Game.parse(ANNOTATED)
    replay.ply = 3
    replay.game = "12"
    assert [each.keys() - {"position"} for each in updates] == [
        {"moves", "ply"},
        {"moves", "ply", "snapshot"},
    ]
    assert (replay.moves, [*frames_of(replay)]) == ("", ["", "1", "12"])


@pytest.mark.parametrize(
    ("written", "moves"),
    [
        ({"moves": "4456", "ply": 4}, "4456"),
        ({"moves": "44"}, "44"),
        ({"ply": 3}, "445"),
        ({"ply": 99}, MAIN_LINE),
    ],
)
def test_a_place_from_the_browser_is_not_sent_back(replay, updates, written, moves):
    replay.set_state(written)
    assert (replay.moves, replay.ply) == (moves, len(moves))
    assert updates == [{"position": str(t4.Position.from_moves(moves))}]


def test_an_observer_may_send_the_browser_elsewhere(replay, updates):
    replay.observe(lambda _: setattr(replay, "ply", min(replay.ply, 2)), "ply")
    replay.set_state({"moves": "445", "ply": 3})
    assert (replay.moves, updates[-1]["moves"], updates[-1]["ply"]) == ("44", "44", 2)


def test_a_bad_place_from_the_browser_is_shown_as_a_problem(replay):
    replay.set_state({"moves": "7"})
    assert replay.moves == ""
    assert replay.snapshot["problem"] == "ValueError: the game has no line '7'"


def test_it_links_to_a_board_and_a_slider(replay):
    board, slider = t4.Board(), ipywidgets.IntSlider()
    traitlets.link((replay, "position"), (board, "position"))
    traitlets.link((replay, "ply"), (slider, "value"))
    slider.value = 5
    assert board.position == t4.Position.from_moves("4453L")
    replay.set_state({"moves": "44", "ply": 2})
    assert (slider.value, board.position.ply) == (2, 2)


def test_any_text_can_be_sent():
    replay = t4.Replay(games.hostile())
    json.dumps(replay.get_state(), ensure_ascii=False).encode()
    assert frames_of(replay)[""]["comment"] == games.HOSTILE_AS_SHOWN


def test_values_are_kept_up_for_a_new_game():
    replay = t4.Replay("", values=True)
    replay.game = t4.Position.from_moves("121212")
    assert frames_of(replay)[""]["value"] == "Best play: Coral wins in 1 move."


def test_it_needs_no_engine_and_stores_nothing(home):
    code = """
        import sys, tiltfour_widget as t4
        t4.Game("44L").to_html()
        print(any("tiltfour_widget.engine" in name for name in sys.modules))
        t4.Replay("44L").ply = 3
        print("llvmlite" in sys.modules)
    """
    assert run_python(code).split() == ["False", "False"]
    assert not home.exists()
