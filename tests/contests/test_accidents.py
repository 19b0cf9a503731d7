"""One bot's accident costs nobody else a game, and no finished game is lost."""

import multiprocessing
import os
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from itertools import count

import numpy as np
import pytest

import tiltfour_widget as t4
from tiltfour_widget.players.player import Player

from ..helpers.bots import anything, main_thread_waits
from ..helpers.driver import eventually


class Interrupts(Player):
    """It plays at random, until all of its kind have made the `moves`."""

    def __init__(self, moves):
        super().__init__("interrupts", "Interrupts")
        self.moves, self.is_first = moves, True

    def choose(self, position, engine):
        if next(self.moves, None) is None:
            if self.is_first and threading.current_thread() is not threading.main_thread():
                eventually(main_thread_waits)  # so that it hears of the games in their order
            self.is_first = False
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
    assert part.standings[-1][1:] == (0, 0, 0, 0, *[None] * 7)
    assert [each.unplayed for each in part.matches.values()] == [2, 2]
    assert "Interrupted" in repr(part)


@pytest.mark.parametrize("players", [7, 8])
@pytest.mark.parametrize("moves", [150, 900])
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
    assert [(row.game, row.reason) for row in result.faults] == [
        (4, "Its process ended: exit code 7.")
    ]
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
    assert rows.pop(1).fault == "Its process ended: exit code 7."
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
