import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial

import numpy as np
import pandas as pd
import pytest

import tiltfour_widget as t4
from tiltfour_widget.contests.ratings import elo_difference, score_interval

from ..helpers.bots import anything, bot_threads, first, main_thread_waits, spins
from ..helpers.driver import eventually


def test_each_opening_is_new_and_is_played_from_both_sides():
    result = t4.match(anything, first, games=21, seed=1)
    rows = result.records
    assert [row.coral for row in rows] == ["anything", "first"] * 10 + ["anything"]
    assert [row.opening for row in rows[:-1:2]] == [row.opening for row in rows[1::2]]
    assert len({t4.Position.from_moves(row.opening) for row in rows}) == 11
    winners = [game.tags.get(game.position.outcome.winner.label) for game in result.games]
    assert winners == [row.winner for row in rows]
    assert (result.wins, result.losses) == (winners.count("anything"), winners.count("first"))
    assert t4.Analysis(result.games[3]).game.moves == rows[3].moves
    assert pd.DataFrame(result.summary)["score"][0] == result.score == result.wins / 21


def test_a_seed_repeats_a_match_and_leaves_the_users_generators_alone():
    def with_numpy(position):
        return np.random.choice(position.legal_moves)

    state = random.getstate(), np.random.get_state()[1].tolist()
    result = t4.match(anything, with_numpy, games=6)
    assert t4.match(anything, with_numpy, games=6, seed=result.seed) == result
    assert t4.match(anything, with_numpy, games=6, seed=result.seed + 1) != result
    assert (random.getstate(), np.random.get_state()[1].tolist()) == state


def test_a_bot_may_run_a_match_of_its_own_and_keeps_its_luck():
    def nested(position):
        t4.match(anything, anything, games=1, seed=0, progress=False)
        return anything(position)

    plain, busy = (t4.match(bot, "random", games=1, seed=1) for bot in (anything, nested))
    assert busy.games[0].moves == plain.games[0].moves


def test_a_fault_forfeits_that_game_and_is_listed_as_text():
    def fails_as_gold(position):
        if position.turn == "gold":
            raise ValueError("<b>")
        return anything(position)

    result = t4.match(fails_as_gold, first, games=4, seed=0)
    assert [(row.game, row.player, len(row.moves)) for row in result.faults] == [
        (1, "fails_as_gold", 5),
        (3, "fails_as_gold", 5),
    ]
    assert (result.records[1].winner, result.records[1].reason) == ("first", "forfeit")
    assert "in fails_as_gold" in result.tracebacks[1]
    assert "ValueError" in t4.Game.parse(str(result.games[1])).tags["Forfeit"]
    assert "2 of 4 games were forfeited" in repr(result)
    assert "<b>" not in result._repr_html_()


def test_a_partials_settings_are_in_its_name():
    bots = [partial(lambda position, index: position.legal_moves[index], index=n) for n in (0, -1)]
    assert t4.match(*bots, games=1).players == ("Your bot(index=0)", "Your bot(index=-1)")


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="threads take no signals")
@pytest.mark.parametrize("pool", [nullcontext, ThreadPoolExecutor])
def test_an_interrupt_stops_the_bot_too(pool):
    def interrupts(position):
        eventually(main_thread_waits)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        spins(position)

    with pool() as executor, pytest.raises(KeyboardInterrupt):
        t4.match(interrupts, first, 1, seconds=None, executor=executor)
    eventually(lambda: not bot_threads())


def test_repeated_games_do_not_narrow_the_interval():
    few, many = (t4.match(first, first, games, opening_plies=0) for games in (2, 6))
    assert few.players == ("first", "first 2")
    assert few.score_interval == many.score_interval


def test_a_tournament_ranks_its_players():
    league = t4.tournament([anything, "cat", "robo"], games=6, seed=2)
    assert [row.player for row in league.standings] == ["cat", "robo", "anything"]
    assert [row.wins + row.draws + row.losses for row in league.standings] == [12] * 3
    assert sum(row.elo for row in league.standings) == pytest.approx(0, abs=1e-6)
    assert league.matches["anything", "cat"] == t4.match(anything, "cat", games=6, seed=2)
    assert league.matches["robo", "cat"].losses == league.matches["cat", "robo"].wins


def test_known_intervals_and_differences():
    assert score_interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert score_interval(1, 10) == pytest.approx((0.7225, 1), abs=1e-4)
    assert elo_difference(10 / 11) == pytest.approx(400)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: t4.match("owl", "eagle"), "no opponent 'eagle'"),
        (lambda: t4.match("owl", None), "no opponent None"),
        (lambda: t4.match("owl", first, games=0), "games must be from 1 to"),
        (lambda: t4.tournament(["owl"] * 3, games=10**6), "games must be from 1 to 333,?333"),
        (lambda: t4.grade(first, 10**12), "positions must be from 1 to"),
        (lambda: t4.dataset(10**12), "n must be from 1 to"),
        (lambda: t4.match("owl", first, games=2.5), "games must be a whole number"),
        (lambda: t4.match("owl", first, opening_plies=7), "from 0 to 6"),
        (lambda: t4.match("owl", first, seconds=-1), "seconds must be"),
        (lambda: t4.match("owl", first, executor=4), "must be a concurrent.futures.Executor"),
        (lambda: t4.tournament(["owl"]), "at least two"),
        (lambda: t4.tournament("owl"), "a list or a dict"),
        (lambda: t4.grade(first, "44"), "a list of positions"),
        (lambda: t4.solve_many(["44", "9"]), r"positions\[1\]"),
    ],
)
def test_a_bad_argument_is_named(call, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        call()


@pytest.mark.parametrize("variant", t4.Variant)
def test_a_grade_agrees_with_the_value_of_every_move(variant):
    report = t4.grade(first, 4, seed=3, variant=variant)
    for row in report.records:
        position = t4.Position.parse(row.position)
        result, values = t4.solve(position).result, t4.evaluate_moves(position)
        assert (result == "draw") == (row.kind == "draw")
        assert row.good_moves == "".join(move for move in values if values[move].result == result)
        assert row.kept == (first(position) in row.good_moves)
    assert report.rate == 1 - len(report.mistakes) / 4 < 1


def test_a_grade_skips_what_is_lost_or_over_and_counts_a_fault_as_a_mistake():
    report = t4.grade(lambda _: "up", ["121212", "1212121", "4"])
    assert (report.rate, report.skipped) == (0, 2)
    assert "'up' is not a move" in report.mistakes[0].fault
    assert t4.grade("perfect", 2, seed=3).rate == 1
