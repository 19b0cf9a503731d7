"""The compile cache, in fresh processes."""

import os
import shutil
import sys

import pytest

import tiltfour_widget as t4

from ..benchmarks.ladder import play_game
from ..conftest import ROOT, run_python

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
            solving = pool.apply_async(t4.solve, [t4.Position.from_moves("4453L")], {"book": False})
            assert solving.get(200).plies == 19
    game.observe(lambda change: t4.solve(change.new, 0, book=False), "position")
    game.moves = "4"

    for case in read_cases(oracle.FOLDER / "tilt-opening.txt", 3):
        assert t4.solve(case.position).plies == case.plies
    assert play_game(t4.opponent("fox", 1), t4.opponent("owl", 2))[0] == os.environ["GAME"]

    from tiltfour_widget.engine.kernels import heuristic, proof
    kernels = heuristic.score, proof.search, proof.ask
    hits = [bool(each.stats.cache_hits) for each in kernels]
    print("cached" if all(hits) else "compiled", "with notice" if watcher.seen[:1] else "quietly")
"""


@pytest.fixture(autouse=True)
def _game_to_repeat(monkeypatch):
    monkeypatch.setenv("GAME", play_game(t4.opponent("fox", 1), t4.opponent("owl", 2))[0])


@pytest.mark.slow
def test_a_second_process_uses_the_cache_unless_it_is_damaged(tmp_path):
    from tiltfour_widget.engine import compile_cache

    name = f"kernels-{compile_cache._version()}"  # which this process has filled
    shutil.copytree(compile_cache.cache_folder() / name, tmp_path / name)
    can_fork = "yes" * hasattr(os, "fork")
    assert run_python(SOLVE, TILTFOUR_CACHE=tmp_path, FORK=can_fork) == "cached quietly"
    (code,) = tmp_path.rglob("proof.search*.nbc")
    code.write_bytes(code.read_bytes()[:5000] + bytes(4000) + code.read_bytes()[9000:])
    assert run_python(SOLVE, TILTFOUR_CACHE=tmp_path) == "compiled with notice"
    assert run_python(SOLVE, TILTFOUR_CACHE=tmp_path) == "cached quietly"


@pytest.mark.skipif(sys.platform != "linux", reason="it relies on Linux's permissions")
@pytest.mark.slow
def test_the_portable_path_from_a_read_only_install_and_home(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "tiltfour_widget", tmp_path / "tiltfour_widget")
    for path in tmp_path, *tmp_path.rglob("*"):
        path.chmod(0o555)
    for name in "TILTFOUR_HOME", "TILTFOUR_CACHE", "XDG_CACHE_HOME", "XDG_DATA_HOME":
        monkeypatch.delenv(name, raising=False)
    checks = """
    assert t4.__file__.startswith(os.environ["HOME"])
    from tests.driver import Driver
    by_hand = Driver(t4.Play(None))
    by_hand.play("4")
    assert "cannot be written" in by_hand.notices
    """
    before = sorted(tmp_path.rglob("*"))
    # Root may write anywhere, unless it gives that up.
    prefix = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    variables = {"HOME": tmp_path, "PYTHONPATH": ROOT, "NUMBA_CPU_NAME": "generic"}
    assert run_python(SOLVE + checks, tmp_path, prefix, **variables) == "compiled with notice"
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    "source", ["engine/kernels/boards.py", "engine/bounds.py", "rules/bits.py"]
)
def test_an_edit_to_any_source_of_the_kernels_changes_the_cache(tmp_path, monkeypatch, source):
    from tiltfour_widget.engine import compile_cache, kernel_sources

    assert (kernel_sources._PACKAGE / source).exists()
    monkeypatch.setattr(kernel_sources, "_PACKAGE", tmp_path)
    (tmp_path / source).parent.mkdir(parents=True)
    (tmp_path / source).write_text("A = 1")
    before = compile_cache._version()
    (tmp_path / source).write_text("A = 2")
    assert compile_cache._version() != before
