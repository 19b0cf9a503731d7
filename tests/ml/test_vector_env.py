import copy
import pickle
import random
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers import vector as wrappers

import tiltfour_widget as t4

from .. import oracle
from ..conftest import run_python

MOVES = [*t4.Move]
WIN_IN_SEVEN = """
    env = t4.VectorEnv(2)
    env.reset(seed=1)
    print(sum(env.step([action, 3])[1][0] for action in [0, 1, 0, 1, 0, 1, 0]))
"""


def listed(observation):
    return {name: array.tolist() for name, array in observation.items()}


def some_move(position, dice):
    """Games go on for long and keep their tilts, so that they reach the rare endings."""
    if dice.random() < 0.01 or position.outcome:
        return dice.choice(MOVES)
    endings = {move: position.play(move).outcome for move in position.legal_moves}
    rare = [move for move, end in endings.items() if end and end.reason != "four"]
    if rare and dice.random() < 0.1:
        return dice.choice(rare)
    quiet = [m for m, end in endings.items() if not end and (not m.is_tilt or dice.random() < 0.1)]
    return dice.choice(quiet or position.legal_moves)


@pytest.mark.parametrize("variant", oracle.VARIANTS)
def test_it_agrees_with_position_move_by_move(variant):
    dice, endings, empty = random.Random(0), Counter(), t4.Position(variant)
    env, positions, over = t4.VectorEnv(48, variant), [empty] * 48, [False] * 48
    env.reset()
    for _ in range(200):
        moves = [some_move(position, dice) for position in positions]
        seen, rewards, terminated, truncated, info = env.step([*map(MOVES.index, moves)])
        for index, (before, move) in enumerate(zip(positions, moves, strict=True)):
            illegal = not over[index] and move not in before.legal_moves
            after = empty if over[index] else before if illegal else before.play(move)
            winner = before.turn.other if illegal else after.outcome and after.outcome.winner
            assert rewards[index] == {before.turn: 1, before.turn.other: -1, None: 0}[winner]
            assert info["illegal"][index] == illegal
            positions[index], over[index] = after, illegal or bool(after.outcome)
            if over[index]:
                endings["illegal" if illegal else after.outcome.reason, move.is_tilt] += 1
        expected = t4.observe(positions)
        expected["action_mask"][over] = 0
        assert all(np.array_equal(seen[name], expected[name]) for name in expected)
        assert (terminated.tolist(), truncated.any()) == (over, False)
        assert info["player"].tolist() == [each.turn == "gold" for each in positions]
        assert [(each, each.turn, each.outcome) for each in env.positions] == [
            (each, each.turn, each.outcome) for each in positions
        ]
    by_drops = {("four", False), ("full_board", False), ("illegal", False), ("illegal", True)}
    by_tilts = {("four", True), ("both_four", True), ("opponent_four", True)}
    assert endings.keys() == by_drops | (by_tilts if variant == "tilt" else set())


def test_each_game_comes_back_to_its_own_start():
    starts = [t4.Position.from_moves(moves) for moves in ("121212", "1133557", "", "1111111")]
    env = t4.VectorEnv(4)
    seen, info = env.reset(options={"position": ["121212", *starts[1:]]})
    assert (listed(seen), info["player"].tolist()) == (listed(t4.observe(starts)), [0, 1, 0, 1])
    for _ in range(2):
        _, rewards, terminated, _, info = env.step([0, 7, 8, 0])
        assert (rewards.tolist(), terminated.all()) == ([1, -1, -1, -1], True)
        assert info["illegal"].tolist() == [False, False, True, True]
        _, rewards, terminated, _, info = env.step([0, 7, 8, 0])
        assert not np.any([rewards, terminated, info["illegal"]])
        assert env.positions == starts
    env.reset()
    assert env.positions == [t4.Position()] * 4


def test_a_reset_mask_leaves_the_other_games_alone():
    env = t4.VectorEnv(3, "classic")
    env.reset(options={"position": "4"})
    env.step([0, 1, 2])
    env.reset(options={"reset_mask": np.array([False, True, False]), "position": "77"})
    assert env.positions == [t4.Position.from_moves(each, "classic") for each in ("41", "77", "43")]


def test_arrays_that_were_returned_are_neither_written_nor_read_again():
    def arrays(returned):
        groups = (each.values() if isinstance(each, dict) else [each] for each in returned)
        return [array for group in groups for array in group]

    env, twin = t4.VectorEnv(2), t4.VectorEnv(2)
    kept, copies = [], []
    for actions in None, [0, 7], [1, 1], [7, 8]:
        ours, twins = (arrays(e.step(actions) if actions else e.reset()) for e in (env, twin))
        kept += ours
        copies += [each.copy() for each in twins]
        for each in twins:
            each[:] = 1
    assert [each.tolist() for each in kept] == [each.tolist() for each in copies]


