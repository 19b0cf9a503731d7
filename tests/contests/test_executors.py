"""The same results here, on threads, on fresh processes and on a Dask cluster."""

import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import nbclient
import nbformat
import pytest

import tiltfour_widget as t4
from tiltfour_widget.engine.books import openings

_BOT = """
import random
from random import shuffle
import numpy as np
from numpy.random import rand
import tiltfour_widget as t4

def drops(position):
    return [move for move in position.legal_moves if not move.is_tilt]

def my_bot(position):
    if np.random.random() + rand() < 0.3:
        raise KeyError(position.ply)
    shuffle(moves := drops(position))
    return random.choice(moves[: 2 + (random.random() < 0.5)])
"""
_WORK = """
import pathlib, tempfile

def work(executor):
    with tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder, "book")
        missing = t4.build_book("tilt", path, moves="4453L7", plies=1, executor=executor)
        built = path.read_text()
    result = t4.match("cat", my_bot, games=6, seed=1, executor=executor)
    assert result.faults and built and not missing
    return [
        result,
        t4.tournament([my_bot, "robo", lambda p: drops(p)[0]], 2, 1, executor=executor).standings,
        t4.grade(my_bot, 2, seed=1, executor=executor),
        t4.solve_many(["4453L7", "44556", "1212121"], book=False, executor=executor),
        built,
    ]
"""
_DASK = """
from dask.distributed import Client, LocalCluster

def disturbed(position):
    from dask.sizeof import sizeof
    sizeof([0] * 99)  # as the worker does to its messages, at any moment
    return my_bot(position)

options = dict(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
options["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
with LocalCluster(**options) as cluster, Client(cluster) as client:
    assert work(client.get_executor()) == work(None)
    busy = t4.match("random", disturbed, 4, 1, executor=client.get_executor())
    calm = t4.match("random", my_bot, 4, 1)
    assert [row.moves for row in busy.records] == [row.moves for row in calm.records]
    workers = client.run(lambda dask_worker: dask_worker.state.executed_count)
    try:
        t4.match("cat", my_bot, executor=client)
    except TypeError as error:
        print(all(workers.values()), error)
"""


@pytest.fixture(scope="module")
def work():
    cell = {"__name__": "__main__"}
    exec(_BOT + _WORK, cell)
    return cell["work"]


def processes():
    return ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))


@pytest.fixture(scope="module")
def expected(work):
    return work(None)


@pytest.mark.parametrize(
    "pool", [lambda: ThreadPoolExecutor(3), processes], ids=["threads", "spawn"]
)
def test_the_standard_executors_change_no_result(work, expected, pool):
    with pool() as executor:
        assert work(executor) == expected


@pytest.mark.slow
def test_a_bot_from_a_notebook_cell_runs_on_a_dask_cluster(tmp_path):
    cells = [nbformat.v4.new_code_cell(source) for source in (_BOT, _WORK, _DASK)]
    done = nbclient.execute(nbformat.v4.new_notebook(cells=cells), cwd=tmp_path, timeout=240)
    (printed,) = (each.text for each in done.cells[-1].outputs if each.get("name") == "stdout")
    assert printed.startswith("True executor must be")
    assert "client.get_executor()" in printed


def test_a_bot_that_cannot_travel_says_so():
    lock = threading.Lock()
    with processes() as executor, pytest.raises(TypeError, match="cannot be sent to another"):
        t4.match(lambda _: lock and 1, "robo", games=1, executor=executor)


def test_a_built_book_has_the_solvers_values(tmp_path):
    t4.build_book("tilt", tmp_path / "book", moves="4453L7", plies=1)
    lines = (tmp_path / "book").read_text().splitlines()
    assert len(lines) > 1
    with pytest.raises(ValueError, match="a tilt book, not a classic one"):
        t4.build_book("classic", tmp_path / "book", minutes=0)
    for line in lines:
        position = t4.Position.from_moves(line.split()[1])
        value = t4.solve(position, book=False)
        assert openings.Book(lines).get(position) == (value.plies, value.best_move)
