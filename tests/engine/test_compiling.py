"""The compile cache, in fresh processes."""

import os

import pytest

import tiltfour_widget as t4

from ..benchmarks.ladder import play_game
from ..conftest import run_python

SOLVE = """
    import multiprocessing, os
    import tiltfour_widget as t4
    from tiltfour_widget.engine import loader
    from tiltfour_widget.workshop.position_files import read_cases
    from tests import oracle
    from tests.benchmarks.ladder import play_game

    class Watcher:
        seen = []
        def note(self):
            self.seen.append(loader.is_compiling())

    watcher = Watcher()
    loader.watch(watcher.note)

    # Neither a fork nor an observer, which holds the widget's lock, may hang while it loads.
    game = t4.Play(None)
    if os.environ.get("FORK"):
        loader.warm_up()
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert pool.apply_async(t4.solve, [t4.Position()]).get(200).plies == 29
    game.observe(lambda change: t4.solve(change.new), "position")
    game.moves = "4"

    for case in read_cases(oracle.FOLDER / "tilt-opening.txt", 3):
        assert t4.solve(case.position).plies == case.plies
    assert play_game(t4.opponent("fox", 1), t4.opponent("owl", 2))[0] == os.environ["GAME"]

    from tiltfour_widget.engine.kernels import judgement, proof
    kernels = judgement.score, proof.search, proof.ask
    hits = [bool(each.stats.cache_hits) for each in kernels]
    print("cached" if all(hits) else "compiled", "with notice" if watcher.seen[:1] else "quietly")
"""


@pytest.fixture(autouse=True)
def _game_to_repeat(monkeypatch):
    monkeypatch.setenv("GAME", play_game(t4.opponent("fox", 1), t4.opponent("owl", 2))[0])


def test_a_second_process_uses_the_cache_unless_it_is_damaged(tmp_path):
    assert run_python(SOLVE, TILTFOUR_CACHE=tmp_path) == "compiled with notice"
    can_fork = "yes" * hasattr(os, "fork")
    assert run_python(SOLVE, TILTFOUR_CACHE=tmp_path, FORK=can_fork) == "cached quietly"
    (code,) = tmp_path.rglob("proof.search*.nbc")
    code.write_bytes(code.read_bytes()[:5000] + bytes(4000) + code.read_bytes()[9000:])
    assert run_python(SOLVE, TILTFOUR_CACHE=tmp_path) == "compiled with notice"
    assert run_python(SOLVE, TILTFOUR_CACHE=tmp_path) == "cached quietly"


def test_the_portable_path_with_nowhere_to_cache(tmp_path):
    (tmp_path / "file").touch()
    printed = run_python(SOLVE, TILTFOUR_CACHE=tmp_path / "file/cache", NUMBA_CPU_NAME="generic")
    assert printed == "compiled with notice"


@pytest.mark.parametrize("source", ["engine/kernels/boards.py", "rules/bits.py"])
def test_an_edit_to_any_source_of_the_kernels_changes_the_cache(tmp_path, monkeypatch, source):
    from tiltfour_widget.engine import compile_cache

    monkeypatch.setattr(compile_cache, "_PACKAGE", tmp_path)
    (tmp_path / source).parent.mkdir(parents=True)
    (tmp_path / source).write_text("A = 1")
    before = compile_cache._version()
    (tmp_path / source).write_text("A = 2")
    assert compile_cache._version() != before
