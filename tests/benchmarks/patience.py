"""How long the engine keeps people waiting: `python -m tests.benchmarks.patience`."""

import os
import random
import signal
import threading
import time
from contextlib import suppress

import numpy as np

import tiltfour_widget as t4
from tiltfour_widget.engine.engine import default_engine
from tiltfour_widget.engine.search.table import shared_table
from tiltfour_widget.support.steps import StoppedError, finish

from .ladder import play_game, player

ENDLESS = t4.Position.from_moves("1LR7")
TRIES = 20


def report(what, seconds):
    median, nearly_all, worst = 1000 * np.percentile(seconds, [50, 99, 100])
    figures = f"median {median:.0f}, 99th percentile {nearly_all:.0f}, worst {worst:.0f} ms"
    print(f"{what} ({len(seconds)}): {figures}", flush=True)


def overrun(function, seconds):
    shared_table().wait_until_ready()
    t4.set_table_size()  # a new table is the hard case
    start = time.perf_counter()
    function(ENDLESS, seconds=seconds)
    return time.perf_counter() - start - seconds


def delay_after(signal_it, work, wait):
    """From the signal to the end of the work, or None if the work ended first."""
    signalled = []
    timer = threading.Timer(wait, lambda: (signalled.append(time.perf_counter()), signal_it()))
    with suppress(KeyboardInterrupt, StoppedError):
        timer.start()
        work()
    timer.cancel()
    return time.perf_counter() - signalled[0] if signalled else None


def stopping(name, wait):
    stop = threading.Event()
    choosing = t4.opponent(name).choose(ENDLESS, default_engine())
    return delay_after(stop.set, lambda: finish(choosing, stop), wait)


def interrupting(wait):
    return delay_after(lambda: os.kill(os.getpid(), signal.SIGINT), lambda: t4.solve(ENDLESS), wait)


def perfect_as_coral():
    seconds, lengths = {"coral": [], "gold": []}, []
    for seed in range(100):
        shared_table().wait_until_ready()
        t4.set_table_size()
        defender = player(["random", "cat", "fox", "owl", "perfect"][seed % 5], seed)
        moves, end = play_game(t4.opponent("perfect", seed), defender, seconds=seconds)
        lengths.append(len(moves) if end.outcome.winner == "coral" else None)
    won = [length for length in lengths if length]
    print(f"Perfect as Coral won {len(won)} of {len(lengths)}, the longest in {max(won)} plies")
    report("Its moves", seconds["coral"])


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would ignore it
    default_engine().load()
    dice = random.Random(0)
    waits = [dice.uniform(0, 0.5) for _ in range(TRIES)]
    for function in t4.solve, t4.evaluate_moves:
        report(f"{function.__name__} past its seconds", [overrun(function, wait) for wait in waits])
    report("Interrupt", [interrupting(wait) for wait in waits])
    for name, scale in ("owl", 0.05), ("perfect", 1):
        report(f"Stopping {name}", list(filter(None, (stopping(name, scale * w) for w in waits))))
    t4.set_table_size()
    start = time.perf_counter()
    t4.opponent("perfect")(ENDLESS)
    print(f"Perfect on a position it cannot solve: {time.perf_counter() - start:.2f} s")
    perfect_as_coral()
