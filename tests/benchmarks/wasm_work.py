"""What the `wasm` benchmark times. Pyodide runs this file's text."""

import asyncio
import itertools
import time

import tiltfour_widget as t4
from tiltfour_widget.engine.engine import default_engine
from tiltfour_widget.engine.game_values import evaluate_positions
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.engine.search.table import set_table_size, shared_table
from tiltfour_widget.rules.history import History
from tiltfour_widget.support.scheduler import LoopScheduler
from tiltfour_widget.support.steps import finish

ENGINE = default_engine()
UNSOLVABLE = t4.Position.from_moves("1LR7")


def start_afresh():
    ENGINE.load()
    set_table_size()
    if ENGINE.has_threads:
        shared_table().wait_until_ready()


def timed_solve(moves):
    position, nodes, began = t4.Position.from_moves(moves), ENGINE.nodes, time.perf_counter()
    found = finish(ENGINE.solve(position, Limits(threads=1, book=False)))
    return time.perf_counter() - began, ENGINE.nodes - nodes, found.plies or 0


def game(variant, name):
    history, players = History.of(t4.Position(variant)), [t4.opponent(name, n) for n in (1, 2)]
    while not (position := history.position).outcome:
        history = history.play((yield from players[position.ply % 2].choose(position, ENGINE)).move)
    return history


def review():
    history = yield from game("tilt", "fox")
    yield from evaluate_positions(ENGINE, history.positions, {}, Limits(seconds=2))


def growth():
    """The second time, the memory has been used and must be cleared."""
    for _ in range(2):
        start_afresh()
        table = shared_table()
        yield from ENGINE.solve(UNSOLVABLE, Limits(nodes=100_000, depth=1))
        while table.megabytes < table._largest:
            table._start_growing(2 * table.megabytes)
            while table.is_growing:
                yield table.grow_a_part()
        del table


WORK = {
    "Loading the module": ENGINE.load,
    "Opening the book": lambda: ENGINE.solve(t4.Position(), Limits()),
    "The first search": lambda: ENGINE.solve(t4.Position.from_moves("4453L"), Limits(book=False)),
    "Analysis": lambda: ENGINE.analyse(UNSOLVABLE, Limits(seconds=2)),
    "Owl's game": lambda: game("tilt", "owl"),
    "Strategic's game": lambda: game("classic", "strategic"),
    "A review": review,
    "Growing the table": growth,
}


def time_steps(name):
    """How many there are, and the longest."""
    times = [time.perf_counter(), *(time.perf_counter() for _ in WORK[name]()), time.perf_counter()]
    return len(times) - 1, max(end - start for start, end in itertools.pairwise(times))


class Thinking:
    """Searches on the event loop, each as from a widget of its own."""

    def __init__(self, searches):
        self._began, self._busy = time.perf_counter(), 0
        schedulers = [LoopScheduler(asyncio.get_event_loop()) for _ in range(searches)]
        self._cancels = [scheduler.start(self._search()) for scheduler in schedulers]

    def _search(self):
        began = time.perf_counter()
        for pause in ENGINE.analyse(UNSOLVABLE, Limits()):
            self._busy += time.perf_counter() - began
            yield pause
            began = time.perf_counter()

    def stop(self):
        """The share of the time that went to the searches."""
        for cancel in self._cancels:
            cancel()
        return self._busy / (time.perf_counter() - self._began)
