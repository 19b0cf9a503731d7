"""Solves that are cut short."""

import _thread
import threading

import pytest

import tiltfour_widget as t4
from tiltfour_widget import Position
from tiltfour_widget.engine import progress_bar
from tiltfour_widget.engine.solver import Solver
from tiltfour_widget.engine.solving import solve_with
from tiltfour_widget.engine.table import Table, shared_table
from tiltfour_widget.engine.team import OutOfTimeError, Team
from tiltfour_widget.support.stop import Stop, StoppedError
from tiltfour_widget.workshop.position_files import read_cases

from .. import oracle

ENDLESS = Position.from_moves("1LR")  # one disc and no tilts: far more than these tests wait for


def searching():
    return [thread for thread in threading.enumerate() if thread.name == "tiltfour-search"]


@pytest.mark.parametrize("seconds", [0, 0.2])
def test_running_out_of_time_gives_an_estimate(seconds):
    found = t4.solve(ENDLESS, seconds=seconds)
    assert (found.result, found.plies, found.wins_within, found.loses_within) == (None,) * 4
    assert found.best_move in ENDLESS.legal_moves
    assert found.line == (found.best_move,)
    assert -1 < found.estimate < 1
    assert found.depth >= 1
    assert not searching()


def test_every_move_gets_a_value_or_an_estimate():
    position = Position.from_moves("1R")  # Coral's tilt would leave one disc and no tilts
    found = t4.evaluate_moves(position, seconds=0.2)
    assert list(found) == list(position.legal_moves)
    assert (found["L"].result, found["L"].best_move) == (None, "L")


class Impatient(Team):
    """Runs out of time once, after so many questions."""

    questions = 0

    def ask(self, *arguments):
        self.questions -= 1
        if self.questions == -1:
            raise OutOfTimeError
        return super().ask(*arguments)

    deadline = property(lambda self: float("inf"), lambda self, value: None)


def test_what_is_claimed_halfway_is_true_and_the_move_keeps_it():
    table, proved_wins = Table(16), 0
    for index, case in enumerate(read_cases(oracle.FOLDER / "tilt-late.txt")):
        team = Impatient(Stop(), 1, table)
        team.questions = 2 + index % 9
        found = solve_with(Solver(team), case.position, 0)
        if found.result:
            continue
        after_move = t4.evaluate_moves(case.position)[found.best_move]
        for truth in t4.solve(case.position), after_move:
            assert truth.no_loss_within >= found.no_loss_within // 2 * 2
            assert (truth.wins_within or 99) <= (found.wins_within or 99)
            assert (truth.loses_within or 99) <= (found.loses_within or 99)
            assert truth.no_win_within >= found.no_win_within
        proved_wins += bool(found.wins_within)
    assert proved_wins > 5


@pytest.mark.parametrize("threads", [1, 3])
def test_a_stop_ends_every_thread(threads):
    team = Team(Stop(), threads)
    team.on_wait = team.stop.set
    with pytest.raises(StoppedError):
        solve_with(Solver(team), ENDLESS, None)
    assert not searching()


@pytest.mark.parametrize("function", ["solve", "evaluate_moves"])
def test_an_interrupt_ends_every_thread(function):
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        getattr(t4, function)(ENDLESS)
    assert not searching()
    assert t4.solve(Position.from_moves("4453L")).plies == 19


@pytest.mark.parametrize("method", ["start", "join"])
def test_an_interrupt_while_threads_start_or_end_leaves_none(monkeypatch, method):
    team, real = Team(Stop(), 4), getattr(threading.Thread, method)
    shared_table().wait_until_ready()

    def interrupted(thread):
        monkeypatch.undo()
        if method == "start":
            real(thread)
        raise KeyboardInterrupt

    monkeypatch.setattr(threading.Thread, method, interrupted)
    with pytest.raises(KeyboardInterrupt):
        solve_with(Solver(team), ENDLESS, 5)
    assert not searching()


@pytest.mark.parametrize("progress", [True, False])
def test_a_long_solve_shows_progress(monkeypatch, capsys, progress):
    monkeypatch.setattr(progress_bar, "_QUIET_SECONDS", 0)
    t4.solve(ENDLESS, seconds=1.5, progress=progress)
    assert ("No win within" in capsys.readouterr().err) == progress
