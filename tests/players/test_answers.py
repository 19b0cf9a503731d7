"""What a bot may return, and the adapters for programs that count from 0."""

import math

import numpy as np
import pytest

import tiltfour_widget as t4
from tiltfour_widget.players.bots.answer import ask

from ..helpers.bots import first

FULL_FIRST_COLUMN = t4.Position.from_moves("1111111")


class Mute:
    def __repr__(self):
        raise RuntimeError("no words")


class MuteError(Exception):
    @property
    def __notes__(self):
        raise RuntimeError("no notes")


class Endless:
    def __index__(self):
        while True:
            pass


def raises_mutely(position):
    raise MuteError


@pytest.mark.parametrize(
    ("answer", "move", "weights"),
    [
        (np.int64(3), "3", None),
        (np.array(3), "3", None),
        ({"1": 9, 4: 2, "left": 3}, "L", {"4": 2, "L": 3}),
        ([5, 0, 1, 1, 0, 0, 0], "3", {"2": 0, "3": 1, "4": 1, "5": 0, "6": 0, "7": 0}),
        (np.array([[1, *[math.nan] * 7, 0.5]], np.float32), "R", {"R": 0.5}),
        ({2: -1, 3: -1, 4: -math.inf}, "2", {"2": 0.5, "3": 0.5, "4": 0}),
        ({2: 1, 3: math.inf}, "3", {"2": 0, "3": 1}),
    ],
)
def test_the_highest_legal_weight_is_played(answer, move, weights):
    choice = ask(lambda _: answer, FULL_FIRST_COLUMN)
    assert (choice.move, choice.weights) == (move, weights)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (lambda _: {}, "no legal move has a weight"),
        (lambda _: [1, 2], "7 or 9 weights, not 2"),
        (lambda p: p.legal_moves, "the weight of column 1 must be a number, not Move"),
        (lambda _: {9: 1}, "9 is not a move"),
        (lambda _: 0, "see t4.from_policy"),
        (lambda _: Mute(), "It raised RuntimeError: no words"),
        (lambda _: {Mute(): 1}, "It raised RuntimeError: no words"),
        (lambda _: Endless(), "took more than 0.3 s"),
        (raises_mutely, "MuteError"),
        (t4.from_policy(lambda _: (3, None)), "a pair: return only its action"),
        (t4.from_policy(lambda _: 9), "9 is not an action from 0 to 8"),
        (t4.from_kaggle(lambda obs, config: 7), "7 is not an action from 0 to 6"),
        (t4.from_kaggle(lambda obs, config: obs.grid), "there is no 'grid', only board, mark"),
    ],
)
def test_a_bad_answer_forfeits_and_says_why(bot, cause):
    seconds = 0.3 if "took" in cause else None
    (fault,) = t4.match(bot, first, 1, seed=0, seconds=seconds, progress=False).faults
    assert cause in fault.reason


@pytest.mark.parametrize("other", [0, "0", -3, 12, 2.5, np.float32(4)])
def test_scores_are_not_graded_as_columns(other):
    def evaluate(position):
        return 1 if position == t4.Position.from_moves("121212") else other

    with pytest.raises(ValueError, match=r"evaluate gets no grade.*not a score"):
        t4.grade(evaluate, ["121212", "232323"], progress=False)


def test_a_full_column_is_only_a_fault_in_a_grade():
    report = t4.grade(lambda _: 1, ["121212", "11111112323"], progress=False)
    assert (report.rate, "The first: It made an illegal move" in repr(report)) == (0.5, True)


def test_a_kaggle_agent_sees_kaggles_board():
    seen = []

    def agent(obs, config):
        seen.append(
            (obs.board, obs["mark"], obs.step, config.rows, config["columns"], config.inarow)
        )
        return np.int64(0)

    bot = t4.from_kaggle(agent)
    assert (bot(t4.Position.from_moves("117", "classic")), bot.__name__) == ("1", "agent")
    assert seen == [([0] * 28 + [2] + [0] * 6 + [1, 0, 0, 0, 0, 0, 1], 2, 3, 6, 7, 4)]
    assert t4.from_kaggle(lambda obs: len(obs.board) // 7 - 1)(t4.Position()) == "7"


@pytest.mark.parametrize(
    ("policy", "move"),
    [
        (lambda seen: seen["action_mask"].argmax(), "2"),
        (lambda _: np.array([8]), "R"),
        (lambda _: -np.arange(9.0), "2"),
        (lambda _: {0: 0.5, 3: 0.3, 7: 0.2}, "4"),
    ],
)
def test_a_policy_counts_from_0(policy, move):
    assert ask(t4.from_policy(policy), FULL_FIRST_COLUMN).move == move


@pytest.mark.parametrize("adapter", [t4.from_kaggle, t4.from_policy])
def test_an_adapter_takes_only_a_function(adapter):
    with pytest.raises(TypeError, match="must be a function, not str"):
        adapter("negamax")
