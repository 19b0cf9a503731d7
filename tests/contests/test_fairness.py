"""No place in the list helps a player, and a 95% interval holds the truth that often."""

from collections import Counter

import numpy as np
import pytest

import tiltfour_widget as t4
from tiltfour_widget.contests.ratings import ratings
from tiltfour_widget.players.bots.bot import BotError
from tiltfour_widget.players.player import Player
from tiltfour_widget.players.roster import PROFILES, Profile

from ..benchmarks.intervals import missed


class Quitter(Player):
    """It gives up as often as its id says, which makes a game short. An instance has no chance."""

    def choose(self, position, engine):
        if self._rng(position).random() < float(self.id):
            raise BotError("It gave up.")
        return t4.opponent("random", self.seed).choose(position, engine)


@pytest.fixture
def quitters(monkeypatch):
    """By name, so that each game seeds them."""
    for name in "0.3", "0.6", "0.9":
        monkeypatch.setitem(PROFILES, name, Profile(name, name, "", "", (), None, Quitter))


@pytest.mark.parametrize("openings", ["random", ["44"]])
def test_every_game_has_its_own_luck(openings):
    league = t4.tournament(["random"] * 6, 4, seed=1, openings=openings, progress=False)
    assert len({row.moves for row in league.records}) == 60


def test_each_pair_has_its_own_openings_unless_they_are_listed():
    drawn, listed = (
        t4.tournament(["random"] * 4, 4, seed=1, openings=each, progress=False).openings
        for each in ("random", ["44", "43", "42"])
    )
    assert [row.games for row in drawn] == [2] * 12
    assert [row[:2] for row in listed] == [("44", 12), ("43", 12)]


@pytest.mark.parametrize("players", [5, 6])
def test_the_first_move_of_an_odd_game_is_shared_out(players):
    league = t4.tournament(["random"] * players, 1, seed=1, progress=False)
    as_coral = Counter(row.coral for row in league.records)
    assert {as_coral[name] for name in league.players} == {(players - 1) // 2, players // 2}


@pytest.mark.slow
@pytest.mark.parametrize(
    "players",
    [
        ["0.6"] * 6,
        ["0.3", "0.6", "0.9"] * 2,
        [Quitter("0.6", "", seed) for seed in range(6)],
        [Quitter("0.3", "", 0), *[Quitter("0.6", "", 0)] * 5],
    ],
    ids=["equal", "unequal", "no chance", "no chance, against copies"],
)
def test_a_tournaments_intervals_hold(quitters, players):
    assert max(missed(players, 10, 30)) < 0.085


@pytest.mark.parametrize(
    "players",
    [["0.6", "0.6"], ["0.3", "0.9"], [Quitter("0.3", "", 0), Quitter("0.6", "", 0)]],
    ids=["equal", "unequal", "no chance"],
)
def test_a_matchs_interval_holds(quitters, players):
    matches = [t4.match(*players, 20, seed, opening_plies=3, progress=False) for seed in range(100)]
    truth = np.mean([each.score for each in matches])
    intervals = np.array([each.score_interval for each in matches])
    assert np.mean((intervals[:, 0] <= truth) & (truth <= intervals[:, 1])) > 0.91
    assert np.mean(intervals[:, 1] - intervals[:, 0]) < 0.42


@pytest.mark.parametrize(("players", "games"), [(4, 40), (12, 20), (30, 2)])
def test_a_ratings_interval_holds_in_a_wide_field(players, games):
    dice, truth, held = np.random.default_rng(0), np.linspace(-400, 400, players), []
    for _ in range(1200 // players):
        wins = np.triu(dice.binomial(games, 1 / (1 + 10 ** ((truth - truth[:, None]) / 400))), 1)
        elo, margin = np.transpose(ratings(wins + np.tril(games - wins.T, -1)))
        held += [*(abs(elo - truth) <= margin)]
    assert 0.93 < np.mean(held) < 0.98
