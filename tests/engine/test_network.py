"""The network that forecasts searches, and the order in which results are sought."""

import math
import random

import numpy as np
import pytest

import tiltfour_widget as t4
from tiltfour_widget import Position
from tiltfour_widget.engine.backends import DEFAULT_BACKEND
from tiltfour_widget.engine.engine import Engine, default_engine
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.engine.search import workers
from tiltfour_widget.engine.search.analysis import RootMoves
from tiltfour_widget.engine.search.bounds import LOSS, WIN
from tiltfour_widget.engine.search.exact import Search
from tiltfour_widget.support.steps import finish

from ..oracle import careful_game

EXACT = Limits(threads=1, book=False)


@pytest.fixture(scope="module")
def solved():
    games = [(careful_game(seed, "tilt", 22, tilt_odds=3), "tilt") for seed in range(60)]
    games += [(careful_game(seed, "classic", 16), "classic") for seed in range(60)]
    positions = [Position.from_moves(*game) for game in games]
    return [t4.solve(each, book=False) for each in positions if not each.tilts]


@pytest.fixture
def use_weights():
    memory = workers._network(DEFAULT_BACKEND)
    yield memory.write
    memory.write(workers.NETWORK_FILE.read_bytes())


def share_foreseen(solved):
    """Of the wins and the losses that take a while."""
    search, right = Search(default_engine()._pool, EXACT), []
    for found in solved:
        if found.plies > 8:
            loss, win = finish(search.forecast(found.position, 0))
            right.append((win > loss) == (found.result == "win"))
    assert len(right) > 40
    return sum(right) / len(right)


def test_it_foresees_most_results(solved):
    assert share_foreseen(solved) > 0.85


def test_no_answer_depends_on_its_weights(solved, use_weights):
    use_weights(random.Random(0).randbytes(workers.NETWORK_FILE.stat().st_size))
    engine = default_engine().separate(table_megabytes=4)
    assert [finish(engine.solve(each.position, EXACT)) for each in solved] == solved
    assert share_foreseen(solved) < 0.7


def test_the_likelier_result_is_asked_about_first(monkeypatch):
    asked, ask = [], Search.ask

    def noting(self, position, plies, *limits):
        asked.append(plies)
        return ask(self, position, plies, *limits)

    monkeypatch.setattr(Search, "ask", noting)
    engine = Engine().separate(table_megabytes=16)
    for moves, about in ("46LR66543", WIN), ("4474L345552R", LOSS):
        asked.clear()
        bounds = finish(engine.bounds(Position.from_moves(moves), EXACT, with_distance=False))
        assert {plies % 2 for plies in asked if plies > 30} == {about} == {bounds.distance % 2}


def test_results_get_their_turns_before_distances():
    moves, turns = RootMoves(Position.from_moves("44LR23")), []
    for known, nodes, with_distance in moves.turns():
        turns.append((nodes, with_distance))
        if len(turns) == 1:
            known.learn(41, 41)
        if len(turns) == 14:
            break
    assert turns == [(2_000, False)] * 7 + [(125, True)] + [(8_000, False)] * 6


@pytest.mark.slow
def test_a_short_training_is_read_by_the_kernels_and_learns(solved, use_weights):
    from tiltfour_widget.workshop.training import __main__ as training

    model = training.new_model()
    training.train(model, training.rates(1500), walks=256)
    assert len(model.to_bytes()) == workers.NETWORK_FILE.stat().st_size
    assert all(math.isfinite(np.sum(each)) for each in model.weights)
    use_weights(model.to_bytes())
    assert share_foreseen(solved) > 0.75
