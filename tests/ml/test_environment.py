import io
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test
from PIL import Image

import tiltfour_widget as t4

from ..conftest import run_python


@pytest.mark.filterwarnings("ignore::UserWarning")  # about dict observations, which masks need
@pytest.mark.parametrize("variant", t4.Variant)
def test_pettingzoos_own_tests_pass(variant):
    api_test(t4.pettingzoo_env(variant), num_cycles=100)
    seed_test(lambda: t4.pettingzoo_env(variant))


def after(moves):
    env = t4.pettingzoo_env(render_mode="ansi")
    env.reset()
    for move in moves:
        env.step("1234567LR".index(move))
    return env


def test_the_planes_and_the_mask_are_the_observers_own():
    env = after("12L")
    gold, coral = env.observe("player_1"), env.observe("player_0")
    assert gold["observation"][5:, 6].tolist() == [[1, 0, 1, 0], [0, 1, 1, 0]]
    assert gold["observation"].sum((0, 1)).tolist() == [1, 1, 49, 0]
    assert coral["observation"].sum((0, 1)).tolist() == [1, 1, 0, 49]
    assert (gold["action_mask"].sum(), coral["action_mask"].sum()) == (9, 0)
    assert after("1111111L").last()[0]["action_mask"].tolist() == [1] * 9
    assert after("1111111").last()[0]["action_mask"].tolist() == [0] + [1] * 8
    assert env.render().endswith("Gold to move. Tilts held: gold")


@pytest.mark.parametrize(
    ("moves", "rewards"), [("1212121", [1, -1]), ("1133557L", [1, -1]), ("L", [-1, 0])]
)
def test_the_rewards_go_by_the_winner_and_not_by_the_mover(moves, rewards):
    env = after(moves)
    assert [env.rewards[agent] for agent in env.possible_agents] == rewards
    assert all(env.terminations.values())


@pytest.mark.parametrize("start", ["12121", t4.Position.from_moves("12121")])
def test_a_game_goes_on_from_a_start_position(start):
    env = t4.pettingzoo_env()
    env.reset(options={"position": start})
    assert env.agent_selection == "player_1"
    assert t4.Position.from_numpy(env.last()[0]) == t4.Position.from_moves("12121")
    env.step(1)
    env.step(0)
    assert (env.rewards, env.unwrapped.moves) == ({"player_0": 1, "player_1": -1}, "21")
    env.reset()
    assert (env.agent_selection, env.unwrapped.position) == ("player_0", t4.Position())


def test_moves_as_a_start_are_read_in_the_environments_variant():
    env = t4.pettingzoo_env("classic")
    env.reset(options={"position": "44"})
    assert env.unwrapped.position == t4.Position.from_moves("44", "classic")


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"position": "1212121"}, ValueError, r"is over \(Coral wins\)"),
        ({"position": t4.Position("classic")}, ValueError, "the game is classic"),
        ({"position": "11111111"}, ValueError, r"options\['position'\]: .*column 1 is full"),
        ({"position": 44}, TypeError, "in quotes"),
        ("44", TypeError, "options must be a dict"),
    ],
)
def test_a_bad_start_is_refused_and_the_game_stays(options, error, words):
    env = after("4")
    with pytest.raises(error, match=words):
        env.reset(options=options)
    assert env.unwrapped.moves == "4"


def test_a_misspelt_option_is_warned_of():
    with pytest.warns(UserWarning, match="no option 'postion', only 'position'"):
        t4.pettingzoo_env().reset(options={"postion": "44"})


@pytest.mark.parametrize(("variant", "moves"), [("tilt", "4LR3434343"), ("classic", "1212121")])
def test_frames_are_the_positions_pictures_and_have_one_size(variant, moves):
    env = t4.pettingzoo_env(variant, render_mode="rgb_array")
    env.reset()
    frames = [env.render()]
    for move in moves:
        env.step("1234567LR".index(move))
        frames.append(env.render())
    png = np.array(Image.open(io.BytesIO(env.unwrapped.position.to_png())))
    assert env.unwrapped.position.outcome
    assert {(each.shape, each.dtype.name) for each in frames} == {((len(png), 300, 3), "uint8")}
    opaque = png[..., 3] == 255
    assert np.abs(frames[-1][opaque] - png[opaque, :3].astype(int)).max() <= 2
    assert frames[-1][0, 0].tolist() == [255] * 3


def test_pettingzoos_own_test_of_rendering_passes():
    render_test(t4.pettingzoo_env)


def test_frames_without_pillow_say_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(ImportError, match="extra `pictures`"):
        t4.pettingzoo_env(render_mode="rgb_array")


def test_without_pettingzoo_the_error_says_what_to_install():
    code = """
        import sys; sys.modules["pettingzoo"] = None
        from tiltfour_widget import *
        try:
            pettingzoo_env()
        except ImportError as error:
            print(error)
    """
    assert "'rl' extra" in run_python(code)
