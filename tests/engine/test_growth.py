"""The table that grows with need, and is given back."""

import threading
import weakref

import pytest

import tiltfour_widget as t4
from tiltfour_widget import Position
from tiltfour_widget.engine.engine import default_engine
from tiltfour_widget.engine.kernels.workspace import MOVED_BUCKETS
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.engine.search import table as sharing
from tiltfour_widget.workshop.position_files import read_cases

from .. import oracle
from ..browser.pyodide.engine_work import crowded, growing_engine, solved
from ..helpers.driver import eventually

GAMES = [oracle.careful_game(seed, "classic", 14) for seed in range(8)]


def test_growing_keeps_every_proof_where_a_search_finds_it():
    def solved_again(megabytes):
        engine, table = growing_engine(megabytes)
        first = solved("classic", GAMES, engine)
        if megabytes > table.megabytes:
            table._start_growing(megabytes)
        again = solved("classic", GAMES, engine)
        assert table.megabytes == megabytes
        assert again[-1][3] - first[-1][3] < first[-1][3] / 10
        return again

    assert solved_again(4) == solved_again(7) == solved_again(16)


def test_another_search_finishes_the_growth_that_a_cancelled_one_began():
    engine, table = growing_engine(8)
    expected = solved("classic", GAMES, engine)
    table._start_growing(8)
    steps = engine.solve(Position("classic"), Limits(book=False))
    while not table.memory.words[8 + MOVED_BUCKETS]:
        next(steps)
    steps.close()
    assert table.is_growing
    assert [each[:3] for each in solved("classic", GAMES, engine)] == [e[:3] for e in expected]
    assert (table.megabytes, table.is_growing) == (8, False)


def test_only_a_crowded_table_grows():
    engine, table = growing_engine(8)
    solved("tilt", ["55L247"], engine)
    assert (table.megabytes, crowded(8)[0]) == (4, 8)


@pytest.fixture
def small_start(monkeypatch):
    monkeypatch.setattr(sharing, "FIRST_MEGABYTES", 4)
    t4.set_table_size(64)
    yield
    t4.set_table_size()


def grow_by_searching(threads):
    table = sharing.shared_table()
    steps = default_engine().wins_within(
        Position("classic"), 41, Limits(threads=threads, book=False)
    )
    while table.megabytes == 4:
        next(steps)
    steps.close()
    table.wait_until_ready()


@pytest.mark.usefixtures("small_start")
@pytest.mark.parametrize("threads", [1, 3])
def test_the_old_memory_goes_once_threads_have_made_the_table_grow(threads):
    old = weakref.ref(sharing.shared_table().memory)
    grow_by_searching(threads)
    assert sharing.shared_table().megabytes in (16, 64)
    eventually(lambda: old() is None)


@pytest.mark.usefixtures("small_start")
@pytest.mark.parametrize("threads", [1, 3])
def test_values_are_right_while_the_table_grows_under_the_search(threads, monkeypatch):
    monkeypatch.setattr(sharing.TranspositionTable, "_is_crowded", lambda _: True)
    cases, sizes = read_cases(oracle.FOLDER / "tilt-opening.txt", 6), set()
    for case in cases:
        t4.set_table_size(64)
        assert t4.solve(case.position, threads=threads, book=False).plies == case.plies
        sharing.shared_table().wait_until_ready()
        sizes.add(sharing.shared_table().megabytes)
    assert max(sizes) > 4


@pytest.mark.usefixtures("small_start")
def test_a_grown_table_is_given_back_once_it_is_idle(monkeypatch):
    now, wake = [0.0], threading.Event()
    monkeypatch.setattr(sharing, "IDLE_SECONDS", 0.05)
    monkeypatch.setattr(
        sharing, "time", type("Clock", (), {"monotonic": lambda: wake.set() or now[0]})
    )
    grow_by_searching(2)
    memory = weakref.ref(sharing.shared_table().memory)
    for _ in range(3):  # each use starts the wait anew
        now[0] += 0.04
        t4.solve(Position.from_moves("4453L"), book=False)
        wake.clear()
        assert wake.wait(60)
    assert sharing.shared_table().megabytes > 4
    now[0] += 0.06
    eventually(lambda: memory() is None)
    assert sharing.shared_table().megabytes == 4
    assert t4.solve(Position.from_moves("4453L"), book=False).plies == 19
