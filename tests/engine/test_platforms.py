"""The engine without threads, without a back end, and on another back end."""

import itertools

import pytest

import tiltfour_widget as t4
from tiltfour_widget import Position
from tiltfour_widget.engine.backends import DEFAULT_BACKEND
from tiltfour_widget.engine.engine import Engine
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.engine.search import exact
from tiltfour_widget.support.steps import finish
from tiltfour_widget.workshop.position_files import read_cases

from .. import oracle
from ..conftest import run_python
from ..helpers.platforms import forbid_threads

OPENINGS = [case.position for case in read_cases(oracle.FOLDER / "tilt-opening.txt", 3)]


def test_a_book_answer_loads_no_back_end_and_a_search_loads_it_without_a_thread():
    code = """
        import sys, threading, tiltfour_widget as t4
        from tiltfour_widget.engine.engine import Engine
        from tiltfour_widget.engine.limits import Limits
        from tiltfour_widget.support.steps import finish

        threading.Thread.start = None
        engine, start = Engine(has_threads=False), t4.Position()
        print(t4.solve(start).plies, t4.evaluate_moves(start)["1"].plies, t4.analyse("4")[3].plies)
        print(sorted({"llvmlite", "numpy"} & sys.modules.keys()))

        position = t4.Position.from_moves("4453L")
        found = finish(engine.solve(t4.Position.from_moves("1LR7"), Limits(nodes=99_000, depth=2)))
        print(found.depth, finish(engine.solve(position, Limits(threads=2, book=False))).plies)
        print(finish(t4.opponent("owl", 1).choose(position, engine)).move)
    """
    move = t4.opponent("owl", 1)(Position.from_moves("4453L"))
    assert run_python(code).splitlines() == ["29 33 28", "[]", "2 19", move]


@pytest.mark.parametrize("slice_nodes", [64, 20_000])
def test_slices_visit_the_very_nodes_that_one_thread_does(monkeypatch, slice_nodes):
    def solve_all(has_threads):
        engine = Engine(has_threads=has_threads).separate(table_megabytes=4)
        limits = Limits(threads=1, book=False)
        return [finish(engine.solve(each, limits)) for each in OPENINGS], engine.nodes

    with monkeypatch.context() as patch:
        patch.setattr(exact, "_SLICE_NODES", exact.UNLIMITED)
        expected = solve_all(has_threads=True)
    forbid_threads(monkeypatch)
    monkeypatch.setattr(exact, "_SLICE_NODES", slice_nodes)
    assert solve_all(has_threads=False) == expected


def test_searches_take_turns_in_short_steps_on_one_table(monkeypatch):
    expected = t4.solve(OPENINGS[0])
    forbid_threads(monkeypatch)
    engine, limits = Engine(has_threads=False).separate(table_megabytes=4), Limits(book=False)
    endless = engine.solve(Position.from_moves("1LR7"), limits)
    counts = [0]

    def beside_the_other(steps):
        while True:
            next(endless)
            counts.append(engine.nodes)
            try:
                yield next(steps)
            except StopIteration as end:
                return end.value
            counts.append(engine.nodes)

    assert finish(beside_the_other(engine.solve(OPENINGS[0], limits))) == expected
    assert 20_000 <= max(b - a for a, b in itertools.pairwise(counts)) <= 20_064


def test_another_back_end_gets_every_call_and_holds_all_the_memory():
    class Recording:
        def __init__(self):
            self.blocks, self.spaces = [], {"ask": set(), "score": set()}

        def load(self):
            return DEFAULT_BACKEND.load()._replace(ask=self.ask, score=self.score)

        def allocate(self, size, needs_zeros=True):
            self.blocks.append(DEFAULT_BACKEND.allocate(size))
            return self.blocks[-1]

        def ask(self, space, *question):
            self.spaces["ask"].add(space)
            return DEFAULT_BACKEND.load().ask(space, *question)

        def score(self, space, *question):
            self.spaces["score"].add(space)
            return DEFAULT_BACKEND.load().score(space, *question)

    backend, fox, position = Recording(), t4.opponent("fox", 1), Position.from_moves("4453")
    engine = Engine(has_threads=False, backend=backend)
    assert finish(fox.choose(position, engine)).move == fox(position)
    for spaces in backend.spaces.values():
        assert set() < spaces <= {block.address for block in backend.blocks}
