import pytest
from pettingzoo.test import api_test, seed_test

import tiltfour_widget as t4

from ..conftest import run_python


@pytest.mark.filterwarnings("ignore::UserWarning")  # about dict observations, which masks need
@pytest.mark.parametrize("variant", t4.Variant)
def test_pettingzoos_own_tests_pass(variant):
    api_test(t4.pettingzoo_env(variant), num_cycles=1000)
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
