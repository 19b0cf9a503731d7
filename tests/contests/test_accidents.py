"""One bot's accident costs nobody else a game, and no finished game is lost."""

import multiprocessing
import os
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from itertools import count

import numpy as np
import pytest

import tiltfour_widget as t4
from tiltfour_widget.players.player import Player

from ..conftest import run_python
from ..players.test_bots import anything, bot_threads, first, spins


def bot_thread_seconds():
    threads = [each for each in threading.enumerate() if each.name == "tiltfour-bot-asleep"]
    return sum(time.clock_gettime(time.pthread_getcpuclockid(each.ident)) for each in threads)


@pytest.mark.skipif(not hasattr(time, "pthread_getcpuclockid"), reason="threads have no clocks")
def test_a_bot_that_swallows_interrupts_is_named_put_to_sleep_and_not_called_again():
    calls = []

    def greedy(position):
        calls.append(position)
        while True:
            try:
                while True:
                    try:  # noqa: SIM105
                        spins(position)
                    except:  # noqa: E722
                        pass
            except:  # noqa: E722
                pass

    result = t4.match(greedy, first, 4, seconds=0.1, progress=False)
    assert (len(calls), result.losses) == (1, 4)
    assert [row[:2] for row in result.flags] == [("greedy", "unstoppable")]
    assert "greedy: It could not be stopped" in repr(result)
    assert "in greedy" in result.tracebacks[0]
    assert not bot_threads()
    time.sleep(0.05)  # for the last interrupt
    before = bot_thread_seconds()
    later = t4.tournament([greedy, first, anything], 2, seconds=None, progress=False)
    assert {row.player for row in later.faults} == {"greedy"}
    assert (len(calls), bot_thread_seconds()) == (1, before)
    assert before > 0


def test_a_bot_that_is_only_late_in_c_code_plays_its_next_game():
    naps = [0.4]

    def dozes(position):
        time.sleep(naps.pop() if naps else 0)
        return first(position)

    result = t4.match(dozes, "robo", 2, seconds=0.2, progress=False)
    assert ([row.game for row in result.faults], result.flags) == ([0], [])


@pytest.mark.slow
def test_the_time_that_a_runaway_takes_in_c_code_is_given_back():
    """The honest bot is held up for as long as the runaway needs to take 1.3 s of a core."""
    code = """
        import hashlib, os, threading, time, tiltfour_widget as t4
        from unittest.mock import Mock
        from tiltfour_widget.players import bot_thread

        def stuck(position):
            global clock
            clock = time.pthread_getcpuclockid(threading.get_ident())
            hashlib.pbkdf2_hmac("sha256", b"", b"", 2**31 - 1)

        def honest(position):
            end = time.clock_gettime(clock) + 1.3
            while time.clock_gettime(clock) < end:
                time.sleep(0.01)
            return 1

        print(t4.match(stuck, honest, 1, seconds=0.1, progress=False).flags[0].flag)
        # The limit is kept by the runaway's clock, so that a busy machine changes nothing.
        bot_thread.time = Mock(wraps=time, monotonic=lambda: time.clock_gettime(clock))
        result = t4.match(honest, stuck, 1, openings=["121212"], seconds=1.2, progress=False)
        print(result.wins, flush=True)
        os._exit(0)
    """
    assert run_python(code).split() == ["unstoppable", "1"]


class Interrupts(Player):
    """It plays at random, until all of its kind have made the `moves`."""

    def __init__(self, moves):
        super().__init__("interrupts", "Interrupts")
        self.moves = moves

    def choose(self, position, engine):
        if next(self.moves, None) is None:
            raise KeyboardInterrupt
        return t4.opponent("random", 1).choose(position, engine)


@pytest.mark.parametrize("pool", [nullcontext, lambda: ThreadPoolExecutor(1)])
def test_an_interrupt_keeps_the_finished_games(pool):
    whole = t4.tournament([Interrupts(count())] * 3, 4, seed=1, progress=False)
    moves = sum(row.plies - 4 for row in whole.records[8:10])
    players = [Interrupts(iter(range(moves + 1)))] * 3
    with pool() as executor, pytest.warns(RuntimeWarning, match="only 2 of 12 games"):
        part = t4.tournament(players, 4, seed=1, executor=executor, progress=False)
    assert ([row[1:] for row in part.records], part.unplayed) == (
        [row[1:] for row in whole.records[8:10]],
        10,
    )
    assert part.standings[-1][1:] == (0, 0, 0, 0, *[None] * 6)
    assert [each.unplayed for each in part.matches.values()] == [2, 2]
    assert "Interrupted" in repr(part)


@pytest.mark.parametrize("players", [7, 8])
@pytest.mark.parametrize("moves", [150, 400, 900, 1500])
def test_an_interrupt_finds_every_player_about_as_far_along(players, moves):
    with pytest.warns(RuntimeWarning, match="Interrupted"):
        part = t4.tournament([Interrupts(iter(range(moves)))] * players, seed=1, progress=False)
    games = [row.wins + row.draws + row.losses for row in part.standings]
    assert max(games) - min(games) <= (4 if players % 2 else 2)  # an odd one sits a round out


def a_process():
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


def dies_at(fatal):
    def fragile(position):
        if position == fatal:
            os._exit(7)
        return anything(position)

    fragile.__name__ = "anything"
    return fragile


@pytest.mark.slow
def test_a_dying_worker_forfeits_only_the_game_at_fault():
    whole = t4.match(anything, "random", 8, seed=1, progress=False)
    fragile = dies_at(t4.Position.from_moves(whole.records[4].opening))
    with a_process() as pool, pytest.warns(RuntimeWarning, match="A worker"):
        result = t4.match(fragile, "random", 8, seed=1, executor=pool, progress=False)
    assert [(row.game, row.reason) for row in result.faults] == [(4, "Its process ended: EXIT(7).")]
    assert [row for row in result.records if row.game != 4] == [
        row for row in whole.records if row.game != 4
    ]
    assert "A worker of the executor died, so 4 games" in repr(result)


@pytest.mark.slow
def test_a_dying_worker_costs_a_grade_only_the_position_at_fault():
    whole = t4.grade(anything, 4, seed=1, progress=False).records
    fragile = dies_at(t4.Position.parse(whole[1].position))
    with a_process() as pool, pytest.warns(RuntimeWarning, match="A worker"):
        rows = t4.grade(fragile, 4, seed=1, executor=pool, progress=False).records
    assert rows.pop(1).fault == "Its process ended: EXIT(7)."
    assert rows == [whole[0], *whole[2:]]


class LosesItsWorker(ProcessPoolExecutor):
    """At its second task, as if for want of memory."""

    def __init__(self):
        super().__init__(1, multiprocessing.get_context("spawn"))
        self.futures = []

    def submit(self, task):
        self.futures.append(super().submit(partial(os._exit, 9) if self.futures else task))
        return self.futures[-1]


@pytest.mark.slow
def test_a_dying_worker_costs_no_value_and_no_label():
    texts = ["4453L7", "44556", "121212"]
    with LosesItsWorker() as pool, pytest.warns(RuntimeWarning, match="A worker"):
        values = t4.solve_many(texts, executor=pool, progress=False)
    assert values == t4.solve_many(texts, progress=False)
    assert values[0] is pool.futures[0].result()
    with LosesItsWorker() as pool, pytest.warns(RuntimeWarning, match="A worker"):
        labels = t4.dataset(41, 0, executor=pool, progress=False)
    np.testing.assert_equal(labels, t4.dataset(41, 0, progress=False))
