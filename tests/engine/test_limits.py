"""Solves that are cut short."""

import _thread
import itertools
import math
import threading
from functools import partial

import pytest

import tiltfour_widget as t4
from tiltfour_widget import Position
from tiltfour_widget.engine import evaluation, progress_bar
from tiltfour_widget.engine.engine import default_engine
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.engine.search.exact import LimitReachedError, Search
from tiltfour_widget.engine.search.table import shared_table
from tiltfour_widget.support.steps import finish
from tiltfour_widget.workshop.position_files import read_cases

from .. import oracle
from ..helpers.driver import eventually


@pytest.fixture
def endless(unsolved):
    return Position.from_moves(unsolved)


def searching():
    return [thread for thread in threading.enumerate() if thread.name == "tiltfour-search"]


@pytest.mark.parametrize("seconds", [0, 0.2])
def test_running_out_of_time_gives_an_estimate(seconds, endless):
    found = t4.solve(endless, seconds=seconds)
    assert (found.result, found.plies, found.wins_within, found.loses_within) == (None,) * 4
    assert found.best_move in endless.legal_moves
    assert found.line == (found.best_move,)
    assert -1 < found.estimate < 1
    assert found.depth >= 1
    assert not searching()


def test_a_line_that_runs_out_of_time_is_the_start_of_the_whole(monkeypatch):
    found = t4.solve(Position.from_moves("4453L"))
    monkeypatch.setattr(evaluation, "LINE_SECONDS", 0)
    start = found.line
    monkeypatch.undo()
    assert 0 < len(start) < len(found.line) == found.plies
    monkeypatch.setattr(evaluation, "LINE_SECONDS", 0)
    assert (len(found.line), found.line[: len(start)]) == (found.plies, start)


def test_nodes_and_depth_limit_a_solve_that_has_no_seconds(endless):
    found = finish(default_engine().solve(endless, Limits(nodes=5_000, depth=3)))
    assert (found.result, found.depth) == (None, 3)


def test_every_move_gets_a_value_or_an_estimate():
    position = Position.from_moves("1R")  # Coral's tilt would leave one disc and no tilts
    found = t4.evaluate_moves(position, seconds=0.2, book=False)
    assert list(found) == list(position.legal_moves)
    assert (found["L"].result, found["L"].best_move) == (None, "L")


def run_out_once(monkeypatch, questions):
    """Time runs out at that question, and at no other."""
    real, count = Search._run, itertools.count()

    def run(search, *question):
        if next(count) == questions:
            raise LimitReachedError
        with search.until(math.inf):
            return (yield from real(search, *question))

    monkeypatch.setattr(Search, "_run", run)


def test_what_is_claimed_halfway_is_true_and_the_move_keeps_it(monkeypatch):
    engine, proved_wins = default_engine().separate(table_megabytes=16), 0
    for index, case in enumerate(read_cases(oracle.FOLDER / "tilt-late.txt")):
        with monkeypatch.context() as patch:
            run_out_once(patch, 2 + index % 9)
            found = finish(engine.solve(case.position, Limits(seconds=0, threads=1, book=False)))
        if found.plies is not None:
            continue
        after_move = t4.evaluate_moves(case.position)[found.best_move]
        for truth in t4.solve(case.position), after_move:
            assert found.result in (None, truth.result)
            assert truth.no_loss_within >= found.no_loss_within // 2 * 2
            assert (truth.wins_within or 99) <= (found.wins_within or 99)
            assert (truth.loses_within or 99) <= (found.loses_within or 99)
            assert truth.no_win_within >= found.no_win_within
        proved_wins += found.result == "win"
    assert proved_wins > 5


@pytest.mark.parametrize("threads", [1, 3])
def test_closing_the_steps_ends_every_thread(threads, endless):
    steps = default_engine().solve(endless, Limits(threads=threads))
    while not searching():
        next(steps)
    steps.close()
    assert not searching()


@pytest.mark.parametrize("function", ["solve", "evaluate_moves"])
def test_an_interrupt_ends_every_thread(function, endless):
    threading.Thread(target=lambda: (eventually(searching), _thread.interrupt_main())).start()
    with pytest.raises(KeyboardInterrupt):
        getattr(t4, function)(endless)
    assert not searching()
    assert t4.solve(Position.from_moves("4453L")).plies == 19


@pytest.mark.parametrize("method", ["start", "join"])
def test_an_interrupt_while_threads_start_or_end_leaves_none(monkeypatch, method, endless):
    real = getattr(threading.Thread, method)
    shared_table().wait_until_ready()

    def interrupted(thread):
        monkeypatch.undo()
        if method == "start":
            real(thread)
        raise KeyboardInterrupt

    monkeypatch.setattr(threading.Thread, method, interrupted)
    with pytest.raises(KeyboardInterrupt):
        t4.solve(endless, threads=4, progress=False)
    assert not searching()


@pytest.mark.parametrize("progress", [True, False])
def test_a_long_solve_shows_progress(monkeypatch, capsys, progress):
    monkeypatch.setattr(progress_bar, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(progress_bar, "new_bar", partial(progress_bar.new_bar, mininterval=0))
    t4.solve("4453L", book=False, progress=progress)
    assert ("No win within" in capsys.readouterr().err) == progress