@pytest.mark.parametrize("variant", oracle.VARIANTS)
def test_it_follows_gymnasiums_conventions(variant):
    env = t4.VectorEnv(5, variant)
    assert isinstance(env, gymnasium.vector.VectorEnv)
    assert env.metadata["autoreset_mode"] is gymnasium.vector.AutoresetMode.NEXT_STEP
    assert env.single_observation_space == t4.pettingzoo_env(variant).observation_space("player_0")
    assert env.single_action_space == gymnasium.spaces.Discrete(9)
    assert env.reset(seed=3)[0] in env.observation_space
    assert (env.np_random_seed, env.num_envs, env.unwrapped) == (3, 5, env)
    seen, *arrays, _ = env.step(env.action_space.sample())
    assert seen in env.observation_space
    assert [(each.dtype, each.shape) for each in arrays] == [(float, (5,)), *[(bool, (5,))] * 2]
    env.close()
    assert env.closed


def test_gymnasiums_wrappers_work():
    env = wrappers.FlattenObservation(wrappers.FilterObservation(t4.VectorEnv(2), ["observation"]))
    env = wrappers.NormalizeReward(wrappers.RecordEpisodeStatistics(env))
    env = wrappers.DictInfoToList(wrappers.NormalizeObservation(env))
    env.reset(seed=0)
    for _ in range(2):
        for turn in range(7):
            seen, *_, infos = env.step(np.array([turn % 2, turn]))
        assert (infos[0]["episode"]["r"], infos[0]["episode"]["l"]) == (1, 7)
        assert (seen.shape, infos[0]["player"], infos[0]["illegal"]) == ((2, 196), 1, False)
        env.step(np.array([0, 6]))
    env.close()


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_by_itself(clone):
    env = t4.VectorEnv(2)
    env.reset(options={"position": "121212"})
    env.step([0, 3])
    other = clone(env)
    other.step([0, 7])
    assert other.positions == [*map(t4.Position.from_moves, ["121212", "1212124L"])]
    assert env.positions == [*map(t4.Position.from_moves, ["1212121", "1212124"])]


def test_actions_may_be_of_any_integer_type_and_layout():
    env = t4.VectorEnv(2)
    env.step(np.array([0, 9, 1, 9], np.uint8)[::2])
    env.step(np.broadcast_to(3, 2))
    env.step(np.array([7, 8], ">i4"))
    assert env.positions == [*map(t4.Position.from_moves, ["14L", "24R"])]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda env: env.step([0, 9]), ValueError, r"actions\[1\] is 9, but 0 to 6 drop"),
        (lambda env: env.step([0, -1]), ValueError, r"actions\[1\] is -1"),
        (lambda env: env.step(3), ValueError, r"shape \(2,\), one for each game, not \(\)"),
        (lambda env: env.step([[0], [1]]), ValueError, r"not \(2, 1\)"),
        (lambda env: env.step([0.0, 1.5]), TypeError, "whole numbers from 0 to 8"),
        (lambda env: env.step(["4", "L"]), TypeError, "whole numbers from 0 to 8"),
        (lambda env: env.reset(seed=0.5), TypeError, "seed must be a whole number"),
        (lambda env: env.reset(options={"start": "4"}), ValueError, "no option 'start'"),
        (lambda env: env.reset(options={"position": ["4"]}), ValueError, "a list of 2, not of 1"),
        (lambda env: env.reset(options={"position": ["", "1212121"]}), ValueError, r"\[1\].* over"),
        (lambda env: env.reset(options={"reset_mask": [0, 1]}), ValueError, "2 of True and False"),
        (lambda env: t4.VectorEnv(0), ValueError, "num_envs must be from 1 to"),
        (lambda env: t4.VectorEnv(2, "tilted"), ValueError, "variant must be one of"),
    ],
)
def test_bad_input_is_refused_and_changes_no_game(call, error, words):
    env = t4.VectorEnv(2)
    env.step([3, 3])
    with pytest.raises(error, match=words):
        call(env)
    assert env.positions == [t4.Position.from_moves("4")] * 2


def test_it_steps_without_gymnasium():
    code = f"""
    import sys; sys.modules["gymnasium"] = None
    import tiltfour_widget as t4
    {WIN_IN_SEVEN}
    env.close()
    try:
        env.action_space
    except ImportError as error:
        print(error)
    """
    reward, error = run_python(code).splitlines()
    assert (reward, "pip install gymnasium" in error) == ("1.0", True)
