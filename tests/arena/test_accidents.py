"""One bot's accident costs nobody else a game, and no finished game is lost."""

import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext

import pytest

import tiltfour_widget as t4

from ..conftest import run_python
from ..driver import eventually
from .test_bots import bot_threads, first, spins
from .test_contests import anything


def bot_thread_seconds():
    threads = [each for each in threading.enumerate() if each.name == "tiltfour-bot-asleep"]
    return sum(time.clock_gettime(time.pthread_getcpuclockid(each.ident)) for each in threads)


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
        result = t4.match(honest, stuck, 1, openings=["121212"], seconds=1.2, progress=False)
        print(result.wins, flush=True)
        os._exit(0)
    """
    assert run_python(code).split() == ["unstoppable", "1"]


@pytest.mark.parametrize("pool", [nullcontext, lambda: ThreadPoolExecutor(1)])
def test_an_interrupt_keeps_the_finished_games(pool):
    whole = t4.tournament([first, "robo", anything], 2, seed=1, progress=False)
    fatal = t4.Position.from_moves(whole.records[2].opening)
    visits = []

    def interrupts(position):
        visits.extend([position] * (position == fatal))
        if len(visits) == 2:
            time.sleep(0.1)  # for the games before it to be collected
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            spins(position)
        return first(position)

    players = {"first": interrupts, "robo": "robo", "anything": anything}
    with pool() as executor, pytest.warns(RuntimeWarning, match="only 2 of 6 games"):
        part = t4.tournament(players, 2, seed=1, executor=executor, progress=False)
    assert (part.records, part.unplayed) == (whole.records[:2], 4)
    assert part.standings[-1] == ("anything", 0, 0, 0, 0, *[None] * 6)
    assert list(part.matches) == [("first", "robo"), ("robo", "first")]
    assert "Interrupted" in repr(part)
    eventually(lambda: not bot_threads())


@pytest.mark.slow
def test_a_dying_worker_forfeits_only_the_game_at_fault():
    whole = t4.match(anything, "robo", 8, seed=1, progress=False)
    fatal = t4.Position.from_moves(whole.records[4].opening)

    def fragile(position):
        if position == fatal:
            os._exit(7)
        return anything(position)

    fragile.__name__ = "anything"
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        result = t4.match(fragile, "robo", 8, seed=1, executor=pool, progress=False)
    assert [(row.game, row.reason) for row in result.faults] == [(4, "Its process ended: EXIT(7).")]
    assert [row for row in result.records if row.game != 4] == [
        row for row in whole.records if row.game != 4
    ]
    assert "A worker of the executor died" in repr(result)
