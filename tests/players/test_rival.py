"""The rival's dial. `tests/benchmarks/rival.py` measures its scale."""

import pickle
from itertools import pairwise

import pytest

import tiltfour_widget as t4
from tiltfour_widget.players.rival import HIGHEST, LEVELS, LOWEST, SCALES, STOPS, dial_for
from tiltfour_widget.players.roster import PROFILES

from ..benchmarks.ladder import play_game


def rival(rating, seed=0):
    return t4.opponent("rival", seed, rating=rating)


@pytest.mark.parametrize("variant", t4.Variant)
def test_the_dial_rises_from_below_robo_to_owl(variant):
    scale = SCALES[variant]
    assert (len(scale), LEVELS[-1]) == (STOPS * (len(LEVELS) - 1) + 1, PROFILES["owl"].temperament)
    dials = [dial_for(rating, variant) for rating in range(scale[0], scale[-1] + 1)]
    assert (dials[0], dials[-1], scale[0] < 700) == (0, len(LEVELS) - 1, True)
    assert all(lower < higher for lower, higher in pairwise(dials))
    assert (dial_for(0, variant), dial_for(9000, variant)) == (dials[0], dials[-1])


@pytest.mark.parametrize("variant", t4.Variant)
@pytest.mark.parametrize("rating", [1100, 1500])
def test_a_much_higher_rating_wins_most_games(variant, rating):
    wins = 0
    for seed in range(10):
        high, low = rival(rating, seed), rival(rating - 400, seed)
        wins += play_game(high, low, t4.Position(variant))[1].outcome.winner == "coral"
        wins += play_game(low, high, t4.Position(variant))[1].outcome.winner == "gold"
    assert wins >= 15


def test_it_overlooks_a_diagonal_sooner_than_a_column_and_never_its_own_four():
    def share(moves, wanted):
        position = t4.Position.from_moves(moves, "classic")
        return sum(rival(850, seed)(position) == wanted for seed in range(200)) / 200

    assert share("17171", "1") > share("433434422", "1") + 0.15
    assert share("171717", "1") == 1


def test_a_seed_repeats_its_game_also_after_pickling():
    one = rival(1234)
    assert play_game(one, pickle.loads(pickle.dumps(one))) == play_game(rival(1234), one)
    assert play_game(one, one) != play_game(one, rival(1234, 1))


@pytest.mark.parametrize(
    ("name", "rating", "words"),
    [
        ("rival", LOWEST - 1, f"from {LOWEST} to {HIGHEST}"),
        ("rival", HIGHEST + 1, f"from {LOWEST} to {HIGHEST}"),
        ("rival", "1200", "whole number"),
        ("owl", 1200, "only the rival"),
    ],
)
def test_a_bad_rating_is_refused(name, rating, words):
    with pytest.raises((ValueError, TypeError), match=words):
        t4.opponent(name, rating=rating)


def test_a_match_tells_two_rivals_apart():
    match = t4.match(rival(1000), rival(800), 2, 0, progress=False)
    assert match.summary[0][:2] == ("Rival 1000", "Rival 800")
