"""The end of a game, and Find the better move."""

import pytest

import tiltfour_widget as t4

from ...coaching.test_blunders import IGNORED_THREE, MISSED_TWICE
from ...helpers.driver import Driver
from ...helpers.finished_games import MISSED
from ...helpers.platforms import both_schedulers


def ended(opponent="cat", moves=IGNORED_THREE):
    view = Driver(t4.Play(opponent, moves=moves[:-2], seed=1))
    view.play(moves[-2] if opponent else moves[-2:])
    assert view.widget.moves == moves
    return view


def do(view, *commands):
    for command in commands:
        view.send(command)
        view.wait()


@both_schedulers
def test_the_end_shows_the_most_useful_moment_until_the_game_goes_on():
    view = ended()
    moment = view.screen["moment"]
    assert view.screen["remark"] == "Move 8: After your column 7, Gold could make four."
    assert moment["shown"]["board"]["rows"] == t4.Position.from_moves(IGNORED_THREE[:14]).rows()
    assert "Played: column 7" in moment["shown"]["overlay"]["words"]
    do(view, "why")
    assert "column 7" in view.screen["question"]
    do(view, "back")
    assert view.screen["moment"] == moment
    view.send("tryAgain", index=moment["index"])
    assert (view.widget.moves, view.screen["opponent"]) == (IGNORED_THREE[:14], "cat")
    do(view, "back", "undo")
    assert (view.screen["moment"], view.screen["remark"]) == (None, "")
    view.send("findBetter")
    assert "no mistake" in view.notices.lower()


def test_two_people_are_named_by_colour_and_a_clean_winner_is_praised():
    remark = ended(None, MISSED_TWICE).screen["remark"]
    assert remark == "Move 4: Coral could have made four, but chose column 5."
    view = Driver(t4.Play("robo", moves=IGNORED_THREE[:-1], color="gold"))
    view.play("4")
    assert view.screen["moment"]["kind"] == "find"
    assert "Well played: your column 4" in view.screen["moment"]["shown"]["remark"]


@both_schedulers
def test_one_button_walks_through_the_persons_mistakes(home):
    view = ended()
    games = [row.moves for row in t4.my_games()]
    do(view, "findBetter")
    assert view.screen["title"] == "Move 8: avoid a quick loss"
    view.play("4")
    assert view.screen["state"] == "solved"
    do(view, "next")
    view.play("1")  # as in the game
    assert view.screen["remark"].startswith("That lets Gold win in 5 moves")
    do(view, "explainTry", "back", "retry")
    view.play("4")
    do(view, "next")
    assert view.screen["title"] == "Move 6: keep the win"
    do(view, "hint", "hint")
    view.play("4")
    assert view.screen["status"] == "Solved. That keeps the win."
    assert view.screen["results"] == ["found", "missed", "helped"]
    assert view.widget.moves == IGNORED_THREE
    do(view, "next")
    assert (view.screen["kind"], view.snapshot["back"]) == ("play", None)
    assert [row.moves for row in t4.my_games()] == games


def test_a_missed_win_is_played_to_its_end():
    view = Driver(t4.Play("fox", moves=MISSED[0]))
    view.wait()
    do(view, "findBetter")
    assert view.screen["title"] == "Move 8: win in 3"
    view.play("6")
    assert (view.screen["status"], view.screen["state"]) == ("Good. 2 moves left.", "open")


@pytest.mark.parametrize("commands", [[], ["hint", "hint", "hint", "explainTry"]])
def test_practice_gives_way_to_python_and_takes_the_game_to_analyse(commands):
    view = Driver(t4.TiltFour())
    view.send("setTab", tab="friend")
    view.play(IGNORED_THREE)
    do(view, "findBetter", *commands)
    view.send("setTab", tab="analyse")
    assert view.widget.moves == IGNORED_THREE
    view.send("setTab", tab="friend")
    do(view, "findBetter", *commands)
    view.widget.moves = "44"
    assert (view.screen["kind"], view.snapshot["back"]) == ("play", None)
