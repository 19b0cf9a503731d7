import pytest

import tiltfour_widget as t4
from tiltfour_widget import Position
from tiltfour_widget.engine.engine import default_engine
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.players import character
from tiltfour_widget.support.steps import finish
from tiltfour_widget.workshop.position_files import read_cases

from .. import oracle
from ..benchmarks.ladder import play_game, player


@pytest.fixture
def unhurried(monkeypatch):
    """So that a busy machine changes no move."""
    monkeypatch.setattr(character, "_SOLVING", Limits())
    monkeypatch.setattr(character, "_VARYING", Limits(nodes=100_000))


@pytest.mark.parametrize("defender", ["random", "fox", "perfect"])
@pytest.mark.usefixtures("unhurried")
def test_as_coral_it_wins_within_29_plies(defender):
    moves, end = play_game(t4.opponent("perfect", 0), player(defender, 0))
    assert end.outcome.winner == "coral"
    assert len(moves) == 29 if defender == "perfect" else len(moves) <= 29


@pytest.mark.usefixtures("unhurried")
def test_it_plays_every_best_move_and_no_other():
    varied = set()
    for case in read_cases(oracle.FOLDER / "tilt-late.txt", 24):
        values = t4.evaluate_moves(case.position)
        best = {move for move, each in values.items() if each.plies == case.plies}
        played = {t4.opponent("perfect", seed)(case.position) for seed in range(50)}
        assert played == best, case.moves
        if len(best) > 1:
            varied.add(values[best.pop()].result)
    assert varied >= {"win", "loss"}


def test_it_says_when_it_had_to_guess(monkeypatch, unsolved):
    monkeypatch.setattr(character, "_SOLVING", Limits(seconds=0.1))
    choose, engine = t4.opponent("perfect").choose, default_engine()
    assert "best estimate" in finish(choose(Position.from_moves(unsolved), engine)).remark
    assert finish(choose(Position(), engine)) == ("4", "", None)
