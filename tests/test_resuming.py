"""Unfinished games outlive their widgets."""

import shutil

import pytest

import tiltfour_widget as t4
from tiltfour_widget.storage.progress import Progress

from .conftest import ROOT
from .driver import Driver
from .platforms import both_schedulers

pytestmark = both_schedulers


def second_column(position):
    return 2


def left_after(moves, opponent=None, /, **options):
    game = Driver(t4.Play(opponent, **options))
    game.play(moves)
    game.widget.close()
    return game.widget


def test_the_home_screen_resumes_the_latest_game_with_its_side_and_opponent():
    left_after("12")
    left = left_after("4", "casual", variant="classic", color="gold")
    home = Driver(t4.TiltFour())
    assert home.screen["offer"] == "Unfinished: 3 moves against Casual"
    home.send("resume")
    assert (home.widget.moves, home.widget.position) == (left.moves, left.position)
    assert (home.screen["opponent"], home.screen["status"]) == ("casual", "Your turn (Gold).")


def test_a_single_game_offers_only_games_against_its_own_opponent():
    left_after("4", second_column)
    assert Driver(t4.TiltFour()).screen["offer"] is Driver(t4.Play(None)).screen["offer"] is None
    game = Driver(t4.Play(second_column))
    game.send("resume")
    game.play("4")
    assert game.widget.moves == "4242"


@pytest.mark.parametrize(
    ("moves", "command"), [("1212121", "poll"), ("1", "undo"), ("1", "newGame")]
)
def test_a_game_that_is_over_or_given_up_is_not_kept(moves, command):
    game = Driver(t4.Play(None))
    game.play(moves)
    game.send(command)
    assert Driver(t4.Play(None)).screen["offer"] is None


def test_a_change_of_tab_keeps_the_game_until_it_is_discarded():
    home = Driver(t4.TiltFour())
    home.send("setTab", tab="friend")
    home.play("44")
    home.send("setTab", tab="computer")
    assert home.screen["offer"] == "Unfinished: 2 moves against a friend"
    home.send("discard")
    assert home.screen["offer"] is Driver(t4.TiltFour()).screen["offer"] is None


def test_a_stored_game_opens_and_remembers_its_help_and_a_damaged_one_is_left_alone(home):
    (home / "unfinished").mkdir(parents=True)
    shutil.copy(ROOT / "tests/stored/unfinished-1.t4", home / "unfinished")
    (home / "unfinished/damaged.t4").write_bytes(b"\xff[")
    game = Driver(t4.TiltFour())
    game.send("resume")
    game.play("1")
    assert (game.widget.moves, Progress().stars) == ("1212121", {"robo": "won"})
    assert [path.name for path in (home / "unfinished").iterdir()] == ["damaged.t4"]


def test_only_the_latest_ten_are_kept(home):
    for _ in range(12):
        left_after("1")
    assert len(list((home / "unfinished").iterdir())) == 10


def test_an_old_offer_resumes_the_game_as_it_stands_now():
    game = Driver(t4.Play(None))
    game.play("44")
    resumer, discarder = Driver(t4.Play(None)), Driver(t4.Play(None))
    game.play("55")
    discarder.send("discard")
    resumer.send("resume")
    assert resumer.widget.moves == "4455"


def test_each_game_has_a_file_once_a_person_has_moved_in_it(home):
    left_after("", second_column, moves="4")
    game = Driver(t4.TiltFour())
    for moves in "45", "12":
        game.send("setTab", tab="friend")
        game.play(moves)
        game.send("setTab", tab="learn")
    assert sorted(t4.Game.load(path).moves for path in home.glob("unfinished/*")) == ["12", "45"]
    assert Driver(t4.Play(None, variant="classic")).screen["offer"] is None


def test_a_look_at_the_analysis_counts_as_help(home):
    game = Driver(t4.TiltFour())
    game.play("4")
    game.send("setTab", tab="analyse")
    game.widget.close()
    assert [t4.Game.load(path).tags["Helped"] for path in home.glob("unfinished/*")] == ["yes"]
