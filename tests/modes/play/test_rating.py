"""The person's rating, and the rival that follows it."""

import random
import statistics

import pytest

import tiltfour_widget as t4
from tiltfour_widget.coaching.rating import current, game_ratings
from tiltfour_widget.players.rival import USUAL_RATING
from tiltfour_widget.storage.record_tags import tagged, untagged
from tiltfour_widget.storage.store import Store

from ...helpers.driver import Driver
from ...helpers.sample_library import fill, record

CORAL_WINS = "1212121"


def game(opponent="rival:1200", wins=True, **fields):
    return record(CORAL_WINS, opponent=opponent, side="coral" if wins else "gold", **fields)


def rating(home, variant=t4.Variant.TILT):
    return current(game_ratings(Store(home).library, variant))


def rival_of(view):
    seats = view.screen["seats"].values()
    return next(seat["name"] for seat in seats if seat["opponent"] == "rival")


def lose(view):
    view.wait()
    while not view.widget.position.outcome:
        values = t4.evaluate_moves(view.widget.position, 0.02)
        view.play(min(values, key=lambda move: (values[move].estimate, values[move].plies or 99)))
    assert view.screen["seats"][view.screen["winner"]]["opponent"] == "rival"


@pytest.mark.parametrize("truth", [700, 1300, 1900])
def test_it_finds_a_known_strength_within_its_margin(tmp_path, truth):
    errors, misses = [], 0
    for seed in range(8):
        dice, games = random.Random(seed), []
        for day in range(1, 61):
            strength = truth + dice.randrange(-200, 200)
            wins = dice.random() < 1 / (1 + 10 ** ((strength - truth) / 400))
            games.append(game(f"rival:{strength}", wins, day=day))
        fill(tmp_path / str(seed), games)
        last = game_ratings(Store(tmp_path / str(seed)).library, t4.Variant.TILT)[-1]
        errors.append(last.value - truth)
        misses += abs(errors[-1]) > last.margin
    assert (abs(statistics.mean(errors)) < 60, misses <= 1, last.margin < 200) == (True,) * 3


def test_only_whole_games_with_no_help_against_a_rated_opponent_count(home):
    unrated = [game("perfect"), game("custom:rival:1200"), game("rival:x"), game(help="hint")]
    unrated += [game(is_deleted=True), record("12", opponent="owl"), record(CORAL_WINS)]
    fill(home, [*unrated, game(variant="classic", wins=False)])
    assert rating(home) == USUAL_RATING > rating(home, t4.Variant.CLASSIC)
    fill(home, [game("fox")])
    assert rating(home) > USUAL_RATING + 200


def test_a_game_from_chosen_moves_does_not_count(home):
    view = Driver(t4.Play("rival", moves=CORAL_WINS[:-1]))
    view.play("1")
    assert (view.screen["winner"], len(t4.my_games()), rating(home)) == ("coral", 1, USUAL_RATING)


def test_the_rival_follows_the_rating_and_a_deletion_takes_that_back(home):
    view = Driver(t4.TiltFour(seed=1))
    view.send("setOpponent", opponent="rival")
    assert (rival_of(view), view.screen["opponent"]) == (f"Rival {USUAL_RATING}", "rival")
    lose(view)
    view.send("newGame")
    view.wait()
    assert rival_of(view) == f"Rival {round(rating(home), -1):.0f}" != f"Rival {USUAL_RATING}"
    view.send("setVariant", variant="classic")
    assert rival_of(view) == f"Rival {USUAL_RATING}"
    view.send("setTab", tab="games")
    view.send("showProgress")
    (trend,), (results,) = view.screen["ratings"], view.screen["opponents"]
    assert (trend["points"][-1]["text"], trend["unit"][0]) == (f"{rating(home):.0f}", "±")
    assert (results["title"], results["summary"]) == ("Rival", "0 won, 0 drawn, 1 lost")
    view.send("back")
    view.send("deleteGame", game=view.screen["selected"]["id"])
    assert rating(home) == USUAL_RATING


def test_an_export_brings_the_rating_along(home, tmp_path):
    games = fill(home, [game(day=1), game("cat", False, day=2), game("rival:950", day=3)])
    fill(tmp_path / "other", [untagged(t4.Game.parse(str(tagged(each)))) for each in games[::-1]])
    assert rating(tmp_path / "other") == rating(home) != USUAL_RATING


@pytest.mark.parametrize("make", [t4.TiltFour, lambda: t4.Play("rival")])
def test_a_game_resumes_against_the_rival_that_it_began_with(home, make):
    fill(home, [record("44", opponent="rival:1500")])
    view = Driver(make())
    assert "against Rival 1500" in view.screen["offer"]
    view.send("resume")
    view.play("4")
    assert (rival_of(view), [(row.opponent, row.gold) for row in t4.my_games()]) == (
        "Rival 1500",
        [("rival", "Rival 1500")],
    )
    view.send("newGame")
    assert rival_of(view) == f"Rival {USUAL_RATING}"


def test_a_rival_from_python_keeps_its_rating(home):
    view = Driver(t4.Play(t4.opponent("rival", 0, rating=1400)))
    lose(view)
    view.send("review")
    view.send("tryAgain", index=0)
    assert rival_of(view) == "Rival 1400"
    view.send("back")
    view.send("back")
    view.send("newGame")
    assert (rival_of(view), rating(home) < USUAL_RATING) == ("Rival 1400", True)
